//! Exact numbers, for weights and payoffs.

use std::any::Any;
use std::str::FromStr;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{BigUint, Stop};

/// An exact fraction, as in `Fraction::new(1, 6)` or `Fraction::from(2)`.
pub type Fraction = num_rational::Ratio<i64>;

/// An integer or a [`Fraction`]. Floats are left out, since answers are exact.
pub trait Exact: Copy + Default {
    /// The same number as a fraction.
    fn fraction(self) -> Fraction;
}

impl Exact for Fraction {
    fn fraction(self) -> Fraction {
        self
    }
}

macro_rules! exact {
    ($($integer:ty)*) => {$(
        impl Exact for $integer {
            #[inline]
            fn fraction(self) -> Fraction {
                Fraction::from_integer(self.into())
            }
        }
    )*};
}

exact!(u8 u16 u32 i8 i16 i32 i64);

/// A fraction of any size, which a result of a [`Process`](crate::Process) counts as. It is made by
/// `into`, or by `parse` from text such as `-22/7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount(RBig);

impl Amount {
    /// The amount of an integer or a [`Fraction`]. `true` is 1 and `false` is 0.
    pub fn of(value: &dyn Any) -> Option<Self> {
        macro_rules! whole {
            ($($type:ty)*) => {
                None$(.or_else(|| value.downcast_ref::<$type>().map(|&it| IBig::from(it))))*
            };
        }
        let whole = whole!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
        let large = || value.downcast_ref::<BigUint>()?.to_string().parse().ok();
        let fraction = || value.downcast_ref::<Fraction>().map(|&it| it.into());
        whole.map(|whole| Self(whole.into())).or_else(large).or_else(fraction)
    }

    #[doc(hidden)]
    pub fn into_ratio(self) -> RBig {
        self.0
    }
}

impl<T: Exact> From<T> for Amount {
    fn from(number: T) -> Self {
        let (numerator, denominator) = number.fraction().into_raw();
        Self(RBig::from_parts_signed(numerator.into(), denominator.into()))
    }
}

impl FromStr for Amount {
    type Err = Stop;

    fn from_str(text: &str) -> Result<Self, Stop> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        match (numerator.parse(), denominator.parse::<UBig>()) {
            (Ok(numerator), Ok(denominator)) if !denominator.is_zero() => {
                Ok(Self(RBig::from_parts(numerator, denominator)))
            }
            _ => Err(Stop::bad_input(format!("`{text}` is not a fraction"))),
        }
    }
}
