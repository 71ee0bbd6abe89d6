//! A typed puzzle's engine, answering for the erased rules.

use outwit_core::{Answer, BigUint, Census, Cx, Failure, Puzzle, Solution, Stop, Verdict};
use outwit_engine::{AnyStrategy, Ask, Datum, Engine, Knowledge, Mover, Odds, Rating};

use super::players::{erase_strategy, typed_strategy};
use super::puzzle::{AnyPuzzle, erase_play, typed};

pub(crate) struct ErasedEngine<P>(Box<dyn Engine<P>>);

impl<P: Puzzle> ErasedEngine<P> {
    pub(crate) fn boxed(engine: impl Engine<P>) -> Box<dyn Engine<AnyPuzzle>> {
        Box::new(Self(Box::new(engine)))
    }
}

fn typed_ask<P: Puzzle>(ask: &Ask<AnyPuzzle>) -> Ask<P> {
    let mut typed = Ask::default();
    typed.start = ask.start.as_ref().map(Datum::cloned);
    typed.max_length = ask.max_length;
    typed.wants_play = ask.wants_play;
    typed.outcome_only = ask.outcome_only;
    typed.opening = ask.opening.as_ref().map(Datum::cloned);
    typed
}

fn typed_knowledge<P: Puzzle>(known: &Knowledge<AnyPuzzle>) -> Knowledge<P> {
    Knowledge::new(known.view().cloned(), known.states().map(Datum::cloned))
}

fn erase_solution<P: Puzzle>(solution: Solution<P>) -> Solution<AnyPuzzle> {
    let mut erased = Solution::new(solution.outcome, solution.length, erase_play(solution.play));
    erased.at_least = solution.at_least;
    erased.counting_bound = solution.counting_bound;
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

    fn rate(&self, cx: &Cx<AnyPuzzle>, known: &Knowledge<AnyPuzzle>) -> Result<Rating, Stop> {
        self.0.rate(&typed(cx), &typed_knowledge(known))
    }

    fn best_move(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
    ) -> Result<Option<Datum>, Stop> {
        Ok(self.0.best_move(&typed(cx), &typed_knowledge(known))?.map(Datum::new))
    }

    fn rate_move(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
        mv: &Datum,
    ) -> Result<Rating, Stop> {
        self.0.rate_move(&typed(cx), &typed_knowledge(known), mv.get())
    }

    fn reaches(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
        mv: Option<&Datum>,
        target: Rating,
    ) -> Result<bool, Stop> {
        self.0.reaches(&typed(cx), &typed_knowledge(known), mv.map(Datum::get), target)
    }

    fn odds(
        &self,
        cx: &Cx<AnyPuzzle>,
        ask: &Ask<AnyPuzzle>,
        mover: &Mover<AnyPuzzle>,
    ) -> Result<Answer<Odds>, Stop> {
        let mover = match mover {
            Mover::Best => Mover::Best,
            Mover::Random => Mover::Random,
            Mover::Strategy(strategy) => Mover::Strategy(&typed_strategy(cx.rules, strategy)),
        };
        self.0.odds(&typed(cx), &typed_ask(ask), &mover)
    }

    fn rests_on(&self) -> Vec<&'static str> {
        self.0.rests_on()
    }

    fn written_hooks(&self, cx: &Cx<AnyPuzzle>) -> Vec<&'static str> {
        self.0.written_hooks(&typed(cx))
    }

    fn audit(&self, cx: &Cx<AnyPuzzle>, state: &Datum) -> Result<(), Stop> {
        self.0.audit(&typed(cx), state.get())
    }
}
