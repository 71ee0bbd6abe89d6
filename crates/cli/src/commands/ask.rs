//! The commands that put one question.

use std::path::{Path, PathBuf};

use outwit_registry::{Job, Stop};
use outwit_runner::proof::{Proof, prove};
use outwit_runner::report::{Body, stopped_json};
use outwit_runner::{Hint, Posed, Question, Report, Result, Status, Text};
use outwit_system::{supervise_watched, write_atomically};

use crate::args::{Common, PuzzleArgs};
use crate::terminal::{progress, remark, say};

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
    let posed = question.pose(&job)?;
    let report = posed.answer(&job, progress(job.clone()))?;
    // The files are written even if nobody reads the answer.
    let printed = print(&report, common);
    if !matches!(report.body, Body::Stopped(..)) {
        files.svg.iter().try_for_each(|path| write(path, &outwit_web::handout(&report)))?;
        files.proof.iter().try_for_each(|path| write_proof(&posed, common, path))?;
    }
    printed
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), Stop> {
    write_atomically(path, |file| file.write_all(text.as_bytes()))
}

/// Does some work within the budget, showing its progress.
pub(super) fn within_budget<T: Send + 'static>(
    job: Job,
    work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
) -> Result<T> {
    let shared = job.clone();
    supervise_watched(&job, move || work(&shared), progress(job.clone()))?
}

/// As [`within_budget`], for a command whose JSON says so when it is stopped.
fn answer_within_budget<T: Send + 'static>(
    common: &Common,
    work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
) -> Result<T> {
    let job = common.job();
    within_budget(job.clone(), work).inspect_err(|error| {
        if let (Stop::Budget(limit), true) = (error.stop(), common.json) {
            let _ = say(stopped_json(limit, &job.known()).to_string());
        }
    })
}

fn write_proof(posed: &Posed, common: &Common, path: &Path) -> Result<()> {
    let posed = posed.clone();
    let proof = within_budget(common.job(), move |job| prove(&posed, job))?;
    write(path, &proof.to_ron())?;
    remark(format!("Wrote {0}. Confirm it with `outwit check {0}`.", path.display()));
    proof.left_out().iter().for_each(remark);
    Ok(())
}

pub(super) fn check(path: PathBuf, common: &Common) -> Result<Status> {
    let findings = answer_within_budget(common, move |job| Proof::load(&path)?.check(job))?;
    say(if common.json { findings.json().to_string() } else { findings.text() })?;
    Ok(findings.status())
}

pub(super) fn hint(
    puzzle: &PuzzleArgs,
    after: Vec<String>,
    seen: Option<String>,
    common: &Common,
) -> Result<Status> {
    let (setup, seen) = (puzzle.open_ended_setup()?, seen.map(Text::argument));
    let after: Vec<_> = after.into_iter().map(Text::argument).collect();
    let hint =
        answer_within_budget(common, move |job| Hint::after(&setup, job, &after, seen.as_ref()))?;
    say(if common.json { hint.json().to_string() } else { hint.text(usize::MAX) })?;
    Ok(Status::Answered)
}
