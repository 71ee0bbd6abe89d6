//! Solves a problem in exact fractions, by strategy iteration on one part at a time.
//!
//! Where play can stay in a part for ever, plays are compared as they would be under a vanishing
//! discount (Veinott): by the reward for each move in the long run, then by the total beyond that,
//! and then by how soon it comes. The last finds both the way that makes progress, and the waiting
//! that is better than any way out.

use dashu_ratio::RBig;

use super::graph::{Components, is_passed_once};
use super::linear::{Allowance, Chain};
use super::model::{Aim, Edge, Problem};
use super::part::{OUTSIDE, Part, mean};
use crate::number::Number;
use crate::odds::{Payoff, Quantity};
use crate::tables::{Id, Set};

/// The reward for each move in the long run, and the total beyond that.
#[derive(Clone, Default, PartialEq, PartialOrd)]
pub(super) struct Worth {
    pub(super) rate: RBig,
    pub(super) total: RBig,
}

/// What a choice is worth, counting only the nodes that `known` knows.
pub(super) fn worth_of(problem: Problem, choice: Id, known: &dyn Fn(Id) -> Option<Worth>) -> Worth {
    let total = |edge: &Edge| match (known(edge.to), problem.gain(edge)) {
        (worth, 0) => worth.map(|worth| worth.total),
        (worth, gain) => Some(worth.unwrap_or_default().total + RBig::from(gain)),
    };
    let rate = |edge: &Edge| known(edge.to).map(|worth| worth.rate).filter(|rate| !rate.is_zero());
    let has_rate = problem.aim == Aim::Payoff
        && problem.model.edges(choice).iter().any(|edge| rate(edge).is_some());
    let rate = if has_rate { mean(problem, choice, rate) } else { RBig::ZERO };
    Worth { rate, total: problem.reward(choice).exact.plus(&mean(problem, choice, total)) }
}

/// The values of one policy.
struct Evaluation {
    chain: Chain<RBig>,
    /// For each class, the mean number of moves from its node round to that node again.
    laps: Vec<RBig>,
    rates: Vec<RBig>,
    totals: Vec<RBig>,
}

impl Evaluation {
    fn new(
        part: &Part<RBig>,
        beyond: &[Worth],
        policy: &[usize],
        allowance: &mut Allowance,
    ) -> Option<Self> {
        let chain = Chain::if_affordable(part.rows(policy), allowance)?;
        let (mut rates, totals): (Vec<_>, Vec<_>) =
            policy.iter().map(|&it| (beyond[it].rate.clone(), beyond[it].total.clone())).unzip();
        let mut laps = Vec::new();
        if chain.classes().next().is_some() {
            laps = chain.solve(&vec![RBig::ONE; policy.len()], &[], allowance)?.1;
        }
        let mut found = Self { chain, laps, rates: Vec::new(), totals: Vec::new() };
        if !found.laps.is_empty() || rates.iter().any(|rate| !rate.is_zero()) {
            rates =
                found.chain.solve(&rates, &found.class_means(&totals, allowance)?, allowance)?.0;
        }
        let beyond_rates: Vec<_> =
            totals.iter().zip(&rates).map(|(total, rate)| total - rate).collect();
        (found.totals, found.rates) = (found.summed(&beyond_rates, allowance)?, rates);
        Some(found)
    }

    fn class_means(&self, values: &[RBig], allowance: &mut Allowance) -> Option<Vec<RBig>> {
        Some(
            self.chain
                .solve(values, &[], allowance)?
                .1
                .iter()
                .zip(&self.laps)
                .map(|(sum, moves)| sum / moves)
                .collect(),
        )
    }

    /// The mean sum of the values along play, made to average 0 in each class.
    fn summed(&self, values: &[RBig], allowance: &mut Allowance) -> Option<Vec<RBig>> {
        let (sums, _) = self.chain.solve(values, &[], allowance)?;
        if self.laps.is_empty() {
            return Some(sums);
        }
        let pinned: Vec<_> =
            self.class_means(&sums, allowance)?.into_iter().map(|mean| -mean).collect();
        Some(self.chain.solve(values, &pinned, allowance)?.0)
    }
}

