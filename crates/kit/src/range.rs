//! Range checks on parameters.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use outwit_core::Stop;

/// The value of the named parameter, or an error that underlines it and gives the range. It is for
/// a range that depends on another parameter: `params!` declares a fixed one.
///
/// ```
/// assert_eq!(outwit_kit::within("rows", 4, 1..=8), Ok(4));
/// let error = outwit_kit::within("rows", 9, 1..=8).unwrap_err();
/// assert_eq!(error.to_string(), "`rows` must be from 1 to 8, not 9");
/// ```
pub fn within<T: PartialOrd + Display>(
    param: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Stop> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Stop::bad_param(param, format!("`{param}` must be from {}, not {value}", span(&range))))
}

/// A parameter that can have a range: a number, or a list or an option of such.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a parameter of type `{Self}` cannot have a range",
    note = "a range is for a number, or for the numbers in a `Vec`, an array or an `Option`"
)]
pub trait Ranged {
    type Number: Copy + PartialOrd + Display;
    const IS_LIST: bool = false;

    fn numbers(&self) -> Vec<Self::Number>;

    fn length(&self) -> Option<usize> {
        None
    }
}

macro_rules! ranged {
    ($($number:ty)*) => {$(
        impl Ranged for $number {
            type Number = Self;

            fn numbers(&self) -> Vec<Self> {
                vec![*self]
            }
        }
    )*};
}

ranged!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char);

impl<T: Ranged> Ranged for Option<T> {
    type Number = T::Number;
    const IS_LIST: bool = T::IS_LIST;

    fn numbers(&self) -> Vec<T::Number> {
        self.iter().flat_map(T::numbers).collect()
    }

    fn length(&self) -> Option<usize> {
        self.as_ref()?.length()
    }
}

impl<T: Ranged> Ranged for Vec<T> {
    type Number = T::Number;
    const IS_LIST: bool = true;

    fn numbers(&self) -> Vec<T::Number> {
        self.iter().flat_map(T::numbers).collect()
    }

    fn length(&self) -> Option<usize> {
        Some(self.len())
    }
}

impl<T: Ranged, const LENGTH: usize> Ranged for [T; LENGTH] {
    type Number = T::Number;
    const IS_LIST: bool = true;

    fn numbers(&self) -> Vec<T::Number> {
        self.iter().flat_map(T::numbers).collect()
    }
}

/// The values that `params!` allows a parameter of type `T`. It is shown as a sentence.
#[doc(hidden)]
pub struct Allowed<T: Ranged> {
    range: RangeInclusive<T::Number>,
    length: Option<RangeInclusive<usize>>,
}

impl<T: Ranged> Allowed<T> {
    pub fn new(range: RangeInclusive<T::Number>) -> Self {
        Self { range, length: None }
    }

    #[must_use]
    pub fn length(self, length: RangeInclusive<usize>) -> Self {
        const { assert!(T::IS_LIST, "only a list has a `length`") };
        Self { length: Some(length), ..self }
    }

    pub fn check(&self, param: &'static str, value: &T) -> Result<(), Stop> {
        if let Some((allowed, length)) = self.length.as_ref().zip(value.length())
            && !allowed.contains(&length)
        {
            let why = format!("`{param}` must have {} items, not {length}", span(allowed));
            return Err(Stop::bad_param(param, why));
        }
        let mut numbers = value.numbers().into_iter();
        let Some(number) = numbers.find(|it| !self.range.contains(it)) else { return Ok(()) };
        let (each, range) = (if T::IS_LIST { "each of " } else { "" }, span(&self.range));
        Err(Stop::bad_param(param, format!("{each}`{param}` must be from {range}, not {number}")))
    }
}

impl<T: Ranged> Display for Allowed<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let range = span(&self.range);
        match &self.length {
            Some(length) => write!(f, "A list of {}, each from {range}", span(length)),
            None if T::IS_LIST => write!(f, "Each from {range}"),
            None => write!(f, "From {range}"),
        }
    }
}

fn span(range: &RangeInclusive<impl Display>) -> String {
    format!("{} to {}", range.start(), range.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_checked_for_its_length_and_for_each_item() {
        let allowed = Allowed::<Option<Vec<u8>>>::new(1..=9).length(1..=2);
        let why = |list: &[u8]| allowed.check("heaps", &Some(list.into())).unwrap_err().to_string();
        assert_eq!(allowed.to_string(), "A list of 1 to 2, each from 1 to 9");
        assert_eq!(allowed.check("heaps", &None), Ok(()));
        assert_eq!(allowed.check("heaps", &Some(vec![1, 9])), Ok(()));
        assert_eq!(why(&[]), "`heaps` must have 1 to 2 items, not 0");
        assert_eq!(why(&[3, 0]), "each of `heaps` must be from 1 to 9, not 0");
    }
}
