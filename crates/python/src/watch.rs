//! What the calling thread does while a job runs: it hears Ctrl-C, and reports progress.

use std::cell::RefCell;
use std::time::Duration;

use outwit_registry::{Job, Limit, Progress};
use pyo3::prelude::*;

use crate::interpreter::interrupt_halted_rules;

const PERIOD: Duration = Duration::from_millis(40);

struct Watch {
    report: Option<Py<PyAny>>,
    /// What a signal handler or `report` raised.
    raised: Option<PyErr>,
}

thread_local! {
    /// A handler may itself ask a question.
    static WATCHES: RefCell<Vec<Watch>> = const { RefCell::new(Vec::new()) };
}

/// The bytes that a question may take unless it is told.
#[pyfunction]
pub(crate) fn default_memory() -> u64 {
    outwit_system::default_memory()
}

/// Lets go of the interpreter for work whose jobs have the [`watcher`].
pub(crate) fn watching<T: Send>(
    py: Python<'_>,
    report: Option<Py<PyAny>>,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    outwit_system::embed();
    WATCHES.with_borrow_mut(|all| all.push(Watch { report, raised: None }));
    let done = py.detach(work);
    WATCHES.with_borrow_mut(Vec::pop).and_then(|watch| watch.raised).map_or(Ok(done), Err)
}

pub(crate) fn watcher(job: Job) -> Box<dyn FnMut(Duration)> {
    let mut due = PERIOD;
    Box::new(move |elapsed| {
        if elapsed < due {
            return;
        }
        due = elapsed + PERIOD;
        let Some(mut watch) = WATCHES.with_borrow_mut(Vec::pop) else { return };
        Python::try_attach(|py| {
            watch.raised = watch.raised.take().or_else(|| watch.look(py, &job, elapsed).err());
            if watch.raised.is_some() {
                job.halt(Limit::Cancelled);
            }
            interrupt_halted_rules(py);
        });
        WATCHES.with_borrow_mut(|all| all.push(watch));
    })
}

impl Watch {
    fn look(&self, py: Python<'_>, job: &Job, elapsed: Duration) -> PyResult<()> {
        py.check_signals()?;
        let Progress { phase, done, total, .. } = job.progress();
        let progress = (phase, done, total, elapsed.as_secs_f64());
        self.report.as_ref().map_or(Ok(()), |report| report.call1(py, progress).map(drop))
    }
}
