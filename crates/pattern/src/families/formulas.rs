//! Numbers that a short formula gives: one formula throughout, or two that a simple condition parts.

use itertools::Itertools;
use outwit_core::{Job, Rng, Stop};

use super::combination::{Columns, combinations};
use super::terms::{NONE, Terms};
use super::vocabulary::leaves;
use super::{Candidate, Effort};
use crate::expr::Expr;
use crate::modular::Residue;
use crate::table::{Case, is_numeric};

const SAMPLE: usize = 40;
/// Each part of a formula in two parts is looked for among so many terms.
const TERMS_FOR_A_PART: usize = 1500;

/// The smallest third of `size` cases, and the rest drawn from all the others, in order.
pub(super) fn sample(cases: &[Case], size: usize) -> Vec<Case> {
    let smallest = (size / 3).min(cases.len());
    let mut others = (smallest..cases.len()).collect_vec();
    Rng::new(0).shuffle(&mut others);
    (0..smallest)
        .chain(others.into_iter().take(size - smallest).sorted())
        .map(|place| cases[place].clone())
        .collect()
}

/// The first terms, on some cases of the sample.
struct Part<'a> {
    terms: &'a Terms,
    count: usize,
    places: &'a [usize],
}

impl Columns for Part<'_> {
    fn count(&self) -> usize {
        self.count.min(self.terms.len())
    }

    fn fill(&self, column: usize, values: &mut [Residue]) -> bool {
        let all = self.terms.values(column);
        values.iter_mut().zip(self.places).all(|(value, &place)| {
            *value = all[place].into();
            all[place] != NONE
        })
    }

    fn bits(&self, column: usize) -> f64 {
        Terms::bits(column)
    }

    fn formula(&self, column: usize) -> Expr {
        self.terms.formula(column)
    }
}

impl Part<'_> {
    fn formulas(&self, sample: &[Case]) -> Vec<(Expr, f64)> {
        let values = self.places.iter().map(|&place| &sample[place].value);
        match values.clone().all_equal_value() {
            Ok(only) => vec![(only.clone().into(), only.bits())],
            _ => values
                .map(Residue::of)
                .collect::<Option<Vec<_>>>()
                .map_or(Vec::new(), |it| combinations(self, &it)),
        }
    }
}

/// Conditions that often part two formulas.
fn partings(sample: &[Case]) -> Vec<Expr> {
    let leaves = leaves(sample).into_iter().map(|it| it.0).take(7).collect_vec();
    let of_one: &[&str] = match leaves.len() {
        1 => &[
            "x % 2 == 0",
            "x % 3 == 0",
            "x % 4 == 0",
            "is_power(x, 2)",
            "is_prime(x)",
            "is_square(x)",
            "x % 3 == 1",
            "x % 3 == 2",
            "x % 4 == 2",
        ],
        _ => &["x % 2 == 0", "x <= 1", "x == 0", "x % 3 == 0"],
    };
    let one = of_one
        .iter()
        .cartesian_product(&leaves)
        .map(|(text, leaf)| Expr::template(text).of(std::slice::from_ref(leaf)));
    let two = ["x == y", "x < y", "x <= y"]
        .iter()
        .filter(|_| leaves.len() > 1)
        .map(|text| Expr::template(text).of(&leaves));
    two.chain(one).collect()
}

fn in_two_parts(terms: &Terms, sample: &[Case], rank: usize, condition: Expr) -> Option<Candidate> {
    let holds: Vec<_> = sample
        .iter()
        .map(|case| Some(condition.value(&case.key).ok()?.is_true()))
        .collect::<Option<_>>()?;
    let (inside, outside): (Vec<_>, Vec<_>) = (0..sample.len()).partition(|&place| holds[place]);
    let part = |places: &[usize]| {
        let places = places.get(places.len() / 8..).filter(|it| it.len() >= 3)?;
        Part { terms, count: TERMS_FOR_A_PART, places }.formulas(sample).into_iter().next()
    };
    let ((otherwise, other_bits), (then, bits)) = (part(&outside)?, part(&inside)?);
    Some(Candidate::new(
        condition.choose(then, otherwise),
        3.0 + Terms::bits(rank) + bits + other_bits,
    ))
}

pub(super) fn candidates(
    cases: &[Case],
    effort: Effort,
    job: &Job,
) -> Result<Vec<Candidate>, Stop> {
    let sample = sample(cases, SAMPLE);
    let terms = Terms::new(&sample, effort.terms, job)?;
    if !is_numeric(cases) {
        let fits = |&term: &usize| {
            terms.values(term).iter().zip(&sample).all(|(&it, case)| case.accepts(&it.into()))
        };
        let fitting = (0..terms.len()).filter(fits).take(20);
        return Ok(fitting
            .map(|term| Candidate::new(terms.formula(term), 1.0 + Terms::bits(term)))
            .collect());
    }
    let mut found = Vec::new();
    // The second try leaves the smallest cases free to be exceptions.
    for skipped in [0, (sample.len() / 4).min(4)].into_iter().dedup() {
        job.check()?;
        let part = Part {
            terms: &terms,
            count: effort.terms,
            places: &(skipped..sample.len()).collect_vec(),
        };
        found.extend(
            part.formulas(&sample).into_iter().map(|(formula, bits)| Candidate::new(formula, bits)),
        );
    }
    for (rank, condition) in partings(&sample).into_iter().enumerate() {
        job.check()?;
        found.extend(in_two_parts(&terms, &sample, rank, condition));
    }
    Ok(found)
}
