//! The commands whose answers are long: a whole strategy, and lists.

use std::cell::RefCell;

use outwit_query::{Error, Request, Result, Status, Task};
use outwit_registry::Job;
use outwit_runner::{Csv, ask_spelled, ask_streaming};

use crate::args::question::Format;
use crate::session::Session;
use crate::suggest::spell;
use crate::terminal::{remark, say};

pub(super) fn formatted(
    request: impl FnOnce() -> Result<Request> + Send + 'static,
    format: Format,
    session: &Session,
) -> Result<Status> {
    if session.json {
        return Err(
            Error::input("`--json` is a format of its own").help("its field `strategy` is the RON")
        );
    }
    let supervisor = &session.supervisor;
    let report = ask_spelled(supervisor, &supervisor.job(), spell, request)?.report?;
    let text = match format {
        // Stdout is likely a file, which should hold a strategy or nothing.
        _ if report.status() != Status::Answered => {
            remark(report.text());
            report.strategy().filter(|_| format == Format::Ron).map(say).transpose()?;
            return Ok(report.status());
        }
        Format::Text => report.text(),
        Format::Markdown => outwit_page::markdown(&report),
        Format::Dot => outwit_page::dot(&report),
        Format::Svg => outwit_page::drawn(&report),
        Format::Html => outwit_page::folding_file(&report),
        Format::Ron => {
            let none =
                Error::input("there is no winning strategy to write").help(report.sentence());
            report.strategy().ok_or(none)?.into()
        }
    };
    say(text).map(|()| Status::Answered)
}

/// Stdout has the rows and nothing else.
pub(super) fn stream(
    request: impl FnOnce() -> Result<Request> + Send + 'static,
    csv: bool,
    session: &Session,
) -> Result<Status> {
    let (json, supervisor) = (session.json, session.quiet());
    let write = move |task: &Task, job: &Job| {
        let csv = csv.then(RefCell::<Csv>::default);
        task.stream(job, &|row| {
            let line = match &csv {
                Some(csv) => csv.borrow_mut().lines(&row.fields),
                None if json => task.row_json(row).to_string(),
                None => row.text,
            };
            say(line).map_err(|error| error.stop().clone())
        })
    };
    let report = ask_streaming(&supervisor, &supervisor.job(), spell, request, write)?.report?;
    if report.status() != Status::Answered {
        remark(report.text());
        return Ok(report.status());
    }
    remark([report.sentence()].iter().chain(&report.notes).cloned().collect::<Vec<_>>().join("\n"));
    Ok(Status::Answered)
}
