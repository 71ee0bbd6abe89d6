//! Terms as a circuit. Whatever depends on one variable is a table, and sums are flat.

use std::collections::BTreeSet;
use std::sync::Arc;

use outwit_model::node::{Bounds, Op, Table, abs_bounds, bounds_of};

use super::Network;
use crate::domains::Domains;

pub(crate) enum Gate {
    Constant(i64),
    Leaf(Leaf),
    Abs(usize),
    Binary(Op, usize, usize),
    /// A table whose operands are gates, with the bounds of its results.
    Table(Arc<Table>, Bounds),
    Sum(Sum, Finish),
}

/// A function of one variable.
pub(crate) struct Leaf {
    pub(crate) variable: usize,
    pub(crate) values: Vec<i64>,
    pub(crate) slope: Slope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slope {
    Rising,
    Falling,
    Mixed,
}

/// A sum whose parts are never negative.
#[derive(Clone, Default)]
pub(crate) struct Sum {
    pub(crate) addends: Vec<Addend>,
    /// The most that it can be.
    pub(crate) width: i64,
}

/// A multiple of how far a gate's value is from `base`.
#[derive(Clone, Copy)]
pub(crate) struct Addend {
    pub(crate) gate: usize,
    pub(crate) factor: i64,
    pub(crate) base: i64,
}

/// What a gate makes of its sum.
#[derive(Clone, Copy)]
pub(crate) enum Finish {
    Plus(i64),
    /// 1 if it is within these bounds, and else 0.
    Within(i64, i64),
    Modulo {
        offset: i64,
        modulus: i64,
    },
}

impl Leaf {
    pub(crate) fn new(variable: usize, values: Vec<i64>) -> Self {
        let slope = match (values.is_sorted(), values.iter().rev().is_sorted()) {
            (true, _) => Slope::Rising,
            (_, true) => Slope::Falling,
            _ => Slope::Mixed,
        };
        Self { variable, values, slope }
    }

    #[inline]
    pub(crate) fn bounds(&self, domains: &Domains) -> Bounds {
        let ends = || domains.ends(self.variable).map(|value| self.values[value]);
        match self.slope {
            Slope::Rising => ends().into(),
            Slope::Falling => {
                let [high, low] = ends();
                (low, high)
            }
            Slope::Mixed => bounds_of(domains.values(self.variable).map(|it| self.values[it])),
        }
    }
}

impl Addend {
    /// Counted from the end of the bounds at which it is least.
    pub(crate) fn new(gate: usize, factor: i64, (low, high): Bounds) -> Self {
        Self { gate, factor, base: if factor < 0 { high } else { low } }
    }

    #[inline]
    pub(crate) fn of(self, value: i64) -> i64 {
        self.factor * (value - self.base)
    }

    #[inline]
    pub(crate) fn bounds(self, (low, high): Bounds) -> Bounds {
        if self.factor < 0 { (self.of(high), self.of(low)) } else { (self.of(low), self.of(high)) }
    }
}

impl Sum {
    #[inline]
    pub(crate) fn total(&self, values: &[i64]) -> i64 {
        self.addends.iter().map(|it| it.of(values[it.gate])).sum()
    }

    #[inline]
    pub(crate) fn bounds(&self, bounds: &[Bounds]) -> Bounds {
        let parts = self.addends.iter().map(|it| it.bounds(bounds[it.gate]));
        parts.fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1))
    }
}

impl Finish {
    #[inline]
    pub(crate) fn of(self, total: i64) -> i64 {
        match self {
            Self::Plus(offset) => total + offset,
            Self::Within(low, high) => (low <= total && total <= high).into(),
            Self::Modulo { offset, modulus } => (total + offset).rem_euclid(modulus),
        }
    }

