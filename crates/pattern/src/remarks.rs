//! What can be said of a table that has no rule.

use itertools::Itertools;

use crate::evidence::FEWEST_CASES;
use crate::rule::Rule;
use crate::table::{Case, Table, is_numeric, progression};
use crate::value::Value;

/// The OEIS is best asked with a few terms.
const MOST_TERMS: usize = 16;
const LONGEST_QUERY: usize = 160;

/// A rule that was not believed. `failures` are the places of the held-back cases that broke it.
pub(crate) fn near_miss(rule: &Rule, failures: &[usize], table: &Table) -> String {
    let (sentence, cases) = (rule.sentence(), table.cases());
    if failures.is_empty() {
        return format!(
            "So far {sentence}. But {} such cases are too little evidence for that.",
            cases.len()
        );
    }
    let keys = table.wording.keys(failures.iter().map(|&place| &cases[place].key[..]));
    format!("The rule that {sentence} fails only at {keys}.")
}

pub(crate) fn of(table: &Table) -> Vec<String> {
    let cases = table.cases();
    let too_few = (cases.len() < FEWEST_CASES).then(|| {
        format!(
            "A rule needs at least {FEWEST_CASES} cases, to be made from some and tested on others."
        )
    });
    let seen = if is_numeric(cases) {
        [growth(cases), terms(cases)]
    } else {
        [shares(table), rare(table)]
    };
    too_few.into_iter().chain(seen.into_iter().flatten()).collect()
}

/// Whichever of three laws has the steadiest constant over the later half.
fn growth(cases: &[Case]) -> Option<String> {
    let (run, step) = progression(cases).filter(|(run, _)| run.len() >= 6)?;
    let later = &run[run.len() / 2..];
    let point = |case: &Case| Some((case.index().filter(|n| *n > 0)? as f64, case.value.log2()));
    let [first, middle, last] =
        [0, later.len() / 2, later.len() - 1].map(|place| point(&later[place]));
    let [first, middle, last] = [first?, middle?, last?];
    let rises = later.is_sorted_by(|one, next| one.value.compare(&next.value).is_le());
    if !rises || later[0].value.is_negative() || !first.1.is_finite() || last.1 - first.1 < 0.5 {
        return None;
    }
    let slopes = |scale: fn(f64) -> f64| {
        [(first, middle), (middle, last)]
            .map(|(from, to)| (to.1 - from.1) / (scale(to.0) - scale(from.0)))
    };
    let (powers, rates) = (slopes(f64::log2), slopes(|n| n));
    let drift = |[early, late]: [f64; 2]| (late / early).ln().abs();
    Some(if drift(powers) < drift(rates) {
        format!("The values grow about as the power {:.1} of the key.", powers[1])
    } else if rates[1] > 1.04 * rates[0] {
        "The values grow faster than by a fixed factor.".into()
    } else {
        format!(
            "The values grow by a factor of about {:.3} at each step.",
            (rates[1] * step as f64).exp2()
        )
    })
}

fn query<'a>(terms: impl Iterator<Item = &'a Value>) -> Option<String> {
    let mut length = 0;
    let fits = |term: &String| {
        length += term.len() + 1;
        length <= LONGEST_QUERY
    };
    let terms = terms.take(MOST_TERMS).map(Value::to_string).take_while(fits).collect_vec();
    (terms.len() >= 3).then(|| terms.join(","))
}

fn terms(cases: &[Case]) -> Option<String> {
    let is_sequence = cases.iter().all(|case| case.index().is_some());
    if is_sequence && !cases.iter().all(|case| case.value.is_whole()) {
        let numerator = |case: &Case| case.value.times(&case.value.denominator().into()).ok();
        let numerators = cases.iter().take(MOST_TERMS).filter_map(numerator).collect_vec();
        return Some(format!(
            "To look the numerators up in the OEIS: {}",
            query(numerators.iter())?
        ));
    }
    let terms = query(cases.iter().map(|case| &case.value)).filter(|_| is_sequence)?;
    Some(format!("To look the terms up in the OEIS: {terms}"))
}

/// Each value and how often it comes, the rarest first.
fn counted(cases: &[Case]) -> Vec<(&Value, usize)> {
    let counts = cases.iter().map(|case| &case.value).counts().into_iter();
    counts.sorted_by(|one, other| one.1.cmp(&other.1).then(one.0.compare(other.0))).collect()
}

fn shares(table: &Table) -> Option<String> {
    let (counts, all) = (counted(table.cases()), table.cases().len());
    let &(rarest, count) =
        counts.first().filter(|_| counts.len() <= 3 && !table.wording.is_advice)?;
    Some(format!("In {count} of the {all} cases {}.", table.wording.says(rarest)))
}

fn rare(table: &Table) -> Option<String> {
    let cases = table.cases();
    let rarest = counted(cases).first().filter(|_| !table.wording.is_advice)?.0;
    let keys = cases.iter().filter(|case| case.value == *rarest && case.index().is_some());
    Some(format!("To look those up in the OEIS: {}", query(keys.map(|case| &case.key[0]))?))
}
