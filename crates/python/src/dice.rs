//! `outwit.Dice`.

use std::mem;

use outwit_registry::dice::Lister;
use outwit_registry::{Fraction, Stop, catching};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PyTuple};

use crate::interpreter::attached;
use crate::method::Method;
use crate::raised::raise;
use crate::read::Read;
use crate::reply::BrokenRules;
use crate::value::Value;

pyo3::import_exception!(outwit._errors, DiceStop);

/// The only source of chance in a `Contest` or a `Process`. A method is given them if its last
/// parameter is named `dice`, and is run again for each way that they may fall.
///
/// `Dice(seed)` fall at random, for trying such a method yourself.
#[pyclass(module = "outwit")]
pub(crate) struct Dice {
    /// None once the method that was lent them has returned.
    dice: Option<outwit_registry::Dice>,
    is_lent: bool,
}

/// Makes a call that may throw the dice. They come back however it ends.
pub(crate) fn lending<T>(dice: &mut outwit_registry::Dice, call: impl FnOnce(&Py<Dice>) -> T) -> T {
    struct Loan<'a, 'py>(&'a mut outwit_registry::Dice, Bound<'py, Dice>);
    impl Drop for Loan<'_, '_> {
        fn drop(&mut self) {
            let back = self.1.try_borrow_mut().ok().and_then(|mut lent| lent.dice.take());
            *self.0 = back.unwrap_or_default();
        }
    }
    attached(|py| {
        let lent = Bound::new(py, Dice { dice: Some(mem::take(dice)), is_lent: true });
        let loan = Loan(dice, lent.unwrap_or_else(|error| raise(py, error)));
        call(loan.1.as_unbound())
    })
}

/// Tells the dice among these arguments, if there are any, that the call recursed too deeply.
pub(crate) fn note_recursion(args: &Bound<'_, PyAny>) {
    let lent = args.get_item(-1).ok().and_then(|last| last.cast_into::<Dice>().ok());
    if let Some(Dice { dice: Some(dice), .. }) = lent.map(|it| it.borrow_mut()).as_deref_mut() {
        dice.cut_if_long();
    }
}

/// All that a method of the dice alone may return.
#[pyfunction]
pub(crate) fn falls(py: Python<'_>, method: Method) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let mut values = Vec::<Value>::new();
    let mut numbers = std::collections::HashMap::new();
    let mut numbered = |dice: &mut outwit_registry::Dice| {
        let value = lending(dice, |dice| method.get::<Value>((dice,)));
        *numbers.entry(value).or_insert_with_key(|value| {
            values.push(value.clone());
            values.len() as u32 - 1
        })
    };
    let listed = Lister::default().list(&|| "`start`".into(), &mut numbered).map(drop);
    listed.map_err(|stop| crate::reply::exception(py, &stop.into()))?;
    Ok(values.iter().map(|value| value.given(py)).collect())
}

impl Dice {
    fn throw<T>(&mut self, throw: impl FnOnce(&mut outwit_registry::Dice) -> T) -> PyResult<T> {
        let dice = self.dice.as_mut().ok_or_else(|| {
            BrokenRules::new_err(
                "these dice were kept after the method that was given them had returned. Use only \
                 the `dice` of the call, and finish throwing before it returns",
            )
        })?;
        match self.is_lent {
            // The dice remember why, and the engine says so, with the position.
            true => catching(|| throw(dice)).map_err(|_| DiceStop::new_err(())),
            false => dice.run(&|| "this call".into(), throw).map_err(|stop| match stop {
                Stop::BrokenRules(how) => PyValueError::new_err(how),
                other => PyValueError::new_err(other.to_string()),
            }),
        }
    }
}

/// Items that can be taken by their index. A set's have the same order in every run.
fn sequence<'py>(items: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = items.py();
    if items.is_instance_of::<PyList>()
        || items.is_instance_of::<PyTuple>()
        || items.is_instance_of::<PyRange>()
    {
        return Ok(items.clone());
    }
    py.get_type::<PyList>()
        .call1((py.import("outwit._text")?.call_method1("in_order", (items,))?,))
}

fn each<T: Read>(items: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| argument(&item?)).collect()
}

fn argument<T: Read>(given: &Bound<'_, PyAny>) -> PyResult<T> {
    T::read(given)
        .map_err(|_| PyValueError::new_err(format!("the dice need {}, not {given:?}", T::WANTED)))
}

#[pymethods]
impl Dice {
    #[new]
    #[pyo3(signature = (seed = 0))]
    fn new(seed: u64) -> Self {
        Self { dice: Some(outwit_registry::Dice::seeded(seed)), is_lent: false }
    }

    /// A number from 1 to `sides`.
    #[pyo3(signature = (sides = 6))]
    fn roll(&mut self, sides: i64) -> PyResult<i64> {
        self.throw(|dice| match u32::try_from(sides.max(0)) {
            Ok(sides) => dice.roll(sides).into(),
            Err(_) => dice.randint(1, sides),
        })
    }

    /// A number from `low` to `high`, both included.
    fn randint(&mut self, low: i64, high: i64) -> PyResult<i64> {
        self.throw(|dice| dice.randint(low, high))
    }

    /// So many dice, as a sorted tuple. Five are then 252 cases, and not 7,776.
    #[pyo3(signature = (count, sides = 6))]
    fn rolls<'py>(
        &mut self,
        py: Python<'py>,
        count: usize,
        sides: u32,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.throw(|dice| dice.rolls(count, sides))?)
    }

    /// True with this chance, which is by default a half.
    #[pyo3(signature = (chance = None))]
    fn flip(&mut self, chance: Option<&Bound<'_, PyAny>>) -> PyResult<bool> {
        let chance = chance.map_or(Ok(Fraction::new(1, 2)), argument)?;
        self.throw(|dice| dice.flip(chance))
    }

    /// One of the items, as likely as its weight. A weight may be 0.
    #[pyo3(signature = (items, weights = None))]
    fn choice<'py>(
        slf: &Bound<'py, Self>,
        items: &Bound<'py, PyAny>,
        weights: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        // Either may be a generator that throws these dice itself.
        let (items, weights) = (sequence(items)?, weights.map(each::<Fraction>).transpose()?);
        let count = items.len()?;
        let index = slf.try_borrow_mut()?.throw(|dice| match weights {
            Some(weights) => dice.weighted_choice(&Vec::from_iter(0..count), &weights),
            None => dice.index(count),
        })?;
        items.get_item(index)
    }

    /// So many of the items, as a tuple in the order drawn. Equal items are one case.
    fn sample<'py>(
        slf: &Bound<'py, Self>,
        items: &Bound<'py, PyAny>,
        count: usize,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let items: Vec<Value> = each(&sequence(items)?)?;
        let drawn = slf.try_borrow_mut()?.throw(|dice| dice.sample(&items, count))?;
        PyTuple::new(slf.py(), &drawn)
    }

    /// All the items, as a tuple in a random order.
    fn shuffled<'py>(
        slf: &Bound<'py, Self>,
        items: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let items = sequence(items)?;
        Self::sample(slf, &items, items.len()?)
    }
}
