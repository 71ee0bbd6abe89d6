//! Honest slips in hooks. Each must be named, and the exhaustive engine must call no hook at all.

mod deductions;
mod duels;
mod merges;
mod solitaires;

use std::fmt::Debug;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use outwit_core::{Stop, hook};

/// Counts the calls of the rules, or of their hooks.
#[derive(Default)]
struct Calls(AtomicUsize);

impl Calls {
    fn add(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    /// How many there have been since it was last asked.
    fn take(&self) -> usize {
        self.0.swap(0, Relaxed)
    }

    /// Counts a call of a hook that the rules may lack.
    fn of<T>(&self, hook: Option<T>) -> Option<T> {
        self.add();
        hook.is_none().then(hook::left_out);
        hook
    }
}

#[track_caller]
fn assert_names<T: Debug>(answer: Result<T, Stop>, hook: &str) {
    let is_named = |how: &str| how.starts_with(&format!("`{hook}` is wrong "));
    assert!(matches!(&answer, Err(Stop::BrokenRules(how)) if is_named(how)), "{hook}: {answer:?}");
}
