//! A subclass of `outwit.Deduction`.

use outwit_registry::{Data, Deduction, Fraction, Rng, Say, Scene, Stop};
use pyo3::prelude::*;

use crate::method::{Method, written};
use crate::value::Value;

/// Without `sample_question`, a random question is one of the first so many.
const SAMPLED: usize = 1 << 20;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PyDeduction {
    pub(crate) binding: Py<PyAny>,
    secrets: Method,
    questions: Method,
    answer: Method,
    verdict: Option<Method>,
    winning_question: Option<Method>,
    cost: Option<Method>,
    weight: Option<Method>,
    shortlist: Option<Method>,
    check_question: Method,
    sample_question: Option<Method>,
    show_secret: Method,
    show_question: Method,
    show_answer: Method,
    show_verdict: Method,
    parse_question: Method,
    parse_answer: Method,
    scene: Option<Method>,
    select: Method,
    answer_scene: Option<Method>,
    secret_scene: Option<Method>,
}

impl Deduction for PyDeduction {
    type Secret = Value;
    type Question = Value;
    type Answer = Value;

    fn secrets(&self) -> impl Iterator<Item = Value> {
        self.secrets.list(())
    }

    fn questions(&self) -> impl Iterator<Item = Value> {
        self.questions.list(())
    }

    fn answer(&self, secret: &Value, question: &Value) -> Value {
        self.answer.get((secret, question))
    }

    fn verdict(&self, secret: &Value) -> impl Data {
        written(&self.verdict).map_or_else(|| secret.clone(), |it| it.get((secret,)))
    }

    fn winning_question(&self, secret: &Value) -> Option<Value> {
        self.winning_question.as_ref()?.get((secret,))
    }

    fn cost(&self, question: &Value) -> u32 {
        written(&self.cost).map_or(1, |it| it.get((question,)))
    }

    fn weight(&self, secret: &Value) -> Fraction {
        self.weight.as_ref().map_or(Fraction::ONE, |it| it.get((secret,)))
    }

    fn shortlist(&self, possible: &[Value]) -> Option<impl Iterator<Item = Value>> {
        self.shortlist.as_ref()?.maybe_list((possible,))
    }

    fn check_question(&self, question: &Value) -> Result<(), String> {
        self.check_question.check((question,))
    }

    fn sample_question(&self, rng: &mut Rng) -> Option<Value> {
        match written(&self.sample_question) {
            Some(sample) => sample.get((rng.bits(),)),
            None => rng.pick(self.questions().take(SAMPLED)),
        }
    }

    fn show_secret(&self, secret: &Value) -> String {
        self.show_secret.get((secret,))
    }

    fn show_question(&self, question: &Value) -> String {
        self.show_question.get((question,))
    }

    fn show_answer(&self, answer: &Value) -> String {
        self.show_answer.get((answer,))
    }

    fn show_verdict(&self, secret: &Value) -> String {
        self.show_verdict.get((secret,))
    }

    fn parse_question(&self, text: &str) -> Result<Value, Stop> {
        self.parse_question.get((text,))
    }

    fn parse_answer(&self, text: &str) -> Option<Value> {
        self.parse_answer.get((text,))
    }

    fn scene(&self) -> Option<Scene> {
        self.scene.as_ref()?.get(())
    }

    fn select(&self, cells: &[usize]) -> Option<Say<Value, Value>> {
        self.select.get((cells,))
    }

    fn answer_scene(&self, question: &Value, answer: &Value) -> Option<Scene> {
        self.answer_scene.as_ref()?.get((question, answer))
    }

    fn secret_scene(&self, secret: &Value) -> Option<Scene> {
        self.secret_scene.as_ref()?.get((secret,))
    }
}
