//! The reply in a round of a game with dice.

use std::hash::{Hash, Hasher};

use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::Fraction;

/// What the player does not choose in a round of a game with dice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Throw<Move, Position> {
    /// The opponent's move, on the opponent's turn.
    pub opponents_move: Option<Move>,
    /// Where the move led.
    pub result: Position,
    /// It depends on the position before, which `show_reply` is not told.
    pub(crate) text: String,
    /// Given the move.
    pub(crate) chance: Fraction,
}

impl<Move: Clone, Position> Throw<Move, Position> {
    /// One for each of a move's different results. An opponent's move comes with its text.
    pub(crate) fn each(
        results: Vec<(Position, RBig)>,
        opponents_move: Option<(&Move, String)>,
        show_result: impl Fn(&Position) -> String,
    ) -> Vec<Self> {
        let is_certain = results.len() == 1;
        let throw = |(result, chance): (Position, RBig)| {
            let chosen = opponents_move.iter().map(|(_, text)| text.clone());
            let thrown = (!is_certain).then(|| show_result(&result));
            Self {
                opponents_move: opponents_move.as_ref().map(|&(mv, _)| mv.clone()),
                text: chosen.chain(thrown).collect::<Vec<_>>().join(": "),
                chance: for_drawing(&chance),
                result,
            }
        };
        results.into_iter().map(throw).collect()
    }
}

impl<Move: PartialEq, Position: PartialEq> PartialEq for Throw<Move, Position> {
    fn eq(&self, other: &Self) -> bool {
        (&self.opponents_move, &self.result) == (&other.opponents_move, &other.result)
    }
}

impl<Move: Eq, Position: Eq> Eq for Throw<Move, Position> {}

impl<Move: Hash, Position: Hash> Hash for Throw<Move, Position> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.opponents_move, &self.result).hash(hasher);
    }
}

/// A chance to draw a play by, rounded if it does not fit. Odds are never worked out from these.
pub(crate) fn for_drawing(chance: &RBig) -> Fraction {
    const SCALE: i64 = 1 << 62;
    match (i64::try_from(chance.numerator()), i64::try_from(chance.denominator())) {
        (Ok(numerator), Ok(denominator)) => Fraction::new_raw(numerator, denominator),
        _ => {
            let scaled = chance.numerator() * SCALE / IBig::from(chance.denominator().clone());
            Fraction::new(i64::try_from(scaled).unwrap_or(SCALE).max(1), SCALE)
        }
    }
}
