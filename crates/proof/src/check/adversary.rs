//! The adversary's half: from the start onwards, each move must have an answer that keeps the bound.
//!
//! A position is worked out from the rules, and its text serves only to look up the bound that the
//! proof claims for it. That bound is then checked in turn, so no text needs to be believed.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::Itertools;
use outwit_core::{Cx, Outcome, Puzzle, Stop};

use crate::{Bound, Capacity, Class, Flaw, Hold, Position, Rounds};

/// What is seen at a position, and its states.
type Text = (Option<String>, Vec<String>);

struct Checker<'a, P: Puzzle> {
    rounds: Rounds<'a, P>,
    claimed: HashMap<Text, Bound>,
    /// The positions whose bounds have been relied on.
    relied_on: IndexMap<Position, Bound, FixedState>,
    /// What counting allows, where the proof argues so.
    capacity: Option<Capacity>,
}

/// Checks that the adversary can keep to the bound, by the positions that it holds, and by counting
/// if `counts`.
pub fn check_adversary<P: Puzzle>(
    cx: &Cx<P>,
    starts: impl Iterator<Item = P::State>,
    bound: Bound,
    holds: &[Hold],
    counts: bool,
) -> Result<Result<(), Flaw>, Stop> {
    let starts = starts.collect_vec();
    let checked = check(cx, &starts, bound, holds, counts, &[])?;
    if checked.is_ok() {
        return Ok(checked);
    }
    // Equal states may print differently, and then the first that is met gives the text.
    Ok(check(cx, &starts, bound, holds, counts, holds)?.or(checked))
}

fn text_of(hold: &Hold) -> Text {
    (hold.seen.clone(), hold.states.iter().cloned().sorted().collect())
}

/// Meets the states in the order in which the writer of these positions did.
fn retrace<P: Puzzle>(
    rounds: &mut Rounds<P>,
    openings: &[Class],
    holds: &[Hold],
) -> Result<(), Stop> {
    let (mut met, mut new) = (HashMap::new(), openings.to_vec());
    for hold in holds {
        let positions = new.drain(..).filter_map(|class| class.next.ok()).unique();
        met.extend(positions.map(|position| (rounds.text(&position), position)));
        let Some(position) = met.get(&text_of(hold)) else { break };
        for &mv in rounds.moves_of(position.view)?.iter() {
            new.extend(rounds.branches(&position.states, mv)?);
        }
    }
    Ok(())
}

fn check<P: Puzzle>(
    cx: &Cx<P>,
    starts: &[P::State],
    bound: Bound,
    holds: &[Hold],
    counts: bool,
    retraced: &[Hold],
) -> Result<Result<(), Flaw>, Stop> {
    cx.job.phase("checking the adversary's strategy", Some(holds.len() as u64));
    let claimed = holds.iter().map(|hold| (text_of(hold), hold.bound)).collect();
    let mut rounds = Rounds::new(cx, usize::MAX);
    let openings = rounds.openings(starts.iter().cloned())?;
    let capacity = if counts { Capacity::of(&mut rounds, &openings, usize::MAX)? } else { None };
    if counts && capacity.is_none() {
        return Ok(Err("counting does not apply: a round changes the state, or is free".into()));
    }
    retrace(&mut rounds, &openings, retraced)?;
    let mut checker = Checker { rounds, claimed, relied_on: IndexMap::default(), capacity };
    if !openings.into_iter().any(|class| checker.keeps(bound, class, 0)) {
        return Ok(Err("the adversary has no start that keeps the bound".into()));
    }
    if let Some((_, &listed)) = checker.relied_on.first().filter(|(_, listed)| **listed != bound) {
        return Ok(Err(format!(
            "the start is listed with {listed:?}, which contradicts the claim"
        )));
    }
    for index in 0.. {
        let Some((position, &bound)) = checker.relied_on.get_index(index) else { break };
        let position = position.clone();
        for &mv in checker.rounds.moves_of(position.view)?.iter() {
            let classes = checker.rounds.branches(&position.states, mv)?;
            if !classes.into_iter().any(|class| checker.keeps(bound, class, 1)) {
                let (mv, states) =
                    (checker.rounds.move_text(mv), checker.rounds.text(&position).1.join("`, `"));
                return Ok(Err(format!(
                    "the adversary has no answer to `{mv}` at `{states}` that keeps {bound:?}"
                )));
            }
        }
        cx.job.advance(1)?;
    }
    checker.rounds.check_merges().map(Ok)
}

impl<P: Puzzle> Checker<'_, P> {
    fn keeps(&mut self, bound: Bound, class: Class, least_cost: u64) -> bool {
        let mut leaned_on = None;
        let keeps = bound.is_kept_by(&class, least_cost, self.capacity.as_ref(), |position| {
            let claimed = self.relied_on.get(position);
            let claimed = claimed.or_else(|| self.claimed.get(&self.rounds.text(position)));
            // A stored proof may list a duel's start without saying who is to move.
            let unmarked = || self.claimed.get(&self.rounds.text_of_states(position));
            leaned_on = claimed.or_else(|| (least_cost == 0).then(unmarked)?).copied();
            leaned_on
        });
        self.relied_on.extend(class.next.ok().zip(leaned_on).filter(|_| keeps));
        keeps
    }
}

impl Bound {
    /// Whether showing this class keeps the bound, given the bounds that are `listed`. A step towards
    /// a forced loss must cost at least `least_cost`, or the loss might never come.
    pub fn is_kept_by(
        self,
        &Class { cost, ref next }: &Class,
        least_cost: u64,
        capacity: Option<&Capacity>,
        listed: impl FnOnce(&Position) -> Option<Self>,
    ) -> bool {
        let position = match (next, self) {
            (_, Self::AtLeast(length)) if cost >= length => return true,
            (Err(Outcome::Loss), Self::LosesWithin(length)) => return cost <= length,
            (Err(Outcome::Win), _) | (Err(Outcome::Draw), Self::LosesWithin(_)) => return false,
            (Err(_), _) => return true,
            (Ok(Position { states, .. }), Self::AtLeast(length))
                if capacity.is_some_and(|it| it.needs(states.len(), length - cost)) =>
            {
                return true;
            }
            (Ok(position), _) => position,
        };
        listed(position).is_some_and(|next| match (self, next) {
            (Self::LosesWithin(length), Self::LosesWithin(rest)) => {
                cost >= least_cost && rest.checked_add(cost).is_some_and(|total| total <= length)
            }
            (Self::LosesWithin(_), _) | (Self::Never, Self::AtLeast(_)) => false,
            (Self::AtLeast(length), Self::AtLeast(rest)) => rest.saturating_add(cost) >= length,
            (_, Self::Never | Self::LosesWithin(_)) => true,
        })
    }
}
