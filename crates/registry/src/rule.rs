//! Strategies that are written as one function.

use outwit_core::{Cx, Puzzle, Stop, Strategy};

pub(crate) fn no_move() -> Stop {
    Stop::gave_up("its rule names no move here")
}

pub(crate) struct Memoryless<F>(pub(crate) F);

impl<P, F> Strategy<P> for Memoryless<F>
where
    P: Puzzle,
    F: Fn(&P, &P::View) -> Option<P::Move> + Send + Sync + 'static,
{
    type Memory = ();

    fn begin(&self, _: &Cx<P>) {}

    fn choose(&self, cx: &Cx<P>, (): &mut (), view: &P::View) -> Result<P::Move, Stop> {
        (self.0)(cx.rules, view).ok_or_else(no_move)
    }
}
