//! Formulas as a mathematician writes them, and conditions as one says them.

use itertools::Itertools;

use super::python::Python;
use super::{Expr, Op, level};
use crate::table::{abridged, listed};
use crate::value::Value;

/// A phrase such as "the sum of the heaps" binds more loosely than any arithmetic.
const PHRASE: u8 = level::COMPARISON + 1;

/// Writes the formulas of one sentence, and remembers what must be explained.
pub(crate) struct Words {
    names: Vec<String>,
    glosses: Vec<String>,
}

impl Words {
    pub(crate) fn new(names: Vec<String>) -> Self {
        Self { names, glosses: Vec::new() }
    }

    pub(crate) fn gloss(&mut self, gloss: &str) {
        if !gloss.is_empty() && !self.glosses.iter().any(|it| it == gloss) {
            self.glosses.push(gloss.into());
        }
    }

    pub(crate) fn glosses(self) -> Vec<String> {
        self.glosses
    }

    pub(crate) fn name(&self, index: usize) -> String {
        self.names[index].clone()
    }

    /// A formula in other names than the key's.
    pub(crate) fn renamed<T>(
        &mut self,
        names: Vec<String>,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let kept = std::mem::replace(&mut self.names, names);
        let written = write(self);
        self.names = kept;
        written
    }

    pub(crate) fn of(&mut self, expr: &Expr) -> String {
        self.write(expr).0
    }

    fn within(&mut self, expr: &Expr, loosest: u8) -> String {
        let (text, level) = self.write(expr);
        if level < loosest { format!("({text})") } else { text }
    }

    fn fill(&mut self, template: &str, arguments: &[Expr]) -> (String, u8) {
        let mut text = template.to_owned();
        for (index, argument) in arguments.iter().enumerate() {
            text = text.replace(&format!("{{{index}!}}"), &self.within(argument, level::ATOM));
            text = text.replace(&format!("{{{index}}}"), &self.of(argument));
        }
        let is_phrase = template.split(' ').any(|it| ["of", "is", "the"].contains(&it));
        let level = match () {
            () if is_phrase => PHRASE,
            () if template.ends_with('!') => level::POWER,
            () => level::ATOM,
        };
        (text.replace("log2 ", "log₂ ").replace("log3 ", "log₃ "), level)
    }

