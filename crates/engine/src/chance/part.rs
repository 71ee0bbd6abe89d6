//! One strongly connected part of a problem, with what lies beyond it already solved.

use std::ops::Range;

use super::linear::Row;
use super::model::{Edge, Problem};
use crate::number::Number;
use crate::tables::{Id, Incoming};

pub(super) const OUTSIDE: Id = Id::MAX;

/// A choice within a part.
pub(super) struct Play<N> {
    pub(super) choice: Id,
    links: Range<usize>,
    /// Its chance of leaving the part.
    pub(super) out: N,
}

/// Its nodes are numbered by their places in it, and a policy is the index of each one's play.
pub(super) struct Part<'a, N> {
    pub(super) problem: Problem<'a>,
    pub(super) nodes: &'a [Id],
    /// Each node's place, or [`OUTSIDE`].
    pub(super) places: &'a [Id],
    first_plays: Vec<usize>,
    pub(super) plays: Vec<Play<N>>,
    links: Vec<(Id, N)>,
}

/// The mean over a choice's edges.
pub(super) fn mean<N: Number>(
    problem: Problem,
    choice: Id,
    value: impl Fn(&Edge) -> Option<N>,
) -> N {
    let (mut sum, mut total) = (N::ZERO, N::ZERO);
    for edge in problem.model.edges(choice) {
        let weight = N::of(problem.model.constant(edge.weight));
        if let Some(value) = value(edge) {
            sum = sum.plus(&weight.times(&value));
        }
        total = total.plus(&weight);
    }
    sum.over(&total)
}

impl<'a, N: Number> Part<'a, N> {
    pub(super) fn new(problem: Problem<'a>, nodes: &'a [Id], places: &'a [Id]) -> Self {
        let mut part = Self {
            problem,
            nodes,
            places,
            first_plays: vec![0],
            plays: Vec::new(),
            links: Vec::new(),
        };
        for &node in nodes {
            for choice in problem.choices(node) {
                let (edges, first) = (problem.model.edges(choice), part.links.len());
                let weight = |edge: &Edge| N::of(problem.model.constant(edge.weight));
                let total = edges.iter().fold(N::ZERO, |sum, edge| sum.plus(&weight(edge)));
                let mut out = N::ZERO;
                for edge in edges {
                    match places[edge.to as usize] {
                        OUTSIDE => out = out.plus(&weight(edge)),
                        place => part.links.push((place, weight(edge).over(&total))),
                    }
                }
                part.plays.push(Play {
                    choice,
                    links: first..part.links.len(),
                    out: out.over(&total),
                });
            }
            part.first_plays.push(part.plays.len());
        }
        part
    }

    pub(super) fn plays_of(&self, place: usize) -> Range<usize> {
        self.first_plays[place]..self.first_plays[place + 1]
    }

    pub(super) fn links(&self, play: usize) -> &[(Id, N)] {
        &self.links[self.plays[play].links.clone()]
    }

    pub(super) fn is_opponents(&self, place: usize) -> bool {
        self.problem.model.is_opponents[self.nodes[place] as usize]
    }

    pub(super) fn rows<'b>(
        &'b self,
        policy: &'b [usize],
    ) -> impl ExactSizeIterator<Item = Row<'b, N>> + Clone {
        policy.iter().map(|&play| (self.links(play), &self.plays[play].out))
    }

    /// `first`, plus the mean of the values that a play leads to within the part.
    #[inline]
    pub(super) fn after(&self, play: usize, first: &N, values: &[N]) -> N {
        self.links(play)
            .iter()
            .fold(first.clone(), |sum, (to, chance)| sum.plus(&chance.times(&values[*to as usize])))
    }

    /// A policy under which play surely leaves, from wherever it can.
    pub(super) fn leaving_policy(&self, job: &outwit_core::Job) -> Option<Vec<usize>> {
        let size = self.nodes.len();
        let owners: Vec<_> =
            (0..size).flat_map(|place| self.plays_of(place).map(move |_| place)).collect();
        if owners.len() == size {
            return Some(owners);
        }
        let links = (0..owners.len())
            .flat_map(|play| self.links(play).iter().map(move |(to, _)| (play as Id, *to)));
        let incoming = Incoming::new(job, size, links).ok()?;
        let mut policy = vec![None; size];
        let mut due: std::collections::VecDeque<_> =
            (0..owners.len()).filter(|&play| self.plays[play].out != N::ZERO).collect();
        while let Some(play) = due.pop_front() {
            if policy[owners[play]].is_none() {
                policy[owners[play]] = Some(play);
                due.extend(incoming.of(owners[play] as Id).iter().rev().map(|&play| play as usize));
            }
        }
        Some((0..size).map(|place| policy[place].unwrap_or(self.first_plays[place])).collect())
    }

    /// Switches one side to each play whose worth `beats` its present one's. Says whether any did.
    pub(super) fn improve<W>(
        &self,
        policy: &mut [usize],
        is_opponent: bool,
        worth: impl Fn(usize) -> W,
        beats: impl Fn(&W, &W) -> bool,
    ) -> bool {
        let mut has_changed = false;
        for (place, chosen) in policy.iter_mut().enumerate() {
            if self.plays_of(place).len() == 1 || self.is_opponents(place) != is_opponent {
                continue;
            }
            let (present, mut best) = (*chosen, worth(*chosen));
            for play in self.plays_of(place).filter(|&play| play != present) {
                let other = worth(play);
                if if is_opponent { beats(&best, &other) } else { beats(&other, &best) } {
                    (*chosen, best, has_changed) = (play, other, true);
                }
            }
        }
        has_changed
    }
}
