//! The answers to questions about chance.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use crate::AnyStrategy;
use crate::number::{Bounds, exact_float};

/// Who makes the player's moves.
pub enum Mover<'a, P> {
    /// The best that there is.
    Best,
    /// Somebody who takes each legal move as often as any other.
    Random,
    /// A strategy.
    Strategy(&'a AnyStrategy<P>),
}

/// A number that comes from chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub(crate) exact: Option<RBig>,
    pub(crate) bounds: Bounds,
    /// What a sample gave. The bounds are then only likely to hold.
    pub(crate) estimate: Option<f64>,
}

impl Quantity {
    pub(crate) fn exactly(value: RBig) -> Self {
        Self { bounds: Bounds::around(&value), exact: Some(value), estimate: None }
    }

    /// So many out of so many, exactly.
    pub fn share(part: u64, whole: u64) -> Self {
        Self::exactly(RBig::from(part) / RBig::from(whole))
    }

    /// A number that is at least this, and at most the other.
    #[must_use]
    pub fn up_to(&self, other: &Self) -> Self {
        Self::between(Bounds { low: self.bounds.low, high: other.bounds.high })
    }

    pub(crate) fn between(bounds: Bounds) -> Self {
        Self {
            exact: (bounds.low == bounds.high).then(|| exact_float(bounds.low)),
            bounds,
            estimate: None,
        }
    }

    pub(crate) fn estimated(estimate: f64, bounds: Bounds) -> Self {
        Self { exact: None, bounds, estimate: Some(estimate) }
    }

    /// What a sample gave, if it comes from one.
    pub fn estimate(&self) -> Option<f64> {
        self.estimate
    }

    /// Near enough to draw or to sort by.
    pub fn near(&self) -> f64 {
        self.estimate.unwrap_or(self.bounds.middle())
    }

    /// In lowest terms, as in `625/144`, unless that would have cost far more than the bounds.
    pub fn exact(&self) -> Option<String> {
        self.exact.as_ref().map(RBig::to_string)
    }

    /// It is at least this, which is infinite where no bound is proved.
    pub fn low(&self) -> f64 {
        self.bounds.low + 0.0
    }

    /// It is at most this, likewise.
    pub fn high(&self) -> f64 {
        self.bounds.high + 0.0
    }

    /// Whether the bounds are as good as one number.
    pub fn is_tight(&self) -> bool {
        self.bounds.is_tight()
    }

    /// How it compares with another, unless their bounds overlap.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (&self.exact, &other.exact) {
            (Some(one), Some(other)) => Some(one.cmp(other)),
            _ if self.bounds.high < other.bounds.low => Some(Ordering::Less),
            _ => (self.bounds.low > other.bounds.high).then_some(Ordering::Greater),
        }
    }

    /// Its negative.
    #[must_use]
    pub fn negated(&self) -> Self {
        let bounds = Bounds { low: -self.bounds.high, high: -self.bounds.low };
        Self {
            exact: self.exact.as_ref().map(|it| -it),
            bounds,
            estimate: self.estimate.map(|it| -it),
        }
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        let (low, high) =
            (self.bounds.low - other.bounds.high, self.bounds.high - other.bounds.low);
        match (&self.exact, &other.exact) {
            (Some(one), Some(other)) => Self::exactly(one - other),
            _ => Self::between(Bounds { low: low.next_down(), high: high.next_up() }),
        }
    }
}

/// What play pays on average.
#[derive(Clone, Debug, PartialEq)]
pub enum Payoff {
    /// So much.
    Finite(Quantity),
    /// It grows without limit.
    Rises,
    /// It falls without limit.
    Falls,
    /// Play can go on for ever, with rewards that neither add up nor die away.
    NoLimit,
}

impl Payoff {
    /// Near enough to sort by.
    pub fn near(&self) -> f64 {
        match self {
            Self::Finite(number) => number.near(),
            Self::Rises => f64::INFINITY,
            Self::Falls => f64::NEG_INFINITY,
            Self::NoLimit => 0.0,
        }
    }

