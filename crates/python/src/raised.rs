//! An exception in the rules, on its way through the engines.

use std::fmt;

use outwit_registry::{Stop, fail};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::interpreter::halted;

#[derive(Debug)]
pub(crate) struct Raised {
    pub(crate) error: PyErr,
    /// With the traceback, for whoever cannot raise it again.
    text: String,
}

impl Raised {
    pub(crate) fn new(py: Python<'_>, error: PyErr) -> Self {
        let exception = error.into_value(py).into_bound(py).into_any();
        let text = py
            .import("outwit._errors")
            .and_then(|it| it.call_method1("describe", (&exception,))?.extract());
        Self {
            text: text.unwrap_or_else(|_| exception.to_string()),
            error: PyErr::from_value(exception),
        }
    }
}

impl fmt::Display for Raised {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Raised {}

/// Ends the question with an exception, unless that was only how a halted job was stopped.
#[cold]
pub(crate) fn raise(py: Python<'_>, error: PyErr) -> ! {
    let is_starved = error.is_instance_of::<PyMemoryError>(py);
    match halted().or_else(|| is_starved.then(|| Stop::too_large("Python was refused memory"))) {
        Some(stop) => std::panic::resume_unwind(Box::new(stop)),
        None => fail(Raised::new(py, error)),
    }
}
