//! Strategies that are written in Python.

use outwit_registry::{Cx, Stop, Strategy};
use pyo3::prelude::*;

use crate::dialect::Dialect;
use crate::interpreter::attached;
use crate::method::Method;
use crate::raised::raise;
use crate::value::Value;

/// `None` gives up, unless it is among the first so many legal moves.
const MOVES_SEARCHED: usize = 1 << 12;

/// A `Recipe` of `outwit._strategies`.
#[derive(FromPyObject)]
pub(crate) struct Recipe {
    pub(crate) name: String,
    pub(crate) about: String,
    make: Py<PyAny>,
}

impl Recipe {
    pub(crate) fn maker<P: Dialect>(
        self,
    ) -> impl Fn(&Cx<P>) -> Result<Player, Stop> + Send + Sync + 'static {
        let make = self.make;
        move |cx| {
            attached(|py| {
                let made = make.bind(py).call1((cx.rules.binding(),)).and_then(|it| it.extract());
                Ok(made.unwrap_or_else(|error| raise(py, error)))
            })
        }
    }
}

/// A function of what is seen, or with `begin` an object that remembers.
#[derive(FromPyObject)]
pub(crate) struct Player {
    begin: Option<Method>,
    choose: Method,
}

impl<P: Dialect> Strategy<P> for Player {
    type Memory = Option<Value>;

    fn begin(&self, _: &Cx<P>) -> Option<Value> {
        self.begin.as_ref().map(|begin| begin.get(()))
    }

    fn choose(
        &self,
        Cx { rules, .. }: &Cx<P>,
        memory: &mut Option<Value>,
        view: &P::View,
    ) -> Result<P::Move, Stop> {
        let seen = match rules.seen(view) {
            Ok(seen) => seen,
            Err(wait) => return Ok(wait),
        };
        let choice: Value;
        match memory {
            Some(memory) => (choice, *memory) = self.choose.get((&*memory, &seen)),
            None => choice = self.choose.get((&seen,)),
        }
        if !attached(|py| choice.given(py).is_none()) {
            return rules.meant(view, choice);
        }
        let is_legal = |mv: &P::Move| rules.moves(view).take(MOVES_SEARCHED).any(|it| it == *mv);
        let pass = rules.meant(view, choice).ok().filter(is_legal);
        pass.ok_or_else(|| Stop::gave_up("it returned None"))
    }
}
