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
//! The rules are a [`Solitaire`], a [`Duel`], a [`Deduction`], a [`Gamble`] or a [`Puzzle`], and
//! the [`kit`] has pieces to make them of. A [`Spec`] gathers them with their
//! [parameters](params!), strategies, adversaries, [engines](Engine), studies and [tools](Tool),
//! and [`register!`] makes them known to the command line.

mod entry;
mod erased;
#[doc(hidden)]
pub mod kinds;
mod params;
mod registry;
mod rule;
mod spec;
mod study;
mod tool;

pub use kinds::solitaire::solitaire_engine;
pub use outwit_core::*;
pub use outwit_engine::{AnyStrategy, Ask, Datum, Engine, Knowledge, Rating};
pub use outwit_kit as kit;
pub use outwit_model::{
    Arrangement, Assignment, ClueRef, Fill, IntoTerm, Model, Piece, Square, Term, Turning, Value,
};
pub use params::Params;
pub use spec::Spec;
pub use study::Finding;
pub use tool::{Exit, Tool};

/// What most puzzles need, for `use outwit_registry::prelude::*`.
pub mod prelude {
    pub use crate::{
        Adversary, Arrangement, Assignment, Backdrop, Cell, Contest, Counter, Cx, Deduction, Dice,
        Duel, Fill, Gamble, Gesture, Model, Motion, Outcome, Outlook, Process, Puzzle, Rng, Say,
        Scene, Scores, Shape, Side, Solitaire, Solo, Spec, Stop, Strategy, Versus, params,
        register,
    };
}

/// The registry as Outwit's own crates and macros see it. It may change in any release.
#[doc(hidden)]
pub mod host {
    pub use inventory;
    pub use outwit_digest::source_digest;

    pub use crate::entry::{Entry, Named, StrategyEntry, WithArguments, Words};
    pub use crate::erased::AnyPuzzle;
    pub use crate::params::{Field, FieldKind};
    pub use crate::registry::{Registration, Registry, intern};
    pub use crate::tool::{Machine, print};
}

/// Registers a [`Spec`], so that any Outwit command line linked with this crate knows the puzzle.
#[macro_export]
macro_rules! register {
    ($spec:expr $(,)?) => {
        $crate::host::inventory::submit! {
            $crate::host::Registration(|| $crate::host::Entry {
                source_digest: ::core::option::Option::Some($crate::host::source_digest!()),
                ..$crate::Spec::into_entry($spec)
            })
        }
    };
}
