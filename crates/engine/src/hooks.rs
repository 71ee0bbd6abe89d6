//! What the checks of all kinds of hook share.
//!
//! Where rules have a hook that could change an answer, the plain rules go first, for a fixed amount
//! of work and not of time. If they finish, theirs is the answer, and the hooks are only compared
//! with it. Otherwise the hooks are checked on a sample, and the answer says that it rests on them.

use std::fmt::Display;
use std::hash::Hash;

use outwit_core::{Job, Stop};

use crate::Datum;
use crate::tables::heap_bytes;

/// How many positions the plain rules may list, before the hooks are relied on.
pub(crate) const PLAIN_POSITIONS: usize = 100_000;
/// How many moves they may play among those.
const PLAIN_MOVES: usize = 10_000_000;
/// Very large positions are fewer: so many bytes of them may be kept, and so many made.
const BYTES_KEPT: u64 = 1 << 27;
const BYTES_MADE: u64 = 1 << 31;

/// A lazy list of positions or of moves, whose type is erased.
pub(crate) type Items<'a> = Box<dyn Iterator<Item = Datum> + 'a>;

/// How far a listing may go.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) positions: usize,
    pub(crate) moves: usize,
}

impl Reach {
    pub(crate) const ALL: Self = Self::moves(usize::MAX);

    pub(crate) const fn moves(moves: usize) -> Self {
        Self { positions: usize::MAX, moves }
    }

    /// What the plain rules get, where positions are like this one.
    pub(crate) fn plain(job: &Job, position: &impl Hash) -> Self {
        /// What a table adds to each position, and to each move.
        const OVERHEAD: [u64; 2] = [100, 16];
        let (bytes, spare) = (heap_bytes(position) as u64 + OVERHEAD[0], job.memory_left() / 4);
        let moves = (BYTES_MADE / bytes).min(spare / OVERHEAD[1]) as usize;
        let positions = (BYTES_KEPT.min(spare) / bytes) as usize;
        Self { positions: positions.min(PLAIN_POSITIONS), moves: moves.min(PLAIN_MOVES) }
    }

    /// One of so many equal parts of it.
    pub(crate) fn share(self, parts: usize) -> Self {
        Self { positions: self.positions / parts, moves: self.moves / parts }
    }
}

/// The error for a hook that is wrong at the position with this text.
pub(crate) fn breach(hook: &str, position: &str, how: impl Display) -> Stop {
    Stop::broken_rules(format!("`{hook}` is wrong at `{position}`: {how}"))
}

/// The names of the hooks that are marked true.
pub(crate) fn names(hooks: &[(&'static str, bool)]) -> Vec<&'static str> {
    hooks.iter().filter(|(_, is_meant)| *is_meant).map(|(name, _)| *name).collect()
}
