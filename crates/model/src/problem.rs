//! A finished model, and its plain meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use disjoint::DisjointSet;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use crate::node::{Bounds, Node, Op, Table};
use crate::{LARGEST, Value};

/// A finished [`Model`](crate::Model). A solution of it gives each unknown the index of a value.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The codes that each unknown may have, in the author's order, by its name.
    pub unknowns: IndexMap<String, Vec<i64>, RandomState>,
    pub nodes: Vec<Node>,
    /// The bounds of each node.
    pub bounds: Vec<Bounds>,
    pub tables: Vec<Table>,
    pub things: IndexSet<Arc<str>, RandomState>,
    pub clues: Vec<Clue>,
    pub goal: Option<Goal>,
    pub symmetries: Vec<Symmetry>,
}

/// That an unknown has the value with some index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Choice {
    pub unknown: usize,
    pub value: usize,
}

/// The image of each choice that is not its own.
pub type Symmetry = BTreeMap<Choice, Choice>;

#[derive(Clone, Debug)]
pub struct Clue {
    pub label: Option<String>,
    pub demand: Demand,
}

#[derive(Clone, Debug)]
pub enum Demand {
    /// This node is 1.
    True(usize),
    /// No two of these nodes are equal.
    Different(Vec<usize>),
    /// Those of these nodes that are 1 are joined by the links, which hold indices into `members`.
    Connected { members: Vec<usize>, links: Vec<(usize, usize)> },
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub node: usize,
    pub is_maximum: bool,
}

/// A constant, and nodes with their factors. Its arithmetic wraps, which is exact for the whole.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    pub constant: i64,
    pub terms: Vec<(usize, i64)>,
}

impl Demand {
    /// The nodes that it speaks of.
    pub fn nodes(&self) -> &[usize] {
        match self {
            Self::True(node) => std::slice::from_ref(node),
            Self::Different(members) | Self::Connected { members, .. } => members,
        }
    }

    /// Whether it holds, given the value of each node.
    pub fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::True(node) => values[*node] == 1,
            Self::Different(members) => members.iter().map(|&it| values[it]).all_unique(),
            Self::Connected { members, links } => {
                let is_in = |member: usize| values[members[member]] == 1;
                let mut parts = DisjointSet::with_len(members.len());
                for &(a, b) in links.iter().filter(|&&(a, b)| is_in(a) && is_in(b)) {
                    parts.join(a, b);
                }
                (0..members.len()).filter(|&it| is_in(it)).map(|it| parts.root_of(it)).all_equal()
            }
        }
    }
}

impl Problem {
    pub fn name(&self, unknown: usize) -> &str {
        self.unknowns.get_index(unknown).map_or("", |(name, _)| name)
    }

    pub fn decode(&self, code: i64) -> Value {
        match code > LARGEST {
            true => Value::Thing(self.things[(code - LARGEST - 1) as usize].clone()),
            false => Value::Number(code),
        }
    }

    pub fn value(&self, choice: Choice) -> Value {
        self.decode(self.unknowns[choice.unknown][choice.value])
    }

    /// The choice that gives the named unknown this value.
    pub fn choice(&self, name: &str, value: &Value) -> Option<Choice> {
        let (unknown, _, codes) = self.unknowns.get_full(name)?;
        let value = codes.iter().position(|&code| self.decode(code) == *value)?;
        Some(Choice { unknown, value })
    }

    pub fn is_condition(&self, node: usize) -> bool {
        self.bounds[node].0 >= 0 && self.bounds[node].1 <= 1
    }

    pub fn operands(&self, node: usize) -> impl Iterator<Item = usize> {
        let (few, many): ([Option<usize>; 2], &[usize]) = match self.nodes[node] {
            Node::Abs(a) | Node::Not(a) => ([Some(a), None], &[]),
            Node::Binary(_, a, b) => ([Some(a), Some(b)], &[]),
            Node::Table(table) => ([None, None], &self.tables[table].operands),
            Node::Constant(_) | Node::Unknown(_) | Node::Refused(_) => ([None, None], &[]),
        };
        few.into_iter().flatten().chain(many.iter().copied())
    }

    /// These nodes and all that they are made of, in rising order.
    pub fn below(&self, roots: &[usize]) -> Vec<usize> {
        let (mut waiting, mut found) = (BTreeSet::from_iter(roots.iter().copied()), Vec::new());
        while let Some(node) = waiting.pop_last() {
            waiting.extend(self.operands(node));
            found.push(node);
        }
        found.reverse();
        found
    }

