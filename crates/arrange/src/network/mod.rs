//! A model in the few forms that the engines know.
//!
//! Its variables are the model's unknowns, and then helpers whose values follow from theirs, so both
//! have the same number of solutions. A variable's values are numbered from 0.

mod chain;
mod classify;
mod gate;
mod lower;

use std::sync::Arc;

use outwit_model::problem::Choice;

pub(crate) use chain::Chain;
pub(crate) use gate::{Addend, Finish, Gate, Leaf, Slope, Sum};

pub(crate) struct Network {
    /// How many values each variable has.
    pub(crate) sizes: Vec<usize>,
    /// How many of the variables are the model's own.
    pub(crate) unknowns: usize,
    /// Each comes after its inputs.
    pub(crate) gates: Vec<Gate>,
    pub(crate) constraints: Vec<Arc<Constraint>>,
    /// A sum that is greatest where the goal is best.
    pub(crate) merit: Option<Sum>,
}

pub(crate) struct Constraint {
    /// The clue that it comes from, if any.
    pub(crate) clue: Option<usize>,
    /// Its variables, in rising order.
    pub(crate) scope: Vec<usize>,
    pub(crate) form: Form,
}

pub(crate) enum Form {
    /// None of these choices is made.
    Ban(Vec<Choice>),
    Group(Group),
    Pair(Pair),
    Range(Range),
    Connected(Connected),
    Chain(Chain),
}

/// At least one of these choices is made, or at most one, or both.
pub(crate) struct Group {
    pub(crate) choices: Vec<Choice>,
    pub(crate) at_least: bool,
    pub(crate) at_most: bool,
}

/// Which values of the two variables go together.
pub(crate) struct Pair {
    /// For each of the two, and each of its values, a bit for each value of the other.
    rows: [Vec<u64>; 2],
    row_words: [usize; 2],
}

/// A sum lies from `low` to `high`.
pub(crate) struct Range {
    pub(crate) sum: Sum,
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// The gates that it rests on, in rising order.
    pub(crate) below: Vec<usize>,
    /// Whether all of those are leaves.
    pub(crate) is_plain: bool,
}

/// Those of these leaves that are 1 are in one piece.
pub(crate) struct Connected {
    pub(crate) members: Vec<usize>,
    pub(crate) neighbours: Vec<Vec<usize>>,
}

impl Pair {
    /// The values of the other variable that go with this value of the one on this side.
    #[inline]
    pub(crate) fn row(&self, side: usize, value: usize) -> &[u64] {
        &self.rows[side][value * self.row_words[side]..][..self.row_words[side]]
    }

    pub(crate) fn allows(&self, first: usize, second: usize) -> bool {
        self.row(0, first)[second / 64] >> (second % 64) & 1 == 1
    }
}

impl Connected {
    /// Which members can be reached from `start` through those that `is_open` accepts.
    pub(crate) fn reach(&self, start: usize, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let (mut reached, mut waiting) = (vec![false; self.members.len()], vec![start]);
        reached[start] = true;
        while let Some(member) = waiting.pop() {
            for &next in &self.neighbours[member] {
                if !reached[next] && is_open(next) {
                    reached[next] = true;
                    waiting.push(next);
                }
            }
        }
        reached
    }
}

impl Network {
    /// The constraints of the clues that `is_kept` accepts.
    pub(crate) fn of_clues(&self, is_kept: impl Fn(usize) -> bool) -> Vec<Arc<Constraint>> {
        self.constraints.iter().filter(|it| it.clue.is_none_or(&is_kept)).cloned().collect()
    }

    /// All the constraints, and that the merit lies in this range.
    pub(crate) fn with_merit(&self, least: i64, most: i64) -> Vec<Arc<Constraint>> {
        let bound = self.merit.iter().flat_map(|sum| self.classify(None, sum, least, most));
        self.constraints.iter().cloned().chain(bound).collect()
    }

    pub(crate) fn merit_of(&self, solution: &[usize]) -> i64 {
        let Some(sum) = &self.merit else { return 0 };
        let mut values = vec![0; self.gates.len()];
        self.evaluate(&self.below(sum), &mut values, |variable| solution[variable]);
        sum.total(&values)
    }
}
