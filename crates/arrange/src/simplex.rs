//! The simplex method, on a dense tableau in floats. Its answer is only a guess, to be checked.
//!
//! It looks for `x >= 0` that misses the rows by the least in all. If it must miss, the prices of the
//! rows say why, and none of them is beyond 1 or -1.

use outwit_core::{Job, Rng, Stop};

const TOLERANCE: f64 = 1e-7;
const MOST_ENTRIES: usize = 1 << 24;
/// How many entries it may change before it gives up.
const MOST_WORK: usize = 2_000_000_000;

/// `terms · x <= bound`, or `=` if it is an equation.
pub(crate) struct Row {
    pub(crate) terms: Vec<(usize, f64)>,
    pub(crate) bound: f64,
    pub(crate) is_equation: bool,
    /// What it costs to miss it by 1.
    pub(crate) penalty: f64,
}

/// A price for each row, if they cannot all be met. An inequality's is not above 0.
pub(crate) fn prices(rows: &[Row], columns: usize, job: &Job) -> Result<Option<Vec<f64>>, Stop> {
    // After `x` come each row's shortfall, then its excess, and last the bound.
    let (height, width) = (rows.len(), columns + 2 * rows.len() + 1);
    let entries = height.saturating_mul(width);
    if entries > MOST_ENTRIES || job.afford(8 * entries as u128, "a colouring").is_err() {
        return Ok(None);
    }
    let shortfall_cost = |row: &Row| if row.is_equation { row.penalty } else { 0.0 };
    let mut costs = vec![0.0; columns];
    costs.extend(
        rows.iter().map(shortfall_cost).chain(rows.iter().map(|it| it.penalty)).chain([0.0]),
    );
    let (mut tableau, mut reduced, mut rng) = (Vec::new(), costs.clone(), Rng::new(0));
    for (index, row) in rows.iter().enumerate() {
        // A little noise in the bounds keeps it from going round in circles.
        let bound = row.bound + 1e-7 * (1.0 + rng.below(1000) as f64 / 100.0);
        let (sign, mut line) = (bound.signum(), vec![0.0; width]);
        row.terms.iter().for_each(|&(column, amount)| line[column] += sign * amount);
        (line[columns + index], line[columns + height + index]) = (sign, -sign);
        line[width - 1] = sign * bound;
        let cost = if sign > 0.0 { shortfall_cost(row) } else { row.penalty };
        reduced.iter_mut().zip(&line).for_each(|(it, entry)| *it -= cost * entry);
        tableau.push(line);
    }
    let mut work = 0;
    while let Some(column) =
        least((0..width - 1).map(|it| (it, reduced[it])).filter(|it| it.1 < -TOLERANCE))
    {
        job.check()?;
        let limiting = tableau.iter().enumerate().filter(|it| it.1[column] > TOLERANCE);
        let leaving = least(limiting.map(|(index, line)| (index, line[width - 1] / line[column])));
        let Some(leaving) = leaving.filter(|_| work < MOST_WORK) else { return Ok(None) };
        let scale = tableau[leaving][column];
        let pivot: Vec<_> = tableau[leaving].iter().map(|it| it / scale).collect();
        for line in tableau.iter_mut().chain([&mut reduced]) {
            let factor = line[column];
            if factor.abs() > 1e-12 {
                line.iter_mut().zip(&pivot).for_each(|(it, entry)| *it -= factor * entry);
                work += width;
            }
        }
        (tableau[leaving], work) = (pivot, work + 4 * (width + height));
    }
    let price = |row: usize| costs[columns + row] - reduced[columns + row];
    let prices: Vec<_> = (0..height).map(price).collect();
    let missed: f64 = rows.iter().zip(&prices).map(|(row, price)| row.bound * price).sum();
    Ok((missed > 1e-5).then_some(prices))
}

/// The index that has the least number.
fn least(numbered: impl Iterator<Item = (usize, f64)>) -> Option<usize> {
    numbered.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}
