//! The barman who is told a count or a parity, and the engine `antichains` that solves his game.

mod antichains;
mod plan;
mod skip;
mod tower;
mod tracker;

use std::sync::Arc;

use outwit_registry::prelude::*;
use outwit_registry::{Answer, AnyStrategy, Ask, Basis, Engine, Known, Limit, Play, Solution};

pub(crate) use self::plan::Plan;
pub(crate) use self::skip::Skip;
pub(crate) use self::tower::Tower;
pub(crate) use self::tracker::{Policy, Tracker};
use crate::algebra::{Depth, play_out};
use crate::digits::Digits;
use crate::knowledge::OrbitGame;
use crate::orbits::Orbits;
use crate::params::Sight;
use crate::rules::Barman;
use crate::verify;

pub(crate) struct Antichains;

impl Engine<Barman> for Antichains {
    fn solve(&self, cx: &Cx<Barman>, _: &Ask<Barman>) -> Result<Answer<Solution<Barman>>, Stop> {
        let plan = match plan(cx) {
            Err(Stop::Budget(Limit::TooLarge(_))) if Tower::suits(cx.rules) => {
                return bound_by_tower(cx);
            }
            plan => Arc::new(plan?),
        };
        let longest = verify::longest_play(cx, &Tracker(Arc::clone(&plan)))?;
        if plan.is_optimal() {
            return Ok(Answer::search(Solution::win(plan.length(cx.job)?, longest)));
        }
        let length = longest.rounds.len();
        Ok(bounded(&plan, length, longest).note(
            "This is the best that can be done with the moves of the strategy `chain`. The search \
             over all moves did not finish; `--nodes` lets it go further.",
        ))
    }

    fn optimal(&self, cx: &Cx<Barman>) -> Result<AnyStrategy<Barman>, Stop> {
        let plan = plan(cx)?;
        if !plan.is_optimal() {
            return Err(Stop::too_large("the search over all moves cannot finish; try `skip`"));
        }
        Ok(AnyStrategy::new(Tracker(Arc::new(plan))))
    }
}

fn plan(cx: &Cx<Barman>) -> Result<Plan<Orbits>, Stop> {
    /// With few turns the antichains grow wide, and up to here a forward search does better.
    const MAX_LEFT_TO_GENERIC: usize = 128;
    if !matches!(cx.rules.sight, Sight::Count | Sight::Parity) {
        return Err(Stop::declined("it is for a barman who is told a count or a parity"));
    }
    let chain = cx.rules.chain(cx.job)?;
    if !chain.is_whole() {
        return Err(Stop::declined("it is for trays that can be won"));
    }
    cx.job.learn(Known::at_least(chain.length() as u64));
    let is_small = cx.rules.positions_within(MAX_LEFT_TO_GENERIC).is_some();
    match Plan::new(cx.rules, cx.job) {
        Err(Stop::Budget(Limit::TooLarge(why))) if is_small => Err(Stop::declined(why)),
        plan => plan,
    }
}

fn bound_by_tower(cx: &Cx<Barman>) -> Result<Answer<Solution<Barman>>, Stop> {
    let plan = Arc::new(Tower::plan(cx)?);
    let length = plan.length(cx.job)?;
    // With no table of positions the longest play cannot be searched for, so it is guessed.
    let mut start = Digits::filled(cx.rules.glasses, 0);
    start[..cx.rules.glasses / 2 - 1].fill(1);
    let chain = cx.rules.chain(cx.job)?;
    let spoil = |tray: &_, flips: &_| chain.deepest_turn(cx.rules, tray, flips, Depth::Lost);
    let mut play = play_out(cx, &Tracker(Arc::clone(&plan)), start, length, spoil)?;
    if play.rounds.len() < length {
        play.rounds.pop();
        play.complete = false;
    }
    Ok(bounded(&plan, length, play)
        .note(format!(
            "The strategy `tower` wins within {length} rounds: an exhaustive search shows that it \
             does so even on trays nested two by two, which allow every turn that this tray does."
        ))
        .note(format!("A barman who saw the glasses would still need {}.", plan.at_least())))
}

fn bounded<G: OrbitGame>(
    plan: &Plan<G>,
    length: usize,
    play: Play<Barman>,
) -> Answer<Solution<Barman>> {
    match Solution::win(length, play) {
        solution if length == plan.at_least() => Answer::search(solution),
        solution => Answer::new(Basis::Bound, solution.at_least(plan.at_least())),
    }
}
