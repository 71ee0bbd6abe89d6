//! `pattern`: the rule behind a sweep, a table of positions or a file of terms.

use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::PossibleValuesParser;
use outwit_query::{Error, Found, PatternOptions, Result, Status, Text};
use outwit_runner::{ask, has_open_range, pattern_request, read, read_terms};

use super::ask::print;
use crate::args::page::patience;
use crate::args::question::{RequestArgs, question_names};
use crate::session::Session;
use crate::terminal::say;

const TERMS: &str = "terms";
/// How long a range with no end is swept, unless the user gives a timeout.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// The share of a timeout that goes to the sweep. The rest is for the rule.
const SWEEPS_SHARE: f64 = 0.7;

#[derive(Args)]
#[command(after_help = "outwit pattern solve barman glasses=1..=32 --at glasses=1024
outwit pattern solve hanoi discs=1..       (a range with no end is swept for ten seconds)
outwit pattern table nim heaps=3,4,5       (which positions are lost, or which move is best)
outwit pattern terms FILE                  (a b-file, a CSV table or a list of numbers)")]
pub(crate) struct PatternArgs {
    /// The question to sweep; `table` for a puzzle's positions; or `terms`, with a file for PUZZLE
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(question_names().chain([TERMS])))]
    question: String,
    #[command(flatten)]
    request: RequestArgs,
    #[arg(long, value_name = "NAME", help = PatternOptions::FIELD.about)]
    field: Option<String>,
    #[arg(long, value_name = "KEY", allow_hyphen_values = true, help = PatternOptions::AT.about)]
    at: Vec<String>,
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, help = PatternOptions::RULE.about)]
    rule: Option<String>,
    /// The n of the first term in a plain list
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    first: i32,
}

pub(super) fn pattern(args: PatternArgs, session: &Session) -> Result<Status> {
    let PatternArgs { question, mut request, field, at, rule, first } = args;
    let at = at.into_iter().map(Text::argument).collect();
    let options =
        PatternOptions { field: field.map(Text::argument), at, rule: rule.map(Text::argument) };
    if question.eq_ignore_ascii_case(TERMS) {
        return terms(request, first.into(), options, session);
    }
    let usual = has_open_range(&request.puzzle.params).then_some(USUAL_TIME);
    let time = session.given_budget.time.map(|it| it.mul_f64(SWEEPS_SHARE)).or(usual);
    let registry = session.registry.clone();
    let request = move || {
        let of = request.request_without_params(&question, &registry)?;
        pattern_request(of, &request.puzzle.params, options, time.map(patience))
    };
    print(&ask(&session.supervisor, request)?, session)
}

fn terms(
    request: RequestArgs,
    first: i64,
    options: PatternOptions,
    session: &Session,
) -> Result<Status> {
    if !request.puzzle.params.is_empty() {
        return Err(Error::input("`pattern terms` takes one file, and no parameters"));
    }
    let answer = session.answer(move |job| {
        let samples =
            read_terms(&read(Path::new(&request.puzzle.puzzle))?, first, options.field.as_ref())?;
        let found = Found::of_samples(&samples, None, &options, job)?;
        Ok(found.answer(found.key_at(&options.at, None)?.as_deref()))
    })?;
    say(if session.json { answer.json().to_string() } else { answer.text() })?;
    Ok(answer.status)
}
