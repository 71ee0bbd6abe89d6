//! Registers a [`Gamble`].

use outwit_core::{Gamble, Stop, Wager};
use outwit_engine::{ScoreEngine, Scored};

use super::Kind;
use crate::erased::AnyPuzzle;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "gamble";

/// What a gamble has beyond a `Puzzle`.
pub struct Erased {
    /// Its rules.
    pub scored: fn(&AnyPuzzle) -> &dyn Scored,
}

fn kind<G: Gamble>() -> Kind {
    let engine: super::GenericEngine =
        |entry, methods| Box::new(ScoreEngine::new(entry.kind.erased::<Erased>().scored, methods));
    Kind::new(NAME, engine, Erased { scored: |rules| rules.typed::<Wager<G>>() })
}

impl<G: Gamble, T: Params + Default> Spec<Wager<G>, T> {
    /// A game of chance.
    pub fn gamble(name: &'static str, build: fn(&T) -> Result<G, Stop>) -> Self {
        let build = move |params: &T, _| build(params).map(Wager);
        let spec = Self::new(name, kind::<G>(), T::default, build);
        spec.unit("move", "moves").sides("the player", "the opponent")
    }

    /// Adds a strategy that looks only at the position. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&G, &G::Position) -> Option<G::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, position| match rules.opponents_turn(position) {
            true => Some(None),
            false => choose(rules, position).map(Some),
        })
    }
}
