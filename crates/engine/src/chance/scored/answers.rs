//! What the engine of gambles and contests answers, beyond odds.

use crate::Datum;
use crate::odds::{Odds, Payoff};

/// What best play gives each player.
#[derive(Clone, Debug)]
pub struct Standings {
    /// The mean scores, by player.
    pub scores: Vec<Payoff>,
    /// How long play lasts, unless the game was searched and not listed.
    pub odds: Option<Odds>,
    /// A position at which the first of the best moves was taken, though another would change
    /// somebody else's score.
    pub tie: Option<Tie>,
    /// Whether the dice can change anything.
    pub has_dice: bool,
    /// Whether it is one checked equilibrium, of which there may be others.
    pub is_one_of_many: bool,
}

/// A position at which a player is indifferent and another is not.
#[derive(Clone, Debug)]
pub struct Tie {
    /// Its text.
    pub position: String,
    /// Who is to move.
    pub player: usize,
    /// The move that is taken.
    pub taken: String,
    /// One that is as good for that player.
    pub other: String,
    /// Whether best play may come to it.
    pub is_met: bool,
}

/// A move, with the scores that best play gives from there, its own gains included.
pub(super) struct Rated {
    pub(super) mv: Datum,
    pub(super) scores: Vec<Payoff>,
    /// Whether it is too close to the best to tell which is better.
    pub(super) is_too_close: bool,
}

/// A position that can arise.
pub struct Row {
    /// The position.
    pub position: Datum,
    /// What each player has still to get under best play.
    pub scores: Vec<Payoff>,
    /// All the moves that no other is known to beat, with the one that is taken first.
    pub best: Vec<Datum>,
}
