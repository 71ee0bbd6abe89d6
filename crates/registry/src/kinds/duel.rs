//! Registers a [`Duel`].

use outwit_core::{Answer, Cx, Duel, Outcome, Side, Stop, Turn, Versus};
use outwit_engine::{Datum, DuelEngine, Positions};

use super::Kind;
use crate::erased::{AnyPuzzle, ErasedEngine};
use crate::{Finding, Params, Spec};

/// The kind's name.
pub const NAME: &str = "duel";

/// What the sides are called, unless the puzzle names them.
pub const SEATS: [&str; 2] = ["the first player", "the second player"];

/// What a duel has beyond a `Puzzle`.
pub struct Erased {
    /// What the side to move and the other side are called in a state.
    pub marks: fn(&AnyPuzzle, &Datum) -> Option<[&'static str; 2]>,
    /// One state for all that are the same up to a symmetry.
    pub canonical: fn(&AnyPuzzle, &Datum) -> Datum,
    /// The same position, with the player to move.
    pub to_move: fn(&Datum) -> Datum,
    /// The position after one move, likewise.
    pub play: fn(&AnyPuzzle, &Datum, &Datum) -> Datum,
    /// The duel's own `outcome`.
    pub outcome: fn(&AnyPuzzle, &Datum) -> Option<Outcome>,
    /// The parts of a position, each with the player to move.
    pub parts: fn(&AnyPuzzle, &Datum) -> Option<Vec<Datum>>,
}

fn position<D: Duel>(turn: &Datum) -> &D::Position {
    &turn.get::<Turn<D::Position>>().position
}

fn to_move<D: Duel>(position: D::Position) -> Datum {
    Datum::new(Turn { position, players_move: true })
}

fn kind<D: Duel>() -> Kind {
    let erased = Erased {
        marks: |rules, turn| rules.typed::<Versus<D>>().marks(position::<D>(turn)),
        canonical: |rules, turn| {
            let Turn { position, players_move } = turn.cloned::<Turn<D::Position>>();
            let position = rules.typed::<Versus<D>>().canonical(position);
            Datum::new(Turn { position, players_move })
        },
        to_move: |turn| to_move::<D>(position::<D>(turn).clone()),
        play: |rules, turn, mv| {
            let mv = mv.get::<Option<D::Move>>().as_ref().expect("the player is to move");
            to_move::<D>(rules.typed::<Versus<D>>().play(position::<D>(turn), mv))
        },
        outcome: |rules, turn| rules.typed::<Versus<D>>().duel().outcome(position::<D>(turn)),
        parts: |rules, turn| {
            let parts = rules.typed::<Versus<D>>().parts(position::<D>(turn))?;
            Some(parts.into_iter().map(to_move::<D>).collect())
        },
    };
    Kind::new(NAME, |_, methods| ErasedEngine::boxed(DuelEngine::<D>::new(methods)), erased)
}

impl<D: Duel, T: Params + Default> Spec<Versus<D>, T> {
    /// A game for two. It comes with the studies `positions` and `losing`.
    pub fn duel(name: &'static str, build: fn(&T) -> Result<D, Stop>) -> Self {
        let build = move |params: &T, side| Ok(Versus::new(build(params)?, side));
        let about = "How many positions can arise, and how many the side to move wins.";
        let spec = Self::new(name, kind::<D>(), T::default, build);
        let spec = spec.unit("move", "moves").sides(SEATS[0], SEATS[1]);
        spec.study("positions", about, positions)
    }

    /// Adds a strategy that looks only at the position. `None` gives up.
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&D, &D::Position) -> Option<D::Move>,
    ) -> Self {
        self.memoryless(name, about, move |rules, turn: &Turn<_>| match turn.players_move {
            true => choose(rules, &turn.position).map(Some),
            false => Some(None),
        })
    }

    /// Says that the strategy added last is written for one side, which becomes its default.
    pub fn for_side(mut self, side: Side) -> Self {
        if let Some(strategy) = self.entry.strategies.last_mut() {
            strategy.item.side = Some(side);
        }
        self
    }
}

/// The study `positions`, which every duel has.
fn positions<D: Duel>(cx: &Cx<Versus<D>>) -> Result<Answer<Finding>, Stop> {
    Positions::of(cx.rules.duel(), cx.job).map(finding)
}

fn finding(found: Positions) -> Answer<Finding> {
    let symmetry = match found.up_to_symmetry {
        classes if classes < found.all => format!(", {classes} up to symmetry"),
        _ => String::new(),
    };
    let result = serde_json::json!({
        "positions": found.all,
        "up_to_symmetry": found.up_to_symmetry,
        "won": found.won,
        "lost": found.lost,
        "drawn": found.drawn,
    });
    let summary = format!("{} positions can arise{symmetry}.", found.all);
    Answer::search(Finding::new(summary, result)).note(format!(
        "The side to move wins {}, loses {} and draws {}.",
        found.won, found.lost, found.drawn
    ))
}
