//! "ASeDatAb", from round 1B of Google Code Jam 2022: eight rotating glasses, a count after each
//! move, and no first look.
//!
//! The judge prints the number of cases. In each the solution speaks first, a line of eight binary
//! digits, and the judge prints how many ones are left. `0` ends the case. `-1` answers an invalid
//! line, or a 300th exchange that did not win, and ends the run.

mod contestant;
mod judge;
#[cfg(test)]
mod tests;

use std::io;
use std::time::Duration;

use clap::Parser;
use itertools::Itertools;
use outwit_registry::prelude::*;
use outwit_registry::{Exit, Program, Tool};

use crate::params::{Params, Sight};
use crate::rules::Barman;

const MAX_CASES: u32 = 100;
const MAX_EXCHANGES: usize = 300;
const REJECTED: &str = "-1";

/// Plays Code Jam's "ASeDatAb" on stdin and stdout, winning each case within 13 exchanges.
#[derive(Parser)]
struct ContestantArgs {}

/// Runs a solution of Code Jam's "ASeDatAb" against the worst-case adversary.
#[derive(Parser)]
struct JudgeArgs {
    /// How many cases to play.
    #[arg(long, value_name = "T", default_value_t = MAX_CASES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CASES)))]
    cases: u32,
    /// How long the solution may take over a line.
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    patience: Duration,
    /// The solution and its arguments.
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

pub(crate) fn contestant(cx: &Cx<Barman>, tool: &Tool) -> Result<Exit, Stop> {
    let Some(ContestantArgs {}) = arguments(tool)? else { return Ok(Exit::Answered) };
    let rules = contest_rules(&cx.rules.params)?;
    contestant::play(&Cx::new(&rules, cx.job), io::stdin().lock(), |line| tool.print(line))
}

pub(crate) fn judge(cx: &Cx<Barman>, tool: &Tool) -> Result<Exit, Stop> {
    let Some(args) = arguments::<JudgeArgs>(tool)? else { return Ok(Exit::Answered) };
    let rules = contest_rules(&cx.rules.params)?;
    let mut solution = Program::start(&args.command, args.patience)?;
    let report = judge::run(&Cx::new(&rules, cx.job).seeded(cx.seed), &mut solution, args.cases)?;
    tool.print(&if tool.json { report.json().to_string() } else { report.to_string() })?;
    Ok(if report.is_accepted() { Exit::Answered } else { Exit::Refuted })
}

fn contest_rules(given: &Params) -> Result<Barman, Stop> {
    let contest =
        Params { glasses: 8, sight: Sight::Count, first_look: false, ..Params::default() };
    if ![&contest, &Params::default()].contains(&given) {
        let why = "the contest fixes the parameters: `glasses=8 sight=Count first_look=false`";
        return Err(Stop::bad_input(why));
    }
    Barman::new(&contest)
}

/// `None` where the user asked for help, which has been printed.
fn arguments<A: Parser>(tool: &Tool) -> Result<Option<A>, Stop> {
    match A::try_parse_from(&tool.args) {
        Ok(args) => Ok(Some(args)),
        Err(help) if !help.use_stderr() => tool.print(help.to_string().trim_end()).map(|()| None),
        Err(error) => {
            let text = error.to_string();
            let cause =
                text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
            Err(Stop::bad_input(format!("{}; see --help", cause.map(str::trim).join(" "))))
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a positive number of seconds")
}
