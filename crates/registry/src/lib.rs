//! Write a puzzle and register it with Outwit. This is the one Outwit crate that a puzzle needs.
//!
//! ```
//! use outwit_registry::prelude::*;
//!
//! params! {
//!     struct Params {
//!         /// How many matches lie on the table.
//!         matches: u32 = 21,
//!     }
//! }
//!
//! struct Matches(u32);
//!
//! impl Duel for Matches {
//!     type Position = u32;
//!     type Move = u32;
//!
//!     fn start(&self) -> u32 {
//!         self.0
//!     }
//!
//!     fn moves(&self, left: &u32) -> impl Iterator<Item = u32> {
//!         1..=3.min(*left)
//!     }
//!
//!     fn play(&self, left: &u32, take: &u32) -> u32 {
//!         left - take
//!     }
//! }
//!
//! register! {
//!     Spec::duel("matches", |params: &Params| Ok(Matches(params.matches)))
//!         .about("Take one, two or three matches in turn. Whoever takes the last one wins.")
//!         .rule("fours", "Leave a multiple of four.", |_, left| Some((left % 4).max(1)))
//! }
//! ```
//!
//! The rules are a [`Solitaire`], a [`Duel`] or a [`Puzzle`]. A [`Spec`] gathers them with their
//! [parameters](params!), strategies, adversaries, [engines](Engine), studies and [tools](Tool),
//! and [`register!`] makes them known to the command line.

mod engine;
mod entry;
mod erased;
mod generic;
mod params;
mod spec;
mod study;
mod tool;

pub use engine::{Ask, Engine};
pub use erased::{AnyStrategy, Datum};
pub use outwit_core::*;
pub use outwit_system::{Fault, Program, read_text};
pub use params::Params;
pub use spec::Spec;
pub use study::Finding;
pub use tool::{Exit, Tool};

/// What most puzzles need, for `use outwit_registry::prelude::*`.
pub mod prelude {
    pub use crate::{
        Adversary, Cell, Cx, Duel, Gesture, Motion, Outcome, Puzzle, Rng, Scene, Shape, Side,
        Solitaire, Solo, Spec, Stop, Strategy, Versus, params, register,
    };
}

/// The registry as Outwit's own crates and macros see it. It may change in any release.
#[doc(hidden)]
pub mod host {
    pub use inventory;

    pub use crate::entry::{Entry, Genre, Named, Registration, StrategyEntry, Words, entries};
    pub use crate::erased::AnyPuzzle;
    pub use crate::generic::Generic;
    pub use crate::params::{Field, FieldKind, ron_options};
    pub use crate::tool::print;
}

/// Registers a [`Spec`], so that any Outwit command line linked with this crate knows the puzzle.
#[macro_export]
macro_rules! register {
    ($spec:expr $(,)?) => {
        $crate::host::inventory::submit! {
            $crate::host::Registration(|| $crate::Spec::into_entry($spec))
        }
    };
}
