//! A breadth-first search from one start. Each layer stands in the order of its first paths.

use indexmap::map::Entry;
use outwit_core::{BigUint, Job, Solitaire, Stop};

use super::Query;
use crate::tables::{Id, Map, make_room};

pub(super) struct Forward<'a, S: Solitaire> {
    rules: &'a S,
    job: &'a Job,
    start: &'a S::Position,
    merging: bool,
    /// Each position seen, with the one that it was first reached from.
    parents: Map<S::Position, Id>,
    /// The last layer, with the number of shortest paths to each if they are being counted.
    frontier: Vec<(Id, BigUint)>,
    depth: u32,
}

impl<'a, S: Solitaire> Forward<'a, S> {
    pub(super) fn new(query: &Query<'a, S>, merging: bool) -> Self {
        // Zero paths stay zero and allocate nothing.
        let paths = BigUint::from(u8::from(query.counting));
        let mut search = Self {
            rules: &query.cx.rules.0,
            job: query.cx.job,
            start: query.start,
            merging,
            parents: Map::default(),
            frontier: vec![(0, paths)],
            depth: 0,
        };
        search.parents.insert(search.key(query.start.clone()), 0);
        search
    }

    fn key(&self, position: S::Position) -> S::Position {
        if self.merging { self.rules.merge(position) } else { position }
    }

    fn node(&self, id: Id) -> (&S::Position, Id) {
        let (position, parent) = self.parents.get_index(id as usize).expect("an id is an index");
        (position, *parent)
    }

    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    pub(super) fn frontier_len(&self) -> usize {
        self.frontier.len()
    }

    pub(super) fn frontier(&self) -> impl Iterator<Item = &S::Position> {
        self.frontier.iter().map(|(id, _)| self.node(*id).0)
    }

    fn solved(&self) -> impl Iterator<Item = &(Id, BigUint)> {
        self.frontier.iter().filter(|(id, _)| self.rules.is_solved(self.node(*id).0))
    }

    pub(super) fn is_solved(&self) -> bool {
        self.solved().next().is_some()
    }

    /// Drops from the last layer the positions that are not to be kept.
    pub(super) fn narrow(&mut self, keep: impl Fn(&S::Position) -> bool) {
        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.retain(|(id, _)| keep(self.node(*id).0));
        self.frontier = frontier;
    }

    /// Adds the layer of new positions that `keep` accepts.
    pub(super) fn grow(&mut self, mut keep: impl FnMut(&S::Position) -> bool) -> Result<(), Stop> {
        let first_new = self.parents.len();
        let layer = std::mem::take(&mut self.frontier);
        self.depth += 1;
        self.job.phase(format!("searching at depth {}", self.depth), Some(layer.len() as u64));
        for (parent, paths) in layer {
            let position = self.node(parent).0.clone();
            for mv in self.rules.moves(&position) {
                let next = self.key(self.rules.play(&position, &mv));
                make_room::<(S::Position, Id)>(self.job, self.len(), self.parents.capacity())?;
                match self.parents.entry(next) {
                    Entry::Occupied(seen) => {
                        if let Some(index) = seen.index().checked_sub(first_new) {
                            self.frontier[index].1 += &paths;
                        }
                    }
                    Entry::Vacant(new) if keep(new.key()) => {
                        self.frontier.push((new.index() as Id, paths.clone()));
                        new.insert(parent);
                    }
                    Entry::Vacant(_) => {}
                }
            }
            self.job.advance(1)?;
        }
        Ok(())
    }

    pub(super) fn solutions(&self) -> BigUint {
        self.solved().map(|(_, paths)| paths).sum()
    }

    pub(super) fn first_solution(&self) -> Vec<S::Move> {
        let end = self.solved().next().map(|(id, _)| *id);
        let chain = std::iter::successors(end, |&id| Some(self.node(id).1));
        let chain: Vec<Id> = chain.take(self.depth as usize).collect();
        let mut position = self.start.clone();
        let step = |&id: &Id| {
            let leads_there =
                |mv: &S::Move| self.key(self.rules.play(&position, mv)) == *self.node(id).0;
            let mv = self.rules.moves(&position).find(leads_there)?;
            position = self.rules.play(&position, &mv);
            Some(mv)
        };
        // Rules that contradict themselves cut the solution short, and its replay says so.
        chain.iter().rev().map_while(step).collect()
    }
}
