//! How a process ends.
//!
//! States are listed the likeliest first. If they run out, the odds solve a linear system. If they
//! do not, the chance that reaches a state which is not listed counts as unknown, and that bounds
//! each chance from both sides and the mean length from below.

use dashu_ratio::RBig;
use outwit_core::{Answer, Known, Stop};

use super::Forecast;
use super::mass::{Mass, Shape, Spread, sum};
use super::states::{Fate, Likelihood, States};
use super::tally::Of;
use crate::chance::graph::Backwards;
use crate::chance::lengths::{exact_lengths, rough_lengths};
use crate::chance::linear::Allowance;
use crate::chance::model::{Aim, LOST, Model, Problem, ROOT, WON};
use crate::chance::outline::outline;
use crate::chance::values::{EXACT_EFFORT, unless_cancelled};
use crate::number::{Bounds, Unreduced};
use crate::odds::Quantity;
use crate::tables::Map;

/// The bounds are looked at after so many states, and then after each fourfold.
const FIRST_LOOK: u64 = 1 << 10;
/// A budget of states allows so many runs of the rules for each.
const RUNS_PER_STATE: u64 = 16;
/// With less chance unknown than this, the only reason to go on is that the states may run out. They
/// are taken not to, once they are so unlikely or so many.
const NEGLIGIBLE: f64 = 1e-13;
const REMOTE: Likelihood = -1000 << 10;
const MANY_STATES: u64 = 1 << 18;
/// How many steps the chances of all the lengths may take.
const LENGTHS_EFFORT: u64 = 20_000_000;

/// What an exact answer may cost. It grows with what the listing did.
pub(super) fn exact_allowance<'a>(states: &States<'a>) -> Allowance<'a> {
    Allowance { left: EXACT_EFFORT + 200 * states.runs(), job: states.job }
}

/// The odds as far as the states were listed at one time.
struct Look {
    model: Model,
    odds: Forecast,
}

impl Look {
    fn new(states: &States) -> Result<Self, Stop> {
        let (model, job) = (states.model()?, states.job);
        let all = vec![true; model.rewards.len()];
        let shape = Shape::of(Problem::new(&model, Aim::Chance, &all));
        let odds = odds::<Bounds>(states, &shape, Allowance { left: u64::MAX, job });
        job.check()?;
        Ok(Self { odds: odds.expect("only the job limits it"), model })
    }

    fn unknown(&self) -> f64 {
        self.odds.unlisted.unwrap_or(0.0)
    }

    /// Adds the lengths, and then exact fractions.
    fn finish(&mut self, states: &States, wants_outline: bool) -> Result<(), Stop> {
        let (job, all) = (states.job, vec![true; self.model.rewards.len()]);
        let shape = Shape::of(Problem::new(&self.model, Aim::Chance, &all));
        let may_end = Backwards::new(job, &self.model, &all)?.may_reach(&[WON], &all);
        let mean = self.odds.mean_length.as_ref().map(Quantity::low);
        let mut rough = None;
        if !shape.reaches(LOST) {
            if let Some(exact) = odds::<Unreduced>(states, &shape, exact_allowance(states)) {
                self.odds = exact;
            }
            rough = rough_lengths(shape.chain, job, &shape.parts, &may_end, LENGTHS_EFFORT);
        }
        if let Some(rough) = rough {
            (self.odds.lengths, self.odds.outline) =
                exact_lengths(shape.chain, job, &may_end, rough)?;
        } else if wants_outline && self.odds.distribution.len() <= 1 {
            // Lengths are drawn only where there are no results to draw.
            self.odds.outline = outline(shape.chain, job, &shape.parts.nodes, &may_end, mean)?;
        }
        Ok(())
    }
}

pub(super) fn forecast(mut states: States, wants_outline: bool) -> Result<Answer<Forecast>, Stop> {
    let mut best = None;
    let explored = explore(&mut states, &mut best);
    let mut best = match (explored, best) {
        (Ok(()), Some(best)) => best,
        (Err(Stop::Budget(_)), Some(best)) if best.odds.chance.low() > 0.0 => best,
        (explored, _) => return Err(explored.expect_err("it looks at least once")),
    };
    match best.finish(&states, wants_outline) {
        Err(Stop::Budget(_)) | Ok(()) => unless_cancelled(states.job)?,
        Err(stop) => return Err(stop),
    }
    Ok(best.odds.answer("markov-chain"))
}

