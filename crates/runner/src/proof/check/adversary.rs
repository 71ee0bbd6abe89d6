//! The adversary's half: from the start onwards, each move must have an answer that keeps the bound.
//!
//! A position is worked out from the rules, and its text serves only to look up the bound that the
//! proof claims for it. That bound is then checked in turn, so no text needs to be believed.

use std::collections::HashMap;

use indexmap::IndexSet;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Puzzle, Stop};

use super::Flaw;
use super::steps::{Id, Step, Steps};
use crate::proof::{Bound, Hold};

/// A view, and the states that may be true.
type Position = (Id, Vec<Id>);

struct Checker<'a> {
    rules: &'a AnyPuzzle,
    steps: Steps<'a>,
    claimed: HashMap<(Option<String>, Vec<String>), Bound>,
    looked_up: HashMap<Position, Option<Bound>>,
    /// The positions whose bounds have been relied on.
    relied_on: IndexSet<Position>,
}

pub(in crate::proof) fn check(
    cx: &Cx<AnyPuzzle>,
    start: Option<&Datum>,
    bound: Bound,
    holds: &[Hold],
    most_states: usize,
) -> Result<Result<(), Flaw>, Stop> {
    cx.job.phase("checking the adversary's strategy", Some(holds.len() as u64));
    let rules = cx.rules;
    let entry = |hold: &Hold| ((hold.seen.clone(), sorted(hold.states.clone())), hold.bound);
    let (claimed, steps) = (holds.iter().map(entry).collect(), Steps::new(cx, most_states));
    let mut checker =
        Checker { rules, steps, claimed, looked_up: HashMap::new(), relied_on: IndexSet::new() };
    let starts = start
        .cloned()
        .into_iter()
        .chain(start.is_none().then(|| rules.starts()).into_iter().flatten());
    let openings = starts.map(|start| checker.steps.arrive(0, start.clone(), rules.view(&start)));
    let openings = openings.collect::<Result<_, _>>()?;
    if !checker.can_keep(bound, openings, 0) {
        return Ok(Err("the adversary has no start that keeps the bound".into()));
    }
    for index in 0.. {
        let Some(position) = checker.relied_on.get_index(index).cloned() else { break };
        let bound = checker.looked_up[&position].expect("only a listed position is relied on");
        for &mv in checker.steps.moves_of(position.0)?.iter() {
            let mut steps = Vec::new();
            for &state in &position.1 {
                steps.extend_from_slice(&checker.steps.after(state, mv)?);
            }
            if !checker.can_keep(bound, steps, 1) {
                let (mv, states) = (
                    rules.show_move(&checker.steps.moves[mv]),
                    checker.text(&position).1.join("`, `"),
                );
                return Ok(Err(format!(
                    "the adversary has no answer to `{mv}` at `{states}` that keeps {bound:?}"
                )));
            }
        }
        cx.job.advance(1)?;
    }
    checker.steps.check_merges().map(Ok)
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

impl Checker<'_> {
    fn text(&self, (view, states): &Position) -> (Option<String>, Vec<String>) {
        let seen =
            (!self.rules.shows_all()).then(|| self.rules.show_view(&self.steps.views[*view]));
        let states = states.iter().map(|&state| self.rules.show_state(&self.steps.states[state]));
        (seen, sorted(states.collect()))
    }

    fn claimed_bound(&mut self, position: &Position) -> Option<Bound> {
        if !self.looked_up.contains_key(position) {
            self.looked_up
                .insert(position.clone(), self.claimed.get(&self.text(position)).copied());
        }
        self.looked_up[position]
    }

    /// Whether some class of steps that look alike keeps the bound. A step towards a forced loss
    /// must cost at least `least_cost`, or the loss might never come.
    fn can_keep(&mut self, bound: Bound, steps: Vec<Step>, least_cost: u64) -> bool {
        let look_alike = |a: &Step, b: &Step| match (a, b) {
            (Step::On { view, cost, .. }, Step::On { view: other, cost: same, .. }) => {
                (view, cost) == (other, same)
            }
            _ => false,
        };
        sorted(steps).chunk_by(look_alike).any(|class| match (class[0], bound) {
            (Step::Won { cost } | Step::On { cost, .. }, Bound::AtLeast(length))
                if u64::from(cost) >= length =>
            {
                true
            }
            (Step::Lost { cost }, Bound::LosesWithin(length)) => u64::from(cost) <= length,
            (Step::Drawn | Step::Lost { .. }, Bound::AtLeast(_) | Bound::Never) => true,
            (Step::Won { .. } | Step::Drawn, _) => false,
            (Step::On { view, cost, .. }, _) => {
                let state = |step: &Step| {
                    if let Step::On { state, .. } = step { Some(*state) } else { None }
                };
                let (position, cost) =
                    ((view, class.iter().filter_map(state).collect()), u64::from(cost));
                let keeps = self.claimed_bound(&position).is_some_and(|next| match (bound, next) {
                    (Bound::LosesWithin(length), Bound::LosesWithin(rest)) => {
                        cost >= least_cost
                            && rest.checked_add(cost).is_some_and(|total| total <= length)
                    }
                    (Bound::LosesWithin(_), _) | (Bound::Never, Bound::AtLeast(_)) => false,
                    (Bound::AtLeast(length), Bound::AtLeast(rest)) => {
                        rest.saturating_add(cost) >= length
                    }
                    (_, Bound::Never | Bound::LosesWithin(_)) => true,
                });
                self.relied_on.extend(keeps.then_some(position));
                keeps
            }
        })
    }
}
