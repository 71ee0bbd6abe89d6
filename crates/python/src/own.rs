//! The engines' states, moves and replies as their author wrote them, and back.

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Case, Datum, Play, Puzzle, Say, Throw, Turn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::read::class;
use crate::value::Value;

/// A start, and each round's move and reply.
pub(crate) type OwnPlay = (Py<PyAny>, Vec<(Py<PyAny>, Py<PyAny>)>);

/// Without the wrappers that make a kind a `Puzzle`. What holds no value of the author's is None.
pub(crate) fn own(py: Python<'_>, datum: &Datum) -> PyResult<Py<PyAny>> {
    let any = datum.as_any();
    if let Some(throw) = any.downcast_ref::<Throw<Value, Value>>() {
        let parts = (throw.opponents_move.as_ref(), &throw.result);
        return Ok(class(py, "Throw")?.call1(parts)?.unbind());
    }
    let value = match any.downcast_ref::<Say<Value, Value>>() {
        Some(Say::Verdict(secret)) => return Ok(class(py, "Verdict")?.call1((secret,))?.unbind()),
        Some(Say::Question(question)) => Some(question),
        None => any.downcast_ref::<Value>(),
    };
    value
        .or_else(|| any.downcast_ref::<Option<Value>>()?.as_ref())
        .or_else(|| Some(&any.downcast_ref::<Turn<Value>>()?.position))
        .or_else(|| Some(&any.downcast_ref::<Case<Value>>()?.secret))
        .or_else(|| Some(&any.downcast_ref::<Throw<(), Value>>()?.result))
        .into_py_any(py)
}

pub(crate) fn own_play(py: Python<'_>, play: &Play<AnyPuzzle>) -> PyResult<OwnPlay> {
    let round = |(mv, reply): &(Datum, Datum)| Ok((own(py, mv)?, own(py, reply)?));
    Ok((own(py, &play.start)?, play.rounds.iter().map(round).collect::<PyResult<_>>()?))
}

/// The state in which play starts from this position.
pub(crate) fn start_at(rules: &AnyPuzzle, position: Value) -> Datum {
    let usual = rules.starts().next();
    match usual.as_ref().and_then(|it| it.as_any().downcast_ref::<Turn<Value>>()) {
        Some(turn) => Datum::new(Turn { position, players_move: turn.players_move }),
        None => Datum::new(position),
    }
}
