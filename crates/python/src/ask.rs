//! A question from the package.

use outwit_query::{Error, Report, Result, Task, check_proof, prove};
use outwit_registry::host::Registry;
use outwit_registry::{Job, Stop, catching};
use outwit_runner::{Answered, Output, ask_spelled, read};
use outwit_system::Supervisor;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::Call;
use crate::interpreter::discard_later;
use crate::own::own_play;
use crate::reply::{Reply, exception};
use crate::spell::spell;
use crate::watch::watching;

/// The answer, with whatever was kept to find it.
enum Found {
    Report(Box<Report>, Box<Task>),
    Reply(Reply),
}

/// The names of the built-in puzzles, each with a sentence.
#[pyfunction]
pub(crate) fn puzzles(py: Python<'_>) -> PyResult<Vec<(&'static str, &'static str)>> {
    let registry = Registry::linked().map_err(|stop| exception(py, &stop.into()))?;
    Ok(registry.entries().map(|entry| (entry.name, entry.summary())).collect())
}

/// Answers a request.
#[pyfunction]
pub(crate) fn ask(py: Python<'_>, request: Call, progress: Option<Py<PyAny>>) -> PyResult<Reply> {
    let (mut call, refuse) = (request, |error: Error| exception(py, &error));
    let (supervisor, has_own_rules) = (call.supervisor().map_err(refuse)?, call.has_own_rules());
    let (registry, job) = (call.registry().map_err(refuse)?, supervisor.job());
    let found = watching(py, progress, || {
        let found = catching(|| match call.question.as_str() {
            "check" => check(call, registry, &supervisor, &job),
            "conform" => conform(&call, &registry, &supervisor, &job),
            _ => report(call, registry, &supervisor, &job),
        })?;
        // After Ctrl-C nobody should wait for a large search to be freed.
        found.map(|found| match found {
            Found::Reply(reply) => (reply, None),
            Found::Report(report, task) => {
                match (supervisor.host, job.check()) {
                    (Some(_), Ok(())) => Python::attach(|_| drop(task)),
                    (Some(_), Err(_)) => discard_later(task),
                    (None, _) => drop(std::thread::spawn(|| drop(task))),
                }
                (Reply::of_report(&report), Some(report))
            }
        })
    })?;
    let (mut reply, report) = match found {
        Ok(found) => found,
        Err(error) => return Reply::of_error(py, &error, &job),
    };
    let story = report.as_ref().and_then(|report| report.story()).filter(|_| has_own_rules);
    reply.play = story.map(|story| own_play(py, &story.play)).transpose()?;
    Ok(reply)
}

fn check(call: Call, registry: Registry, supervisor: &Supervisor, job: &Job) -> Result<Found> {
    supervisor.run(job, move |job| {
        let report = check_proof(&registry, &read(&call.proof.unwrap_or_default())?, job, spell)?;
        Ok(Found::Reply(Reply::new(&report.json(), report.text())))
    })
}

fn conform(call: &Call, registry: &Registry, supervisor: &Supervisor, job: &Job) -> Result<Found> {
    let setup = call.setup(registry)?;
    let given = setup.clone();
    supervisor.run(job, move |_| given.build().map(drop))?;
    let checked = outwit_conform::check(&setup, call.seed().unwrap_or(0), supervisor);
    checked.map_err(|breach| match breach.stopped.clone() {
        Some(limit) => Stop::Budget(limit),
        None => Stop::broken_rules(breach.to_string()),
    })?;
    let (puzzle, summary) = (setup.entry.name, format!("{} conforms", setup.entry.name));
    let json = json!({"question": "conform", "puzzle": puzzle, "holds": true, "summary": summary});
    Ok(Found::Reply(Reply::new(&json, summary)))
}

fn report(call: Call, registry: Registry, supervisor: &Supervisor, job: &Job) -> Result<Found> {
    let (proof, force) = (call.proof.clone(), call.force);
    proof.iter().try_for_each(|path| Output::Proof.check(path, force))?;
    let naming = call.naming.clone();
    let spell = move |phrase: &outwit_query::Phrase| naming.spell(phrase);
    let request = move || call.request(&registry);
    let Answered { task, report } = ask_spelled(supervisor, job, spell, request)?;
    let mut report = report?;
    if let Some(path) = proof.filter(|_| !report.is_stopped()) {
        let task = task.clone();
        let (text, left_out) = supervisor.run(job, move |job| prove(&task, job))?;
        Output::Proof.write(&path, &text, force)?;
        report.notes.extend(left_out);
    }
    Ok(Found::Report(report.into(), task.into()))
}
