//! How each kind's views and moves look from Python, without the wrappers that make it a `Puzzle`.

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{
    Case, Datum, Gamble, Inquiry, Play, Puzzle, Say, Solo, Stop, Throw, Turn, Versus, Wager,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::interpreter::attached;
use crate::raised::raise;
use crate::read::{Read, class};
use crate::rules::deduction::PyDeduction;
use crate::rules::duel::PyDuel;
use crate::rules::gamble::PyGamble;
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

/// A state, a move or a reply that goes back to its author.
pub(crate) trait Own {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>>;
}

impl Own for Value {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.into_py_any(py)
    }
}

impl Own for () {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        Ok(py.None())
    }
}

impl Own for Option<Value> {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.as_ref().into_py_any(py)
    }
}

impl Own for Turn<Value> {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.position.own(py)
    }
}

impl Own for Case<Value> {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.secret.own(py)
    }
}

impl Own for Say<Value, Value> {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        match self {
            Say::Question(question) => question.own(py),
            Say::Verdict(secret) => Ok(class(py, "Verdict")?.call1((secret,))?.unbind()),
        }
    }
}

impl Own for Throw<Value, Value> {
    fn own(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        Ok(class(py, "Throw")?.call1((self.opponents_move.as_ref(), &self.result))?.unbind())
    }
}

/// A start, and each round's move and reply.
pub(crate) type OwnPlay = (Py<PyAny>, Vec<(Py<PyAny>, Py<PyAny>)>);
pub(crate) type ToOwn = fn(Python<'_>, &Play<AnyPuzzle>) -> PyResult<OwnPlay>;

pub(crate) fn own_play<P: Puzzle<State: Own, Move: Own, Reply: Own>>(
    py: Python<'_>,
    play: &Play<AnyPuzzle>,
) -> PyResult<OwnPlay> {
    let round = |(mv, reply): &(Datum, Datum)| {
        Ok((mv.get::<P::Move>().own(py)?, reply.get::<P::Reply>().own(py)?))
    };
    let rounds = play.rounds.iter().map(round).collect::<PyResult<_>>()?;
    Ok((play.start.get::<P::State>().own(py)?, rounds))
}
