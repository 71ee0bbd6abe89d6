//! The command `outwit`, with Python at hand.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use outwit::Interpreter;
use outwit_query::{Error, Result};
use outwit_registry::host::{Entry, intern};
use outwit_system::Host;
use pyo3::prelude::*;

use crate::interpreter::{host_alone, host_sharing, interrupt_halted_rules};
use crate::listing::Listing;
use crate::raised::Raised;

/// A `Loader` of `outwit._load`.
struct Loader(Py<PyAny>);

impl Interpreter for Loader {
    fn load(&self, file: &Path) -> Result<Vec<(&'static str, Entry)>> {
        let classes: Vec<(String, Listing)> = Python::attach(|py| {
            let classes = self.0.bind(py).call_method1("load", (file.as_os_str(),));
            let classes = classes.and_then(|it| it.extract());
            classes.map_err(|error| Error::input(Raised::new(py, error).to_string()))
        })?;
        Ok(classes.into_iter().map(|(name, it)| (intern(&name), it.register())).collect())
    }

    fn sources(&self) -> Vec<PathBuf> {
        Python::attach(|py| self.0.call_method0(py, "sources")?.extract(py)).unwrap_or_default()
    }

    fn host(&self, shares_rules: bool) -> Host {
        const PERIOD: Duration = Duration::from_millis(100);
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(PERIOD);
                Python::attach(interrupt_halted_rules);
            }
        });
        if shares_rules { host_sharing } else { host_alone }
    }
}

/// Runs a command line, and returns its exit code. It takes over Ctrl-C and leaves threads behind,
/// so the process must then end at once.
#[pyfunction]
pub(crate) fn run_command(py: Python<'_>, args: Vec<OsString>, loader: Py<PyAny>) -> u8 {
    const PATIENCE: Duration = Duration::from_secs(2);
    let (_is_back, wait) = mpsc::channel::<()>();
    py.detach(|| {
        let code = outwit::run(args, Some(&Loader(loader)));
        // Rules that were left behind in C code keep the interpreter for as long as they like.
        let _watchdog = std::thread::Builder::new().spawn(move || {
            if wait.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                eprintln!("The rules are still busy in C code, so their files were not flushed.");
                std::process::exit(code.into());
            }
        });
        code
    })
}
