//! Turns a model into a network.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use outwit_core::{Job, Stop};
use outwit_model::Problem;
use outwit_model::node::{Bounds, Node, Op, Table, bounds_of};
use outwit_model::problem::{Demand, Linear};

use super::{Addend, Finish, Gate, Leaf, Network, Sum};

mod lists;

use self::lists::{Floors, floors};

/// Beyond any sum, and far from overflow.
const UNBOUNDED: i64 = i64::MAX / 2;

/// Which variables a node depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    None,
    One(usize),
    Several,
}

/// A node of several variables that is made from a sum, with the finish of the sum before its
/// constant is known.
type Summed = (Linear, Finish);

struct Lowering<'a> {
    problem: &'a Problem,
    job: &'a Job,
    network: Network,
    supports: Vec<Support>,
    /// The gate of each node that has one yet.
    gates: Vec<Option<usize>>,
    bounds: Vec<Bounds>,
    floors: Floors,
}

impl Network {
    pub(crate) fn new(problem: &Problem, job: &Job) -> Result<Self, Stop> {
        Self::merging(problem, &(0..problem.unknowns.len()).collect_vec(), job)
    }

    /// With each unknown replaced by its stand-in, which has the same values. One that is replaced
    /// keeps a single value.
    pub(crate) fn merging(problem: &Problem, stand_ins: &[usize], job: &Job) -> Result<Self, Stop> {
        let size = |(unknown, codes): (usize, &Vec<i64>)| match stand_ins[unknown] == unknown {
            true => codes.len(),
            false => 1,
        };
        let sizes = problem.unknowns.values().enumerate().map(size).collect_vec();
        let (gates, constraints) = (Vec::new(), Vec::new());
        let network = Self { unknowns: sizes.len(), sizes, gates, constraints, merit: None };
        if network.sizes.contains(&0) {
            return Ok(network);
        }
        let (supports, gates) = (supports(problem, stand_ins), vec![None; problem.nodes.len()]);
        let mut lowering = Lowering {
            problem,
            job,
            network,
            supports,
            gates,
            bounds: Vec::new(),
            floors: floors(problem),
        };
        for (index, clue) in problem.clues.iter().enumerate() {
            match &clue.demand {
                Demand::True(node) => lowering.require(index, *node)?,
                Demand::Different(members) => lowering.different(index, members)?,
                Demand::Connected { members, links } => {
                    lowering.connected(index, members, links)?
                }
            }
        }
        if let Some(goal) = problem.goal {
            let merit = problem.linear(&[(goal.node, if goal.is_maximum { 1 } else { -1 })]);
            lowering.network.merit = Some(lowering.sum(&merit)?.0);
        }
        Ok(lowering.network)
    }
}

fn supports(problem: &Problem, stand_ins: &[usize]) -> Vec<Support> {
    let mut supports = Vec::with_capacity(problem.nodes.len());
    for (index, node) in problem.nodes.iter().enumerate() {
        let own = match node {
            Node::Unknown(unknown) => Support::One(stand_ins[*unknown]),
            _ => Support::None,
        };
        supports.push(problem.operands(index).fold(own, |all, it| match (all, supports[it]) {
            (Support::None, only) | (only, Support::None) => only,
            (a, b) if a == b => a,
            _ => Support::Several,
        }));
    }
    supports
}

