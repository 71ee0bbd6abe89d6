//! Formulas. They mean what they would in Python, except that `/` is exact.

mod eval;
mod functions;
mod integers;
mod parse;
pub(crate) mod python;
pub(crate) mod words;

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;

pub(crate) use functions::Function;
pub use parse::Mistake;
pub(crate) use parse::parse;

use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Or,
    And,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    NotIn,
    BitOr,
    Xor,
    BitAnd,
    Shl,
    Shr,
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Mod,
    Pow,
}

/// How tightly things bind, from the loosest.
pub(crate) mod level {
    pub(crate) const IF: u8 = 0;
    pub(crate) const NOT: u8 = 3;
    pub(crate) const COMPARISON: u8 = 4;
    pub(crate) const SUM: u8 = 9;
    pub(crate) const PRODUCT: u8 = 10;
    pub(crate) const SIGN: u8 = 11;
    pub(crate) const POWER: u8 = 12;
    pub(crate) const ATOM: u8 = 13;
}

/// Each operator as Python writes and binds it.
const OPERATORS: [(Op, &str, u8); 22] = [
    (Op::Or, "or", 1),
    (Op::And, "and", 2),
    (Op::Eq, "==", level::COMPARISON),
    (Op::Ne, "!=", level::COMPARISON),
    (Op::Lt, "<", level::COMPARISON),
    (Op::Le, "<=", level::COMPARISON),
    (Op::Gt, ">", level::COMPARISON),
    (Op::Ge, ">=", level::COMPARISON),
    (Op::In, "in", level::COMPARISON),
    (Op::NotIn, "not in", level::COMPARISON),
    (Op::BitOr, "|", 5),
    (Op::Xor, "^", 6),
    (Op::BitAnd, "&", 7),
    (Op::Shl, "<<", 8),
    (Op::Shr, ">>", 8),
    (Op::Add, "+", level::SUM),
    (Op::Sub, "-", level::SUM),
    (Op::Mul, "*", level::PRODUCT),
    (Op::Div, "/", level::PRODUCT),
    (Op::FloorDiv, "//", level::PRODUCT),
    (Op::Mod, "%", level::PRODUCT),
    (Op::Pow, "**", level::POWER),
];

impl Op {
    fn symbol(self) -> &'static str {
        OPERATORS[self as usize].1
    }

    fn level(self) -> u8 {
        OPERATORS[self as usize].2
    }

    fn opposite(self) -> Option<Self> {
        let pairs = [(Op::Eq, Op::Ne), (Op::Lt, Op::Ge), (Op::Le, Op::Gt), (Op::In, Op::NotIn)];
        pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|it| it.0 == self).map(|it| it.1)
    }
}

/// A formula in one thing that has words of its own, such as "the odd part of {0}".
#[derive(Debug)]
pub(crate) struct Idiom {
    words: String,
    meaning: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Const(Value),
    /// A part of the key.
    Var(usize),
    /// The variable of an enclosing [`Expr::Each`], counted from the innermost.
    Item(usize),
    List(Vec<Expr>),
    Neg(Box<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// A condition, the value where it holds, and the value elsewhere.
    If(Box<[Expr; 3]>),
    Call(&'static Function, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Slice {
        list: Box<Expr>,
        from: Option<i64>,
        to: Option<i64>,
        step: Option<i64>,
    },
    Each {
        item: Box<Expr>,
        list: Box<Expr>,
        only: Option<Box<Expr>>,
    },
    Idiom(Arc<Idiom>, Box<Expr>),
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Self::Const(number.into())
    }
}

impl From<Value> for Expr {
    fn from(value: Value) -> Self {
        Self::Const(value)
    }
}

impl Expr {
    /// One of our own formulas, in `x`, `y` and `z`.
    pub(crate) fn template(text: &str) -> Self {
        parse(text, &["x", "y", "z"].map(String::from)).expect("our own formulas are well formed")
    }

    /// A template in `x` that is spoken in these words, if there are any.
    pub(crate) fn idiom(text: &str, words: &str) -> Self {
        let meaning = Self::template(text);
        if words.is_empty() {
            return meaning;
        }
        Self::Idiom(Arc::new(Idiom { words: words.into(), meaning }), Box::new(Self::Var(0)))
    }

    pub(crate) fn op(self, op: Op, right: impl Into<Self>) -> Self {
        Self::Binary(op, Box::new(self), Box::new(right.into()))
    }

    pub(crate) fn choose(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Self::If(Box::new([self, then.into(), otherwise.into()]))
    }

    pub(crate) fn at(self, index: Self) -> Self {
        Self::Index(Box::new(self), Box::new(index))
    }

    /// The condition that it is one of these.
    pub(crate) fn among(self, values: Vec<Value>) -> Self {
        match &values[..] {
            [only] => self.op(Op::Eq, only.clone()),
            _ => self.op(Op::In, Value::from_iter(values)),
        }
    }

    pub(crate) fn constant(&self) -> Option<&Value> {
        if let Self::Const(value) = self { Some(value) } else { None }
    }

    fn small(&self) -> Option<i64> {
        self.constant()?.small()
    }

