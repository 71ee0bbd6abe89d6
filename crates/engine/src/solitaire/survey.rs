//! Part of a solitaire's graph of moves, or all of it, listed by the plain rules alone.
//!
//! Working back through it gives each position two lengths: that of its best solution among the
//! listed moves, and the least that any other could have, which must pass a position whose moves are
//! not listed. Where the first is the less, it is the truth. Anywhere, it is a length that will do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use outwit_core::{Job, Stop};

use super::query::{Label, Miss, longer};
use super::rules::{Classing, Rules};
use super::table::Table;
use crate::datum::Lent;
use crate::hooks::Reach;
use crate::tables::{Id, Incoming, make_room};
use crate::{Datum, taken};

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: Id,
    pub(super) to: Id,
    pub(super) cost: u32,
}

struct Node {
    is_solved: bool,
    /// The cost of the cheapest way here that is known, by which positions take their turns.
    reached: u64,
    /// `None` until its turn has come.
    edges: Option<Range<u32>>,
}

/// For each position, its two lengths.
#[derive(Default)]
struct Lengths {
    best: Vec<Option<Label>>,
    elsewhere: Vec<Option<Label>>,
}

pub(super) struct Survey {
    positions: Box<dyn Table>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    waiting: BinaryHeap<Reverse<(u64, Id)>>,
    /// Whether each position's predecessors are listed too, as a census needs.
    pub(super) goes_back: bool,
    /// As they were last measured. Growth leaves them true.
    lengths: Lengths,
}

impl Survey {
    pub(super) fn new(rules: &dyn Rules) -> Self {
        let (nodes, edges, waiting, lengths) = Default::default();
        Self { positions: rules.new_table(), nodes, edges, waiting, goes_back: false, lengths }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn ids(&self) -> Range<Id> {
        0..self.len() as Id
    }

    pub(super) fn position(&self, id: Id) -> Lent<'_> {
        self.positions.get(id)
    }

    pub(super) fn find(&self, position: Lent) -> Option<Id> {
        self.positions.find(position)
    }

    pub(super) fn is_solved(&self, id: Id) -> bool {
        self.nodes[id as usize].is_solved
    }

    /// A position's moves, in their order, if they are listed. A solved one has none.
    pub(super) fn edges_of(&self, id: Id) -> Option<&[Edge]> {
        let Node { is_solved, edges, .. } = &self.nodes[id as usize];
        let listed = edges.clone().or(is_solved.then_some(0..0))?;
        Some(&self.edges[listed.start as usize..listed.end as usize])
    }

    pub(super) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// For each position, the indices of the edges that lead there.
    pub(super) fn incoming(&self, job: &Job) -> Result<Incoming, Stop> {
        Incoming::new(job, self.len(), (0..).zip(self.edges.iter().map(|edge| edge.to)))
    }

