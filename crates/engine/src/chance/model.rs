//! A game of chance as numbers: at each node one side makes a choice, and chance takes an edge of it.

use std::ops::Range;

use dashu_int::UBig;
use dashu_ratio::RBig;
use outwit_core::{Fraction, Job, Stop};

use crate::number::{Constant, exact};
use crate::tables::{Id, Map, Set, make_room};

/// The nodes at which play has ended, which have no choices.
pub(super) const LOST: Id = 0;
pub(super) const WON: Id = 1;
/// The node at which play begins.
pub(super) const ROOT: Id = 2;

/// The numbers of two constants that every model has.
pub(super) const NOTHING: Id = 0;
pub(super) const UNIT: Id = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) to: Id,
    /// A constant. A choice's weights need not add up to 1.
    pub(super) weight: Id,
    /// What it adds to the length.
    pub(super) cost: u32,
}

/// It is built a node at a time, in the order of their numbers.
#[derive(Clone)]
pub(super) struct Model {
    /// For each node and then for the end, the first of its choices.
    first_choices: Vec<Id>,
    pub(super) is_opponents: Vec<bool>,
    /// For each choice and then for the end, the first of its edges.
    first_edges: Vec<usize>,
    pub(super) rewards: Vec<Id>,
    edges: Vec<Edge>,
    constants: Vec<Constant>,
    numbers: Set<RBig>,
    /// The same for the rules' own fractions, which are quicker to look up.
    numbers_of_fractions: Map<(i64, i64), Id>,
}

impl Model {
    pub(super) fn new() -> Self {
        let mut model = Self {
            first_choices: vec![0; 3],
            is_opponents: vec![false; 2],
            first_edges: vec![0],
            rewards: Vec::new(),
            edges: Vec::new(),
            constants: Vec::new(),
            numbers: Set::default(),
            numbers_of_fractions: Map::default(),
        };
        [RBig::ZERO, RBig::ONE].into_iter().for_each(|value| _ = model.number(value));
        model
    }

    pub(super) fn number(&mut self, value: RBig) -> Id {
        let (number, is_new) = self.numbers.insert_full(value);
        self.constants.extend(is_new.then(|| Constant::new(self.numbers[number].clone())));
        number as Id
    }

    #[inline]
    pub(super) fn number_of(&mut self, fraction: Fraction) -> Id {
        let parts = fraction.into_raw();
        if let (whole @ (0 | 1), 1) = parts {
            return whole as Id;
        }
        self.numbers_of_fractions.get(&parts).copied().unwrap_or_else(|| {
            let number = self.number(exact(fraction));
            *self.numbers_of_fractions.entry(parts).or_insert(number)
        })
    }

    /// The constant for a weight among some that add up to `total`. Small ones stay whole numbers.
    #[inline]
    pub(super) fn number_of_share(&mut self, weight: &UBig, total: &UBig) -> Id {
        match (i64::try_from(weight), i64::try_from(total)) {
            (Ok(weight), Ok(_)) => self.number_of(weight.into()),
            _ => self.number(RBig::from_parts(weight.clone().into(), total.clone())),
        }
    }

    /// Takes back the edges since the last choice, if there are at least so many.
    pub(super) fn take_edges(&mut self, least: usize) -> Option<Vec<Edge>> {
        let first = self.first_edges[self.rewards.len()];
        (self.edges.len() - first >= least).then(|| self.edges.split_off(first))
    }

    /// For a builder that does not know how many edges a node will have.
    pub(super) fn afford_edges(&mut self, job: &Job, more: usize) -> Result<(), Stop> {
        if self.edges.len() + more > self.edges.capacity() {
            let bytes = 2 * (self.edges.len() + more) as u128 * size_of::<Edge>() as u128;
            job.afford(bytes, "the list of what may happen")?;
            self.edges.reserve(more);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add_edge(&mut self, to: Id, weight: Id, cost: u32) {
        self.edges.push(Edge { to, weight, cost });
    }

    /// Makes a choice of the edges since the last, and says whether there are any.
    #[inline]
    pub(super) fn end_choice(&mut self, reward: Id) -> bool {
        let has_edges = self.first_edges.last() != Some(&self.edges.len());
        self.first_edges.push(self.edges.len());
        self.rewards.push(reward);
        has_edges
    }

    /// A choice that surely leads to one node, at no cost.
    pub(super) fn add_sure_choice(&mut self, to: Id, reward: Id) {
        self.add_edge(to, UNIT, 0);
        self.end_choice(reward);
    }

    /// Makes a node of the choices since the last.
    #[inline]
    pub(super) fn end_node(&mut self, job: &Job, is_opponents: bool) -> Result<(), Stop> {
        self.first_choices.push(self.rewards.len() as Id);
        self.is_opponents.push(is_opponents);
        make_room::<[u64; 16]>(job, self.len(), self.is_opponents.capacity())
    }

    pub(super) fn len(&self) -> usize {
        self.is_opponents.len()
    }

    pub(super) fn nodes(&self) -> Range<Id> {
        0..self.len() as Id
    }

    #[inline]
    pub(super) fn choices(&self, node: Id) -> Range<Id> {
        self.first_choices[node as usize]..self.first_choices[node as usize + 1]
    }

    #[inline]
    pub(super) fn edges(&self, choice: Id) -> &[Edge] {
        &self.edges[self.first_edges[choice as usize]..self.first_edges[choice as usize + 1]]
    }

    #[inline]
    pub(super) fn constant(&self, number: Id) -> &Constant {
        &self.constants[number as usize]
    }

    /// The choices that a policy makes, which has one for each node but the ends.
    pub(super) fn only(&self, policy: &[Id]) -> Vec<bool> {
        let mut is_made = vec![false; self.rewards.len()];
        let made =
            self.nodes().zip(policy).filter(|(node, choice)| self.choices(*node).contains(choice));
        made.for_each(|(_, &choice)| is_made[choice as usize] = true);
        is_made
    }
}

/// What the player wants large.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The chance of a win.
    Chance,
    /// The rewards.
    Payoff,
    /// The rewards less the length, among the ways to play that surely end.
    Brevity,
}

/// A model, an aim, and the choices that may be made.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub(super) model: &'a Model,
    pub(super) aim: Aim,
    pub(super) is_allowed: &'a [bool],
    /// By choice, if they count.
    pub(super) rewards: Option<&'a [Id]>,
}

impl<'a> Problem<'a> {
    /// The model's own rewards count, except towards a chance.
    pub(super) fn new(model: &'a Model, aim: Aim, is_allowed: &'a [bool]) -> Self {
        Self { model, aim, is_allowed, rewards: (aim != Aim::Chance).then_some(&model.rewards) }
    }

    #[inline]
    pub(super) fn choices(self, node: Id) -> impl Iterator<Item = Id> + Clone + 'a {
        self.model.choices(node).filter(move |&choice| self.is_allowed[choice as usize])
    }

    #[inline]
    pub(super) fn edges_from(self, node: Id) -> impl Iterator<Item = &'a Edge> + Clone + 'a {
        self.choices(node).flat_map(move |choice| self.model.edges(choice))
    }

    #[inline]
    pub(super) fn reward(self, choice: Id) -> &'a Constant {
        self.model.constant(self.rewards.map_or(NOTHING, |rewards| rewards[choice as usize]))
    }

    /// What taking an edge adds, besides its choice's reward.
    #[inline]
    pub(super) fn gain(self, edge: &Edge) -> i64 {
        match self.aim {
            Aim::Chance => (edge.to == WON).into(),
            Aim::Payoff => 0,
            Aim::Brevity => -i64::from(edge.cost),
        }
    }
}
