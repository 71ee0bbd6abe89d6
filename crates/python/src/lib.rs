//! `outwit._native`, the private extension under the Python package in `package/`.
//!
//! The package finds a class's methods and words their faults. This crate calls them as rules, and
//! puts the questions.
#![cfg(feature = "extension")]

mod ask;
mod call;
mod command;
mod dialect;
mod dice;
mod interpreter;
mod listing;
mod method;
mod outlook;
mod own;
mod params;
mod pattern;
mod raised;
mod read;
mod reply;
mod spell;
mod table;
mod rules {
    pub(crate) mod arrangement;
    pub(crate) mod contest;
    pub(crate) mod deduction;
    pub(crate) mod duel;
    pub(crate) mod gamble;
    pub(crate) mod notation;
    pub(crate) mod process;
    pub(crate) mod puzzle;
    pub(crate) mod solitaire;
}
mod scene;
mod strategy;
mod value;
mod watch;

use outwit_catalog as _;

/// Only this library's allocations go through it.
#[global_allocator]
static METER: outwit_system::Meter = outwit_system::Meter;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        ask::{ask, puzzles},
        command::run_command,
        dice::{Dice, falls},
        interpreter::{note_halt, wait_for_jobs},
        outlook::Outlook,
        pattern::Finding,
        rules::arrangement::{Draft, pieces, placings, squares},
        rules::notation::is_alike,
        table::Valuer,
        watch::default_memory,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
