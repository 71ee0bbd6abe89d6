//! How many positions of a solitaire need 0, 1, 2… moves: a breadth-first search back from the goals.

mod hashed;
mod ranked;
mod seen;

use outwit_core::{Answer, Census, Job, Solitaire, Stop};

use crate::datum::Lent;

/// Checks the hooks at one position. A census calls it now and then.
pub(crate) type Check<'a> = &'a (dyn Fn(Lent) -> Result<(), Stop> + Sync);

pub(crate) fn no_goals() -> Stop {
    Stop::bad_input("this puzzle has no census: its rules list no goals")
}

/// Takes a census, in two bits a position where the puzzle can rank them. It trusts the hooks, which
/// [`SolitaireEngine`](crate::SolitaireEngine) checks.
pub fn census<S: Solitaire>(rules: &S, job: &Job) -> Result<Answer<Census>, Stop> {
    rules.goals().next().ok_or_else(no_goals)?;
    take(rules, job, true, &|_| Ok(())).map(Answer::search)
}

/// The same, of rules that have a goal.
pub(crate) fn take<S: Solitaire>(
    rules: &S,
    job: &Job,
    uses_ranks: bool,
    check: Check,
) -> Result<Census, Stop> {
    match uses_ranks.then(|| rules.ranks()).flatten() {
        Some(ranks) => ranked::census(rules, job, ranks, check),
        None => hashed::census(rules, job, check),
    }
}
