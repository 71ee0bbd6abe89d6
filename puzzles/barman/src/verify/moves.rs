//! The moves that a strategy has made, and where each leads.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use itertools::Itertools;

use crate::digits::Digits;
use crate::knowledge::{OrbitGame, OrbitSet};
use crate::orbits::{Code, Orbits};

/// A blind strategy makes the same few moves again and again, so the first so many get a table.
const MAX_TABLES: usize = 32;

pub(super) struct Moves<'a> {
    orbits: &'a Orbits,
    /// Each move, with its table once it has been made on a set.
    made: IndexMap<Digits, Option<Table>, RandomState>,
}

/// The distinct successors of each orbit.
struct Table {
    bounds: Vec<u32>,
    successors: Vec<u32>,
}

impl Table {
    fn new(orbits: &Orbits, mv: &Digits) -> Self {
        let mv = orbits.prepare(mv);
        let mut table = Self { bounds: vec![0], successors: Vec::new() };
        for orbit in 0..orbits.len() {
            let distinct = orbits.successors(orbit, &mv).sorted_unstable().dedup();
            table.successors.extend(distinct.map(|next| next as u32));
            table.bounds.push(table.successors.len() as u32);
        }
        table
    }

    #[inline]
    fn successors(&self, orbit: usize) -> impl Iterator<Item = usize> {
        let span = self.bounds[orbit] as usize..self.bounds[orbit + 1] as usize;
        self.successors[span].iter().map(|&next| next as usize)
    }
}

impl<'a> Moves<'a> {
    pub(super) fn new(orbits: &'a Orbits) -> Self {
        Self { orbits, made: IndexMap::default() }
    }

    pub(super) fn index(&mut self, mv: Digits) -> usize {
        let entry = self.made.entry(mv);
        let index = entry.index();
        entry.or_default();
        index
    }

    pub(super) fn digits(&self, index: usize) -> &Digits {
        self.made.get_index(index).expect("the index is of a move that was made").0
    }

    /// The positions that the move may make of an orbit.
    pub(super) fn results(&self, orbit: usize, index: usize) -> impl Iterator<Item = Code> {
        let mv = self.orbits.prepare(self.digits(index));
        self.orbits.members(orbit).iter().map(move |&code| mv.add_to(code))
    }

    /// The orbits that the move may make of these.
    pub(super) fn image(&mut self, known: &OrbitSet, index: usize) -> OrbitSet {
        if index < MAX_TABLES && self.made[index].is_none() {
            self.made[index] = Some(Table::new(self.orbits, self.digits(index)));
        }
        let Some(table) = &self.made[index] else {
            return self.orbits.image(known, &self.orbits.prepare(self.digits(index)));
        };
        let mut image = self.orbits.classes().nothing();
        for orbit in known.ones() {
            table.successors(orbit).for_each(|next| image.insert(next));
        }
        image
    }

    /// Those of the known orbits that the move may take to a wanted one.
    pub(super) fn sources(&self, known: &OrbitSet, index: usize, wanted: &OrbitSet) -> OrbitSet {
        let mv = self.orbits.prepare(self.digits(index));
        let mut sources = self.orbits.classes().nothing();
        sources.extend(known.ones().filter(|&orbit| match &self.made[index] {
            Some(table) => table.successors(orbit).any(|next| wanted[next]),
            None => self.orbits.successors(orbit, &mv).any(|next| wanted[next]),
        }));
        sources
    }
}
