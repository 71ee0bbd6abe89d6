//! Writes a part as clauses.

use std::collections::BTreeSet;

use batsat::{Lit, SolverInterface, lbool};
use itertools::Itertools;
use outwit_model::node::Bounds;
use outwit_model::problem::Choice;

use super::clauses::{Clauses, Number, TooMany};
use crate::network::{Addend, Finish, Form, Gate, Sum};
use crate::part::Part;

pub(super) struct Encoder<'a> {
    pub(super) part: Part<'a>,
    pub(super) clauses: Clauses<'a>,
    bounds: Vec<Bounds>,
    variables: Vec<Option<Number>>,
    gates: Vec<Option<Number>>,
}

/// The least total from which on a test of a sum comes out the same.
fn cap((low, high): Bounds, width: i64) -> i64 {
    if high < width { high + 1 } else { low.max(0) }
}

impl<'a> Encoder<'a> {
    pub(super) fn new(part: &Part<'a>, most_clauses: u64) -> Result<Self, TooMany> {
        let mut encoder = Self {
            part: part.clone(),
            clauses: Clauses::new(most_clauses, part.job),
            bounds: part.network.bounds(&part.domains),
            variables: vec![None; part.network.sizes.len()],
            gates: vec![None; part.network.gates.len()],
        };
        for &variable in &part.variables {
            let values = part.domains.values(variable).map(|it| it as i64).collect();
            encoder.variables[variable] = Some(encoder.clauses.number(values)?);
        }
        for constraint in &part.constraints {
            match &constraint.form {
                Form::Ban(_) | Form::Chain(_) => {}
                Form::Group(group) => {
                    let literals = part.left(group).map(|it| encoder.literal(it)).collect_vec();
                    if group.at_most {
                        encoder.clauses.at_most_one(&literals)?;
                    }
                    if group.at_least {
                        encoder.clauses.learn(literals);
                    }
                }
                Form::Pair(pair) => encoder.forbid(&part.clashes(pair, &constraint.scope))?,
                Form::Range(range) => {
                    encoder.gates(range.sum.addends.iter().map(|it| it.gate).collect())?;
                    let (numbers, least, width) = encoder.addends(&range.sum);
                    let bounds = (range.low - least, range.high - least);
                    encoder.clauses.require(numbers, bounds, cap(bounds, width))?;
                }
                Form::Connected(all) => encoder.gates(all.members.iter().copied().collect())?,
            }
        }
        Ok(encoder)
    }

    fn variable(&self, variable: usize) -> &Number {
        self.variables[variable].as_ref().expect("every open variable has a number")
    }

    fn gate(&self, gate: usize) -> &Number {
        self.gates[gate].as_ref().expect("a gate is encoded before those that use it")
    }

    fn literal(&self, choice: Choice) -> Lit {
        let number = self.variable(choice.unknown);
        number.equals[number.values.partition_point(|&it| it < choice.value as i64)]
    }

    pub(super) fn truth(&self, gate: usize) -> Lit {
        self.gate(gate).is_at_least(1)
    }

    /// The clashes of one pair of variables, sorted. Where most values clash, it names the others.
    fn forbid(&mut self, clashes: &[[Choice; 2]]) -> Result<(), TooMany> {
        self.clauses.afford(clashes.len())?;
        for alike in clashes.chunk_by(|a, b| a[0] == b[0]) {
            let ([first, second], domains) = (alike[0], &self.part.domains);
            let unless = !self.literal(first);
            if 2 * alike.len() > domains.size(second.unknown) {
                let allowed = domains.choices(second.unknown);
                let allowed = allowed.filter(|&it| alike.binary_search(&[first, it]).is_err());
                let clause = allowed.map(|it| self.literal(it)).chain([unless]).collect_vec();
                self.clauses.learn(clause);
            }
            for &[_, second] in alike {
                self.clauses.learn([unless, !self.literal(second)]);
            }
        }
        Ok(())
    }

