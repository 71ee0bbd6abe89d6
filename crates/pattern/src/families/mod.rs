//! The kinds of rule. Each looks at the cases that it is shown and proposes what fits most of them,
//! with a length in bits: about the logarithm of how many rules of its kind are no longer.

mod automaton;
mod combination;
mod conditions;
mod decisions;
mod formulas;
mod grid;
mod halving;
mod period;
mod polynomial;
mod products;
mod recurrence;
mod roots;
mod steps;
mod terms;
mod vocabulary;

use std::sync::Arc;

use outwit_core::{Job, Stop};
pub(crate) use period::periodic;

use crate::rule::Form;
use crate::table::{Case, is_numeric};

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) form: Arc<dyn Form>,
    pub(crate) bits: f64,
    pub(crate) most_exceptions: usize,
}

impl Candidate {
    fn new(form: impl Form + 'static, bits: f64) -> Self {
        Self { form: Arc::new(form), bits, most_exceptions: 8 }
    }
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How many different formulas are listed.
    terms: usize,
    /// Whether rules that are procedures, and not one formula, are looked for.
    has_procedures: bool,
}

impl Effort {
    pub(crate) const FULL: Self = Self { terms: 24_000, has_procedures: true };
    /// For a rule that a player must keep in mind.
    pub(crate) const SPOKEN: Self = Self { terms: 12_000, has_procedures: false };
    /// For a rule inside another.
    const PLAIN: Self = Self { terms: 2000, has_procedures: false };
}

/// The families whose members are found by solving equations, at almost no cost.
pub(crate) fn fitted(cases: &[Case]) -> Vec<Candidate> {
    let mut found = period::candidates(cases);
    if is_numeric(cases) {
        found.extend(polynomial::candidates(cases));
        found.extend(recurrence::candidates(cases));
    }
    found
}

/// The families whose members are listed, the shortest first.
pub(crate) fn searched(cases: &[Case], effort: Effort, job: &Job) -> Result<Vec<Candidate>, Stop> {
    let mut found = decisions::candidates(cases, effort, job)?;
    if cases.iter().flat_map(Case::values).all(|it| it.is_number()) {
        found.extend(formulas::candidates(cases, effort, job)?);
    }
    if is_numeric(cases) {
        found.extend(products::candidates(cases, effort, job)?);
    }
    if effort.has_procedures {
        found.extend(automaton::candidates(cases));
        found.extend(halving::candidates(cases));
        found.extend(steps::candidates(cases, job)?);
        found.extend(if is_numeric(cases) { grid::candidates(cases, job)? } else { None });
    }
    Ok(found)
}
