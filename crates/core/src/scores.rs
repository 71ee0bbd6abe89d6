//! What the players of a contest get.

use crate::{Exact, Fraction};

/// A number for each player, made by `into` or `collect`: `[3, 1].into()`.
///
/// A single number is player 0's, and player 1, if there is one, gets its negative. The default is
/// nothing for anybody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scores(Given);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Given {
    #[default]
    Nothing,
    Single(Fraction),
    /// Needs no allocation, which a search would feel.
    Pair([Fraction; 2]),
    Each(Vec<Fraction>),
}

impl Scores {
    /// The numbers as they were given.
    pub fn numbers(&self) -> &[Fraction] {
        match &self.0 {
            Given::Nothing => &[],
            Given::Single(number) => std::slice::from_ref(number),
            Given::Pair(numbers) => numbers,
            Given::Each(numbers) => numbers,
        }
    }

    /// Whether it was given as a single number, and not as a list.
    pub fn is_single(&self) -> bool {
        matches!(self.0, Given::Single(_))
    }

    /// How many players it is for, if it was given as a list.
    pub fn players(&self) -> Option<usize> {
        matches!(self.0, Given::Pair(_) | Given::Each(_)).then(|| self.numbers().len())
    }
}

impl<T: Exact> From<T> for Scores {
    #[inline]
    fn from(number: T) -> Self {
        Self(Given::Single(number.fraction()))
    }
}

impl<T: Exact, const N: usize> From<[T; N]> for Scores {
    #[inline]
    fn from(numbers: [T; N]) -> Self {
        match numbers[..] {
            [first, second] => Self(Given::Pair([first.fraction(), second.fraction()])),
            _ => numbers.into_iter().collect(),
        }
    }
}

impl<T: Exact> FromIterator<T> for Scores {
    fn from_iter<I: IntoIterator<Item = T>>(numbers: I) -> Self {
        let numbers: Vec<_> = numbers.into_iter().map(Exact::fraction).collect();
        Self(numbers.try_into().map_or_else(Given::Each, Given::Pair))
    }
}
