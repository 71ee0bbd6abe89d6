//! The share of its time that a process spends in each state, in the long run.
//!
//! Chance ends up in states that have a result, or in classes that it never leaves. Within a class,
//! time is shared by the stationary distribution, whether or not the class has a period.

use dashu_int::ops::Gcd;
use dashu_ratio::RBig;
use outwit_core::{Answer, Stop};

use super::Forecast;
use super::ending::exact_allowance;
use super::mass::{Mass, Shape, Spread};
use super::states::{Fate, States};
use super::tally::Of;
use crate::chance::linear::Allowance;
use crate::chance::model::{Aim, LOST, Problem, ROOT, WON};
use crate::chance::values::unless_cancelled;
use crate::number::{Bounds, Unreduced};
use crate::odds::Quantity;
use crate::tables::{Id, Map};

pub(super) fn forecast(mut states: States) -> Result<Answer<Forecast>, Stop> {
    let (job, budget) = (states.job, states.budget());
    let is_whole = states.explore(budget, u64::MAX)?.is_none();
    let model = states.model()?;
    let all = vec![true; model.rewards.len()];
    let shape = Shape::of(Problem::new(&model, Aim::Chance, &all));
    if !is_whole || shape.reaches(LOST) {
        let size = if is_whole { "endlessly many".into() } else { format!("more than {budget}") };
        return Err(Stop::too_large(format!(
            "the long run needs every state, and there are {size}"
        )));
    }
    let rough = shares::<Bounds>(&states, &shape, Allowance { left: u64::MAX, job });
    job.check()?;
    let odds = shares::<Unreduced>(&states, &shape, exact_allowance(&states)).or(rough);
    unless_cancelled(job)?;
    let mut answer = odds.expect("only the job limits it").answer("markov-chain");
    let classes = shape.classes().count();
    if classes > 1 || classes == 1 && shape.reaches(WON) {
        answer = answer.note(
            "Where one run settles down is a matter of chance, so these shares are means over all runs.",
        );
    }
    if let Some(period) =
        shape.classes().map(|it| period(shape.chain, it)).filter(|&it| it > 1).min()
    {
        answer = answer.note(format!(
            "A state can come back only after a multiple of {period} steps, so the chance of being there \
             after so many steps does not settle down."
        ));
    }
    Ok(answer)
}

fn shares<'a, N: Mass>(
    states: &States,
    shape: &Shape<'a>,
    allowance: Allowance<'a>,
) -> Option<Forecast> {
    let mut spread = Spread::<N>::from_root(shape, allowance)?;
    shape.classes().try_for_each(|class| spread.settle_down(class))?;
    let stays = |node: &Id| {
        shape.is_trapped[*node as usize] || matches!(states.fate(*node), Fate::Ended(_))
    };
    let mut nodes: Vec<_> =
        shape.parts.nodes.iter().copied().filter(|&it| it >= ROOT).filter(stays).collect();
    nodes.sort_unstable();
    let mass = |node: Id| spread.masses[node as usize].clone().quantity();
    let chances =
        nodes.into_iter().filter_map(|node| Some((states.state(node)?.clone(), mass(node))));
    let ends =
        if shape.classes().next().is_none() { Quantity::exactly(RBig::ONE) } else { mass(WON) };
    Some(Forecast::new(states.rules, Of::States, chances.collect(), ends, None))
}

/// The greatest common divisor of the lengths of a class's cycles.
fn period(chain: Problem, class: &[Id]) -> u64 {
    let (mut depths, mut period, mut index) = (Map::from_iter([(class[0], 0u64)]), 0u64, 0);
    while let Some((&node, &depth)) = depths.get_index(index) {
        for edge in chain.edges_from(node) {
            let gap = depths.entry(edge.to).or_insert(depth + 1).abs_diff(depth + 1);
            period = if gap == 0 { period } else { period.gcd(gap) };
        }
        index += 1;
    }
    period
}
