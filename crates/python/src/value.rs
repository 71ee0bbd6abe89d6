//! Python objects as the engines' plain values.

use std::convert::Infallible;
use std::fmt;
use std::hash::{Hash, Hasher};

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyInt, PyString, PyTuple};
use pyo3::{Borrowed, intern};

use crate::interpreter::{attached, discard};
use crate::raised::raise;

/// An object that is let go of at once, where PyO3 would queue it.
pub(crate) struct Held(Option<Py<PyAny>>);

impl Held {
    pub(crate) fn new(object: Bound<'_, PyAny>) -> Self {
        Self(Some(object.unbind()))
    }

    #[inline]
    pub(crate) fn get(&self) -> &Py<PyAny> {
        self.0.as_ref().expect("it is held until it is dropped")
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(discard);
    }
}

/// A position, a move or the like. It keeps its hash, so Python is asked only about values that seem
/// equal.
pub(crate) struct Value {
    object: Held,
    hash: u32,
    /// The object is then a pair from `outwit._mutable.freeze`: a key, and a private copy.
    is_mutable: bool,
}

/// Calls a function of `outwit._mutable`.
fn mutable<'py>(
    py: Python<'py>,
    function: &Bound<'py, PyString>,
    args: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("outwit._mutable").map(Bound::unbind))?;
    module.bind(py).call_method1(function, args)
}

/// Whether two equal values hold different classes of the author's in one place.
fn differ_in_class(one: Borrowed<'_, '_, PyAny>, other: Borrowed<'_, '_, PyAny>) -> bool {
    let is_built_in = |it: Borrowed<'_, '_, PyAny>| {
        it.is_exact_instance_of::<PyTuple>()
            || it.is_exact_instance_of::<PyInt>()
            || it.is_exact_instance_of::<PyBool>()
            || it.is_exact_instance_of::<PyString>()
    };
    if one.as_ptr() == other.as_ptr() {
        return false;
    }
    if one.get_type_ptr() != other.get_type_ptr() && !is_built_in(one) && !is_built_in(other) {
        return true;
    }
    let (Ok(one), Ok(other)) = (one.cast::<PyTuple>(), other.cast::<PyTuple>()) else {
        return false;
    };
    one.iter_borrowed().zip(other.iter_borrowed()).any(|(one, other)| differ_in_class(one, other))
}

impl Value {
    #[inline]
    pub(crate) fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, folded) = (object.py(), |hash: isize| (hash as i64 ^ (hash as i64 >> 32)) as u32);
        let (object, hash, is_mutable) = match object.hash() {
            Ok(hash) => (object.clone(), hash, false),
            Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                let frozen = mutable(py, intern!(py, "freeze"), (object,))?;
                let hash = frozen.get_item(0)?.hash()?;
                (frozen, hash, true)
            }
            Err(error) => return Err(error),
        };
        Ok(Self { object: Held::new(object), hash: folded(hash), is_mutable })
    }

    /// A string, or `None`.
    pub(crate) fn of_text(text: Option<&str>) -> Self {
        attached(|py| {
            let Ok(object) = text.into_pyobject(py);
            Self::new(&object).unwrap_or_else(|error| raise(py, error))
        })
    }

    /// Whether each call must be given a copy.
    pub(crate) fn is_mutable(&self) -> bool {
        self.is_mutable
    }

    /// The value as its author is given it: where it can be changed, a new copy.
    #[inline]
    pub(crate) fn given<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        let object = self.object.get().bind(py);
        if !self.is_mutable {
            return object.clone();
        }
        let copy = object.get_item(1).and_then(|it| mutable(py, intern!(py, "copied"), (it,)));
        copy.unwrap_or_else(|error| raise(py, error))
    }

    #[inline]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let object = self.object.get().bind(py);
        if self.is_mutable { object.get_item(0) } else { Ok(object.clone()) }
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let (one, other) = (self.key(py)?, other.key(py)?);
        match one.eq(&other)? {
            true if differ_in_class(one.as_borrowed(), other.as_borrowed()) => {
                mutable(py, intern!(py, "same"), (one, other))?.is_truthy()
            }
            is_equal => Ok(is_equal),
        }
    }
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        Self { object: attached(|py| Held::new(self.object.get().bind(py).clone())), ..*self }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let compare =
            |py: Python<'_>| self.equals(py, other).unwrap_or_else(|error| raise(py, error));
        self.hash == other.hash && (self.object.get().is(other.object.get()) || attached(compare))
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.hash);
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        attached(|py| self.given(py).fmt(f))
    }
}

impl<'py> IntoPyObject<'py> for &Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = Infallible;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(self.given(py))
    }
}
