//! Where else the hooks are checked, when the plain rules have not settled a question: on random
//! walks from the start and the goals, where the lower bound falls steeply, and around a solution.

use std::cmp::Reverse;

use outwit_core::{Rng, Stop};

use super::audit;
use super::diving::{Diving, Way};
use super::query::{Query, Setting};
use super::survey::Survey;
use crate::Datum;
use crate::datum::Lent;
use crate::hooks::{Items, Reach};

const WALKS: usize = 3;
const WALK: usize = 24;
/// A walk chooses among so many neighbours.
const LISTED: usize = 2000;
/// How many of the steepest falls are looked into.
const SUSPECTS: usize = 4;
/// How many positions of a solution are checked, from its end.
const MOST_FOLLOWED: usize = 2000;

/// Checks the hooks in a survey around these positions.
fn around(setting: Setting, roots: &[Datum], reach: Reach) -> Result<Survey, Stop> {
    let (Setting { rules, job, .. }, mut survey) = (setting, Survey::new(setting.rules));
    roots.iter().try_for_each(|root| survey.add(rules, job, root.lend()).map(drop))?;
    survey.grow(rules, job, reach)?;
    survey.measure(job, true)?;
    audit::check(setting, &survey).map(|()| survey)
}

/// Checks the hooks around walks on from this position, and back from a goal.
pub(super) fn walks(
    setting: Setting,
    start: Lent,
    reach: Reach,
    rng: &mut Rng,
) -> Result<Survey, Stop> {
    let Setting { rules, job, hooks } = setting;
    let pick = |items: Items, rng: &mut Rng| rng.pick(items.take(LISTED));
    let mut roots = Vec::new();
    for _ in 0..WALKS {
        job.check()?;
        let goal = hooks.goals.then(|| pick(rules.goals(), rng)).flatten();
        let back = |at: &Datum| pick(rules.predecessors(at.lend()), rng);
        roots.extend(std::iter::successors(goal, back).take(WALK));
        let on = |at: &Datum| {
            let mv = pick(Box::new(rules.open_moves(at.lend())), rng)?;
            Some(rules.play(at.lend(), &mv))
        };
        roots.extend(std::iter::successors(Some(rules.copy(start)), on).take(WALK));
    }
    around(setting, &roots, reach)
}

/// A lower bound that falls by more than a move costs may still be right, but it is suspect. It is
/// wrong if a solution through that move is shorter than it says.
pub(super) fn steep_falls(query: &Query, survey: &Survey, reach: Reach) -> Result<(), Stop> {
    let bound = |id| query.job.check().map(|()| u64::from(query.lower_bound(survey.position(id))));
    let bounds: Vec<_> = survey.ids().map(bound).collect::<Result<_, _>>()?;
    let falls = survey.edges().iter().filter_map(|edge| {
        let after = bounds[edge.to as usize] + u64::from(edge.cost);
        Some((bounds[edge.from as usize].checked_sub(after + 1)?, after, edge))
    });
    let mut falls: Vec<_> = falls.collect();
    falls.sort_by_key(|&(excess, after, _)| (Reverse(excess), after));
    for (.., edge) in falls.into_iter().take(SUSPECTS) {
        let onward = Query { start: survey.position(edge.to), ..*query };
        if let Ok(moves) = Diving::new(&onward, Way::ByLowerBound).run(reach.positions)? {
            let length = query.rules.length(&moves) + u64::from(edge.cost);
            audit::estimates(query.setting(), survey.position(edge.from), length)?;
        }
    }
    Ok(())
}

/// Checks the estimates at each position of a solution, and with some reach all the hooks near it.
/// Returns the length of the best solution that was seen.
pub(super) fn solution(query: &Query, moves: &[Datum], reach: Option<Reach>) -> Result<u64, Stop> {
    let (Query { rules, hooks, .. }, length) = (*query, query.rules.length(moves));
    if reach.is_none() && !hooks.lower_bound && !hooks.unsolvable {
        return Ok(length);
    }
    let (mut position, mut left, mut line) = (rules.copy(query.start), length, Vec::new());
    for (index, mv) in moves.iter().enumerate() {
        query.job.check()?;
        audit::estimates(query.setting(), position.lend(), left)?;
        let after = rules.play(position.lend(), mv);
        line.extend((moves.len() - index <= MOST_FOLLOWED).then_some(position));
        (position, left) = (after, left - u64::from(rules.cost(mv)));
    }
    let Some(reach) = reach else { return Ok(length) };
    line.reverse();
    let survey = around(query.setting(), &line, reach)?;
    let best = survey.find(query.start).and_then(|id| survey.best(id));
    Ok(best.map_or(length, |(best, _)| best.min(length)))
}
