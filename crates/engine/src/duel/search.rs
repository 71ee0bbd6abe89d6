//! One thread's alpha-beta search, with a null window: does a position's score reach a target?
//!
//! Only finished proofs are stored, and no position is judged by the way that it was reached, so
//! the table is right even where positions repeat. There the search runs ever deeper, and gives up.
//! Threads search the same tree, and each puts off the moves that another is working on.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use outwit_core::{Duel, Job, Outlook, Stop};
use outwit_kit::Grundy;

use super::audit;
use super::learning::{Learning, Words};
use super::rules::Hooks;
use super::score::{self, Bounds, MATE, Score, one_move_earlier, target_after_move};
use super::table::{Access, Key};
use crate::Datum;
use crate::tables::hash;

/// A deeper search is left to retrograde analysis.
pub(super) const MOST_DEPTH: usize = 1000;
/// How many nodes are searched between looks at the job.
const NODES_PER_REPORT: u64 = 256;
/// How many between checks of the hooks.
const NODES_PER_AUDIT: u64 = 1 << 14;
/// From this logarithm of the nodes, a search is worth keeping other threads away from.
const SHARED_EFFORT: u16 = 4;
/// From this one, it is worth counting the replies to each move, up to so many.
const COUNTING_EFFORT: u16 = 3;
const MOST_COUNTED: usize = 100;
/// Children are looked up so many at a time: enough for prefetching to pay, and few enough that a
/// known refutation spares playing the rest.
const LOOKED_UP_TOGETHER: usize = 8;

/// Why a search has no answer.
#[derive(Debug)]
pub(super) enum Halt {
    /// Another thread has the answer, or the table must grow.
    Paused,
    TooDeep,
    /// It has taken the nodes that it was allowed.
    Spent,
    Stopped(Box<Stop>),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop.into())
    }
}

/// What the threads of one search share, besides the table.
pub(super) struct Team<'a, D: Duel> {
    pub(super) duel: &'a D,
    pub(super) job: &'a Job,
    pub(super) grundy: Option<&'a Grundy<D>>,
    pub(super) hooks: Hooks,
    /// A thread pauses after so many.
    pub(super) most_nodes: u64,
    pub(super) is_paused: AtomicBool,
    /// How many positions the table has taken, and may take before it grows.
    pub(super) entered: AtomicU64,
    pub(super) room: u64,
    /// By hash, the positions that threads are working on. Empty for one thread.
    pub(super) busy: &'a [AtomicU32],
}

/// A canonical position that has not ended.
#[derive(Clone)]
pub(super) struct Node<T> {
    position: T,
    key: Key,
    /// The least score of any win here.
    slowest: i16,
    /// What was known of it at a glance.
    glanced: Bounds,
}

struct Child<T> {
    node: Node<T>,
    /// The greatest is tried first.
    rank: i64,
    slot: u16,
    /// A byte of its move's hash.
    name: u8,
}

pub(super) struct Searcher<'a, D: Duel> {
    team: &'a Team<'a, D>,
    table: Access<'a, D::Position>,
    learning: &'a mut Learning,
    /// The untried children of each position on the path.
    children: Vec<Child<D::Position>>,
    /// By a byte of its hash, how often a move is on the path.
    played: [u16; 256],
    pub(super) nodes: u64,
    entered: u64,
}

/// What the moves of a position have shown so far.
struct Tally {
    target: Score,
    /// The best bound of any move.
    best: Score,
}

impl Tally {
    /// Takes a bound that settles a child, and says whether its move reaches the target.
    #[inline]
    fn take(&mut self, bound: Score) -> bool {
        self.best = self.best.max(one_move_earlier(bound));
        self.best >= self.target
    }
}

impl<D: Duel> Team<'_, D> {
    /// What is known at a glance of a position that has not ended.
    #[inline]
    pub(super) fn glance(&self, position: &D::Position) -> (Bounds, Score) {
        let mut outlook =
            if self.hooks.outlook { self.duel.outlook(position) } else { Outlook::default() };
        if let Some(value) = self.grundy.and_then(|grundy| grundy.known(self.duel, position)) {
            outlook = if value == 0 { outlook.loses() } else { outlook.wins() };
        }
        score::of_outlook(outlook)
    }

    #[inline]
    fn node(
        &self,
        position: D::Position,
        glanced: Bounds,
        slowest: Score,
        is_light: bool,
    ) -> Node<D::Position> {
        let position = if self.hooks.canonical { self.duel.canonical(position) } else { position };
        Node {
            key: Key { hash: hash(&position), is_light },
            position,
            slowest: slowest as i16,
            glanced,
        }
    }

    fn mark(&self, hash: u64) -> (&AtomicU32, u32) {
        (&self.busy[(hash >> 32) as usize % self.busy.len()], hash as u32 | 1)
    }
}

