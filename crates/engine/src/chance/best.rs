//! The odds of a model: the best way to play it, and how one way of playing goes.
//!
//! Every bound is found before any exact fraction, so that a job which runs out of time on the
//! fractions still has its answer.

use dashu_ratio::RBig;
use outwit_core::{Job, Stop};

use super::graph::{Backwards, Components};
use super::lengths::{Lengths, exact_lengths, rough_lengths};
use super::model::{Aim, LOST, Model, Problem, ROOT, WON};
use super::outline::outline;
use super::values::{Values, unless_cancelled};
use crate::number::Bounds;
use crate::odds::{Odds, Payoff, Quantity};
use crate::tables::Id;

/// The greatest chance, and among sure wins the least mean length, with the choices that it allows.
fn best_aim(model: &Model, job: &Job) -> Result<(Aim, Vec<bool>), Stop> {
    let all = vec![true; model.rewards.len()];
    let safe = Backwards::new(job, model, &all)?.surely_reaching(job, &[WON], &all)?;
    Ok(safe.map_or((Aim::Chance, all), |safe| (Aim::Brevity, safe)))
}

/// The policy for that aim. A reward is taken off the length. Where it need not be exact, ties may
/// be broken less well.
pub(super) fn best_policy(model: &Model, job: &Job, is_exact: bool) -> Result<Vec<Id>, Stop> {
    let (aim, is_allowed) = best_aim(model, job)?;
    let problem = Problem::new(model, aim, &is_allowed);
    let mut values = Values::find(problem, job)?;
    if is_exact {
        values.root(problem, job)?;
    }
    Ok(values.policy)
}

/// The odds under the best policy. Bounds are those on the optimum, and not on the policy found.
pub(super) fn best_odds(model: &Model, job: &Job) -> Result<Odds, Stop> {
    let (aim, is_allowed) = best_aim(model, job)?;
    let problem = Problem::new(model, aim, &is_allowed);
    odds_of_values(problem, job, &mut Values::find(problem, job)?)
}

/// The odds under the policy that solves a problem.
pub(super) fn odds_of_values(
    problem: Problem,
    job: &Job,
    values: &mut Values,
) -> Result<Odds, Stop> {
    let draft = |values: &Values| {
        let given = (problem.aim, values.of_node(ROOT));
        Draft::new(problem.model, job, problem.model.only(&values.policy), Some(given))
    };
    let mut drafted = draft(values)?;
    let root = values.root(problem, job)?;
    if values.is_settled(ROOT) && problem.model.only(&values.policy) != drafted.is_made {
        match draft(values) {
            Err(Stop::Budget(_)) => unless_cancelled(job)?,
            again => drafted = again?,
        }
    }
    drafted.finish(job, Some((problem.aim, root)))
}

/// The odds where each node has one choice.
pub(super) fn odds_of_chain(model: &Model, job: &Job) -> Result<Odds, Stop> {
    Draft::new(model, job, vec![true; model.rewards.len()], None)?.finish(job, None)
}

/// A number on its way to being exact.
enum Figure {
    Known(RBig),
    /// The root's value in the problem that the policy solved.
    Given,
    Bounded(Values),
}

/// The bounds on all that the odds hold.
struct Draft<'a> {
    model: &'a Model,
    is_made: Vec<bool>,
    may_end: Vec<bool>,
    chance: Figure,
    /// The negative of the mean length, if play surely ends.
    brevity: Option<Figure>,
    lengths: Lengths,
}

impl<'a> Draft<'a> {
    fn new(
        model: &'a Model,
        job: &Job,
        is_made: Vec<bool>,
        given: Option<(Aim, Payoff)>,
    ) -> Result<Self, Stop> {
        let backwards = Backwards::new(job, model, &is_made)?;
        let chain = Problem::new(model, Aim::Chance, &is_made);
        let is_given = |aim| given.as_ref().is_some_and(|given| given.0 == aim);
        let is_sure =
            |ends: &[Id]| backwards.surely_reaching(job, ends, &is_made).map(|it| it.is_some());
        let chance = if is_sure(&[WON])? {
            Figure::Known(RBig::ONE)
        } else if is_given(Aim::Chance) {
            Figure::Given
        } else if !backwards.may_reach(&[WON], &is_made)[ROOT as usize] {
            Figure::Known(RBig::ZERO)
        } else {
            Figure::Bounded(Values::find(chain, job)?)
        };
        let (brevity, rough_brevity) = if is_given(Aim::Brevity) {
            (Some(Figure::Given), given.map(|(_, root)| root))
        } else if is_sure(&[WON, LOST])? {
            let values = Values::find(Problem { aim: Aim::Brevity, ..chain }, job)?;
            let root = values.of_node(ROOT);
            (Some(Figure::Bounded(values)), Some(root))
        } else {
            (None, None)
        };
        let may_end = backwards.may_reach(&[WON, LOST], &is_made);
        let _span = tracing::debug_span!("lengths").entered();
        let (parts, mean) = (Components::of(chain), rough_brevity.map(|it| -it.near()));
        let lengths = match rough_lengths(chain, job, &parts, &may_end, u64::MAX) {
            Some(lengths) => lengths,
            None => (None, outline(chain, job, &parts.nodes, &may_end, mean)?),
        };
        Ok(Self { model, is_made, may_end, chance, brevity, lengths })
    }

    fn finish(self, job: &Job, given: Option<(Aim, Payoff)>) -> Result<Odds, Stop> {
        let chain = Problem::new(self.model, Aim::Chance, &self.is_made);
        let finish = |figure, aim| {
            let root = match figure {
                Figure::Known(number) => return Ok(Quantity::exactly(number)),
                Figure::Given => given.clone().map(|(_, root)| root),
                Figure::Bounded(mut values) => Some(values.root(Problem { aim, ..chain }, job)?),
            };
            match root {
                Some(Payoff::Finite(quantity)) => Ok(quantity),
                _ => unreachable!("a chance is finite, and so is the length of a play that ends"),
            }
        };
        let mut chance = finish(self.chance, Aim::Chance)?;
        chance.bounds = Bounds { low: chance.low().max(0.0), high: chance.high().min(1.0) };
        let brevity = self.brevity.map(|it| finish(it, Aim::Brevity)).transpose()?;
        let (lengths, outline) = exact_lengths(chain, job, &self.may_end, self.lengths)?;
        let payoff = given.filter(|(aim, _)| *aim == Aim::Payoff).map(|(_, root)| root);
        Ok(Odds { chance, mean_length: brevity.map(|it| it.negated()), lengths, outline, payoff })
    }
}
