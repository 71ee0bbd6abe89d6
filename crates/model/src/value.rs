//! What an unknown can be.

use std::fmt;
use std::sync::Arc;

/// No number in a model may be larger than this, or smaller than its negative.
pub const LARGEST: i64 = 1_000_000_000_000_000_000;

/// A value of an unknown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// An integer.
    Number(i64),
    /// Anything else, by its name. It allows only `eq`, `ne` and `holds_for`.
    Thing(Arc<str>),
}

impl Value {
    /// The integer, if it is one.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Thing(_) => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Thing(name) => name.fmt(f),
        }
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Value {
            fn from(number: $integer) -> Self {
                // The model refuses what is past `LARGEST`.
                Self::Number(i64::try_from(number as i128).unwrap_or(i64::MAX))
            }
        }
    )*};
}

from_integers!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl From<&str> for Value {
    fn from(name: &str) -> Self {
        Self::Thing(name.into())
    }
}

impl From<String> for Value {
    fn from(name: String) -> Self {
        Self::Thing(name.into())
    }
}

impl From<char> for Value {
    fn from(name: char) -> Self {
        name.to_string().into()
    }
}
