//! Whole strategies, made as small as they can cheaply be.

mod choosing;
mod graph;
mod sharing;
mod texts;

use outwit_engine::Optimal;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{AnyStrategy, Puzzle, Stop, Strategy};

pub use self::choosing::{Symmetry, small};
pub use self::graph::{Case, Decision, Known, Plan, Sequel};
use self::sharing::{Duty, MOST_SHARED, shared};
use crate::Problem;

fn unfold(
    problem: &Problem,
    strategy: &AnyStrategy<AnyPuzzle>,
    most: usize,
    duty: Duty,
) -> Result<Plan, Stop> {
    let cx = &problem.cx;
    let choose = |known: &Known, memory: &mut _| strategy.choose(cx, memory, known.view());
    let plan = Plan::unfold(problem, most, strategy.begin(cx), choose)?;
    // Where all is shown, a table by position is plainer than any sharing.
    if cx.rules.shows_all() && plan.table().is_some() { Ok(plan) } else { shared(cx, plan, duty) }
}

/// A strategy that has been verified, move for move, in at most so many decisions.
pub fn of_strategy(
    problem: &Problem,
    strategy: &AnyStrategy<AnyPuzzle>,
    most: usize,
) -> Result<Plan, Stop> {
    unfold(problem, strategy, most, Duty::SameMoves)
}

/// The engines' best strategy, or a smaller one that is as good. Where something is hidden, it
/// must have a win.
pub fn best(problem: &Problem, most: usize) -> Result<Plan, Stop> {
    let Problem { cx, engines, start } = *problem;
    let optimal = match start {
        // An own engine's plan is best for the worst start, which this need not be.
        Some(start) if !cx.rules.shows_all() => {
            AnyStrategy::new(Optimal::new(engines.clone(), Some(start.clone())))
        }
        start => engines.best_play(&cx, start)?,
    };
    let plan = unfold(problem, &optimal, most, Duty::WinInTime)?;
    let states = plan.decisions.iter().map(|it| it.known.states().len()).max().unwrap_or(0);
    if cx.rules.view_is_state()
        || plan.line().is_some()
        || plan.decisions.len().max(states) > MOST_SHARED / 4
    {
        return Ok(plan);
    }
    let other = small(problem, None, most)?;
    let other = if cx.rules.shows_all() { other } else { shared(&cx, other, Duty::WinInTime)? };
    // Rounds that cost nothing can make a cycle of moves that all look best.
    let is_better = other.decisions.len() < plan.decisions.len() && other.order().is_some();
    Ok(if is_better { other } else { plan })
}
