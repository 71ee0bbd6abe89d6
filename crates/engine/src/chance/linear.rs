//! Solves x = b + Px, where P holds the chances of a Markov chain.
//!
//! Nodes are eliminated in order. The chance of leaving a node is found by adding up its ways out and
//! not by subtracting from 1 (Grassmann, Taksar and Heyman), so floats lose no digits even where
//! leaving is very rare. A node with no way out stands for a class that play stays in for ever.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_ratio::RBig;

use crate::number::Number;
use crate::tables::Id;

/// A node's chances of leading to others, and of leaving the chain.
pub(super) type Row<'a, N> = (&'a [(Id, N)], &'a N);

/// How much more work may be done.
pub(super) struct Allowance<'a> {
    pub(super) left: u64,
    pub(super) job: &'a outwit_core::Job,
}

impl Allowance<'_> {
    /// `None` once it is spent, or the job is halted.
    #[inline]
    pub(super) fn spend(&mut self, effort: u64) -> Option<()> {
        self.left = self.left.checked_sub(effort)?;
        self.job.check().ok()
    }
}

struct Eliminated<N> {
    /// Where its terms end: first the earlier nodes that were put in, and then the later ones.
    earlier_end: usize,
    later_end: usize,
    /// The chance of going on to a later node or out; 0 for one that stands for a class.
    onward: N,
    /// Of going out, given that.
    out: N,
}

pub(super) struct Chain<N> {
    nodes: Vec<Eliminated<N>>,
    terms: Vec<(Id, N)>,
}

impl<N: Number> Chain<N> {
    pub(super) fn new<'a>(
        rows: impl ExactSizeIterator<Item = Row<'a, N>>,
        allowance: &mut Allowance,
    ) -> Option<Self>
    where
        N: 'a,
    {
        Self::eliminate(rows, 0, allowance)
    }

    /// Fractions only grow, so it gives up once it could not pay for all the `steps` at the mean
    /// price so far.
    fn eliminate<'a>(
        rows: impl ExactSizeIterator<Item = Row<'a, N>>,
        steps: u64,
        allowance: &mut Allowance,
    ) -> Option<Self>
    where
        N: 'a,
    {
        let (allowed, mut steps_done) = (allowance.left, 0);
        let mut chain = Self {
            nodes: Vec::with_capacity(rows.len()),
            terms: Vec::with_capacity(8 * rows.len()),
        };
        let (mut row, mut due) = (vec![None; rows.len()], BinaryHeap::new());
        let add = |row: &mut [Option<N>], due: &mut BinaryHeap<_>, to: Id, chance: N| match &mut row
            [to as usize]
        {
            Some(sum) => *sum = sum.plus(&chance),
            empty => (*empty, ()) = (Some(chance), due.push(Reverse(to))),
        };
        for (node, (links, out)) in (0..).zip(rows) {
            links.iter().for_each(|(to, chance)| add(&mut row, &mut due, *to, chance.clone()));
            let (mut out, mut earlier_end) = (out.clone(), chain.terms.len());
            while let Some(Reverse(to)) = due.pop() {
                let chance = row[to as usize].take().expect("it is due");
                if to < node {
                    let later = chain.later(to);
                    allowance.spend(chance.effort() * (later.len() as u64 + 1))?;
                    steps_done += later.len() as u64 + 1;
                    later.iter().filter(|(next, _)| *next != node).for_each(|(next, onward)| {
                        add(&mut row, &mut due, *next, chance.times(onward))
                    });
                    out = out.plus(&chance.times(&chain.nodes[to as usize].out));
                    earlier_end += 1;
                }
                chain.terms.extend((to != node).then_some((to, chance)));
            }
            let price = (allowed - allowance.left) / steps_done.max(1);
            (price.saturating_mul(steps) <= allowed).then_some(())?;
            let later = &mut chain.terms[earlier_end..];
            let onward = later.iter().fold(out.clone(), |sum, (_, chance)| sum.plus(chance));
            later.iter_mut().for_each(|(_, chance)| *chance = chance.over(&onward));
            let out = if onward == N::ZERO { N::ONE } else { out.over(&onward) };
            chain.nodes.push(Eliminated { earlier_end, later_end: chain.terms.len(), onward, out });
        }
        Some(chain)
    }

    fn later(&self, node: Id) -> &[(Id, N)] {
        let node = &self.nodes[node as usize];
        &self.terms[node.earlier_end..node.later_end]
    }

    /// The nodes that stand for classes.
    pub(super) fn classes(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].onward == N::ZERO)
    }

    /// The solution in which the classes' nodes have the values `pinned`, or 0 with none. Also, for
    /// each class, the mean sum of `b` from its node round to that node again.
    pub(super) fn solve(
        &self,
        b: &[N],
        pinned: &[N],
        allowance: &mut Allowance,
    ) -> Option<(Vec<N>, Vec<N>)> {
        let (mut x, mut laps, mut start) = (Vec::<N>::with_capacity(b.len()), Vec::new(), 0);
        let mut sum = |first: &N, terms: &[(Id, N)], x: &[N]| {
            let sum = terms.iter().fold(first.clone(), |sum, (node, chance)| {
                sum.plus(&chance.times(&x[*node as usize]))
            });
            allowance.spend(sum.effort() * terms.len() as u64).map(|()| sum)
        };
        for (node, b) in self.nodes.iter().zip(b) {
            let gathered = sum(b, &self.terms[start..node.earlier_end], &x)?;
            if node.onward == N::ZERO {
                x.push(pinned.get(laps.len()).cloned().unwrap_or(N::ZERO));
                laps.push(gathered);
            } else {
                x.push(gathered.over(&node.onward));
            }
            start = node.later_end;
        }
        for node in (0..x.len()).rev() {
            x[node] = sum(&x[node], self.later(node as Id), &x)?;
        }
        Some((x, laps))
    }

    /// Solves y = b + yP, for a chain with no class: how often each node is visited on average,
    /// where `b` arrives from outside.
    pub(super) fn visits(&self, b: &[N], allowance: &mut Allowance) -> Option<Vec<N>> {
        let mut y = b.to_vec();
        let mut pass_on = |y: &mut [N], node: usize, terms: &[(Id, N)]| {
            let mass = y[node].clone();
            for (to, chance) in terms.iter().filter(|_| mass != N::ZERO) {
                y[*to as usize] = y[*to as usize].plus(&chance.times(&mass));
            }
            allowance.spend(mass.effort() * terms.len() as u64)
        };
        for node in 0..y.len() {
            pass_on(&mut y, node, self.later(node as Id))?;
        }
        for (node, eliminated) in self.nodes.iter().enumerate().rev() {
            let start = node.checked_sub(1).map_or(0, |before| self.nodes[before].later_end);
            y[node] = y[node].over(&eliminated.onward);
            pass_on(&mut y, node, &self.terms[start..eliminated.earlier_end])?;
        }
        Some(y)
    }
}

