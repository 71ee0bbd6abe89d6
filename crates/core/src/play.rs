//! The record of one game.

use std::fmt;

use crate::Puzzle;

/// A move and the reply to it.
pub type Round<P> = (<P as Puzzle>::Move, <P as Puzzle>::Reply);

/// A start and the rounds played from it.
#[non_exhaustive]
pub struct Play<P: Puzzle> {
    /// The start that the adversary picked.
    pub start: P::State,
    /// The rounds, in order.
    pub rounds: Vec<Round<P>>,
    /// False where the play was too long to give, and `rounds` holds only its beginning.
    pub complete: bool,
}

impl<P: Puzzle> Play<P> {
    /// A whole play.
    pub fn new(start: P::State, rounds: Vec<Round<P>>) -> Self {
        Self { start, rounds, complete: true }
    }

    /// The first rounds of a play that is too long to give.
    pub fn beginning(start: P::State, rounds: Vec<Round<P>>) -> Self {
        Self { start, rounds, complete: false }
    }

    /// The sum of the rounds' costs.
    pub fn length(&self, rules: &P) -> u64 {
        self.rounds.iter().map(|(mv, reply)| u64::from(rules.cost(mv, reply))).sum()
    }

    /// The start and the state after each round, each with what the player saw of it.
    pub fn positions<'a>(&'a self, rules: &'a P) -> impl Iterator<Item = (P::State, P::View)> + 'a {
        let mut rounds = self.rounds.iter();
        let first = (self.start.clone(), rules.view(&self.start));
        std::iter::successors(Some(first), move |(before, _)| {
            let (mv, reply) = rounds.next()?;
            let after = rules.apply(before, mv, reply);
            let view = rules.observe(before, mv, reply, &after);
            Some((after, view))
        })
    }

    /// The state after the last round, and what the player saw of it.
    pub fn end(&self, rules: &P) -> (P::State, P::View) {
        self.positions(rules).last().expect("a play has a start")
    }
}

impl<P: Puzzle<Reply = ()>> Play<P> {
    /// A whole play in which the adversary has no replies.
    pub fn of_moves(start: P::State, moves: impl IntoIterator<Item = P::Move>) -> Self {
        Self::new(start, moves.into_iter().map(|mv| (mv, ())).collect())
    }
}

impl<P: Puzzle> Clone for Play<P> {
    fn clone(&self) -> Self {
        Self { start: self.start.clone(), rounds: self.rounds.clone(), complete: self.complete }
    }
}

impl<P: Puzzle> fmt::Debug for Play<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Play").field(&self.start).field(&self.rounds).finish()
    }
}
