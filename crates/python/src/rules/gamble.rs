//! A subclass of `outwit.Gamble`.

use outwit_registry::{Fraction, Gamble, Scene};
use pyo3::prelude::*;

use super::notation::{Notation, notation};
use crate::method::Method;
use crate::value::Value;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PyGamble {
    pub(crate) notation: Notation,
    start: Method,
    moves: Method,
    results: Method,
    payoff: Method,
    opponents_turn: Option<Method>,
    reward: Option<Method>,
    show_result: Method,
    frames: Option<Method>,
}

impl Gamble for PyGamble {
    type Position = Value;
    type Move = Value;
    type Number = Fraction;

    fn start(&self) -> Value {
        self.start.get(())
    }

    fn moves(&self, position: &Value) -> impl Iterator<Item = Value> {
        self.moves.list((position,))
    }

    fn results(&self, position: &Value, mv: &Value) -> impl Iterator<Item = (Fraction, Value)> {
        let results = self.results.list((position, mv));
        results.filter(|(weight, _): &(Fraction, Value)| *weight != Fraction::ZERO)
    }

    fn payoff(&self, position: &Value) -> Option<Fraction> {
        self.payoff.get((position,))
    }

    fn opponents_turn(&self, position: &Value) -> bool {
        self.opponents_turn.as_ref().is_some_and(|it| it.get((position,)))
    }

    fn reward(&self, position: &Value, mv: &Value) -> Fraction {
        self.reward.as_ref().map_or(Fraction::ZERO, |it| it.get((position, mv)))
    }

    fn show_result(&self, before: &Value, mv: &Value, after: &Value) -> String {
        self.show_result.get((before, mv, after))
    }

    fn frames(&self, before: &Value, mv: &Value, after: &Value) -> Vec<Scene> {
        self.frames.iter().flat_map(|it| it.list((before, mv, after))).collect()
    }

    notation!();
}
