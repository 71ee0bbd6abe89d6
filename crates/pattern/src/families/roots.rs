//! A linear recurrence with constant coefficients, by way of its characteristic polynomial.
//!
//! If the roots are rational, the terms are a sum of their powers, each times a polynomial; the
//! factor x² − x − 1 adds Fibonacci numbers. Whatever the roots, term n is read off the remainder of
//! x^n by that polynomial, which takes log n multiplications.

use itertools::Itertools;

use super::polynomial::{Polynomial, coefficient_bits};
use crate::expr::{Expr, Op};
use crate::modular::{Residue, solve};
use crate::table::Case;
use crate::value::{Computed, MOST_BITS, NoValue, Value};

/// `linear` has the coefficients of the earlier terms, the latest first, and then the constant.
/// A constant is one more root, which is 1.
fn characteristic(linear: &[Value]) -> Result<Vec<Value>, NoValue> {
    let (earlier, constant) = linear.split_at(linear.len() - 1);
    let lower = earlier.iter().rev().map(Value::negated);
    let plain: Vec<_> = lower.chain([Ok(1.into())]).collect::<Result<_, _>>()?;
    if constant[0].is_true() { product(&plain, &[(-1).into(), 1.into()]) } else { Ok(plain) }
}

fn product(one: &[Value], other: &[Value]) -> Result<Vec<Value>, NoValue> {
    let mut result = vec![Value::Int(0); one.len() + other.len() - 1];
    for ((i, a), (j, b)) in one.iter().enumerate().cartesian_product(other.iter().enumerate()) {
        result[i + j] = result[i + j].plus(&a.times(b)?)?;
    }
    Ok(result)
}

fn dot<'a>(one: &[Value], other: impl Iterator<Item = &'a Value>) -> Computed {
    one.iter().zip(other).try_fold(Value::Int(0), |sum, (a, b)| sum.plus(&a.times(b)?))
}

/// The term so many places after the first.
pub(super) fn far_term(linear: &[Value], initial: &[Value], place: u64) -> Computed {
    let modulus = characteristic(linear)?;
    let order = modulus.len() - 1;
    let mut terms = initial.to_vec();
    terms.push(dot(linear, initial.iter().rev().chain([&Value::Int(1)]))?);
    let mut power = vec![Value::Int(1)];
    for bit in (0..u64::BITS - place.leading_zeros()).rev() {
        // Each squaring doubles the digits, unless the terms grow only as a polynomial does.
        let digits = power.iter().map(Value::digits).fold(0.0, f64::max);
        if digits > 2000.0 && digits * f64::from(bit + 1).exp2() > MOST_BITS as f64 {
            return Err(NoValue::TooLarge);
        }
        power = product(&power, &power)?;
        if place >> bit & 1 == 1 {
            power.insert(0, 0.into());
        }
        while power.len() > order
            && let Some(top) = power.pop()
        {
            let shift = power.len() - order;
            for (coefficient, part) in power[shift..].iter_mut().zip(&modulus) {
                *coefficient = coefficient.minus(&top.times(part)?)?;
            }
        }
    }
    dot(&power, terms.iter())
}

fn power_of(root: &Value) -> Option<(Expr, Expr)> {
    let below = Value::from(root.denominator());
    let power = |base: Value| {
        if base.small() == Some(1) { 1.into() } else { Expr::from(base).op(Op::Pow, Expr::Var(0)) }
    };
    Some((power(root.times(&below).ok()?), power(below)))
}

