//! Positions that many puzzles have, with their ranks and their text.

mod heaps;
mod lists;
mod piles;

pub use heaps::{Heaps, Take};
pub use lists::{Digits, Permutations};
pub use piles::Piles;

/// All the positions of some form and size, numbered and with a notation.
/// [`ranks_from!`](crate::ranks_from) and [`text_from!`](crate::text_from) make hooks of one.
pub trait Family {
    /// One of them.
    type Position;

    /// How many there are, if that fits a word.
    fn count(&self) -> Option<u64>;

    /// The number of a position, below the [`count`](Self::count).
    fn rank(&self, position: &Self::Position) -> u64;

    /// The position with this rank.
    fn unrank(&self, rank: u64) -> Self::Position;

    /// A position on one line.
    fn show(&self, position: &Self::Position) -> String;

    /// Reads a position, or says how to write one.
    fn read(&self, text: &str) -> Result<Self::Position, String>;
}

/// Writes a solitaire's `ranks`, `rank` and `unrank`, given the [`Family`] of its positions, as in
/// `ranks_from!(|rules| Permutations(rules.cards));`.
#[macro_export]
macro_rules! ranks_from {
    (|$rules:pat_param| $family:expr) => {
        fn ranks(&self) -> ::std::option::Option<u64> {
            let $rules = self;
            $crate::Family::count(&$family)
        }

        #[inline]
        fn rank(&self, position: &Self::Position) -> u64 {
            let $rules = self;
            $crate::Family::rank(&$family, position)
        }

        #[inline]
        fn unrank(&self, rank: u64) -> ::std::option::Option<Self::Position> {
            let $rules = self;
            ::std::option::Option::Some($crate::Family::unrank(&$family, rank))
        }
    };
}

/// Writes `show_position` and `parse_position`, given the [`Family`] of the positions, as in
/// `text_from!(|rules| Permutations(rules.cards));`.
#[macro_export]
macro_rules! text_from {
    (|$rules:pat_param| $family:expr) => {
        fn show_position(&self, position: &Self::Position) -> ::std::string::String {
            let $rules = self;
            $crate::Family::show(&$family, position)
        }

        fn parse_position(
            &self,
            text: &str,
        ) -> ::std::result::Result<Self::Position, $crate::Stop> {
            let $rules = self;
            $crate::Family::read(&$family, text).map_err($crate::Stop::bad_input)
        }
    };
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;

    fn check<F: Family<Position: Debug + PartialEq>>(family: F, count: u64, last: &str) {
        assert_eq!(family.count(), Some(count));
        assert_eq!(family.show(&family.unrank(count - 1)), last);
        for rank in 0..count {
            let position = family.unrank(rank);
            assert_eq!(family.rank(&position), rank);
            assert_eq!(family.read(&family.show(&position)), Ok(position));
        }
    }

    #[test]
    fn every_position_has_its_own_rank_and_text() {
        check(Permutations(4), 24, "4,3,2,1");
        check(Digits { length: 3, base: 12 }, 1728, "11,11,11");
        check(Piles { piles: 3, items: 4 }, 81, "_/_/4,3,2,1");
        assert_eq!(Permutations(21).count(), None);
        assert_eq!(Digits { length: 65, base: 2 }.count(), None);
    }

    #[test]
    fn other_notations_are_read_and_other_positions_refused() {
        assert_eq!(Permutations(3).read("[3, 1, 2]"), Ok(vec![3, 1, 2]));
        assert_eq!(Permutations(3).read("312"), Ok(vec![3, 1, 2]));
        assert_eq!(Digits { length: 4, base: 2 }.read("01/10"), Ok(vec![0, 1, 1, 0]));
        let piles = Piles { piles: 3, items: 3 };
        for text in ["3 1//2", "[[3, 1], [], [2]]", "((3, 1), (), (2,))", "3,1 | - | 2"] {
            assert_eq!(piles.read(text).map(|it| piles.show(&it)), Ok("3,1/_/2".into()), "{text}");
        }
        for text in ["1,3/_/2", "3,1/2", "3,1/2/2", "3/_/2", "4,3,1/_/2", "3,1/_/2/_", ""] {
            assert!(piles.read(text).is_err(), "{text}");
        }
        for text in ["1,2", "1,2,2", "1,-2,3", "1,2,3,4"] {
            assert!(Permutations(3).read(text).is_err(), "{text}");
        }
        assert!(Digits { length: 2, base: 2 }.read("0,2").is_err());
    }
}
