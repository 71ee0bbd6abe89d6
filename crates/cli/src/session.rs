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
    /// The Python files that were loaded.
    pub(crate) files: Vec<String>,
    /// The files that their rules were made from.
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
            files: Vec::new(),
            sources: Vec::new(),
            force: common.force,
        }
    }

    /// What a command that is suggested must end with, to know the same puzzles.
    pub(crate) fn load_flags(&self) -> String {
        let quoted = self.files.iter().flat_map(|file| shlex::try_quote(file));
        quoted.map(|file| format!(" --load {file}")).collect()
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
