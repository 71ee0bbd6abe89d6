//! Proofs: a claim about a puzzle, the player's strategy, and the adversary's.
//!
//! The player's half is a strategy that does as well as the claim says. The adversary's half lists
//! positions, each with a bound that the adversary can keep to: whatever the player does there, the
//! adversary can reach another listed position, or an ending, that keeps it.

mod check;
mod write;

use std::path::Path;

use itertools::Itertools;
use outwit_registry::Outcome;
use serde::{Deserialize, Serialize};

pub use self::check::Findings;
pub use self::write::prove;
use crate::input::{Place, quote, to_ron};
use crate::strategy::Written;
use crate::{Instance, Result, Setup};

/// The `version` that proofs are written with, and the latest that is read.
const VERSION: u32 = 1;

const FIELDS: &[&str] =
    &["version", "puzzle", "params", "start", "side", "claim", "left_out", "strategy", "adversary"];

/// The outcome and the length under best play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    outcome: Outcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
}

/// What the adversary can hold the player to, counting from some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Bound {
    /// No win is shorter than this.
    AtLeast(u64),
    /// No win at all.
    Never,
    /// A loss, at the latest after this length.
    LosesWithin(u64),
}

impl Claim {
    fn bound(self) -> Bound {
        match (self.outcome, self.length) {
            (Outcome::Win, length) => Bound::AtLeast(length.unwrap_or(0)),
            (Outcome::Loss, Some(length)) => Bound::LosesWithin(length),
            _ => Bound::Never,
        }
    }

    /// Any play at all does as well as "no forced win".
    fn needs_strategy(self) -> bool {
        self.outcome != Outcome::Loss || self.length.is_some()
    }
}

/// A position in the adversary's half.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hold {
    /// The last view; left out where the puzzle shows all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seen: Option<String>,
    /// The merged states that may be true.
    states: Vec<String>,
    bound: Bound,
}

/// A proof, read or about to be written.
#[derive(Clone)]
pub struct Proof {
    instance: Instance,
    claim: Claim,
    strategy: Option<Written>,
    adversary: Option<Vec<Hold>>,
    /// Why each missing half is missing.
    left_out: Vec<String>,
}

impl Proof {
    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&Place::file(path)?)
    }

    /// Reads RON.
    pub fn parse(text: &Place) -> Result<Self> {
        let record = text.record("Proof")?.version_at_most(VERSION)?.only("field", FIELDS)?;
        Ok(Self {
            instance: Setup::read(&record)?.build()?,
            claim: record.require("claim")?.parse()?,
            strategy: record.optional("strategy")?,
            adversary: record.optional("adversary")?,
            left_out: record.optional("left_out")?.unwrap_or_default(),
        })
    }

    /// A sentence for each half that is left out.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// The text of its file.
    pub fn to_ron(&self) -> String {
        let lines =
            |items: Vec<String>| items.iter().map(|item| format!("        {item},\n")).join("");
        let case = |(seen, it): (&String, &String)| format!("{}: {}", quote(seen), quote(it));
        let strategy = match &self.strategy {
            Some(Written::Graph(nodes)) => {
                format!("Graph([\n{}    ])", lines(nodes.iter().map(to_ron).collect()))
            }
            Some(Written::Table(cases)) => {
                format!("Table({{\n{}    }})", lines(cases.0.iter().map(case).collect()))
            }
            other => to_ron(other),
        };
        let holds = self.adversary.as_ref().map(|holds| lines(holds.iter().map(to_ron).collect()));
        let adversary = holds.map_or("None".into(), |holds| format!("[\n{holds}    ]"));
        format!(
            "Proof(\n    version: {VERSION},\n{}    claim: {},\n    left_out: {},\n    strategy: {strategy},\n    adversary: {adversary},\n)\n",
            self.instance.ron_fields(self.instance.start_text().as_deref()),
            to_ron(&self.claim),
            to_ron(&self.left_out),
        )
    }
}
