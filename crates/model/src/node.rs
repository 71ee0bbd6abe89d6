//! The parts of a term, and what each means.
//!
//! Every value is a code: an integer stands for itself, and things are numbered from just above
//! [`LARGEST`](crate::LARGEST). A node comes after its operands, so no walk needs recursion.

use std::sync::Arc;

/// The least and the greatest value that something may have.
pub type Bounds = (i64, i64);

/// One operation in a term. Operands are the indices of earlier nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(i64),
    Unknown(usize),
    Abs(usize),
    Not(usize),
    Binary(Op, usize, usize),
    /// The table with this index.
    Table(usize),
    /// A term that is past a limit, with the index of the reason. No finished clue holds one.
    Refused(usize),
}

/// An operator, with Python's meaning. Dividing by 0 gives 0: the builder guards against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Min,
    Max,
    And,
    Or,
    Xor,
    Eq,
    Ne,
    Lt,
    Le,
}

impl Op {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le)
    }

    /// The builder has refused whatever could overflow.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let rounds_up = || a % b != 0 && (a < 0) != (b < 0);
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div | Self::Mod if b == 0 => 0,
            Self::Div => a / b - i64::from(rounds_up()),
            Self::Mod => a % b + if rounds_up() { b } else { 0 },
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Eq => (a == b).into(),
            Self::Ne => (a != b).into(),
            Self::Lt => (a < b).into(),
            Self::Le => (a <= b).into(),
        }
    }

    /// Bounds on the result. They saturate where it would overflow.
    pub fn bounds(self, a: Bounds, b: Bounds) -> Bounds {
        let corners = |f: &dyn Fn(i64, i64) -> i64| {
            let all = [f(a.0, b.0), f(a.0, b.1), f(a.1, b.0), f(a.1, b.1)];
            all.iter().fold((i64::MAX, i64::MIN), |(low, high), &it| (low.min(it), high.max(it)))
        };
        let plain = || corners(&|a, b| self.apply(a, b));
        let are_conditions = a.0.min(b.0) >= 0 && a.1.max(b.1) <= 1;
        match self {
            Self::Mul => corners(&i64::saturating_mul),
            _ if a.0 == a.1 && b.0 == b.1 => plain(),
            Self::Add | Self::Sub | Self::Min | Self::Max | Self::Lt | Self::Le => plain(),
            Self::Div if b.0 > 0 || b.1 < 0 => plain(),
            Self::Div => (-abs_bounds(a).1, abs_bounds(a).1),
            Self::Mod => ((b.0 + 1).min(0), (b.1 - 1).max(0)),
            Self::And | Self::Or | Self::Xor if are_conditions => plain(),
            Self::And | Self::Or | Self::Xor => {
                let largest = abs_bounds(a).1.max(abs_bounds(b).1);
                let ones = (largest as u64 + 1).next_power_of_two() as i64 - 1;
                (if a.0.min(b.0) < 0 { !ones } else { 0 }, ones)
            }
            Self::Eq | Self::Ne if a.1 < b.0 || b.1 < a.0 => plain(),
            Self::Eq | Self::Ne => (0, 1),
        }
    }
}

/// Bounds on the absolute value.
pub fn abs_bounds((low, high): Bounds) -> Bounds {
    (low.max(-high).max(0), high.max(-low))
}

/// The bounds of some values, or of 0 if there are none.
pub fn bounds_of(values: impl IntoIterator<Item = i64>) -> Bounds {
    let points = values.into_iter().map(|value| (value, value));
    points.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0))
}

/// A function of a few terms, worked out for all their values.
#[derive(Clone, Debug)]
pub struct Table {
    pub operands: Vec<usize>,
    /// The codes that each operand may have, in rising order.
    pub columns: Vec<Vec<i64>>,
    /// The results, with the last operand changing fastest.
    pub entries: Arc<Entries>,
}

/// The results of a table. Most are truth values, which take an eighth of the room.
#[derive(Debug)]
pub enum Entries {
    Truths(Vec<bool>),
    Numbers(Vec<i64>),
}

impl Table {
    /// The result for these codes. Codes that cannot arise give the first result.
    #[inline]
    pub fn look_up(&self, codes: impl Iterator<Item = i64>) -> i64 {
        let index = self.columns.iter().zip(codes).fold(0, |index, (column, code)| {
            index * column.len() + column.binary_search(&code).unwrap_or(0)
        });
        match &*self.entries {
            Entries::Truths(truths) => truths.get(index).is_some_and(|it| *it).into(),
            Entries::Numbers(numbers) => numbers.get(index).copied().unwrap_or(0),
        }
    }
}
