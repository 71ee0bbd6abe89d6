//! Tables like Pascal's triangle: an entry is linear in its three earlier neighbours, with
//! coefficients that are linear in the key, and the first row and column have formulas.

use itertools::Itertools;
use outwit_core::{Job, Stop};

use super::Candidate;
use super::polynomial::coefficient_bits;
use super::recurrence::PROCEDURE_BITS;
use super::steps::inner;
use crate::expr::Expr;
use crate::expr::python::Python;
use crate::expr::words::Words;
use crate::modular::{Residue, solve};
use crate::rule::Form;
use crate::table::{Case, Wording};
use crate::value::{Computed, NoValue, Value};

const MOST_ENTRIES: i64 = 5_000_000;
const MOST_DIGITS: f64 = 2e10;
/// How far back each neighbour is.
const NEIGHBOURS: [[i64; 2]; 3] = [[1, 0], [0, 1], [1, 1]];

#[derive(Debug)]
struct Grid {
    first: [i64; 2],
    /// The entries where the first part of the key is least, and where the second is.
    edges: [Expr; 2],
    /// Any other, from the key and its neighbours.
    next: Expr,
}

impl Form for Grid {
    fn value(&self, key: &[Value]) -> Computed {
        let [top, left] = self.first;
        let (a, b) = key[0].small().zip(key[1].small()).ok_or(NoValue::TooFar)?;
        if a < top || b < left {
            return Err(NoValue::Undefined("the recurrence does not reach it"));
        }
        if a.saturating_sub(top - 1).saturating_mul(b.saturating_sub(left - 1)) > MOST_ENTRIES {
            return Err(NoValue::TooFar);
        }
        let (mut above, mut digits) = (Vec::<Value>::new(), 0.0);
        for a in top..=a {
            let mut row: Vec<Value> = Vec::new();
            for (place, b) in (left..=b).enumerate() {
                let key = [Value::Int(a), Value::Int(b)];
                row.push(match place.checked_sub(1) {
                    _ if a == top => self.edges[0].value(&key)?,
                    None => self.edges[1].value(&key)?,
                    Some(before) => {
                        let neighbours = [&above[place], &row[before], &above[before]];
                        self.next.value(&key.iter().chain(neighbours).cloned().collect_vec())?
                    }
                });
                digits += row[place].digits();
            }
            above = Some(row).filter(|_| digits < MOST_DIGITS).ok_or(NoValue::TooFar)?;
        }
        above.pop().ok_or(NoValue::TooFar)
    }

    fn python(&self, python: &mut Python, names: &[String]) -> String {
        let ([top, left], [a, b]) = (self.first, [&names[0], &names[1]]);
        let parts = ["i", "j", "known[i - 1, j]", "known[i, j - 1]", "known[i - 1, j - 1]"]
            .map(String::from);
        let [row, column, next] =
            [&self.edges[0], &self.edges[1], &self.next].map(|it| python.result(it, &parts));
        format!(
            "known, term = {{}}, ({a}, {b})\nfor i in range({top}, term[0] + 1):\n    for j in range({left}, term[1] + 1):\n        \
             known[i, j] = ({row}) if i == {top} else ({column}) if j == {left} else {next}\nreturn known[term]"
        )
    }

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String {
        let ([top, left], [a, b]) = (self.first, [0, 1].map(|it| words.name(it)));
        let neighbours = [
            format!("T({a} − 1, {b})"),
            format!("T({a}, {b} − 1)"),
            format!("T({a} − 1, {b} − 1)"),
        ];
        let next = words
            .renamed([a.clone(), b.clone()].into_iter().chain(neighbours).collect(), |words| {
                words.of(&self.next)
            });
        let [row, column] = self.edges.each_ref().map(|it| words.of(it));
        let subject = &wording.subject;
        format!(
            "{subject} follows T({a}, {b}) = {next}, from T({top}, {b}) = {row} and below that T({a}, {left}) = {column}"
        )
    }
}

/// The formula for the entries beyond the edges. With `factors` of 3, a coefficient may depend on the key.
fn step(entries: &foldhash::HashMap<[i64; 2], &Value>, factors: usize) -> Option<(Expr, f64)> {
    let row = |&[a, b]: &[i64; 2]| {
        let at = |[up, back]: [i64; 2]| Residue::of(entries.get(&[a - up, b - back])?);
        let terms = NEIGHBOURS
            .iter()
            .cartesian_product([1, a, b].into_iter().take(factors))
            .map(|(&it, factor)| Some(at(it)? * factor.into()));
        terms.chain([Some(Residue::ONE), at([0, 0])]).collect::<Option<Vec<_>>>()
    };
    let rows = entries
        .keys()
        .sorted_by_key(|[a, b]| (*a.max(b), *a, *b))
        .filter_map(row)
        .take(60)
        .collect_vec();
    let solution = solve(Some(rows).filter(|it| it.len() > 3 * factors + 3)?)?;
    let terms = (2..5).cartesian_product(0..factors).map(|(neighbour, factor)| {
        Expr::product([
            [1.into(), Expr::Var(0), Expr::Var(1)][factor].clone(),
            Expr::Var(neighbour),
        ])
    });
    Some((
        Expr::sum(solution.iter().cloned().zip(terms.chain([1.into()]))),
        coefficient_bits(&solution),
    ))
}

pub(super) fn candidates(cases: &[Case], job: &Job) -> Result<Option<Candidate>, Stop> {
    let entry = |case| {
        let Case { key, value, .. }: &Case = case;
        let key: [&Value; 2] = key.iter().collect_array()?;
        let [a, b] = key.map(|it| it.small().filter(|it| it.unsigned_abs() < 1000));
        Some(([a?, b?], value))
    };
    let Some(entries) = cases.iter().map(entry).collect::<Option<foldhash::HashMap<_, _>>>() else {
        return Ok(None);
    };
    let Some((next, mut bits)) = step(&entries, 1).or_else(|| step(&entries, 3)) else {
        return Ok(None);
    };
    let first = [0, 1].map(|part| entries.keys().map(|key| key[part]).min().unwrap_or(0));
    let mut edges = [0.into(), 0.into()];
    for (fixed, edge) in edges.iter_mut().enumerate() {
        // The corner belongs to the first row.
        let on_edge = entries
            .iter()
            .filter(|(key, _)| key[fixed] == first[fixed] && (fixed == 0 || **key != first));
        let on_edge = on_edge
            .sorted_by_key(|it| it.0)
            .map(|(key, &value)| Case::new(vec![key[1 - fixed].into()], value.clone()));
        let on_edge = on_edge.collect_vec();
        let rules = inner(&on_edge, job)?.into_iter().filter(|it| it.1 <= 1);
        let Some((formula, wrong, own)) = rules
            .filter_map(|(it, wrong)| Some((it.form.formula()?.clone(), wrong, it.bits)))
            .next()
        else {
            return Ok(None);
        };
        let formula = match &on_edge[..wrong] {
            [case] => Expr::Var(0).among(case.key.clone()).choose(case.value.clone(), formula),
            _ => formula,
        };
        (*edge, bits) = (formula.of(&[Expr::Var(1 - fixed)]), bits + own + 4.0 * wrong as f64);
    }
    Ok(Some(Candidate::new(Grid { first, edges, next }, PROCEDURE_BITS + bits)))
}
