//! A question from the package.

use std::path::PathBuf;
use std::time::Duration;

use outwit_query::{
    Error, Given, Report, Request, Result, Setup, StrategySpec, Task, Text, check_proof, prove,
};
use outwit_registry::host::{
    AnyPuzzle, Named, Registration, Registry, StrategyEntry, intern, inventory,
};
use outwit_registry::{AnyStrategy, Budget, Cx, Job, Stop, catching};
use outwit_runner::{Answered, ask_prepared, read, spell};
use outwit_system::{Supervisor, default_memory, write_atomically};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use serde_json::json;

use crate::dialect::ToOwn;
use crate::interpreter::{discard_later, host_alone, host_sharing};
use crate::listing::Listing;
use crate::reply::{Reply, exception};
use crate::strategy::Recipe;
use crate::watch::{watcher, watching};

/// A `Request` of `outwit._request`.
#[derive(FromPyObject)]
pub(crate) struct Call {
    question: String,
    puzzle: String,
    settings: Vec<String>,
    #[pyo3(from_py_with = flags)]
    flags: Vec<(Text, Given)>,
    strategy_file: Option<PathBuf>,
    proof: Option<PathBuf>,
    timeout: Option<f64>,
    memory: Option<String>,
    threads: Option<usize>,
    nodes: Option<u64>,
}

