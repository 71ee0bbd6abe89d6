//! The two sides of a game.

use crate::{Data, Job, Play, Puzzle, Rng, Stop};

/// What a strategy, an adversary, an engine or a study works with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cx<'a, P> {
    /// The rules. They never hold the start that the adversary chose.
    pub rules: &'a P,
    /// The budget to work within.
    pub job: &'a Job,
    /// The seed of whatever is random.
    pub seed: u64,
}

impl<'a, P> Cx<'a, P> {
    /// A context with seed 0.
    pub fn new(rules: &'a P, job: &'a Job) -> Self {
        Self { rules, job, seed: 0 }
    }

    /// The same context with another seed.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl<P> Clone for Cx<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Cx<'_, P> {}

impl<P> Cx<'_, P> {
    /// A fresh generator from the seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }
}

/// A way to play the player's side. The same memory and view must always give the same move.
pub trait Strategy<P: Puzzle>: Send + Sync + 'static {
    /// All that the strategy remembers. It is a value, so that the verifier can branch on it and
    /// recognise a loop.
    type Memory: Data;

    /// The memory before the first view.
    fn begin(&self, cx: &Cx<P>) -> Self::Memory;

    /// The move after seeing `view`, or [`Stop::gave_up`].
    fn choose(
        &self,
        cx: &Cx<P>,
        memory: &mut Self::Memory,
        view: &P::View,
    ) -> Result<P::Move, Stop>;
}

/// A way to play the adversary's side, for one game.
pub trait Adversary<P: Puzzle>: Send + 'static {
    /// Picks the start. It is not called when the user has fixed one.
    fn start(&mut self, cx: &Cx<P>) -> Result<P::State, Stop>;

    /// Answers the player's move.
    fn reply(&mut self, cx: &Cx<P>, state: &P::State, mv: &P::Move) -> Result<P::Reply, Stop>;

    /// Whether to call [`reconsider`](Self::reconsider), which takes time in a long game.
    fn reconsiders(&self) -> bool {
        false
    }

    /// Called before each reply: swaps the hidden past for another that showed the player the same
    /// things, which lets an adversary commit to nothing. The referee checks the swap.
    #[allow(unused_variables)]
    fn reconsider(
        &mut self,
        cx: &Cx<P>,
        past: &Play<P>,
        mv: &P::Move,
    ) -> Result<Option<Play<P>>, Stop> {
        Ok(None)
    }
}
