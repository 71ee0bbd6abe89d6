//! IDA*: depth first under a limit on the length, which rises until there is a solution.
//!
//! It needs almost no memory. A table of the positions nearest the start cuts off most of those
//! that are reached twice. A move that a pattern database does not pay for cannot bring that one
//! nearer, so it needs no look-up.

use outwit_core::{Solitaire, Stop};

use super::audit;
use super::patterns::{Databases, MOST_TABLES};
use super::query::Query;
use crate::Datum;
use crate::datum::Lent;
use crate::tables::{hash, heap_bytes};

const NODES_PER_REPORT: u64 = 1 << 12;
const NODES_PER_AUDIT: u64 = 1 << 16;
const MOST_SLOTS: u64 = 1 << 20;

/// What came of one search under one limit.
pub(super) enum Pass {
    Solved(Vec<Datum>),
    /// The least length that was cut off, if any was.
    Failed(Option<u32>),
    /// It has taken the nodes that it was allowed.
    Interrupted,
}

enum Halt {
    Solved,
    OutOfNodes,
    Stopped(Box<Stop>),
}

/// One search under one limit.
pub(super) struct Round<'a> {
    query: Query<'a>,
    databases: &'a Databases,
    limit: u32,
    next_limit: u32,
    /// It sizes the table.
    expected_nodes: u64,
    most_nodes: u64,
    /// The solution, from its end.
    moves: Vec<Datum>,
    pub(super) nodes: u64,
    /// How many positions were looked for in the table, and how many were there.
    pub(super) looked_for: u64,
    pub(super) repeats: u64,
}

impl<'a> Round<'a> {
    pub(super) fn new(
        query: &Query<'a>,
        databases: &'a Databases,
        limit: u32,
        expected_nodes: u64,
        most_nodes: u64,
    ) -> Self {
        Self {
            query: *query,
            databases,
            limit,
            next_limit: u32::MAX,
            expected_nodes,
            most_nodes,
            moves: Vec::new(),
            nodes: 0,
            looked_for: 0,
            repeats: 0,
        }
    }

    fn slots(&self, slot_bytes: usize) -> usize {
        let fitting = self.query.job.memory_left() / 4 / slot_bytes as u64;
        1 << (self.expected_nodes + 256).min(fitting).clamp(1, MOST_SLOTS).ilog2()
    }

    fn finish(&mut self, searched: Result<(), Halt>) -> Result<Pass, Stop> {
        match searched {
            Ok(()) => Ok(Pass::Failed(Some(self.next_limit).filter(|&limit| limit < u32::MAX))),
            Err(Halt::Solved) => Ok(Pass::Solved(self.moves.drain(..).rev().collect())),
            Err(Halt::OutOfNodes) => Ok(Pass::Interrupted),
            Err(Halt::Stopped(stop)) => Err(*stop),
        }
    }

    #[cold]
    fn report(&self, position: Lent) -> Result<(), Halt> {
        let mut checked = self.query.job.advance(NODES_PER_REPORT);
        if self.nodes.is_multiple_of(NODES_PER_AUDIT) {
            checked = checked.and_then(|()| self.databases.audit(self.query.rules, position));
            checked = checked.and_then(|()| audit::spot_check(self.query.setting(), position));
        }
        checked.map_err(|stop| Halt::Stopped(stop.into()))?;
        if self.nodes > self.most_nodes { Err(Halt::OutOfNodes) } else { Ok(()) }
    }
}

pub(super) struct Deepening<'a, 'b, S: Solitaire> {
    rules: &'a S,
    round: &'a mut Round<'b>,
    /// Positions that have been searched, with the depth at which that was.
    visited: Vec<Option<(S::Position, u32)>>,
}

impl<S: Solitaire> Deepening<'_, '_, S> {
    pub(super) fn pass(rules: &S, round: &mut Round) -> Result<Pass, Stop> {
        let (start, distances) = (
            round.query.start.get(),
            round.databases.look_up(round.query.rules, round.query.start),
        );
        let slots = round.slots(size_of::<(S::Position, u64)>() + heap_bytes(start));
        let mut search = Deepening { rules, round, visited: vec![None; slots] };
        let searched = search.visit(start, start, &distances, 0);
        round.finish(searched)
    }

    fn visit(
        &mut self,
        position: &S::Position,
        parent: &S::Position,
        distances: &[u8; MOST_TABLES],
        depth: u32,
    ) -> Result<(), Halt> {
        let (rules, databases) = (self.rules, self.round.databases);
        if rules.is_solved(position) {
            return Err(Halt::Solved);
        }
        self.round.nodes += 1;
        if self.round.nodes.is_multiple_of(NODES_PER_REPORT) {
            self.round.report(Lent::new(position))?;
        }
        for mv in rules.moves(position) {
            let after = rules.play(position, &mv);
            if after == *parent {
                continue;
            }
            let mut onward = *distances;
            for (table, distance) in databases.tables.iter().zip(&mut onward) {
                if rules.pays(table.abstraction, position, &mv) {
                    *distance = table
                        .distances
                        .get(rules.pattern(table.abstraction, &after))
                        .copied()
                        .unwrap_or(0);
                }
            }
            let own = databases.needs_lower_bound.then(|| rules.lower_bound(&after)).flatten();
            let length = databases.combine(&onward).max(own.unwrap_or(0)).saturating_add(depth + 1);
            if length > self.round.limit {
                self.round.next_limit = self.round.next_limit.min(length);
            } else if (length == self.round.limit || self.is_new(&after, depth + 1))
                && let Err(halt) = self.visit(&after, position, &onward, depth + 1)
            {
                self.round.moves.push(Datum::new(mv));
                return Err(halt);
            }
        }
        Ok(())
    }

    /// Asked only with moves to spare, since otherwise little lies below.
    #[inline]
    fn is_new(&mut self, position: &S::Position, depth: u32) -> bool {
        let class = position.clone();
        let class =
            if self.round.query.hooks.canonical { self.rules.canonical(class) } else { class };
        let mask = self.visited.len() - 1;
        let slot = &mut self.visited[hash(&class) as usize & mask];
        let before = slot.as_ref().filter(|(known, _)| *known == class).map(|(_, depth)| *depth);
        self.round.looked_for += 1;
        self.round.repeats += u64::from(before.is_some());
        let is_new = before.is_none_or(|before| depth < before);
        if is_new {
            *slot = Some((class, depth));
        }
        is_new
    }
}
