//! The judge's side, as the worst-case adversary.
//!
//! It never picks a record or a rotation. It keeps every record that fits its answers so far, and
//! gives the answer after which the best play would take longest. So it says `0` only when the
//! solution has won whatever was picked, and no solution wins in fewer exchanges than the optimum.

use std::fmt;

use itertools::Itertools;
use outwit_registry::prelude::*;
use outwit_registry::{Fault, Job, Program};
use serde_json::json;

use super::{MAX_EXCHANGES, REJECTED};
use crate::counting::{Plan, Policy};
use crate::digits::Digits;
use crate::knowledge::{OrbitGame, OrbitSet, first};
use crate::orbits::Orbits;
use crate::rules::Barman;

/// A solution that is spoken to line by line.
pub(super) trait Solution {
    fn send(&mut self, line: &str);
    fn receive(&mut self, job: &Job) -> Result<String, Fault>;
}

impl Solution for Program {
    fn send(&mut self, line: &str) {
        Program::send(self, line);
    }

    fn receive(&mut self, job: &Job) -> Result<String, Fault> {
        Program::receive(self, job)
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Rejection {
    InvalidLine(String),
    OutOfExchanges,
    Fault(Fault),
}

pub(super) struct Report {
    /// The exchanges that each case took, of those that were won.
    pub(super) exchanges: Vec<usize>,
    /// Why the next case was lost, and in which exchange.
    pub(super) rejection: Option<(Rejection, usize)>,
    optimum: usize,
}

pub(super) fn run(
    cx: &Cx<Barman>,
    solution: &mut impl Solution,
    cases: u32,
) -> Result<Report, Stop> {
    let plan = Plan::new(cx.rules, cx.job)?;
    let mut report =
        Report { exchanges: Vec::new(), rejection: None, optimum: plan.length(cx.job)? };
    let mut rng = cx.rng();
    solution.send(&cases.to_string());
    for _ in 0..cases {
        match play_case(cx, &plan, solution, &mut rng)? {
            (None, exchanges) => report.exchanges.push(exchanges),
            (Some(rejection), exchange) => {
                solution.send(REJECTED);
                report.rejection = Some((rejection, exchange));
                break;
            }
        }
    }
    Ok(report)
}

/// Why the case was lost if it was, and the exchange in which it ended.
fn play_case(
    cx: &Cx<Barman>,
    plan: &Plan<Orbits>,
    solution: &mut impl Solution,
    rng: &mut Rng,
) -> Result<(Option<Rejection>, usize), Stop> {
    let orbits = plan.game();
    let mut known = orbits.classes().unsolved();
    for exchange in 1..=MAX_EXCHANGES {
        let line = match solution.receive(cx.job) {
            Ok(line) => line,
            Err(Fault::Stopped(stop)) => return Err(stop),
            Err(fault) => return Ok((Some(Rejection::Fault(fault)), exchange)),
        };
        // The contest takes the digits and nothing else: no spaces between them, and no quotes.
        let flips = Digits::parse(&line, cx.rules.glasses, cx.rules.faces).ok();
        let Some(flips) = flips.filter(|flips| flips.to_string() == line) else {
            return Ok((Some(Rejection::InvalidLine(line)), exchange));
        };
        let possible = orbits.image(&known, &orbits.prepare(&flips));
        let Some(worst) = hardest_part(plan, &possible, rng, cx.job)? else {
            solution.send("0");
            return Ok((None, exchange));
        };
        known = worst;
        if exchange < MAX_EXCHANGES {
            solution.send(&orbits.least(first(&known)).weight().to_string());
        }
    }
    Ok((Some(Rejection::OutOfExchanges), MAX_EXCHANGES))
}

/// The records that go with the worst answer. Ties are drawn, so that the cases differ.
fn hardest_part(
    plan: &Plan<Orbits>,
    possible: &OrbitSet,
    rng: &mut Rng,
    job: &Job,
) -> Result<Option<OrbitSet>, Stop> {
    let parts = plan.game().classes().split(possible);
    let rated = parts.map(|known| Ok::<_, Stop>((plan.best(&known, job)?.0, known)));
    let hardest = rated.process_results(|rated| rated.max_set_by_key(|&(rounds, _)| rounds))?;
    Ok(rng.pick(hardest).map(|(_, known)| known))
}

impl Report {
    pub(super) fn is_accepted(&self) -> bool {
        self.rejection.is_none()
    }

    fn verdict(&self) -> &'static str {
        match self.rejection {
            None => "accepted",
            Some((Rejection::Fault(Fault::Silent(_)), _)) => "time limit exceeded",
            Some((Rejection::Fault(Fault::Ended(_)), _)) => "runtime error",
            Some(_) => "wrong answer",
        }
    }

    fn reason(&self) -> Option<String> {
        const MAX_QUOTED: usize = 40;
        let (rejection, exchange) = self.rejection.as_ref()?;
        let what = match rejection {
            Rejection::InvalidLine(line) => {
                let more = if line.chars().count() > MAX_QUOTED { "…" } else { "" };
                let quoted: String = line.chars().take(MAX_QUOTED).collect();
                format!("{quoted:?}{more} is not a line of 8 binary digits")
            }
            Rejection::OutOfExchanges => "the exchanges ran out with the record not reset".into(),
            Rejection::Fault(fault) => fault.to_string(),
        };
        Some(format!("in exchange {exchange} of case {}, {what}", self.exchanges.len() + 1))
    }

    pub(super) fn json(&self) -> serde_json::Value {
        json!({
            "verdict": self.verdict(),
            "reason": self.reason(),
            "exchanges": self.exchanges,
            "most_exchanges": self.exchanges.iter().max(),
            "optimum": self.optimum,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.reason() {
            Some(reason) => write!(f, "Verdict: {}; {reason}.", self.verdict())?,
            None => write!(f, "Verdict: {}.", self.verdict())?,
        }
        let Some(most) = self.exchanges.iter().max() else { return Ok(()) };
        let (won, total) = (self.exchanges.len(), self.exchanges.iter().sum::<usize>());
        let cases = if won == 1 { "case" } else { "cases" };
        write!(
            f,
            "\n{won} {cases} won in {total} exchanges, at most {most} in one. The optimum is {}, \
             and the contest allows {MAX_EXCHANGES}.",
            self.optimum
        )
    }
}