/// From a dict of the question's flags. None and False mean that one is not given.
fn flags(dict: &Bound<'_, PyAny>) -> PyResult<Vec<(Text, Given)>> {
    let mut flags = Vec::new();
    for item in dict.call_method0("items")?.try_iter()? {
        let (name, value): (String, Bound<'_, PyAny>) = item?.extract()?;
        let given = match value.extract::<Vec<String>>() {
            _ if value.is_none() => None,
            _ if value.is_instance_of::<PyBool>() => value.is_truthy()?.then_some(Given::On),
            Ok(items) if !value.is_instance_of::<PyString>() => {
                Some(Given::List(items.into_iter().map(Text::argument).collect()))
            }
            _ => Some(Given::typed(value.str()?)),
        };
        flags.extend(given.map(|given| (Text::argument(name), given)));
    }
    Ok(flags)
}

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

/// Answers a request. `listing` is a puzzle in Python, and `recipe` a strategy for a built-in one.
#[pyfunction]
pub(crate) fn ask(
    py: Python<'_>,
    request: Call,
    listing: Option<Listing>,
    recipe: Option<Recipe>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Reply> {
    let has_python = listing.is_some() || recipe.is_some();
    let refuse = |error: Error| exception(py, &error);
    let (registry, to_own) = registry(&request.puzzle, listing, recipe).map_err(refuse)?;
    let host = if request.question == "conform" { host_sharing } else { host_alone };
    let supervisor = Supervisor {
        watcher: Some(watcher),
        host: has_python.then_some(host),
        ..Supervisor::new(request.budget().map_err(refuse)?)
    };
    let job = supervisor.job();
    let found = watching(py, progress, || {
        let found = catching(|| request.answer(registry, &supervisor, &job))?;
        // After Ctrl-C nobody should wait for a large search to be freed.
        found.map(|found| match found {
            Found::Reply(reply) => (reply, None),
            Found::Report(report, task) => {
                match (has_python, job.check()) {
                    (true, Ok(())) => Python::attach(|_| drop(task)),
                    (true, Err(_)) => discard_later(task),
                    (false, _) => drop(std::thread::spawn(|| drop(task))),
                }
                (Reply::of_report(&report, has_python), Some(report))
            }
        })
    })?;
    let (mut reply, report) = match found {
        Ok(found) => found,
        Err(error) => {
            let Stop::Budget(limit) = error.stop() else { return Err(refuse(error)) };
            return Ok(Reply::stopped(limit, &job.known()));
        }
    };
    let story = report.as_ref().and_then(|report| report.story());
    reply.play = to_own.zip(story).map(|(to_own, story)| to_own(py, &story.play)).transpose()?;
    Ok(reply)
}

fn registry(
    puzzle: &str,
    listing: Option<Listing>,
    recipe: Option<Recipe>,
) -> Result<(Registry, Option<ToOwn>)> {
    let mut registry = Registry::linked()?;
    let (entry, to_own) = listing.map(Listing::register).unzip();
    entry.into_iter().for_each(|entry| registry.replace(entry));
    if let Some(recipe) = recipe {
        let name = Setup::new(&registry, Text::argument(puzzle), Vec::new())?.entry.name;
        let mut entries = inventory::iter::<Registration>().map(|it| (it.0)());
        let mut entry = entries.find(|it| it.name == name).expect("it was linked");
        let (name, maker) = (intern(&recipe.name), recipe.maker());
        let make = Box::new(move |cx: &Cx<AnyPuzzle>| maker(cx).map(AnyStrategy::new));
        entry
            .strategies
            .insert(0, Named { name, about: "", item: StrategyEntry { make, side: None } });
        registry.replace(entry);
    }
    Ok((registry, to_own))
}

impl Call {
    fn budget(&self) -> Result<Budget> {
        let time = self.timeout.map(Duration::try_from_secs_f64).transpose();
        let memory = self.memory.as_deref().map(str::parse::<bytesize::ByteSize>).transpose();
        let mut budget = Budget::default();
        budget.time = time.map_err(|_| Error::input("`timeout` must be a number of seconds"))?;
        let memory =
            memory.map_err(|_| Error::input("`memory` must be bytes, or as in \"4GiB\""))?;
        budget.memory = Some(memory.map_or_else(default_memory, |size| size.0));
        (budget.threads, budget.nodes) = (self.threads, self.nodes);
        Ok(budget)
    }

    fn request(&self, registry: &Registry) -> Result<Request> {
        let setup = Setup::of_words(registry, &self.puzzle, &self.settings)?;
        let mut request = Request::new(setup, &Text::argument(&self.question))?;
        self.flags.iter().try_for_each(|(name, given)| request.set(name, given.clone()))?;
        if let Some(path) = &self.strategy_file {
            request.strategy = Some(StrategySpec::file(&path.display().to_string(), read(path)?)?);
        }
        Ok(request)
    }

    fn answer(self, registry: Registry, supervisor: &Supervisor, job: &Job) -> Result<Found> {
        match self.question.as_str() {
            "check" => supervisor.run(job, move |job| {
                let proof = read(&self.proof.unwrap_or_default())?;
                let report = check_proof(&registry, &proof, job, spell)?;
                Ok(Found::Reply(Reply::new(&report.json(), report.text())))
            }),
            "conform" => self.conform(&registry, supervisor, job),
            _ => self.report(registry, supervisor, job),
        }
    }

    fn conform(self, registry: &Registry, supervisor: &Supervisor, job: &Job) -> Result<Found> {
        let setup = Setup::of_words(registry, &self.puzzle, &self.settings)?;
        let seed = self.flags.iter().find_map(|(name, given)| match given {
            Given::Typed(seed) if name.value == "seed" => seed.value.parse().ok(),
            _ => None,
        });
        let given = setup.clone();
        supervisor.run(job, move |_| given.build().map(drop))?;
        let checked = outwit_conform::check(&setup, seed.unwrap_or(0), supervisor);
        checked.map_err(|breach| match breach.stopped.clone() {
            Some(limit) => Stop::Budget(limit),
            None => Stop::broken_rules(breach.to_string()),
        })?;
        let (puzzle, summary) = (setup.entry.name, format!("{} conforms", setup.entry.name));
        let json =
            json!({"question": "conform", "puzzle": puzzle, "holds": true, "summary": summary});
        Ok(Found::Reply(Reply::new(&json, summary)))
    }

    fn report(self, registry: Registry, supervisor: &Supervisor, job: &Job) -> Result<Found> {
        let proof = self.proof.clone();
        let request = move || self.request(&registry);
        let Answered { task, report } = ask_prepared(supervisor, job, request, |_, _| Ok(()))?;
        let mut report = report?;
        if let Some(path) = proof.filter(|_| !report.is_stopped()) {
            let task = task.clone();
            let (text, left_out) = supervisor.run(job, move |job| prove(&task, job))?;
            write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
            report.notes.extend(left_out);
        }
        Ok(Found::Report(report.into(), task.into()))
    }
}
