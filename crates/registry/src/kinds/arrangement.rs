//! Registers an [`Arrangement`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use outwit_arrange::Filling;
use outwit_core::{Cx, Solo, Stop};
use outwit_engine::{Datum, Engine};
use outwit_model::Arrangement;

use super::Kind;
use crate::erased::AnyPuzzle;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "arrangement";

/// The model and the author's rules, whose type is the same for every arrangement.
pub fn filling(rules: &AnyPuzzle) -> &Filling {
    rules.typed::<Solo<Filling>>()
}

/// An arrangement's questions go to its model, so its engine for moves only audits, and only once.
#[derive(Default)]
struct Auditor {
    is_done: AtomicBool,
}

impl Engine<AnyPuzzle> for Auditor {
    fn audit(&self, cx: &Cx<AnyPuzzle>, _: &Datum) -> Result<(), Stop> {
        match self.is_done.swap(true, Relaxed) {
            true => Ok(()),
            false => outwit_arrange::audit(filling(cx.rules), cx.job),
        }
    }
}

fn kind() -> Kind {
    Kind::new(NAME, |_, _| Box::new(Auditor::default()), ())
}

impl<T: Params + Default> Spec<Solo<Filling>, T> {
    /// Things to place, under conditions.
    pub fn arrangement<A: Arrangement>(
        name: &'static str,
        build: fn(&T) -> Result<A, Stop>,
    ) -> Self {
        let build = move |params: &T, _| Filling::new(Box::new(build(params)?)).map(Solo);
        Self::new(name, kind(), T::default, build).unit("move", "moves")
    }
}
