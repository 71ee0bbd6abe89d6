//! A hash table from fingerprints to the numbers of the boards that may have them.

use itertools::Itertools;
use outwit_registry::Stop;

use crate::table::Table;

const NUMBER_BITS: u32 = 24;

/// The most boards that an index holds.
pub(super) const MAX_BOARDS: usize = (1 << NUMBER_BITS) - 1;

/// What an index takes for each board, rounded up.
pub(super) const BYTES_PER_BOARD: usize = 8;

pub(super) struct Index {
    /// Three bits set in one word for each board. Nearly every probe fails, and ends here.
    filter: Table<u32>,
    /// Zero, or a byte of the fingerprint above one more than the board's number.
    slots: Table<u32>,
}

impl Index {
    pub(super) fn with_capacity(boards: usize) -> Result<Self, Stop> {
        let (filter, slots) = (Table::zeroed(boards / 2 + 1)?, Table::zeroed(boards * 3 / 2 + 1)?);
        Ok(Self { filter, slots })
    }

    /// False for all but about one in a hundred of the fingerprints that are not held.
    #[inline]
    pub(super) fn may_hold(&self, fingerprint: u64) -> bool {
        passes(fingerprint, self.filter[place(fingerprint, self.filter.len())])
    }

    /// The places in a list of the fingerprints that may be held. The filter is read in a loop of
    /// its own, so that the waits for memory overlap.
    pub(super) fn sift(&self, fingerprints: &[u64], words: &mut Vec<u32>, passed: &mut Vec<usize>) {
        let filter = &*self.filter;
        words.clear();
        words.extend(fingerprints.iter().map(|&it| filter[place(it, filter.len())]));
        passed.clear();
        passed.extend(fingerprints.iter().zip(words).positions(|(&it, word)| passes(it, *word)));
    }

    /// Reads the memory that inserting a fingerprint will touch, so that the waits for several
    /// can overlap.
    pub(super) fn touch(&self, fingerprint: u64) -> u32 {
        self.filter[place(fingerprint, self.filter.len())]
            ^ self.slots[place(fingerprint, self.slots.len())]
    }

    pub(super) fn insert(&mut self, fingerprint: u64, number: usize) {
        let (filter, slots) = (&mut *self.filter, &mut *self.slots);
        filter[place(fingerprint, filter.len())] |= filter_bits(fingerprint);
        let mut slot = place(fingerprint, slots.len());
        while slots[slot] != 0 {
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
        slots[slot] = tag(fingerprint) << NUMBER_BITS | (number as u32 + 1);
    }

    /// Every board with this fingerprint, and now and then another.
    pub(super) fn candidates(&self, fingerprint: u64) -> impl Iterator<Item = usize> {
        let (before, after) = self.slots.split_at(place(fingerprint, self.slots.len()));
        let run = after.iter().chain(before).take_while(|&&slot| slot != 0);
        run.filter(move |&slot| slot >> NUMBER_BITS == tag(fingerprint))
            .map(|&slot| (slot as usize & MAX_BOARDS) - 1)
    }
}

fn passes(fingerprint: u64, filter: u32) -> bool {
    filter_bits(fingerprint) & !filter == 0
}

// The place, the bits and the tag come from different parts of a fingerprint.

fn place(fingerprint: u64, places: usize) -> usize {
    ((u128::from(fingerprint) * places as u128) >> 64) as usize
}

fn filter_bits(fingerprint: u64) -> u32 {
    let bit = |shift: u32| 1u32.wrapping_shl((fingerprint >> shift) as u32);
    bit(20) | bit(25) | bit(30)
}

fn tag(fingerprint: u64) -> u32 {
    u32::from((fingerprint >> 12) as u8)
}
