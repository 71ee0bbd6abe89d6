//! Type erasure. [`AnyPuzzle`] is itself a `Puzzle`, so everything but the hottest loops is compiled
//! once and not once for each puzzle.

mod engine;
mod players;
mod puzzle;

pub(crate) use engine::ErasedEngine;
pub(crate) use players::{ErasedAdversary, erase_strategy};
pub use puzzle::AnyPuzzle;
pub(crate) use puzzle::typed;
