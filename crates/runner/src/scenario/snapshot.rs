//! Snapshot files, in the format that `insta` and `cargo insta review` use.

use std::path::{Path, PathBuf};

use outwit_input::Result;
use outwit_query::Report;
use outwit_system::{read_text, write_atomically};

use super::migration::migrated;

/// The `description` in a snapshot's header, which gives the version of its text.
pub const SNAPSHOT_DESCRIPTION: &str = "outwit snapshot 1";

/// What to do about snapshots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SnapshotPolicy {
    /// Compare with those that exist.
    #[default]
    Optional,
    /// A scenario with none fails, and leaves a proposal.
    Required,
}

/// How an answer stands to its snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Snapshot {
    /// It is the same, or there is none and none is needed.
    Agrees,
    /// There is none. A proposal was left.
    Missing,
    /// The accepted one is this other text, in today's words. A proposal was left.
    Differs(String),
}

fn body(file: &str) -> &str {
    let after_header = file.strip_prefix("---\n").and_then(|rest| {
        rest.strip_prefix("---\n").or_else(|| Some(rest.split_once("\n---\n")?.1))
    });
    after_header.unwrap_or(file).trim_end()
}

impl Snapshot {
    /// Where a new snapshot of the scenario at `path` waits to be accepted.
    pub fn proposal_of(path: &Path) -> PathBuf {
        path.with_extension("snap.new")
    }

    /// The accepted snapshot of the scenario at `path`, if it says of `report` what `text` does.
    /// It may be in the words of an earlier release.
    pub fn agreeing(path: &Path, text: &str, report: &Report) -> Option<String> {
        let (file, text) = (read_text(&path.with_extension("snap")).ok()?, text.trim_end());
        (migrated(body(&file), text, report) == text).then(|| body(&file).into())
    }

    /// Compares `text` with the snapshot of the scenario at `path`, and keeps the proposal beside
    /// it up to date.
    pub(super) fn compare(
        path: &Path,
        text: &str,
        report: &Report,
        policy: SnapshotPolicy,
    ) -> Result<Self> {
        let (accepted, proposal) = (path.with_extension("snap"), Self::proposal_of(path));
        let file = accepted.exists().then(|| read_text(&accepted)).transpose()?;
        let stands = match file.map(|file| migrated(body(&file), text.trim_end(), report)) {
            Some(stored) if stored == text.trim_end() => Self::Agrees,
            Some(stored) => Self::Differs(stored),
            None if policy == SnapshotPolicy::Required => Self::Missing,
            None => return Ok(Self::Agrees),
        };
        if stands == Self::Agrees {
            let _ = std::fs::remove_file(proposal);
        } else {
            write_atomically(&proposal, |file| {
                writeln!(file, "---\ndescription: {SNAPSHOT_DESCRIPTION}\n---\n{text}")
            })?;
        }
        Ok(stands)
    }
}
