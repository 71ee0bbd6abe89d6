//! Finds the best solution.
//!
//! It asks again and again for one that is better than the last, by a leap that doubles while that
//! works. Meanwhile a decision diagram grows, which gives the best at once where the frontier is
//! narrow, as for a knapsack.

use outwit_core::{Known, Stop};
use outwit_model::Problem;

use crate::frontier::Diagram;
use crate::lister::{Lister, Next};
use crate::part::Part;
use crate::portfolio::Portfolio;

const FIRST_ROUND: u64 = 1_000_000;
/// The work that stands for one of the budget's nodes.
const NODE_WORK: u64 = 100;

pub(crate) struct Optimum<'a> {
    pub(crate) solution: Vec<usize>,
    /// The other solutions that are as good, if they came with it.
    pub(crate) ties: Option<Box<dyn Lister + 'a>>,
    pub(crate) method: &'static str,
    /// Why it is only the best that was found.
    pub(crate) stopped: Option<Stop>,
}

pub(crate) fn optimum<'a>(
    problem: &Problem,
    part: &Part<'a>,
    first: &[usize],
    method: &'static str,
) -> Result<Optimum<'a>, Stop> {
    part.job.phase("looking for a better solution", None);
    let mut best = Optimum { solution: first.to_vec(), ties: None, method, stopped: None };
    match improve(problem, part, &mut best) {
        Err(stop @ Stop::Budget(_)) => Ok(Optimum { stopped: Some(stop), ..best }),
        other => other.map(|()| best),
    }
}

fn improve<'a>(problem: &Problem, part: &Part<'a>, best: &mut Optimum<'a>) -> Result<(), Stop> {
    let (network, job) = (part.network, part.job);
    let Some(goal) = &network.merit else { return Ok(()) };
    let most_work = job.budget().nodes.map_or(u64::MAX, |nodes| nodes.saturating_mul(NODE_WORK));
    let (mut round, mut leap, mut ceiling) = (FIRST_ROUND, 1i64, goal.width);
    let mut diagram = None;
    loop {
        let (merit, score) = (network.merit_of(&best.solution), problem.score(&best.solution));
        job.learn(Known::that(format!("The best found so far is {}.", score.unwrap_or_default())));
        if merit >= ceiling {
            return Ok(());
        }
        let target = merit + leap.min((ceiling - merit + 1) / 2);
        let is_leap = target > merit + 1;
        let mut better = Portfolio::new(Part::new(network, network.with_merit(target), job)?);
        loop {
            match better.next(if is_leap { round / 8 } else { round })? {
                Next::Found => {
                    (best.solution, best.method) = (better.solution(), better.name());
                    leap = leap.saturating_mul(2);
                }
                Next::Done => ceiling = target - 1,
                _ if is_leap => leap = ((target - merit) / 4).max(1),
                _ if round >= most_work => {
                    return Err(Stop::too_large("proving the best takes more nodes than allowed"));
                }
                _ => {
                    if diagram.is_none() {
                        diagram = Some(Diagram::new(part, Some(goal))?);
                    }
                    let diagram = diagram.get_or_insert_default();
                    match diagram.as_mut().map(|it| it.next(round / 2)).transpose()? {
                        Some(Next::Found) if let Some(ties) = diagram.take() => {
                            (best.solution, best.method) = (ties.solution(), ties.name());
                            best.ties = Some(Box::new(ties));
                            return Ok(());
                        }
                        Some(Next::GaveUp) => *diagram = None,
                        _ => {}
                    }
                    round = round.saturating_mul(2);
                    continue;
                }
            }
            break;
        }
    }
}