    /// Whether every move of every position is listed.
    pub(super) fn is_whole(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds a position from which the listing is to go on first.
    pub(super) fn add(&mut self, rules: &dyn Rules, job: &Job, root: Lent) -> Result<Id, Stop> {
        self.reach(rules, job, root, 0)
    }

    fn reach(&mut self, rules: &dyn Rules, job: &Job, at: Lent, reached: u64) -> Result<Id, Stop> {
        let id = match self.positions.find(at) {
            Some(id) => job.check().map(|()| id)?,
            None => {
                make_room::<(Node, [Label; 4])>(job, self.len(), self.nodes.capacity())?;
                let (is_solved, id) = (rules.is_solved(at), self.positions.push(job, at)?);
                self.nodes.push(Node { is_solved, reached: u64::MAX, edges: None });
                id
            }
        };
        let node = &mut self.nodes[id as usize];
        if reached < node.reached && node.edges.is_none() && (self.goes_back || !node.is_solved) {
            node.reached = reached;
            self.waiting.push(Reverse((reached, id)));
        }
        Ok(id)
    }

    /// Lists moves, the nearest first, for as long as the whole is within reach.
    pub(super) fn grow(&mut self, rules: &dyn Rules, job: &Job, reach: Reach) -> Result<(), Stop> {
        job.phase("listing positions", None);
        while let Some(next @ Reverse((_, id))) = self.waiting.pop() {
            if self.nodes[id as usize].edges.is_some() {
                continue;
            }
            let first = self.edges.len();
            if let Err(stop) = self.expand(rules, job, id, reach) {
                self.edges.truncate(first);
                self.waiting.push(next);
                return taken::<()>(Err(stop)).map(drop);
            }
            self.nodes[id as usize].edges = Some(first as u32..self.edges.len() as u32);
            job.advance(1)?;
        }
        Ok(())
    }

    /// It declines a position whose moves are out of reach.
    fn expand(&mut self, rules: &dyn Rules, job: &Job, from: Id, reach: Reach) -> Result<(), Stop> {
        let (position, reached) =
            (rules.copy(self.position(from)), self.nodes[from as usize].reached);
        let within_reach = |survey: &Self| {
            let is_within = survey.len() <= reach.positions && survey.edges.len() < reach.moves;
            if is_within { Ok(()) } else { Err(Stop::declined("it is out of reach")) }
        };
        if !self.is_solved(from) {
            rules.each_step(position.lend(), Classing::default(), &mut |step| {
                within_reach(self)?;
                make_room::<Edge>(job, self.edges.len(), self.edges.capacity())?;
                let to = self.reach(rules, job, step.after, reached + u64::from(step.cost))?;
                self.edges.push(Edge { from, to, cost: step.cost });
                Ok(())
            })?;
        }
        for earlier in
            self.goes_back.then(|| rules.predecessors(position.lend())).into_iter().flatten()
        {
            within_reach(self)?;
            self.reach(rules, job, earlier.lend(), reached + 1)?;
        }
        Ok(())
    }

    /// Works out the lengths. A move that is not listed may be free if the rules have costs.
    pub(super) fn measure(&mut self, job: &Job, has_costs: bool) -> Result<(), Stop> {
        let incoming = self.incoming(job)?;
        let solved = self.ids().filter(|&id| self.is_solved(id));
        let best = self.work_back(job, &incoming, solved.collect(), (0, 0))?;
        let unlisted = self.ids().filter(|&id| self.edges_of(id).is_none());
        let one_move = (u64::from(!has_costs), 1);
        let elsewhere = self.work_back(job, &incoming, unlisted.collect(), one_move)?;
        self.lengths = Lengths { best, elsewhere };
        Ok(())
    }

    /// Dijkstra's algorithm, backwards from `ends` that all have one label.
    fn work_back(
        &self,
        job: &Job,
        incoming: &Incoming,
        ends: Vec<Id>,
        label: Label,
    ) -> Result<Vec<Option<Label>>, Stop> {
        let mut labels = vec![None; self.len()];
        ends.iter().for_each(|&end| labels[end as usize] = Some(label));
        let (mut ends, mut queue) = (ends.into_iter(), BinaryHeap::new());
        while let Some(Reverse((label, id))) =
            ends.next().map(|end| Reverse((label, end))).or_else(|| queue.pop())
        {
            job.check()?;
            if labels[id as usize] != Some(label) {
                continue;
            }
            for &edge in incoming.of(id) {
                let Edge { from, cost, .. } = self.edges[edge as usize];
                let (known, label) = (&mut labels[from as usize], longer(label, cost));
                if known.is_none_or(|known| label < known) {
                    *known = Some(label);
                    queue.push(Reverse((label, from)));
                }
            }
        }
        Ok(labels)
    }

    /// The length of the best solution among the listed moves.
    pub(super) fn best(&self, id: Id) -> Option<Label> {
        *self.lengths.best.get(id as usize)?
    }

    /// The length of a shortest solution. It is undecided if that may lie outside the survey.
    pub(super) fn length(&self, id: Id, max_length: u64) -> Result<u64, Miss> {
        let elsewhere = *self.lengths.elsewhere.get(id as usize).ok_or(Miss::Undecided)?;
        let least = [self.best(id), elsewhere].into_iter().flatten().min();
        match least.ok_or(Miss::Unsolvable)? {
            (length, _) if length > max_length => Err(Miss::TooLong),
            least if Some(least) == elsewhere => Err(Miss::Undecided),
            (length, _) => Ok(length),
        }
    }

    /// The first of the best solutions among the listed moves, where there is one.
    pub(super) fn solution(&self, rules: &dyn Rules, start: Lent) -> Vec<Datum> {
        let best = |position: Lent| self.best(self.find(position)?);
        let mut position = rules.copy(start);
        let next_move = || {
            let left = best(position.lend()).filter(|(_, moves)| *moves > 0)?;
            // Equal positions may list their moves in different orders, so each is played again.
            let (mv, after) = rules.moves(position.lend()).find_map(|mv| {
                let after = rules.play(position.lend(), &mv);
                (longer(best(after.lend())?, rules.cost(&mv)) == left).then_some((mv, after))
            })?;
            position = after;
            Some(mv)
        };
        std::iter::from_fn(next_move).collect()
    }
}
