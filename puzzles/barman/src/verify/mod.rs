//! The engine `knowledge`, which verifies any strategy against every intern by exhaustive search.

mod graph;
mod moves;
mod witness;

use outwit_registry::prelude::*;
use outwit_registry::{Answer, AnyStrategy, Ask, Engine, Play, Verdict};

use self::graph::Graph;
use self::witness::Witness;
use crate::algebra::Theorem;
use crate::digits::Digits;
use crate::params::Sight;
use crate::rules::Barman;

/// Where a theorem would answer too, the search is made only up to about this many steps.
const MAX_STEPS_BESIDE_A_THEOREM: usize = 1 << 29;
/// The generic engine has a chance with up to this many starts.
const MAX_LEFT_TO_GENERIC: usize = 1 << 26;

pub(crate) struct Knowledge;

impl Engine<Barman> for Knowledge {
    fn verify(
        &self,
        cx: &Cx<Barman>,
        ask: &Ask<Barman>,
        strategy: &AnyStrategy<Barman>,
    ) -> Result<Answer<Verdict<Barman>>, Stop> {
        let rules = cx.rules;
        if Theorem::about(cx, ask, strategy)?.is_some_and(|theorem| !is_quick(rules, &theorem)) {
            return Err(Stop::declined("the search would be long, and a theorem gives the answer"));
        }
        let has_few_starts =
            ask.start.is_some() || rules.positions_within(MAX_LEFT_TO_GENERIC).is_some();
        if has_few_starts && let Err(stop) = rules.orbits() {
            return Err(Stop::declined(stop.to_string()));
        }
        verdict(cx, strategy, ask.start.as_ref()).map(Answer::search)
    }
}

/// Whether to search though a theorem would answer.
fn is_quick(rules: &Barman, theorem: &Theorem) -> bool {
    const MAX_POSITIONS: usize = 1 << 16;
    let Some(orbits) = rules.orbits_within(MAX_POSITIONS) else { return false };
    // A Gray code takes a round for each position.
    let steps_a_round = match (theorem, rules.sight) {
        (Theorem::FlipWrongLoops, _) => return false,
        (Theorem::FlipWrong, _) => return true,
        (_, Sight::Blind | Sight::Parity) => orbits.len(),
        (_, Sight::Sighted | Sight::Count) => orbits.positions().pow(2),
    };
    orbits.positions() * steps_a_round <= MAX_STEPS_BESIDE_A_THEOREM
}

/// A longest play of a strategy that is known to win.
pub(crate) fn longest_play(
    cx: &Cx<Barman>,
    strategy: &impl Strategy<Barman>,
) -> Result<Play<Barman>, Stop> {
    verdict(cx, strategy, None).map(|verdict| verdict.play)
}

fn verdict(
    cx: &Cx<Barman>,
    strategy: &impl Strategy<Barman>,
    start: Option<&Digits>,
) -> Result<Verdict<Barman>, Stop> {
    Witness::verdict(cx, &Graph::explore(cx, strategy, start)?, start)
}
