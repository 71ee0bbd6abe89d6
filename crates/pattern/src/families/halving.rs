//! Divide and conquer: a(bn + r), for each remainder r, is linear in a(n), a(n + 1) and n.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Candidate;
use super::polynomial::coefficient_bits;
use super::recurrence::PROCEDURE_BITS;
use crate::expr::Expr;
use crate::expr::python::Python;
use crate::expr::words::Words;
use crate::modular::{Residue, solve};
use crate::rule::Form;
use crate::table::{Case, Wording, abridged, is_numeric, listed, progression};
use crate::value::{Computed, NoValue, Value};

#[derive(Debug)]
struct Halving {
    /// For each remainder: a formula in the quotient, its term, and the term after that.
    branches: Vec<Expr>,
    /// Whether a branch uses the term after.
    looks_ahead: Vec<bool>,
    initial: BTreeMap<i64, Value>,
}

impl Halving {
    fn term(&self, n: i64, known: &mut BTreeMap<i64, Value>) -> Computed {
        if let Some(value) = known.get(&n) {
            return Ok(value.clone());
        }
        if self.initial.keys().next().is_none_or(|first| n < *first) {
            return Err(NoValue::Undefined("the recurrence does not reach it"));
        }
        let base = self.branches.len() as i64;
        let (quotient, remainder) = (n / base, (n % base) as usize);
        let after =
            if self.looks_ahead[remainder] { self.term(quotient + 1, known)? } else { 0.into() };
        let value = self.branches[remainder].value(&[
            quotient.into(),
            self.term(quotient, known)?,
            after,
        ])?;
        known.insert(n, value.clone());
        Ok(value)
    }
}

impl Form for Halving {
    fn value(&self, key: &[Value]) -> Computed {
        key[0].whole()?;
        self.term(key[0].small().ok_or(NoValue::TooFar)?, &mut self.initial.clone())
    }

    fn python(&self, python: &mut Python, names: &[String]) -> String {
        python.need("from functools import cache");
        let parts = ["k", "term(k)", "term(k + 1)"].map(String::from);
        let initial = self
            .initial
            .iter()
            .map(|(n, value)| format!("{n}: {}", python.value(value)))
            .join(", ");
        let mut body = format!(
            "known = {{{initial}}}\n@cache\ndef term(n):\n    if n <= max(known):\n        return known[n]\n"
        );
        body += &format!("    k, r = divmod(n, {})\n", self.branches.len());
        for (remainder, branch) in self.branches.iter().enumerate() {
            body += &format!(
                "    if r == {remainder}:\n        return {}\n",
                python.result(branch, &parts)
            );
        }
        body + &format!("return term({})", names[0])
    }

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String {
        let (base, n) = (self.branches.len(), words.name(0));
        let branch = |(remainder, branch): (usize, &Expr)| {
            let formula = words
                .renamed(["k", "a(k)", "a(k + 1)"].map(String::from).into(), |words| {
                    words.of(branch)
                });
            let offset = if remainder == 0 { String::new() } else { format!(" + {remainder}") };
            format!("a({base}k{offset}) = {formula}")
        };
        let branches = listed(self.branches.iter().enumerate().map(branch), "and");
        let initial = self
            .initial
            .iter()
            .map(|(n, value)| format!("a({n}) = {}", abridged(value)))
            .join(", ");
        let subject = if wording.subject == format!("a({n})") {
            String::new()
        } else {
            format!("{} is a({n}), with ", wording.subject)
        };
        format!("{subject}{branches}, from {initial}")
    }
}

fn propose(run: &[Case], base: i64) -> Option<Candidate> {
    const EQUATIONS: usize = 12;
    let first = run[0].index().filter(|it| (0..=4).contains(it))?;
    let term = |n: i64| run.get(usize::try_from(n - first).ok()?).map(|case| &case.value);
    let key =
        |n: i64| Some([Value::Int(n / base), term(n / base)?.clone(), term(n / base + 1)?.clone()]);
    let (mut branches, mut looks_ahead, mut bits) =
        (Vec::new(), Vec::new(), PROCEDURE_BITS + base as f64);
    let indices = || (first..first + run.len() as i64).rev();
    for remainder in 0..base {
        let row = |n: i64| {
            let [quotient, this, after] = key(n)?;
            [&1.into(), &this, &quotient, &after, term(n)?].into_iter().map(Residue::of).collect()
        };
        let rows = indices()
            .filter(|n| n % base == remainder && *n > base)
            .filter_map(row)
            .take(EQUATIONS)
            .collect_vec();
        let factors = solve(Some(rows).filter(|it| it.len() > 4)?)?;
        bits += coefficient_bits(&factors) - 1.0;
        looks_ahead.push(factors[3].is_true());
        let terms = [(1, Expr::Var(1)), (3, Expr::Var(2)), (2, Expr::Var(0)), (0, 1.into())];
        branches.push(Expr::sum(terms.map(|(place, term)| (factors[place].clone(), term))));
    }
    let follows = |n: i64| {
        let remainder = (n % base) as usize;
        let is_smaller = n / base + i64::from(looks_ahead[remainder]) < n;
        is_smaller
            && key(n).is_some_and(|key| branches[remainder].value(&key).ok().as_ref() == term(n))
    };
    let last_given = indices().find(|&n| !follows(n)).filter(|it| *it < first + 10)?;
    let initial: BTreeMap<_, _> =
        (first..=last_given).map(|n| Some((n, term(n)?.clone()))).collect::<Option<_>>()?;
    bits += initial.values().map(Value::bits).sum::<f64>();
    Some(Candidate::new(Halving { branches, looks_ahead, initial }, bits))
}

pub(super) fn candidates(cases: &[Case]) -> Vec<Candidate> {
    let Some((run, 1)) = progression(cases).filter(|_| is_numeric(cases)) else {
        return Vec::new();
    };
    (2..=4).filter_map(|base| propose(&run[..run.len().min(400)], base)).collect()
}
