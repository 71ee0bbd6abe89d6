//! A subclass of `outwit.Deduction`.

use std::time::{Duration, Instant};

use itertools::iproduct;
use outwit_registry::{Data, Deduction, Fraction, Job, Rng, Say, Scene, Stop};
use pyo3::prelude::*;

use crate::interpreter::attached;
use crate::method::{Method, written};
use crate::raised::raise;
use crate::value::Value;

/// Without `sample_question`, a random question is one of the first so many.
const SAMPLED: usize = 1 << 20;
/// So many calls of `answer` are timed. A table that would take longer than this is spread.
const TIMED: usize = 256;
const WORTH_PROCESSES: Duration = Duration::from_millis(300);

/// Some rows with numbers of their own, and for each number a secret and a question that give it.
type Batch = (Vec<u8>, Vec<(usize, usize)>);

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

    fn numbered_answers(
        &self,
        job: &Job,
        secrets: &[&Value],
        questions: &[Value],
    ) -> Option<Vec<u8>> {
        // These calls are checked as usual, and show whether the whole is worth other processes.
        let (pairs, began) = (iproduct!(secrets, questions).take(TIMED), Instant::now());
        let is_mutable = secrets.iter().copied().chain(questions).any(Value::is_mutable);
        if is_mutable
            || job.budget().threads == Some(1)
            || secrets.len() * questions.len() < 8 * TIMED
        {
            return None;
        }
        pairs.clone().for_each(|(secret, question)| drop(self.answer(secret, question)));
        let (checked, began) = (began.elapsed(), Instant::now());
        pairs.for_each(|(secret, question)| drop(self.answer(secret, question)));
        let all = (secrets.len() * questions.len() / TIMED) as f64;
        if began.elapsed().min(checked).mul_f64(all) < WORTH_PROCESSES {
            return None;
        }
        let batches: Option<Vec<Batch>> = attached(|py| {
            let args = (self.answer.bare(), secrets.to_vec(), questions, job.budget().threads);
            let batches =
                py.import("outwit._forks").and_then(|it| it.call_method1("tabulate", args));
            batches.and_then(|it| it.extract()).unwrap_or_else(|error| raise(py, error))
        });
        let (mut answers, mut all) = (Vec::new(), Vec::new());
        for (rows, firsts) in batches? {
            let number = |(secret, question): (usize, usize)| {
                let answer = self.answer(secrets[secret], &questions[question]);
                let number = answers.iter().position(|it| *it == answer).unwrap_or(answers.len());
                answers.extend((number == answers.len()).then_some(answer));
                u8::try_from(number).ok().filter(|&number| number < u8::MAX)
            };
            let numbers: Vec<_> = firsts.into_iter().map(number).collect::<Option<_>>()?;
            all.extend(rows.iter().map(|&own| numbers[usize::from(own)]));
        }
        Some(all)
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
