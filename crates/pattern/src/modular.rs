//! Linear algebra modulo the prime 2^61 − 1.
//!
//! A rule's coefficients are small fractions, however large the data are. So they can be found from
//! the data's remainders, and read back by Euclid's algorithm. What comes out is only a proposal:
//! every rule is then checked in exact arithmetic.

use std::iter::{Product, Sum};
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::value::Value;

const PRIME: u64 = (1 << 61) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Residue(u64);

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(if sum >= PRIME { sum - PRIME } else { sum })
    }
}

impl Sub for Residue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self(PRIME - other.0)
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.0) * u128::from(other.0);
        Self(product as u64 & PRIME) + Self((product >> 61) as u64)
    }
}

impl Sum for Residue {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Product for Residue {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl From<i64> for Residue {
    fn from(number: i64) -> Self {
        Self(number.rem_euclid(PRIME as i64) as u64)
    }
}

impl Residue {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);

    pub(crate) fn of(value: &Value) -> Option<Self> {
        if let Some(small) = value.small() {
            return Some(small.into());
        }
        let reduce = |number: &BigInt| number.mod_floor(&PRIME.into()).to_u64().map(Self);
        let number = value.rational().ok()?;
        let above = reduce(number.numer())?;
        Some(if number.is_integer() { above } else { above * reduce(number.denom())?.inverse() })
    }

    pub(crate) fn power(self, exponent: u64) -> Self {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Self::ONE, |power, bit| {
            power * power * if exponent >> bit & 1 == 1 { self } else { Self::ONE }
        })
    }

    /// Zero is its own inverse here.
    pub(crate) fn inverse(self) -> Self {
        self.power(PRIME - 2)
    }

    /// The fraction with this remainder that has the fewest digits, unless that is too many to mean
    /// anything.
    pub(crate) fn fraction(self) -> Option<Value> {
        const LARGEST_PRODUCT: i128 = 1 << 50;
        let (mut last, mut this) = ((i128::from(PRIME), 0), (i128::from(self.0), 1i128));
        let mut best = this;
        while this.0 != 0 {
            if (this.0 * this.1).abs() < (best.0 * best.1).abs() {
                best = this;
            }
            let quotient = last.0 / this.0;
            (last, this) = (this, (last.0 - quotient * this.0, last.1 - quotient * this.1));
        }
        let is_small = (best.0 * best.1).abs() < LARGEST_PRODUCT;
        is_small.then(|| Value::Int(best.0 as i64).over(&Value::Int(best.1 as i64)).ok())?
    }
}

/// All the inverses for the price of one.
pub(crate) fn inverses(numbers: &[Residue]) -> Vec<Residue> {
    let or_one = |it: Residue| if it == Residue::ZERO { Residue::ONE } else { it };
    let (mut result, mut product) = (Vec::with_capacity(numbers.len()), Residue::ONE);
    for &number in numbers {
        result.push(product);
        product = product * or_one(number);
    }
    let mut inverse = product.inverse();
    for (before, &number) in result.iter_mut().zip(numbers).rev() {
        *before = if number == Residue::ZERO { number } else { *before * inverse };
        inverse = inverse * or_one(number);
    }
    result
}

/// Each row holds an equation's coefficients and then its right side. Where there is a choice, the
/// later unknowns are 0.
pub(crate) fn solve(mut rows: Vec<Vec<Residue>>) -> Option<Vec<Value>> {
    let unknowns = rows.first()?.len() - 1;
    let mut pivots = Vec::new();
    for column in 0..=unknowns {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&row| rows[row][column] != Residue::ZERO) else {
            continue;
        };
        if column == unknowns {
            return None;
        }
        rows.swap(rank, found);
        let inverse = rows[rank][column].inverse();
        let pivot: Vec<_> = rows[rank].iter().map(|&it| it * inverse).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(it, &part)| *it = *it - factor * part);
        }
        rows[rank] = pivot;
        pivots.push(column);
    }
    let mut solution = vec![Value::Int(0); unknowns];
    for (row, column) in rows.iter().zip(pivots) {
        solution[column] = row[unknowns].fraction()?;
    }
    Some(solution)
}
