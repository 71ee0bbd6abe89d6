//! The commands that put one question.

use std::path::{Path, PathBuf};

use outwit_query::{Detail, Report, Request, Result, Status, Task, check_proof, prove};
use outwit_runner::{Answered, Output, ask_spelled, read};

use super::{explain, long_runs};
use crate::args::question::{Format, Outputs, QuestionCommand};
use crate::session::Session;
use crate::suggest::{self, spell};
use crate::terminal::{remark, say};

pub(super) fn question(command: QuestionCommand, session: &Session) -> Result<Status> {
    let QuestionCommand { question, request, outputs } = command;
    let registry = session.registry.clone();
    let detail =
        if session.json && outputs.svg.is_none() { Detail::Line } else { Detail::Pictures };
    // It may read a file, which counts against the budget.
    let request = move || {
        let mut request = request.request(question.name, &registry)?;
        request.detail = detail;
        Ok(request)
    };
    match outputs {
        Outputs { csv, .. } if question.streams => explain::stream(request, csv, session),
        Outputs { format, .. } if format != Format::Text => {
            explain::formatted(request, format, session)
        }
        Outputs { long_run, .. } if long_run.is_used() => {
            long_runs::ask(request, session, long_run)
        }
        Outputs { svg, proof, .. } => ask(request, session, svg, proof),
    }
}

pub(super) fn print(report: &Report, session: &Session) -> Result<Status> {
    say(if session.json { report.json().to_string() } else { report.text() })?;
    Ok(report.status())
}

fn ask(
    request: impl FnOnce() -> Result<Request> + Send + 'static,
    session: &Session,
    svg: Option<PathBuf>,
    proof: Option<PathBuf>,
) -> Result<Status> {
    let (supervisor, force) = (&session.supervisor, session.force);
    // A refusal is better before the work than after it.
    svg.iter().try_for_each(|path| Output::Picture.check(path, force))?;
    proof.iter().try_for_each(|path| Output::Proof.check(path, force))?;
    let Answered { task, report } = ask_spelled(supervisor, &supervisor.job(), spell, request)?;
    let report = report?;
    // The files are written even if nobody reads the answer.
    let printed = print(&report, session);
    if !report.is_stopped() {
        svg.iter().try_for_each(|path| {
            Output::Picture.write(path, &outwit_page::handout(&report), force)
        })?;
        proof.iter().try_for_each(|path| write_proof(task.clone(), session, path))?;
    }
    // The process is about to end, and freeing a large search takes seconds.
    std::mem::forget(task);
    printed
}

fn write_proof(task: Task, session: &Session, path: &Path) -> Result<()> {
    let (text, left_out) = session.run(move |job| prove(&task, job))?;
    Output::Proof.write(path, &text, session.force)?;
    let check = suggest::about_file("check", path);
    remark(format!("Wrote {}. Confirm it with `{check}`.", path.display()));
    left_out.iter().for_each(remark);
    Ok(())
}

pub(super) fn check(path: PathBuf, must_be_complete: bool, session: &Session) -> Result<Status> {
    let registry = session.registry.clone();
    let report = session.answer(move |job| check_proof(&registry, &read(&path)?, job, spell))?;
    say(if session.json { report.json().to_string() } else { report.text() })?;
    Ok(if must_be_complete && !report.is_complete() { Status::Refuted } else { report.status() })
}
