use std::cell::Cell;
use std::time::Duration;

use outwit_registry::host::Entry;
use outwit_registry::prelude::*;
use outwit_registry::{Job, Limit};
use serde_json::Value;

use crate::task;

params! {
    /// Walk round a ring, and never arrive.
    struct Ring {
        /// Whether a position counts the steps.
        counts: bool = false,
    }
}

impl Solitaire for Ring {
    type Position = (i32, u32);
    type Move = i32;

    fn starts(&self) -> impl Iterator<Item = (i32, u32)> {
        [(500, 0)].into_iter()
    }

    fn moves(&self, _: &(i32, u32)) -> impl Iterator<Item = i32> {
        [1, -1].into_iter()
    }

    fn play(&self, &(at, steps): &(i32, u32), by: &i32) -> (i32, u32) {
        ((at + by).rem_euclid(600), steps + u32::from(self.counts))
    }

    fn is_solved(&self, _: &(i32, u32)) -> bool {
        false
    }
}

/// A microsecond passes at each look, so that no test depends on the machine.
fn clock() -> Duration {
    thread_local!(static LOOKS: Cell<u64> = const { Cell::new(0) });
    Duration::from_micros(LOOKS.replace(LOOKS.get() + 1))
}

fn stopped(entry: Entry, params: &str) -> Value {
    let (task, job) = (task(entry, params, "solve", &[]).unwrap(), Job::default());
    let why = task.diagnose(&job, &job, Some(clock)).unwrap();
    task.stopped(&job, Limit::Time, &why).json()
}

fn ring() -> Entry {
    Spec::solitaire("ring", Ring::as_rules).into_entry()
}

#[test]
fn a_position_that_counts_its_moves_is_named_first() {
    let advice = &stopped(ring(), "counts=true")["advice"];
    let first = advice[0].as_str().unwrap();
    assert!(first.starts_with("A position seems to grow without end"), "{advice}");
}

#[test]
fn moves_that_can_be_undone_call_for_goals() {
    let answer = stopped(ring(), "");
    assert!(answer["advice"][0].as_str().unwrap().starts_with("Write `goals`"), "{answer}");
    let growth = answer["findings"][0].as_str().unwrap();
    assert!(growth.starts_with("600 positions lie within 300 moves"), "{answer}");
}
