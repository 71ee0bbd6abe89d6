//! Polynomials: in one number or several, one on each class of remainders, and quotients of two.

use itertools::Itertools;

use super::Candidate;
use crate::evidence::log2;
use crate::expr::{Expr, Op, common_denominator};
use crate::modular::{Residue, solve};
use crate::table::Case;
use crate::value::Value;

const HIGHEST_DEGREE: usize = 10;
const LONGEST_PERIOD: i64 = 64;
/// Equations beyond those that fix the unknowns, to turn wrong proposals away early.
pub(super) const SPARE: usize = 3;

/// Coefficients, from the constant up, with no zero at the end.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Polynomial(pub(super) Vec<Value>);

/// What it costs to write these coefficients over one denominator.
pub(super) fn coefficient_bits(coefficients: &[Value]) -> f64 {
    let below = Value::from(common_denominator(coefficients));
    let above =
        coefficients.iter().map(|it| it.times(&below).map_or(f64::INFINITY, |it| it.bits()));
    above.sum::<f64>() + below.bits() - Value::Int(1).bits()
}

pub(super) fn powers(base: Residue, count: usize) -> impl Iterator<Item = Residue> + Clone {
    std::iter::successors(Some(Residue::ONE), move |&power| Some(power * base)).take(count)
}

impl Polynomial {
    pub(super) fn new(coefficients: &[Value]) -> Self {
        Self(
            coefficients[..coefficients.iter().rposition(Value::is_true).map_or(0, |it| it + 1)]
                .to_vec(),
        )
    }

    /// The quotient by x − root, if nothing is left over.
    fn without_root(&self, root: &Value) -> Option<Self> {
        let mut quotient = vec![self.0.last().filter(|_| self.0.len() > 1)?.clone()];
        for coefficient in self.0.iter().rev().skip(1) {
            quotient.push(quotient.last()?.times(root).ok()?.plus(coefficient).ok()?);
        }
        (!quotient.pop()?.is_true()).then(|| Self(quotient.into_iter().rev().collect()))
    }

    /// Which of these fractions, or their negatives, are roots, and how often; and what is left.
    pub(super) fn roots(
        &self,
        tried: impl Iterator<Item = (i64, i64)>,
    ) -> (Vec<(Value, usize)>, Self) {
        let residues = self.0.iter().filter_map(Residue::of).collect_vec();
        let may_be_root = |&(above, below): &(i64, i64)| {
            let terms = residues.iter().rev().zip(powers(below.into(), residues.len()));
            terms.fold(Residue::ZERO, |sum, (&it, scale)| sum * above.into() + it * scale)
                == Residue::ZERO
        };
        let tried =
            tried.flat_map(|(above, below)| [(above, below), (-above, below)]).filter(may_be_root);
        let (mut roots, mut rest) = (Vec::new(), self.clone());
        for root in tried.filter_map(|(above, below)| Value::Int(above).over(&below.into()).ok()) {
            let mut times = 0;
            while let Some(quotient) = rest.without_root(&root) {
                (rest, times) = (quotient, times + 1);
            }
            roots.extend((times > 0).then_some((root, times)));
        }
        (roots, rest)
    }

    pub(super) fn expanded(&self) -> Expr {
        let terms = self.0.iter().enumerate().rev();
        Expr::sum(
            terms.map(|(power, coefficient)| (coefficient.clone(), Expr::Var(0).raised(power))),
        )
    }

    /// A number, and the factors with whole coefficients that it multiplies, and their length.
    fn factors(&self) -> Option<(Value, Vec<Expr>, f64)> {
        let (roots, rest) =
            self.roots((1..=4).flat_map(|below| (0..=12).map(move |above| (above, below))));
        let (mut scale, mut factors, mut bits) = (rest.0.last()?.clone(), Vec::new(), 0.0);
        let monic = rest.0.iter().map(|it| it.over(&scale).ok()).collect::<Option<_>>()?;
        let linear = roots
            .into_iter()
            .map(|(root, times)| Some((vec![root.negated().ok()?, 1.into()], times)));
        for (monic, times) in
            linear.chain([Some((monic, 1))]).collect::<Option<Vec<(Vec<_>, _)>>>()?
        {
            let below = Value::from(common_denominator(&monic));
            let whole = Self(monic.iter().map(|it| it.times(&below).ok()).collect::<Option<_>>()?);
            scale = scale.over(&below.power(&Value::Int(times as i64)).ok()?).ok()?;
            bits += coefficient_bits(&whole.0) - Value::Int(1).bits() + log2(times);
            factors.push(whole.expanded().raised(times));
        }
        Some((scale, factors, bits))
    }

    /// In factors, if it has any.
    pub(super) fn formula(&self) -> Expr {
        match self.factors() {
            Some((scale, factors, _)) if self.0.len() > 2 && factors.len() > 1 => {
                Expr::sum([(scale, Expr::product(factors))])
            }
            _ => self.expanded(),
        }
    }

