//! One question within a budget, from the reading of it to the answer.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use outwit_query::{Diagnosis, Place, Report, Request, Result, Spell, Task};
use outwit_registry::{Job, Stop};
use outwit_system::{Interrupt, Supervisor};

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

/// As [`ask`], for a reader: the commands that the answer holds are not stored, and a job that is
/// stopped says why.
pub fn ask_spelled(
    supervisor: &Supervisor,
    job: &Job,
    spell: impl Spell,
    read: impl FnOnce() -> Result<Request> + Send + 'static,
) -> Result<Answered> {
    ask_streaming(supervisor, job, spell, read, Task::answer)
}

/// The same, where `work` answers the task.
pub fn ask_streaming(
    supervisor: &Supervisor,
    job: &Job,
    spell: impl Spell,
    read: impl FnOnce() -> Result<Request> + Send + 'static,
    work: impl FnOnce(&Task, &Job) -> Result<Report> + Send + 'static,
) -> Result<Answered> {
    answer(
        supervisor,
        job,
        move |_| read()?.prepare(spell),
        work,
        |task| diagnose(supervisor, job, task),
    )
}

fn diagnose(supervisor: &Supervisor, stopped: &Job, task: &Task) -> Diagnosis {
    const MOST_TIME: Duration = Duration::from_millis(400);
    static BEGAN: OnceLock<Instant> = OnceLock::new();
    let mut brief =
        Supervisor { interrupt: Interrupt::default(), watcher: None, ..supervisor.clone() };
    brief.budget.time = Some(MOST_TIME);
    let with = |clock| {
        let (task, stopped) = (task.clone(), stopped.clone());
        brief.run(&brief.job(), move |job| task.diagnose(job, &stopped, clock))
    };
    // The rules may be too slow even to measure.
    let measured = with(Some(|| BEGAN.get_or_init(Instant::now).elapsed()));
    measured.or_else(|_| with(None)).unwrap_or_default()
}

/// As [`ask`], calling `prepare` once the question is known to make sense.
pub fn ask_prepared(
    supervisor: &Supervisor,
    job: &Job,
    read: impl FnOnce() -> Result<Request> + Send + 'static,
    prepare: impl FnOnce(&Task, &Job) -> Result<()> + Send + 'static,
) -> Result<Answered> {
    let task = move |job: &Job| {
        let task = read()?.prepare(spell)?;
        prepare(&task, job).map(|()| task)
    };
    answer(supervisor, job, task, Task::answer, |_| Diagnosis::default())
}

fn answer(
    supervisor: &Supervisor,
    job: &Job,
    task: impl FnOnce(&Job) -> Result<Task> + Send + 'static,
    work: impl FnOnce(&Task, &Job) -> Result<Report> + Send + 'static,
    diagnose: impl FnOnce(&Task) -> Diagnosis,
) -> Result<Answered> {
    let kept = Arc::new(OnceLock::new());
    let shared = Arc::clone(&kept);
    let answered = supervisor.run(job, move |job| {
        let task = task(job)?;
        work(shared.get_or_init(|| task), job)
    });
    let Some(task) = kept.get().cloned() else {
        return Err(answered.err().expect("only a question that was prepared is answered"));
    };
    let report = answered.or_else(|error| match error.stop() {
        Stop::Budget(limit) => Ok(task.stopped(job, limit.clone(), &diagnose(&task))),
        _ => Err(error),
    });
    Ok(Answered { task, report })
}
