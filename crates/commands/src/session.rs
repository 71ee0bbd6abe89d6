//! What every command works with.

use std::path::PathBuf;

use outwit_query::{Result, stopped_json};
use outwit_registry::host::Registry;
use outwit_registry::{Budget, Job, Stop};
use outwit_system::{Interrupt, Supervisor, default_memory};

use crate::args::options::Common;
use crate::terminal::{progress, say};

pub(crate) struct Session {
    pub(crate) registry: Registry,
    /// Shows each job's progress.
    pub(crate) supervisor: Supervisor,
    /// The budget as the user gave it, with no default.
    pub(crate) given_budget: Budget,
    pub(crate) json: bool,
    /// The files that the loaded rules were made from.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) force: bool,
}

impl Session {
    pub(crate) fn new(registry: Registry, common: &Common, interrupt: Interrupt) -> Self {
        let given_budget = common.budget();
        let mut budget = given_budget;
        budget.memory.get_or_insert_with(default_memory);
        let supervisor = Supervisor { budget, interrupt, watcher: Some(progress), host: None };
        Self {
            registry,
            supervisor,
            given_budget,
            json: common.json,
            sources: Vec::new(),
            force: common.force,
        }
    }

    /// For jobs that run side by side, or that print as they go.
    pub(crate) fn quiet(&self) -> Supervisor {
        Supervisor { watcher: None, ..self.supervisor.clone() }
    }

    /// Does some work within the budget.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.supervisor.run(&self.supervisor.job(), work)
    }

    /// As [`run`](Self::run), for a command whose JSON says what is known when it is stopped.
    pub(crate) fn answer<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let job = self.supervisor.job();
        self.supervisor.run(&job, work).inspect_err(|error| {
            if let (Stop::Budget(limit), true) = (error.stop(), self.json) {
                let _ = say(stopped_json(limit, &job.known()).to_string());
            }
        })
    }
}