    /// The least of its lengths: expanded, in factors, and as a sum of binomials.
    pub(super) fn bits(&self) -> f64 {
        let at = |x: i64| {
            self.0.iter().rev().try_fold(Value::Int(0), |sum, it| sum.times(&x.into())?.plus(it))
        };
        let mut row: Vec<_> = (0..self.0.len() as i64).filter_map(|x| at(x).ok()).collect();
        let mut differences = Vec::new();
        while let Some(first) = row.first() {
            differences.push(first.clone());
            row =
                row.iter().tuple_windows().filter_map(|(one, next)| next.minus(one).ok()).collect();
        }
        let factored = self.factors().map_or(f64::INFINITY, |(scale, _, bits)| scale.bits() + bits);
        coefficient_bits(&self.0).min(coefficient_bits(&differences) + 1.0).min(factored)
    }
}

type Point = (Residue, Residue);

/// The polynomial of the lowest degree through the last points, of which `spare` are not needed.
fn through(points: &[Point], spare: usize) -> Option<Polynomial> {
    (1..=points.len().saturating_sub(spare).min(HIGHEST_DEGREE + 1)).find_map(|count| {
        let rows = points
            .iter()
            .rev()
            .take(count + SPARE)
            .map(|&(x, y)| powers(x, count).chain([y]).collect());
        Some(Polynomial::new(&solve(rows.collect())?))
    })
}

/// Polynomials that differ only in their constants are one polynomial, rounded down.
fn rounded(parts: &[Polynomial]) -> Option<Candidate> {
    let shared = parts.iter().map(|it| it.0.get(1..)).all_equal_value().ok()??;
    let below = Value::from(common_denominator(parts.iter().flat_map(|it| &it.0)));
    let scaled = |it: &Value| it.times(&below).ok()?.small();
    let constants: Vec<_> = parts.iter().map(|it| scaled(&it.0[0])).collect::<Option<_>>()?;
    let (least, most) = (*constants.iter().min()?, *constants.iter().max()?);
    let divisor =
        below.small().filter(|it| !shared.is_empty() && most.saturating_sub(least) < *it)?;
    let constant = 0.clamp(most, least.checked_add(divisor - 1)?);
    let above: Vec<_> = shared.iter().map(scaled).collect::<Option<_>>()?;
    let above = Polynomial([constant].into_iter().chain(above).map(Value::Int).collect());
    Some(Candidate::new(
        above.formula().op(Op::FloorDiv, divisor),
        2.0 + above.bits() + below.bits(),
    ))
}

/// Lines with one slope: each period adds the same, to values that otherwise repeat.
fn staircase(parts: &[Polynomial]) -> Option<Candidate> {
    let slope =
        parts.iter().map(|it| it.0.get(1).filter(|_| it.0.len() == 2)).all_equal_value().ok()??;
    let period = parts.len() as i64;
    let first =
        |(class, part): (i64, &Polynomial)| slope.times(&class.into()).ok()?.plus(&part.0[0]).ok();
    let firsts: Vec<_> = (0..).zip(parts).map(first).collect::<Option<_>>()?;
    let rise = slope.times(&period.into()).ok()?;
    let steps = firsts.iter().tuple_windows().filter_map(|(one, next)| next.minus(one).ok());
    let bits = 2.0
        + log2(parts.len())
        + rise.bits()
        + firsts[0].bits()
        + steps.map(|it| it.bits()).sum::<f64>();
    let offset = Expr::from(Value::from_iter(firsts)).at(Expr::Var(0).op(Op::Mod, period));
    Some(Candidate::new(
        Expr::sum([(rise, Expr::Var(0).op(Op::FloorDiv, period)), (1.into(), offset)]),
        bits,
    ))
}

fn by_remainder(parts: &[Polynomial]) -> Option<Candidate> {
    let index = Expr::Var(0).op(Op::Mod, parts.len() as i64);
    let classes = |part: &Polynomial| parts.iter().positions(|it| it == part).collect_vec();
    let groups = parts.iter().map(classes).unique().sorted_by_key(Vec::len).collect_vec();
    let (commonest, others) = groups.split_last().filter(|(_, others)| !others.is_empty())?;
    let formula = others.iter().rev().fold(parts[commonest[0]].formula(), |rest, classes| {
        let remainders = classes.iter().map(|&it| Value::Int(it as i64)).collect();
        index.clone().among(remainders).choose(parts[classes[0]].formula(), rest)
    });
    let bits: f64 = groups.iter().map(|classes| 1.0 + parts[classes[0]].bits()).sum();
    Some(Candidate::new(formula, 2.0 + parts.len() as f64 * log2(groups.len()) + bits))
}

