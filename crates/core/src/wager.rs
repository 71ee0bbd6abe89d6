//! The wrapper that makes a [`Gamble`] a [`Puzzle`].

use std::collections::HashMap;
use std::iter;
use std::ops::Deref;

use dashu_ratio::RBig;
use num_traits::Signed;

use crate::notation::shown_as_positions;
use crate::stop::halt;
use crate::{Amount, Exact, Fraction, Gamble, Outcome, Puzzle, Scene, Stop, Throw};

/// A [`Gamble`] as a [`Puzzle`], which dereferences to it.
///
/// A round is one move and its result. On the opponent's turn the player's move is `None`.
#[derive(Clone, Debug)]
pub struct Wager<G>(pub G);

impl<G> Deref for Wager<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.0
    }
}

impl<G: Gamble> Wager<G> {
    /// The error for a move whose results are not as they must be.
    #[doc(hidden)]
    pub fn bad_results(
        &self,
        position: &G::Position,
        mv: &G::Move,
        weight: Option<Fraction>,
    ) -> Stop {
        let fault = weight.map_or("gives nothing with a weight above 0".into(), |it| {
            format!("gives the weight {it}, which is below 0,")
        });
        let (position, mv) = (self.0.show_position(position), self.0.show_move(mv));
        Stop::broken_rules(format!("`results` {fault} for the move `{mv}` at `{position}`"))
    }

    /// The different results of a move by whoever has the turn.
    #[doc(hidden)]
    pub fn throws(
        &self,
        position: &G::Position,
        mv: &G::Move,
    ) -> Result<Vec<<Self as Puzzle>::Reply>, Stop> {
        let (mut results, mut places, mut total) = (Vec::new(), HashMap::new(), RBig::ZERO);
        for (weight, result) in self.0.results(position, mv) {
            let weight = weight.fraction();
            if weight.is_negative() {
                return Err(self.bad_results(position, mv, Some(weight)));
            }
            if weight.is_positive() {
                let weight = Amount::from(weight).into_ratio();
                let place = *places.entry(result.clone()).or_insert_with(|| {
                    results.push((result, RBig::ZERO));
                    results.len() - 1
                });
                results[place].1 += &weight;
                total += weight;
            }
        }
        if results.is_empty() {
            return Err(self.bad_results(position, mv, None));
        }
        results.iter_mut().for_each(|(_, weight)| *weight /= &total);
        let theirs = self.0.opponents_turn(position).then(|| (mv, self.0.show_move(mv)));
        Ok(Throw::each(results, theirs, |result| self.0.show_result(position, mv, result)))
    }
}

impl<G: Gamble> Puzzle for Wager<G> {
    type State = G::Position;
    type View = G::Position;
    type Move = Option<G::Move>;
    type Reply = Throw<G::Move, G::Position>;

    shown_as_positions!();

    fn starts(&self) -> impl Iterator<Item = G::Position> {
        iter::once(self.0.start())
    }

    fn moves(&self, view: &G::Position) -> impl Iterator<Item = Self::Move> {
        let waits = self.0.opponents_turn(view);
        let moves = (!waits).then(|| self.0.moves(view));
        moves.into_iter().flatten().map(Some).chain(waits.then_some(None))
    }

    fn replies(&self, state: &G::Position, mv: &Self::Move) -> impl Iterator<Item = Self::Reply> {
        let theirs = mv.is_none().then(|| self.0.moves(state)).into_iter().flatten();
        let throws = move |mv| self.throws(state, &mv).unwrap_or_else(|stop| halt(stop));
        mv.clone().into_iter().chain(theirs).flat_map(throws)
    }

    fn reply_weight(&self, _: &G::Position, _: &Self::Move, reply: &Self::Reply) -> Fraction {
        reply.chance
    }

    fn apply(&self, _: &G::Position, _: &Self::Move, reply: &Self::Reply) -> G::Position {
        reply.result.clone()
    }

    fn outcome(&self, state: &G::Position) -> Option<Outcome> {
        let is_won = self.0.payoff(state)?.fraction().is_positive();
        Some(if is_won { Outcome::Win } else { Outcome::Loss })
    }

    fn show_move(&self, mv: &Self::Move) -> String {
        mv.as_ref().map(|mv| self.0.show_move(mv)).unwrap_or_default()
    }

    fn show_reply(&self, reply: &Self::Reply) -> String {
        reply.text.clone()
    }

    fn parse_move(&self, view: &G::Position, text: &str) -> Result<Self::Move, Stop> {
        if text.is_empty() { Ok(None) } else { self.0.parse_move(view, text).map(Some) }
    }

    fn frames(&self, state: &G::Position, mv: &Self::Move, reply: &Self::Reply) -> Vec<Scene> {
        let played = mv.as_ref().or(reply.opponents_move.as_ref());
        played.map(|mv| self.0.frames(state, mv, &reply.result)).unwrap_or_default()
    }

    fn select(&self, view: &G::Position, cells: &[usize]) -> Option<Self::Move> {
        self.0.select(view, cells).map(Some)
    }
}
