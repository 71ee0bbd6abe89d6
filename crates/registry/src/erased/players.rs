//! Strategies and adversaries with their types erased.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use outwit_core::{Adversary, Cx, Play, Puzzle, Stop, Strategy};

use super::puzzle::{erase_play, typed, typed_play};
use super::{AnyPuzzle, Datum};

/// Any strategy for the puzzle `P`: registered, read from a file, or computed.
pub struct AnyStrategy<P> {
    name: Option<&'static str>,
    inner: Arc<dyn DynStrategy<P>>,
}

impl<P: Puzzle> AnyStrategy<P> {
    /// Erases a strategy's type.
    pub fn new(strategy: impl Strategy<P>) -> Self {
        Self { name: None, inner: Arc::new(strategy) }
    }

    /// Gives it the [`name`](Self::name) that registration would.
    #[must_use]
    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The name that the puzzle registered it under, if the puzzle did. An engine may know a
    /// theorem about such a strategy.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }
}

impl<P> Clone for AnyStrategy<P> {
    fn clone(&self) -> Self {
        Self { name: self.name, inner: Arc::clone(&self.inner) }
    }
}

impl<P> fmt::Debug for AnyStrategy<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("AnyStrategy").field(&self.name).finish()
    }
}

impl<P: Puzzle> Strategy<P> for AnyStrategy<P> {
    type Memory = Datum;

    fn begin(&self, cx: &Cx<P>) -> Datum {
        self.inner.begin_erased(cx)
    }

    fn choose(&self, cx: &Cx<P>, memory: &mut Datum, view: &P::View) -> Result<P::Move, Stop> {
        self.inner.choose_erased(cx, memory, view)
    }
}

trait DynStrategy<P>: Send + Sync {
    fn begin_erased(&self, cx: &Cx<P>) -> Datum;

    fn choose_erased(
        &self,
        cx: &Cx<P>,
        memory: &mut Datum,
        view: &P::View,
    ) -> Result<P::Move, Stop>
    where
        P: Puzzle;
}

impl<P: Puzzle, S: Strategy<P>> DynStrategy<P> for S {
    fn begin_erased(&self, cx: &Cx<P>) -> Datum {
        Datum::new(self.begin(cx))
    }

    fn choose_erased(
        &self,
        cx: &Cx<P>,
        memory: &mut Datum,
        view: &P::View,
    ) -> Result<P::Move, Stop> {
        let mut own = memory.cloned();
        let mv = self.choose(cx, &mut own, view);
        *memory = Datum::new(own);
        mv
    }
}

/// A typed puzzle's strategy, playing the erased rules.
pub(crate) fn erase_strategy<P: Puzzle>(strategy: AnyStrategy<P>) -> AnyStrategy<AnyPuzzle> {
    AnyStrategy { name: strategy.name, inner: Arc::new(Erased(strategy)) }
}

struct Erased<P>(AnyStrategy<P>);

impl<P: Puzzle> DynStrategy<AnyPuzzle> for Erased<P> {
    fn begin_erased(&self, cx: &Cx<AnyPuzzle>) -> Datum {
        self.0.begin(&typed(cx))
    }

    fn choose_erased(
        &self,
        cx: &Cx<AnyPuzzle>,
        memory: &mut Datum,
        view: &Datum,
    ) -> Result<Datum, Stop> {
        self.0.choose(&typed(cx), memory, view.get()).map(Datum::new)
    }
}

/// A strategy for the erased `rules`, playing them as their own type.
pub(super) fn typed_strategy<P: Puzzle>(
    rules: &AnyPuzzle,
    strategy: &AnyStrategy<AnyPuzzle>,
) -> AnyStrategy<P> {
    let retyped = Retyped { rules: rules.clone(), strategy: strategy.clone(), types: PhantomData };
    AnyStrategy { name: strategy.name, ..AnyStrategy::new(retyped) }
}

struct Retyped<P> {
    rules: AnyPuzzle,
    strategy: AnyStrategy<AnyPuzzle>,
    types: PhantomData<P>,
}

impl<P: Puzzle> Strategy<P> for Retyped<P> {
    type Memory = Datum;

    fn begin(&self, cx: &Cx<P>) -> Datum {
        self.strategy.begin(&Cx::new(&self.rules, cx.job).seeded(cx.seed))
    }

    fn choose(&self, cx: &Cx<P>, memory: &mut Datum, view: &P::View) -> Result<P::Move, Stop> {
        let cx = Cx::new(&self.rules, cx.job).seeded(cx.seed);
        Ok(self.strategy.choose(&cx, memory, &Datum::new(view.clone()))?.cloned())
    }
}

/// A typed puzzle's adversary, playing the erased rules.
pub(crate) struct ErasedAdversary<P>(pub(crate) Box<dyn Adversary<P>>);

impl<P: Puzzle> Adversary<AnyPuzzle> for ErasedAdversary<P> {
    fn start(&mut self, cx: &Cx<AnyPuzzle>) -> Result<Datum, Stop> {
        self.0.start(&typed(cx)).map(Datum::new)
    }

    fn reply(&mut self, cx: &Cx<AnyPuzzle>, state: &Datum, mv: &Datum) -> Result<Datum, Stop> {
        self.0.reply(&typed(cx), state.get(), mv.get()).map(Datum::new)
    }

    fn reconsiders(&self) -> bool {
        self.0.reconsiders()
    }

    fn reconsider(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        past: &Play<AnyPuzzle>,
        mv: &Datum,
    ) -> Result<Option<Play<AnyPuzzle>>, Stop> {
        Ok(self.0.reconsider(&typed(cx), &typed_play(past), mv.get())?.map(erase_play))
    }
}
