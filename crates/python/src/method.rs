//! One method of some rules, called as Rust. An exception in it ends the question.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use outwit_registry::{Stop, heeding, hook};
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyRange, PyTuple};
use pyo3::{Borrowed, IntoPyObjectExt};

use crate::dice::{DiceStop, note_recursion};
use crate::interpreter::{attached, end_if_interrupted};
use crate::raised::raise;
use crate::read::Read;
use crate::value::Held;

/// The first so many calls are checked for purity, and after those one in so many.
const FIRST_CHECKED: u32 = 256;
const CHECK_EVERY: u32 = 1024;

/// A tuple of arguments.
pub(crate) trait Args: for<'py> IntoPyObject<'py> {
    #[inline]
    fn tuple(self, py: Python<'_>) -> Bound<'_, PyTuple> {
        let tuple = self.into_bound_py_any(py).and_then(|it| Ok(it.cast_into()?));
        tuple.unwrap_or_else(|error| raise(py, error))
    }
}

impl<T: for<'py> IntoPyObject<'py>> Args for T {}

/// A `Method` of `outwit._method`.
pub(crate) struct Method {
    python: Py<PyAny>,
    call: Py<PyAny>,
    calls: AtomicU32,
    pub(crate) takes_dice: bool,
}

impl FromPyObject<'_, '_> for Method {
    type Error = PyErr;

    fn extract(python: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let call = python.getattr("call")?.unbind();
        let takes_dice = python.getattr("takes_dice")?.is_truthy()?;
        Ok(Self { python: python.to_owned().unbind(), call, takes_dice, calls: 0.into() })
    }
}

/// A hook, if the rules have it. If not, an engine that asks is told so.
#[inline]
pub(crate) fn written(hook: &Option<Method>) -> Option<&Method> {
    if hook.is_none() {
        hook::left_out();
    }
    hook.as_ref()
}

impl Method {
    /// What it returns.
    #[inline]
    pub(crate) fn get<T: Read>(&self, args: impl Args) -> T {
        attached(|py| {
            let args = args.tuple(py);
            self.read(&args, &self.invoke(&args))
        })
    }

    /// The function itself, with none of the checks.
    pub(crate) fn bare(&self) -> &Py<PyAny> {
        &self.call
    }

    /// What it lists, which is read only as far as it is needed.
    pub(crate) fn list<T: Read, A: Args>(
        &self,
        args: A,
    ) -> impl Iterator<Item = T> + use<'_, T, A> {
        let (args, items) = attached(|py| {
            let args = args.tuple(py);
            let items = self.iterate(&args, &self.invoke(&args));
            (Held::new(args.into_any()), items)
        });
        self.items(args, items)
    }

    /// The same, unless it returns `None`.
    pub(crate) fn maybe_list<T: Read, A: Args>(
        &self,
        args: A,
    ) -> Option<impl Iterator<Item = T> + use<'_, T, A>> {
        let (args, items) = attached(|py| {
            let args = args.tuple(py);
            let result = Some(self.invoke(&args)).filter(|it| !it.is_none())?;
            let items = self.iterate(&args, &result);
            Some((Held::new(args.into_any()), items))
        })?;
        Some(self.items(args, items))
    }

    /// Why a `check_…` refuses its last argument, if it does.
    pub(crate) fn check(&self, args: impl Args) -> Result<(), String> {
        self.get::<Option<String>>(args).map_or(Ok(()), Err)
    }

    fn invoke<'py>(&self, args: &Bound<'py, PyTuple>) -> Bound<'py, PyAny> {
        let (py, calls) = (args.py(), self.calls.load(Relaxed));
        self.calls.store(calls.wrapping_add(1), Relaxed);
        let result = match calls < FIRST_CHECKED || calls.is_multiple_of(CHECK_EVERY) {
            true => self.python.bind(py).call_method1("carefully", args),
            false => self.call.bind(py).call1(args),
        };
        end_if_interrupted();
        result.unwrap_or_else(|error| self.blame(args, error))
    }

    #[inline]
    fn read<T: Read>(&self, args: &Bound<'_, PyAny>, result: &Bound<'_, PyAny>) -> T {
        T::read(result).unwrap_or_else(|error| self.refuse(args, result, T::WANTED, error))
    }

    fn iterate(&self, args: &Bound<'_, PyAny>, result: &Bound<'_, PyAny>) -> Held {
        const WANTED: &str = "an iterable, such as a list";
        let is_sequence = result.is_instance_of::<PyList>()
            || result.is_instance_of::<PyTuple>()
            || result.is_instance_of::<PyRange>()
            || result.is_instance_of::<PyIterator>();
        let items = match is_sequence {
            true => result.try_iter(),
            false => {
                let listed = self.python.bind(args.py()).call_method1("listed", (args, result));
                listed.and_then(|it| it.try_iter())
            }
        };
        Held::new(items.unwrap_or_else(|error| self.refuse(args, result, WANTED, error)).into_any())
    }

    fn items<T: Read>(&self, args: Held, items: Held) -> impl Iterator<Item = T> + use<'_, T> {
        heeding(std::iter::from_fn(move || {
            attached(|py| {
                let args = args.get().bind(py);
                let item = items.get().bind(py).cast::<PyIterator>().ok()?.clone().next();
                end_if_interrupted();
                Some(self.read(args, &item?.unwrap_or_else(|error| self.blame(args, error))))
            })
        }))
    }

    /// Passes on an exception of the method's, with a note of the call.
    #[cold]
    fn blame(&self, args: &Bound<'_, PyAny>, error: PyErr) -> ! {
        if error.is_instance_of::<DiceStop>(args.py()) {
            std::panic::resume_unwind(Box::new(Stop::broken_rules("the dice stopped a call")));
        }
        if error.is_instance_of::<PyRecursionError>(args.py()) {
            note_recursion(args);
        }
        let (py, exception) = (args.py(), error.into_value(args.py()));
        let _only_a_note = self.python.call_method1(py, "blame", (args, &exception));
        raise(py, PyErr::from_value(exception.into_bound(py).into_any()))
    }

    /// Says that a result is not what is wanted.
    #[cold]
    fn refuse(
        &self,
        args: &Bound<'_, PyAny>,
        result: &Bound<'_, PyAny>,
        wanted: &str,
        error: PyErr,
    ) -> ! {
        let py = args.py();
        let refusal = self
            .python
            .bind(py)
            .call_method1("refuse", (args, result, wanted, error.into_value(py)));
        raise(py, refusal.map_or_else(|error| error, PyErr::from_value))
    }
}
