//! A solitaire with a person playing it.

use foldhash::HashMap;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Ask, Basis, Cx, Datum, Engine, Job, Knowledge, Outcome, Puzzle};
use parking_lot::Mutex;

use super::Solitaire;
use crate::adversary::EASY;
use crate::game::guesses::{FOR_GUESSING, Guesses};
use crate::game::hosting::{Hosting, Lobby, Playback};
use crate::game::replay::{Due, Standing};
use crate::instance::Instance;

/// On solutions that are not proved shortest: the least length left from each state, and the move.
/// They are kept, so that a person who follows the hints comes nearer with each.
#[derive(Default)]
struct Found(Mutex<HashMap<Datum, (u64, Datum)>>);

impl Hosting for Solitaire {
    fn lobby(&self) -> Lobby {
        Lobby {
            heading: "Work it out alone",
            about: "Nobody is against you. Can you do it as fast as it can be done?",
            opponent: "Start",
            opponents: &[("", "a random one"), ("worst", "the hardest")],
            dealer: EASY,
            seats: &[],
            playback: Playback::Result,
        }
    }

    fn has_opponent(&self, instance: &Instance) -> bool {
        instance.has_many_starts()
    }

    fn uses_seed(&self, standing: &Standing) -> bool {
        standing.game.instance.has_many_starts() && standing.game.record.is_empty()
    }

    fn ending(&self, standing: &Standing) -> Option<String> {
        let is_solved = standing.outcome() == Some(Outcome::Win) && standing.length() == 0;
        is_solved.then(|| "This is solved already.".into())
    }

    fn guesses(
        &self,
        standing: &Standing,
        job: &Job,
        _: Option<Knowledge<AnyPuzzle>>,
    ) -> Result<Guesses> {
        let found = some_solution(standing, job, standing.referee.state())?;
        Ok(Vec::from_iter(found.map(|(length, mv)| (mv, format!("wins in at most {length}")))))
    }

    fn optimum(&self, standing: &Standing, job: &Job) -> Result<Option<String>> {
        let exact = standing.exact_optimum(job)?;
        if exact.is_some() || matches!(standing.turn, Due::Start) {
            return Ok(exact);
        }
        let found = some_solution(standing, job, &standing.referee.play().start)?;
        Ok(found.map(|(length, _)| format!("the best play found wins in {length}")))
    }
}

/// The length in words, and the first move, of the shortest solution that has been found.
fn some_solution(standing: &Standing, job: &Job, state: &Datum) -> Result<Option<(String, Datum)>> {
    let (instance, patience) = (&standing.game.instance, standing.game.patience);
    let (rules, kept, mut ask) =
        (&instance.rules, instance.kept::<Found>(), Ask::from_start(state.clone()));
    ask.outcome_only = true;
    let deadline = patience.deadline(FOR_GUESSING);
    for nodes in (12..40).step_by(2).map(|bits| Some(1 << bits)) {
        let solve = |cx: &Cx<AnyPuzzle>| instance.engines.solve(cx, &ask);
        let answer = patience.attempt_with_nodes(&instance.cx(job), deadline, nodes, solve)?;
        let Some(answer) = answer else { break };
        let play = &answer.value.play;
        if answer.value.outcome == Outcome::Win && play.complete {
            let (mut left, mut found) = (play.length(rules), kept.0.lock());
            for ((state, _), (mv, reply)) in play.positions(rules).zip(&play.rounds) {
                if found.get(&state).is_none_or(|(known, _)| left < *known) {
                    found.insert(state, (left, mv.clone()));
                }
                left -= u64::from(rules.cost(mv, reply));
            }
        }
        if answer.basis != Basis::Bound {
            break;
        }
    }
    let found = kept.0.lock().get(state).cloned();
    Ok(found.map(|(length, mv)| (counted(length, instance.entry.words.unit), mv)))
}
