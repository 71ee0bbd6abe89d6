//! What a table holds and a formula computes. All arithmetic is exact.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};

pub(crate) type Rational = Ratio<BigInt>;

/// No whole number is computed beyond about 120,000 digits.
pub(crate) const MOST_BITS: u64 = 400_000;
/// A fraction must be reduced, which takes far longer than multiplying.
const MOST_BITS_OF_A_FRACTION: u64 = 60_000;

/// A number, a truth value, a label, or a list of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A whole number that fits a word.
    Int(i64),
    /// Any other number.
    Big(Arc<Big>),
    /// True or false.
    Truth(bool),
    /// A word such as `win`.
    Label(Arc<str>),
    /// Several values, such as the heaps of Nim.
    List(Arc<[Value]>),
}

/// A fraction, or a whole number that does not fit a word.
#[derive(Clone, Debug)]
pub struct Big(Rational);

// `Ratio` compares and hashes by recursion, as deep as its continued fraction is long.
impl PartialEq for Big {
    fn eq(&self, other: &Self) -> bool {
        self.0.numer() == other.0.numer() && self.0.denom() == other.0.denom()
    }
}

impl Eq for Big {}

impl Hash for Big {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.numer(), self.0.denom()).hash(state);
    }
}

/// Why a rule gives no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoValue {
    /// It makes no sense there, for this reason.
    Undefined(&'static str),
    /// The value has too many digits.
    TooLarge,
    /// It would take too many steps.
    TooFar,
}

impl fmt::Display for NoValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Undefined(why) => why,
            Self::TooLarge => "the number is too large to write out",
            Self::TooFar => "it would take too many steps to work out",
        })
    }
}

pub(crate) type Computed = Result<Value, NoValue>;

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

impl From<&str> for Value {
    fn from(label: &str) -> Self {
        Self::Label(label.into())
    }
}

impl From<BigInt> for Value {
    fn from(number: BigInt) -> Self {
        Rational::from_integer(number).into()
    }
}

impl From<Rational> for Value {
    fn from(number: Rational) -> Self {
        match number.numer().to_i64() {
            Some(small) if number.is_integer() => Self::Int(small),
            _ => Self::Big(Arc::new(Big(number))),
        }
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Big(number) => number.0.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Label(label) => label.fmt(f),
            Self::List(items) => write!(f, "({})", items.iter().format(", ")),
        }
    }
}

fn log2(number: &BigInt) -> f64 {
    let dropped = number.bits().saturating_sub(60);
    (number.abs() >> dropped).to_f64().unwrap_or(0.0).log2() + dropped as f64
}

/// By Euclid's algorithm, which unlike the library's is quick where one number is small.
fn reduced(above: BigInt, below: BigInt) -> Value {
    let (mut shared, mut rest) = (above.abs(), below.abs());
    while !rest.is_zero() {
        (rest, shared) = (shared % &rest, rest);
    }
    shared *= below.signum();
    Rational::new_raw(above / &shared, below / &shared).into()
}

impl Value {
    /// Reads `12`, `-3/4` or `0.25`, exactly.
    pub fn number(text: &str) -> Option<Self> {
        let whole = |digits: &str| {
            let is_plain = digits.len() as u64 <= MOST_BITS / 3 && !digits.contains('_');
            is_plain.then(|| digits.parse::<BigInt>().ok()).flatten()
        };
        let (above, below) = match (text.split_once('/'), text.split_once('.')) {
            (Some((above, below)), _) => (whole(above.trim())?, whole(below.trim())?),
            (_, Some((units, places))) if places.bytes().all(|it| it.is_ascii_digit()) => {
                (whole(&format!("{units}{places}"))?, BigInt::from(10).pow(places.len() as u32))
            }
            _ => return whole(text).map(Self::from),
        };
        Self::from(above).over(&below.into()).ok()
    }

