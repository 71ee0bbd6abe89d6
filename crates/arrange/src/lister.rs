//! What the methods of search have in common, so that they can take turns.
//!
//! Effort is counted as work, never as time, so no answer depends on the clock. A unit of work takes
//! a few nanoseconds in every method.

use outwit_core::Stop;

/// Where a method has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Found,
    /// It has found every solution.
    Done,
    /// It has done the work that it was allowed.
    Paused,
    /// It cannot go on.
    GaveUp,
}

/// Finds each solution of a part once.
pub(crate) trait Lister {
    fn name(&self) -> &'static str;

    /// Goes on until its work from the start has reached `until`.
    fn next(&mut self, until: u64) -> Result<Next, Stop>;

    /// The value of each variable in the solution just found.
    fn solution(&self) -> Vec<usize>;

    /// An estimate of the share of its search that it has done.
    fn progress(&self) -> f64 {
        0.0
    }

    /// Goes on, and adds the solutions that it finds to `count`.
    fn count(&mut self, count: &mut u64, until: u64) -> Result<Next, Stop> {
        loop {
            match self.next(until)? {
                Next::Found => *count += 1,
                other => return Ok(other),
            }
        }
    }
}

/// Whether a search by backtracking is getting on, from one round to the next.
#[derive(Default)]
pub(crate) struct Pace {
    progress: f64,
    is_gaining: bool,
}

impl Pace {
    pub(crate) fn note(&mut self, progress: f64) {
        const GOOD_GAIN: f64 = 0.002;
        *self = Self { progress, is_gaining: progress > self.progress + GOOD_GAIN };
    }

    /// The work that each other method gets in a round.
    pub(crate) fn share_of_others(&self, round: u64) -> u64 {
        if self.is_gaining { round / 4 } else { round }
    }
}
