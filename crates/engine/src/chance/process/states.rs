//! The states of a process, numbered as they are found, and the steps that have been listed.

use std::collections::BinaryHeap;
use std::ops::Range;

use outwit_core::dice::{Lister, Place};
use outwit_core::{Dice, Job, Stop};

use super::AnyProcess;
use crate::Datum;
use crate::chance::model::{LOST, Model, NOTHING, ROOT, UNIT, WON};
use crate::number::Constant;
use crate::tables::{Id, Set, make_room};

/// Where the throws lead that were not followed to their ends. The root comes before the start.
const UNLISTED: Id = ROOT + 1;
const FIRST_STATE: Id = ROOT + 2;

/// How many states are listed before bounds will do, unless the budget says.
const DEFAULT_STATES: u64 = 1 << 20;

#[derive(Clone, PartialEq)]
pub(super) enum Fate {
    /// Its step has not been listed.
    Unknown,
    /// With the number of its result.
    Ended(Id),
    Steps(Range<usize>),
}

pub(super) struct States<'a> {
    pub(super) rules: &'a dyn AnyProcess,
    pub(super) job: &'a Job,
    states: Set<Datum>,
    pub(super) results: Set<Datum>,
    /// By node, from the root.
    fates: Vec<Fate>,
    /// Where a step leads, and its weight.
    edges: Vec<(Id, Id)>,
    /// It has no nodes, and only numbers the weights.
    weights: Model,
    lister: Lister,
    /// The states whose steps are due, by the likeliest way found to each.
    frontier: BinaryHeap<(Likelihood, std::cmp::Reverse<Id>)>,
    pub(super) listed: u64,
}

/// The logarithm of a chance to the base 2, in 1,024ths.
pub(super) type Likelihood = i64;

impl<'a> States<'a> {
    pub(super) fn new(
        rules: &'a dyn AnyProcess,
        job: &'a Job,
        start: Option<Datum>,
    ) -> Result<Self, Stop> {
        job.phase("listing states", None);
        let mut states = Self {
            rules,
            job,
            states: Set::default(),
            results: Set::default(),
            fates: vec![Fate::Unknown; 2],
            edges: Vec::new(),
            weights: Model::new(),
            lister: Lister::default(),
            frontier: BinaryHeap::from([(0, std::cmp::Reverse(ROOT))]),
            listed: 0,
        };
        let start = |dice: &mut Dice| start.clone().unwrap_or_else(|| rules.start(dice));
        states.list(ROOT, &|| "`start`".into(), &start)?;
        Ok(states)
    }

    /// How many states may be listed.
    pub(super) fn budget(&self) -> u64 {
        self.job.budget().nodes.unwrap_or(DEFAULT_STATES)
    }

    pub(super) fn runs(&self) -> u64 {
        self.lister.runs
    }

    pub(super) fn nodes(&self) -> Range<Id> {
        ROOT..ROOT + self.fates.len() as Id
    }

    pub(super) fn fate(&self, node: Id) -> &Fate {
        &self.fates[(node - ROOT) as usize]
    }

    pub(super) fn is_unlisted(&self, node: Id) -> bool {
        node == UNLISTED
    }

    /// `None` for a node that is no state.
    pub(super) fn state(&self, node: Id) -> Option<&Datum> {
        self.states.get_index(node.checked_sub(FIRST_STATE)? as usize)
    }

    /// Where a node's step leads, with the weights; nowhere, unless it has been listed.
    pub(super) fn edges(&self, node: Id) -> impl Iterator<Item = (Id, &Constant)> + Clone {
        let edges = if let Fate::Steps(range) = self.fate(node) { range.clone() } else { 0..0 };
        self.edges[edges].iter().map(|&(to, weight)| (to, self.weights.constant(weight)))
    }

    /// Lists a state's step, if that is still to be done.
    pub(super) fn expand(&mut self, node: Id) -> Result<(), Stop> {
        let (Fate::Unknown, Some(state)) = (self.fate(node), self.state(node)) else {
            return Ok(());
        };
        let (rules, state) = (self.rules, state.clone());
        self.listed += 1;
        self.list(node, &|| rules.place(&state), &|dice| rules.step(&state, dice))
    }

    fn list(
        &mut self,
        node: Id,
        place: Place,
        method: &dyn Fn(&mut Dice) -> Datum,
    ) -> Result<(), Stop> {
        let number = &mut |dice: &mut Dice| self.states.insert_full(method(dice)).0 as Id;
        let (falls, first) = (self.lister.list_likeliest(place, number)?, self.edges.len());
        let listed = falls.weights.iter().map(|(number, weight)| (FIRST_STATE + number, weight));
        for (to, weight) in listed.chain([(UNLISTED, &falls.unlisted)]).filter(|it| !it.1.is_zero())
        {
            make_room::<()>(self.job, self.edges.len(), self.edges.capacity())?;
            self.edges.push((to, self.weights.number_of_share(weight, &falls.total)));
        }
        self.fates[(node - ROOT) as usize] = Fate::Steps(first..self.edges.len());
        while let Some(state) = self.states.get_index(self.fates.len() - 2) {
            make_room::<[u64; 12]>(self.job, self.fates.len(), self.fates.capacity())?;
            let result = self.rules.result(state).map(|it| self.results.insert_full(it).0 as Id);
            self.fates.push(result.map_or(Fate::Unknown, Fate::Ended));
        }
        self.job.advance(1)
    }

    /// Lists the likeliest states until so many are listed, or the rules have been run so often.
    /// Returns the likelihood of the next, if any is left.
    pub(super) fn explore(&mut self, states: u64, runs: u64) -> Result<Option<Likelihood>, Stop> {
        while let Some(&(likelihood, std::cmp::Reverse(node))) = self.frontier.peek() {
            let is_due = node == ROOT || *self.fate(node) == Fate::Unknown;
            if is_due && node != ROOT && (self.listed >= states || self.runs() >= runs) {
                return Ok(Some(likelihood));
            }
            self.frontier.pop();
            if !is_due {
                continue;
            }
            self.expand(node)?;
            let mut frontier = std::mem::take(&mut self.frontier);
            let total: f64 = self.edges(node).map(|(_, weight)| weight.nearest).sum();
            for (to, weight) in self.edges(node) {
                if to != UNLISTED && *self.fate(to) == Fate::Unknown {
                    frontier.push((
                        likelihood + logarithm(weight.nearest / total),
                        std::cmp::Reverse(to),
                    ));
                }
            }
            self.frontier = frontier;
        }
        Ok(None)
    }

    /// A state with a result leads to a win, and one whose step is not known to a loss.
    pub(super) fn model(&self) -> Result<Model, Stop> {
        let mut model = self.weights.clone();
        model.afford_edges(self.job, self.edges.len() + self.fates.len())?;
        for node in self.nodes() {
            match self.fate(node) {
                Fate::Unknown => model.add_edge(LOST, UNIT, 0),
                Fate::Ended(_) => model.add_edge(WON, UNIT, 0),
                Fate::Steps(range) => {
                    let edges = self.edges[range.clone()].iter();
                    edges.for_each(|&(to, weight)| {
                        model.add_edge(to, weight, (node != ROOT).into())
                    });
                }
            }
            model.end_choice(NOTHING);
            model.end_node(self.job, false)?;
        }
        Ok(model)
    }
}

/// Read off the float's bits, which is within a tenth, and the same on every machine.
fn logarithm(chance: f64) -> Likelihood {
    (chance.to_bits() as i64 - 1f64.to_bits() as i64) >> 42
}
