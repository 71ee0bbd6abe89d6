//! A few different values, chosen by conditions: "this when that holds; else this when…".
//!
//! Each clause must be right wherever it applies. A beam of lists grows a clause at a time, by what
//! the clause saves beyond its own length. With two values, the list is spoken as one condition.

use itertools::Itertools;
use outwit_core::{Job, Stop};

use super::conditions::{Condition, Conditions, SAMPLE, Set};
use super::formulas::sample;
use super::{Candidate, Effort};
use crate::evidence::log2;
use crate::expr::{Expr, Op};
use crate::table::{Case, alphabet};
use crate::value::Value;

const MOST_VALUES: usize = 5;
const BEAM: usize = 10;
const MOST_CLAUSES: usize = 4;
/// How often the sample takes in cases that the best list got wrong.
const ROUNDS: usize = 4;
/// The smallest cases, which one of the first lists leaves free to be exceptions.
const FREE: usize = 4;

#[derive(Clone)]
struct Clause<'a> {
    condition: &'a Condition,
    is_denied: bool,
    value: usize,
}

#[derive(Clone)]
struct List<'a> {
    clauses: Vec<Clause<'a>>,
    open: Set,
    bits: f64,
}

struct Search<'a> {
    values: &'a [Value],
    /// For each value, the cases in which it is right.
    right: &'a [Set],
    everything: Set,
    conditions: &'a Conditions,
    /// k·log k, for each size of a set.
    weights: Vec<f64>,
}

impl<'a> Search<'a> {
    fn value_for(&self, cases: Set) -> Option<usize> {
        self.right.iter().position(|&right| cases.is_within(right))
    }

    /// About what these cases cost with no more clauses.
    fn open_bits(&self, cases: Set) -> f64 {
        let all = cases.len();
        let wrong = all - self.right.iter().map(|&right| (right & cases).len()).max().unwrap_or(0);
        let others = self.values.len() - 1;
        let weight = |count: usize| self.weights[count];
        weight(all) - weight(wrong) - weight(all - wrong)
            + wrong as f64 * weight(others) / others as f64
    }

    /// The lists with one more clause that promise the most, each with that promise.
    fn longer(&self, list: &List<'a>) -> Vec<(f64, List<'a>)> {
        let mut best: Vec<(f64, Clause, Set)> = Vec::new();
        let mut most = self.open_bits(list.open) + 8.0;
        let trim = |best: &mut Vec<(f64, Clause<'a>, Set)>| {
            best.sort_by(|one, other| one.0.total_cmp(&other.0));
            *best = best.drain(..).unique_by(|it| it.2).take(BEAM).collect();
        };
        for condition in &self.conditions.all {
            if best.len() > 4 * BEAM {
                trim(&mut best);
                most = best.get(BEAM - 1).map_or(most, |it| it.0);
            }
            if condition.bits > most {
                break;
            }
            for (is_denied, holds) in [(false, condition.holds), (true, !condition.holds)] {
                let covered = list.open & holds;
                if covered != Set::default()
                    && let Some(value) = self.value_for(covered)
                {
                    let open = list.open & !holds;
                    let promise = condition.bits + self.open_bits(open);
                    best.extend((promise < most).then_some((
                        promise,
                        Clause { condition, is_denied, value },
                        open,
                    )));
                }
            }
        }
        trim(&mut best);
        best.into_iter()
            .map(|(promise, clause, open)| {
                let bits = list.bits + clause.condition.bits + log2(self.values.len());
                (
                    list.bits + promise,
                    List { clauses: [&list.clauses[..], &[clause]].concat(), open, bits },
                )
            })
            .collect()
    }

    fn formula(&self, clauses: &[Clause], otherwise: usize) -> Expr {
        let condition = |clause: &Clause| {
            let formula = self.conditions.formula(clause.condition);
            if clause.is_denied { formula.denied() } else { formula }
        };
        let value = |index: usize| self.values[index].clone();
        match clauses.split_last() {
            Some((last, earlier)) if self.values.len() == 2 && last.value != otherwise => {
                let joined =
                    earlier.iter().rev().fold(condition(last), |rest, clause| {
                        match clause.value == last.value {
                            true => condition(clause).op(Op::Or, rest),
                            false => condition(clause).denied().op(Op::And, rest),
                        }
                    });
                self.either(joined, last.value)
            }
            _ => clauses.iter().rev().fold(value(otherwise).into(), |rest, clause| {
                condition(clause).choose(value(clause.value), rest)
            }),
        }
    }

    /// Of two values, speaks of the one whose condition reads best, and else of the rarer.
    fn either(&self, condition: Expr, value: usize) -> Expr {
        let ways = [(condition.clone(), value), (condition.denied(), 1 - value)];
        let effort =
            |(condition, value): &(Expr, usize)| (condition.denials(), self.right[*value].len());
        let (condition, value) = &ways[usize::from(effort(&ways[1]) < effort(&ways[0]))];
        condition.clone().choose(self.values[*value].clone(), self.values[1 - value].clone())
    }

