//! The conformance checks of an arrangement.

use outwit_core::{Job, Limit, Stop};
use outwit_model::Problem;

use crate::{Filling, Method, count, list_by};

/// The work that each method gets.
const WORK: u64 = 20_000_000;

/// Checks that the rules state one model each time, and that its symmetries are true. Where it is
/// small, every method must list what the plain search does.
pub fn audit(Filling { rules, problem, .. }: &Filling, job: &Job) -> Result<(), Stop> {
    let again = Problem::new(|m| rules.rules(m))?;
    if !again.unknowns.iter().eq(&problem.unknowns) || again.nodes != problem.nodes {
        return Err(Stop::broken_rules("`rules` must be deterministic, but it stated two models"));
    }
    let mut lists = Method::ALL
        .iter()
        .filter_map(|&it| Some((it, list_by(it, problem, WORK, job).transpose()?)));
    let Some(first) = lists.next() else { return Ok(()) };
    let all = match problem.plain_solutions(job) {
        Err(Stop::Budget(Limit::TooLarge(_))) => first.1.clone()?,
        all => all?,
    };
    for (method, listed) in [first].into_iter().chain(lists) {
        assert!(listed? == all, "the method {method:?} lists other solutions than the rest");
    }
    count(problem, job).map(drop)
}