impl Chain<RBig> {
    /// As `new`, but a trial in floats first counts the steps, so that it gives up early.
    pub(super) fn if_affordable<'a>(
        rows: impl ExactSizeIterator<Item = Row<'a, RBig>> + Clone,
        allowance: &mut Allowance,
    ) -> Option<Self> {
        const FEW_ROWS: usize = 32;
        if rows.len() <= FEW_ROWS || allowance.left > u64::MAX / 2 {
            return Self::new(rows, allowance);
        }
        let shape = |(links, _): Row<RBig>| links.iter().map(|(to, _)| (*to, 1.0)).collect();
        let shapes: Vec<Vec<_>> = rows.clone().map(shape).collect();
        let most_steps = allowance.left / RBig::ONE.effort();
        let trial = &mut Allowance { left: most_steps, job: allowance.job };
        Chain::new(shapes.iter().map(|links| (&links[..], &1.0)), trial)?;
        Self::eliminate(rows, most_steps - trial.left, allowance)
    }
}

/// For a chain with no class that is too tangled to eliminate in order: sparse LU, which finds an
/// order of its own.
pub(super) fn solve_tangled<'a>(
    rows: impl ExactSizeIterator<Item = Row<'a, f64>>,
    mut b: Vec<f64>,
) -> Option<Vec<f64>> {
    let mut terms = rsparse::data::Trpl::new();
    for (node, (links, _)) in rows.enumerate() {
        terms.append(node, node, 1.0);
        links.iter().for_each(|&(to, chance)| terms.append(node, to as usize, -chance));
    }
    // Adding nothing sums the terms that share a place.
    let matrix = terms.to_sprs();
    let matrix = rsparse::add(&matrix, &matrix, 1.0, 0.0);
    rsparse::lusol(&matrix, &mut b, 0, 1e-3).ok()?;
    b.iter().all(|value| value.is_finite()).then_some(b)
}
