//! Runs the search on every thread, grows its table, and narrows bounds to an exact score.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use outwit_core::{Duel, Job, Stop, catching};
use outwit_kit::Grundy;
use parking_lot::Mutex;

use super::learning::Learning;
use super::rules::{Hooks, Rules};
use super::score::{self, Bounds, MATE, Score};
use super::search::{Halt, MOST_DEPTH, Searcher, Team};
use super::table::Table;
use crate::Datum;
use crate::threads::each_thread;

/// The other threads are woken only for a search that enters this many positions.
const WORTH_SHARING: u64 = 1 << 11;
/// A test of a length is dear from so many nodes, if they are also a fair share of all so far.
const DEAR_TEST: u64 = 100_000;
const BUSY_MARKS: usize = 1 << 14;

/// A search of one duel, which keeps its table.
pub(super) trait Search: Send {
    /// Bounds that settle whether a position reaches the target.
    fn test(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        position: &Datum,
        target: Score,
    ) -> Result<Bounds, Halt>;

    /// From now on it knows outcomes by their Grundy values. It declines a game with no end.
    fn use_grundy(&mut self, rules: &dyn Rules, job: &Job, root: &Datum) -> Result<(), Stop>;

    /// The hooks that it calls.
    fn hooks(&self) -> Hooks;

    /// How many nodes it has searched.
    fn nodes(&self) -> u64;

    /// From now on it keeps to one thread, and is spent after about so many more nodes.
    fn allow(&mut self, nodes: u64);
}

pub(super) struct AlphaBeta<D: Duel> {
    table: Table<D::Position>,
    /// One for each thread.
    learnings: Vec<Mutex<Learning>>,
    busy: Vec<AtomicU32>,
    hooks: Hooks,
    grundy: Option<Grundy<D>>,
    nodes: u64,
    most_nodes: u64,
}

impl<D: Duel> Search for AlphaBeta<D> {
    fn test(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        position: &Datum,
        target: Score,
    ) -> Result<Bounds, Halt> {
        if let Some(score) = rules.outcome(position).map(score::of_ending) {
            return Ok(Bounds::new(score, score));
        }
        let (duel, position) = (rules.typed::<D>(), position.get());
        if let Some(grundy) = &mut self.grundy {
            grundy.value(duel, job, position)?;
        }
        let mut threads = None;
        while self.nodes < self.most_nodes {
            self.table.make_room(job)?;
            match self.attempt(duel, job, position, target, threads) {
                Err(Halt::Paused) if self.most_nodes < u64::MAX => threads = Some(1),
                Err(Halt::Paused) => threads = Some(rayon::current_num_threads()),
                found => return found,
            }
        }
        Err(Halt::Spent)
    }

    fn use_grundy(&mut self, rules: &dyn Rules, job: &Job, root: &Datum) -> Result<(), Stop> {
        let mut grundy = Grundy::default();
        grundy.value(rules.typed(), job, root.get())?;
        self.grundy = Some(grundy);
        Ok(())
    }

    fn hooks(&self) -> Hooks {
        Hooks { parts: self.grundy.is_some(), ..self.hooks }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn allow(&mut self, nodes: u64) {
        self.most_nodes = self.nodes + nodes;
    }
}

impl<D: Duel> AlphaBeta<D> {
    pub(super) fn new(root: D::Position, hooks: Hooks) -> Self {
        Self {
            table: Table::new(root),
            learnings: Vec::new(),
            busy: (0..BUSY_MARKS).map(|_| AtomicU32::new(0)).collect(),
            hooks,
            grundy: None,
            nodes: 0,
            most_nodes: u64::MAX,
        }
    }

    /// With no number of threads, a short attempt on one.
    fn attempt(
        &mut self,
        duel: &D,
        job: &Job,
        position: &D::Position,
        target: Score,
        threads: Option<usize>,
    ) -> Result<Bounds, Halt> {
        let Table { entered, room, .. } = self.table;
        let room = threads.map_or(room.min(entered + WORTH_SHARING), |_| room);
        let threads = threads.unwrap_or(1);
        while self.learnings.len() < threads {
            self.learnings.push(Mutex::new(Learning::new(MOST_DEPTH)));
        }
        let team = Team {
            duel,
            job,
            grundy: self.grundy.as_ref(),
            hooks: self.hooks,
            most_nodes: self.most_nodes - self.nodes,
            is_paused: false.into(),
            entered: entered.into(),
            room,
            busy: if threads > 1 { &self.busy } else { &[] },
        };
        let outcome = Mutex::new((Err(Halt::Paused), self.nodes));
        let run = |thread: usize, table| {
            let learning = &mut *self.learnings[thread].lock();
            let mut searcher = Searcher::new(&team, table, learning);
            let found = catching(|| searcher.test(position, target))
                .unwrap_or_else(|stop| Err(stop.into()));
            team.is_paused.store(true, Relaxed);
            let (result, nodes) = &mut *outcome.lock();
            *nodes += searcher.nodes;
            if matches!(result, Err(Halt::Paused)) {
                *result = found;
            }
        };
        match threads {
            1 => run(0, self.table.alone()),
            _ => each_thread(threads, &|thread| run(thread, self.table.shared(thread))),
        }
        self.table.entered = team.entered.into_inner();
        let (found, nodes) = outcome.into_inner();
        self.nodes = nodes;
        found
    }
}

impl dyn Search {
    /// The exact score: first the outcome, and then the length by halving. Once a win is slow to rule
    /// out, it gallops from the known win instead, which spares the dear refutations on the way.
    pub(super) fn score(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        position: &Datum,
    ) -> Result<Score, Halt> {
        let (mut bounds, mut stride) = (Bounds::new(-MATE, MATE), 0);
        while bounds.least < bounds.most {
            let (least, most) = (Score::from(bounds.least), Score::from(bounds.most));
            // With no length in hand, short ones come first, since they are quick to refute.
            let twice_as_long = |score: Score| MATE - 2 * (MATE - score) - 2;
            let target = match (least, most) {
                (..=0, 1..) => 1,
                (..=-1, 0) => 0,
                (1.., _) if stride > 0 => ((least + most + 1) / 2).min(least + stride),
                (1.., _) => ((least + most + 1) / 2).max(twice_as_long(most)),
                _ => ((least + most + 2) / 2 - 1).max(least + 1).min(1 - twice_as_long(-least)),
            };
            if target.abs() > 1 && MATE - target.abs() > 4 * MOST_DEPTH as Score {
                return Err(Halt::TooDeep);
            }
            let before = self.nodes();
            bounds = bounds.and(self.test(rules, job, position, target)?);
            let has_length = least > MATE - 4 * MOST_DEPTH as Score;
            let was_dear = has_length && self.nodes() - before > DEAR_TEST.max(before / 16);
            stride = (2 * stride).clamp(was_dear.into(), MATE);
        }
        if bounds.is_empty() {
            return Err(super::audit::contradiction(rules, self.hooks(), position).into());
        }
        if bounds.least.abs() == 1 { Err(Halt::TooDeep) } else { Ok(bounds.least.into()) }
    }
}
