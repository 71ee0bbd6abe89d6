//! "ASeDatAb", from round 1B of Google Code Jam 2022: eight rotating glasses, a count after each
//! move, and no first look.

mod contestant;
mod judge;
mod protocol;
#[cfg(test)]
mod tests;

use std::io;
use std::time::Duration;

use outwit_registry::prelude::*;
use outwit_registry::{Exit, Tool};

use self::protocol::MAX_CASES;
use crate::params::{Params, Sight};
use crate::rules::Barman;

params! {
    pub(crate) struct JudgeArgs {
        /// How many cases to play.
        cases: u32 = MAX_CASES => 1..=MAX_CASES,
        /// How many seconds the solution may take over a line.
        patience: f64 = 10.0,
        /// How many seconds it may take over the whole run. The contest allows 10.
        time_limit: f64 = 10.0,
        /// The solution and its arguments.
        command: Vec<String> = Vec::new(),
    }
}

pub(crate) fn contestant(cx: &Cx<Barman>, tool: &Tool, (): &()) -> Result<Exit, Stop> {
    let rules = contest_rules(&cx.rules.params)?;
    contestant::play(&Cx::new(&rules, cx.job), io::stdin().lock(), |line| tool.print(line))
}

pub(crate) fn judge(cx: &Cx<Barman>, tool: &Tool, args: &JudgeArgs) -> Result<Exit, Stop> {
    let cases = args.cases;
    let patience = seconds("patience", args.patience)?;
    let time_limit = seconds("time_limit", args.time_limit)?;
    if args.command.is_empty() {
        return Err(Stop::bad_input(
            "name the solution after `--`, as in `-- python3 solution.py`",
        ));
    }
    let rules = contest_rules(&cx.rules.params)?;
    let mut solution = tool.start(&args.command, patience.min(time_limit))?;
    let cx = Cx::new(&rules, cx.job).seeded(cx.seed);
    let report = judge::run(&cx, &mut *solution, cases, time_limit)?;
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

fn seconds(name: &'static str, seconds: f64) -> Result<Duration, Stop> {
    let duration = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
    let why = || format!("`{name}` must be a positive number of seconds, not {seconds}");
    duration.ok_or_else(|| Stop::bad_param(name, why()))
}
