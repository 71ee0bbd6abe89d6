//! A rule that a person offers, and the smallest case that breaks it.

use std::sync::Arc;

use itertools::Itertools;
use outwit_core::{Job, Stop};

use crate::expr::{Expr, Mistake, parse};
use crate::rule::Rule;
use crate::table::{Case, Table, alphabet};
use crate::value::{NoValue, Value};

/// A formula, written as in Python, that is said to give a table's values.
#[derive(Clone, Debug)]
pub struct Claim {
    formula: Expr,
    /// The formula with `^` read as a power, if it has one.
    with_powers: Option<Expr>,
}

/// How a claim did.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The claim as it was read.
    pub rule: Rule,
    /// Where the claim is a condition and the values are labels: the label that it was taken to mean.
    pub meaning: Option<Value>,
    /// Whether `^` was taken for a power, since that fits better than XOR.
    pub has_powers: bool,
    /// How many cases break it.
    pub wrong: usize,
    /// The smallest of them, and what the claim gives there.
    pub counterexample: Option<(Case, Result<Value, NoValue>)>,
}

impl Claim {
    /// Reads a formula in these names. One name alone may also be called `n`.
    pub fn read(text: &str, names: &[String]) -> Result<Self, Mistake> {
        let with_powers = text.contains('^').then(|| parse(&text.replace('^', "**"), names).ok());
        Ok(Self { formula: parse(text, names)?, with_powers: with_powers.flatten() })
    }

    /// What it gives for a key, which has a part for each name.
    pub fn value(&self, key: &[Value]) -> Result<Value, NoValue> {
        self.formula.value(key)
    }

    /// Tries it on every case. Of the ways to read it, the one that fits best is taken.
    pub fn check(&self, table: &Table, job: &Job) -> Result<Verdict, Stop> {
        let mut best = reading(&self.formula, table, job)?;
        if let Some(formula) = self.with_powers.as_ref().filter(|_| best.wrong > 0) {
            let other = reading(formula, table, job)?;
            if other.wrong < best.wrong {
                best = Verdict { has_powers: true, ..other };
            }
        }
        Ok(best)
    }
}

fn reading(formula: &Expr, table: &Table, job: &Job) -> Result<Verdict, Stop> {
    const MOST_LABELS: usize = 8;
    let cases = table.cases();
    let mut results = Vec::with_capacity(cases.len());
    for case in cases {
        job.check()?;
        results.push(formula.value(&case.key));
    }
    let labels = alphabet(cases);
    let is_condition = results.iter().flatten().all(|it| matches!(it, Value::Truth(_)))
        && labels.len() <= MOST_LABELS
        && labels.iter().all(|it| matches!(it, Value::Label(_)));
    let breaks = |(case, result): &(&Case, &Result<Value, NoValue>), meaning: Option<&Value>| match (
        result, meaning,
    ) {
        (Err(_), _) => true,
        (Ok(value), None) => !case.accepts(value),
        (Ok(holds), Some(label)) if holds.is_true() => !case.accepts(label),
        (Ok(_), Some(label)) => case.values().all(|it| it == label),
    };
    let broken = |meaning| cases.iter().zip(&results).filter(move |it| breaks(it, meaning));
    let meaning =
        labels.iter().filter(|_| is_condition).min_by_key(|label| broken(Some(*label)).count());
    let formula = match meaning {
        None => formula.clone(),
        Some(label) => {
            let others = labels.iter().filter(|it| *it != label).exactly_one().ok().cloned();
            formula.clone().choose(
                label.clone(),
                others.unwrap_or_else(|| Value::from(&*format!("not {label}"))),
            )
        }
    };
    Ok(Verdict {
        counterexample: broken(meaning)
            .next()
            .map(|(case, _)| (case.clone(), formula.value(&case.key))),
        wrong: broken(meaning).count(),
        rule: Rule::new(Arc::new(formula), Vec::new(), table),
        meaning: meaning.cloned(),
        has_powers: false,
    })
}
