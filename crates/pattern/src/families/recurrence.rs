//! Terms that follow from the ones before them: linearly, with constant or polynomial coefficients,
//! or by a polynomial of the last two.

use itertools::Itertools;
use parking_lot::Mutex;

use super::Candidate;
use super::polynomial::{Polynomial, SPARE, coefficient_bits, in_several, powers};
use super::roots::{closed_form, far_term};
use crate::expr::python::Python;
use crate::expr::words::Words;
use crate::expr::{Expr, Op, common_denominator};
use crate::modular::{Residue, solve};
use crate::rule::Form;
use crate::table::{Case, Wording, abridged, progression};
use crate::value::{Computed, NoValue, Value};

const HIGHEST_ORDER: usize = 24;
/// Later terms are longer, and say no more.
const MOST_TERMS: usize = 160;
/// The most terms that are worked out one by one, and the most binary digits in all of them.
const MOST_STEPS: i64 = 2_000_000;
const MOST_DIGITS: f64 = 2e9;
/// What a procedure costs beyond its numbers, so that a formula as short is preferred.
pub(super) const PROCEDURE_BITS: f64 = 5.0;

#[derive(Debug)]
pub(super) struct Recurrence {
    /// The next term, from its index and then the terms before it, the latest first.
    next: Expr,
    /// If that is linear with constant coefficients: those of the terms, and then the constant.
    linear: Option<Vec<Value>>,
    first: i64,
    step: i64,
    initial: Vec<Value>,
    /// The last terms that were worked out, and the place of the earliest. Cases are asked in order.
    reached: Mutex<(i64, Vec<Value>)>,
}

impl Recurrence {
    /// Begins as early in the run as it can.
    pub(super) fn propose(
        next: Expr,
        linear: Option<Vec<Value>>,
        order: usize,
        (run, step): (&[Case], i64),
        bits: f64,
    ) -> Option<Candidate> {
        const LATEST_START: usize = 12;
        let holds = |window: &[Case]| {
            let earlier = window[..order].iter().rev().map(|case| &case.value);
            let key = window[order].key.iter().chain(earlier).cloned().collect_vec();
            next.value(&key).is_ok_and(|it| it == window[order].value)
        };
        let early = &run[..run.len().min(MOST_TERMS)];
        let start = early.windows(order + 1).rposition(|it| !holds(it)).map_or(0, |it| it + 1);
        (start <= LATEST_START).then_some(())?;
        let initial =
            run.get(start..start + order)?.iter().map(|case| case.value.clone()).collect_vec();
        let bits = PROCEDURE_BITS + bits + initial.iter().map(Value::bits).sum::<f64>();
        let (first, reached) = (run[start].index()?, Mutex::new((0, initial.clone())));
        Some(Candidate::new(Self { next, linear, first, step, initial, reached }, bits))
    }
}

impl Form for Recurrence {
    fn value(&self, key: &[Value]) -> Computed {
        key[0].whole()?;
        let distance =
            key[0].small().and_then(|it| it.checked_sub(self.first)).ok_or(NoValue::TooFar)?;
        if distance < 0 || distance % self.step != 0 {
            return Err(NoValue::Undefined("the recurrence does not reach it"));
        }
        let (place, order) = (distance / self.step, self.initial.len() as i64);
        let (earliest, window) = &mut *self.reached.lock();
        if place < *earliest {
            (*earliest, *window) = (0, self.initial.clone());
        }
        match &self.linear {
            Some(linear) if place - *earliest > 200 => {
                return far_term(linear, &self.initial, place as u64);
            }
            _ if place - *earliest > MOST_STEPS => return Err(NoValue::TooFar),
            _ => {}
        }
        let mut digits = 0.0;
        while place >= *earliest + order {
            let index = Value::Int(self.first + (*earliest + order) * self.step);
            let term = self
                .next
                .value(&[index].into_iter().chain(window.iter().rev().cloned()).collect_vec())?;
            // Reducing a fraction takes time as the square of its length.
            digits += term.digits() * if term.is_whole() { 1.0 } else { term.digits() / 4.0 };
            if digits > MOST_DIGITS {
                return Err(NoValue::TooFar);
            }
            window.remove(0);
            window.push(term);
            *earliest += 1;
        }
        Ok(window[(place - *earliest) as usize].clone())
    }

    fn python(&self, python: &mut Python, names: &[String]) -> String {
        let Self { first, step, .. } = self;
        let (order, n) = (self.initial.len() as i64, &names[0]);
        let parts = ["term".into()]
            .into_iter()
            .chain((1..=order).map(|back| format!("known[-{back}]")))
            .collect_vec();
        let initial = self.initial.iter().map(|it| python.value(it)).join(", ");
        let (from, next) = (first + order * step, python.result(&self.next, &parts));
        let place = Expr::sum([(1.into(), Expr::Var(0)), ((-first).into(), 1.into())]);
        let place =
            python.expr(&if *step == 1 { place } else { place.op(Op::FloorDiv, *step) }, names);
        format!(
            "known = [{initial}]\nfor term in range({from}, {n} + 1, {step}):\n    known = [*known[1:], {next}]\nreturn known[min({place}, {})]",
            order - 1
        )
    }

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String {
        let (n, order) = (words.name(0), self.initial.len() as i64);
        let earlier = (1..=order).map(|back| format!("a({n} − {})", back * self.step));
        let next = words.renamed([n.clone()].into_iter().chain(earlier).collect(), |words| {
            words.of(&self.next)
        });
        let term = |(place, value): (i64, &Value)| {
            format!("a({}) = {}", self.first + place * self.step, abridged(value))
        };
        let initial = (0..).zip(&self.initial).map(term).join(", ");
        format!("{} follows a({n}) = {next}, from {initial}", wording.subject)
    }
}

