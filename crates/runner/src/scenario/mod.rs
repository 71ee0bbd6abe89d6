//! Scenarios: a question in a RON file, with what it should answer and a snapshot beside it.

mod expect;
mod snapshot;
mod suite;

use std::path::Path;

use serde::Deserialize;

use self::expect::Expect;
pub use self::snapshot::{SNAPSHOT_DESCRIPTION, Snapshot, SnapshotPolicy};
pub use self::suite::{Checked, Suite, unused_parts};
use crate::adversary::WrittenAdversary;
use crate::input::{Place, Record, Setting, Text};
use crate::strategy::Written;
use crate::{AdversarySpec, Query, Question, Report, Result, Setup, StrategySpec};

/// The `version` that scenarios are written with, and the latest that is read.
pub(crate) const VERSION: u32 = 1;

const FIELDS: &[&str] = &[
    "version",
    "about",
    "puzzle",
    "params",
    "ask",
    "start",
    "side",
    "seed",
    "max_rounds",
    "engine",
    "expect",
];

/// A scenario can name no program and no file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Ask {
    Solve,
    Census,
    Count,
    Study(String),
    Verify { strategy: Written },
    Trace { strategy: Written, adversary: WrittenAdversary },
}

/// A scenario that has been read.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// What it shows.
    pub about: Option<String>,
    /// What it asks.
    pub question: Question,
    expect: Expect,
}

impl Setup {
    /// Reads the fields of a scenario or a proof that say which puzzle it is about.
    pub(crate) fn read(record: &Record) -> Result<Self> {
        Ok(Self {
            puzzle: record.require("puzzle")?.string()?,
            settings: Setting::record(record.get("params"))?,
            start: record.optional_text("start")?,
            side: record.optional("side")?,
            engine: record.optional_text("engine")?,
        })
    }
}

impl Scenario {
    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&Place::file(path)?)
    }

    /// Reads RON.
    pub fn parse(text: &Place) -> Result<Self> {
        let record = text.record("Scenario")?.version_at_most(VERSION)?.only("field", FIELDS)?;
        let (setup, ask) = (Setup::read(&record)?, record.require("ask")?);
        let query = match ask.parse()? {
            Ask::Solve => Query::Solve,
            Ask::Census => Query::Census,
            Ask::Count => Query::Count,
            Ask::Study(name) => Query::Study(Text { place: ask.locate(&name), value: name }),
            Ask::Verify { strategy } => Query::Verify(StrategySpec::written(ask, strategy)?),
            Ask::Trace { strategy, adversary } => Query::Trace(
                StrategySpec::written(ask, strategy)?,
                AdversarySpec { written: adversary, place: ask.clone() },
            ),
        };
        let expect = Expect::read(record.get("expect"), &query)?;
        let (seed, max_rounds) = (record.optional("seed")?, record.optional("max_rounds")?);
        let question = Question { setup, query, seed, max_rounds };
        Ok(Self { about: record.optional("about")?, question, expect })
    }

    /// How the answer differs from what was expected, a sentence for each difference.
    pub fn differences(&self, report: &Report) -> Result<Vec<String>> {
        self.expect.differences(&report.json())
    }

    /// The text of its snapshot: what it is about, the question, and the answer.
    pub fn snapshot(&self, report: &Report) -> String {
        let about = self.about.as_ref().map(|about| format!("{}\n\n", about.trim()));
        format!("{}$ {}\n\n{}", about.unwrap_or_default(), report.command, report.text())
    }
}
