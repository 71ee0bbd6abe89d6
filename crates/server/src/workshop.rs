//! Does each request's work in its turn and within a budget, and keeps puzzles' tables between them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use outwit_page::{Action, Call, Host};
use outwit_query::{Error, Instance, Result};
use outwit_registry::host::Registry;
use outwit_registry::{Job, Stop};
use outwit_system::{Supervisor, default_memory};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::{OnceCell, Semaphore};

use crate::questions::Questions;

const DEFAULT_TIME: Duration = Duration::from_secs(20);
const DEFAULT_MEMORY: u64 = 1 << 30;
/// What a move or a hint may take, unless a request may take less.
const QUICK_MEMORY: u64 = 512 << 20;
const MOST_KEPT: usize = 64;
const MOST_KEPT_BYTES: u64 = 256 << 20;

/// Requests wait only behind their like, first come first served, so that a move never waits for
/// somebody else's long question.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Moves,
    Hints,
    Questions,
}

impl Lane {
    pub(crate) fn of(action: Action) -> Self {
        match action {
            Action::Game | Action::Preview => Self::Moves,
            Action::Hint | Action::Optimum => Self::Hints,
            _ => Self::Questions,
        }
    }
}

/// An instance that nobody is using, with what its requests have taken.
struct Kept {
    key: String,
    instance: Instance,
    bytes: u64,
}

pub(crate) struct Workshop {
    pub(crate) registry: Registry,
    pub(crate) questions: Questions,
    pub(crate) gallery: OnceCell<String>,
    host: Host,
    supervisor: Supervisor,
    /// For each lane, the memory of a request, and the places for those at work.
    lanes: [(u64, Arc<Semaphore>); 3],
    /// The most recently used is last.
    kept: Mutex<VecDeque<Kept>>,
}

impl Workshop {
    pub(crate) fn new(registry: Registry, mut supervisor: Supervisor, host: Host) -> Self {
        let budget = &mut supervisor.budget;
        budget.time.get_or_insert(DEFAULT_TIME + 2 * host.patience.time);
        let memory = *budget.memory.get_or_insert_with(|| DEFAULT_MEMORY.min(default_memory() / 3));
        let threads = *budget.threads.get_or_insert(1);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let lane = |memory: u64, most: usize| {
            let fitting = default_memory() / 3 / memory.max(1);
            (memory, Arc::new(Semaphore::new(fitting.clamp(1, most.max(1) as u64) as usize)))
        };
        // Moves and hints stop by the clock, so more of them can share a core.
        let quick = || lane(memory.min(QUICK_MEMORY), 2 * cores);
        let lanes = [quick(), quick(), lane(memory, cores / threads)];
        let (questions, gallery, kept) = Default::default();
        Self { registry, questions, gallery, host, supervisor, lanes, kept }
    }

    pub(crate) fn job(&self, lane: Lane) -> Job {
        let mut budget = self.supervisor.budget;
        budget.memory = Some(self.lanes[lane as usize].0);
        Job::new(budget)
    }

    /// Waits for a place in the lane. The job's time starts only then.
    pub(crate) async fn run<T: Send + 'static>(
        self: Arc<Self>,
        lane: Lane,
        job: Job,
        work: impl FnOnce(&Self, &Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = self.lanes[lane as usize].1.clone().acquire_owned().await;
        let supervised = move || {
            self.supervisor.clone().run(&job, move |job| {
                // Work that is left behind holds its place until it really ends.
                let _place = place;
                work(&self, job)
            })
        };
        let lost =
            |error: tokio::task::JoinError| Error::from(Stop::broken_rules(error.to_string()));
        tokio::task::spawn_blocking(supervised).await.map_err(lost)?
    }

    /// An instance serves one request at a time, since its engines would make a second one wait.
    pub(crate) fn answer(&self, action: Action, request: &Call, job: &Job) -> Result<Value> {
        let setup = request.setup(&self.registry)?;
        let key = request.instance_key(&setup);
        let mut kept = match self.take(&key) {
            Some(kept) => kept,
            None => Kept { key, instance: setup.build()?, bytes: 0 },
        };
        let room = job.budget().memory.unwrap_or(u64::MAX);
        let answer = request.answer(action, setup, kept.instance.clone(), job, self.host);
        kept.bytes += room - job.memory_left();
        self.keep(kept);
        answer
    }

    fn take(&self, key: &str) -> Option<Kept> {
        let mut all = self.kept.lock();
        let index = all.iter().rposition(|kept| kept.key == key)?;
        all.remove(index)
    }

    fn keep(&self, kept: Kept) {
        if kept.bytes > MOST_KEPT_BYTES / 2 {
            return;
        }
        let (mut dropped, mut all) = (Vec::new(), self.kept.lock());
        all.push_back(kept);
        while all.len() > MOST_KEPT || all.iter().map(|it| it.bytes).sum::<u64>() > MOST_KEPT_BYTES
        {
            dropped.push(all.pop_front());
        }
    }
}
