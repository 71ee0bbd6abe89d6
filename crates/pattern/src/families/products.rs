//! Counts and chances: sums of two products of powers, factorials, binomials and linear factors.
//! Only remainders are multiplied, so that the size of the numbers does not matter.

use itertools::Itertools;
use outwit_core::{Job, Stop};

use super::combination::{Columns, combinations};
use super::terms::Terms;
use super::{Candidate, Effort};
use crate::expr::Expr;
use crate::modular::{Residue, inverses};
use crate::table::Case;

const ROWS: usize = 10;
const LARGEST_PART: i64 = 200;
/// What it costs to divide by a factor, beyond naming it.
const DIVISION_BITS: f64 = 1.0;

/// Factors, the likeliest first.
const OF_ONE: &[&str] = &[
    "x",
    "2 ** x",
    "factorial(x)",
    "x + 1",
    "x - 1",
    "3 ** x",
    "comb(2 * x, x)",
    "fibonacci(x)",
    "fibonacci(x + 1)",
    "harmonic(x)",
    "4 ** x",
    "x + 2",
    "2 * x + 1",
    "2 * x - 1",
    "(-1) ** x",
    "factorial(x - 1)",
    "factorial(x + 1)",
    "factorial(2 * x)",
    "x ** x",
    "2 ** x - 1",
    "2 ** comb(x, 2)",
    "comb(x, x // 2)",
    "derangements(x)",
    "2 ** (x // 2)",
    "factorial(x // 2)",
    "factorial((x + 1) // 2)",
    "(x + 1) ** x",
    "(x - 1) ** x",
    "fibonacci(x + 2)",
    "comb(3 * x, x)",
    "2 ** x + 1",
    "2 ** (x ** 2)",
    "harmonic(x - 1)",
    "harmonic(2 * x)",
    "x - 2",
    "5 ** x",
    "6 ** x",
    "3 ** (x // 2)",
    "2 ** (2 ** x)",
    "factorial(x ** 2)",
    "x ** (x - 1)",
    "x ** (x - 2)",
    "2 ** comb(x + 1, 2)",
];

const OF_TWO: &[&str] = &[
    "x",
    "y",
    "x + y",
    "comb(x + y, x)",
    "comb(x, y)",
    "comb(y, x)",
    "x ** y",
    "y ** x",
    "2 ** x",
    "2 ** y",
    "factorial(x)",
    "factorial(y)",
    "2 ** (x * y)",
    "factorial(x * y)",
    "x + 1",
    "y + 1",
    "x - 1",
    "y - 1",
    "x - y",
    "factorial(x + y)",
    "comb(x + y - 2, x - 1)",
    "comb(x + y - 1, x)",
    "comb(x + y - 1, y)",
    "comb(x - 1, y - 1)",
    "comb(x + 1, y + 1)",
    "x + y - 1",
    "x + y + 1",
    "x - y + 1",
    "(x - 1) ** y",
    "(y - 1) ** x",
    "(x + 1) ** y",
    "(y + 1) ** x",
    "2 ** x - 1",
    "2 ** y - 1",
    "3 ** x",
    "3 ** y",
    "(-1) ** x",
    "(-1) ** y",
    "harmonic(x)",
    "harmonic(y)",
    "abs(x - y)",
    "comb(x + 1, 2)",
    "comb(y + 1, 2)",
];

struct Factor {
    formula: Expr,
    /// Its place in the list, which it shares with its reciprocal.
    rank: usize,
    divides: bool,
    values: Vec<Residue>,
}

struct Products {
    factors: Vec<Factor>,
    /// The factors of each, and its length.
    products: Vec<(Vec<usize>, f64)>,
}

impl Columns for Products {
    fn count(&self) -> usize {
        self.products.len()
    }

