//! The traits and vocabulary of Outwit. This crate does no I/O and knows no engine and no puzzle.
//!
//! Every puzzle is one kind of game, a [`Puzzle`]: in each round the player moves, knowing only
//! what the rules have shown, and then the adversary replies, knowing everything. Two smaller
//! traits lead into it: [`Solitaire`] for one player and [`Duel`] for two. A [`Strategy`] plays the
//! player's side and an [`Adversary`] the other.
//!
//! A puzzle crate depends on `outwit-registry`, which re-exports all of this.

mod answer;
mod duel;
mod job;
mod play;
mod players;
mod puzzle;
mod rng;
mod scene;
mod solitaire;
mod stop;

pub use answer::{Answer, Basis, Census, Failure, Solution, Verdict};
pub use duel::{Duel, Side, Turn, Versus};
pub use job::{Budget, Job, Known, Progress, Shard, Store};
pub use num_bigint::BigUint;
pub use play::{Play, Round};
pub use players::{Adversary, Cx, Strategy};
pub use puzzle::{Data, Outcome, Puzzle};
pub use rng::Rng;
pub use scene::{Cell, Gesture, Layout, Motion, Scene, Shape};
pub use solitaire::{Solitaire, Solo};
pub use stop::{Invalid, Limit, Stop};