/// The equations that `row` makes of the last windows of `order` terms and the next.
fn equations(
    run: &[Case],
    order: usize,
    unknowns: usize,
    row: impl Fn(Residue, &[Residue]) -> Vec<Residue>,
) -> Option<Vec<Value>> {
    let equation = |window: &[Case]| {
        let terms: Vec<_> =
            window.iter().rev().map(|case| Residue::of(&case.value)).collect::<Option<_>>()?;
        Some(row(window[order].index()?.into(), &terms))
    };
    // Spare equations are used only where they leave the first few terms free to be exceptions.
    let spare = (run.len().checked_sub(order + unknowns)? / 2).min(unknowns + SPARE);
    solve(run.windows(order + 1).rev().take(unknowns + spare).map(equation).collect::<Option<_>>()?)
}

fn constant_coefficients(
    run: &[Case],
    step: i64,
    order: usize,
    has_constant: bool,
) -> Option<Vec<Candidate>> {
    let constant = has_constant.then_some(Residue::ONE);
    let row = |_, terms: &[Residue]| {
        terms[1..].iter().copied().chain(constant).chain([terms[0]]).collect()
    };
    let mut linear = equations(run, order, order + usize::from(has_constant), row)?;
    linear[order - 1].is_true().then_some(())?;
    let bits = coefficient_bits(&linear);
    linear.resize(order + 1, 0.into());
    let next = Expr::sum(linear.iter().cloned().zip((1..=order).map(Expr::Var).chain([1.into()])));
    let closed = closed_form(&linear, run).filter(|_| step == 1);
    let recurrence = Recurrence::propose(next, Some(linear), order, (run, step), bits)?;
    let closed = closed
        .map(|(formula, bits)| Candidate::new(formula, bits.min(recurrence.bits - PROCEDURE_BITS)));
    Some(closed.into_iter().chain([recurrence]).collect())
}

/// lead(n)·a(n) is a sum of polynomials times earlier terms; `lead` is monic of the degree `leading`.
fn polynomial_coefficients(
    run: &[Case],
    step: i64,
    order: usize,
    degree: usize,
    leading: usize,
) -> Option<Candidate> {
    let row = |n: Residue, terms: &[Residue]| {
        let earlier =
            terms[1..].iter().flat_map(|&term| powers(n, degree + 1).map(move |it| it * term));
        let lower = powers(n, leading).map(|it| Residue::ZERO - it * terms[0]);
        earlier.chain(lower).chain([n.power(leading as u64) * terms[0]]).collect()
    };
    let mut solution = equations(run, order, order * (degree + 1) + leading, row)?;
    solution.push(1.into());
    let below = Value::from(common_denominator(&solution));
    let whole: Vec<_> = solution.iter().map(|it| it.times(&below).ok()).collect::<Option<_>>()?;
    let mut parts = whole.chunks(degree + 1).map(Polynomial::new).collect_vec();
    let bits = parts.iter().map(Polynomial::bits).sum();
    let lead = parts.pop()?;
    let term = |(part, back): (Polynomial, usize)| {
        let sign = Value::Int(if part.0.last()?.is_negative() { -1 } else { 1 });
        let part = Polynomial(part.0.iter().filter_map(|it| it.times(&sign).ok()).collect());
        Some((sign, Expr::product([part.formula(), Expr::Var(back)])))
    };
    let next = Expr::sum(parts.into_iter().zip(1..).filter_map(term)).divided(lead.formula());
    Recurrence::propose(next, None, order, (run, step), bits)
}

fn nonlinear(run: &[Case], step: i64, order: usize, has_index: bool) -> Option<Candidate> {
    let first = usize::from(!has_index);
    let case = |window: &[Case]| {
        let earlier = window[..order].iter().rev().map(|case| &case.value);
        Case::new(
            window[order].key.iter().chain(earlier).skip(first).cloned().collect(),
            window[order].value.clone(),
        )
    };
    let (next, bits) =
        in_several(&run[..run.len().min(40)].windows(order + 1).map(case).collect_vec(), 2)?;
    Recurrence::propose(
        next.of(&(first..=order).map(Expr::Var).collect_vec()),
        None,
        order,
        (run, step),
        bits,
    )
}

pub(super) fn candidates(cases: &[Case]) -> Vec<Candidate> {
    let Some((run, step)) = progression(cases) else { return Vec::new() };
    let run = &run[..run.len().min(MOST_TERMS)];
    let orders = (1..=HIGHEST_ORDER).cartesian_product([false, true]);
    let constant = orders
        .filter_map(|(order, has_constant)| constant_coefficients(run, step, order, has_constant));
    let shapes = (1..=4)
        .cartesian_product(1..=4)
        .flat_map(|(order, degree)| (0..=degree).map(move |leading| (order, degree, leading)));
    let shapes = shapes.sorted_by_key(|(order, degree, leading)| order * (degree + 1) + leading);
    let varying = shapes.filter_map(|(order, degree, leading)| {
        polynomial_coefficients(run, step, order, degree, leading)
    });
    let others = (1..=2)
        .cartesian_product([false, true])
        .filter_map(|(order, has_index)| nonlinear(run, step, order, has_index));
    constant.take(3).flatten().chain(varying.take(4)).chain(others).collect()
}
