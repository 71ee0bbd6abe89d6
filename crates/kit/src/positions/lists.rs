//! Positions that are lists of small numbers, written as `3,1,2`.

use super::Family;
use crate::{BoardReader, joined, rank};

/// The orders of the numbers from 1 to this one, which is at most 64.
#[derive(Clone, Copy, Debug)]
pub struct Permutations(pub usize);

impl Family for Permutations {
    type Position = Vec<u8>;

    fn count(&self) -> Option<u64> {
        rank::arrangements(self.0, self.0)
    }

    #[inline]
    fn rank(&self, order: &Vec<u8>) -> u64 {
        rank::rank(self.0, order.iter().map(|item| item - 1))
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Vec<u8> {
        let mut order = vec![0; self.0];
        rank::unrank(self.0, rank, &mut order);
        order.iter_mut().for_each(|item| *item += 1);
        order
    }

    fn show(&self, order: &Vec<u8>) -> String {
        joined(order, ",")
    }

    fn read(&self, text: &str) -> Result<Vec<u8>, String> {
        let items = BoardReader::new(64).tiles(text)?.cells;
        let order: Option<Vec<u8>> = items.into_iter().map(|item| item.try_into().ok()).collect();
        order.filter(|order| order.len() == self.0).ok_or_else(|| {
            format!(
                "give the numbers from 1 to {} once each, as {}",
                self.0,
                joined(1..=self.0, ",")
            )
        })
    }
}

/// The lists of so many digits, such as the states of a row of lamps or of dials.
#[derive(Clone, Copy, Debug)]
pub struct Digits {
    /// How many digits a list has.
    pub length: usize,
    /// How many values each may have, from 0.
    pub base: u8,
}

impl Family for Digits {
    type Position = Vec<u8>;

    fn count(&self) -> Option<u64> {
        u64::from(self.base).checked_pow(self.length.try_into().ok()?)
    }

    #[inline]
    fn rank(&self, digits: &Vec<u8>) -> u64 {
        rank::of_digits(self.base, digits.iter().copied())
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Vec<u8> {
        rank::digits(self.base, rank).take(self.length).collect()
    }

    fn show(&self, digits: &Vec<u8>) -> String {
        joined(digits, ",")
    }

    fn read(&self, text: &str) -> Result<Vec<u8>, String> {
        let reader = BoardReader::new(self.length);
        let digit = |number: i64| u8::try_from(number).ok().filter(|&digit| digit < self.base);
        let parted = reader.numbers(text).ok().and_then(|board| {
            board.cells.into_iter().map(|number| digit(number.into())).collect::<Option<Vec<_>>>()
        });
        let unparted = reader.letters(text).ok().filter(|_| self.base <= 10).and_then(|board| {
            board.cells.into_iter().map(|mark| digit(mark.to_digit(10)?.into())).collect()
        });
        let mut readings = parted.into_iter().chain(unparted);
        readings.find(|digits| digits.len() == self.length).ok_or_else(|| {
            let (most, example) = (self.base.saturating_sub(1), self.show(&vec![0; self.length]));
            format!("give {} numbers from 0 to {most}, as {example}", self.length)
        })
    }
}