/// The formula for the terms of the run, and its length.
pub(super) fn closed_form(linear: &[Value], run: &[Case]) -> Option<(Expr, f64)> {
    let wholes = (1..=64).map(|it| (it, 1));
    let tried = wholes.chain((1..=9).cartesian_product(2..=12));
    let (mut roots, rest) = Polynomial(characteristic(linear).ok()?).roots(tried);
    roots.sort_by(|one, other| other.0.log2().total_cmp(&one.0.log2()));
    let fibonacci: &[&str] = match rest.0.iter().map(Value::small).collect::<Option<Vec<_>>>()?[..]
    {
        [1] => &[],
        [-1, -1, 1] => &["fibonacci(x + 1)", "fibonacci(x)"],
        [1, -3, 1] => &["fibonacci(2 * x + 1)", "fibonacci(2 * x)"],
        _ => return None,
    };
    // Roots of 1 and −1 alone are polynomials, which have a family of their own.
    roots
        .iter()
        .any(|(root, _)| root.log2() != 0.0)
        .then_some(())
        .or(fibonacci.first().map(drop))?;
    let mut terms = fibonacci.iter().map(|it| Expr::template(it)).collect_vec();
    for (root, times) in &roots {
        let (above, below) = power_of(root)?;
        let term = |power| {
            Expr::product([Expr::Var(0).raised(power), above.clone()]).divided(below.clone())
        };
        terms.extend((0..*times).rev().map(term));
    }
    let row = |case: &Case| {
        let values = terms.iter().map(|term| Residue::of(&term.value(&case.key).ok()?));
        values.chain([Residue::of(&case.value)]).collect()
    };
    let factors = solve(run.iter().rev().take(terms.len()).map(row).collect::<Option<_>>()?)?;
    let root_bits: f64 = roots.iter().map(|(root, _)| root.bits() - 1.0).sum();
    let bits = 2.0 + root_bits + 2.0 * fibonacci.len() as f64 + coefficient_bits(&factors);
    let mut sum = factors.into_iter().zip(terms).collect_vec();
    if fibonacci.first() == Some(&"fibonacci(x + 1)")
        && let Some(single) = one_fibonacci(&sum[0].0, &sum[1].0)
    {
        sum.splice(..2, [single]);
    }
    Some((Expr::sum(sum.into_iter().map(absorbed)), bits))
}

/// a·F(n + 1) + b·F(n) as a multiple of one Fibonacci number, if it is one.
fn one_fibonacci(next: &Value, this: &Value) -> Option<(Value, Expr)> {
    // F(n + k) = F(k)·F(n + 1) + F(k − 1)·F(n)
    let shifts: [(i64, i64, i64); 6] =
        [(-1, 1, -1), (1, 1, 0), (2, 1, 1), (3, 2, 1), (4, 3, 2), (5, 5, 3)];
    shifts.into_iter().find_map(|(shift, of_next, of_this)| {
        let factor = next.over(&of_next.into()).ok().filter(Value::is_true)?;
        let term = Expr::template("fibonacci(x)").of(&[shifted(shift)]);
        (factor.times(&of_this.into()).ok()? == *this).then_some((factor, term))
    })
}

fn shifted(by: i64) -> Expr {
    Expr::sum([(1.into(), Expr::Var(0)), (by.into(), 1.into())])
}

/// 4·2^n as 2^(n + 2), and 3·2^n/2 as 3·2^(n − 1).
pub(super) fn absorbed((factor, term): (Value, Expr)) -> (Value, Expr) {
    let Expr::Binary(Op::Pow, base, exponent) = &term else { return (factor, term) };
    let shift =
        |base: &Value| (1..=6).find(|&it| base.power(&it.into()).is_ok_and(|it| it == factor));
    let halves = |base: &Value| {
        (1..=2).find(|it| base.small() == Some(2) && factor.denominator() == (1 << it).into())
    };
    let by = base.constant().and_then(|base| shift(base).or(halves(base).map(|it| -it)));
    let rest = by.and_then(|by| factor.over(&base.constant()?.power(&by.into()).ok()?).ok());
    match by.zip(rest) {
        Some((by, rest)) if matches!(**exponent, Expr::Var(0)) => {
            (rest, base.as_ref().clone().op(Op::Pow, shifted(by)))
        }
        _ => (factor, term),
    }
}
