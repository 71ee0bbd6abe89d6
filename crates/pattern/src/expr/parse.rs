//! Reads a formula that is written as in Python.

use itertools::Itertools;

use super::{Expr, Function, OPERATORS, Op, level};
use crate::value::Value;

const MOST_TOKENS: usize = 1000;
const DEEPEST: usize = 50;
const KEYWORDS: [&str; 7] = ["and", "or", "not", "in", "if", "else", "for"];

/// Why a formula cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The cause, in lower case with no full stop.
    pub message: String,
    /// The byte at which it begins.
    pub at: usize,
}

type Parsed<T = Expr> = Result<T, Mistake>;

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    at: usize,
}

fn is_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

fn tokens(text: &str) -> Parsed<Vec<Token<'_>>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let mistake = |message: &str| Mistake { message: message.into(), at };
        let run = |belongs: fn(char) -> bool| rest.find(|it| !belongs(it)).unwrap_or(rest.len());
        let length = match first {
            '"' | '\'' => {
                rest[1..].find(first).ok_or_else(|| mistake("this quote is never closed"))? + 2
            }
            '0'..='9' => run(|it| it.is_ascii_digit() || it == '.' || it == '_'),
            _ if is_word(first) => run(is_word),
            _ if ["**", "//", "==", "!=", "<=", ">=", "<<", ">>"]
                .iter()
                .any(|it| rest.starts_with(it)) =>
            {
                2
            }
            _ => first.len_utf8(),
        };
        if tokens.len() == MOST_TOKENS {
            return Err(mistake("the rule is too long"));
        }
        // Signs as they come when a formula is pasted from a page.
        let text = match &rest[..length] {
            "−" => "-",
            "×" | "·" => "*",
            "≤" => "<=",
            "≥" => ">=",
            "≠" => "!=",
            "mod" => "%",
            plain => plain,
        };
        tokens.push(Token { text, at });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { text: "", at: text.len() });
    Ok(tokens)
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    names: &'a [String],
    loops: Vec<&'a str>,
    depth: usize,
}

