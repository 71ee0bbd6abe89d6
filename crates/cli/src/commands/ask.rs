//! The commands that put one question.

use std::path::PathBuf;

use outwit_runner::{Question, Report, Result, Status};

use crate::args::{Common, LongRunArgs};
use crate::terminal::{progress, say};

/// What to write besides the answer.
#[derive(Default)]
pub(super) struct Files {
    pub(super) proof: Option<PathBuf>,
    pub(super) svg: Option<PathBuf>,
}

pub(super) fn print(report: &Report, common: &Common) -> Result<Status> {
    say(if common.json { report.json().to_string() } else { report.text() })?;
    Ok(report.status())
}

pub(super) fn ask(question: &Question, common: &Common, files: Files) -> Result<Status> {
    let job = common.job();
    let report = question.pose(&job)?.answer(&job, progress(&job))?;
    print(&report, common)
}

pub(super) fn ask_at_length(
    question: &Question,
    common: &Common,
    _: &LongRunArgs,
) -> Result<Status> {
    ask(question, common, Files::default())
}
