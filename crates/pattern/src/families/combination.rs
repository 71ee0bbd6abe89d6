//! The data as a·s + b·t + c, for two formulas s and t among very many, without trying each pair.
//!
//! Three random weighings of the cases, each with weights that sum to zero, make a point in space of
//! every formula, and forget c. One formula will do if its point is on the line through the data's.
//! Two will do if they lie in one plane with that line. The planes through a line are told apart by
//! one ratio, so sorting by that ratio brings all such pairs together.

use itertools::Itertools;
use outwit_core::Rng;

use super::roots::absorbed;
use crate::expr::Expr;
use crate::modular::{Residue, inverses, solve};
use crate::value::Value;

const MOST_SOLVED: usize = 60;
const MOST_PROPOSED: usize = 12;

/// Formulas, the shortest first, with their values on some cases.
pub(super) trait Columns {
    fn count(&self) -> usize;

    /// Fills in the values, unless one is missing.
    fn fill(&self, column: usize, values: &mut [Residue]) -> bool;

    fn bits(&self, column: usize) -> f64;

    fn formula(&self, column: usize) -> Expr;
}

type Point = [Residue; 3];

fn weighings(cases: usize) -> [Vec<Residue>; 3] {
    let mut rng = Rng::new(0);
    [(); 3].map(|()| {
        let mut weights = (1..cases).map(|_| Residue::from(rng.bits() as i64)).collect_vec();
        weights.push(Residue::ZERO - weights.iter().copied().sum());
        weights
    })
}

fn ratios(pairs: impl Iterator<Item = (Residue, Residue)>) -> Vec<Residue> {
    let (above, below): (Vec<_>, Vec<_>) = pairs.unzip();
    above.into_iter().zip(inverses(&below)).map(|(above, inverse)| above * inverse).collect()
}

/// The sets of one or two columns of which the target is a combination, the shortest first.
fn matches(columns: &dyn Columns, target: &[Residue]) -> Vec<Vec<usize>> {
    let weighings = weighings(target.len());
    let point = |values: &[Residue]| {
        weighings.each_ref().map(|it| it.iter().zip(values).map(|(&a, &b)| a * b).sum())
    };
    let (goal, mut values): (Point, _) = (point(target), target.to_vec());
    let mut points: Vec<(usize, Point)> = Vec::new();
    for column in 0..columns.count() {
        if columns.fill(column, &mut values) {
            points.push((column, point(&values)));
        }
    }
    points.retain(|(_, point)| point[0] != Residue::ZERO);
    let lines = ratios(points.iter().map(|(_, point)| (point[1], point[0])));
    let across = |point: &Point, axis: usize| point[axis] * goal[0] - point[0] * goal[axis];
    let planes = ratios(points.iter().map(|(_, point)| (across(point, 2), across(point, 1))));
    let (singles, mut others): (Vec<_>, Vec<_>) =
        (0..points.len()).partition(|&it| across(&points[it].1, 1) == Residue::ZERO);
    let mut found =
        singles.into_iter().take(MOST_PROPOSED).map(|it| vec![points[it].0]).collect_vec();
    // On three cases any two formulas would do.
    if target.len() > 3 {
        others.sort_unstable_by_key(|&it| (planes[it], it));
        for plane in
            others.chunk_by(|&one, &other| planes[one] == planes[other]).filter(|it| it.len() > 1)
        {
            let distinct = plane
                .iter()
                .unique_by(|&&it| lines[it])
                .take(3)
                .map(|&it| points[it].0)
                .collect_vec();
            found.extend(distinct.into_iter().combinations(2));
        }
    }
    let bits = |set: &Vec<usize>| set.iter().map(|&it| columns.bits(it)).sum::<f64>();
    found
        .into_iter()
        .sorted_by(|one, other| bits(one).total_cmp(&bits(other)).then(one.cmp(other)))
        .take(MOST_SOLVED)
        .collect()
}

/// Formulas that give the target, with their lengths, the shortest first.
pub(super) fn combinations(columns: &dyn Columns, target: &[Residue]) -> Vec<(Expr, f64)> {
    if target.len() < 3 || target.iter().all_equal() {
        return Vec::new();
    }
    let formula = |set: Vec<usize>| {
        let mut rows = vec![Vec::new(); target.len()];
        let mut values = target.to_vec();
        for &column in &set {
            columns.fill(column, &mut values);
            rows.iter_mut().zip(&values).for_each(|(row, &value)| row.push(value));
        }
        rows.iter_mut().zip(target).for_each(|(row, &value)| row.extend([Residue::ONE, value]));
        let factors = solve(rows)?;
        let (constant, scales) = factors.split_last()?;
        let scale_bits = |scale: &Value| {
            if scale.log2() == 0.0 {
                0.5 + f64::from(u8::from(scale.is_negative()))
            } else {
                scale.bits()
            }
        };
        let bits = set
            .iter()
            .zip(scales)
            .map(|(&column, scale)| 1.0 + columns.bits(column) + scale_bits(scale))
            .sum::<f64>()
            + if constant.is_true() { constant.bits() } else { 0.5 };
        let terms = set
            .iter()
            .zip(scales)
            .rev()
            .map(|(&column, scale)| absorbed((scale.clone(), columns.formula(column))));
        Some((Expr::sum(terms.chain([(constant.clone(), 1.into())])), bits))
    };
    let formulas = matches(columns, target).into_iter().filter_map(formula);
    formulas.sorted_by(|one, other| one.1.total_cmp(&other.1)).take(MOST_PROPOSED).collect()
}
