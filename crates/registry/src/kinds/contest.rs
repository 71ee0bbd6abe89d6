//! Registers a [`Contest`].

use outwit_core::{Contest, Seated, Side, Stop};
use outwit_engine::{ScoreEngine, Scored};

use super::Kind;
use crate::erased::AnyPuzzle;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "contest";

/// What a contest has beyond a `Puzzle`.
pub struct Erased {
    /// Its rules.
    pub scored: fn(&AnyPuzzle) -> &dyn Scored,
    /// The same contest, with the player in another seat.
    pub seated: fn(&AnyPuzzle, usize) -> AnyPuzzle,
    /// What a score counts.
    pub score_unit: fn(&AnyPuzzle) -> Option<[&str; 2]>,
    /// What a player is called.
    pub show_player: fn(&AnyPuzzle, usize) -> String,
}

/// The kind of a contest with these rules.
pub fn kind<C: Contest>() -> Kind {
    let erased = Erased {
        scored: |rules| rules.typed::<Seated<C>>(),
        seated: |rules, seat| AnyPuzzle::new(rules.typed::<Seated<C>>().in_seat(seat)),
        score_unit: |rules| rules.typed::<Seated<C>>().contest().score_unit(),
        show_player: |rules, player| rules.typed::<Seated<C>>().show_player(player),
    };
    let engine: super::GenericEngine =
        |entry, methods| Box::new(ScoreEngine::new(entry.kind.erased::<Erased>().scored, methods));
    Kind::new(NAME, engine, erased)
}

/// The rules with the player in a seat: the first is player 0's.
pub fn seated<C: Contest>(contest: C, side: Side) -> Seated<C> {
    Seated::new(contest, (side == Side::Second).into())
}

impl<C: Contest, T: Params + Default> Spec<Seated<C>, T> {
    /// A game for a score.
    pub fn contest(name: &'static str, build: fn(&T) -> Result<C, Stop>) -> Self {
        let build = move |params: &T, side| Ok(seated(build(params)?, side));
        Self::new(name, kind::<C>(), T::default, build).unit("move", "moves")
    }

    /// Adds a strategy that looks only at the position. It may be given any seat. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&C, &C::Position) -> Option<C::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, position| {
            match rules.contest().turn(position) == rules.seat() {
                true => choose(rules, position).map(Some),
                false => Some(None),
            }
        })
    }
}
