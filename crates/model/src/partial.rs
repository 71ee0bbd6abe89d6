//! The plain meaning of a model that is only partly filled in, and the plain search that rests on it.

use itertools::Itertools;
use outwit_core::{Job, Stop};

use crate::Problem;
use crate::node::{Bounds, Node, abs_bounds};
use crate::problem::{Choice, Demand};

/// The plain search gives up after it has looked at so many nodes of terms.
const MOST_WORK: usize = 1 << 28;

/// Tells which clues a choice breaks by the bounds of their terms, whatever the open unknowns are.
#[derive(Debug)]
pub struct Referee {
    /// For each clue, the nodes that it rests on.
    below: Vec<Vec<usize>>,
    /// For each unknown, its clues.
    clues: Vec<Vec<usize>>,
}

impl Referee {
    pub fn new(problem: &Problem) -> Self {
        let below = problem.clues.iter().map(|it| problem.below(it.demand.nodes())).collect_vec();
        let mut clues = vec![Vec::new(); problem.unknowns.len()];
        for (clue, nodes) in below.iter().enumerate() {
            problem.unknowns_in(nodes).for_each(|unknown| clues[unknown].push(clue));
        }
        Self { below, clues }
    }

    /// A clue that this choice breaks, beside those already made. `bounds` is room to work in.
    pub fn clash(
        &self,
        problem: &Problem,
        chosen: &[Option<usize>],
        choice: Choice,
        bounds: &mut Vec<Bounds>,
    ) -> Option<usize> {
        let value =
            |unknown| if unknown == choice.unknown { Some(choice.value) } else { chosen[unknown] };
        let mut clues = self.clues[choice.unknown].iter().copied();
        clues.find(|&clue| self.is_broken(problem, clue, &value, bounds))
    }

    /// For each unknown, the one value that the clues about it alone allow, if there is just one.
    pub fn givens(&self, problem: &Problem) -> Vec<Option<usize>> {
        let mut bounds = Vec::new();
        let given = |(unknown, codes): (usize, &Vec<i64>)| {
            let is_own = |&&clue: &&usize| problem.unknowns_in(&self.below[clue]).nth(1).is_none();
            let own = self.clues[unknown].iter().filter(is_own).collect_vec();
            let is_allowed = |&value: &usize| {
                !own.iter()
                    .any(|&&clue| self.is_broken(problem, clue, &|_| Some(value), &mut bounds))
            };
            (0..codes.len()).filter(is_allowed).exactly_one().ok()
        };
        problem.unknowns.values().enumerate().map(given).collect()
    }

    fn is_broken(
        &self,
        problem: &Problem,
        clue: usize,
        value: &dyn Fn(usize) -> Option<usize>,
        bounds: &mut Vec<Bounds>,
    ) -> bool {
        bounds.resize(problem.nodes.len(), (0, 0));
        for &node in &self.below[clue] {
            bounds[node] = match problem.nodes[node] {
                Node::Unknown(unknown) if let Some(value) = value(unknown) => {
                    (problem.unknowns[unknown][value], problem.unknowns[unknown][value])
                }
                Node::Abs(a) => abs_bounds(bounds[a]),
                Node::Not(a) => (1 - bounds[a].1, 1 - bounds[a].0),
                Node::Binary(op, a, b) => op.bounds(bounds[a], bounds[b]),
                Node::Table(_) if problem.operands(node).all(|it| bounds[it].0 == bounds[it].1) => {
                    let only = problem.evaluate(node, |it| bounds[it].0, |_| 0);
                    (only, only)
                }
                _ => problem.bounds[node],
            };
        }
        let known = |&node: &usize| Some(bounds[node].0).filter(|&it| it == bounds[node].1);
        match &problem.clues[clue].demand {
            Demand::True(node) => bounds[*node].1 == 0,
            Demand::Different(members) => !members.iter().filter_map(known).all_unique(),
            Demand::Connected { .. } => false,
        }
    }
}

impl Problem {
    /// Every solution, whatever the goal, by trying each value of each unknown in turn. It is slow,
    /// and the oracle for the engines.
    pub fn plain_solutions(&self, job: &Job) -> Result<Vec<Vec<usize>>, Stop> {
        let (referee, mut bounds, mut work) = (Referee::new(self), Vec::new(), 0);
        let (mut chosen, mut all) = (vec![None; self.unknowns.len()], Vec::new());
        let mut next = Choice { unknown: 0, value: 0 };
        loop {
            job.check()?;
            if work > MOST_WORK {
                return Err(Stop::too_large("there are too many cases to try each"));
            } else if next.unknown == chosen.len() {
                let solution = chosen.iter().flatten().copied().collect_vec();
                work += 32 * chosen.len() + self.nodes.len();
                all.extend(self.broken_clue(&solution).is_none().then_some(solution));
            } else if next.value < self.unknowns[next.unknown].len() {
                let clues = referee.clues[next.unknown].iter();
                work += 8 + clues.map(|&it| referee.below[it].len()).sum::<usize>();
                if referee.clash(self, &chosen, next, &mut bounds).is_none() {
                    chosen[next.unknown] = Some(next.value);
                    next = Choice { unknown: next.unknown + 1, value: 0 };
                } else {
                    next.value += 1;
                }
                continue;
            }
            let Some(unknown) = next.unknown.checked_sub(1) else { return Ok(all) };
            next = Choice { unknown, value: chosen[unknown].take().map_or(0, |it| it + 1) };
        }
    }
}