    pub(crate) fn bounds(self, (least, most): Bounds) -> Bounds {
        match self {
            _ if least == most => (self.of(least), self.of(least)),
            Self::Plus(offset) => (least + offset, most + offset),
            Self::Within(low, high) => {
                ((low <= least && most <= high).into(), (low.max(least) <= high.min(most)).into())
            }
            Self::Modulo { modulus, .. } => (0, modulus - 1),
        }
    }

    /// The same, for a sum from which this much has been taken.
    pub(crate) fn after(self, taken: i64) -> Self {
        match self {
            Self::Plus(offset) => Self::Plus(offset + taken),
            Self::Within(low, high) => Self::Within(low - taken, high - taken),
            Self::Modulo { offset, modulus } => Self::Modulo { offset: offset + taken, modulus },
        }
    }
}

impl Gate {
    pub(crate) fn inputs(&self) -> Vec<usize> {
        match self {
            Self::Constant(_) | Self::Leaf(_) => Vec::new(),
            Self::Abs(a) => vec![*a],
            Self::Binary(_, a, b) => vec![*a, *b],
            Self::Table(table, _) => table.operands.clone(),
            Self::Sum(sum, _) => sum.addends.iter().map(|it| it.gate).collect(),
        }
    }

    /// Its value, from those of the gates before it and the choice for each variable.
    #[inline]
    pub(crate) fn value(&self, values: &[i64], chosen: impl Fn(usize) -> usize) -> i64 {
        match self {
            Self::Constant(constant) => *constant,
            Self::Leaf(leaf) => leaf.values[chosen(leaf.variable)],
            Self::Abs(a) => values[*a].abs(),
            Self::Binary(op, a, b) => op.apply(values[*a], values[*b]),
            Self::Table(table, _) => table.look_up(table.operands.iter().map(|&it| values[it])),
            Self::Sum(sum, finish) => finish.of(sum.total(values)),
        }
    }

    /// Bounds on its value, which are exact where those of its inputs are.
    #[inline]
    pub(crate) fn bounds(&self, bounds: &[Bounds], of_leaf: impl Fn(&Leaf) -> Bounds) -> Bounds {
        match self {
            Self::Constant(constant) => (*constant, *constant),
            Self::Leaf(leaf) => of_leaf(leaf),
            Self::Abs(a) => abs_bounds(bounds[*a]),
            Self::Binary(op, a, b) => op.bounds(bounds[*a], bounds[*b]),
            Self::Table(table, all) => {
                let inputs = || table.operands.iter().map(|&it| bounds[it]);
                let only = || table.look_up(inputs().map(|it| it.0));
                if inputs().all(|it| it.0 == it.1) { (only(), only()) } else { *all }
            }
            Self::Sum(sum, finish) => finish.bounds(sum.bounds(bounds)),
        }
    }
}

impl Network {
    pub(crate) fn leaf(&self, gate: usize) -> Option<&Leaf> {
        match &self.gates[gate] {
            Gate::Leaf(leaf) => Some(leaf),
            _ => None,
        }
    }

    /// The gates that a sum rests on, in rising order.
    pub(crate) fn below(&self, sum: &Sum) -> Vec<usize> {
        let mut waiting = BTreeSet::from_iter(sum.addends.iter().map(|it| it.gate));
        let mut found = Vec::new();
        while let Some(gate) = waiting.pop_last() {
            waiting.extend(self.gates[gate].inputs());
            found.push(gate);
        }
        found.reverse();
        found
    }

    #[inline]
    pub(crate) fn evaluate(
        &self,
        gates: &[usize],
        values: &mut [i64],
        chosen: impl Fn(usize) -> usize,
    ) {
        for &gate in gates {
            values[gate] = self.gates[gate].value(values, &chosen);
        }
    }

    /// The bounds of every gate, given what is left of the variables.
    pub(crate) fn bounds(&self, domains: &Domains) -> Vec<Bounds> {
        let mut bounds = Vec::with_capacity(self.gates.len());
        for gate in &self.gates {
            bounds.push(gate.bounds(&bounds, |leaf| leaf.bounds(domains)));
        }
        bounds
    }
}
