//! Registers any [`Puzzle`].

use outwit_core::{Puzzle, Stop};
use outwit_engine::{Engine, HiddenSolver, Methods};

use super::Kind;
use crate::entry::Entry;
use crate::erased::AnyPuzzle;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "hidden";

/// Not generic, so that it is compiled here, and not again for each puzzle.
#[inline(never)]
pub(super) fn engine(_: &Entry, methods: Methods) -> Box<dyn Engine<AnyPuzzle>> {
    Box::new(HiddenSolver::new(methods))
}

impl<P: Puzzle, T: Params + Default> Spec<P, T> {
    /// A puzzle with hidden information, or an adversary with moves of its own.
    pub fn puzzle(name: &'static str, build: fn(&T) -> Result<P, Stop>) -> Self {
        let kind = Kind::new(NAME, engine, ());
        Self::new(name, kind, T::default, move |params, _| build(params))
    }
}
