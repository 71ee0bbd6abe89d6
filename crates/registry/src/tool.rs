//! Commands that a puzzle registers, run as `outwit tool PUZZLE NAME …`.

use std::io::{self, Write};

use outwit_core::Stop;

/// One run of a puzzle's own command. A tool is the one part of a puzzle that may do I/O.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tool {
    /// `outwit tool PUZZLE NAME`, and then the arguments, ready for an argument parser. The
    /// puzzle's `key=value` parameters and the common flags have been taken out, up to any `--`.
    pub args: Vec<String>,
    /// Whether the user gave `--json`.
    pub json: bool,
}

impl Tool {
    /// A run with these arguments.
    pub fn new(args: Vec<String>, json: bool) -> Self {
        Self { args, json }
    }

    /// Prints a line and flushes it. Unlike `println!`, it does not panic on a closed pipe.
    pub fn print(&self, line: &str) -> Result<(), Stop> {
        print(line)
    }
}

/// How a tool ends when nothing stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// With exit code 0.
    Answered,
    /// With exit code 1: what it was given to check is wrong.
    Refuted,
}

/// Prints a line to stdout and flushes it.
pub fn print(line: &str) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{line}").and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::Closed,
        _ => Stop::bad_input(format!("cannot write the output: {error}")),
    })
}
