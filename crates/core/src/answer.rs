//! What engines answer.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{BigUint, Outcome, Play, Puzzle, Scene};

/// Why an answer is to be believed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// Exhaustive computation.
    Search,
    /// The theorem of this name.
    Theorem(String),
    /// The best found, which is not proved to be the best there is.
    Bound,
    /// One play out of many.
    Sample,
}

/// A result, with its basis and whatever helps a reader to follow it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The result.
    pub value: T,
    /// Why it is to be believed.
    pub basis: Basis,
    /// Sentences printed under the answer.
    pub notes: Vec<String>,
    /// One picture that shows the answer, drawn in place of the play.
    pub picture: Option<Scene>,
    /// The method that found it, where an engine has several.
    pub method: Option<&'static str>,
    /// The hooks that it would be wrong without, and that were checked only on a sample.
    pub rests_on: Vec<&'static str>,
}

impl<T> Answer<T> {
    /// A result on the given basis.
    pub fn new(basis: Basis, value: T) -> Self {
        Self { value, basis, notes: Vec::new(), picture: None, method: None, rests_on: Vec::new() }
    }

    /// A result of exhaustive computation.
    pub fn search(value: T) -> Self {
        Self::new(Basis::Search, value)
    }

    /// A result that follows from the named theorem.
    pub fn theorem(name: impl Into<String>, value: T) -> Self {
        Self::new(Basis::Theorem(name.into()), value)
    }

    /// Adds a sentence.
    #[must_use]
    pub fn note(mut self, sentence: impl Into<String>) -> Self {
        self.notes.push(sentence.into());
        self
    }

    /// Sets the picture.
    #[must_use]
    pub fn picture(mut self, scene: Scene) -> Self {
        self.picture = Some(scene);
        self
    }

    /// Names the method.
    #[must_use]
    pub fn method(mut self, name: &'static str) -> Self {
        self.method = Some(name);
        self
    }

    /// Changes the result and keeps the rest.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        let Self { value, basis, notes, picture, method, rests_on } = self;
        Answer { value: change(value), basis, notes, picture, method, rests_on }
    }
}

/// Who wins under best play, and how fast.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solution<P: Puzzle> {
    /// The outcome for the player.
    pub outcome: Outcome,
    /// The length under best play, or with [`Basis::Bound`] the best found. `None` for a draw, for
    /// a loss outside a duel, and where it is not known.
    pub length: Option<BigUint>,
    /// With [`Basis::Bound`], a length that no play can beat.
    pub at_least: Option<BigUint>,
    /// In a deduction, the fewest questions whose answers are many enough to tell all apart.
    pub counting_bound: Option<u64>,
    /// One best play. For a loss outside a duel, a losing start with no rounds.
    pub play: Play<P>,
}

impl<P: Puzzle> Solution<P> {
    /// Any outcome.
    pub fn new(outcome: Outcome, length: Option<BigUint>, play: Play<P>) -> Self {
        Self { outcome, length, at_least: None, counting_bound: None, play }
    }

    /// A forced win of this length.
    pub fn win(length: impl Into<BigUint>, play: Play<P>) -> Self {
        Self::new(Outcome::Win, Some(length.into()), play)
    }

    /// No forced win, with a start that shows it.
    pub fn loss(start: P::State) -> Self {
        Self::new(Outcome::Loss, None, Play::new(start, Vec::new()))
    }

    /// Sets the lower bound that goes with [`Basis::Bound`].
    #[must_use]
    pub fn at_least(mut self, length: impl Into<BigUint>) -> Self {
        self.at_least = Some(length.into());
        self
    }
}

/// How a strategy fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Failure {
    /// It makes a move that the rules forbid.
    IllegalMove,
    /// It loses.
    Loss,
    /// It draws.
    Draw,
    /// The adversary can keep it going round for ever.
    Loop,
    /// It has not won within the length asked for.
    TooLong,
    /// It has no move to offer.
    GaveUp,
}

/// Whether a strategy wins against every adversary.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verdict<P: Puzzle> {
    /// `None` where the strategy holds.
    pub failure: Option<Failure>,
    /// The worst-case length of a strategy that holds.
    pub length: Option<BigUint>,
    /// A longest play if the strategy holds, or else a shortest that breaks it.
    pub play: Play<P>,
    /// For [`Failure::Loop`], how many rounds come before the part that repeats.
    pub loop_from: Option<usize>,
    /// For [`Failure::IllegalMove`], the text of that move, which follows `play`.
    pub illegal_move: Option<String>,
    /// Why the move is illegal, or why the strategy gave up.
    pub reason: Option<String>,
}

impl<P: Puzzle> Verdict<P> {
    /// The strategy always wins, and `longest` is a play that takes it this `length`.
    pub fn holds(length: impl Into<BigUint>, longest: Play<P>) -> Self {
        Self { failure: None, length: Some(length.into()), ..Self::fails(Failure::Loss, longest) }
    }

    /// The strategy fails at the end of `play`.
    pub fn fails(failure: Failure, play: Play<P>) -> Self {
        let failure = Some(failure);
        Self { failure, length: None, play, loop_from: None, illegal_move: None, reason: None }
    }

    /// After `play`, state and memory are what they were after `from` rounds.
    pub fn loops(play: Play<P>, from: usize) -> Self {
        Self { loop_from: Some(from), ..Self::fails(Failure::Loop, play) }
    }

    /// After `play`, the strategy makes an illegal move.
    pub fn illegal(play: Play<P>, mv: impl Into<String>, reason: impl Into<String>) -> Self {
        let (illegal_move, reason) = (Some(mv.into()), Some(reason.into()));
        Self { illegal_move, reason, ..Self::fails(Failure::IllegalMove, play) }
    }

    /// After `play`, the strategy has no move to offer.
    pub fn gave_up(play: Play<P>, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..Self::fails(Failure::GaveUp, play) }
    }
}

/// How many positions need 0, 1, 2… moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions, by the moves that they need.
    pub histogram: Vec<u64>,
    /// The first ten of the positions that need the most moves, in the order of their text.
    pub hardest: Vec<String>,
}

impl Census {
    /// Takes the text of *all* the hardest positions, in any order, and keeps the first ten.
    pub fn new(histogram: Vec<u64>, hardest: impl IntoIterator<Item = String>) -> Self {
        const KEPT: usize = 10;
        let mut first = BTreeSet::new();
        for text in hardest {
            first.insert(text);
            if first.len() > KEPT {
                first.pop_last();
            }
        }
        Self { histogram, hardest: first.into_iter().collect() }
    }
}
