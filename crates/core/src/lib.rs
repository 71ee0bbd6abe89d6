//! The traits and vocabulary of Outwit. This crate does no I/O and knows no engine and no puzzle.
//!
//! Every puzzle is one kind of game, a [`Puzzle`]: in each round the player moves, knowing only
//! what the rules have shown, and then the adversary replies, knowing everything. Smaller
//! traits lead into it: [`Solitaire`] for one player, [`Duel`] for two, [`Deduction`] for finding a
//! secret, [`Gamble`] for dice, [`Contest`] for a score, and [`Process`] for chance alone. A
//! [`Strategy`] plays the player's side and an [`Adversary`] the other.
//!
//! A puzzle crate depends on `outwit-registry`, which re-exports all of this.

mod answer;
mod choices;
mod contest;
mod conversation;
mod cover;
mod deduction;
#[doc(hidden)]
pub mod dice;
mod duel;
mod fraction;
mod gamble;
#[doc(hidden)]
pub mod hook;
mod inquiry;
mod job;
mod known;
mod notation;
mod outlook;
mod pattern;
mod play;
mod players;
mod process;
mod puzzle;
mod rng;
mod scene;
mod scores;
mod seated;
mod side;
mod solitaire;
mod stop;
mod throw;
mod wager;

pub use answer::{Answer, Basis, Census, Failure, Solution, Verdict};
pub use choices::{find_by_text, is_alike};
pub use contest::Contest;
pub use conversation::{Conversation, Fault};
pub use cover::Cover;
pub use deduction::{Deduction, Say};
#[doc(inline)]
pub use dice::Dice;
pub use duel::{Duel, Turn, Versus};
pub use fraction::{Amount, Exact, Fraction};
pub use gamble::Gamble;
pub use inquiry::{Case, Inquiry};
pub use job::{Budget, Job, Progress, Shard, Store, heeding};
pub use known::{Incumbent, Known};
pub use num_bigint::BigUint;
pub use outlook::Outlook;
pub use pattern::Abstraction;
pub use play::{Play, Round};
pub use players::{Adversary, Cx, Strategy};
pub use process::{Process, Walk};
pub use puzzle::{Data, Puzzle};
pub use rng::Rng;
pub use scene::*;
pub use scores::Scores;
pub use seated::Seated;
pub use side::{Outcome, Side};
pub use solitaire::{Solitaire, Solo};
pub use stop::{Invalid, Limit, RulesError, Stop, catching, fail};
pub use throw::Throw;
pub use wager::Wager;
