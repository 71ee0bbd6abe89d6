//! Terms and clues as text, for messages and for clues that have no label.

use itertools::Itertools;

use crate::Problem;
use crate::node::{Node, Op};
use crate::problem::{Choice, Demand};

/// A term is cut short after so many of its operations, and a list after so many terms.
const MOST_OPERATIONS: usize = 16;
const MOST_LISTED: usize = 6;

/// An operator's sign, and how tightly it binds. `min` and `max` are written as calls.
fn sign(op: Op) -> (&'static str, u8) {
    match op {
        Op::Eq => ("==", 1),
        Op::Ne => ("!=", 1),
        Op::Lt => ("<", 1),
        Op::Le => ("<=", 1),
        Op::Or => ("|", 2),
        Op::Xor => ("^", 3),
        Op::And => ("&", 4),
        Op::Add => ("+", 5),
        Op::Sub => ("-", 5),
        Op::Mul => ("*", 6),
        Op::Div => ("//", 6),
        Op::Mod => ("%", 6),
        Op::Min => ("min", 0),
        Op::Max => ("max", 0),
    }
}

impl Op {
    /// The operator that is written so.
    pub fn of_sign(text: &str) -> Option<Self> {
        use Op::*;
        let all = [Add, Sub, Mul, Div, Mod, Min, Max, And, Or, Xor, Eq, Ne, Lt, Le];
        all.into_iter().find(|&op| sign(op).0 == text)
    }
}

struct Writer<'a> {
    problem: &'a Problem,
    operations_left: usize,
}

impl Writer<'_> {
    /// In brackets, if it binds less tightly than `binding`.
    fn node(&mut self, node: usize, binding: u8) -> String {
        let problem = self.problem;
        let node = match problem.nodes[node] {
            Node::Constant(code) => return problem.decode(code).to_string(),
            Node::Unknown(unknown) => return problem.name(unknown).into(),
            _ if self.operations_left == 0 => return "…".into(),
            node => node,
        };
        self.operations_left -= 1;
        match node {
            Node::Abs(a) => format!("abs({})", self.node(a, 0)),
            Node::Not(a) => format!("~{}", self.node(a, u8::MAX)),
            Node::Binary(op, a, b) if (1..binding).contains(&sign(op).1) => {
                format!("({})", self.binary(op, a, b))
            }
            Node::Binary(op, a, b) => self.binary(op, a, b),
            Node::Table(table) => {
                let operands = problem.tables[table].operands.iter();
                format!("f({})", operands.map(|&it| self.node(it, 0)).join(", "))
            }
            _ => "…".into(),
        }
    }

    fn binary(&mut self, op: Op, a: usize, b: usize) -> String {
        match sign(op) {
            (name, 0) => format!("{name}({}, {})", self.node(a, 0), self.node(b, 0)),
            (sign, binding) => {
                format!("{} {sign} {}", self.node(a, binding.max(2)), self.node(b, binding + 1))
            }
        }
    }
}

impl Problem {
    /// A term as it is written in Python.
    pub fn show(&self, node: usize) -> String {
        Writer { problem: self, operations_left: MOST_OPERATIONS }.node(node, 0)
    }

    pub(crate) fn show_binary(&self, op: Op, a: usize, b: usize) -> String {
        Writer { problem: self, operations_left: MOST_OPERATIONS }.binary(op, a, b)
    }

    pub(crate) fn show_list(&self, nodes: &[usize]) -> String {
        let shown = nodes.iter().take(MOST_LISTED).map(|&node| self.show(node));
        shown.chain((nodes.len() > MOST_LISTED).then(|| "…".into())).join(", ")
    }

    /// A clue's label, or else its text.
    pub fn clue_name(&self, clue: usize) -> String {
        let clue = &self.clues[clue];
        clue.label.clone().unwrap_or_else(|| match &clue.demand {
            Demand::True(node) => self.show(*node),
            Demand::Different(members) => format!("different({})", self.show_list(members)),
            Demand::Connected { members, .. } => format!("connected({})", self.show_list(members)),
        })
    }

    /// As in `row 3 = 5`.
    pub fn show_choice(&self, choice: Choice) -> String {
        format!("{} = {}", self.name(choice.unknown), self.value(choice))
    }
}