impl<'a, D: Duel> Searcher<'a, D> {
    pub(super) fn new(
        team: &'a Team<'a, D>,
        table: Access<'a, D::Position>,
        learning: &'a mut Learning,
    ) -> Self {
        Self { team, table, learning, children: Vec::new(), played: [0; 256], nodes: 0, entered: 0 }
    }

    /// Bounds that settle whether a position that has not ended reaches the target.
    pub(super) fn test(&mut self, position: &D::Position, target: Score) -> Result<Bounds, Halt> {
        let (bounds, slowest) = self.team.glance(position);
        let node = self.team.node(position.clone(), bounds, slowest, false);
        let bounds = bounds.and(self.table.find(&node.position, node.key));
        if bounds.settle(target).is_some() {
            return Ok(bounds);
        }
        let found = self.search(&node, target, 0);
        self.team.entered.fetch_add(self.entered, Relaxed);
        Ok(bounds.and(Bounds::shown(found?, target)))
    }

    /// A lower bound if the score reaches the target, and otherwise an upper one.
    fn search(
        &mut self,
        node: &Node<D::Position>,
        target: Score,
        depth: usize,
    ) -> Result<Score, Halt> {
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_REPORT) {
            self.report(&node.position)?;
        }
        if depth >= MOST_DEPTH {
            return Err(Halt::TooDeep);
        }
        self.table.prefetch_bucket(node.key);
        // Where every win is quick enough, only the outcome is at stake.
        let slowest = Score::from(node.slowest);
        let asked =
            if (1 - slowest..=slowest).contains(&target) { target.clamp(0, 1) } else { target };
        let (first, mut tally) = (self.children.len(), Tally { target: asked, best: -MATE });
        let is_shortlisted = self.team.hooks.shortlist && (0..=1).contains(&asked);
        if !self.list(&node.position, is_shortlisted, depth, &mut tally) {
            self.try_children(node, first, depth, &mut tally)?;
        }
        self.children.truncate(first);
        if is_shortlisted && tally.best < asked {
            // A move that was left out may lose more slowly.
            tally.best = tally.best.max(-1);
        }
        let work = (self.nodes - nodes_before).ilog2() as u8 + 1;
        self.learning.spent(depth, work);
        let shown = Bounds::shown(tally.best, asked).without_gap(slowest);
        let (known, is_new) = self.table.store(&node.position, node.key, shown, work);
        self.entered += u64::from(is_new);
        if known.and(node.glanced).is_empty() {
            return Err(self.contradiction(&node.position));
        }
        Ok(if tally.best >= asked { known.least } else { known.most }.into())
    }

    /// Lists the children that neither a glance nor the table settles. Says whether one
    /// reaches the target.
    #[inline]
    fn list(
        &mut self,
        position: &D::Position,
        is_shortlisted: bool,
        depth: usize,
        tally: &mut Tally,
    ) -> bool {
        let (team, duel, target) = (self.team, self.team.duel, target_after_move(tally.target));
        let (words, mut recalled) = (Words::of(position), self.children.len());
        let is_light = self.table.has_light_part() && self.learning.is_light(depth + 1);
        let mut consider = |mv: D::Move| {
            let after = duel.play(position, &mv);
            if let Some(outcome) = duel.outcome(&after) {
                return tally.take(score::of_ending(outcome));
            }
            let (bounds, slowest) = team.glance(&after);
            if let Some(bound) = bounds.settle(target) {
                return tally.take(bound);
            }
            let (move_hash, footprint) = (hash(&mv), words.footprint(&Words::of(&after)));
            let name = (move_hash >> 48) as u8;
            // With no footprint, a move is told from its namesakes by how many came before it.
            let place =
                if footprint == 0 { self.played[usize::from(name)].into() } else { footprint };
            let slot = Learning::slot(hash(&(move_hash, place)), depth);
            let node = team.node(after, bounds, slowest, is_light);
            self.table.prefetch_tags(node.key);
            let rank = (i64::from(duel.promise(position, &mv)) << 32)
                + i64::from(self.learning.merit(slot));
            self.children.push(Child { node, rank, slot, name });
            if self.children.len() - recalled < LOOKED_UP_TOGETHER {
                return false;
            }
            let is_reached = self.recall(recalled, tally);
            recalled = self.children.len();
            is_reached
        };
        let is_reached = match is_shortlisted {
            true => duel.shortlist(position).any(&mut consider),
            false => duel.moves(position).any(&mut consider),
        };
        is_reached || self.recall(recalled, tally)
    }

    /// With no better guess, a move that leaves few replies is quick to prove.
    fn count_replies(&mut self, first: usize) {
        for child in &mut self.children[first..] {
            let replies = self.team.duel.moves(&child.node.position).take(MOST_COUNTED).count();
            child.rank -= (replies as i64) << 24;
        }
    }

    /// Drops the children that the table settles. Says whether one reaches the target.
    #[inline]
    fn recall(&mut self, first: usize, tally: &mut Tally) -> bool {
        let (target, mut kept) = (target_after_move(tally.target), first);
        for index in first..self.children.len() {
            let node = &self.children[index].node;
            match self.table.find(&node.position, node.key).settle(target) {
                Some(bound) if tally.take(bound) => return true,
                Some(_) => {}
                None => {
                    self.children.swap(kept, index);
                    kept += 1;
                }
            }
        }
        self.children.truncate(kept);
        false
    }

    fn try_children(
        &mut self,
        node: &Node<D::Position>,
        first: usize,
        depth: usize,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        let (target, end) = (target_after_move(tally.target), self.children.len());
        let is_shared =
            !self.team.busy.is_empty() && self.learning.effort(depth + 1) >= SHARED_EFFORT;
        if !self.team.hooks.promise
            && end - first > 1
            && self.learning.effort(depth) >= COUNTING_EFFORT
        {
            self.count_replies(first);
        }
        for next in first..end {
            let best = self.best_untried(next..end, is_shared && next > first);
            self.children[next..=best].rotate_right(1);
            let (child, nodes_before) = (self.children[next].node.clone(), self.nodes);
            // Searching an earlier child may have settled this one.
            let known = (next > first).then(|| self.table.find(&child.position, child.key));
            let name = usize::from(self.children[next].name);
            self.played[name] += 1;
            let bound = match known.and_then(|known| known.settle(target)) {
                Some(bound) => bound,
                None if is_shared => self.search_marked(&child, target, depth + 1)?,
                None => self.search(&child, target, depth + 1)?,
            };
            self.played[name] -= 1;
            if tally.take(bound) {
                let weight = (self.nodes - nodes_before + 1).ilog2() as i32 + 1;
                if let [failed @ .., settled] = &self.children[first..=next]
                    && !failed.is_empty()
                {
                    self.learning.credit(settled.slot, weight);
                    failed.iter().for_each(|child| self.learning.credit(child.slot, -weight));
                }
                break;
            }
            if let Some(bound) = is_shared
                .then(|| self.table.find(&node.position, node.key).settle(tally.target))
                .flatten()
            {
                tally.best = bound;
                break;
            }
        }
        Ok(())
    }

    /// The first of the best, or of the best that no other thread is working on.
    #[inline]
    fn best_untried(&self, untried: std::ops::Range<usize>, avoids_busy: bool) -> usize {
        let rank = |&index: &usize| {
            let Child { node, rank, .. } = &self.children[index];
            let is_busy = avoids_busy && {
                let (mark, value) = self.team.mark(node.key.hash);
                mark.load(Relaxed) == value
            };
            if is_busy { i64::MIN } else { *rank }
        };
        untried.rev().max_by_key(rank).expect("a child is left")
    }

    fn search_marked(
        &mut self,
        node: &Node<D::Position>,
        target: Score,
        depth: usize,
    ) -> Result<Score, Halt> {
        let (mark, value) = self.team.mark(node.key.hash);
        mark.store(value, Relaxed);
        let found = self.search(node, target, depth);
        mark.store(0, Relaxed);
        found
    }

    #[cold]
    fn contradiction(&self, position: &D::Position) -> Halt {
        audit::contradiction(self.team.duel, self.team.hooks, &Datum::new(position.clone())).into()
    }

    #[cold]
    fn report(&mut self, position: &D::Position) -> Result<(), Halt> {
        let team = self.team;
        team.job.advance(NODES_PER_REPORT)?;
        if self.nodes.is_multiple_of(NODES_PER_AUDIT) {
            audit::one_step(team.duel, team.hooks, &Datum::new(position.clone()))?;
        }
        let is_full =
            team.entered.fetch_add(std::mem::take(&mut self.entered), Relaxed) >= team.room;
        let is_spent = self.nodes >= team.most_nodes;
        if is_full || is_spent || team.is_paused.load(Relaxed) { Err(Halt::Paused) } else { Ok(()) }
    }
}
