//! Solves a problem: first between bounds, and then exactly unless that would cost far more.

use dashu_ratio::RBig;
use outwit_core::{Job, Limit, Stop};

use super::exactly::{self, Solver, Worth};
use super::graph::Components;
use super::linear::Allowance;
use super::model::{Problem, ROOT};
use super::roughly;
use crate::number::{Bounds, Number};
use crate::odds::{Payoff, Quantity};
use crate::tables::{Id, Map};

/// What an exact answer may cost, in the units of [`Number::effort`].
pub(super) const EXACT_EFFORT: u64 = 600_000_000;
/// With more edges than this, an exact answer is sought only while its numbers fit three words.
const MANY_EDGES: usize = 50_000;
const SMALL_NUMBER: u64 = 1000;

/// After work that the answer can do without: a budget that ran out on it is no failure.
pub(super) fn unless_cancelled(job: &Job) -> Result<(), Stop> {
    match job.check() {
        Err(Stop::Budget(Limit::Time | Limit::Memory(_))) => Ok(()),
        checked => checked,
    }
}

enum Known {
    /// With the exact values of the nodes that have been settled.
    Bounds(Vec<Bounds>, Map<Id, RBig>),
    /// With whether rewards may go on for ever from each node.
    Worths(Vec<Worth>, Vec<bool>),
}

/// What each node is worth, and how to get it.
pub(super) struct Values {
    known: Known,
    /// A best choice for each node that can be reached. Until the node is settled, it may be one
    /// that floats cannot tell from the best.
    pub(super) policy: Vec<Id>,
}

impl Values {
    pub(super) fn find(problem: Problem, job: &Job) -> Result<Self, Stop> {
        let _span = tracing::debug_span!("values", nodes = problem.model.len()).entered();
        job.phase("working out the odds", Some(problem.model.len() as u64));
        let mut policy = vec![Id::MAX; problem.model.len()];
        if let Some(bounds) = roughly::solve(problem, job, &mut policy) {
            return Ok(Self { known: Known::Bounds(bounds, Map::default()), policy });
        }
        job.check()?;
        policy.fill(Id::MAX);
        let (mut solver, allowance) =
            (Solver::new(problem), &mut Allowance { left: u64::MAX, job });
        for nodes in Components::of(problem).iter().filter(|nodes| nodes[0] >= ROOT) {
            if solver.solve(nodes, &mut policy, allowance).is_none() {
                job.check()?;
                return Err(Stop::too_large("the odds do not fit the memory"));
            }
        }
        Ok(Self::of_worths(problem, solver.worths, policy))
    }

    pub(super) fn of_worths(problem: Problem, worths: Vec<Worth>, policy: Vec<Id>) -> Self {
        Self { known: Known::Worths(worths, exactly::restless(problem, &policy)), policy }
    }

    /// The root's value, as exactly as is worth while. That may settle ties in the policy.
    pub(super) fn root(&mut self, problem: Problem, job: &Job) -> Result<Payoff, Stop> {
        self.settle(problem, job, &[ROOT])?;
        Ok(self.sharply_of_node(ROOT))
    }

    pub(super) fn is_settled(&self, node: Id) -> bool {
        match &self.known {
            Known::Bounds(_, exact) => node < ROOT || exact.contains_key(&node),
            Known::Worths(..) => true,
        }
    }

    /// Whether the bounds leave open that a choice is the best.
    pub(super) fn may_be_best(&self, problem: Problem, node: Id, choice: Id) -> bool {
        let Known::Bounds(bounds, _) = &self.known else { return true };
        choice == self.policy[node as usize] || {
            let (best, worth) =
                (bounds[node as usize], roughly::bounds_of(problem, choice, bounds));
            worth.high >= best.low && worth.low <= best.high
        }
    }

    /// Whether it is yet to be settled which of a node's choices is the best.
    pub(super) fn is_in_doubt(&self, problem: Problem, node: Id) -> bool {
        let mut contenders =
            problem.choices(node).filter(|&it| self.may_be_best(problem, node, it));
        !self.is_settled(node) && contenders.nth(1).is_some()
    }