    /// The unknowns among these nodes.
    pub fn unknowns_in(&self, nodes: &[usize]) -> impl Iterator<Item = usize> {
        nodes.iter().filter_map(|&node| match self.nodes[node] {
            Node::Unknown(unknown) => Some(unknown),
            _ => None,
        })
    }

    /// The value of a node, from those of its operands and the code of each unknown.
    #[inline]
    pub fn evaluate(
        &self,
        node: usize,
        value: impl Fn(usize) -> i64,
        code: impl Fn(usize) -> i64,
    ) -> i64 {
        match self.nodes[node] {
            Node::Constant(constant) => constant,
            Node::Unknown(unknown) => code(unknown),
            Node::Abs(a) => value(a).abs(),
            Node::Not(a) => 1 - value(a),
            Node::Binary(op, a, b) => op.apply(value(a), value(b)),
            Node::Table(table) => {
                let table = &self.tables[table];
                table.look_up(table.operands.iter().map(|&it| value(it)))
            }
            Node::Refused(_) => 0,
        }
    }

    /// The value of every node in a solution.
    pub fn values(&self, solution: &[usize]) -> Vec<i64> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for node in 0..self.nodes.len() {
            let code = |unknown: usize| self.unknowns[unknown][solution[unknown]];
            values.push(self.evaluate(node, |it| values[it], code));
        }
        values
    }

    /// The first clue that these choices break.
    pub fn broken_clue(&self, solution: &[usize]) -> Option<usize> {
        let values = self.values(solution);
        self.clues.iter().position(|clue| !clue.demand.holds(&values))
    }

    /// The value of the goal in a solution.
    pub fn score(&self, solution: &[usize]) -> Option<i64> {
        self.goal.map(|goal| self.values(solution)[goal.node])
    }

    /// A node's value where all its unknowns have one code, for each of these codes.
    pub fn column(&self, node: usize, codes: &[i64]) -> Vec<i64> {
        let below = self.below(&[node]);
        let mut values = vec![0; below.len()];
        let at = |node: usize| below.partition_point(|&it| it < node);
        let result = |&code: &i64| {
            for (index, &node) in below.iter().enumerate() {
                values[index] = self.evaluate(node, |it| values[at(it)], |_| code);
            }
            values[below.len() - 1]
        };
        codes.iter().map(result).collect()
    }

    /// Multiplies out the sums, differences, negations and constant multiples in a sum of nodes.
    pub fn linear(&self, terms: &[(usize, i64)]) -> Linear {
        let (mut waiting, mut linear) = (BTreeMap::new(), Linear::default());
        let add = |waiting: &mut BTreeMap<usize, i64>, node: usize, factor: i64| {
            let sum = waiting.entry(node).or_insert(0);
            *sum = sum.wrapping_add(factor);
        };
        terms.iter().for_each(|&(node, factor)| add(&mut waiting, node, factor));
        let fixed = |node: usize| Some(self.bounds[node].0).filter(|&it| it == self.bounds[node].1);
        while let Some((node, factor)) = waiting.pop_last() {
            match self.nodes[node] {
                _ if factor == 0 => {}
                _ if let Some(value) = fixed(node) => {
                    linear.constant = linear.constant.wrapping_add(factor.wrapping_mul(value));
                }
                Node::Not(a) => {
                    linear.constant = linear.constant.wrapping_add(factor);
                    add(&mut waiting, a, factor.wrapping_neg());
                }
                Node::Binary(op @ (Op::Add | Op::Sub), a, b) => {
                    add(&mut waiting, a, factor);
                    add(
                        &mut waiting,
                        b,
                        if op == Op::Add { factor } else { factor.wrapping_neg() },
                    );
                }
                Node::Binary(Op::Mul, a, b) if let Some(times) = fixed(a) => {
                    add(&mut waiting, b, factor.wrapping_mul(times));
                }
                Node::Binary(Op::Mul, a, b) if let Some(times) = fixed(b) => {
                    add(&mut waiting, a, factor.wrapping_mul(times));
                }
                _ => linear.terms.push((node, factor)),
            }
        }
        linear.terms.reverse();
        linear
    }

    /// The conditions that a chain of `&`, or of `|`, joins. Any other node is a chain of one.
    pub fn chain(&self, op: Op, node: usize) -> Vec<usize> {
        let (mut waiting, mut links) = (BTreeSet::from([node]), Vec::new());
        while let Some(node) = waiting.pop_last() {
            match self.nodes[node] {
                Node::Binary(it, a, b)
                    if it == op && self.is_condition(a) && self.is_condition(b) =>
                {
                    waiting.extend([a, b]);
                }
                _ => links.push(node),
            }
        }
        links.reverse();
        links
    }
}
