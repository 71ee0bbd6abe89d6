//! What a question is: its name, its flags, the fields of its answer, and how it is answered.
//!
//! Each kind lists the questions that it takes. Every front end learns of them from there.

use outwit_input::Result;
use outwit_registry::Params;

use crate::report::Body;
use crate::request::Request;
use crate::task::Context;

/// One question, as one kind of puzzle takes it.
#[derive(Clone, Copy)]
pub struct Question {
    /// What users call it.
    pub name: &'static str,
    /// A line of help.
    pub about: &'static str,
    /// Its flags, beside those that [every question has](flags::COMMON), in the order in which they
    /// are spelt.
    pub flags: &'static [Flag],
    /// The fields of its answer that get a column in a table.
    pub columns: &'static [&'static str],
    /// The field that is a term of a sequence.
    pub term: Option<&'static str>,
    /// The fields that a scenario may expect.
    pub expects: &'static [(&'static str, Expected)],
    /// Whether its answer has a play, whose fields may be expected too.
    pub has_play: bool,
    /// Whether its answer is a list that can be [streamed](crate::Task::stream).
    pub streams: bool,
    /// Its own arguments at their defaults, which are given among the puzzle's parameters.
    pub(crate) arguments: fn(&Request) -> Result<Box<dyn Params>>,
    /// Refuses what makes no sense whatever the parameters.
    pub(crate) check: fn(&Request) -> Result<()>,
    pub(crate) answer: fn(&Context) -> Result<Body>,
}

impl Question {
    /// One that has no flags and no fields of its own.
    pub(crate) const fn new(
        name: &'static str,
        about: &'static str,
        answer: fn(&Context) -> Result<Body>,
    ) -> Self {
        Self {
            name,
            about,
            flags: &[],
            columns: &["summary"],
            term: None,
            expects: &[],
            has_play: false,
            streams: false,
            arguments: |_| Ok(Box::new(())),
            check: |_| Ok(()),
            answer,
        }
    }

    /// Whether it has this flag.
    pub fn takes(&self, flag: Flag) -> bool {
        self.flags.iter().chain(flags::COMMON).any(|own| own.name == flag.name)
    }
}

/// What sort of value a field of an answer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Expected {
    Text,
    Texts,
    Flag,
    Integer,
    OptionalInteger,
    Integers,
    Outcome,
    Failure,
    Basis,
    /// A number that comes from chance.
    Number,
    Anything,
}

/// Something that a user may fix about a question: `--max-rounds 9` on the command line, and
/// `max_rounds` in a scenario or in Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    /// In lower case, with hyphens.
    pub name: &'static str,
    /// What follows it.
    pub takes: Takes,
    /// A line of help.
    pub about: &'static str,
}

/// What follows a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Nothing: it is on or off.
    Nothing,
    /// A whole number.
    Number,
    /// Some text, which help calls this.
    Text(&'static str),
    /// Likewise, any number of times.
    Texts(&'static str),
    /// A name, which stands alone before the parameters.
    Name,
}

/// The flags that several questions have.
#[allow(missing_docs)]
pub mod flags {
    use super::{Flag, Takes};

    /// A flag. One that only one question has is declared beside that question.
    pub const fn flag(name: &'static str, takes: Takes, about: &'static str) -> Flag {
        Flag { name, takes, about }
    }

    pub const SIDE: Flag =
        flag("side", Takes::Text("SIDE"), "The player's seat in a duel: first or second");
    pub const ENGINE: Flag = flag(
        "engine",
        Takes::Text("NAME"),
        "Ask only this engine; `generic` knows only the rules, and `exhaustive` lists every position",
    );
    pub const SEED: Flag =
        flag("seed", Takes::Number, "The seed of whatever is random [default: 0]");
    pub const START: Flag =
        flag("start", Takes::Text("TEXT"), "Fix the adversary's choice of start");
    pub const MAX_ROUNDS: Flag = flag("max-rounds", Takes::Number, "Ask \"within so many?\"");
    pub const OUTCOME_ONLY: Flag = flag(
        "outcome-only",
        Takes::Nothing,
        "Say only who wins, with a winning first move, or with any solution of a solitaire",
    );
    pub const STRATEGY: Flag = flag(
        "strategy",
        Takes::Text("NAME"),
        "A strategy's name, or a Sequence, Table or Graph in RON",
    );
    pub const ADVERSARY: Flag = flag(
        "adversary",
        Takes::Text("NAME"),
        "An adversary's name, or a Script of replies in RON [default: worst]",
    );
    pub const AFTER: Flag = flag(
        "after",
        Takes::Texts("MOVES"),
        "The moves so far, split by `;`. Where something is hidden, write `MOVE -> SEEN`",
    );
    pub const LIMIT: Flag = flag("limit", Takes::Number, "Stop after so many");

    /// Those that every question has.
    pub const COMMON: &[Flag] = &[SIDE, ENGINE, SEED];
}
