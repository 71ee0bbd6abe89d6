//! Games that are played for a score.

use std::ops::RangeInclusive;

use crate::notation::position_notation;
use crate::seated::starts;
use crate::{Data, Dice, Scene, Scores, hook};

/// The rules of a game for a score, with any number of players, with or without dice, and with
/// nothing hidden. Each player makes their own mean score as large as they can. Endless play scores
/// its gains and nothing else.
///
/// Only the first four methods are required. Every method must be a pure function of its arguments
/// and of how the dice fall.
///
/// ```
/// use outwit_core::{Contest, Dice, Scores};
///
/// /// Roll a die up to three times, and score the last roll.
/// struct Rerolls;
///
/// impl Contest for Rerolls {
///     /// The face that shows, and the rolls that are left.
///     type Position = (u32, u32);
///     type Move = &'static str;
///
///     fn start(&self, dice: &mut Dice) -> (u32, u32) {
///         (dice.roll(6), 2)
///     }
///
///     fn moves(&self, &(_, left): &(u32, u32)) -> impl Iterator<Item = &'static str> {
///         ["stop", "roll"].into_iter().filter(move |_| left > 0)
///     }
///
///     fn play(&self, &(face, left): &(u32, u32), mv: &&str, dice: &mut Dice) -> (u32, u32) {
///         if *mv == "roll" { (dice.roll(6), left - 1) } else { (face, 0) }
///     }
///
///     fn scores(&self, &(face, _): &(u32, u32)) -> Scores {
///         face.into()
///     }
/// }
/// ```
#[allow(unused_variables)]
#[doc(alias("stochastic game", "n-player game"))]
pub trait Contest: Sized + Send + Sync + 'static {
    /// A position.
    type Position: Data;
    /// A move by any player.
    type Move: Data;

    /// The position before the first move.
    fn start(&self, dice: &mut Dice) -> Self::Position;

    /// The legal moves of the player to move, each once. With none, the game is over.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, mv: &Self::Move, dice: &mut Dice) -> Self::Position;

    /// What each player gets where the game is over, besides the [`gains`](Self::gains) on the way.
    #[doc(alias = "returns", alias = "utility")]
    fn scores(&self, position: &Self::Position) -> Scores;

    /// Who moves, from 0. A player may move twice running.
    fn turn(&self, position: &Self::Position) -> usize {
        0
    }

    /// What a move adds to the scores, so that they need not be in the position.
    #[doc(alias = "rewards")]
    fn gains(&self, position: &Self::Position, mv: &Self::Move) -> Scores {
        Scores::default()
    }

    /// As [`Duel::canonical`](crate::Duel::canonical), keeping whose turn it is. This hook and the
    /// next three serve only the search of a game for two with a constant sum and no dice.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        hook::default_of::<Self>("canonical");
        position
    }

    /// As [`Duel::promise`](crate::Duel::promise).
    fn promise(&self, position: &Self::Position, mv: &Self::Move) -> i32 {
        hook::default_of::<Self>("promise");
        0
    }

    /// Some of the moves, of which one is as good as any.
    fn shortlist(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move> {
        let moves = self.moves(position);
        hook::default_of::<Self>("shortlist");
        moves
    }

    /// Bounds on what player 0 has still to get under best play, if they can be told at a glance.
    fn outlook(&self, position: &Self::Position) -> Option<RangeInclusive<i64>> {
        hook::default_of::<Self>("outlook");
        None
    }

    /// What a score counts, as in `["box", "boxes"]`.
    fn score_unit(&self) -> Option<[&str; 2]> {
        None
    }

    /// What answers call a player, as in "the poor shot".
    fn show_player(&self, player: usize) -> String {
        format!("player {player}")
    }

    position_notation!(rules => starts(rules)?.into_iter().map(|(start, _)| start));

    /// As [`Gamble::show_result`](crate::Gamble::show_result).
    fn show_result(
        &self,
        before: &Self::Position,
        mv: &Self::Move,
        after: &Self::Position,
    ) -> String {
        self.show_position(after)
    }

    /// As [`Gamble::frames`](crate::Gamble::frames).
    fn frames(
        &self,
        before: &Self::Position,
        mv: &Self::Move,
        after: &Self::Position,
    ) -> Vec<Scene> {
        Vec::new()
    }
}
