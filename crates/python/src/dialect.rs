//! How each kind's views and moves look from Python, without the wrappers that make it a `Puzzle`.

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{
    Contest, Datum, Gamble, Inquiry, Puzzle, Say, Seated, Solo, Stop, Turn, Versus, Wager, Walk,
};
use pyo3::prelude::*;

use crate::interpreter::attached;
use crate::raised::raise;
use crate::read::Read;
use crate::rules::contest::PyContest;
use crate::rules::deduction::PyDeduction;
use crate::rules::duel::PyDuel;
use crate::rules::gamble::PyGamble;
use crate::rules::process::PyProcess;
use crate::rules::puzzle::PyPuzzle;
use crate::rules::solitaire::PySolitaire;
use crate::value::Value;

/// Rules that a strategy in Python can play.
pub(crate) trait Dialect: Puzzle {
    /// The package's `Binding`, unless the puzzle is built in.
    fn binding(&self) -> Option<&Py<PyAny>>;

    /// What the strategy is shown, or else the move of a player who has only to wait.
    fn seen(&self, view: &Self::View) -> Result<Value, Self::Move>;

    /// The move that the strategy means.
    fn meant(&self, view: &Self::View, choice: Value) -> Result<Self::Move, Stop>;
}

impl Dialect for PyPuzzle {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.binding)
    }

    fn seen(&self, view: &Value) -> Result<Value, Value> {
        Ok(view.clone())
    }

    fn meant(&self, _: &Value, choice: Value) -> Result<Value, Stop> {
        Ok(choice)
    }
}

impl Dialect for Solo<PySolitaire> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.notation.binding)
    }

    fn seen(&self, position: &Value) -> Result<Value, Value> {
        Ok(position.clone())
    }

    fn meant(&self, _: &Value, choice: Value) -> Result<Value, Stop> {
        Ok(choice)
    }
}

impl Dialect for Versus<PyDuel> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.notation.binding)
    }

    fn seen(&self, turn: &Turn<Value>) -> Result<Value, Option<Value>> {
        turn.players_move.then(|| turn.position.clone()).ok_or(None)
    }

    fn meant(&self, _: &Turn<Value>, choice: Value) -> Result<Option<Value>, Stop> {
        Ok(Some(choice))
    }
}

impl Dialect for Wager<PyGamble> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.notation.binding)
    }

    fn seen(&self, position: &Value) -> Result<Value, Option<Value>> {
        (!self.opponents_turn(position)).then(|| position.clone()).ok_or(None)
    }

    fn meant(&self, _: &Value, choice: Value) -> Result<Option<Value>, Stop> {
        Ok(Some(choice))
    }
}

impl Dialect for Seated<PyContest> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.notation.binding)
    }

    fn seen(&self, position: &Value) -> Result<Value, Option<Value>> {
        (self.turn(position) == self.seat()).then(|| position.clone()).ok_or(None)
    }

    fn meant(&self, _: &Value, choice: Value) -> Result<Option<Value>, Stop> {
        Ok(Some(choice))
    }
}

impl Dialect for Walk<PyProcess> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.binding)
    }

    fn seen(&self, _: &Value) -> Result<Value, ()> {
        Err(())
    }

    fn meant(&self, _: &Value, _: Value) -> Result<(), Stop> {
        Ok(())
    }
}

impl Dialect for Inquiry<PyDeduction> {
    fn binding(&self) -> Option<&Py<PyAny>> {
        Some(&self.binding)
    }

    fn seen(&self, answer: &Option<Value>) -> Result<Value, Self::Move> {
        Ok(answer.clone().unwrap_or_else(|| Value::of_text(None)))
    }

    fn meant(&self, _: &Option<Value>, choice: Value) -> Result<Self::Move, Stop> {
        match attached(|py| Say::read(&choice.given(py)).unwrap_or_else(|error| raise(py, error))) {
            Say::Verdict(secret) => Ok(self.naming(&secret).unwrap_or(Say::Verdict(secret))),
            question => Ok(question),
        }
    }
}

/// A built-in puzzle is played in its own notation.
impl Dialect for AnyPuzzle {
    fn binding(&self) -> Option<&Py<PyAny>> {
        None
    }

    fn seen(&self, view: &Datum) -> Result<Value, Datum> {
        let wait = outwit_proof::silent_move(self, view);
        wait.map_or_else(|| Ok(Value::of_text(Some(&self.show_view(view)))), Err)
    }

    fn meant(&self, view: &Datum, choice: Value) -> Result<Datum, Stop> {
        self.parse_move(view, &attached(|py| choice.given(py).to_string()))
    }
}
