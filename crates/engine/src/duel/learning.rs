//! What one thread has learnt about which moves to try first. It never changes an answer.

use std::hash::{Hash, Hasher};

const MOVES: usize = 1 << 12;
/// Merit stays within 2^(8 + this) either way.
const FADE: u32 = 12;
/// The usual effort is a mean over about 2^this searches.
const USUAL: u32 = 12;
/// A search is light if it usually takes about six nodes or fewer.
const LIGHT: u32 = (14 << USUAL) / 4;

/// The first words that a position is hashed by.
#[derive(Clone, Copy, Default)]
pub(super) struct Words {
    words: [u64; 4],
    count: usize,
}

impl Hasher for Words {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.words[self.count % 4] ^=
                u64::from_le_bytes(word).rotate_left(self.count as u32 / 4);
            self.count += 1;
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}

impl Words {
    #[inline]
    pub(super) fn of(position: &impl Hash) -> Self {
        let mut words = Self::default();
        position.hash(&mut words);
        words
    }

    /// Where a move has made its mark: the one bit that it changed in a word, such as the square
    /// that a disc fell to. That says more than a move's name, which may be only a column.
    #[inline]
    pub(super) fn footprint(&self, after: &Self) -> u64 {
        let changes = self.words.iter().zip(after.words).map(|(before, after)| before ^ after);
        changes.rev().find(|change| change.is_power_of_two()).unwrap_or(0)
    }
}

/// Kept from one search to the next.
pub(super) struct Learning {
    /// By the hash of a move, its footprint and whose it is: how often it has beaten those before it.
    history: Box<[i32; MOVES]>,
    /// By depth: sixteen times the logarithm of the nodes that a search there tends to take.
    effort: Vec<u16>,
    /// The same over far more searches, times 2^[`USUAL`].
    usual_effort: Vec<u32>,
}

impl Learning {
    pub(super) fn new(most_depth: usize) -> Self {
        let history = vec![0; MOVES].try_into().expect("it has that length");
        Self {
            history,
            effort: vec![u16::from(u8::MAX); most_depth + 1],
            usual_effort: vec![2 * LIGHT; most_depth + 1],
        }
    }

    #[inline]
    pub(super) fn slot(move_hash: u64, depth: usize) -> u16 {
        (((move_hash >> 32) as usize * 2 + depth % 2) % MOVES) as u16
    }

    #[inline]
    pub(super) fn merit(&self, slot: u16) -> i32 {
        self.history[usize::from(slot) % MOVES]
    }

    /// Old credit fades as new is given, so that it stays in range.
    #[inline]
    pub(super) fn credit(&mut self, slot: u16, amount: i32) {
        let merit = &mut self.history[usize::from(slot) % MOVES];
        *merit += amount * 256 - ((*merit * amount.abs()) >> FADE);
    }

    /// The logarithm of the nodes that a search at this depth tends to take.
    #[inline]
    pub(super) fn effort(&self, depth: usize) -> u16 {
        self.effort[depth] / 16
    }

    #[inline]
    pub(super) fn spent(&mut self, depth: usize, work: u8) {
        let effort = &mut self.effort[depth];
        *effort = *effort - *effort / 16 + u16::from(work);
        let usual = &mut self.usual_effort[depth];
        *usual = *usual - (*usual >> USUAL) + u32::from(work);
    }

    /// Whether a search at this depth tends to cost less than a look in a large table does.
    #[inline]
    pub(super) fn is_light(&self, depth: usize) -> bool {
        self.usual_effort[depth] < LIGHT
    }
}
