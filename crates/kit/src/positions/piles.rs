//! Numbered things shared among piles.

use super::Family;
use crate::{Packed, joined, rank};

/// The ways to share the items from 1 up among some piles, where no item lies on a smaller one.
///
/// A position holds the pile of each item in turn. It is written pile by pile, each from the
/// bottom, as `4,3/_/2,1`.
#[derive(Clone, Copy, Debug)]
pub struct Piles {
    /// How many piles there are: at most 8.
    pub piles: u8,
    /// How many items there are: at most 21.
    pub items: usize,
}

impl Piles {
    /// The position with every item on this pile.
    #[inline]
    pub fn all_on(self, pile: u8) -> Packed<3> {
        Packed::filled(self.items, pile)
    }

    /// The smallest item of a pile. An empty pile counts as an item that is larger than any.
    #[inline]
    pub fn top(self, position: Packed<3>, pile: u8) -> usize {
        position.find(pile).min(self.items) + 1
    }

    /// The items of a pile, from the bottom.
    pub fn pile(self, position: Packed<3>, pile: u8) -> impl Iterator<Item = usize> {
        (1..=self.items).rev().filter(move |item| position.get(item - 1) == pile)
    }

    fn placed(self, text: &str) -> Option<Packed<3>> {
        let written: Vec<&str> = match text.trim().strip_prefix(['[', '(']) {
            Some(lists) => lists.split(['[', '(']).skip(1).collect(),
            None => text.trim().split(['/', '|', ';', '\n']).collect(),
        };
        let mut piles = vec![None; self.items];
        for (pile, items) in (0..self.piles).zip(&written) {
            let words = items.split(|mark: char| mark.is_whitespace() || ",])".contains(mark));
            let mut below = self.items + 1;
            for word in words.filter(|word| !matches!(*word, "" | "_" | "-" | ".")) {
                below = word.parse().ok().filter(|item| (1..below).contains(item))?;
                if piles[below - 1].replace(pile).is_some() {
                    return None;
                }
            }
        }
        piles.into_iter().collect::<Option<_>>().filter(|_| written.len() == self.piles.into())
    }
}

impl Family for Piles {
    type Position = Packed<3>;

    fn count(&self) -> Option<u64> {
        u64::from(self.piles).checked_pow(self.items as u32)
    }

    #[inline]
    fn rank(&self, position: &Packed<3>) -> u64 {
        rank::of_digits(self.piles, position.first(self.items))
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Packed<3> {
        rank::digits(self.piles, rank).take(self.items).collect()
    }

    fn show(&self, &position: &Packed<3>) -> String {
        let piles = (0..self.piles).map(|pile| joined(self.pile(position, pile), ","));
        joined(piles.map(|items| if items.is_empty() { "_".into() } else { items }), "/")
    }

    fn read(&self, text: &str) -> Result<Packed<3>, String> {
        self.placed(text).ok_or_else(|| {
            let (Self { piles, items }, example) = (self, self.show(&self.all_on(0)));
            format!("list {piles} piles, each from its largest, with 1 to {items} once each, as {example}")
        })
    }
}
