//! Type erasure. [`AnyPuzzle`] is itself a `Puzzle`, so everything but the hottest loops is compiled
//! once and not once for each puzzle.

mod datum;
mod engine;
mod players;
mod puzzle;

pub use datum::Datum;
pub(crate) use engine::ErasedEngine;
pub use players::AnyStrategy;
pub(crate) use players::{ErasedAdversary, erase_strategy};
pub use puzzle::AnyPuzzle;
pub(crate) use puzzle::typed;