    /// The opposite condition.
    pub(crate) fn denied(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::Binary(Op::And, a, b) => a.denied().op(Op::Or, b.denied()),
            Self::Binary(Op::Or, a, b) => a.denied().op(Op::And, b.denied()),
            Self::Binary(Op::Ne, a, b) if a.is_condition() => a.denied().op(Op::Ne, *b),
            Self::Binary(op, a, b) if op.opposite().is_some() => {
                Self::Binary(op.opposite().unwrap_or(op), a, b)
            }
            other => Self::Not(Box::new(other)),
        }
    }

    pub(crate) fn is_condition(&self) -> bool {
        match self {
            Self::Not(_) => true,
            Self::Binary(op, ..) => op.level() <= level::COMPARISON,
            Self::Call(function, _) => function.is_condition(),
            Self::Idiom(idiom, _) => idiom.meaning.is_condition(),
            _ => false,
        }
    }

    /// How many of its clauses are negative. People read the fewest most easily.
    pub(crate) fn denials(&self) -> usize {
        match self {
            Self::Binary(Op::And | Op::Or, a, b) => a.denials() + b.denials(),
            Self::Binary(Op::Ne, a, _) if a.is_condition() => a.denials(),
            Self::Not(_) | Self::Binary(Op::Ne | Op::NotIn, ..) => 1,
            _ => 0,
        }
    }

    /// The same formula, of these in place of the parts of the key.
    pub(crate) fn of(&self, arguments: &[Self]) -> Self {
        let inner = |it: &Self| Box::new(it.of(arguments));
        let all = |items: &[Self]| items.iter().map(|it| it.of(arguments)).collect();
        match self {
            Self::Var(index) => arguments[*index].clone(),
            Self::Const(_) | Self::Item(_) => self.clone(),
            Self::List(items) => Self::List(all(items)),
            Self::Neg(it) => Self::Neg(inner(it)),
            Self::Not(it) => Self::Not(inner(it)),
            Self::Binary(op, a, b) => Self::Binary(*op, inner(a), inner(b)),
            Self::If(parts) => Self::If(Box::new(parts.each_ref().map(|it| it.of(arguments)))),
            Self::Call(function, items) => Self::Call(function, all(items)),
            Self::Index(list, index) => Self::Index(inner(list), inner(index)),
            &Self::Slice { ref list, from, to, step } => {
                Self::Slice { list: inner(list), from, to, step }
            }
            Self::Each { item, list, only } => Self::Each {
                item: inner(item),
                list: inner(list),
                only: only.as_deref().map(inner),
            },
            Self::Idiom(idiom, it) => Self::Idiom(Arc::clone(idiom), inner(it)),
        }
    }

    /// The product, with no factor of 1.
    pub(crate) fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        let factors = factors.into_iter().filter(|it| it.small() != Some(1));
        factors.reduce(|product, factor| product.op(Op::Mul, factor)).unwrap_or(1.into())
    }

    pub(crate) fn raised(self, exponent: usize) -> Self {
        match exponent {
            0 => 1.into(),
            1 => self,
            _ => self.op(Op::Pow, exponent as i64),
        }
    }

    /// The quotient, with one line and no division by 1.
    pub(crate) fn divided(self, below: Self) -> Self {
        match self {
            _ if below.small() == Some(1) => self,
            Self::Binary(Op::Div, above, first) => {
                above.op(Op::Div, Self::product([below, *first]))
            }
            _ => self.op(Op::Div, below),
        }
    }

    fn scaled(self, factor: Value) -> Self {
        match self {
            _ if factor.small() == Some(1) => self,
            Self::Binary(op @ (Op::Mul | Op::Div), first, rest) => {
                first.scaled(factor).op(op, *rest)
            }
            _ => Self::product([factor.into(), self]),
        }
    }

    /// A sum of multiples, as people write it: over one denominator, and a positive term first.
    pub(crate) fn sum(terms: impl IntoIterator<Item = (Value, Self)>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().filter(|(factor, _)| factor.is_true()).collect();
        if let Some(positive) = terms.iter().position(|(factor, _)| !factor.is_negative()) {
            terms[..=positive].rotate_right(1);
        }
        let below = Value::from(common_denominator(terms.iter().map(|(factor, _)| factor)));
        let mut sum: Option<Self> = None;
        for (factor, term) in terms {
            let factor = factor.times(&below).unwrap_or(factor);
            let is_negative = factor.is_negative();
            let term =
                term.scaled(if is_negative { factor.negated().unwrap_or(factor) } else { factor });
            sum = Some(match sum {
                Some(sum) => sum.op(if is_negative { Op::Sub } else { Op::Add }, term),
                None if is_negative => Self::Neg(Box::new(term)),
                None => term,
            });
        }
        sum.unwrap_or(0.into()).divided(below.into())
    }
}

pub(crate) fn common_denominator<'a>(numbers: impl IntoIterator<Item = &'a Value>) -> BigInt {
    numbers.into_iter().fold(BigInt::from(1), |all, number| all.lcm(&number.denominator()))
}
