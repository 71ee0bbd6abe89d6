//! How many positions of a solitaire need 0, 1, 2… moves: a breadth-first search back from the goals.

mod hashed;
mod ranked;
mod seen;

use outwit_core::{Answer, Census, Job, Solitaire, Stop};

/// Takes a census, in two bits a position where the puzzle can rank them.
pub fn census<S: Solitaire>(rules: &S, job: &Job) -> Result<Answer<Census>, Stop> {
    if rules.goals().next().is_none() {
        return Err(Stop::bad_input("this puzzle has no census: its rules list no goals"));
    }
    let census = match rules.ranks() {
        Some(ranks) => ranked::census(rules, job, ranks),
        None => hashed::census(rules, job),
    };
    census.map(Answer::search)
}

/// Starts to load a value, so that the cache misses of a batch overlap.
#[inline(always)]
#[allow(unsafe_code)]
fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
