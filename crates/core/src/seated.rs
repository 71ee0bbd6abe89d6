//! The wrapper that makes a [`Contest`] a [`Puzzle`].

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use dashu_ratio::RBig;

use crate::dice::Lister;
use crate::notation::shown_as_positions;
use crate::stop::halt;
use crate::throw::for_drawing;
use crate::{Contest, Fraction, Outcome, Puzzle, Scene, Stop, Throw};

/// A [`Contest`] as a [`Puzzle`], which dereferences to it. The player has one seat, and the
/// adversary plays the others and the dice.
///
/// A round is one move and its result. On another's turn the player's move is `None`. Only the
/// scores say how a game went, so every ending counts as a win.
pub struct Seated<C: Contest>(Arc<C>, Seating<C::Position>);

struct Seating<Position> {
    seat: usize,
    start_chances: OnceLock<HashMap<Position, Fraction>>,
}

/// The positions that play may start from, each with its chance.
pub(crate) fn starts<C: Contest>(contest: &C) -> Result<Vec<(C::Position, RBig)>, Stop> {
    Lister::values(&|| "`start`".into(), false, |dice| contest.start(dice))
}

impl<C: Contest> Seated<C> {
    /// Gives the player this seat, from 0.
    pub fn new(contest: C, seat: usize) -> Self {
        Self(Arc::new(contest), Seating { seat, start_chances: OnceLock::new() })
    }

    /// The same contest, with the player in another seat.
    #[must_use]
    pub fn in_seat(&self, seat: usize) -> Self {
        Self(self.0.clone(), Seating { seat, start_chances: OnceLock::new() })
    }

    /// The contest's own rules.
    pub fn contest(&self) -> &C {
        &self.0
    }

    /// The player's seat.
    pub fn seat(&self) -> usize {
        self.1.seat
    }

    /// Names a call of `play`, for an error.
    #[doc(hidden)]
    pub fn place(&self, position: &C::Position, mv: &C::Move) -> String {
        let (position, mv) = (self.0.show_position(position), self.0.show_move(mv));
        format!("`play` of the move `{mv}` at `{position}`")
    }

    /// The different results of a move by whoever has the turn.
    #[doc(hidden)]
    pub fn throws(
        &self,
        position: &C::Position,
        mv: &C::Move,
    ) -> Result<Vec<<Self as Puzzle>::Reply>, Stop> {
        let place = &|| self.place(position, mv);
        let results = Lister::values(place, false, |dice| self.0.play(position, mv, dice))?;
        let theirs = self.waits(position).then(|| (mv, self.0.show_move(mv)));
        Ok(Throw::each(results, theirs, |result| self.0.show_result(position, mv, result)))
    }

    fn waits(&self, position: &C::Position) -> bool {
        self.0.turn(position) != self.seat()
    }

    fn chances_of_starts(&self) -> impl Iterator<Item = (C::Position, Fraction)> {
        let starts = starts(&*self.0).unwrap_or_else(|stop| halt(stop));
        starts.into_iter().map(|(start, chance)| (start, for_drawing(&chance)))
    }
}

impl<C: Contest> Deref for Seated<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

impl<C: Contest> Puzzle for Seated<C> {
    type State = C::Position;
    type View = C::Position;
    type Move = Option<C::Move>;
    type Reply = Throw<C::Move, C::Position>;

    shown_as_positions!();

    fn starts(&self) -> impl Iterator<Item = C::Position> {
        self.chances_of_starts().map(|(start, _)| start)
    }

    fn start_weight(&self, state: &C::Position) -> Fraction {
        let chances = self.1.start_chances.get_or_init(|| self.chances_of_starts().collect());
        chances.get(state).copied().unwrap_or(Fraction::ONE)
    }

    fn moves(&self, view: &C::Position) -> impl Iterator<Item = Self::Move> {
        let waits = self.outcome(view).is_none() && self.waits(view);
        let moves = (!waits).then(|| self.0.moves(view));
        moves.into_iter().flatten().map(Some).chain(waits.then_some(None))
    }

    fn replies(&self, state: &C::Position, mv: &Self::Move) -> impl Iterator<Item = Self::Reply> {
        let theirs = mv.is_none().then(|| self.0.moves(state)).into_iter().flatten();
        let throws = move |mv| self.throws(state, &mv).unwrap_or_else(|stop| halt(stop));
        mv.clone().into_iter().chain(theirs).flat_map(throws)
    }

    fn reply_weight(&self, _: &C::Position, _: &Self::Move, reply: &Self::Reply) -> Fraction {
        reply.chance
    }

    fn apply(&self, _: &C::Position, _: &Self::Move, reply: &Self::Reply) -> C::Position {
        reply.result.clone()
    }

    fn outcome(&self, state: &C::Position) -> Option<Outcome> {
        self.0.moves(state).next().is_none().then_some(Outcome::Win)
    }

    fn show_move(&self, mv: &Self::Move) -> String {
        mv.as_ref().map(|mv| self.0.show_move(mv)).unwrap_or_default()
    }

    fn show_reply(&self, reply: &Self::Reply) -> String {
        reply.text.clone()
    }

    fn parse_move(&self, view: &C::Position, text: &str) -> Result<Self::Move, Stop> {
        if text.is_empty() { Ok(None) } else { self.0.parse_move(view, text).map(Some) }
    }

    fn frames(&self, state: &C::Position, mv: &Self::Move, reply: &Self::Reply) -> Vec<Scene> {
        let played = mv.as_ref().or(reply.opponents_move.as_ref());
        played.map(|mv| self.0.frames(state, mv, &reply.result)).unwrap_or_default()
    }

    fn select(&self, view: &C::Position, cells: &[usize]) -> Option<Self::Move> {
        self.0.select(view, cells).map(Some)
    }
}
