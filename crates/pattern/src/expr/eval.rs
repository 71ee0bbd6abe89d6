//! The value of a formula.

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Expr, Op};
use crate::value::{Computed, NoValue, Value};

/// One evaluation makes lists of at most so many items in all.
const MOST_ITEMS: usize = 2_000_000;

impl Op {
    /// The result, if it is a whole number that is quick to find.
    #[inline]
    pub(crate) fn on_words(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::FloorDiv if b > 0 => Some(a.div_euclid(b)),
            Self::Mod if b > 0 => Some(a.rem_euclid(b)),
            Self::Pow => a.checked_pow(b.try_into().ok()?),
            Self::BitOr => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::BitAnd => Some(a & b),
            _ => None,
        }
    }

    fn apply(self, a: &Value, b: &Value) -> Computed {
        if let Some(result) = a.small().zip(b.small()).and_then(|(a, b)| self.on_words(a, b)) {
            return Ok(result.into());
        }
        let bitwise = |op: fn(BigInt, BigInt) -> BigInt| Ok(op(a.whole()?, b.whole()?).into());
        let quotient = || match (a.whole(), b.whole()) {
            (Ok(above), Ok(below)) if b.is_true() => Ok(above.div_floor(&below).into()),
            _ => a.over(b)?.floor(),
        };
        let has = || Ok(b.items()?.iter().any(|item| item.equals(a)));
        match self {
            Self::Or => Ok(if a.is_true() { a } else { b }.clone()),
            Self::And => Ok(if a.is_true() { b } else { a }.clone()),
            Self::Eq => Ok(a.equals(b).into()),
            Self::Ne => Ok((!a.equals(b)).into()),
            Self::Lt => Ok(a.compare(b).is_lt().into()),
            Self::Le => Ok(a.compare(b).is_le().into()),
            Self::Gt => Ok(a.compare(b).is_gt().into()),
            Self::Ge => Ok(a.compare(b).is_ge().into()),
            Self::In => has().map(Value::from),
            Self::NotIn => has().map(|it: bool| Value::from(!it)),
            Self::BitOr => bitwise(|a, b| a | b),
            Self::Xor => bitwise(|a, b| a ^ b),
            Self::BitAnd => bitwise(|a, b| a & b),
            Self::Shl => a.times(&Value::Int(2).power(b)?),
            Self::Shr => Self::FloorDiv.apply(a, &Value::Int(2).power(b)?),
            Self::Add => a.plus(b),
            Self::Sub => a.minus(b),
            Self::Mul => a.times(b),
            Self::Div => a.over(b),
            Self::FloorDiv => quotient(),
            Self::Mod => a.minus(&quotient()?.times(b)?),
            Self::Pow => a.power(b),
        }
    }
}

struct Scope<'a> {
    key: &'a [Value],
    items: Vec<Value>,
    items_left: usize,
}

impl Expr {
    pub(crate) fn value(&self, key: &[Value]) -> Computed {
        Scope { key, items: Vec::new(), items_left: MOST_ITEMS }.value(self)
    }
}

impl Scope<'_> {
    fn value(&mut self, expr: &Expr) -> Computed {
        match expr {
            Expr::Const(value) => Ok(value.clone()),
            Expr::Var(index) => Ok(self.key[*index].clone()),
            Expr::Item(depth) => Ok(self.items[self.items.len() - 1 - depth].clone()),
            Expr::List(items) => items.iter().map(|it| self.value(it)).collect(),
            Expr::Neg(inner) => self.value(inner)?.negated(),
            Expr::Not(inner) => Ok((!self.value(inner)?.is_true()).into()),
            Expr::Binary(op, left, right) => match (op, self.value(left)?) {
                (Op::Or, left) if left.is_true() => Ok(left),
                (Op::And, left) if !left.is_true() => Ok(left),
                (_, left) => op.apply(&left, &self.value(right)?),
            },
            Expr::If(parts) => {
                let holds = self.value(&parts[0])?.is_true();
                self.value(&parts[if holds { 1 } else { 2 }])
            }
            Expr::Call(function, arguments) => {
                let arguments: Result<Vec<_>, _> =
                    arguments.iter().map(|it| self.value(it)).collect();
                let result = (function.apply)(&arguments?)?;
                self.spend(result.items().map_or(0, <[_]>::len))?;
                Ok(result)
            }
            Expr::Index(list, index) => {
                let (list, index) = (self.value(list)?, self.value(index)?.small());
                let items = list.items()?;
                let index = index.map(|it| if it < 0 { it + items.len() as i64 } else { it });
                let item = index.and_then(|it| items.get(usize::try_from(it).ok()?));
                item.cloned().ok_or(NoValue::Undefined("a list has no such item"))
            }
            &Expr::Slice { ref list, from, to, step } => {
                Ok(slice(self.value(list)?.items()?, from, to, step.unwrap_or(1)))
            }
            Expr::Each { item, list, only } => self.each(item, list, only.as_deref()),
            Expr::Idiom(idiom, argument) => idiom.meaning.value(&[self.value(argument)?]),
        }
    }

    fn spend(&mut self, items: usize) -> Result<(), NoValue> {
        self.items_left = self.items_left.checked_sub(items).ok_or(NoValue::TooFar)?;
        Ok(())
    }

    fn each(&mut self, item: &Expr, list: &Expr, only: Option<&Expr>) -> Computed {
        let mut results = Vec::new();
        for value in self.value(list)?.items()? {
            self.items.push(value.clone());
            if only.map_or(Ok(true), |only| self.value(only).map(|it| it.is_true()))? {
                let result = self.value(item)?;
                self.spend(1 + result.digits() as usize / 16)?;
                results.push(result);
            }
            self.items.pop();
        }
        Ok(Value::from_iter(results))
    }
}

fn slice(items: &[Value], from: Option<i64>, to: Option<i64>, step: i64) -> Value {
    let count = items.len() as i64;
    let place = |index: i64| if index < 0 { index + count } else { index };
    let stride = usize::try_from(step.unsigned_abs()).unwrap_or(usize::MAX).max(1);
    let item = |index: i64| items[index as usize].clone();
    if step > 0 {
        (from.map_or(0, place).max(0)..to.map_or(count, place).min(count))
            .step_by(stride)
            .map(item)
            .collect()
    } else {
        let last = from.map_or(count, place).min(count - 1);
        (to.map_or(-1, place).clamp(-1, count) + 1..=last).rev().step_by(stride).map(item).collect()
    }
}
