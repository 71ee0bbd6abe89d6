//! What `outwit.pattern` finds, kept so that its rule can be applied.

use outwit_query::{Error, Found, PatternOptions, Result, Sample, Text, parts_of};
use outwit_registry::{Budget, Job};
use outwit_system::Supervisor;
use pyo3::prelude::*;
use serde_json::Value as Json;

use crate::reply::{Reply, exception};
use crate::table::Valuer;
use crate::watch::{watcher, watching};

/// A `Search` of `outwit._pattern`.
#[derive(FromPyObject)]
pub(crate) struct Search {
    /// The table of a puzzle's positions, in place of `cases`.
    valuer: Option<Py<Valuer>>,
    /// For each, the texts of its key and the JSON of its answer.
    cases: Vec<(Vec<String>, String)>,
    /// The names of a key's texts. With none, the key is one text that holds numbers.
    names: Vec<String>,
    question: Option<String>,
    field: Option<String>,
    rule: Option<String>,
}

impl Search {
    fn samples(&self) -> Result<Vec<Sample>> {
        let sample = |(key, answer): &(Vec<String>, String)| {
            let answer: Json =
                serde_json::from_str(answer).map_err(|why| Error::input(why.to_string()))?;
            let named = self.names.iter().zip(key).map(|(name, text)| (&**name, &**text));
            Ok(match self.names[..] {
                [] => Sample { parts: parts_of(&key.concat()), answer },
                _ => Sample::named(named, answer),
            })
        };
        self.cases.iter().map(sample).collect()
    }
}

/// A table with its rule, if it has one.
#[pyclass(frozen, module = "outwit._native")]
pub(crate) struct Finding(Found);

#[pymethods]
impl Finding {
    #[new]
    fn new(py: Python<'_>, mut search: Search) -> PyResult<Self> {
        let valuer = search.valuer.take();
        let (instance, supervisor) = match valuer.as_ref().map(Py::get) {
            Some(Valuer { instance, supervisor }) => (Some(instance.clone()), supervisor.clone()),
            None => {
                (None, Supervisor { watcher: Some(watcher), ..Supervisor::new(Budget::default()) })
            }
        };
        let [field, rule] = [&search.field, &search.rule].map(|it| it.as_ref().map(Text::argument));
        let options = PatternOptions { field, rule, at: Vec::new() };
        let work = move |job: &Job| match instance {
            Some(instance) => Found::of_positions(&instance, &options, job),
            None => {
                Found::of_samples(&search.samples()?, search.question.as_deref(), &options, job)
            }
        };
        let found = watching(py, None, || supervisor.run(&supervisor.job(), work))?;
        found.map(Self).map_err(|error| exception(py, &error))
    }

    fn reply(&self) -> Reply {
        let answer = self.0.answer(None);
        Reply::new(&answer.json(), answer.text())
    }

    /// The JSON of what the rule gives for the key with this text, and why to doubt it.
    fn predict(&self, py: Python<'_>, key: &str) -> PyResult<(String, Option<String>)> {
        let key = self.0.key_at(&[Text::argument(key)], None);
        let key = key.map_err(|error| exception(py, &error))?.unwrap_or_default();
        let value = py.detach(|| self.0.predict(&key)).map_err(|error| exception(py, &error))?;
        Ok((value.to_string(), self.0.caveat(Some(&key))))
    }
}
