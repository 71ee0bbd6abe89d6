//! A line of best play. Every method gives the same: at each turn, the first of the best moves.

use outwit_core::{Outcome, Stop, Turn};

use super::solver::Solving;
use crate::tables::Set;
use crate::{Datum, Rating};

pub(super) struct Line {
    /// The worth of the start to the player. Where only the outcome is asked, it has no length.
    pub(super) worth: Rating,
    /// The player's move and the reply, as far as each side has one.
    pub(super) rounds: Vec<[Option<Datum>; 2]>,
}

impl Solving<'_> {
    /// Who wins, and if that is the player, a play as far as a move that wins.
    pub(super) fn outcome_only(&mut self, start: Turn<Datum>) -> Result<Line, Stop> {
        let (rules, Turn { mut position, players_move }) = (self.rules, start);
        let (outcome, mut winning) = self.outcome(&position)?;
        let outcome = if players_move { outcome } else { outcome.reversed() };
        self.job.settle(outcome);
        let mut line = Line { worth: Rating::unmeasured(outcome), rounds: Vec::new() };
        let first_move = |position: &Datum| {
            rules.outcome(position).is_none().then(|| rules.moves(position).next())?
        };
        if outcome != Outcome::Win {
            return Ok(line);
        }
        if !players_move && let Some(opening) = first_move(&position) {
            position = rules.play(&position, &opening);
            line.rounds.push([None, Some(opening)]);
            winning = self.outcome(&position)?.1;
        }
        if rules.ending(&position).is_none() {
            let mv = winning.ok_or_else(|| self.contradiction(&position))?;
            let reply = first_move(&rules.play(&position, &mv));
            line.rounds.push([Some(mv), reply]);
        }
        Ok(line)
    }

    /// A draw's play ends where a position repeats.
    pub(super) fn best_play(&mut self, mut turn: Turn<Datum>) -> Result<Line, Stop> {
        let (rules, players_move) = (self.rules, turn.players_move);
        let for_player = |rating: Rating| if players_move { rating } else { rating.reversed() };
        let settled = self.plain_outcome(&turn.position).map(Rating::unmeasured).map(for_player);
        let mut reaches =
            |outcome| self.reaches(&turn.position, players_move, Rating::unmeasured(outcome));
        let outcome = match settled {
            Some(settled) => settled.outcome,
            None if reaches(Outcome::Win)? => Outcome::Win,
            None if reaches(Outcome::Draw)? => Outcome::Draw,
            None => Outcome::Loss,
        };
        self.job.settle(outcome);
        let mut worth = self.rate(&turn.position)?;
        let mut line = Line { worth: for_player(worth), rounds: Vec::new() };
        if line.worth.outcome != outcome {
            return Err(self.contradiction(&turn.position));
        }
        let mut seen = Set::default();
        while rules.ending(&turn.position).is_none() && seen.insert(turn.clone()) {
            let mut round = [None, None];
            for played in &mut round[usize::from(!turn.players_move)..] {
                if let Some((mv, rest)) = self.best(&turn.position, worth)? {
                    (turn.position, worth) = (rules.play(&turn.position, &mv), rest);
                    *played = Some(mv);
                }
            }
            turn.players_move = round[1].is_some();
            line.rounds.push(round);
        }
        Ok(line)
    }
}
