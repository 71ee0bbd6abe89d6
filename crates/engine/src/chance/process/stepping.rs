//! Where a process is after so many steps. Only the states that those can reach are listed.

use dashu_ratio::RBig;
use outwit_core::{Answer, Stop};

use super::Forecast;
use super::ending::exact_allowance;
use super::mass::{Mass, sum};
use super::states::{Fate, States};
use super::tally::Of;
use crate::chance::linear::Allowance;
use crate::chance::model::ROOT;
use crate::chance::values::unless_cancelled;
use crate::number::{Bounds, Constant, Unreduced};
use crate::odds::{Outline, Quantity};
use crate::tables::{Id, Map};

pub(super) fn forecast(mut states: States, steps: u64) -> Result<Answer<Forecast>, Stop> {
    let job = states.job;
    let mut allowance = Allowance { left: u64::MAX, job };
    let rough = Stepper::<Bounds>::run(&mut states, steps, &mut allowance, 0)?;
    job.check()?;
    let (edges, mut allowance) = (u64::MAX - allowance.left, exact_allowance(&states));
    allowance.left += 100 * edges.min(1 << 25);
    let exact = match Stepper::<Unreduced>::run(&mut states, steps, &mut allowance, edges) {
        Err(Stop::Budget(_)) => None,
        exact => exact?,
    };
    unless_cancelled(job)?;
    Ok(exact.or(rough).expect("only the job limits it").answer("markov-chain"))
}

/// Chance that is gathered by node.
struct Layer<N> {
    masses: Vec<(Id, N)>,
    /// For each node, its index in `masses`, where that is not stale.
    places: Vec<Id>,
}

impl<N: Mass> Layer<N> {
    fn add(&mut self, node: Id, mass: N) {
        self.places.resize(self.places.len().max(node as usize + 1), 0);
        let place = &mut self.places[node as usize];
        match self.masses.get_mut(*place as usize) {
            Some((known, sum)) if *known == node => *sum = sum.plus(&mass),
            _ => {
                *place = self.masses.len() as Id;
                self.masses.push((node, mass));
            }
        }
    }
}

struct Stepper<N> {
    going: Layer<N>,
    /// In states that have a result.
    ended: Map<Id, N>,
    lengths: Vec<(u64, N)>,
    unlisted: Option<N>,
}

impl<N: Mass> Stepper<N> {
    /// Fractions grow, so it gives up once it could not pay for the `edges_due` at their present size.
    fn run(
        states: &mut States,
        steps: u64,
        allowance: &mut Allowance,
        mut edges_due: u64,
    ) -> Result<Option<Forecast>, Stop> {
        let going = Layer { masses: vec![(ROOT, N::ONE)], places: Vec::new() };
        let mut stepper =
            Self { going, ended: Map::default(), lengths: Vec::new(), unlisted: None };
        // The start is step 0.
        for step in 0..=steps {
            for (node, mass) in std::mem::take(&mut stepper.going.masses) {
                states.expand(node)?;
                let total = states.edges(node).fold(N::ZERO, |sum, (_, it)| sum.plus(&N::of(it)));
                let (share, edges) = (mass.over(&total), states.edges(node).count() as u64);
                let is_hopeless = share.effort().saturating_mul(edges_due) > allowance.left;
                if is_hopeless || allowance.spend(share.effort() * edges).is_none() {
                    return Ok(None);
                }
                edges_due = edges_due.saturating_sub(edges);
                states
                    .edges(node)
                    .for_each(|(to, weight)| stepper.going.add(to, share.times(&N::of(weight))));
            }
            stepper.set_aside(states, step);
            if stepper.going.masses.is_empty() {
                break;
            }
        }
        Ok(Some(stepper.forecast(states)))
    }

    /// Takes out the chance that goes no further.
    fn set_aside(&mut self, states: &States, step: u64) {
        let mut ending = None;
        let add =
            |sum: &mut Option<N>, mass: &N| *sum = Some(sum.take().unwrap_or(N::ZERO).plus(mass));
        self.going.masses.retain(|(node, mass)| {
            if let Fate::Ended(_) = states.fate(*node) {
                add(&mut ending, mass);
                let held = self.ended.entry(*node).or_insert(N::ZERO);
                *held = held.plus(mass);
            } else if states.is_unlisted(*node) {
                add(&mut self.unlisted, mass);
            } else {
                return true;
            }
            false
        });
        self.lengths.extend(ending.map(|mass| (step, mass)));
    }

    fn forecast(self, states: &States) -> Forecast {
        let is_over = self.going.masses.is_empty() && self.unlisted.is_none();
        let ends = if is_over { N::ONE } else { sum(self.ended.values()) }.quantity();
        let mut masses: Vec<_> = self.ended.into_iter().chain(self.going.masses).collect();
        masses.sort_unstable_by_key(|(node, _)| *node);
        let chance = |(node, mass): (Id, N)| Some((states.state(node)?.clone(), mass.quantity()));
        let (chances, unlisted) =
            (masses.into_iter().filter_map(chance), self.unlisted.map(|it| it.quantity().high()));
        let mut odds = Forecast::new(states.rules, Of::States, chances.collect(), ends, unlisted);
        let weighed =
            |(length, mass): &(u64, N)| mass.times(&N::of(&Constant::new(RBig::from(*length))));
        let steps: Vec<_> = self.lengths.iter().filter(|_| is_over).map(weighed).collect();
        let lengths: Vec<(u64, Quantity)> =
            self.lengths.into_iter().map(|(length, mass)| (length, mass.quantity())).collect();
        odds.outline = Outline::of(&lengths);
        (odds.mean_length, odds.lengths) =
            is_over.then(|| (sum(steps.iter()).quantity(), lengths)).unzip();
        odds
    }
}