    fn write(&mut self, expr: &Expr) -> (String, u8) {
        match expr {
            Expr::Const(value) if value.is_number() => {
                let is_plain = value.is_whole() && !value.is_negative();
                (abridged(value).replace('-', "−"), if is_plain { level::ATOM } else { level::SUM })
            }
            Expr::Const(value) => (value.to_string(), level::ATOM),
            Expr::Var(index) => (self.name(*index), level::ATOM),
            Expr::List(items) => {
                (format!("({})", items.iter().map(|it| self.of(it)).join(", ")), level::ATOM)
            }
            Expr::Neg(it) => (format!("−{}", self.within(it, level::PRODUCT)), level::SUM),
            Expr::Not(it) => (denial(&self.of(it)), level::NOT),
            Expr::Idiom(idiom, it) => self.fill(&idiom.words, std::slice::from_ref(it)),
            Expr::Call(function, arguments) if function.words.is_empty() => {
                let arguments = arguments.iter().map(|it| self.of(it)).join(", ");
                (format!("{}({arguments})", function.name), level::ATOM)
            }
            Expr::Call(function, arguments) => {
                self.gloss(function.gloss);
                self.fill(function.words, arguments)
            }
            Expr::Binary(op, left, right) if op.level() <= level::COMPARISON => {
                (self.condition(*op, left, right), op.level())
            }
            Expr::Binary(op, left, right) => self.arithmetic(*op, left, right),
            Expr::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|it| self.of(it));
                let joint = if matches!(parts[2], Expr::If(_)) { ";" } else { "; and otherwise" };
                (format!("{then} when {condition}{joint} {otherwise}"), level::IF)
            }
            Expr::Index(list, index) if list.constant().is_some() => {
                let (list, index) = (self.of(list), self.of(index));
                self.gloss(&format!("t(0), t(1), … are {}", &list[1..list.len() - 1]));
                (format!("t({index})"), level::ATOM)
            }
            _ => (Python::default().expr(expr, &self.names), level::ATOM),
        }
    }

    fn arithmetic(&mut self, op: Op, left: &Expr, right: &Expr) -> (String, u8) {
        let (on_left, on_right) = match op {
            Op::Add => (level::SUM, level::SUM),
            Op::Sub => (level::SUM, level::PRODUCT),
            Op::Mul => (level::PRODUCT, level::PRODUCT),
            Op::Div | Op::FloorDiv | Op::Mod => (level::PRODUCT, level::POWER),
            Op::Pow => (level::ATOM, level::ATOM),
            _ => (level::PRODUCT, level::PRODUCT),
        };
        let (a, b) = (self.within(left, on_left), self.within(right, on_right));
        match op {
            Op::Add => (format!("{a} + {b}"), level::SUM),
            Op::Sub => (format!("{a} − {b}"), level::SUM),
            Op::Mul => (format!("{a}{}{b}", times_sign(&a, &b)), level::PRODUCT),
            Op::Div => (format!("{a}/{b}"), level::PRODUCT),
            Op::FloorDiv => (format!("⌊{a}/{b}⌋"), level::ATOM),
            Op::Mod => (format!("{a} mod {b}"), PHRASE),
            Op::Pow => (format!("{a}^{b}"), level::POWER),
            Op::Xor => (format!("{a} XOR {b}"), PHRASE),
            Op::BitAnd => (format!("{a} AND {b}"), PHRASE),
            Op::BitOr => (format!("{a} OR {b}"), PHRASE),
            _ => (format!("{a} {} {b}", op.symbol()), PHRASE),
        }
    }

    fn condition(&mut self, op: Op, left: &Expr, right: &Expr) -> String {
        if let Some(text) =
            self.divisibility(op, left, right).or_else(|| self.range(op, left, right))
        {
            return text;
        }
        let (a, b) = (self.of(left), self.of(right));
        let is_spoken = right.constant().is_some();
        let choices = || {
            let items = right.constant().and_then(|it| it.items().ok());
            items.map_or(b.clone(), |items| listed(items.iter().map(Value::to_string), "or"))
        };
        match op {
            Op::Or | Op::And => {
                let is_mixed = |it: &Expr| matches!(it, Expr::Binary(inner @ (Op::Or | Op::And), ..) if *inner != op);
                let lead = if op == Op::Or { "both" } else { "either" };
                let a = if is_mixed(left) { format!("({a})") } else { a };
                if is_mixed(right) {
                    format!("{a}, {} {lead} {b}", op.symbol())
                } else {
                    format!("{a} {} {b}", op.symbol())
                }
            }
            Op::Ne if left.is_condition() => format!("{a}, but the other way round where {b}"),
            Op::Eq if is_spoken => format!("{a} is {b}"),
            Op::Ne if is_spoken => format!("{a} is not {b}"),
            Op::Le if is_spoken => format!("{a} is at most {b}"),
            Op::Ge if is_spoken => format!("{a} is at least {b}"),
            Op::Gt if is_spoken => match right.small().and_then(|it| it.checked_add(1)) {
                Some(next) => format!("{a} is at least {}", self.of(&next.into())),
                None => format!("{a} is over {b}"),
            },
            Op::In => format!("{a} is {}", choices()),
            Op::NotIn => format!("{a} is not {}", choices()),
            Op::Eq => format!("{a} = {b}"),
            Op::Ne => format!("{a} ≠ {b}"),
            Op::Le => format!("{a} ≤ {b}"),
            Op::Ge => format!("{a} ≥ {b}"),
            _ => format!("{a} {} {b}", op.symbol()),
        }
    }

    fn divisibility(&mut self, op: Op, left: &Expr, right: &Expr) -> Option<String> {
        let (Op::Eq | Op::Ne, Expr::Binary(Op::Mod, number, modulus)) = (op, left) else {
            return None;
        };
        let (remainder, holds) = (right.small()?, op == Op::Eq);
        let verb = match (modulus.small(), remainder) {
            (Some(2), 0 | 1) => {
                let parity = if holds == (remainder == 0) { "even" } else { "odd" };
                return Some(format!("{} is {parity}", self.of(number)));
            }
            (_, 0) if holds => "divides",
            (_, 0) => "does not divide",
            _ => return None,
        };
        Some(format!("{} {verb} {}", self.of(modulus), self.of(number)))
    }

    fn range(&mut self, op: Op, left: &Expr, right: &Expr) -> Option<String> {
        let (Op::And, Expr::Binary(Op::Ge, one, low), Expr::Binary(Op::Le, other, high)) =
            (op, left, right)
        else {
            return None;
        };
        let subject = self.of(one);
        (subject == self.of(other))
            .then(|| format!("{subject} is from {} to {}", self.of(low), self.of(high)))
    }
}

/// Nothing where factors can stand side by side, as in "2n" and "n(n + 1)".
fn times_sign(left: &str, right: &str) -> &'static str {
    let is_number = left.chars().all(|it| it.is_ascii_digit());
    let is_loose = left.contains(['^', '/', '!'])
        && !(left.starts_with('(') && left.ends_with(')'))
        || left.ends_with('`');
    match right.chars().next() {
        _ if is_loose => "·",
        Some('(' | '⌊' | '⌈') => "",
        Some(first)
            if first.is_alphabetic() && is_number && !right.starts_with(['m', 'g', 'l']) =>
        {
            ""
        }
        _ => "·",
    }
}

fn denial(clause: &str) -> String {
    match clause.rsplit_once(" is ") {
        _ if clause.starts_with("every ") => format!("not {clause}"),
        Some((subject, rest)) => format!("{subject} is not {rest}"),
        None => format!("it is not so that {clause}"),
    }
}
