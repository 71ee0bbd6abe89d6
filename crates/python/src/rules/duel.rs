//! A subclass of `outwit.Duel`.

use outwit_registry::{Duel, Outcome, Outlook, Rng};
use pyo3::prelude::*;

use super::notation::{Notation, notation};
use crate::method::{Method, written};
use crate::value::Value;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PyDuel {
    pub(crate) notation: Notation,
    start: Method,
    moves: Method,
    play: Method,
    outcome: Option<Method>,
    canonical: Option<Method>,
    promise: Option<Method>,
    shortlist: Option<Method>,
    outlook: Option<Method>,
    parts: Option<Method>,
    marks: Option<Method>,
    check_move: Method,
    sample_move: Option<Method>,
}

impl Duel for PyDuel {
    type Position = Value;
    type Move = Value;

    fn start(&self) -> Value {
        self.start.get(())
    }

    fn moves(&self, position: &Value) -> impl Iterator<Item = Value> {
        self.moves.list((position,))
    }

    fn play(&self, position: &Value, mv: &Value) -> Value {
        self.play.get((position, mv))
    }

    fn outcome(&self, position: &Value) -> Option<Outcome> {
        self.outcome.as_ref()?.get((position,))
    }

    fn canonical(&self, position: Value) -> Value {
        written(&self.canonical).map(|it| it.get((&position,))).unwrap_or(position)
    }

    fn promise(&self, position: &Value, mv: &Value) -> i32 {
        written(&self.promise).map_or(0, |it| it.get((position, mv)))
    }

    fn shortlist(&self, position: &Value) -> impl Iterator<Item = Value> {
        written(&self.shortlist).unwrap_or(&self.moves).list((position,))
    }

    fn outlook(&self, position: &Value) -> Outlook {
        let claimed = written(&self.outlook).and_then(|it| it.get((position,)));
        claimed.unwrap_or_default()
    }

    fn parts(&self, position: &Value) -> Option<Vec<Value>> {
        Some(self.parts.as_ref()?.maybe_list((position,))?.collect())
    }

    fn marks(&self, position: &Value) -> Option<[&'static str; 2]> {
        self.marks.as_ref()?.get((position,))
    }

    fn check_move(&self, position: &Value, mv: &Value) -> Result<(), String> {
        self.check_move.check((position, mv))
    }

    fn sample_move(&self, position: &Value, rng: &mut Rng) -> Option<Value> {
        match &self.sample_move {
            Some(sample) => sample.get((position, rng.bits())),
            None => rng.pick(self.moves(position)),
        }
    }

    notation!();
}
