//! Asks the registered puzzles questions, and words their answers. This crate needs no file, clock,
//! thread or process, and knows no flag, exit code or colour.
//!
//! It is internal to Outwit and may change in any release.

mod adversary;
mod checking;
mod diagnosis;
mod draw;
mod game {
    mod advice;
    mod along;
    mod cells;
    pub(crate) mod guesses;
    pub(crate) mod hosting;
    pub(crate) mod replay;
    mod standing;
}
mod hint;
mod history;
mod incumbent;
mod instance;
mod json;
mod kinds;
mod numbers;
mod params;
mod pattern;
mod phrase;
mod program;
mod proving;
mod question;
mod questions {
    pub(crate) mod explain;
    pub(crate) mod hint;
    pub(crate) mod odds;
    pub(crate) mod opening;
    pub(crate) mod solve;
    pub(crate) mod study;
    pub(crate) mod table;
    pub(crate) mod verify;
}
mod report;
mod request;
mod story;
mod strategy;
mod task;
mod tree;
mod words;

pub use adversary::{AdversarySpec, EASY, FREE_ADVERSARIES, WrittenAdversary};
pub use checking::{ProofReport, check_proof};
pub use diagnosis::Diagnosis;
pub use draw::draw;
pub use game::hosting::{Lobby, Playback};
pub use game::replay::{Game, Opponent, Standing};
pub use hint::Hint;
pub use instance::{Instance, Setup, StartValue};
pub use json::{JSON_VERSION, failure_name, outcome_name, stopped_json};
pub use kinds::{lobbies, question_of, questions, takes};
pub use outwit_engine::best_effort::Patience;
pub use outwit_input::{Error, Place, Result, Status, Text, quote};
pub use outwit_search::GENERIC_ENGINES;
pub use params::{Param, Setting, apply};
pub use pattern::{
    Found, Parts, PatternAnswer, PatternOptions, PatternRequest, Sample, SweptAxis, parts_of,
};
pub use phrase::{Phrase, Spell, Word};
pub use program::{Launch, Protocol};
pub use proving::prove;
pub use question::{Expected, Flag, Question, Takes, flags};
pub use questions::study::studies;
pub use questions::table::{Rows, TableRow, TellRow};
pub use report::{Chart, Report};
pub use request::{Given, Request};
pub use story::{Detail, Step, Story};
pub use strategy::{FREE_STRATEGIES, StrategySpec};
pub use task::{Listener, Row, Task};
pub use tree::{Arrival, Item, MOST_LINES, Outline, Rest, Tree};
pub use words::{abridged, capitalised};

/// The `version` that scenarios are written with, and the latest that is read.
pub const SCENARIO_VERSION: u32 = 1;
