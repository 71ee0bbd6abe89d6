//! The colouring argument, for any model.
//!
//! Many clues are tallies: each unknown adds an amount that depends on its value alone, and the sum
//! must lie between two bounds. Give each tally a weight, and add them all up. If the unknowns cannot
//! supply as much as the bounds then demand, there is no solution. On a board, where each square is
//! to be covered once, the weights are the colours of the squares.

use std::collections::BTreeMap;

use foldhash::HashMap;
use itertools::Itertools;
use outwit_core::heeding;

use crate::Problem;
use crate::node::{Node, Op};
use crate::problem::{Choice, Demand, Linear};

/// What a clue says of a sum.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The name of its clue, with the value for a `different`. No two tallies share a name.
    pub name: String,
    pub clue: usize,
    /// What each choice adds, where that is not 0.
    pub amounts: Vec<(Choice, i64)>,
    pub at_least: Option<i64>,
    pub at_most: Option<i64>,
}

/// The two sides of a colouring's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance {
    /// The least that the clues demand.
    pub demand: i128,
    /// The most that the unknowns can supply.
    pub supply: i128,
}

impl Problem {
    /// All the tallies that the clues give.
    pub fn tallies(&self) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for (index, clue) in heeding(self.clues.iter().enumerate()) {
            match &clue.demand {
                Demand::True(node) => {
                    let conditions = self.chain(Op::And, *node).into_iter();
                    tallies.extend(conditions.filter_map(|node| self.tally(index, node)));
                }
                Demand::Different(members) => tallies.extend(self.tallies_by_value(index, members)),
                Demand::Connected { .. } => {}
            }
        }
        let mut uses: HashMap<String, usize> = HashMap::default();
        for tally in &mut tallies {
            let name = tally.name.trim().to_string();
            tally.name = name.clone();
            while uses.contains_key(&tally.name) {
                let count = uses.entry(name.clone()).and_modify(|it| *it += 1).or_default();
                tally.name = format!("{name} #{count}");
            }
            uses.insert(tally.name.clone(), 1);
        }
        tallies
    }

    fn tally(&self, clue: usize, node: usize) -> Option<Tally> {
        let difference = |a, b| self.linear(&[(a, 1), (b, -1)]);
        let of_one = self.unknowns_in(&self.below(&[node])).count() == 1;
        let (Linear { constant, terms }, at_least, at_most) = match self.nodes[node] {
            _ if of_one => (self.linear(&[(node, 1)]), Some(1), None),
            Node::Binary(Op::Eq, a, b) => (difference(a, b), Some(0), Some(0)),
            Node::Binary(Op::Le, a, b) => (difference(a, b), None, Some(0)),
            Node::Binary(Op::Lt, a, b) => (difference(a, b), None, Some(-1)),
            _ => {
                let any = self.chain(Op::Or, node).into_iter().map(|it| (it, 1)).collect_vec();
                (self.linear(&any), Some(1), None)
            }
        };
        // Each amount is counted from the first value of its unknown, so that nothing overflows.
        let (mut amounts, mut start) = (BTreeMap::new(), constant);
        for (node, factor) in terms {
            let column = self.by_choice(node)?;
            let first = column.first()?.1;
            start = start.wrapping_add(factor.wrapping_mul(first));
            for (choice, value) in column {
                *amounts.entry(choice).or_insert(0) += factor.wrapping_mul(value - first);
            }
        }
        Some(Tally {
            name: self.clue_name(clue),
            clue,
            amounts: amounts.into_iter().filter(|it| it.1 != 0).collect(),
            at_least: at_least.map(|bound| bound - start),
            at_most: at_most.map(|bound| bound - start),
        })
    }

    /// Each value is taken once at most.
    fn tallies_by_value(&self, clue: usize, members: &[usize]) -> Vec<Tally> {
        let mut takers: BTreeMap<i64, Vec<(Choice, i64)>> = BTreeMap::new();
        for (choice, code) in members.iter().filter_map(|&it| self.by_choice(it)).flatten() {
            takers.entry(code).or_default().push((choice, 1));
        }
        let name = self.clue_name(clue);
        let tally = |(code, amounts)| {
            let name = format!("{name}: {}", self.decode(code));
            Tally { name, clue, amounts, at_least: None, at_most: Some(1) }
        };
        takers.into_iter().map(tally).collect()
    }

    /// The node's value for each choice, if it depends on one unknown.
    fn by_choice(&self, node: usize) -> Option<Vec<(Choice, i64)>> {
        let unknown = self.unknowns_in(&self.below(&[node])).exactly_one().ok()?;
        let column = self.column(node, &self.unknowns[unknown]).into_iter().enumerate();
        Some(column.map(|(value, it)| (Choice { unknown, value }, it)).collect())
    }

    /// Adds up tallies with these weights, and says why that proves nothing if it does not.
    pub fn weigh<'a>(
        &self,
        weighted: impl IntoIterator<Item = (&'a Tally, i32)>,
    ) -> Result<Balance, String> {
        let (mut demand, mut supplies) = (0, HashMap::<Choice, i128>::default());
        for (tally, weight) in weighted.into_iter().filter(|it| it.1 != 0) {
            let (bound, side) = match weight > 0 {
                true => (tally.at_least, "above"),
                false => (tally.at_most, "below"),
            };
            let bound = bound.ok_or_else(|| format!("`{}` cannot weigh {side} 0", tally.name))?;
            demand += i128::from(weight) * i128::from(bound);
            for &(choice, amount) in &tally.amounts {
                *supplies.entry(choice).or_default() += i128::from(weight) * i128::from(amount);
            }
        }
        let most = |(unknown, codes): (usize, &Vec<i64>)| {
            let supply = |value| supplies.get(&Choice { unknown, value }).copied().unwrap_or(0);
            (0..codes.len()).map(supply).max().unwrap_or(0)
        };
        let supply = self.unknowns.values().enumerate().map(most).sum();
        match supply < demand {
            true => Ok(Balance { demand, supply }),
            false => {
                Err(format!("the clues demand {demand}, and the unknowns can supply {supply}"))
            }
        }
    }

    /// Checks that these weights, by the names of the tallies, show that there is no solution.
    pub fn check_colouring<'a>(
        &self,
        weights: impl IntoIterator<Item = (&'a str, i32)>,
    ) -> Result<Balance, String> {
        let tallies = self.tallies();
        let by_name: HashMap<_, _> = tallies.iter().map(|it| (it.name.as_str(), it)).collect();
        let weighted = weights.into_iter().map(|(name, weight)| match by_name.get(name.trim()) {
            Some(&tally) => Ok((tally, weight)),
            None => Err(format!("no clue named `{name}` speaks of a sum")),
        });
        self.weigh(weighted.collect::<Result<Vec<_>, _>>()?)
    }
}
