//! Games of chance.

use std::iter;

use crate::notation::position_notation;
use crate::{Data, Exact, Scene};

/// The rules of a game with dice or cards, alone or against an opponent, with nothing hidden.
///
/// The player wants the payoff large and the opponent wants it small. Endless play pays its
/// rewards and nothing else. Where one game is called won, its payoff is above 0.
///
/// Only the first four methods are required. Every method must be a pure function of its arguments.
#[allow(unused_variables)]
#[doc(alias("MDP", "Markov decision process"))]
pub trait Gamble: Sized + Send + Sync + 'static {
    /// A position.
    type Position: Data;
    /// A move by either side.
    type Move: Data;
    /// What weights and payoffs are: an integer type, or [`Fraction`](crate::Fraction).
    type Number: Exact;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// The legal moves of the side to move, each once. There must be one, unless the game is over.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// Where a move may lead, each with a weight. The weights need not add up to 1, one of 0 is left
    /// out, and a position may come twice.
    fn results(
        &self,
        position: &Self::Position,
        mv: &Self::Move,
    ) -> impl Iterator<Item = (Self::Number, Self::Position)>;

    /// What the player gets if the game is over here, or `None` while it goes on.
    fn payoff(&self, position: &Self::Position) -> Option<Self::Number>;

    /// Whether the opponent is the one to move.
    fn opponents_turn(&self, position: &Self::Position) -> bool {
        false
    }

    /// What a move by either side adds to the player's payoff. It may be negative.
    fn reward(&self, position: &Self::Position, mv: &Self::Move) -> Self::Number {
        Self::Number::default()
    }

    position_notation!(rules => iter::once(rules.start()));

    /// What chance did, as in "a 4". Different results of a move need different text.
    fn show_result(
        &self,
        before: &Self::Position,
        mv: &Self::Move,
        after: &Self::Position,
    ) -> String {
        self.show_position(after)
    }

    /// A move and its result as a strip of pictures, in which the dice can be seen. With none, the
    /// [`scene`](Self::scene) of the result is drawn.
    fn frames(
        &self,
        before: &Self::Position,
        mv: &Self::Move,
        after: &Self::Position,
    ) -> Vec<Scene> {
        Vec::new()
    }
}