    /// The addends that vary, each from 0; what the sum is at least; and how much more it can be.
    fn addends(&self, sum: &Sum) -> (Vec<Number>, i64, i64) {
        let varying =
            sum.addends.iter().filter(|it| self.bounds[it.gate].0 < self.bounds[it.gate].1);
        let number = |it: &Addend| {
            let addend = Addend::new(it.gate, it.factor, self.bounds[it.gate]);
            self.gate(it.gate).mapped(|value| addend.of(value))
        };
        let (least, most) = sum.bounds(&self.bounds);
        (varying.map(number).collect(), least, most - least)
    }

    fn gates(&mut self, mut waiting: BTreeSet<usize>) -> Result<(), TooMany> {
        let mut needed = Vec::new();
        while let Some(gate) = waiting.pop_last() {
            let (low, high) = self.bounds[gate];
            if self.gates[gate].is_none() && low == high {
                self.gates[gate] = Some(self.clauses.number(vec![low])?);
            } else if self.gates[gate].is_none() {
                waiting.extend(self.part.network.gates[gate].inputs());
                needed.push(gate);
            }
        }
        for gate in needed.into_iter().rev() {
            self.gates[gate] = Some(self.encoded(gate)?);
        }
        Ok(())
    }

    fn encoded(&mut self, gate: usize) -> Result<Number, TooMany> {
        match &self.part.network.gates[gate] {
            Gate::Leaf(leaf) => {
                let number = self.variable(leaf.variable).clone();
                let results = number.values.iter().map(|&it| leaf.values[it as usize]).collect();
                self.clauses.image(&number, results)
            }
            Gate::Sum(sum, finish) => {
                let (numbers, least, width) = self.addends(sum);
                let finish = finish.after(least);
                let cap = match finish {
                    Finish::Within(low, high) => cap((low, high), width),
                    _ => width,
                };
                let total = self.clauses.sum(numbers, cap)?;
                self.clauses.image(&total, total.values.iter().map(|&it| finish.of(it)).collect())
            }
            other => self.by_cases(other),
        }
    }

    /// A clause for each way to give the inputs values.
    fn by_cases(&mut self, gate: &Gate) -> Result<Number, TooMany> {
        let inputs = gate.inputs().into_iter().sorted().dedup().collect_vec();
        let numbers = inputs.iter().map(|&it| self.gate(it).clone()).collect_vec();
        let count = numbers.iter().fold(1usize, |all, it| all.saturating_mul(it.values.len()));
        self.clauses.afford(count)?;
        let cases = numbers.iter().map(|it| 0..it.values.len()).multi_cartesian_product();
        let mut values = vec![0; inputs.last().map_or(0, |last| last + 1)];
        let result = |case: Vec<usize>| {
            for ((&input, number), index) in inputs.iter().zip(&numbers).zip(case) {
                values[input] = number.values[index];
            }
            gate.value(&values, |_| 0)
        };
        let results = cases.clone().map(result).collect_vec();
        let output = self.clauses.number(results.iter().copied().sorted().dedup().collect())?;
        for (case, result) in cases.zip(results) {
            let unless = numbers.iter().zip(case).map(|(number, index)| !number.equals[index]);
            let equal = output.equals[output.values.partition_point(|&it| it < result)];
            self.clauses.learn(unless.chain([equal]));
        }
        Ok(output)
    }

    /// The solution that the library has just found.
    pub(super) fn solution(&self) -> Vec<usize> {
        let mut solution = self.part.domains.firsts();
        for &variable in &self.part.variables {
            let number = self.variable(variable);
            let is_true = |&it: &Lit| self.clauses.solver.value_lit(it) == lbool::TRUE;
            solution[variable] =
                number.values[number.at_least.partition_point(is_true) - 1] as usize;
        }
        solution
    }

    pub(super) fn differs_from(&self, solution: &[usize]) -> Vec<Lit> {
        let choice = |&unknown: &usize| Choice { unknown, value: solution[unknown] };
        self.part.variables.iter().map(|it| !self.literal(choice(it))).collect()
    }
}