    fn lists(&self, job: &Job) -> Result<Vec<Candidate>, Stop> {
        let smallest = Set::of(std::iter::repeat_n(true, FREE.min(self.everything.len() / 8)));
        let roots = [self.everything, self.everything & !smallest].into_iter().dedup();
        let mut found = Vec::new();
        for open in roots {
            let mut beam = vec![List { clauses: Vec::new(), open, bits: -1.0 }];
            let most_bits = self.open_bits(open) + 8.0;
            for _ in 0..MOST_CLAUSES {
                job.check()?;
                let longer =
                    beam.iter().flat_map(|list| self.longer(list)).filter(|it| it.0 < most_bits);
                let longer =
                    longer.sorted_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1);
                let (done, open): (Vec<_>, Vec<_>) =
                    longer.partition(|list| self.value_for(list.open).is_some());
                let finished = |list: &List| {
                    Some(Candidate::new(
                        self.formula(&list.clauses, self.value_for(list.open)?),
                        list.bits,
                    ))
                };
                found.extend(done.iter().filter_map(finished));
                let shortest = done.iter().map(|list| list.bits).fold(most_bits, f64::min);
                beam = open
                    .into_iter()
                    .filter(|list| list.bits + 3.0 < shortest)
                    .unique_by(|list| list.open)
                    .take(BEAM)
                    .collect();
            }
        }
        Ok(found)
    }

    /// With two values: one condition, reversed where another holds.
    fn reversals(&self) -> impl Iterator<Item = Candidate> {
        let sides = (0..2)
            .filter(|_| self.values.len() == 2)
            .cartesian_product(self.conditions.all.iter().take(2000));
        let reversals = sides.filter_map(|(value, one)| {
            let other = self.conditions.of(self.right[value] ^ one.holds)?;
            let (main, rare) =
                if one.holds.len() >= other.holds.len() { (one, other) } else { (other, one) };
            Some((3.0 + main.bits + rare.bits, value, main, rare))
        });
        reversals.sorted_by(|one, other| one.0.total_cmp(&other.0)).take(4).map(
            |(bits, value, main, rare)| {
                let condition =
                    self.conditions.formula(main).op(Op::Ne, self.conditions.formula(rare));
                Candidate::new(
                    condition.choose(self.values[value].clone(), self.values[1 - value].clone()),
                    bits,
                )
            },
        )
    }
}

/// As many cases of each value as there is room for, since the rare ones say the most.
fn balanced(cases: &[Case], values: &[Value], size: usize) -> Vec<Case> {
    let groups = values
        .iter()
        .map(|value| cases.iter().filter(|case| case.value == *value).cloned().collect_vec());
    let (mut chosen, mut groups_left) = (Vec::new(), values.len());
    for group in groups.sorted_by_key(Vec::len) {
        chosen.extend(sample(&group, (size - chosen.len()) / groups_left));
        groups_left -= 1;
    }
    let keys: foldhash::HashSet<_> = chosen.iter().map(|case| &case.key).collect();
    cases.iter().filter(|case| keys.contains(&case.key)).cloned().collect()
}

pub(super) fn candidates(
    cases: &[Case],
    effort: Effort,
    job: &Job,
) -> Result<Vec<Candidate>, Stop> {
    const ADDED: usize = 16;
    let (values, mut found) = (alphabet(cases), Vec::new());
    if !(2..=MOST_VALUES).contains(&values.len()) || cases.len() < 2 * values.len() - 1 {
        return Ok(found);
    }
    let mut chosen = balanced(
        cases,
        &values,
        if cases.len() <= SAMPLE { SAMPLE } else { SAMPLE - ADDED * (ROUNDS - 1) },
    );
    for _ in 0..ROUNDS {
        let right = values
            .iter()
            .map(|value| Set::of(chosen.iter().map(|case| case.accepts(value))))
            .collect_vec();
        let conditions = Conditions::new(&chosen, &right, effort.terms / 10, job)?;
        let everything = Set::of(chosen.iter().map(|_| true));
        let weights = (0..=SAMPLE).map(|count| count as f64 * log2(count.max(1))).collect();
        let search =
            Search { values: &values, right: &right, everything, conditions: &conditions, weights };
        let mut round = search.lists(job)?;
        round.extend(search.reversals());
        let best = round.iter().min_by(|one, other| one.bits.total_cmp(&other.bits));
        let is_wrong = |case: &&Case| {
            best.is_some_and(|best| !best.form.value(&case.key).is_ok_and(|it| case.accepts(&it)))
        };
        let wrong = cases
            .iter()
            .filter(is_wrong)
            .filter(|case| !chosen.contains(case))
            .cloned()
            .collect_vec();
        found.extend(round);
        if wrong.is_empty() || chosen.len() + ADDED > SAMPLE {
            break;
        }
        chosen.extend(sample(&wrong, ADDED));
    }
    Ok(found)
}
