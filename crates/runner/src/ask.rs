//! One question within a budget, from the reading of it to the answer.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use outwit_query::{Place, Report, Request, Result, Spell, Task};
use outwit_registry::{Job, Stop};
use outwit_system::Supervisor;

use crate::command::spell;

/// The whole of a text file.
pub fn read(path: &Path) -> Result<Place> {
    Ok(Place::new(path.display().to_string(), outwit_system::read_text(path)?))
}

/// A question that made sense, and what came of it.
pub struct Answered {
    /// The question.
    pub task: Task,
    /// Its answer, or what was known when the budget ran out.
    pub report: Result<Report>,
}

/// Answers the question that `read` gives.
pub fn ask(
    supervisor: &Supervisor,
    read: impl FnOnce() -> Result<Request> + Send + 'static,
) -> Result<Report> {
    ask_prepared(supervisor, &supervisor.job(), read, |_, _| Ok(()))?.report
}

/// As [`ask`], where the commands that the answer holds are for a reader, and are not stored.
pub fn ask_spelled(
    supervisor: &Supervisor,
    job: &Job,
    spell: Spell,
    read: impl FnOnce() -> Result<Request> + Send + 'static,
) -> Result<Answered> {
    answer(supervisor, job, move |_| read()?.prepare(spell))
}

/// As [`ask`], calling `prepare` once the question is known to make sense.
pub fn ask_prepared(
    supervisor: &Supervisor,
    job: &Job,
    read: impl FnOnce() -> Result<Request> + Send + 'static,
    prepare: impl FnOnce(&Task, &Job) -> Result<()> + Send + 'static,
) -> Result<Answered> {
    answer(supervisor, job, move |job| {
        let task = read()?.prepare(spell)?;
        prepare(&task, job).map(|()| task)
    })
}

fn answer(
    supervisor: &Supervisor,
    job: &Job,
    task: impl FnOnce(&Job) -> Result<Task> + Send + 'static,
) -> Result<Answered> {
    let kept = Arc::new(OnceLock::new());
    let shared = Arc::clone(&kept);
    let answered = supervisor.run(job, move |job| {
        let task = task(job)?;
        shared.get_or_init(|| task).answer(job)
    });
    let Some(task) = kept.get().cloned() else {
        return Err(answered.err().expect("only a question that was prepared is answered"));
    };
    let report = answered.or_else(|error| match error.stop() {
        Stop::Budget(limit) => Ok(task.stopped(job, limit.clone())),
        _ => Err(error),
    });
    Ok(Answered { task, report })
}
