//! Outwit's generic exact engines. They know only the traits of `outwit-core`, which makes them
//! the oracle for every puzzle's own engine.
//!
//! This crate is internal to Outwit and may change in any release.

mod census;
mod duel;
mod hidden;
mod hooks;
mod knowledge;
mod oracle;
mod players;
mod rating;
mod referee;
mod replay;
mod rules;
mod solitaire;
mod tables;
mod verify;
mod worst;

pub use census::census;
pub use duel::{DuelSolver, Positions};
pub use hidden::HiddenSolver;
pub use hooks::{audit_duel, audit_solitaire};
pub use knowledge::{Branch, Knowledge, Next};
pub use oracle::{Oracle, rate_move};
pub use players::{Optimal, RandomAdversary, RandomStrategy, Script};
pub use rating::Rating;
pub use referee::{Ending, Referee, trace};
pub use replay::{confirm_solution, confirm_verdict};
pub use rules::starts;
pub use solitaire::SolitaireSolver;
pub use verify::{cut_short, verify, verify_depth_first};
pub use worst::Worst;
