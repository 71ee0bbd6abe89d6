//! The chance of each length of play, where each node has one allowed choice.

use std::collections::BTreeMap;

use outwit_core::{Job, Stop};

use super::graph::{Components, is_passed_once};
use super::linear::Allowance;
use super::model::{Edge, Problem, ROOT};
use super::values::{EXACT_EFFORT, unless_cancelled};
use crate::number::{Bounds, Number, Unreduced};
use crate::odds::{Outline, Quantity};
use crate::tables::Id;

/// With more nodes than this, no exact chances are sought.
const MANY_NODES: usize = 50_000;

/// The chances of lengths, where those are finitely many, and an outline in any case.
pub(super) type Lengths = (Option<Vec<(u64, Quantity)>>, Outline);

/// Between bounds, unless they are endlessly many or take more steps than `effort`.
pub(super) fn rough_lengths(
    chain: Problem,
    job: &Job,
    parts: &Components,
    may_end: &[bool],
    effort: u64,
) -> Option<Lengths> {
    parts.iter().all(|it| !may_end[it[0] as usize] || is_passed_once(chain, it)).then_some(())?;
    let lengths = Flow::new(chain, parts, may_end).run(&mut Allowance { left: effort, job }, 0)?;
    let between = |(length, chance): (u64, Bounds)| (length, Quantity::between(chance));
    Some(with_outline(lengths.into_iter().map(between).collect()))
}

/// The same in exact fractions, unless those would cost far more.
pub(super) fn exact_lengths(
    chain: Problem,
    job: &Job,
    may_end: &[bool],
    rough: Lengths,
) -> Result<Lengths, Stop> {
    let parts = rough.0.as_ref().map(|_| Components::of(chain));
    let Some(parts) = parts.filter(|parts| parts.nodes.len() <= MANY_NODES) else {
        return Ok(rough);
    };
    let flow = Flow::new(chain, &parts, may_end);
    let edges = parts.nodes.iter().flat_map(|&node| flow.edges_from(node)).count() as u64;
    let exactly =
        |(length, chance): (u64, Unreduced)| (length, Quantity::exactly(chance.reduced()));
    match flow.run(&mut Allowance { left: EXACT_EFFORT / 8, job }, edges) {
        Some(lengths) => Ok(with_outline(lengths.into_iter().map(exactly).collect())),
        None => unless_cancelled(job).map(|()| rough),
    }
}

fn with_outline(lengths: Vec<(u64, Quantity)>) -> Lengths {
    let outline = Outline::of(&lengths);
    (Some(lengths), outline)
}

/// Chance as it flows from the root, one length at a time.
struct Flow<'a> {
    chain: Problem<'a>,
    /// For each node from which play may end, a number that rises along every edge.
    ranks: Vec<Option<Id>>,
}

impl<'a> Flow<'a> {
    fn new(chain: Problem<'a>, parts: &Components, may_end: &[bool]) -> Self {
        let mut ranks = vec![None; chain.model.len()];
        let ending =
            (0..).zip(parts.nodes.iter().rev()).filter(|(_, node)| may_end[**node as usize]);
        ending.for_each(|(rank, &node)| ranks[node as usize] = Some(rank));
        Self { chain, ranks }
    }

    /// The edges after which play may still end.
    fn edges_from(&self, node: Id) -> impl Iterator<Item = &Edge> {
        self.chain.edges_from(node).filter(|edge| self.ranks[edge.to as usize].is_some())
    }

    /// The chance of ending at each length. Fractions grow as a rule, so it gives up
    /// once it could not pay for the `steps_due` at their present size.
    fn run<N: Number>(
        &self,
        allowance: &mut Allowance,
        mut steps_due: u64,
    ) -> Option<Vec<(u64, N)>> {
        let model = self.chain.model;
        let mut waiting = BTreeMap::from([(0, Layer::default())]);
        let (mut lengths, mut masses) = (Vec::new(), vec![None; model.len()]);
        waiting.entry(0).or_default().extend(self.ranks[ROOT as usize].map(|_| (ROOT, N::ONE)));
        while let Some((length, layer)) = waiting.pop_first() {
            let (mut due, mut ended) = (std::collections::BinaryHeap::new(), None::<N>);
            let mut arrivals: Layer<N> = layer;
            loop {
                for (node, mass) in arrivals.drain(..) {
                    let held: &mut Option<N> =
                        if node < ROOT { &mut ended } else { &mut masses[node as usize] };
                    due.extend(
                        (node >= ROOT && held.is_none())
                            .then_some(std::cmp::Reverse((self.ranks[node as usize], node))),
                    );
                    *held = Some(held.take().map_or(mass.clone(), |held| held.plus(&mass)));
                }
                let Some(std::cmp::Reverse((_, node))) = due.pop() else { break };
                let weight = |edge: &Edge| N::of(model.constant(edge.weight));
                let total =
                    self.chain.edges_from(node).fold(N::ZERO, |sum, edge| sum.plus(&weight(edge)));
                let share = masses[node as usize].take().expect("it is due").over(&total);
                let effort = share.effort();
                for edge in self.edges_from(node) {
                    let is_hopeless = effort.saturating_mul(steps_due) > allowance.left;
                    if is_hopeless || allowance.spend(effort).is_none() {
                        return None;
                    }
                    steps_due = steps_due.saturating_sub(1);
                    let layer = if edge.cost == 0 {
                        &mut arrivals
                    } else {
                        waiting.entry(length + u64::from(edge.cost)).or_default()
                    };
                    layer.push((edge.to, weight(edge).times(&share)));
                }
            }
            lengths.extend(ended.map(|ended| (length, ended)));
        }
        Some(lengths)
    }
}

type Layer<N> = Vec<(Id, N)>;