    /// How it compares with another, unless they are too close to tell.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Finite(one), Self::Finite(other)) => one.compare(other),
            _ => self.near().partial_cmp(&other.near()),
        }
    }

    /// A key that sorts as `compare` does, wherever that tells.
    pub(crate) fn rank(&self) -> (i8, RBig) {
        match self {
            Self::Finite(it) => (0, it.exact.clone().unwrap_or_else(|| exact_float(self.near()))),
            Self::Rises => (1, RBig::ZERO),
            Self::Falls => (-1, RBig::ZERO),
            Self::NoLimit => (0, RBig::ZERO),
        }
    }

    /// What it leaves of a sum.
    pub(crate) fn taken_from(&self, sum: RBig) -> Self {
        match self {
            Self::Finite(it) if sum.is_zero() => Self::Finite(it.negated()),
            Self::Finite(it) => Self::Finite(Quantity::exactly(sum).minus(it)),
            Self::Rises => Self::Falls,
            Self::Falls => Self::Rises,
            Self::NoLimit => Self::NoLimit,
        }
    }
}

/// The chance of each length, near enough to draw. Of endless lengths it has all but the tail.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// By rising length.
    pub chances: Vec<(u64, f64)>,
    /// From how many simulated plays, where working it out would take too long.
    pub samples: Option<u64>,
}

impl Outline {
    pub(crate) fn of(lengths: &[(u64, Quantity)]) -> Self {
        let chances = lengths.iter().map(|(length, chance)| (*length, chance.low())).collect();
        Self { chances, samples: None }
    }
}

/// How play goes against chance.
#[derive(Clone, Debug)]
pub struct Odds {
    /// The chance of a win.
    pub chance: Quantity,
    /// The mean length, if play surely ends.
    pub mean_length: Option<Quantity>,
    /// The chance of each length, where those are finitely many.
    pub lengths: Option<Vec<(u64, Quantity)>>,
    /// The same, for a chart.
    pub outline: Outline,
    /// Of a gamble, the mean payoff.
    pub payoff: Option<Payoff>,
}

impl Odds {
    /// From the weight of the games that are won at each length.
    pub(crate) fn of_sure_wins(games: &[(u64, u64)]) -> Self {
        let all: u64 = games.iter().map(|(_, weight)| weight).sum();
        let total = games.iter().map(|(length, weight)| length * weight).sum();
        let lengths: Vec<_> =
            games.iter().map(|&(length, weight)| (length, Quantity::share(weight, all))).collect();
        Self {
            chance: Quantity::share(1, 1),
            mean_length: Some(Quantity::share(total, all)),
            outline: Outline::of(&lengths),
            lengths: Some(lengths),
            payoff: None,
        }
    }
}

/// A move of a gamble or a contest, with what it is worth.
pub struct Prospect {
    /// Its text.
    pub text: String,
    /// What each player gets from here if best play follows. A gamble's payoff is player 0's.
    pub scores: Vec<Payoff>,
    /// Whether it is too close to the best to tell which is better.
    pub is_too_close: bool,
}

/// How a gamble's strategy does against the best opponent.
pub struct Appraisal {
    /// What it gets.
    pub payoff: Payoff,
    /// What best play gets.
    pub best: Payoff,
    /// The difference, where both are finite.
    pub gives_up: Option<Quantity>,
    /// The positions at which its move costs most, the dearest first.
    pub slips: Vec<Slip>,
    /// At how many positions its move is surely not the best.
    pub slip_count: usize,
}

/// A move that is not the best.
pub struct Slip {
    /// Where it is made.
    pub position: String,
    /// The move.
    pub played: String,
    /// A best move.
    pub best: String,
    /// How much less it pays, to about nine places.
    pub cost: f64,
}
