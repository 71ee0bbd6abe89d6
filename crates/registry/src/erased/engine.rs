//! A typed puzzle's engine, answering for the erased rules.

use outwit_core::{Answer, BigUint, Census, Cx, Failure, Puzzle, Solution, Stop, Verdict};

use super::players::{erase_strategy, typed_strategy};
use super::puzzle::{erase_play, typed};
use super::{AnyPuzzle, AnyStrategy, Datum};
use crate::{Ask, Engine};

pub(crate) struct ErasedEngine<P>(pub(crate) Box<dyn Engine<P>>);

fn typed_ask<P: Puzzle>(ask: &Ask<AnyPuzzle>) -> Ask<P> {
    Ask {
        start: ask.start.as_ref().map(Datum::cloned),
        max_length: ask.max_length,
        wants_play: ask.wants_play,
    }
}

fn erase_solution<P: Puzzle>(solution: Solution<P>) -> Solution<AnyPuzzle> {
    let mut erased = Solution::new(solution.outcome, solution.length, erase_play(solution.play));
    erased.at_least = solution.at_least;
    erased
}

fn erase_verdict<P: Puzzle>(verdict: Verdict<P>) -> Verdict<AnyPuzzle> {
    let mut erased = Verdict::fails(Failure::Loss, erase_play(verdict.play));
    erased.failure = verdict.failure;
    erased.length = verdict.length;
    erased.loop_from = verdict.loop_from;
    erased.illegal_move = verdict.illegal_move;
    erased.reason = verdict.reason;
    erased
}

impl<P: Puzzle> Engine<AnyPuzzle> for ErasedEngine<P> {
    fn solve(
        &self,
        cx: &Cx<AnyPuzzle>,
        ask: &Ask<AnyPuzzle>,
    ) -> Result<Answer<Solution<AnyPuzzle>>, Stop> {
        Ok(self.0.solve(&typed(cx), &typed_ask(ask))?.map(erase_solution))
    }

    fn verify(
        &self,
        cx: &Cx<AnyPuzzle>,
        ask: &Ask<AnyPuzzle>,
        strategy: &AnyStrategy<AnyPuzzle>,
    ) -> Result<Answer<Verdict<AnyPuzzle>>, Stop> {
        let strategy = typed_strategy(cx.rules, strategy);
        Ok(self.0.verify(&typed(cx), &typed_ask(ask), &strategy)?.map(erase_verdict))
    }

    fn census(&self, cx: &Cx<AnyPuzzle>) -> Result<Answer<Census>, Stop> {
        self.0.census(&typed(cx))
    }

    fn count(&self, cx: &Cx<AnyPuzzle>, ask: &Ask<AnyPuzzle>) -> Result<Answer<BigUint>, Stop> {
        self.0.count(&typed(cx), &typed_ask(ask))
    }

    fn optimal(&self, cx: &Cx<AnyPuzzle>) -> Result<AnyStrategy<AnyPuzzle>, Stop> {
        self.0.optimal(&typed(cx)).map(erase_strategy)
    }
}
