//! `solve` and `count`, held to the limit on length.

use outwit_engine::{Knowledge, confirm_solution, rate_move};
use outwit_registry::host::{AnyPuzzle, Genre};
use outwit_registry::{Basis, BigUint, Cx, Engine, Outcome, Play, Puzzle, Solution, Stop};

use super::Named;
use crate::engines::{Engines, GENERIC};
use crate::report::{Body, Solved, Story, Timing};
use crate::{Error, Posed, Result};

impl Posed {
    pub(crate) fn solution(&self, cx: &Cx<AnyPuzzle>) -> Result<Named<Solution<AnyPuzzle>>> {
        let (ask, engines) = (self.ask(), &self.instance.engines);
        let own = |engine: &dyn Engine<AnyPuzzle>| match ask.start {
            Some(_) if !cx.rules.shows_all() => {
                Err(Stop::declined("it takes no start where something is hidden"))
            }
            _ => engine.solve(cx, &ask),
        };
        let (engine, answer) = engines.ask(own, || engines.generic.engine.solve(cx, &ask))?;
        self.confirm_start(&answer.value.play)?;
        confirm_solution(cx, &answer.value)?;
        Ok((engine, answer))
    }

    /// How a solution stands to the limit on length.
    fn timing(&self, solution: &Solution<AnyPuzzle>, basis: &Basis) -> Result<Timing> {
        let Some(most) = self.question.max_rounds.map(BigUint::from) else {
            return Ok(Timing::InTime);
        };
        let has_length = match self.instance.entry.genre {
            Genre::Duel => solution.outcome != Outcome::Draw,
            _ => solution.outcome == Outcome::Win,
        };
        Ok(match (&solution.length, &solution.at_least) {
            (Some(length), _) if *length <= most => Timing::InTime,
            (Some(length), _) if *basis != Basis::Bound => Timing::TooLong(Some(length.clone())),
            (_, Some(at_least)) if *at_least > most => Timing::TooLong(None),
            _ if *basis == Basis::Bound => Timing::Unsettled,
            _ if has_length => {
                return Err(Error::input(
                    "the length is not known here, so it cannot be held to a limit",
                ));
            }
            _ => Timing::InTime,
        })
    }

    pub(super) fn solve(&self, cx: &Cx<AnyPuzzle>) -> Result<Named<Body>> {
        let (engine, mut answer) = self.solution(cx)?;
        let is_duel = self.instance.entry.genre == Genre::Duel;
        let timing = self.timing(&answer.value, &answer.basis)?;
        if let Timing::TooLong(_) = timing {
            let outcome = if is_duel { Outcome::Draw } else { Outcome::Loss };
            answer.value =
                Solution::new(outcome, None, Play::new(answer.value.play.start, Vec::new()));
            answer.picture = None;
            // The lower bound is proved, and it settles the question.
            if answer.basis == Basis::Bound {
                answer.basis = Basis::Search;
            }
        }
        let winning_moves = is_duel.then(|| self.winning_moves(cx, &answer.value)).transpose()?;
        let is_worst_start = self.instance.starts().nth(1).is_some();
        let solved = |Solution { outcome, length, at_least, play, .. }| {
            let story = Story::new(cx.rules, &play, None);
            Body::Solve(Solved {
                outcome,
                length,
                at_least,
                is_worst_start,
                timing,
                winning_moves,
                story,
            })
        };
        Ok((engine, answer.map(solved)))
    }

    /// The player's first moves that win, each with the length of the game after it.
    fn winning_moves(
        &self,
        cx: &Cx<AnyPuzzle>,
        solution: &Solution<AnyPuzzle>,
    ) -> Result<Vec<(String, Option<u64>)>> {
        let (rules, start, mut winning) = (cx.rules, &solution.play.start, Vec::new());
        if solution.outcome != Outcome::Win || rules.outcome(start).is_some() {
            return Ok(winning);
        }
        let knowledge = Knowledge::exactly(rules, start, rules.view(start));
        for mv in rules.moves(knowledge.view()).filter(|mv| !rules.show_move(mv).is_empty()) {
            let rating = rate_move(cx, &*self.instance.engines, &knowledge, &mv)?;
            let in_time = self.question.max_rounds.is_none_or(|most| rating.length <= Some(most));
            if rating.outcome == Outcome::Win && in_time {
                winning.push((rules.show_move(&mv), rating.length));
            }
        }
        Ok(winning)
    }

    pub(super) fn count(&self, cx: &Cx<AnyPuzzle>) -> Result<Named<BigUint>> {
        let (engine, mut answer) = self.instance.engines.ask_all(|it| it.count(cx, &self.ask()))?;
        if let Some(most) = self.question.max_rounds.filter(|_| engine != GENERIC) {
            let solve = |it: &dyn Engine<_>| it.solve(cx, &self.ask());
            let all = Engines::new(self.instance.entry, None)?;
            if all.ask_all(solve)?.1.value.length.is_none_or(|length| length > most.into()) {
                answer.value = 0u8.into();
            }
        }
        Ok((engine, answer))
    }
}