    fn fill(&self, column: usize, values: &mut [Residue]) -> bool {
        for (row, value) in values.iter_mut().enumerate() {
            *value =
                self.products[column].0.iter().map(|&it| self.factors[it].values[row]).product();
        }
        true
    }

    fn bits(&self, column: usize) -> f64 {
        self.products[column].1
    }

    fn formula(&self, column: usize) -> Expr {
        let side = |divides: bool| {
            let factors =
                self.products[column].0.iter().filter(|&&it| self.factors[it].divides == divides);
            Expr::product(
                factors
                    .dedup_with_count()
                    .map(|(times, &it)| self.factors[it].formula.clone().raised(times)),
            )
        };
        side(false).divided(side(true))
    }
}

impl Products {
    fn new(rows: &[&Case], texts: &[&str], most_factors: usize) -> Self {
        let mut factors = Vec::new();
        for (rank, formula) in texts.iter().map(|text| Expr::template(text)).enumerate() {
            let value = |case: &&Case| Residue::of(&formula.value(&case.key).ok()?);
            let Some(values) = rows.iter().map(value).collect::<Option<Vec<_>>>() else { continue };
            if !values.contains(&Residue::ZERO) {
                factors.push(Factor {
                    formula: formula.clone(),
                    rank,
                    divides: true,
                    values: inverses(&values),
                });
            }
            factors.push(Factor { formula, rank, divides: false, values });
        }
        let cancels = |set: &Vec<usize>| {
            set.iter().tuple_windows().any(|(&a, &b)| a != b && factors[a].rank == factors[b].rank)
        };
        let bits = |set: &[usize]| {
            let each = |(times, &it): (usize, &usize)| {
                Terms::bits(factors[it].rank)
                    + times as f64
                    + if factors[it].divides { DIVISION_BITS } else { 0.0 }
            };
            set.iter().dedup_with_count().map(each).sum::<f64>() - 1.0
        };
        let sets = (1..=most_factors)
            .flat_map(|count| (0..factors.len()).combinations_with_replacement(count));
        let mut products = sets
            .filter(|it| !cancels(it))
            .map(|set| (bits(&set), set))
            .map(|(bits, set)| (set, bits))
            .collect_vec();
        products.sort_by(|one, other| one.1.total_cmp(&other.1));
        Self { factors, products }
    }
}

pub(super) fn candidates(
    cases: &[Case],
    effort: Effort,
    job: &Job,
) -> Result<Vec<Candidate>, Stop> {
    let is_modest = |case: &&Case| {
        case.key.iter().all(|it| it.small().is_some_and(|it| (0..=LARGEST_PART).contains(&it)))
    };
    let modest = cases.iter().filter(is_modest).take(60).collect_vec();
    let (texts, rows) = match cases[0].key.len() {
        1 => (OF_ONE, modest.into_iter().take(2 * ROWS).tail(ROWS).collect_vec()),
        2 => (
            OF_TWO,
            modest
                .into_iter()
                .filter(|case| case.key.iter().all(|it| it.is_true()))
                .tail(2 * ROWS)
                .collect_vec(),
        ),
        _ => return Ok(Vec::new()),
    };
    // Many small whole numbers have the family of formulas.
    let is_large = cases.len() <= ROWS
        || cases.iter().any(|case| !case.value.is_whole() || case.value.digits() > 5.0);
    let mut found = Vec::new();
    for skipped in
        [0, usize::from((4..ROWS).contains(&rows.len()))].into_iter().dedup().filter(|_| is_large)
    {
        job.check()?;
        let rows = &rows[skipped..];
        let Some(target) =
            rows.iter().map(|case| Residue::of(&case.value)).collect::<Option<Vec<_>>>()
        else {
            break;
        };
        let products = Products::new(rows, texts, if effort.has_procedures { 3 } else { 2 });
        found.extend(
            combinations(&products, &target)
                .into_iter()
                .map(|(formula, bits)| Candidate::new(formula, bits)),
        );
    }
    Ok(found)
}
