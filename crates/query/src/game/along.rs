//! A branch of a strategy as a game, so that a person can play on from it.

use outwit_engine::{Branch, Knowledge, Next};
use outwit_input::Result;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Job, Puzzle, Stop};

use super::replay::Game;
use crate::history::legal_move;

fn unseen(seen: &str) -> Stop {
    Stop::illegal(seen, "that cannot happen here")
}

impl Game {
    /// The game after these rounds, each a move and what came of it, in the words of
    /// [`Arrival`](crate::Arrival). The first has no move: it is how play begins.
    pub fn along(mut self, job: &Job, rounds: &[(String, String)]) -> Result<Self> {
        let Some(((_, opening), rounds)) = rounds.split_first() else { return Ok(self) };
        let cx = self.instance.cx(job);
        self.record = match self.instance.shows_all() {
            true => self.open_record(&cx, opening, rounds)?,
            false => self.hidden_record(&cx, opening, rounds)?,
        };
        self.choices =
            rounds.iter().map(|(mv, _)| mv.clone()).filter(|mv| !mv.is_empty()).collect();
        Ok(self)
    }

    /// The opponent's start and replies, where it had a choice.
    fn open_record(
        &self,
        cx: &Cx<AnyPuzzle>,
        opening: &str,
        rounds: &[(String, String)],
    ) -> Result<Vec<String>, Stop> {
        let (rules, mut record) = (cx.rules, Vec::new());
        let shown = |state: &Datum| rules.show_view(&rules.view(state));
        let start = self.instance.starts().find(|start| shown(start) == opening);
        let mut state = start.ok_or_else(|| unseen(opening))?;
        record.extend(self.instance.starts().nth(1).map(|_| rules.show_state(&state)));
        for (mv, seen) in rounds {
            cx.job.check()?;
            let mv = legal_move(rules, &rules.view(&state), mv)?;
            let is_meant = |reply: &Datum| match rules.view_is_state() {
                true => rules.show_reply(reply) == *seen,
                false => shown(&rules.apply(&state, &mv, reply)) == *seen,
            };
            let reply = rules.replies(&state, &mv).find(is_meant).ok_or_else(|| unseen(seen))?;
            record.extend(rules.replies(&state, &mv).nth(1).map(|_| rules.show_reply(&reply)));
            state = rules.apply(&state, &mv, &reply);
        }
        Ok(record)
    }

    /// What the player was shown, where it might have been something else.
    fn hidden_record(
        &self,
        cx: &Cx<AnyPuzzle>,
        opening: &str,
        rounds: &[(String, String)],
    ) -> Result<Vec<String>, Stop> {
        let (rules, mut record) = (cx.rules, Vec::new());
        let mut show = |branches: Vec<Branch<AnyPuzzle>>, seen: &str| {
            record.extend((branches.len() > 1).then(|| seen.to_owned()));
            let meant = branches.into_iter().find_map(|branch| match branch.next {
                Next::Knowing(known) if rules.show_view(known.view()) == seen => Some(known),
                _ => None,
            });
            meant.ok_or_else(|| unseen(seen))
        };
        let mut known = show(Knowledge::openings(cx, self.instance.start.as_ref())?, opening)?;
        for (mv, seen) in rounds {
            known = show(known.branches(cx, &legal_move(rules, known.view(), mv)?)?, seen)?;
        }
        Ok(record)
    }
}
