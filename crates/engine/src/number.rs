//! The numbers that chance is worked in: exact fractions, floats, and bounds that are rounded outward.

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use outwit_core::Fraction;

/// What the linear algebra needs of a number.
pub(crate) trait Number: Clone + PartialOrd {
    const ZERO: Self;
    const ONE: Self;
    fn of(constant: &Constant) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    /// Roughly the nanoseconds that a step with it takes.
    fn effort(&self) -> u64 {
        1
    }
}

/// A weight or a reward, with the float that is nearest to it.
#[derive(Clone)]
pub(crate) struct Constant {
    pub(crate) exact: RBig,
    pub(crate) nearest: f64,
}

impl Constant {
    pub(crate) fn new(exact: RBig) -> Self {
        Self { nearest: exact.to_f64().value(), exact }
    }
}

pub(crate) fn exact(fraction: Fraction) -> RBig {
    RBig::from_parts_signed(IBig::from(*fraction.numer()), IBig::from(*fraction.denom()))
}

pub(crate) fn exact_float(float: f64) -> RBig {
    RBig::try_from(float).unwrap_or_default()
}

impl Number for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn of(constant: &Constant) -> Self {
        constant.nearest
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }
}

impl Number for RBig {
    const ZERO: Self = RBig::ZERO;
    const ONE: Self = RBig::ONE;

    fn of(constant: &Constant) -> Self {
        constant.exact.clone()
    }

    fn plus(&self, other: &Self) -> Self {
        match (self.is_zero(), other.is_zero()) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            _ => self + other,
        }
    }

    fn times(&self, other: &Self) -> Self {
        if self.is_one() || other.is_zero() { other.clone() } else { self * other }
    }

    fn over(&self, other: &Self) -> Self {
        if other.is_one() { self.clone() } else { self / other }
    }

    fn effort(&self) -> u64 {
        let words =
            self.denominator().bit_len().max(self.numerator().unsigned_abs().bit_len()) as u64 / 64;
        100 + 300 * words + 2 * words * words
    }
}

/// A fraction that is not brought to lowest terms. Chances that flow forward mostly meet with equal
/// denominators, and then a sum needs no greatest common divisor. It is never negative, and only
/// its equality with 0 means anything.
#[derive(Clone, PartialEq, PartialOrd)]
pub(crate) struct Unreduced {
    numerator: UBig,
    denominator: UBig,
}

impl Unreduced {
    pub(crate) fn reduced(self) -> RBig {
        RBig::from_parts(self.numerator.into(), self.denominator)
    }
}

impl From<&RBig> for Unreduced {
    fn from(value: &RBig) -> Self {
        Self {
            numerator: value.numerator().unsigned_abs(),
            denominator: value.denominator().clone(),
        }
    }
}

impl Number for Unreduced {
    const ZERO: Self = Self { numerator: UBig::ZERO, denominator: UBig::ONE };
    const ONE: Self = Self { numerator: UBig::ONE, denominator: UBig::ONE };

    fn of(constant: &Constant) -> Self {
        Self::from(&constant.exact)
    }

    fn plus(&self, other: &Self) -> Self {
        if self.denominator == other.denominator {
            let numerator = &self.numerator + &other.numerator;
            return Self { numerator, denominator: self.denominator.clone() };
        }
        if self.numerator.is_zero() {
            return other.clone();
        }
        let divisor = (&self.denominator).gcd(&other.denominator);
        let (mine, theirs) = (&other.denominator / &divisor, &self.denominator / divisor);
        Self {
            numerator: &self.numerator * &mine + &other.numerator * theirs,
            denominator: &self.denominator * mine,
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            numerator: &self.numerator * &other.numerator,
            denominator: &self.denominator * &other.denominator,
        }
    }

    fn over(&self, other: &Self) -> Self {
        Self {
            numerator: &self.numerator * &other.denominator,
            denominator: &self.denominator * &other.numerator,
        }
    }

    fn effort(&self) -> u64 {
        let words = self.denominator.bit_len() as u64 / 64;
        40 + 15 * words + words * words / 16
    }
}

/// Two floats that the true value lies between. Its arithmetic is for values that are not negative.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Bounds {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Bounds {
    pub(crate) fn outward(low: f64, high: f64) -> Self {
        Self { low: low.next_down().max(0.0), high: high.next_up() }
    }

    pub(crate) fn around(value: &RBig) -> Self {
        let nearest = value.to_f64().value().clamp(f64::MIN, f64::MAX);
        match exact_float(nearest).cmp(value) {
            std::cmp::Ordering::Less => Self { low: nearest, high: nearest.next_up() },
            std::cmp::Ordering::Equal => Self { low: nearest, high: nearest },
            std::cmp::Ordering::Greater => Self { low: nearest.next_down(), high: nearest },
        }
    }

    pub(crate) fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    /// Whether they are as close as answers promise.
    pub(crate) fn is_tight(self) -> bool {
        self.low.is_finite() && self.high - self.low <= 5e-10 * self.low.abs().max(1.0)
    }
}

impl Number for Bounds {
    const ZERO: Self = Self { low: 0.0, high: 0.0 };
    const ONE: Self = Self { low: 1.0, high: 1.0 };

    fn of(constant: &Constant) -> Self {
        Self::outward(constant.nearest, constant.nearest)
    }

    fn plus(&self, other: &Self) -> Self {
        Self::outward(self.low + other.low, self.high + other.high)
    }

    fn times(&self, other: &Self) -> Self {
        Self::outward(self.low * other.low, self.high * other.high)
    }

    fn over(&self, other: &Self) -> Self {
        Self::outward(self.low / other.high, self.high / other.low)
    }
}