    /// Finds the exact values and the best choices of these nodes, in order, for as long as that is
    /// worth while.
    pub(super) fn settle(&mut self, problem: Problem, job: &Job, nodes: &[Id]) -> Result<(), Stop> {
        if nodes.iter().all(|&node| self.is_settled(node)) || job.check().is_err() {
            return unless_cancelled(job);
        }
        let _span = tracing::debug_span!("exactly").entered();
        let (this, size) = (&*self, problem.model.len());
        let contenders = |node| {
            let is_open = !this.is_settled(node);
            problem.choices(node).filter(move |&it| is_open && this.may_be_best(problem, node, it))
        };
        let onward = |node| contenders(node).flat_map(|it| problem.model.edges(it)).map(|it| it.to);
        let parts = Components::find(size, nodes.iter().copied(), onward);
        let (mut is_allowed, mut edges) = (vec![false; problem.is_allowed.len()], 0);
        for choice in parts.nodes.iter().flat_map(|&node| contenders(node)) {
            is_allowed[choice as usize] = true;
            edges += problem.model.edges(choice).len();
        }
        let Known::Bounds(_, exact) = &mut self.known else { return Ok(()) };
        if job.memory_left() < (size * size_of::<(Worth, RBig)>()) as u64 {
            return Ok(());
        }
        let mut solver = Solver::new(Problem { is_allowed: &is_allowed, ..problem });
        let allowance = &mut Allowance { left: EXACT_EFFORT, job };
        for part in parts.iter().filter(|part| part[0] >= ROOT) {
            if let Some(known) = exact.get(&part[0]) {
                solver.worths[part[0] as usize].total = known.clone();
                continue;
            }
            if solver.solve(part, &mut self.policy, allowance).is_none() {
                break;
            }
            let total = |node: Id| &solver.worths[node as usize].total;
            exact.extend(part.iter().map(|&node| (node, total(node).clone())));
            if edges > MANY_EDGES && total(part[0]).effort() > SMALL_NUMBER {
                break;
            }
        }
        unless_cancelled(job)
    }

    /// The same whatever has been settled.
    pub(super) fn of_node(&self, node: Id) -> Payoff {
        match &self.known {
            Known::Bounds(bounds, _) => Payoff::Finite(Quantity::between(bounds[node as usize])),
            Known::Worths(worths, is_restless) => {
                exactly::payoff(&worths[node as usize], is_restless[node as usize])
            }
        }
    }

    /// Exact, if the node is settled.
    pub(super) fn sharply_of_node(&self, node: Id) -> Payoff {
        match &self.known {
            Known::Bounds(_, exact) if let Some(value) = exact.get(&node) => {
                Payoff::Finite(Quantity::exactly(value.clone()))
            }
            _ => self.of_node(node),
        }
    }

    /// The same whatever has been settled.
    pub(super) fn of_choice(&self, problem: Problem, choice: Id) -> Payoff {
        match &self.known {
            Known::Bounds(bounds, _) => {
                Payoff::Finite(Quantity::between(roughly::bounds_of(problem, choice, bounds)))
            }
            Known::Worths(worths, is_restless) => {
                let worth =
                    exactly::worth_of(problem, choice, &|node| Some(worths[node as usize].clone()));
                exactly::payoff(
                    &worth,
                    problem.model.edges(choice).iter().any(|edge| is_restless[edge.to as usize]),
                )
            }
        }
    }

    /// Exact, if all that the choice leads to is settled.
    pub(super) fn sharply_of_choice(&self, problem: Problem, choice: Id) -> Payoff {
        let is_settled = problem.model.edges(choice).iter().all(|edge| self.is_settled(edge.to));
        match &self.known {
            Known::Bounds(_, exact) if is_settled => {
                let known =
                    |node| Some(Worth { total: exact.get(&node)?.clone(), rate: RBig::ZERO });
                exactly::payoff(&exactly::worth_of(problem, choice, &known), false)
            }
            _ => self.of_choice(problem, choice),
        }
    }
}
