//! Terms, and Rust's operators on them.

use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

use crate::node::Op;
use crate::{Model, Value};

/// A number or a condition that depends on the unknowns. A condition counts as 0 or 1.
///
/// `+ - * / %` and `& | ^ !` make new terms. `/` rounds down and `%` takes the sign of the divisor,
/// as in Python. A comparison is false wherever one of its sides divides by 0.
#[derive(Clone, Copy)]
#[must_use = "a term says nothing until it is in a clue"]
pub struct Term<'m> {
    pub(crate) model: &'m Model,
    pub(crate) node: usize,
}

/// A term, or a plain value that stands for one.
pub trait IntoTerm<'m> {
    /// The term, in this model.
    fn into_term(self, model: &'m Model) -> Term<'m>;
}

impl<'m> IntoTerm<'m> for Term<'m> {
    fn into_term(self, model: &'m Model) -> Term<'m> {
        assert!(std::ptr::eq(self.model, model), "a term belongs to the model that made it");
        self
    }
}

impl<'m> IntoTerm<'m> for &Term<'m> {
    fn into_term(self, model: &'m Model) -> Term<'m> {
        (*self).into_term(model)
    }
}

impl<'m, T: Into<Value>> IntoTerm<'m> for T {
    fn into_term(self, model: &'m Model) -> Term<'m> {
        model.constant(self)
    }
}

impl<'m> Term<'m> {
    #[doc(hidden)]
    pub fn node(self) -> usize {
        self.node
    }

    #[doc(hidden)]
    pub fn binary(self, op: Op, other: impl IntoTerm<'m>) -> Self {
        let other = other.into_term(self.model);
        Self { node: self.model.draft().binary(op, self.node, other.node), ..self }
    }

    /// The condition that the two are equal.
    pub fn eq(self, other: impl IntoTerm<'m>) -> Self {
        self.binary(Op::Eq, other)
    }

    /// The condition that the two differ.
    pub fn ne(self, other: impl IntoTerm<'m>) -> Self {
        self.binary(Op::Ne, other)
    }

    /// The condition that this is less.
    pub fn lt(self, other: impl IntoTerm<'m>) -> Self {
        self.binary(Op::Lt, other)
    }

    /// The condition that this is less or equal.
    pub fn le(self, other: impl IntoTerm<'m>) -> Self {
        self.binary(Op::Le, other)
    }

    /// The condition that this is greater.
    pub fn gt(self, other: impl IntoTerm<'m>) -> Self {
        other.into_term(self.model).lt(self)
    }

    /// The condition that this is greater or equal.
    pub fn ge(self, other: impl IntoTerm<'m>) -> Self {
        other.into_term(self.model).le(self)
    }

    /// The lesser of the two.
    pub fn min(self, other: impl IntoTerm<'m>) -> Self {
        self.binary(Op::Min, other)
    }

    /// The greater of the two.
    pub fn max(self, other: impl IntoTerm<'m>) -> Self {
        self.binary(Op::Max, other)
    }

    /// The absolute value.
    pub fn abs(self) -> Self {
        Self { node: self.model.draft().abs(self.node), ..self }
    }

    /// The condition that the other holds if this one does.
    pub fn implies(self, other: impl IntoTerm<'m>) -> Self {
        !self | other
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $op:ident),*) => {$(
        impl<'m, T: IntoTerm<'m>> $operator<T> for Term<'m> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(Op::$op, other)
            }
        }

        impl<'m> $operator<Term<'m>> for i64 {
            type Output = Term<'m>;

            fn $method(self, term: Term<'m>) -> Term<'m> {
                term.model.constant(self).binary(Op::$op, term)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Sub, Mul mul Mul, Div div Div, Rem rem Mod);
operators!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        0 - self
    }
}

impl Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { node: self.model.draft().not(self.node), ..self }
    }
}

impl fmt::Debug for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.model.draft().problem.show(self.node);
        f.write_str(&text)
    }
}
