//! What the kit finds.

use std::fmt;

use outwit_query::Status;
use outwit_registry::Limit;

/// A broken rule, and how to get there; or else the limit that stopped the checks.
#[derive(Clone, Debug)]
pub struct Breach {
    /// The puzzle and the parameters of the case.
    pub case: String,
    /// The rule, and how it was broken.
    pub rule: String,
    /// The play that leads there, if the rule is about a position.
    pub play: Option<String>,
    /// The limit of the user's that ran out, in which case no fault was found.
    pub stopped: Option<Limit>,
}

impl Breach {
    /// How the command ends.
    pub fn status(&self) -> Status {
        self.stopped.as_ref().map_or(Status::Refuted, Status::of_limit)
    }

    pub(crate) fn at(rule: Broken, play: Option<String>) -> Self {
        Self { case: String::new(), rule, play, stopped: None }
    }

    pub(crate) fn stopped(limit: Limit) -> Self {
        let rule = format!("the checks did not finish: {limit}");
        Self { stopped: Some(limit), ..rule.into() }
    }
}

impl From<Broken> for Breach {
    fn from(rule: Broken) -> Self {
        Self::at(rule, None)
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.case, self.rule)?;
        self.play.iter().try_for_each(|play| write!(f, "\n{play}"))
    }
}

impl std::error::Error for Breach {}

/// How a rule was broken.
pub(crate) type Broken = String;

pub(crate) fn require(holds: bool, how: impl FnOnce() -> String) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(how()) }
}
