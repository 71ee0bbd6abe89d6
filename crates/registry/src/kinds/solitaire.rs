//! Registers a [`Solitaire`].

use outwit_core::{Cover, Solitaire, Solo, Stop};
use outwit_engine::{Datum, Engine, Methods, SolitaireEngine};

use super::Kind;
use crate::erased::{AnyPuzzle, ErasedEngine};
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "solitaire";

/// What a solitaire has beyond a `Puzzle`.
pub struct Erased {
    /// The rules from a start, as an exact cover.
    pub cover: fn(&AnyPuzzle, &Datum) -> Option<Cover<Datum>>,
}

fn kind<S: Solitaire>() -> Kind {
    let erased = Erased {
        cover: |rules, start| {
            let Cover { items, moves, .. } = rules.typed::<Solo<S>>().cover(start.get())?;
            Some(Cover::new(items, moves.into_iter().map(|(mv, it)| (Datum::new(mv), it))))
        },
    };
    Kind::new(
        NAME,
        |entry, methods| {
            ErasedEngine::boxed(SolitaireEngine::<S>::new(methods, entry.is_fixed_length))
        },
        erased,
    )
}

/// The generic engine, for a tool that solves many positions of a solitaire. It keeps its tables
/// from one to the next, so it must always be given the same rules.
pub fn solitaire_engine<S: Solitaire>() -> impl Engine<Solo<S>> {
    SolitaireEngine::new(Methods::Fastest, false)
}

impl<S: Solitaire, T: Params + Default> Spec<Solo<S>, T> {
    /// A puzzle for one player.
    pub fn solitaire(name: &'static str, build: fn(&T) -> Result<S, Stop>) -> Self {
        let build = move |params: &T, _| build(params).map(Solo);
        Self::new(name, kind::<S>(), T::default, build).unit("move", "moves")
    }

    /// Adds a strategy that looks only at the position. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&S, &S::Position) -> Option<S::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, position| choose(rules, position))
    }

    /// Says that all the solutions of a position are equally long, as when each move fills one
    /// square. Answers then speak of solutions, and not of the shortest.
    pub fn fixed_length(mut self) -> Self {
        self.entry.is_fixed_length = true;
        self
    }
}
