//! Short formulas in whole numbers, listed by cost. Of those that agree on the sample, only the first
//! is kept, so that the list soon reaches formulas that a blind one would not.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use itertools::Itertools;
use num_integer::Integer;
use outwit_core::{Job, Stop};

use super::vocabulary::{Unary, functions, leaves};
use crate::evidence::log2;
use crate::expr::Expr;
use crate::table::Case;

/// Stands for no value.
pub(super) const NONE: i64 = i64::MIN;
const LARGEST: u64 = 1 << 50;
const HIGHEST_COST: usize = 12;
/// Formulas this early in the list are close to the key.
const CLOSE: usize = 40;

struct Binary {
    formula: &'static str,
    cost: usize,
    is_symmetric: bool,
    apply: fn(i64, i64) -> Option<i64>,
}

const fn binary(
    formula: &'static str,
    cost: usize,
    is_symmetric: bool,
    apply: fn(i64, i64) -> Option<i64>,
) -> Binary {
    Binary { formula, cost, is_symmetric, apply }
}

static BINARIES: [Binary; 11] = [
    binary("x + y", 1, true, i64::checked_add),
    binary("x - y", 1, false, i64::checked_sub),
    binary("x * y", 1, true, i64::checked_mul),
    binary("x // y", 2, false, |x, y| (y > 0).then(|| x.div_euclid(y))),
    binary("x % y", 2, false, |x, y| (y > 0).then(|| x.rem_euclid(y))),
    binary("min(x, y)", 2, true, |x, y| Some(x.min(y))),
    binary("max(x, y)", 2, true, |x, y| Some(x.max(y))),
    binary("x ^ y", 2, true, |x, y| Some(x ^ y)),
    binary("x & y", 2, true, |x, y| Some(x & y)),
    binary("gcd(x, y)", 3, true, |x, y| Some(x.gcd(&y))),
    binary("x | y", 3, true, |x, y| Some(x | y)),
];

#[derive(Clone, Copy)]
enum Node {
    Leaf(usize),
    Unary(usize, usize),
    Binary(&'static Binary, usize, usize),
}

pub(super) struct Terms {
    width: usize,
    values: Vec<i64>,
    nodes: Vec<Node>,
    leaves: Vec<(Expr, usize)>,
    functions: Vec<Unary>,
    /// By the hash of its values, the first term that has them.
    known: HashMap<u64, usize>,
}

impl Terms {
    /// At most `most` formulas, with their values on the sample.
    pub(super) fn new(sample: &[Case], most: usize, job: &Job) -> Result<Self, Stop> {
        let (leaves, functions) = (leaves(sample), functions());
        let mut terms = Self {
            width: sample.len(),
            values: Vec::new(),
            nodes: Vec::new(),
            leaves,
            functions,
            known: HashMap::default(),
        };
        // Those of each cost are consecutive.
        let mut levels = vec![0..0; 1];
        let (mut row, mut tries_left) = (Vec::new(), 6 * most);
        for cost in 1..=HIGHEST_COST {
            let start = terms.len();
            for node in terms.nodes_of_cost(cost, &levels) {
                if terms.len() >= most || tries_left == 0 {
                    return Ok(terms);
                }
                tries_left -= 1;
                job.check()?;
                if terms.evaluate(node, sample, &mut row) {
                    terms.keep(node, &row);
                }
            }
            levels.push(start..terms.len());
        }
        Ok(terms)
    }

    fn nodes_of_cost(
        &self,
        cost: usize,
        levels: &[std::ops::Range<usize>],
    ) -> impl Iterator<Item = Node> + use<> {
        let level =
            |cost: Option<usize>| cost.and_then(|it| levels.get(it)).cloned().unwrap_or(0..0);
        let leaves =
            self.leaves.iter().positions(|leaf| leaf.1 == cost).map(Node::Leaf).collect_vec();
        let unary = self
            .functions
            .iter()
            .enumerate()
            .map(|(function, it)| (function, level(cost.checked_sub(it.cost))));
        // One costly step reads better than two cheap ones, so it comes first.
        let unary = unary
            .sorted_by_key(|(_, terms)| terms.start)
            .flat_map(|(function, terms)| terms.map(move |term| Node::Unary(function, term)));
        let pairs = BINARIES
            .iter()
            .cartesian_product(1..cost)
            .map(|(op, left)| (op, level(Some(left)), level(cost.checked_sub(left + op.cost))));
        let binary = pairs.collect_vec().into_iter().flat_map(|(op, lefts, rights)| {
            let pairs = lefts
                .cartesian_product(rights)
                .filter(|(left, right)| if op.is_symmetric { left < right } else { left != right });
            pairs.map(move |(left, right)| Node::Binary(op, left, right))
        });
        leaves.into_iter().chain(unary).chain(binary)
    }

    /// Fills the row, unless too much of it has no value.
    fn evaluate(&mut self, node: Node, sample: &[Case], row: &mut Vec<i64>) -> bool {
        let mut gaps_left = 1 + self.width / 6;
        row.clear();
        for (place, case) in sample.iter().enumerate() {
            let at =
                |term: usize| Some(self.values[term * self.width + place]).filter(|it| *it != NONE);
            let value = match node {
                Node::Leaf(leaf) => {
                    self.leaves[leaf].0.value(&case.key).ok().and_then(|it| it.small())
                }
                Node::Unary(function, term) => {
                    at(term).and_then(|x| self.functions[function].at(x, term < CLOSE))
                }
                Node::Binary(op, left, right) => {
                    at(left).zip(at(right)).and_then(|(x, y)| (op.apply)(x, y))
                }
            };
            match value.filter(|it| it.unsigned_abs() <= LARGEST) {
                Some(value) => row.push(value),
                None if gaps_left == 0 => return false,
                None => {
                    gaps_left -= 1;
                    row.push(NONE);
                }
            }
        }
        !row.iter().filter(|it| **it != NONE).all_equal()
    }

    fn keep(&mut self, node: Node, row: &[i64]) {
        let count = self.len();
        let first = *self.known.entry(FixedState::default().hash_one(row)).or_insert(count);
        if first == count || self.values(first) != row {
            self.nodes.push(node);
            self.values.extend_from_slice(row);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn values(&self, term: usize) -> &[i64] {
        &self.values[term * self.width..][..self.width]
    }

    pub(super) fn is_leaf(&self, term: usize) -> bool {
        matches!(self.nodes[term], Node::Leaf(_))
    }

    /// A little more than it takes to name the term, since a reader pays for an odd one too.
    pub(super) fn bits(term: usize) -> f64 {
        log2(term + 2) + 0.3 * log2(term / 16 + 1)
    }

    pub(super) fn formula(&self, term: usize) -> Expr {
        match self.nodes[term] {
            Node::Leaf(leaf) => self.leaves[leaf].0.clone(),
            Node::Unary(function, term) => {
                self.functions[function].formula.of(&[self.formula(term)])
            }
            Node::Binary(op, left, right) => {
                Expr::template(op.formula).of(&[left, right].map(|it| self.formula(it)))
            }
        }
    }
}
