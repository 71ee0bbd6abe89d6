//! Rules about another sequence that the data hide: the keys at which a rare value comes, the keys at
//! which the value steps up, the differences, the two parts of fractions, or the exponents of
//! powers of one number.

use std::sync::Arc;

use itertools::Itertools;
use outwit_core::{Job, Stop};

use super::recurrence::{PROCEDURE_BITS, Recurrence};
use super::{Candidate, Effort, fitted, searched};
use crate::expr::python::{Python, indented};
use crate::expr::words::Words;
use crate::expr::{Expr, Op};
use crate::rule::Form;
use crate::table::{Case, Wording, alphabet, is_numeric, progression};
use crate::value::{Computed, NoValue, Value};

/// How many rules for the hidden sequence are passed on.
const MOST_INNER: usize = 6;

/// A rule that finds the key's place in a rising sequence.
#[derive(Debug)]
struct Place {
    sequence: Arc<dyn Form>,
    first: i64,
    /// The values for a key that is a term, and for any other. Without them, the value is the place.
    membership: Option<[Value; 2]>,
}

impl Place {
    /// The least k whose term is at least `n`, by doubling and then halving.
    fn of(&self, n: &Value) -> Result<i64, NoValue> {
        let reaches = |k: i64| match self.sequence.value(&[k.into()]) {
            Err(NoValue::TooLarge) => Ok(true),
            term => Ok(term?.compare(n).is_ge()),
        };
        let (mut low, mut stride) = (self.first, 1i64);
        while !reaches(low + stride - 1)? {
            (low, stride) = (
                low + stride,
                stride.checked_mul(2).filter(|it| *it < 1 << 62).ok_or(NoValue::TooFar)?,
            );
        }
        while stride > 1 {
            stride /= 2;
            low += if reaches(low + stride - 1)? { 0 } else { stride };
        }
        Ok(low)
    }
}

impl Form for Place {
    fn value(&self, key: &[Value]) -> Computed {
        let place = Value::Int(self.of(&key[0].whole()?.into())?);
        let Some([member, other]) = &self.membership else { return Ok(place) };
        Ok(if self.sequence.value(&[place])? == key[0] { member } else { other }.clone())
    }

    fn python(&self, python: &mut Python, names: &[String]) -> String {
        let (n, sequence) = (&names[0], indented(&self.sequence.python(python, &["k".into()])));
        let result = match &self.membership {
            Some([member, other]) => format!(
                "{} if sequence(low) == {n} else {}",
                python.value(member),
                python.value(other)
            ),
            None => "low".into(),
        };
        format!(
            "def sequence(k):\n{sequence}\nlow, stride = {}, 1\n\
             while sequence(low + stride - 1) < {n}:\n    low, stride = low + stride, 2 * stride\n\
             while stride > 1:\n    stride //= 2\n    if sequence(low + stride - 1) < {n}:\n        low += stride\n\
             return {result}",
            self.first
        )
    }

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String {
        let (n, first) = (words.name(0), self.first);
        let (term, definition) =
            words.renamed(vec!["k".into()], |words| match self.sequence.formula() {
                Some(formula) if !matches!(formula, Expr::If(_)) => {
                    (words.of(formula), String::new())
                }
                _ => (
                    "a(k)".into(),
                    format!(
                        ", and {}",
                        self.sequence.sentence(words, &Wording::new(["k"], "a(k)"))
                    ),
                ),
            });
        match &self.membership {
            Some([member, _]) => format!(
                "{} exactly when {n} = {term} for some k ≥ {first}{definition}",
                wording.says(member)
            ),
            None => format!(
                "{} is the least k ≥ {first} with {n} ≤ {term}{definition}",
                wording.subject
            ),
        }
    }
}

/// The shortest rules for a hidden sequence, each with how many of the first terms it gets wrong.
pub(super) fn inner(cases: &[Case], job: &Job) -> Result<Vec<(Candidate, usize)>, Stop> {
    if cases.len() < 3 {
        return Ok(Vec::new());
    }
    let cases = &cases[..cases.len().min(200)];
    let all = fitted(cases).into_iter().chain(searched(cases, Effort::PLAIN, job)?);
    let judged = all.sorted_by(|one, other| one.bits.total_cmp(&other.bits)).take(60).filter_map(
        |candidate| {
            let is_wrong =
                |case: &Case| candidate.form.value(&case.key).ok().as_ref() != Some(&case.value);
            let wrong = cases.iter().rposition(is_wrong).map_or(0, |it| it + 1);
            (wrong <= 2 && wrong + 3 <= cases.len()).then_some((candidate, wrong))
        },
    );
    let length = |(candidate, wrong): &(Candidate, usize)| candidate.bits + 5.0 * *wrong as f64;
    Ok(judged
        .sorted_by(|one, other| length(one).total_cmp(&length(other)))
        .take(MOST_INNER)
        .collect())
}