/// Improves the policy until it is best for both sides, and returns each node's worth.
pub(super) fn solve_part(
    part: &Part<RBig>,
    outside: &dyn Fn(Id) -> Worth,
    policy: &mut [usize],
    allowance: &mut Allowance,
) -> Option<Vec<Worth>> {
    let known = |node: Id| (part.places[node as usize] == OUTSIDE).then(|| outside(node));
    let beyond: Vec<_> =
        part.plays.iter().map(|play| worth_of(part.problem, play.choice, &known)).collect();
    let mut tried = Set::default();
    loop {
        let found = Evaluation::new(part, &beyond, policy, allowance)?;
        let worth = |play: usize| Worth {
            rate: part.after(play, &beyond[play].rate, &found.rates),
            total: part.after(play, &beyond[play].total, &found.totals),
        };
        let has_choices = part.plays.len() > policy.len();
        let worths: Vec<_> = (0..part.plays.len()).filter(|_| has_choices).map(worth).collect();
        allowance.spend(worths.iter().map(|worth| worth.total.effort()).sum())?;
        let is_tied = |(place, &chosen): (usize, &usize)| {
            part.plays_of(place).any(|it| it != chosen && worths[it] == worths[chosen])
        };
        let mut earliness = Vec::new();
        if part.problem.aim == Aim::Payoff && policy.iter().enumerate().any(is_tied) {
            earliness = found
                .summed(&found.totals.iter().map(|total| -total).collect::<Vec<_>>(), allowance)?;
        }
        let ranked = |play: usize| {
            (
                &worths[play],
                (!earliness.is_empty()).then(|| part.after(play, &RBig::ZERO, &earliness)),
            )
        };
        let mut improve =
            |is_opponent| part.improve(policy, is_opponent, ranked, |one, other| one > other);
        // A policy can come back only by ties in how soon, which change no worth.
        if !(improve(true) || improve(false)) || !tried.insert(policy.to_vec()) {
            return Some(
                found
                    .rates
                    .into_iter()
                    .zip(found.totals)
                    .map(|(rate, total)| Worth { rate, total })
                    .collect(),
            );
        }
    }
}

/// Solves a problem one part at a time, last first.
pub(super) struct Solver<'a> {
    problem: Problem<'a>,
    pub(super) worths: Vec<Worth>,
    places: Vec<Id>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(problem: Problem<'a>) -> Self {
        let size = problem.model.len();
        Self { problem, worths: vec![Worth::default(); size], places: vec![OUTSIDE; size] }
    }

    /// Finds a part's worths, and improves `policy` there, of which it keeps what is allowed. It
    /// cannot go on once it has given up.
    pub(super) fn solve(
        &mut self,
        nodes: &[Id],
        policy: &mut [Id],
        allowance: &mut Allowance,
    ) -> Option<()> {
        let Self { problem, worths, places } = self;
        let problem = *problem;
        if is_passed_once(problem, nodes) {
            let (node, known) = (nodes[0] as usize, |node: Id| Some(worths[node as usize].clone()));
            let is_better = |one: &Worth, other: &Worth| {
                if problem.model.is_opponents[node] { one < other } else { one > other }
            };
            let all =
                problem.choices(nodes[0]).map(|choice| (worth_of(problem, choice, &known), choice));
            let (worth, choice) =
                all.reduce(|best, next| if is_better(&next.0, &best.0) { next } else { best })?;
            allowance.spend(worth.total.effort() * problem.edges_from(nodes[0]).count() as u64)?;
            (worths[node], policy[node]) = (worth, choice);
            return Some(());
        }
        (0..).zip(nodes).for_each(|(place, &node)| places[node as usize] = place);
        let part = Part::new(problem, nodes, places);
        let kept = |(place, &node): (usize, &Id)| {
            part.plays_of(place).find(|&it| part.plays[it].choice == policy[node as usize])
        };
        let kept: Option<Vec<_>> = nodes.iter().enumerate().map(kept).collect();
        let mut plays = kept.or_else(|| part.leaving_policy(allowance.job))?;
        let found =
            solve_part(&part, &|node| worths[node as usize].clone(), &mut plays, allowance)?;
        for ((&node, worth), play) in nodes.iter().zip(found).zip(plays) {
            (worths[node as usize], policy[node as usize]) = (worth, part.plays[play].choice);
        }
        nodes.iter().for_each(|&node| places[node as usize] = OUTSIDE);
        Some(())
    }
}

/// What a node of this worth pays, where rewards do or do not go on for ever from it.
pub(super) fn payoff(worth: &Worth, is_restless: bool) -> Payoff {
    match worth.rate.cmp(&RBig::ZERO) {
        std::cmp::Ordering::Greater => Payoff::Rises,
        std::cmp::Ordering::Less => Payoff::Falls,
        _ if is_restless => Payoff::NoLimit,
        _ => Payoff::Finite(Quantity::exactly(worth.total.clone())),
    }
}

/// For each node, whether the policy may lead from it to a class in which rewards never stop.
pub(super) fn restless(problem: Problem, policy: &[Id]) -> Vec<bool> {
    let (model, is_allowed) = (problem.model, &problem.model.only(policy));
    let chain = Problem { is_allowed, ..problem };
    let parts = Components::find(model.len(), model.nodes(), |node| {
        chain.edges_from(node).map(|edge| edge.to)
    });
    let (mut is_restless, mut is_earlier) = (vec![false; model.len()], vec![false; model.len()]);
    for nodes in parts.iter() {
        let onward =
            nodes.iter().flat_map(|&node| chain.edges_from(node)).map(|edge| edge.to as usize);
        let is_closed = !onward.clone().any(|to| is_earlier[to]);
        let pays = nodes
            .iter()
            .flat_map(|&node| chain.choices(node))
            .any(|it| !problem.reward(it).exact.is_zero());
        let verdict = is_closed && pays || { onward }.any(|to| is_restless[to]);
        nodes.iter().for_each(|&node| {
            (is_restless[node as usize], is_earlier[node as usize]) = (verdict, true)
        });
    }
    is_restless
}
