//! Registers any [`Puzzle`].

use outwit_core::{Puzzle, Stop};
use outwit_engine::HiddenSolver;

use super::Kind;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "hidden";

impl<P: Puzzle, T: Params + Default> Spec<P, T> {
    /// A puzzle with hidden information, or an adversary with moves of its own.
    pub fn puzzle(name: &'static str, build: fn(&T) -> Result<P, Stop>) -> Self {
        let kind = Kind::new(NAME, |_, methods| Box::new(HiddenSolver::new(methods)), ());
        Self::new(name, kind, T::default, move |params, _| build(params))
    }
}