impl Lowering<'_> {
    fn add(&mut self, gate: Gate) -> usize {
        self.bounds.push(gate.bounds(&self.bounds, |leaf| bounds_of(leaf.values.iter().copied())));
        self.network.gates.push(gate);
        self.network.gates.len() - 1
    }

    fn summed(&self, node: usize) -> Option<Summed> {
        let problem = self.problem;
        let Node::Binary(op, a, b) = problem.nodes[node] else {
            let is_not = matches!(problem.nodes[node], Node::Not(_));
            return is_not.then(|| (problem.linear(&[(node, 1)]), Finish::Plus(0)));
        };
        let difference = || problem.linear(&[(a, 1), (b, -1)]);
        let is_fixed = |node: usize| problem.bounds[node].0 == problem.bounds[node].1;
        Some(match op {
            Op::Eq => (difference(), Finish::Within(0, 0)),
            Op::Le => (difference(), Finish::Within(-UNBOUNDED, 0)),
            Op::Lt => (difference(), Finish::Within(-UNBOUNDED, -1)),
            Op::And | Op::Or if problem.is_condition(a) && problem.is_condition(b) => {
                let links = problem.chain(op, node).into_iter().map(|it| (it, 1)).collect_vec();
                let least = if op == Op::And { links.len() as i64 } else { 1 };
                (problem.linear(&links), Finish::Within(least, UNBOUNDED))
            }
            Op::Mod if is_fixed(b) && problem.bounds[b].0 > 0 => {
                let modulus = problem.bounds[b].0;
                (problem.linear(&[(a, 1)]), Finish::Modulo { offset: 0, modulus })
            }
            Op::Add | Op::Sub => (problem.linear(&[(node, 1)]), Finish::Plus(0)),
            Op::Mul if is_fixed(a) || is_fixed(b) => {
                (problem.linear(&[(node, 1)]), Finish::Plus(0))
            }
            Op::Ne => (difference(), Finish::Within(0, 0)),
            _ => return None,
        })
    }

    /// The gate of a node, which is made after those that it needs.
    fn gate(&mut self, root: usize) -> Result<usize, Stop> {
        let mut waiting = vec![root];
        while let Some(&node) = waiting.last() {
            self.job.check()?;
            if self.gates[node].is_some() {
                waiting.pop();
                continue;
            }
            let is_several = self.supports[node] == Support::Several;
            let summed = is_several.then(|| self.summed(node)).flatten();
            let mut needed = match &summed {
                Some((linear, _)) => linear.terms.iter().map(|it| it.0).collect(),
                None if is_several => self.problem.operands(node).collect(),
                None => Vec::new(),
            };
            needed.retain(|&it| self.gates[it].is_none());
            if needed.is_empty() {
                let gate = self.make(node, summed)?;
                self.gates[node] = Some(self.add(gate));
            }
            waiting.extend(needed.into_iter().rev());
        }
        Ok(self.gates[root].expect("it has just been made"))
    }

    fn make(&mut self, node: usize, summed: Option<Summed>) -> Result<Gate, Stop> {
        let problem = self.problem;
        if let Some((linear, finish)) = summed {
            let (sum, constant) = self.sum(&linear)?;
            let gate = Gate::Sum(sum, finish.after(constant));
            if !matches!(problem.nodes[node], Node::Binary(Op::Ne, ..)) {
                return Ok(gate);
            }
            let addends = vec![Addend::new(self.add(gate), -1, (0, 1))];
            return Ok(Gate::Sum(Sum { addends, width: 1 }, Finish::Plus(0)));
        }
        Ok(match (self.supports[node], problem.nodes[node]) {
            (Support::One(variable), _) => {
                let codes = &problem.unknowns[variable];
                self.job.afford(8 * codes.len() as u128, "the model's terms")?;
                Gate::Leaf(Leaf::new(variable, problem.column(node, codes)))
            }
            (Support::Several, Node::Abs(a)) => Gate::Abs(self.gate(a)?),
            (Support::Several, Node::Binary(op, a, b)) => {
                Gate::Binary(op, self.gate(a)?, self.gate(b)?)
            }
            (Support::Several, Node::Table(table)) => {
                let table = &problem.tables[table];
                let operands = table.operands.iter().map(|&it| self.gate(it)).try_collect()?;
                Gate::Table(Arc::new(Table { operands, ..table.clone() }), problem.bounds[node])
            }
            _ => Gate::Constant(problem.column(node, &[0])[0]),
        })
    }

    /// A sum with one addend at most for each variable's leaves, and what must be added to it.
    fn sum(&mut self, linear: &Linear) -> Result<(Sum, i64), Stop> {
        let terms = linear.terms.iter().map(|&(node, factor)| Ok((self.gate(node)?, factor)));
        let terms: Vec<_> = terms.collect::<Result<_, Stop>>()?;
        Ok(self.sum_of_gates(&terms, linear.constant))
    }

    fn sum_of_gates(&mut self, terms: &[(usize, i64)], mut constant: i64) -> (Sum, i64) {
        let (mut by_variable, mut addends) = (BTreeMap::<usize, Vec<Addend>>::new(), Vec::new());
        for &(gate, factor) in terms {
            let addend = Addend::new(gate, factor, self.bounds[gate]);
            constant = constant.wrapping_add(factor.wrapping_mul(addend.base));
            match self.network.leaf(gate) {
                _ if self.bounds[gate].0 == self.bounds[gate].1 => {}
                Some(leaf) => by_variable.entry(leaf.variable).or_default().push(addend),
                None => addends.push(addend),
            }
        }
        for (variable, alike) in by_variable {
            if let [only] = alike[..] {
                addends.push(only);
                continue;
            }
            let leaves = alike.iter().filter_map(|it| Some((it, self.network.leaf(it.gate)?)));
            let total =
                |value: usize| leaves.clone().map(|(it, leaf)| it.of(leaf.values[value])).sum();
            let values = (0..self.network.sizes[variable]).map(total).collect();
            let gate = self.add(Gate::Leaf(Leaf::new(variable, values)));
            constant += self.bounds[gate].0;
            addends.push(Addend::new(gate, 1, self.bounds[gate]));
        }
        let sum = Sum { addends, width: 0 };
        (Sum { width: sum.bounds(&self.bounds).1, ..sum }, constant)
    }

    /// Adds the constraint that a sum, with its constant, equals this.
    fn equate(&mut self, clue: usize, (sum, constant): (Sum, i64), value: i64) {
        let forms = self.network.classify(Some(clue), &sum, value - constant, value - constant);
        self.network.constraints.extend(forms);
    }

    fn require(&mut self, clue: usize, node: usize) -> Result<(), Stop> {
        for condition in self.problem.chain(Op::And, node) {
            let sum = self.sum(&self.problem.linear(&[(condition, 1)]))?;
            self.equate(clue, sum, 1);
        }
        Ok(())
    }
}
