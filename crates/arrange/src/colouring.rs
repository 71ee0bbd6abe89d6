//! Looks for a colouring.
//!
//! Let each unknown be split among its values in fractions. If even then the tallies cannot be met,
//! the dual of that linear program gives the weights. They are rounded, and checked in integers.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use outwit_core::{Job, Stop};
use outwit_model::Problem;
use outwit_model::colouring::{Balance, Tally};
use outwit_model::problem::Choice;

use crate::simplex::{Row, prices};

/// With more values than this in all, none is looked for.
const MOST_VALUES: usize = 100_000;
/// The prices are tried times each number up to this, and then times a million.
const MOST_DENOMINATOR: i32 = 1000;

/// Weights for clues, which show that there is no solution.
#[derive(Clone, Debug)]
pub struct Colouring {
    /// The tallies whose weight is not 0.
    pub weights: Vec<(Tally, i32)>,
    /// What they then demand, and the most that can be supplied.
    pub balance: Balance,
}

/// A colouring, if one is found.
pub fn colouring(problem: &Problem, job: &Job) -> Result<Option<Colouring>, Stop> {
    job.phase("looking for a colouring", None);
    weights(problem, &problem.tallies(), job)
}

/// From these tallies alone.
pub(crate) fn weights(
    problem: &Problem,
    tallies: &[Tally],
    job: &Job,
) -> Result<Option<Colouring>, Stop> {
    let sizes = || problem.unknowns.values().map(Vec::len);
    if sizes().sum::<usize>() > MOST_VALUES || sizes().contains(&0) {
        return Ok(None);
    }
    // An unknown's first value takes what the others leave, and so has no column.
    let mut columns: HashMap<Choice, usize> = HashMap::default();
    let (mut rows, mut sources, mut is_capped) = (Vec::new(), Vec::new(), HashSet::default());
    for (index, tally) in tallies.iter().enumerate() {
        let of_first = tally.amounts.iter().filter(|it| it.0.value == 0).collect_vec();
        let firsts: i64 = of_first.iter().map(|it| it.1).sum();
        let others = |&&(first, amount): &&(Choice, i64)| {
            let values = 1..problem.unknowns[first.unknown].len();
            values.map(move |value| (Choice { value, ..first }, -amount))
        };
        let amounts = tally.amounts.iter().copied().filter(|it| it.0.value > 0);
        let amounts = amounts.chain(of_first.iter().flat_map(others)).collect_vec();
        let is_equation = tally.at_least == tally.at_most;
        for (sign, bound) in [(1, tally.at_most), (-1, tally.at_least.filter(|_| !is_equation))] {
            let Some(bound) = bound.map(|it| sign * (it - firsts)) else { continue };
            let term = |&(choice, amount): &(Choice, i64)| {
                let count = columns.len();
                (*columns.entry(choice).or_insert(count), (sign * amount) as f64)
            };
            let terms = amounts.iter().map(term).collect();
            if bound <= 1 && amounts.iter().all(|it| sign * it.1 > 0) {
                is_capped.extend(amounts.iter().map(|it| it.0));
            }
            rows.push(Row { terms, bound: bound as f64, is_equation, penalty: 1.0 });
            sources.push((index, sign));
        }
    }
    // A flag that a tally keeps to 1 needs no row of its own, and the colouring is plainer without.
    for (unknown, size) in sizes().enumerate() {
        if size > 2 || !is_capped.contains(&Choice { unknown, value: 1 }) {
            let own = (1..size).filter_map(|value| columns.get(&Choice { unknown, value }));
            let terms = own.map(|&column| (column, 1.0)).collect_vec();
            let row = Row { terms, bound: 1.0, is_equation: false, penalty: 1e6 };
            rows.extend(Some(row).filter(|it| !it.terms.is_empty()));
        }
    }
    let Some(prices) = prices(&rows, columns.len(), job)? else { return Ok(None) };
    let mut exact = vec![0.0; tallies.len()];
    sources
        .iter()
        .zip(&prices)
        .for_each(|(&(index, sign), price)| exact[index] += sign as f64 * price);
    let is_whole = |&times: &i32| {
        exact.iter().map(|it| it * f64::from(times)).all(|it| (it - it.round()).abs() < 1e-4)
    };
    let rounded = |times: i32| {
        let weights = exact.iter().map(|it| (it * f64::from(times)).round() as i32);
        let weighted = tallies.iter().zip(weights).filter(|it| it.1 != 0).collect_vec();
        let balance = problem.weigh(weighted.iter().copied()).ok()?;
        let weights = weighted.into_iter().map(|(tally, weight)| (tally.clone(), weight)).collect();
        Some(Colouring { weights, balance })
    };
    let denominator = (1..=MOST_DENOMINATOR).find(is_whole);
    Ok(denominator.into_iter().chain([1_000_000]).find_map(rounded))
}
