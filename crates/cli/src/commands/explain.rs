//! The commands whose answers are long: a whole strategy, and every solution.

use outwit_query::{Detail, Error, Explain, Query, Result, Status, Text};

use super::ask::print;
use crate::args::commands::{ExplainArgs, Format};
use crate::args::options::PuzzleArgs;
use crate::session::Session;
use crate::suggest::spell;
use crate::terminal::{remark, say};

pub(super) fn explain(args: ExplainArgs, session: &Session) -> Result<Status> {
    let (ExplainArgs { puzzle, strategy, after, format }, registry) =
        (args, session.registry.clone());
    if session.json && format != Format::Text {
        return Err(
            Error::input("`--json` is a format of its own").help("its field `strategy` is the RON")
        );
    }
    let detail = if session.json { Detail::Line } else { Detail::Pictures };
    let report = outwit_runner::ask(&session.supervisor, move || {
        let after = (!after.is_empty()).then(|| Text::argument(after.join("; ")));
        let mut question = puzzle
            .question(&registry, Query::Explain(Explain { strategy: strategy.given()?, after }))?;
        question.options.detail = detail;
        Ok(question)
    })?;
    let text = match format {
        Format::Text => return print(&report, session),
        // Stdout is likely a file, which should hold a strategy or nothing.
        _ if report.status() != Status::Answered => {
            remark(report.text());
            return Ok(report.status());
        }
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

/// Stdout has the solutions and nothing else.
pub(super) fn solutions(
    puzzle: PuzzleArgs,
    limit: Option<u64>,
    session: &Session,
) -> Result<Status> {
    let (registry, json, supervisor) = (session.registry.clone(), session.json, session.quiet());
    let report = supervisor.run(&supervisor.job(), move |job| {
        let posed = puzzle.question(&registry, Query::Solutions(limit))?.pose(spell)?;
        posed.stream(job, &mut |solution| {
            let line =
                if json { posed.solution_json(&solution).to_string() } else { solution.text() };
            say(line).map_err(|error| error.stop().clone())
        })
    })?;
    remark([report.sentence()].iter().chain(&report.notes).cloned().collect::<Vec<_>>().join("\n"));
    Ok(Status::Answered)
}
