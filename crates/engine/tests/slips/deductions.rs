//! Finding a number.

use outwit_core::{Case, Cx, Deduction, Inquiry, Job, Stop};
use outwit_engine::{Ask, DeductionEngine, Engine, HiddenSolver, Knowledge, Methods, Mover};

use crate::{Calls, assert_names};

/// Each question asks whether the secret is at most some number.
struct Number {
    secrets: u32,
    questions: u32,
    shortlist: fn(&[u32]) -> Option<Vec<u32>>,
    answers: Calls,
    hook_calls: Calls,
}

fn number(secrets: u32, shortlist: fn(&[u32]) -> Option<Vec<u32>>) -> Number {
    let (answers, hook_calls) = Default::default();
    Number { secrets, questions: secrets, shortlist, answers, hook_calls }
}

fn middle(possible: &[u32]) -> Option<Vec<u32>> {
    Some(vec![possible[possible.len().saturating_sub(1) / 2]])
}

impl Deduction for Number {
    type Secret = u32;
    type Question = u32;
    type Answer = bool;

    fn secrets(&self) -> impl Iterator<Item = u32> {
        0..self.secrets
    }

    fn questions(&self) -> impl Iterator<Item = u32> {
        0..self.questions
    }

    fn answer(&self, secret: &u32, most: &u32) -> bool {
        self.answers.add();
        secret <= most
    }

    fn shortlist(&self, possible: &[u32]) -> Option<impl Iterator<Item = u32>> {
        self.hook_calls.add();
        (self.shortlist)(possible).map(Vec::into_iter)
    }
}

/// The length, and the hooks that it rests on.
fn solve(
    rules: &Inquiry<Number>,
    engine: impl Engine<Inquiry<Number>>,
) -> Result<(Option<u32>, Vec<&'static str>), Stop> {
    let solution = engine.solve(&Cx::new(rules, &Job::default()), &Ask::default())?.value;
    Ok((solution.length.map(|it| it.try_into().unwrap()), engine.rests_on()))
}

/// Returns the error.
#[track_caller]
fn slip(truth: Option<u32>, rules: Number) -> String {
    let rules = Inquiry::new(rules).unwrap();
    assert_eq!(solve(&rules, HiddenSolver::new(Methods::Exhaustive)), Ok((truth, Vec::new())));
    assert_eq!(rules.hook_calls.take(), 0);
    let answer = solve(&rules, DeductionEngine::default());
    assert_names(answer.clone(), "shortlist");
    answer.unwrap_err().to_string()
}

#[test]
fn a_shortlist_whose_middle_is_one_too_high() {
    slip(Some(3), number(8, |possible| Some(vec![possible[possible.len() / 2]])));
}

#[test]
fn a_shortlist_that_is_wrong_only_for_one_large_set() {
    let rough = |possible: &[u32]| match (possible[0], possible.len()) {
        (16, 16) => Some(vec![20]),
        _ => middle(possible),
    };
    let error = slip(Some(5), number(32, rough));
    assert!(
        error.contains("`16`, `17`") && error.contains("4 more are possible: `23` does"),
        "{error}"
    );
}

#[test]
fn a_shortlist_that_offers_what_may_not_be_asked() {
    slip(None, Number { questions: 14, ..number(16, middle) });
}

#[test]
fn a_shortlist_that_suits_the_worst_case_and_not_the_mean() {
    let by_bits = |possible: &[u32]| {
        Some(vec![possible[(possible.len().next_power_of_two() / 2).max(1) - 1]])
    };
    let (rules, job) = (Inquiry::new(number(17, by_bits)).unwrap(), Job::default());
    assert_eq!(solve(&rules, DeductionEngine::default()), Ok((Some(5), Vec::new())));
    let odds =
        DeductionEngine::default().odds(&Cx::new(&rules, &job), &Ask::default(), &Mover::Best);
    assert_names(odds.map(drop), "shortlist");
}

#[test]
fn a_right_shortlist_is_relied_on_only_where_the_questions_are_too_many() {
    let solved = |questions| {
        let rules = Inquiry::new(Number { questions, ..number(64, middle) }).unwrap();
        solve(&rules, DeductionEngine::default())
    };
    assert_eq!(solved(64), Ok((Some(6), Vec::new())));
    assert_eq!(solved(1_000_000), Ok((Some(6), vec!["shortlist"])));
}

#[test]
fn a_late_hint_asks_only_about_the_secrets_that_are_left() {
    let (rules, job) = (Inquiry::new(number(500, |_| None)).unwrap(), Job::default());
    let (cx, engine) = (Cx::new(&rules, &job), DeductionEngine::default());
    let rate = |secrets: std::ops::Range<u32>| {
        engine.rate(&cx, &Knowledge::new(None, secrets.map(Case::new))).unwrap().length
    };
    assert_eq!((rate(70..73), rules.answers.take()), (Some(2), 3 * 500));
    assert_eq!(rate(0..500), Some(9));
}
