//! Answers as plain data, and their forms: a sentence, text with drawings, and JSON.

mod draw;
mod json;
mod sentence;
mod story;
mod text;

use outwit_engine::Ending;
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{
    Answer, Basis, BigUint, Census, Failure, Finding, Known, Limit, Outcome, Scene, Side,
};

pub use self::draw::{draw, draw_frames};
pub use self::json::{JSON_VERSION, heading_json, stopped_json};
pub(crate) use self::json::{exact_json, failure_name, outcome_name};
pub use self::sentence::{capitalised, counted};
pub use self::story::{Step, Story};
pub use self::text::{abridged, describe_round};
use crate::input::Param;
use crate::{Posed, Status};

/// The answer to one question.
#[derive(Clone)]
pub struct Report {
    /// The puzzle.
    pub entry: &'static Entry,
    /// The command that asks the question.
    pub command: String,
    /// What the player and the adversary are called.
    pub sides: [&'static str; 2],
    /// Sentences that follow the answer.
    pub notes: Vec<String>,
    /// One picture of the answer.
    pub picture: Option<Scene>,
    /// The answer itself.
    pub body: Body,
    question: &'static str,
    params: Vec<Param>,
    side: Side,
    max_rounds: Option<u64>,
    engine: Option<&'static str>,
    basis: Basis,
}

/// The part of a report that depends on the question.
#[derive(Clone, Debug)]
pub enum Body {
    /// Of `solve`.
    Solve(Solved),
    /// Of `verify`.
    Verify(Game),
    /// Of `trace`.
    Trace(Game),
    /// Of `census`.
    Census(Census),
    /// Of `count`.
    Count(BigUint),
    /// Of `study`.
    Study(Finding),
    /// Of any question that ran out of budget.
    Stopped(Limit, Known),
}

/// Who wins under best play.
#[derive(Clone, Debug)]
pub struct Solved {
    pub(crate) outcome: Outcome,
    pub(crate) length: Option<BigUint>,
    pub(crate) at_least: Option<BigUint>,
    /// Whether the answer is for the worst of several starts.
    pub(crate) is_worst_start: bool,
    pub(crate) timing: Timing,
    /// In a duel, each winning first move and the length that it leads to.
    pub(crate) winning_moves: Option<Vec<(String, Option<u64>)>>,
    pub(crate) story: Story,
}

/// How best play stands to the limit on length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    /// There is no limit, or it makes no difference.
    InTime,
    /// It passes the limit, with this length where that is known.
    TooLong(Option<BigUint>),
    /// The bounds lie on either side of the limit.
    Unsettled,
}

impl Solved {
    /// Whether the play is only the one start that there is, with no picture of it.
    fn has_nothing_to_show(&self) -> bool {
        self.story.rounds == 0 && self.story.steps[0].frames.is_empty() && !self.is_worst_start
    }
}

/// One game of a strategy's: its worst, its counterexample, or a trace.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) strategy: String,
    pub(crate) against: Option<String>,
    /// False where a script ended first.
    pub(crate) finished: bool,
    pub(crate) failure: Option<Failure>,
    /// The length of a game that was won, or else of the play so far.
    pub(crate) length: BigUint,
    pub(crate) reason: Option<String>,
    pub(crate) replay: Option<String>,
    pub(crate) story: Story,
}

impl Game {
    pub(crate) fn new(
        rules: &AnyPuzzle,
        strategy: String,
        against: Option<String>,
        ending: Ending<AnyPuzzle>,
    ) -> Self {
        let (finished, verdict) = match ending {
            Ending::Decided(verdict) => (true, verdict),
            Ending::Unfinished(play) => {
                (false, outwit_registry::Verdict::holds(play.length(rules), play))
            }
        };
        let mut story = Story::new(rules, &verdict.play, verdict.illegal_move);
        story.loop_from = verdict.loop_from;
        let length = verdict.length.unwrap_or_else(|| verdict.play.length(rules).into());
        let (failure, reason) = (verdict.failure, verdict.reason);
        Self { strategy, against, finished, failure, length, reason, replay: None, story }
    }
}

impl Report {
    pub(crate) fn new(posed: &Posed, engine: &'static str, answer: Answer<Body>) -> Self {
        let Answer { value, basis, notes, picture, .. } = answer;
        Self { engine: Some(engine), basis, notes, picture, ..Self::stopped(posed, value) }
    }

    pub(crate) fn stopped(posed: &Posed, body: Body) -> Self {
        Self {
            entry: posed.instance.entry,
            command: posed.command.clone(),
            sides: posed.instance.sides(),
            notes: Vec::new(),
            picture: None,
            body,
            question: posed.question.query.name(),
            params: posed.instance.params.clone(),
            side: posed.instance.side,
            max_rounds: posed.question.max_rounds,
            engine: None,
            basis: Basis::Bound,
        }
    }

    /// How a command that gives this answer ends.
    pub fn status(&self) -> Status {
        match &self.body {
            Body::Verify(Game { failure: Some(_), .. }) => Status::Refuted,
            Body::Stopped(limit, _) => Status::of_limit(limit),
            _ => Status::Answered,
        }
    }

    /// The play that goes with the answer.
    pub fn story(&self) -> Option<&Story> {
        match &self.body {
            Body::Solve(Solved { story, .. }) => Some(story),
            Body::Verify(game) | Body::Trace(game) => Some(&game.story),
            _ => None,
        }
    }

    /// The command that plays a counterexample again.
    pub fn replay(&self) -> Option<&str> {
        match &self.body {
            Body::Verify(game) => game.replay.as_deref(),
            _ => None,
        }
    }
}