/// Keeps the look that leaves the least unknown.
fn explore(states: &mut States, best: &mut Option<Look>) -> Result<(), Stop> {
    let (budget, is_asked) = (states.budget(), states.job.budget().nodes.is_some());
    let mut size = FIRST_LOOK.min(budget);
    loop {
        // The runs are limited too, but only once there is something to show.
        let has_ended = best.as_ref().is_some_and(|look| look.odds.chance.low() > 0.0);
        let runs = if has_ended && !is_asked { RUNS_PER_STATE * budget } else { u64::MAX };
        let next = states.explore(size, runs)?;
        let look = Look::new(states)?;
        let (unknown, chance) = (look.unknown(), look.odds.chance.low());
        let is_worse = best.as_ref().is_some_and(|best| unknown > best.unknown() + NEGLIGIBLE);
        if !is_worse {
            states.job.learn(Known::that(format!("It ends with a chance of at least {chance}.")));
            *best = Some(look);
        }
        let Some(next) = next else { return Ok(()) };
        let is_enough = unknown < NEGLIGIBLE && (next < REMOTE || states.listed >= MANY_STATES);
        let is_spent = states.listed >= budget || states.runs() >= runs;
        if is_enough || is_worse && !is_asked || is_spent && (chance > 0.0 || is_asked) {
            return Ok(());
        }
        if states.listed >= 4 * budget {
            let listed = states.listed;
            return Err(Stop::too_large(format!(
                "none of the {listed} likeliest states has a result"
            )));
        }
        size = if size < budget { budget.min(4 * size) } else { 4 * size };
    }
}

/// `None` once the allowance is spent.
fn odds<'a, N: Mass>(
    states: &States,
    shape: &Shape<'a>,
    allowance: Allowance<'a>,
) -> Option<Forecast> {
    let job = states.job;
    let masses = Spread::<N>::from_root(shape, allowance)?.masses;
    let (mut results, mut steps, mut trapped) = (Map::<_, N>::default(), N::ZERO, N::ZERO);
    for &node in shape.parts.nodes.iter().rev().filter(|&&node| node > ROOT) {
        let sum = match states.fate(node) {
            _ if shape.is_trapped[node as usize] => &mut trapped,
            Fate::Ended(result) => results.entry(*result).or_insert(N::ZERO),
            Fate::Steps(_) => &mut steps,
            Fate::Unknown => continue,
        };
        *sum = sum.plus(&masses[node as usize]);
        job.check().ok()?;
    }
    results.sort_keys();
    let (is_whole, may_stay) = (!shape.reaches(LOST), shape.classes().next().is_some());
    let (ends, trapped) = (sum(results.values()).quantity(), trapped.quantity());
    // What is not accounted for bounds each chance, where the visits have no upper bounds.
    let left = (1.0 - (ends.low() + trapped.low()).next_down()).next_up();
    let unlisted = (!is_whole).then(|| masses[LOST as usize].clone().quantity().high().min(left));
    let is_certain = is_whole && !may_stay && results.len() == 1;
    let capped = |chance: Quantity| match chance.exact {
        _ if is_certain => Quantity::exactly(RBig::ONE),
        Some(_) => chance,
        None => {
            let most = (chance.low() + left).next_up() - unlisted.unwrap_or(0.0);
            Quantity::between(Bounds { low: chance.low(), high: chance.high().min(most.next_up()) })
        }
    };
    let ends = if is_whole && !may_stay { Quantity::exactly(RBig::ONE) } else { capped(ends) };
    let chance = |(result, mass): (u32, N)| {
        (states.results[result as usize].clone(), capped(mass.quantity()))
    };
    let chances = results.into_iter().map(chance).collect();
    let mut odds = Forecast::new(states.rules, Of::Results, chances, ends, unlisted);
    let steps = steps.quantity();
    let at_least = Quantity::between(Bounds { low: steps.low(), high: f64::INFINITY });
    odds.mean_length = (!may_stay).then_some(if is_whole { steps } else { at_least });
    odds.mean = odds.mean.filter(|_| !may_stay);
    Some(odds)
}
