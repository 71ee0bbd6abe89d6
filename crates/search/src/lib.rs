//! Searches that are built on any engine's answers: whole strategies for either side, every
//! shortest solution, tables of positions, and colourings. They run on erased rules, and so are compiled once.
//!
//! This crate is internal to Outwit and may change in any release.

mod blunder;
mod colouring;
mod optional;
pub mod plan;
mod portfolio;
mod probe;
mod refutation;
mod retrograde;
mod solutions;
mod sums;
mod table;

pub use blunder::{Blunder, blunder};
pub use colouring::colouring;
pub use optional::optional;
pub use probe::{Call, Probe, Timing, probe, some_starts};
use std::sync::Arc;
pub use table::{Table, Turns, Valuation};

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Stop};
pub use portfolio::{AnyEngine, Credited, GENERIC, GENERIC_ENGINES, Portfolio};
pub use refutation::{MOST_BYTES, MOST_POSITIONS, Refutation};
pub use solutions::each_solution;

/// What a search works on.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// The rules and the budget.
    pub cx: Cx<'a, AnyPuzzle>,
    /// The engines that rate positions.
    pub engines: &'a Arc<Portfolio>,
    /// The start that the user fixed.
    pub start: Option<&'a Datum>,
}

/// Refuses a size that passes its limit.
pub fn within(size: usize, most: usize, what: &str) -> Result<(), Stop> {
    (size <= most)
        .then_some(())
        .ok_or_else(|| Stop::too_large(format!("it would take over {most} {what}")))
}
