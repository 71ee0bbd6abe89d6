//! What methods return, as Rust's values.

use std::ops::RangeInclusive;

use outwit_registry::host::intern;
use outwit_registry::{Abstraction, Amount, Cover, Fraction, Outcome, Say, Scores, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::intern as name;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString, PyTuple};

use crate::value::Value;

/// What a method may return.
pub(crate) trait Read: Sized {
    /// Completes "it must give …".
    const WANTED: &str;

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self>;
}

/// An error whose words are never seen, since [`Read::WANTED`] says more.
fn unwanted() -> PyErr {
    PyValueError::new_err("")
}

impl<T: Read> Read for Option<T> {
    const WANTED: &str = T::WANTED;

    #[inline]
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        (!object.is_none()).then(|| T::read(object)).transpose()
    }
}

impl Read for Value {
    const WANTED: &str = "a value that can be compared";

    #[inline]
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(object)
    }
}

impl Read for bool {
    const WANTED: &str = "True or False";

    #[inline]
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.is_truthy()
    }
}

macro_rules! extracted {
    ($($type:ty: $wanted:literal,)*) => {$(
        impl Read for $type {
            const WANTED: &str = $wanted;

            #[inline]
            fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
                object.extract()
            }
        }
    )*};
}

extracted! {
    i32: "an int, from -2**31 to 2**31 - 1",
    u32: "an int, from 0 to 2**32 - 1",
    u64: "an int, from 0 to 2**64 - 1",
    usize: "an int that is not negative",
    String: "a str",
    Vec<(String, i64)>: "a dict of ints and tuples of ints, each below 2**63",
}

impl Read for &'static str {
    const WANTED: &str = "a str";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(intern(&String::read(object)?))
    }
}

impl Read for [&'static str; 2] {
    const WANTED: &str = "two names, as in (\"X\", \"O\")";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(object.extract::<[String; 2]>()?.map(|name| intern(&name)))
    }
}

impl Read for Outcome {
    const WANTED: &str = "outwit.Outcome.WIN, LOSS or DRAW, or None while the game goes on";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        match object.cast::<PyString>()?.to_str()? {
            "win" => Ok(Self::Win),
            "loss" => Ok(Self::Loss),
            "draw" => Ok(Self::Draw),
            _ => Err(unwanted()),
        }
    }
}

impl Read for Fraction {
    const WANTED: &str = "a number whose fraction has terms below 2**63";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        if object.is_instance_of::<PyInt>() {
            let whole = Some(object.extract()?).filter(|&whole| whole > i64::MIN);
            return whole.map(Self::from_integer).ok_or_else(unwanted);
        }
        let object = match object.hasattr(name!(py, "denominator"))? {
            true => object.clone(),
            false => exact(object)?,
        };
        let [above, below] = [name!(py, "numerator"), name!(py, "denominator")]
            .map(|term| object.getattr(term)?.extract::<i64>());
        match (above?, below?) {
            (above, below @ 1..) if above > i64::MIN => Ok(Self::new(above, below)),
            _ => Err(unwanted()),
        }
    }
}

impl Read for Scores {
    const WANTED: &str = "a number, or a list with one for each player, with terms below 2**63";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyDict>() {
            return Err(unwanted());
        }
        let is_number = object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>();
        match (!is_number).then(|| object.try_iter().ok()).flatten() {
            Some(scores) => scores.map(|score| Fraction::read(&score?)).collect(),
            None => Fraction::read(object).map(Self::from),
        }
    }
}

impl Read for Amount {
    const WANTED: &str = "a number";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyTuple>() {
            return Err(unwanted());
        }
        let large = |_| exact(object)?.str()?.to_str()?.parse().map_err(|_| unwanted());
        Fraction::read(object).map(Self::from).or_else(large)
    }
}

impl Read for RangeInclusive<i64> {
    const WANTED: &str = "a pair of ints (least, most), or None";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.extract().map(|[least, most]: [i64; 2]| least..=most)
    }
}

/// The simplest `Fraction` that is this number.
fn exact<'py>(number: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static EXACT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    EXACT.import(number.py(), "outwit._numbers", "exact")?.call1((number,))
}

fn pair<A: Read, B: Read>(object: &Bound<'_, PyAny>) -> PyResult<(A, B)> {
    let [first, second]: [Bound<PyAny>; 2] = object.extract()?;
    Ok((A::read(&first)?, B::read(&second)?))
}

impl Read for (Fraction, Value) {
    const WANTED: &str = "pairs (weight, position), with the terms of each weight below 2**63";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        pair(object)
    }
}

impl Read for (Value, Value) {
    const WANTED: &str = "a pair (move, memory)";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        pair(object)
    }
}

impl Read for Abstraction {
    const WANTED: &str = "values of outwit.Abstraction";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let abstraction = Self::new(object.getattr("patterns")?.extract()?);
        let team: Option<u32> = object.getattr("team")?.extract()?;
        Ok(team.map_or(abstraction, |team| abstraction.team(team)))
    }
}

impl Read for Cover<Value> {
    const WANTED: &str = "an outwit.Cover whose moves cover only its items, or None";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (items, moves): (Vec<String>, Vec<(Bound<PyAny>, _)>) =
            object.call_method0("_numbered")?.extract()?;
        let moves = moves.into_iter().map(|(mv, covered)| Ok((Value::new(&mv)?, covered)));
        Ok(Self::new(items, moves.collect::<PyResult<Vec<_>>>()?))
    }
}

/// A class of `outwit._values`.
pub(crate) fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("outwit._values")?.getattr(name)
}

impl Read for Say<Value, Value> {
    const WANTED: &str = "a question, or outwit.Verdict(secret)";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        match object.is_instance(&class(object.py(), "Verdict")?)? {
            true => Value::new(&object.getattr("secret")?).map(Say::Verdict),
            false => Value::new(object).map(Say::Question),
        }
    }
}

/// What was read from text, or else an `Unread` that says why nothing was.
impl Read for Result<Value, Stop> {
    const WANTED: &str = Value::WANTED;

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if !object.is_instance(&class(object.py(), "Unread")?)? {
            return Value::new(object).map(Ok);
        }
        let (why, illegal): (String, Option<String>) = object.extract()?;
        Ok(Err(match illegal {
            Some(text) => Stop::illegal(text, why),
            None => Stop::bad_input(why),
        }))
    }
}
