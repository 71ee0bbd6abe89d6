//! What `outwit.table` keeps between one position and the next.

use outwit_query::{Error, Instance, Result, Rows, TableRow};
use outwit_registry::{Datum, Job, Puzzle};
use outwit_system::Supervisor;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde_json::Value as Json;

use crate::call::{Call, position};
use crate::interpreter::attached;
use crate::own::{own, start_at};
use crate::raised::raise;
use crate::reply::{Reply, exception};
use crate::spell::spell;
use crate::value::Value;
use crate::watch::watching;

/// The rules, with the values that have been worked out for them.
#[pyclass(frozen, module = "outwit._native")]
pub(crate) struct Valuer {
    pub(crate) instance: Instance,
    pub(crate) supervisor: Supervisor,
}

/// An `Added` of `outwit._table`.
#[derive(Default, IntoPyObject)]
pub(crate) struct Added {
    /// The position that was asked about, as the rows have it.
    asked: Option<Py<PyAny>>,
    positions: Vec<Py<PyAny>>,
    best: Vec<Vec<Py<PyAny>>>,
    /// JSON: the other fields of each row.
    values: String,
    rests_on: Vec<&'static str>,
    stopped: Option<Reply>,
}

#[pymethods]
impl Valuer {
    #[new]
    fn new(py: Python<'_>, request: Call) -> PyResult<Self> {
        let (mut call, refuse) = (request, |error: Error| exception(py, &error));
        let (supervisor, registry) = (call.supervisor(), call.registry().map_err(refuse)?);
        let supervisor = supervisor.map_err(refuse)?;
        let build = move |_: &Job| call.request(&registry)?.prepare(spell);
        let task = watching(py, None, || supervisor.run(&supervisor.job(), build))?;
        Ok(Self { instance: task.map_err(refuse)?.instance, supervisor })
    }

    /// The rows after the `known` ones, once all is added that can arise from a position. That is
    /// given in a tuple, which is empty for the starts.
    fn extend(
        &self,
        py: Python<'_>,
        asked: &Bound<'_, PyAny>,
        known: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Added> {
        let (instance, job) = (self.instance.clone(), self.supervisor.job());
        let asked = match self.supervisor.host {
            Some(_) => Asked::Own(position(asked)?),
            None => Asked::Text(asked.extract::<Vec<String>>()?.pop()),
        };
        let work = move |job: &Job| added(&instance, job, asked, known);
        watching(py, progress, || self.supervisor.run(&job, work))?.or_else(|error| {
            Ok(Added { stopped: Some(Reply::of_error(py, &error, &job)?), ..Added::default() })
        })
    }
}

/// A built-in puzzle's positions and moves are text.
enum Asked {
    Own(Option<Value>),
    Text(Option<String>),
}

fn added(instance: &Instance, job: &Job, asked: Asked, known: usize) -> Result<Added> {
    let (rules, is_own) = (&instance.rules, matches!(asked, Asked::Own(_)));
    let from = match asked {
        Asked::Own(position) => position.map(|it| start_at(rules, it)),
        Asked::Text(text) => text.map(|it| rules.parse_start(&it)).transpose()?,
    };
    let mut rows = Vec::<TableRow>::new();
    let wanted = Rows { from: from.as_ref(), known };
    let rests_on = instance.table(job, wanted, &mut |row| {
        rows.push(row);
        Ok(())
    })?;
    let values = Json::from_iter(rows.iter_mut().map(|row| row.value.take())).to_string();
    attached(|py| {
        let given = |datum: &Datum, show: &dyn Fn(&Datum) -> String| {
            let given = if is_own { own(py, datum) } else { show(datum).into_py_any(py) };
            given.unwrap_or_else(|error| raise(py, error))
        };
        let position = |state: &Datum| given(state, &|it| rules.show_state(it));
        let mv = |mv: &Datum| given(mv, &|it| rules.show_move(it));
        Ok(Added {
            asked: from.as_ref().map(position),
            positions: rows.iter().map(|row| position(&row.position)).collect(),
            best: rows.iter().map(|row| row.best.iter().map(mv).collect()).collect(),
            values,
            rests_on,
            stopped: None,
        })
    })
}
