//! What every engine can be asked, whether it is a puzzle's own or generic.

use std::any::Any;

use outwit_core::{Answer, BigUint, Census, Cx, Puzzle, Solution, Stop, Verdict};

use crate::{AnyStrategy, Knowledge, Mover, Odds, Rating};

/// What the user fixed about a question.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ask<P: Puzzle> {
    /// The start, in place of the adversary's choice. `solve` is given one only in a puzzle that
    /// [shows all](Puzzle::shows_all), and then for hints it may be any state.
    pub start: Option<P::State>,
    /// The greatest length that counts. An engine may ignore it: its answer is measured against
    /// it afterwards.
    pub max_length: Option<u64>,
    /// False where only the outcome and the length will be read, so that a solution's play may be
    /// a [`beginning`](outwit_core::Play::beginning) of no rounds.
    pub wants_play: bool,
    /// True where only who wins is asked. An engine may then leave out the length, and give as the
    /// play a winning first move, or of a solitaire any whole solution.
    pub outcome_only: bool,
    /// For the best odds, the first move. An engine that gives odds must keep to it, or decline.
    #[doc(hidden)]
    pub opening: Option<P::Move>,
}

impl<P: Puzzle> Ask<P> {
    /// A question from this start.
    pub fn from_start(start: P::State) -> Self {
        Self { start: Some(start), ..Self::default() }
    }
}

impl<P: Puzzle> Default for Ask<P> {
    fn default() -> Self {
        Self { start: None, max_length: None, wants_play: true, outcome_only: false, opening: None }
    }
}

/// A way to answer some questions about a puzzle.
///
/// A question goes to each of the puzzle's engines in the order of registration, and to the generic
/// engine once all have [declined](Stop::declined). The conformance kit compares each with the
/// generic engine. Threads and vector instructions must never change an answer or a play.
#[allow(unused_variables)]
pub trait Engine<P: Puzzle>: Any + Send + Sync {
    /// Who wins under best play, and how fast.
    fn solve(&self, cx: &Cx<P>, ask: &Ask<P>) -> Result<Answer<Solution<P>>, Stop> {
        Err(Stop::declined("it does not solve"))
    }

    /// Whether the strategy wins against every adversary. The play in the verdict is also what
    /// the adversary `worst` plays in a trace.
    fn verify(
        &self,
        cx: &Cx<P>,
        ask: &Ask<P>,
        strategy: &AnyStrategy<P>,
    ) -> Result<Answer<Verdict<P>>, Stop> {
        Err(Stop::declined("it does not verify"))
    }

    /// How many positions need 0, 1, 2… moves.
    fn census(&self, cx: &Cx<P>) -> Result<Answer<Census>, Stop> {
        Err(Stop::declined("it takes no census"))
    }

    /// How many shortest winning sequences of moves there are.
    fn count(&self, cx: &Cx<P>, ask: &Ask<P>) -> Result<Answer<BigUint>, Stop> {
        Err(Stop::declined("it does not count"))
    }

    /// The strategy `optimal`. A solitaire or a duel needs none: it is played from `solve`.
    fn optimal(&self, cx: &Cx<P>) -> Result<AnyStrategy<P>, Stop> {
        Err(Stop::declined("it has no strategy"))
    }

    /// What a position is worth under best play, for hints and for the adversary `worst`. Where the
    /// puzzle shows all, an engine that declines is asked to `solve` from there.
    fn rate(&self, cx: &Cx<P>, known: &Knowledge<P>) -> Result<Rating, Stop> {
        Err(Stop::declined("it does not rate positions"))
    }

    /// A best move, or `None` where there is no move. Followed for ever, these must win as fast as
    /// [`rate`](Self::rate) says.
    fn best_move(&self, cx: &Cx<P>, known: &Knowledge<P>) -> Result<Option<P::Move>, Stop> {
        Err(Stop::declined("it names no best move"))
    }

    /// What a move is worth, where that is cheaper to find than what each reply is.
    #[doc(hidden)]
    fn rate_move(&self, cx: &Cx<P>, known: &Knowledge<P>, mv: &P::Move) -> Result<Rating, Stop> {
        Err(Stop::declined("it does not rate moves"))
    }

    /// Whether a position, or a move there, is worth at least so much, where that is cheaper to
    /// find than its worth.
    #[doc(hidden)]
    fn reaches(
        &self,
        cx: &Cx<P>,
        known: &Knowledge<P>,
        mv: Option<&P::Move>,
        target: Rating,
    ) -> Result<bool, Stop> {
        Err(Stop::declined("it does not test positions"))
    }

    /// How play goes against chance, where that is cheaper to find than by listing what may happen.
    #[doc(hidden)]
    fn odds(&self, cx: &Cx<P>, ask: &Ask<P>, mover: &Mover<P>) -> Result<Answer<Odds>, Stop> {
        Err(Stop::declined("it gives no odds"))
    }

    /// The hooks that its answers so far would be wrong without, and that were checked only on a
    /// sample. There are none where the plain rules gave the answers, or confirmed them.
    #[doc(hidden)]
    fn rests_on(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The hooks that the rules have written, of those that this engine can use.
    #[doc(hidden)]
    fn written_hooks(&self, cx: &Cx<P>) -> Vec<&'static str> {
        Vec::new()
    }

    /// Checks the hooks that this engine leans on against the plain rules, around one state.
    #[doc(hidden)]
    fn audit(&self, cx: &Cx<P>, state: &P::State) -> Result<(), Stop> {
        Ok(())
    }
}

/// Which methods a generic engine may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Methods {
    /// Whichever suits the rules.
    #[default]
    Fastest,
    /// Those that suit large games, however small this one is, so that tests can reach them.
    Searching,
    /// Only those that list every position, which are the oracle for the rest.
    Exhaustive,
}

/// The answer, or `None` where the engine declined.
pub fn taken<T>(answer: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match answer {
        Err(Stop::Declined(_)) => Ok(None),
        answer => answer.map(Some),
    }
}
