//! Formulas as Python.

use itertools::Itertools;

use super::{Expr, Function, Op, level};
use crate::value::Value;

const FRACTION: &str = "from fractions import Fraction";
/// Python's own words, and the names that our functions use.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield Fraction tuple divmod bin item exceptions known term moves state rule \
    sequence low stride cache";

/// Writes the formulas of one function, and remembers what they need.
#[derive(Default)]
pub(crate) struct Python {
    needs: Vec<&'static str>,
    loops: usize,
    /// Whether every result is known to be a whole number.
    is_whole: bool,
}

/// A name that is safe as a parameter.
pub(crate) fn identifier(name: &str) -> String {
    let safe: String =
        name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
    match safe.chars().next() {
        None | Some('0'..='9') => format!("x{safe}"),
        _ if RESERVED.split(' ').contains(&&*safe) || Function::named(&safe).is_some() => {
            safe + "_"
        }
        _ => safe,
    }
}

pub(crate) fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { String::new() } else { format!("    {line}") })
        .join("\n")
}

fn string(text: &str) -> String {
    let escaped = text.chars().map(|it| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if it.is_control() => format!("\\u{:04x}", it as u32),
        _ => it.into(),
    });
    format!("\"{}\"", escaped.format(""))
}

impl Python {
    pub(crate) fn new(is_whole: bool) -> Self {
        Self { is_whole, ..Self::default() }
    }

    pub(crate) fn need(&mut self, lines: &'static str) {
        if !lines.is_empty() && !self.needs.contains(&lines) {
            self.needs.push(lines);
        }
    }

    /// The function, with all that it needs inside it.
    pub(crate) fn function(mut self, names: &[String], body: &str) -> String {
        self.needs.sort_by_key(|it| !it.starts_with("from"));
        let body = self.needs.iter().copied().chain([body]).join("\n");
        format!("def rule({}):\n{}\n", names.join(", "), indented(&body))
    }

    pub(crate) fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Truth(truth) => if *truth { "True" } else { "False" }.into(),
            Value::Label(label) => string(label),
            Value::List(items) => tuple(items.iter().map(|it| self.value(it)).collect()),
            _ if value.is_whole() => value.to_string(),
            _ => {
                self.need(FRACTION);
                format!("Fraction({})", value.to_string().replace('/', ", "))
            }
        }
    }

    /// A formula whose value is the rule's, so that its last division may leave nothing over.
    pub(crate) fn result(&mut self, expr: &Expr, names: &[String]) -> String {
        match expr {
            Expr::Binary(Op::Div, above, below) if self.is_whole => {
                self.expr(&above.as_ref().clone().op(Op::FloorDiv, *below.clone()), names)
            }
            _ => self.expr(expr, names),
        }
    }

    pub(crate) fn expr(&mut self, expr: &Expr, names: &[String]) -> String {
        self.within(expr, names, level::IF)
    }

    fn within(&mut self, expr: &Expr, names: &[String], loosest: u8) -> String {
        let (text, level) = self.write(expr, names);
        if level < loosest { format!("({text})") } else { text }
    }

    fn item(&self, depth: usize) -> String {
        format!("item{}", "_".repeat(self.loops - 1 - depth))
    }

    fn write(&mut self, expr: &Expr, names: &[String]) -> (String, u8) {
        let atom = match expr {
            Expr::Const(value) if value.is_negative() => return (self.value(value), level::SIGN),
            Expr::Neg(it) => {
                return (format!("-{}", self.within(it, names, level::SIGN)), level::SIGN);
            }
            Expr::Not(it) => {
                return (format!("not {}", self.within(it, names, level::NOT)), level::NOT);
            }
            Expr::Idiom(idiom, it) => return self.write(&idiom.meaning.of(&[*it.clone()]), names),
            Expr::Binary(Op::Div, above, below) => {
                self.need(FRACTION);
                format!("Fraction({}, {})", self.expr(above, names), self.expr(below, names))
            }
            Expr::Binary(op, left, right) => {
                let (on_left, on_right) = match op.level() {
                    level::POWER => (level::ATOM, level::SIGN),
                    // Few remember how the bitwise operators bind.
                    level::COMPARISON..level::SUM => (level::SUM, level::SUM),
                    other => (other, other + 1),
                };
                let (left, right) =
                    (self.within(left, names, on_left), self.within(right, names, on_right));
                return (format!("{left} {} {right}", op.symbol()), op.level());
            }
            Expr::If(parts) => {
                let [condition, then] = [0, 1].map(|it| self.within(&parts[it], names, 1));
                return (
                    format!("{then} if {condition} else {}", self.expr(&parts[2], names)),
                    level::IF,
                );
            }
            Expr::Const(value) => self.value(value),
            Expr::Var(index) => names[*index].clone(),
            Expr::Item(depth) => self.item(*depth),
            Expr::List(items) => tuple(items.iter().map(|it| self.expr(it, names)).collect()),
            Expr::Call(function, arguments) => {
                self.need(function.python);
                let is_spread = arguments.len() == 1 && ["gcd", "lcm"].contains(&function.name);
                let arguments = arguments.iter().map(|it| self.expr(it, names)).join(", ");
                format!("{}({}{arguments})", function.name, if is_spread { "*" } else { "" })
            }
            Expr::Index(list, index) => {
                format!("{}[{}]", self.within(list, names, level::ATOM), self.expr(index, names))
            }
            Expr::Slice { list, from, to, step } => {
                let [from, to, step] =
                    [from, to, step].map(|it| it.map_or(String::new(), |it| it.to_string()));
                format!("{}[{from}:{to}:{step}]", self.within(list, names, level::ATOM))
            }
            Expr::Each { item, list, only } => {
                let list = self.within(list, names, 1);
                self.loops += 1;
                let (item, variable) = (self.expr(item, names), self.item(0));
                let only = only.as_ref().map(|it| format!(" if {}", self.within(it, names, 1)));
                self.loops -= 1;
                format!("[{item} for {variable} in {list}{}]", only.unwrap_or_default())
            }
        };
        (atom, level::ATOM)
    }
}

pub(crate) fn tuple(items: Vec<String>) -> String {
    format!("({}{})", items.join(", "), if items.len() == 1 { "," } else { "" })
}
