//! Puts questions to the registered puzzles: from the command line or a scenario, as a proof, a
//! sweep or a game. It learns of puzzles only from the registry.
//!
//! This crate is internal to Outwit and may change in any release.

mod adversary;
mod answering;
pub mod conformance;
mod engines;
mod error;
mod game;
mod hint;
mod input;
mod instance;
pub mod proof;
mod question;
pub mod report;
pub mod scenario;
pub mod shard;
mod strategy;
pub mod sweep;

pub use adversary::{AdversarySpec, FREE_ADVERSARIES};
pub use error::{Error, Result, Status};
pub use game::{Game, Opponent, Standing};
pub use hint::Hint;
pub use input::{Param, Place, Setting, Text};
pub use instance::{Instance, Setup};
pub use question::{Posed, Query, Question};
pub use report::Report;
pub use strategy::{FREE_STRATEGIES, StrategySpec};
