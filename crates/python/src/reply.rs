//! What goes back to the package: the forms of an answer, or an exception.

use outwit_query::{Error, Report, capitalised, stopped_json};
use outwit_registry::{Job, Stop};
use pyo3::prelude::*;
use serde_json::Value;

use crate::own::OwnPlay;
use crate::raised::Raised;

pyo3::import_exception!(outwit._errors, BadInput);
pyo3::import_exception!(outwit._errors, BrokenRules);

/// A `Reply` of `outwit._answer`.
#[derive(Default, IntoPyObject)]
pub(crate) struct Reply {
    json: String,
    text: String,
    /// Its play, its chart or its strategy.
    svg: Option<String>,
    /// What of the text that picture leaves out.
    details: String,
    /// Its strategy as a page whose branches fold.
    html: Option<String>,
    pub(crate) play: Option<OwnPlay>,
}

impl Reply {
    pub(crate) fn new(json: &Value, text: String) -> Self {
        Self { json: json.to_string(), text, ..Self::default() }
    }

    pub(crate) fn of_report(report: &Report) -> Self {
        let (json, text) = (report.json(), report.text());
        if report.tree().is_some() {
            let html = Some(outwit_page::folding_file(report));
            return Self { svg: Some(outwit_page::drawn(report)), html, ..Self::new(&json, text) };
        }
        let is_drawn = report.picture.is_some()
            || report.chart().is_some()
            || report.story().is_some_and(|it| it.steps.iter().any(|it| !it.frames.is_empty()));
        let details = [report.details(), report.grounds().unwrap_or_default()].join("\n\n");
        Self {
            svg: is_drawn.then(|| outwit_page::handout(report)),
            details: details.trim().into(),
            ..Self::new(&json, text)
        }
    }

    /// What was known when the budget ran out, or else the exception.
    pub(crate) fn of_error(py: Python<'_>, error: &Error, job: &Job) -> PyResult<Self> {
        let Stop::Budget(limit) = error.stop() else { return Err(exception(py, error)) };
        let known = &job.known();
        let text = format!("{}. {}", capitalised(&limit.to_string()), known.summary);
        Ok(Self::new(&stopped_json(limit, known), text.trim_end().into()))
    }
}

pub(crate) fn exception(py: Python<'_>, error: &Error) -> PyErr {
    match error.stop() {
        Stop::Rules(own) if let Some(raised) = own.get().downcast_ref::<Raised>() => {
            raised.error.clone_ref(py)
        }
        Stop::BrokenRules(how) => BrokenRules::new_err(how.clone()),
        Stop::Rules(_) => BrokenRules::new_err(error.brief()),
        _ => BadInput::new_err(error.brief()),
    }
}