    /// Whether it is a whole number or a fraction.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Big(_))
    }

    /// Whether it is a whole number, of any size.
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Int(_)) || matches!(self, Self::Big(it) if it.0.is_integer())
    }

    /// A whole number that fits a word. As in Python, a truth value counts as 0 or 1.
    pub fn small(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Truth(truth) => Some(truth.into()),
            _ => None,
        }
    }

    /// A number, roughly. It is infinite if it is too large.
    pub fn roughly(&self) -> Option<f64> {
        if let Some(small) = self.small() {
            return Some(small as f64);
        }
        let sign = if self.rational().ok()?.is_negative() { -1.0 } else { 1.0 };
        Some(sign * self.log2().exp2())
    }

    pub(crate) fn rational(&self) -> Result<Rational, NoValue> {
        match (self, self.small()) {
            (Self::Big(number), _) => Ok(number.0.clone()),
            (_, Some(small)) => Ok(Rational::from_integer(small.into())),
            _ => Err(NoValue::Undefined("it takes something for a number that is not one")),
        }
    }

    pub(crate) fn whole(&self) -> Result<BigInt, NoValue> {
        let number = self.rational()?;
        let is_whole = number.is_integer();
        is_whole.then(|| number.into_raw().0).ok_or(NoValue::Undefined("it needs a whole number"))
    }

    pub(crate) fn items(&self) -> Result<&[Value], NoValue> {
        match self {
            Self::List(items) => Ok(items),
            _ => Err(NoValue::Undefined("it takes something for a list that is not one")),
        }
    }

    pub(crate) fn denominator(&self) -> BigInt {
        self.rational().map_or(1.into(), |it| it.into_raw().1)
    }

    /// The binary logarithm of a number's size.
    pub fn log2(&self) -> f64 {
        match self {
            Self::Big(number) => log2(number.0.numer()) - log2(number.0.denom()),
            _ => (self.small().unwrap_or(1) as f64).abs().log2(),
        }
    }

    /// About how many binary digits a number has, above and below the line.
    pub(crate) fn digits(&self) -> f64 {
        match self {
            Self::Big(number) => log2(&(number.0.numer().abs() + 1)) + log2(number.0.denom()),
            _ => ((self.small().unwrap_or(1) as f64).abs() + 1.0).log2(),
        }
    }

    /// What it costs to write this number in a rule.
    pub(crate) fn bits(&self) -> f64 {
        1.0 + 1.3 * self.digits() + if self.is_whole() { 0.0 } else { 1.0 }
    }

    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::List(items) => !items.is_empty(),
            Self::Label(label) => !label.is_empty(),
            _ => self.small() != Some(0),
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.compare(&Self::Int(0)).is_lt() && self.is_number()
    }

    /// Equality as Python has it.
    pub(crate) fn equals(&self, other: &Self) -> bool {
        self == other || self.small().is_some_and(|it| other.small() == Some(it))
    }

    /// Numbers by size, then labels, then lists.
    pub fn compare(&self, other: &Self) -> Ordering {
        if let (Some(one), Some(other)) = (self.small(), other.small()) {
            return one.cmp(&other);
        }
        match (self, other) {
            (Self::List(one), Self::List(other)) => compare_lists(one, other),
            (Self::Label(one), Self::Label(other)) => one.cmp(other),
            _ => match (self.rational(), other.rational()) {
                (Ok(a), Ok(b)) => (a.numer() * b.denom()).cmp(&(b.numer() * a.denom())),
                (a, b) => {
                    (a.is_err(), self.items().is_ok()).cmp(&(b.is_err(), other.items().is_ok()))
                }
            },
        }
    }

    fn combine(
        &self,
        other: &Self,
        small: fn(i64, i64) -> Option<i64>,
        whole: fn(&BigInt, &BigInt) -> BigInt,
        above: fn(&Rational, &Rational) -> BigInt,
    ) -> Computed {
        if let Some(result) = self.small().zip(other.small()).and_then(|(a, b)| small(a, b)) {
            return Ok(result.into());
        }
        let (a, b) = (self.rational()?, other.rational()?);
        if a.is_integer() && b.is_integer() {
            let result = whole(a.numer(), b.numer());
            return if result.bits() > MOST_BITS {
                Err(NoValue::TooLarge)
            } else {
                Ok(result.into())
            };
        }
        if self.digits().max(other.digits()) > MOST_BITS_OF_A_FRACTION as f64 {
            return Err(NoValue::TooLarge);
        }
        Ok(reduced(above(&a, &b), a.denom() * b.denom()))
    }

    pub(crate) fn plus(&self, other: &Self) -> Computed {
        self.combine(
            other,
            i64::checked_add,
            |a, b| a + b,
            |a, b| a.numer() * b.denom() + b.numer() * a.denom(),
        )
    }

    pub(crate) fn minus(&self, other: &Self) -> Computed {
        self.combine(
            other,
            i64::checked_sub,
            |a, b| a - b,
            |a, b| a.numer() * b.denom() - b.numer() * a.denom(),
        )
    }

    pub(crate) fn times(&self, other: &Self) -> Computed {
        self.combine(other, i64::checked_mul, |a, b| a * b, |a, b| a.numer() * b.numer())
    }

    pub(crate) fn negated(&self) -> Computed {
        Self::Int(0).minus(self)
    }

    pub(crate) fn over(&self, other: &Self) -> Computed {
        if let Some((a, b)) = self.small().zip(other.small())
            && a.checked_rem(b) == Some(0)
        {
            return Ok((a / b).into());
        }
        let (a, b) = (self.rational()?, other.rational()?);
        if b.is_zero() {
            return Err(NoValue::Undefined("it divides by zero"));
        }
        if a.is_integer() && b.is_integer() && (a.numer() % b.numer()).is_zero() {
            return Ok((a.numer() / b.numer()).into());
        }
        if self.digits().max(other.digits()) > MOST_BITS_OF_A_FRACTION as f64 {
            return Err(NoValue::TooLarge);
        }
        Ok(reduced(a.numer() * b.denom(), a.denom() * b.numer()))
    }

    pub(crate) fn floor(&self) -> Computed {
        let number = self.rational()?;
        Ok(number.numer().div_floor(number.denom()).into())
    }

    pub(crate) fn power(&self, exponent: &Self) -> Computed {
        let (base, exponent) = (self.rational()?, exponent.whole()?);
        if exponent.is_negative() {
            return Self::Int(1).over(&self.power(&(-exponent).into())?);
        }
        let exponent = match self.small() {
            Some(-1..=1) if !exponent.is_zero() => 2 - u32::from(exponent.bit(0)),
            _ => exponent.to_u32().ok_or(NoValue::TooLarge)?,
        };
        if (log2(base.numer()) + log2(base.denom())) * f64::from(exponent) > MOST_BITS as f64 {
            return Err(NoValue::TooLarge);
        }
        Ok(Rational::new_raw(base.numer().pow(exponent), base.denom().pow(exponent)).into())
    }
}

pub(crate) fn compare_lists(one: &[Value], other: &[Value]) -> Ordering {
    let first_difference = one.iter().zip(other).map(|(a, b)| a.compare(b)).find(|it| it.is_ne());
    first_difference.unwrap_or(one.len().cmp(&other.len()))
}
