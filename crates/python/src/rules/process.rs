//! A subclass of `outwit.Process`.

use outwit_registry::{Amount, Dice, Process, Scene, Stop};
use pyo3::prelude::*;

use crate::dice::lending;
use crate::interpreter::attached;
use crate::method::Method;
use crate::read::Read;
use crate::value::Value;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PyProcess {
    pub(crate) binding: Py<PyAny>,
    start: Method,
    step: Method,
    result: Method,
    show_state: Method,
    show_result: Method,
    parse_state: Method,
    scene: Option<Method>,
}

fn amount(value: &Value) -> Option<Amount> {
    attached(|py| Amount::read(&value.given(py)).ok())
}

impl Process for PyProcess {
    type State = Value;
    type Result = Value;

    fn start(&self, dice: &mut Dice) -> Value {
        match self.start.takes_dice {
            true => lending(dice, |dice| self.start.get((dice,))),
            false => self.start.get(()),
        }
    }

    fn step(&self, state: &Value, dice: &mut Dice) -> Value {
        match self.step.takes_dice {
            true => lending(dice, |dice| self.step.get((state, dice))),
            false => self.step.get((state,)),
        }
    }

    fn result(&self, state: &Value) -> Option<Value> {
        self.result.get((state,))
    }

    fn result_amount(&self, result: &Value) -> Option<Amount> {
        amount(result)
    }

    fn state_amount(&self, state: &Value) -> Option<Amount> {
        amount(state)
    }

    fn show_state(&self, state: &Value) -> String {
        self.show_state.get((state,))
    }

    fn show_result(&self, result: &Value) -> String {
        self.show_result.get((result,))
    }

    fn parse_state(&self, text: &str) -> Result<Value, Stop> {
        self.parse_state.get((text,))
    }

    fn scene(&self, state: &Value) -> Option<Scene> {
        self.scene.as_ref()?.get((state,))
    }
}
