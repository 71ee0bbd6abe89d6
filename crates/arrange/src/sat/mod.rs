//! Search with clause learning, by the `batsat` library.
//!
//! Connectedness is not encoded. A solution that falls apart is answered with a clause that forbids
//! that cut, and the search goes on.

mod clauses;
mod encode;

use batsat::{SolverInterface, lbool};
use itertools::Itertools;
use outwit_core::Stop;

use self::encode::Encoder;
use crate::lister::{Lister, Next};
use crate::network::{Connected, Form};
use crate::part::Part;

/// The work of one propagation of a literal, and of making one clause.
const PROPAGATION_WORK: u64 = 40;
const CLAUSE_WORK: u64 = 30;

pub(crate) struct Sat<'a> {
    encoder: Encoder<'a>,
    /// The last solution, which has yet to be forbidden.
    solution: Option<Vec<usize>>,
    calls: u64,
}

impl<'a> Sat<'a> {
    /// `None` if it would take more than about this much work to write the clauses.
    pub(crate) fn new(part: &Part<'a>, work: u64) -> Result<Option<Self>, Stop> {
        let most = (work / CLAUSE_WORK).min(part.job.memory_left() / 400).min(1 << 23);
        let encoder = Encoder::new(part, most);
        part.job.check()?;
        Ok(encoder.ok().map(|encoder| Self { encoder, solution: None, calls: 0 }))
    }

    fn work(&self) -> u64 {
        let solver = &self.encoder.clauses.solver;
        PROPAGATION_WORK * solver.num_propagations() + self.calls * u64::from(solver.num_vars())
    }

    /// Clauses that the solution breaks: two pieces of it are joined only through the rim of one.
    fn cuts(&self, all: &Connected, solution: &[usize]) -> Vec<Vec<batsat::Lit>> {
        let leaves = all.members.iter().filter_map(|&it| self.encoder.part.network.leaf(it));
        let is_in = leaves.map(|leaf| leaf.values[solution[leaf.variable]] == 1).collect_vec();
        let (mut pieces, mut is_seen) = (Vec::new(), vec![false; is_in.len()]);
        for member in (0..is_in.len()).filter(|&it| is_in[it]) {
            if !is_seen[member] {
                let reached = all.reach(member, |it| is_in[it]);
                let piece = reached.iter().positions(|it| *it).collect_vec();
                piece.iter().for_each(|&it| is_seen[it] = true);
                pieces.push(piece);
            }
        }
        let truth = |member: usize| self.encoder.truth(all.members[member]);
        let cut = |(piece, other): (&Vec<usize>, &Vec<usize>)| {
            let rim = piece.iter().flat_map(|&it| &all.neighbours[it]).filter(|&&it| !is_in[it]);
            rim.map(|&it| truth(it)).chain([!truth(piece[0]), !truth(other[0])]).collect()
        };
        pieces.iter().circular_tuple_windows().filter(|_| pieces.len() > 1).map(cut).collect()
    }
}

impl Lister for Sat<'_> {
    fn name(&self) -> &'static str {
        "clause learning"
    }

    fn next(&mut self, until: u64) -> Result<Next, Stop> {
        if let Some(solution) = self.solution.take() {
            let other = self.encoder.differs_from(&solution);
            self.encoder.clauses.learn(other);
        }
        while self.work() < until {
            // The library counts conflicts, not work, so it is given a share of those so far.
            let solver = &mut self.encoder.clauses.solver;
            solver.cb_mut().conflicts_left = 200 + solver.num_conflicts() / 3;
            let verdict = solver.solve_limited(&[]);
            self.encoder.part.job.check()?;
            self.calls += 1;
            if verdict == lbool::FALSE {
                return Ok(Next::Done);
            } else if verdict == lbool::TRUE {
                let solution = self.encoder.solution();
                let cuts = self.encoder.part.constraints.iter().flat_map(|it| match &it.form {
                    Form::Connected(all) => self.cuts(all, &solution),
                    _ => Vec::new(),
                });
                let cuts = cuts.collect_vec();
                if cuts.is_empty() {
                    self.solution = Some(solution);
                    return Ok(Next::Found);
                }
                cuts.into_iter().for_each(|cut| self.encoder.clauses.learn(cut));
            }
        }
        Ok(Next::Paused)
    }

    fn solution(&self) -> Vec<usize> {
        self.solution.clone().unwrap_or_default()
    }
}
