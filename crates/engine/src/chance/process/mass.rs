//! Lets chance flow forward through a model, one strongly connected part at a time, to find how
//! often each node is visited on average. The same code works between bounds and exactly.

use dashu_ratio::RBig;

use super::visits::bounded_visits;
use crate::chance::graph::{Components, is_passed_once};
use crate::chance::linear::{Allowance, Chain};
use crate::chance::model::{Problem, ROOT};
use crate::chance::part::{OUTSIDE, Part};
use crate::number::{Bounds, Number, Unreduced};
use crate::odds::Quantity;
use crate::tables::Id;

/// An amount of chance.
pub(super) trait Mass: Number {
    /// The visits to some nodes that chance surely leaves, given what arrives at each.
    fn visits(
        chain: Problem,
        nodes: &[Id],
        places: &[Id],
        arriving: Vec<Self>,
        allowance: &mut Allowance,
    ) -> Option<Vec<Self>>;

    fn quantity(self) -> Quantity;
}

impl Mass for Bounds {
    fn visits(
        chain: Problem,
        nodes: &[Id],
        places: &[Id],
        arriving: Vec<Self>,
        allowance: &mut Allowance,
    ) -> Option<Vec<Self>> {
        bounded_visits(&Part::new(chain, nodes, places), &arriving, allowance.job)
    }

    fn quantity(self) -> Quantity {
        Quantity::between(self)
    }
}

impl Mass for Unreduced {
    fn visits(
        chain: Problem,
        nodes: &[Id],
        places: &[Id],
        arriving: Vec<Self>,
        allowance: &mut Allowance,
    ) -> Option<Vec<Self>> {
        let (part, plays) =
            (Part::<RBig>::new(chain, nodes, places), Vec::from_iter(0..nodes.len()));
        let arriving: Vec<_> = arriving.into_iter().map(Self::reduced).collect();
        let visits =
            Chain::if_affordable(part.rows(&plays), allowance)?.visits(&arriving, allowance)?;
        Some(visits.iter().map(Self::from).collect())
    }

    fn quantity(self) -> Quantity {
        Quantity::exactly(self.reduced())
    }
}

pub(super) fn sum<'a, N: Number + 'a>(masses: impl Iterator<Item = &'a N>) -> N {
    masses.fold(N::ZERO, |sum, mass| sum.plus(mass))
}

/// The parts of a chain that can be reached.
pub(super) struct Shape<'a> {
    pub(super) chain: Problem<'a>,
    pub(super) parts: Components,
    /// By node, whether it is in a class: a part that chance never leaves.
    pub(super) is_trapped: Vec<bool>,
}

impl<'a> Shape<'a> {
    pub(super) fn of(chain: Problem<'a>) -> Self {
        let (parts, size) = (Components::of(chain), chain.model.len());
        let (mut is_trapped, mut is_earlier) = (vec![false; size], vec![false; size]);
        for nodes in parts.iter() {
            let mut onward = nodes.iter().flat_map(|&node| chain.edges_from(node));
            let is_class = nodes[0] >= ROOT && !onward.any(|edge| is_earlier[edge.to as usize]);
            for &node in nodes {
                (is_trapped[node as usize], is_earlier[node as usize]) = (is_class, true);
            }
        }
        Self { chain, parts, is_trapped }
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &[Id]> {
        self.parts.iter().filter(|nodes| self.is_trapped[nodes[0] as usize])
    }

    pub(super) fn reaches(&self, node: Id) -> bool {
        self.parts.nodes.contains(&node)
    }
}

pub(super) struct Spread<'a, N> {
    chain: Problem<'a>,
    places: Vec<Id>,
    allowance: Allowance<'a>,
    /// By node, its visits. For a node of a class, only what arrives from outside.
    pub(super) masses: Vec<N>,
}

impl<'a, N: Mass> Spread<'a, N> {
    /// `None` once the allowance is spent.
    pub(super) fn from_root(shape: &Shape<'a>, allowance: Allowance<'a>) -> Option<Self> {
        let (chain, size) = (shape.chain, shape.chain.model.len());
        let mut spread =
            Self { chain, places: vec![OUTSIDE; size], allowance, masses: vec![N::ZERO; size] };
        spread.masses[ROOT as usize] = N::ONE;
        let parts: Vec<_> = shape.parts.iter().collect();
        for nodes in parts.into_iter().rev() {
            if nodes[0] >= ROOT && !shape.is_trapped[nodes[0] as usize] {
                spread.pass(nodes)?;
            }
        }
        Some(spread)
    }

    /// Turns what has arrived at these nodes into their visits, and passes on what leaves them.
    fn pass(&mut self, nodes: &[Id]) -> Option<()> {
        if nodes.is_empty() || is_passed_once(self.chain, nodes) {
            return nodes.iter().try_for_each(|&node| self.pass_on(node));
        }
        (0..).zip(nodes).for_each(|(place, &node)| self.places[node as usize] = place);
        let arriving = nodes.iter().map(|&node| self.masses[node as usize].clone()).collect();
        let visits = N::visits(self.chain, nodes, &self.places, arriving, &mut self.allowance)?;
        nodes.iter().zip(visits).for_each(|(&node, visits)| self.masses[node as usize] = visits);
        nodes.iter().try_for_each(|&node| self.pass_on(node))?;
        nodes.iter().for_each(|&node| self.places[node as usize] = OUTSIDE);
        Some(())
    }

    fn pass_on(&mut self, node: Id) -> Option<()> {
        let (chain, weight) = (self.chain, |weight| N::of(self.chain.model.constant(weight)));
        let total =
            chain.edges_from(node).fold(N::ZERO, |sum, edge| sum.plus(&weight(edge.weight)));
        let share = self.masses[node as usize].over(&total);
        for edge in chain.edges_from(node).filter(|edge| self.places[edge.to as usize] == OUTSIDE) {
            let mass = &mut self.masses[edge.to as usize];
            *mass = mass.plus(&weight(edge.weight).times(&share));
            self.allowance.spend(mass.effort())?;
        }
        Some(())
    }

    /// Shares out all that has come to a class as time does: by the visits to each node between two
    /// visits to one of them.
    pub(super) fn settle_down(&mut self, class: &[Id]) -> Option<()> {
        let held = sum(class.iter().map(|&node| &self.masses[node as usize]));
        // The last was found first, so it is likely to be a common one.
        let (&home, others) = class.split_last()?;
        others.iter().for_each(|&node| self.masses[node as usize] = N::ZERO);
        self.masses[home as usize] = N::ONE;
        self.pass_on(home)?;
        self.pass(others)?;
        self.masses[home as usize] = N::ONE;
        let share = held.over(&sum(class.iter().map(|&node| &self.masses[node as usize])));
        class.iter().for_each(|&node| {
            self.masses[node as usize] = self.masses[node as usize].times(&share)
        });
        Some(())
    }
}