/// A formula in these names.
pub(crate) fn parse(text: &str, names: &[String]) -> Parsed {
    let mut parser = Parser { tokens: tokens(text)?, next: 0, names, loops: Vec::new(), depth: 0 };
    let expr = parser.expression()?;
    parser.expect("")?;
    Ok(expr)
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.next + ahead).map_or("", |it| it.text)
    }

    fn take(&mut self, text: &str) -> bool {
        let is_there = self.peek(0) == text;
        self.next += usize::from(is_there);
        is_there
    }

    fn mistake<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(Mistake {
            message: message.into(),
            at: self.tokens[self.next.min(self.tokens.len() - 1)].at,
        })
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        match self.peek(0) {
            _ if self.take(text) => Ok(()),
            "=" => self.mistake("write `==` to compare"),
            "!" => self.mistake("write `factorial(n)` for n!"),
            "" => self.mistake(format!("`{text}` is missing at the end")),
            found if found == "(" || found.starts_with(is_word) && !KEYWORDS.contains(&found) => {
                self.mistake(format!("an operator, such as `*`, is missing before `{found}`"))
            }
            found => self.mistake(format!("`{found}` makes no sense here")),
        }
    }

    fn expression(&mut self) -> Parsed {
        let value = self.operators(1)?;
        if !self.take("if") {
            return Ok(value);
        }
        let condition = self.operators(1)?;
        self.expect("else")?;
        Ok(condition.choose(value, self.expression()?))
    }

    fn operator(&self) -> Option<Op> {
        let text =
            if self.peek(0) == "not" && self.peek(1) == "in" { "not in" } else { self.peek(0) };
        OPERATORS.iter().find(|it| it.1 == text).map(|it| it.0)
    }

    /// Precedence climbing.
    fn operators(&mut self, loosest: u8) -> Parsed {
        self.depth += 1;
        if self.depth > DEEPEST {
            return self.mistake("the rule is nested too deeply");
        }
        let mut left = if self.take("not") {
            Expr::Not(Box::new(self.operators(level::NOT)?))
        } else if self.take("-") {
            Expr::Neg(Box::new(self.operators(level::SIGN)?))
        } else {
            self.postfix()?
        };
        let mut compared: Option<Expr> = None;
        while let Some(op) = self.operator().filter(|op| op.level() >= loosest) {
            self.next += if op == Op::NotIn { 2 } else { 1 };
            let right = self.operators(if op == Op::Pow { level::SIGN } else { op.level() + 1 })?;
            let is_comparison = op.level() == level::COMPARISON;
            left = match compared.take().filter(|_| is_comparison) {
                Some(middle) => left.op(Op::And, middle.op(op, right.clone())),
                None => left.op(op, right.clone()),
            };
            compared = is_comparison.then_some(right);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn postfix(&mut self) -> Parsed {
        let mut value = self.atom()?;
        loop {
            if self.take("[") {
                value = self.subscript(value)?;
            } else if self.take(".") {
                value = self.call(Some(value))?;
            } else {
                return Ok(value);
            }
        }
    }

    fn subscript(&mut self, list: Expr) -> Parsed {
        let bound = |parser: &mut Self| match parser.peek(0) {
            ":" | "]" => Ok(None),
            _ => parser.expression().map(Some),
        };
        let mut bounds = vec![bound(self)?];
        while bounds.len() < 3 && self.take(":") {
            bounds.push(bound(self)?);
        }
        let fixed = |index: usize| match bounds.get(index).and_then(Option::as_ref) {
            None => Ok(None),
            Some(Expr::Neg(it)) if it.small().is_some() => Ok(it.small().map(|it| -it)),
            Some(it) if it.small().is_some() => Ok(it.small()),
            Some(_) => self.mistake("the bounds of a slice must be plain numbers"),
        };
        let result = match &bounds[..] {
            [Some(index)] => list.at(index.clone()),
            _ => Expr::Slice {
                list: Box::new(list),
                from: fixed(0)?,
                to: fixed(1)?,
                step: fixed(2)?,
            },
        };
        self.expect("]")?;
        Ok(result)
    }

    fn call(&mut self, receiver: Option<Expr>) -> Parsed {
        let name = self.peek(0);
        let Some(function) = Function::named(name) else {
            let known = Function::names().sorted().join(", ");
            return self.mistake(format!("there is no function `{name}`; there are {known}"));
        };
        let start = self.next;
        self.next += 1;
        self.expect("(")?;
        let arguments = receiver.into_iter().chain(self.items(")")?).collect_vec();
        if function.arity.map_or(arguments.is_empty(), |arity| arity != arguments.len()) {
            self.next = start;
            let (wanted, given) = (function.arity.unwrap_or(1), arguments.len());
            return self
                .mistake(format!("`{name}` takes {wanted} in its brackets, and has {given}"));
        }
        Ok(Expr::Call(function, arguments))
    }

    /// The variable of the comprehension that begins here, if one does.
    fn loop_variable(&self) -> Option<&'a str> {
        let mut depth = 0usize;
        for ahead in 0.. {
            match self.peek(ahead) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1)?,
                "for" if depth == 0 => return Some(self.peek(ahead + 1)),
                "" => break,
                _ => {}
            }
        }
        None
    }

    fn comprehension(&mut self, variable: &'a str) -> Parsed {
        self.loops.push(variable);
        let item = Box::new(self.expression()?);
        self.loops.pop();
        self.expect("for")?;
        self.next += 1;
        self.expect("in")?;
        let list = Box::new(self.operators(1)?);
        self.loops.push(variable);
        let only = if self.take("if") { Some(Box::new(self.operators(1)?)) } else { None };
        self.loops.pop();
        Ok(Expr::Each { item, list, only })
    }

    fn items(&mut self, closing: &str) -> Parsed<Vec<Expr>> {
        let mut items = Vec::new();
        if let Some(variable) = self.loop_variable() {
            items.push(self.comprehension(variable)?);
        } else {
            while self.peek(0) != closing {
                self.take("*");
                items.push(self.expression()?);
                if !self.take(",") {
                    break;
                }
            }
        }
        self.expect(closing)?;
        Ok(items)
    }

    fn bracketed(&mut self, closing: &str) -> Parsed {
        self.next += 1;
        let is_comprehension = self.loop_variable().is_some();
        let mut items = self.items(closing)?;
        let is_grouping =
            closing == ")" && items.len() == 1 && self.tokens[self.next - 2].text != ",";
        Ok(if is_comprehension || is_grouping { items.remove(0) } else { Expr::List(items) })
    }

    fn atom(&mut self) -> Parsed {
        if self.peek(0) == "math" && self.peek(1) == "." {
            self.next += 2;
        }
        let text = self.peek(0);
        let is_called = self.peek(1) == "(";
        let atom = match text {
            "" => return self.mistake("the rule ends too soon"),
            "(" => return self.bracketed(")"),
            "[" => return self.bracketed("]"),
            "{" => return self.bracketed("}"),
            "True" | "true" => Value::from(true).into(),
            "False" | "false" => Value::from(false).into(),
            _ if text.starts_with(['"', '\'']) => Value::from(&text[1..text.len() - 1]).into(),
            _ if text.starts_with(|it: char| it.is_ascii_digit()) => {
                match Value::number(&text.replace('_', "")) {
                    Some(number) => number.into(),
                    None => return self.mistake(format!("`{text}` is not a number")),
                }
            }
            _ if !text.starts_with(is_word) || KEYWORDS.contains(&text) => {
                return self.mistake(format!("`{text}` makes no sense here"));
            }
            _ => match self.variable(text) {
                Some(variable) if !is_called || Function::named(text).is_none() => variable,
                _ if is_called => return self.call(None),
                _ => {
                    let names = self.names.iter().map(|name| format!("`{name}`")).join(", ");
                    return self.mistake(format!("`{text}` is unknown; the rule may use {names}"));
                }
            },
        };
        self.next += 1;
        Ok(atom)
    }

    /// A lone name may always be called `n`.
    fn variable(&self, name: &str) -> Option<Expr> {
        let item = self.loops.iter().rev().position(|it| *it == name).map(Expr::Item);
        let named = self.names.iter().position(|it| it == name);
        item.or(named.or((name == "n" && self.names.len() == 1).then_some(0)).map(Expr::Var))
    }
}