fn quotient(points: &[Point]) -> Option<Candidate> {
    let degrees = (0..=4).cartesian_product(1..=4).sorted_by_key(|(above, below)| above + below);
    degrees.filter(|(above, below)| above + below < points.len()).find_map(|(above, below)| {
        let row = |&(x, y): &Point| {
            let lower = powers(x, below).map(move |it| Residue::ZERO - it * y);
            powers(x, above + 1).chain(lower).chain([x.power(below as u64) * y]).collect()
        };
        let mut solution =
            solve(points.iter().rev().take(above + below + 1 + SPARE).map(row).collect())?;
        solution.push(1.into());
        let (top, bottom) = solution.split_at(above + 1);
        let (top, bottom) = (Polynomial::new(top), Polynomial::new(bottom));
        let ((top_scale, top_factors, _), (bottom_scale, bottom_factors, _)) =
            (top.factors()?, bottom.factors()?);
        let scale = top_scale.over(&bottom_scale).ok()?;
        let (over, under) =
            (scale.times(&scale.denominator().into()).ok()?, Value::from(scale.denominator()));
        let under = Expr::product([under.into()].into_iter().chain(bottom_factors));
        let formula = Expr::sum([(over, Expr::product(top_factors))]).divided(under);
        Some(Candidate::new(formula, 2.0 + top.bits() + bottom.bits()))
    })
}

/// The exponents of each product of `parts` numbers up to this degree, the lowest first.
fn monomials(parts: usize, degree: usize) -> Vec<Vec<usize>> {
    let all = (0..parts).map(|_| (0..=degree).rev()).multi_cartesian_product();
    all.filter(|it| it.iter().sum::<usize>() <= degree)
        .sorted_by_key(|it| it.iter().sum::<usize>())
        .collect()
}

/// A polynomial in all the parts of the key.
pub(super) fn in_several(cases: &[Case], highest: usize) -> Option<(Expr, f64)> {
    let parts = cases.first().map(|case| case.key.len()).filter(|it| (1..=4).contains(it))?;
    (1..=highest)
        .map(|degree| monomials(parts, degree))
        .take_while(|it| it.len() < cases.len().min(40))
        .find_map(|terms| {
            let row = |case: &Case| {
                let key: Vec<_> = case.key.iter().map(Residue::of).collect::<Option<_>>()?;
                let term = |exponents: &Vec<usize>| {
                    Some(key.iter().zip(exponents).map(|(x, &it)| x.power(it as u64)).product())
                };
                terms.iter().map(term).chain([Residue::of(&case.value)]).collect()
            };
            let later = &cases[(cases.len() - terms.len()) / 8..];
            let rows = later.iter().rev().step_by(later.len().div_ceil(4 * terms.len()));
            let solution = solve(rows.map(row).collect::<Option<_>>()?)?;
            let term = |exponents: &Vec<usize>| {
                Expr::product(
                    exponents.iter().enumerate().map(|(part, &it)| Expr::Var(part).raised(it)),
                )
            };
            let bits = 2.0 + coefficient_bits(&solution)
                - 0.5 * solution.iter().filter(|it| !it.is_true()).count() as f64;
            let sum = solution
                .into_iter()
                .zip(&terms)
                .sorted_by_key(|(_, it)| std::cmp::Reverse(it.iter().sum::<usize>()));
            Some((Expr::sum(sum.map(|(factor, it)| (factor, term(it)))), bits))
        })
}

pub(super) fn candidates(cases: &[Case]) -> Vec<Candidate> {
    let last = &cases[cases.len().saturating_sub(1000)..];
    let point =
        |case: &Case| Some((case.index()?, (case.index()?.into(), Residue::of(&case.value)?)));
    let Some(points) = last.iter().map(point).collect::<Option<Vec<(i64, Point)>>>() else {
        return in_several(cases, 6)
            .map(|(formula, bits)| Candidate::new(formula, bits))
            .into_iter()
            .collect();
    };
    let all = points.iter().map(|it| it.1).collect_vec();
    let mut found =
        Vec::from_iter(through(&all, 0).map(|it| Candidate::new(it.formula(), 2.0 + it.bits())));
    found.extend(quotient(&all));
    for period in 2..=LONGEST_PERIOD.min(points.len() as i64 / 2) {
        let class = |class| {
            points.iter().filter(|it| it.0.rem_euclid(period) == class).map(|it| it.1).collect_vec()
        };
        // Three points or more in each class that fit only by being interpolated say nothing.
        let spare = usize::from(points.len() as i64 > 3 * period);
        let Some(parts) =
            (0..period).map(|it| through(&class(it), spare)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        if parts.iter().any(|it| it.0.len() > 1) && !parts.iter().all_equal() {
            let ways =
                [rounded(&parts), staircase(&parts), by_remainder(&parts)].into_iter().flatten();
            found.extend(ways.map(|it| Candidate { most_exceptions: 60, ..it }));
        }
    }
    found
}
