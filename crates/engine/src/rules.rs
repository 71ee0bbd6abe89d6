//! What every engine asks of the rules, and the errors for rules that offer the adversary nothing.

use outwit_core::{Puzzle, Stop};

/// The start that is `fixed`, or else all of them.
pub fn starts<P: Puzzle>(rules: &P, fixed: Option<&P::State>) -> impl Iterator<Item = P::State> {
    let free = fixed.is_none().then(|| rules.starts());
    fixed.cloned().into_iter().chain(free.into_iter().flatten())
}

pub(crate) fn no_starts() -> Stop {
    Stop::broken_rules("`starts` is empty")
}

pub(crate) fn no_replies<P: Puzzle>(rules: &P, state: &P::State, mv: &P::Move) -> Stop {
    let (state, mv) = (rules.show_state(state), rules.show_move(mv));
    Stop::broken_rules(format!("`replies` is empty for the move `{mv}` in the state `{state}`"))
}
