//! Any solution, quickly: depth first, and never twice through one position.
//!
//! How long that takes depends wildly on the order of the moves. So where any solution will do,
//! more and more divers take turns, each with an order of its own, and share what they have seen.
//! With a lower bound there is one, who goes wherever looks nearest to solved.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use outwit_core::Stop;

use super::audit;
use super::predecessors::CHECK_EVERY;
use super::query::{Found, Hooks, Miss, Query, Setting};
use super::table::Table;
use crate::Datum;
use crate::datum::Lent;
use crate::tables::{Id, hash, make_room};

/// How many positions a diver visits in a turn.
const TURN: usize = 1 << 13;

/// A position still to be visited, and the class that it was reached from.
type Lead = (Datum, Id);

/// Which way a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// By the order of the moves, and so to the first solution.
    InOrder,
    AnyOrder,
    ByLowerBound,
}

pub(super) struct Diving<'a> {
    query: &'a Query<'a>,
    way: Way,
    classes: Box<dyn Table>,
    /// For each class visited, the one that it was reached from.
    parents: Vec<Id>,
    /// Each diver's leads, the deepest last.
    divers: Vec<VecDeque<Lead>>,
    next_diver: usize,
    /// By lower bound, indices into the one diver's leads, none of which is removed.
    nearest: BinaryHeap<Reverse<(u32, usize)>>,
}

impl<'a> Diving<'a> {
    pub(super) fn new(query: &'a Query<'a>, way: Way) -> Self {
        let (divers, nearest) =
            (vec![[(query.rules.copy(query.start), 0)].into()], [Reverse((0, 0))].into());
        Self {
            query,
            way,
            classes: query.rules.new_table(),
            parents: Vec::new(),
            divers,
            next_diver: 0,
            nearest,
        }
    }

    /// Goes on until it has visited so many positions in all.
    pub(super) fn run(&mut self, most_positions: usize) -> Result<Found, Stop> {
        self.query.job.phase("looking for any solution", None);
        while self.parents.len() < most_positions {
            let diver = self.next_diver;
            for _ in 0..TURN {
                let Some((position, parent)) = self.next_lead(diver) else { break };
                if let Some(end) = self.visit(diver, position.lend(), parent)? {
                    return Ok(Ok(self.moves_to(end)));
                }
            }
            self.query.job.advance(TURN as u64)?;
            let has_leads = match self.way {
                Way::ByLowerBound => !self.nearest.is_empty(),
                _ => self.divers.iter().any(|leads| !leads.is_empty()),
            };
            if !has_leads {
                return Ok(Err(Miss::Unsolvable));
            }
            if self.way == Way::AnyOrder {
                self.pass_turn();
            }
        }
        Ok(Err(Miss::Undecided))
    }

    /// After each round a new diver takes over the shallowest lead of one of the others.
    fn pass_turn(&mut self) {
        self.next_diver = (self.next_diver + 1) % self.divers.len();
        if self.next_diver == 0 {
            let shallowest =
                self.divers.iter_mut().min_by_key(|leads| leads.front().map_or(Id::MAX, |it| it.1));
            let lead = shallowest.and_then(VecDeque::pop_front);
            self.divers.push(lead.into_iter().collect());
        }
    }

    fn next_lead(&mut self, diver: usize) -> Option<Lead> {
        match self.way {
            Way::ByLowerBound => {
                self.nearest.pop().map(|Reverse((_, lead))| self.divers[0][lead].clone())
            }
            _ => self.divers[diver].pop_back(),
        }
    }

    /// The position's class, if it is solved.
    fn visit(&mut self, diver: usize, position: Lent, parent: Id) -> Result<Option<Id>, Stop> {
        let Query { rules, job, hooks, .. } = *self.query;
        let class =
            (hooks.merge || hooks.canonical).then(|| rules.class(position, hooks.classing()));
        let class = class.as_ref().map_or(position, Datum::lend);
        if self.classes.find(class).is_some() {
            return job.check().map(|()| None);
        }
        let id = self.classes.push(job, class)?;
        self.parents.push(parent);
        if rules.is_solved(position) {
            return Ok(Some(id));
        }
        if id.is_multiple_of(CHECK_EVERY) {
            let hooks = Hooks { goals: false, ..hooks };
            audit::spot_check(Setting { rules, job, hooks }, position)?;
        }
        if hooks.unsolvable && rules.unsolvable(position).is_some() {
            return Ok(None);
        }
        let mut moves: Vec<_> = rules.moves(position).collect();
        match diver {
            0 => moves.reverse(),
            1 => {}
            _ => moves.sort_by_cached_key(|mv| hash(&(mv, diver))),
        }
        let leads = &mut self.divers[diver];
        for after in moves.iter().map(|mv| rules.play(position, mv)) {
            make_room::<Lead>(job, leads.len(), leads.capacity())?;
            if self.way == Way::ByLowerBound {
                self.nearest.push(Reverse((self.query.lower_bound(after.lend()), leads.len())));
            }
            leads.push_back((after, id));
        }
        Ok(None)
    }

    fn moves_to(&self, end: Id) -> Vec<Datum> {
        let chain = std::iter::successors(Some(end), |&id| Some(self.parents[id as usize]));
        let mut chain: Vec<_> =
            chain.take_while(|&id| id != 0).map(|id| self.classes.get(id)).collect();
        chain.reverse();
        self.query.moves_through(&chain, self.query.hooks.classing())
    }
}
