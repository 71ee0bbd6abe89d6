//! Outwit's generic exact engines. They know only the traits of `outwit-core`, which makes them
//! the oracle for every puzzle's own engine.
//!
//! This crate is internal to Outwit and may change in any release.

mod advice;
mod any_strategy;
pub mod best_effort;
mod cache;
mod census;
mod chance;
mod datum;
mod deduction;
mod duel;
mod engine;
mod hidden;
mod hooks;
mod knowledge;
mod merging;
mod number;
mod odds;
mod opened;
mod players;
mod rating;
mod referee;
mod replay;
mod rules;
mod solitaire;
mod tables;
mod threads;
mod trace;
mod verify;
mod worst;

pub use advice::{move_reaches, rate_move};
pub use any_strategy::{AnyStrategy, DynStrategy};
pub use census::census;
pub use chance::*;
pub use datum::Datum;
pub use deduction::DeductionEngine;
pub use duel::{DuelEngine, Positions};
pub use engine::{Ask, Engine, Methods, taken};
pub use hidden::HiddenSolver;
pub use knowledge::{Branch, Knowledge, Next};
pub use merging::{audit_merge, sample_merges};
pub use odds::*;
pub use opened::Opened;
pub use players::{Optimal, RandomAdversary, RandomStrategy, Script};
pub use rating::Rating;
pub use referee::Referee;
pub use replay::{confirm_solution, confirm_verdict};
pub use rules::starts;
pub use solitaire::SolitaireEngine;
pub use trace::{Ending, trace};
pub use verify::{cut_short, verify, verify_depth_first};
pub use worst::Worst;