fn places(
    terms: &[Case],
    membership: Option<[Value; 2]>,
    job: &Job,
) -> Result<Vec<Candidate>, Stop> {
    let place = |(inner, wrong): (Candidate, usize)| {
        let (first, last) = (terms[wrong].index()?, terms.last()?);
        // A sequence that soon stops rising is no ruler to measure by.
        let beyond = (1..=8)
            .map(|ahead| {
                inner.form.value(&[(last.index()? + ahead).into()]).ok().filter(Value::is_whole)
            })
            .collect::<Option<Vec<_>>>()?;
        let rises = [&last.value]
            .into_iter()
            .chain(&beyond)
            .is_sorted_by(|one, next| one.compare(next).is_lt());
        let form = Place { sequence: inner.form, first, membership: membership.clone() };
        rises.then(|| Candidate::new(form, PROCEDURE_BITS + inner.bits))
    };
    Ok(inner(terms, job)?.into_iter().filter_map(place).collect())
}

fn rare_keys(run: &[Case], job: &Job) -> Result<Vec<Candidate>, Stop> {
    let Ok(mut values) = <[Value; 2]>::try_from(alphabet(run)) else { return Ok(Vec::new()) };
    values.sort_by_key(|value| run.iter().filter(|case| case.value == *value).count());
    let keys = run.iter().filter(|case| case.value == values[0]).map(|case| case.key[0].clone());
    let first = i64::from(run[0].index() != Some(0) || run[0].value != values[0]);
    let terms = (first..).zip(keys).map(|(k, key)| Case::new(vec![k.into()], key)).collect_vec();
    places(&terms, Some(values), job)
}

fn thresholds(run: &[Case], job: &Job) -> Result<Vec<Candidate>, Stop> {
    let steps =
        run.iter().tuple_windows().filter(|(one, next)| one.value != next.value).collect_vec();
    let is_unit = |(one, next): &&(&Case, &Case)| {
        one.value.small().is_some() && next.value.minus(&one.value) == Ok(1.into())
    };
    let regular = steps.iter().rev().take_while(is_unit).count();
    if 2 * steps.len() > run.len() || regular + 2 < steps.len() {
        return Ok(Vec::new());
    }
    let terms = steps[steps.len() - regular..]
        .iter()
        .map(|(last, _)| Case::new(vec![last.value.clone()], last.key[0].clone()));
    places(&terms.collect_vec(), None, job)
}

fn differences(run: &[Case], job: &Job) -> Result<Vec<Candidate>, Stop> {
    let difference = |(one, next): (&Case, &Case)| {
        Some(Case::new(next.key.clone(), next.value.minus(&one.value).ok()?))
    };
    let differences = run.iter().tuple_windows().take(200).map_while(difference).collect_vec();
    let sum = |inner: Candidate| {
        // Differences that are listed case by case are no rule worth having.
        let difference =
            inner.form.formula().filter(|it| !matches!(it, Expr::If(_) | Expr::Index(..)))?;
        Recurrence::propose(
            Expr::Var(1).op(Op::Add, difference.clone()),
            None,
            1,
            (run, 1),
            1.0 + inner.bits,
        )
    };
    let plain = inner(&differences, job)?.into_iter().map(|it| it.0);
    Ok(plain.chain(exponents(&differences, job)?).filter_map(sum).collect())
}

fn fractions(cases: &[Case], job: &Job) -> Result<Option<Candidate>, Stop> {
    if cases.iter().all(|case| case.value.is_whole()) {
        return Ok(None);
    }
    let shortest = |part: fn(&Value) -> Option<Value>| {
        let parts = cases
            .iter()
            .take(200)
            .map_while(|case| Some(Case::new(case.key.clone(), part(&case.value)?)));
        let mut found = inner(&parts.collect_vec(), job)?.into_iter();
        Ok::<_, Stop>(found.find_map(|(it, _)| Some((it.form.formula()?.clone(), it.bits))))
    };
    let Some((below, below_bits)) = shortest(|it| Some(it.denominator().into()))? else {
        return Ok(None);
    };
    let above = shortest(|it| it.times(&it.denominator().into()).ok())?;
    Ok(above.map(|(above, bits)| Candidate::new(above.divided(below), 2.0 + bits + below_bits)))
}

fn exponents(cases: &[Case], job: &Job) -> Result<Vec<Candidate>, Stop> {
    let exponents = |base: i64| {
        let exponent = |case: &Case| {
            case.value.is_true().then_some(())?;
            let exponent = Value::Int((case.value.log2() / (base as f64).log2()).round() as i64);
            (Value::Int(base).power(&exponent).ok()? == case.value)
                .then(|| Case::new(case.key.clone(), exponent))
        };
        Some((base, cases.iter().take(200).map(exponent).collect::<Option<Vec<_>>>()?))
    };
    let Some((base, exponents)) = [2, 3, 5].into_iter().find_map(exponents) else {
        return Ok(Vec::new());
    };
    let power = |(inner, _): (Candidate, usize)| {
        Some(Candidate::new(
            Expr::from(base).op(Op::Pow, inner.form.formula()?.clone()),
            3.0 + inner.bits,
        ))
    };
    Ok(inner(&exponents, job)?.into_iter().filter_map(power).collect())
}

pub(super) fn candidates(cases: &[Case], job: &Job) -> Result<Vec<Candidate>, Stop> {
    let mut found = Vec::new();
    if is_numeric(cases) {
        found.extend(exponents(cases, job)?);
        found.extend(fractions(cases, job)?);
    }
    if let Some((run, 1)) = progression(cases) {
        found.extend(rare_keys(run, job)?);
        if is_numeric(cases) {
            found.extend(thresholds(run, job)?);
            found.extend(differences(run, job)?);
        }
    }
    Ok(found)
}
