//! A rating as one number, for the side to move: a win in n scores [`MATE`] less n, a draw 0, and a
//! loss the negative of a win. So "at least 1" is any win, and "at most -1" any loss.

use outwit_core::{Outcome, Outlook};

use crate::Rating;

pub(super) type Score = i32;

pub(super) const MATE: Score = Outlook::MATE;
/// A game that ends in fewer moves than this ends quickly.
pub(super) const QUICK: Score = 16;

#[inline]
pub(super) fn of_ending(outcome: Outcome) -> Score {
    match outcome {
        Outcome::Win => MATE,
        Outcome::Loss => -MATE,
        Outcome::Draw => 0,
    }
}

/// With no length, the slowest such ending.
pub(super) fn of_rating(rating: Rating) -> Score {
    let length = rating.length.map_or(MATE, |length| length.min(MATE as u64) as Score);
    of_ending(rating.outcome).signum() * (MATE - length).max(1)
}

pub(super) fn rating(score: Score) -> Rating {
    let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][(score.signum() + 1) as usize];
    Rating::new(outcome, (MATE - score.abs()) as u64)
}

/// The score of a move that leads to a position with this score.
#[inline]
pub(super) fn one_move_earlier(score: Score) -> Score {
    -score.signum() * (score.abs() - 1).max(1)
}

/// A move reaches `target` just when the position after it does not reach this.
#[inline]
pub(super) fn target_after_move(target: Score) -> Score {
    match target {
        0 | 1 => 1 - target,
        2.. => -target,
        _ => 2 - target,
    }
}

/// What is known of a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) least: i16,
    pub(super) most: i16,
}

impl Bounds {
    /// Of a position that has not ended. It may have no move, but it is not won yet.
    pub(super) const OPEN: Self = Self { least: -MATE as i16, most: MATE as i16 - 1 };

    #[inline]
    pub(super) fn new(least: Score, most: Score) -> Self {
        Self { least: least as i16, most: most as i16 }
    }

    /// What a search for `target` shows by returning `bound`.
    #[inline]
    pub(super) fn shown(bound: Score, target: Score) -> Self {
        if bound >= target { Self::new(bound, MATE) } else { Self::new(-MATE, bound) }
    }

    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// The rating, if it is known exactly and is a quick win or loss.
    pub(super) fn quick_end(self) -> Option<Rating> {
        let score = Score::from(self.least);
        (self.least == self.most && score.abs() > MATE - QUICK).then(|| rating(score))
    }

    /// Whether they contradict each other.
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.least > self.most
    }

    /// The same, where no win scores below `slowest`.
    #[inline]
    pub(super) fn without_gap(self, slowest: Score) -> Self {
        let raised = |score: Score| match score {
            1.. => score.max(slowest),
            _ if score > -slowest => 0,
            _ => score,
        };
        Self::new(raised(self.least.into()), -raised(-Score::from(self.most)))
    }

    /// The bound that settles whether the score reaches `target`, if one does.
    #[inline]
    pub(super) fn settle(self, target: Score) -> Option<Score> {
        let (least, most) = (Score::from(self.least), Score::from(self.most));
        if least >= target { Some(least) } else { (most < target).then_some(most) }
    }
}

/// The bounds that an outlook gives, and the least score of any win.
#[inline]
pub(super) fn of_outlook(outlook: Outlook) -> (Bounds, Score) {
    let [least, most, slowest] = outlook.scores();
    (Bounds::new(least, most).and(Bounds::OPEN).without_gap(slowest), slowest)
}
