//! A model while it is being stated: its shared nodes, their bounds, and what is refused.

use foldhash::HashMap;
use itertools::Itertools;
use outwit_core::Stop;

use crate::node::{Bounds, Node, Op, abs_bounds, bounds_of};
use crate::problem::{Demand, Problem};
use crate::{LARGEST, MOST_VALUES, Value};

/// The most values of all unknowns together, and the most operations in all terms.
const MOST_PARTS: usize = 1 << 24;

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) problem: Problem,
    known: HashMap<Node, usize>,
    /// For a number that divides by something which may be 0, the condition that it does not.
    guards: HashMap<usize, usize>,
    refusals: Vec<Stop>,
    values: usize,
    fault: Option<Stop>,
}

/// The same fault, said of a part of the model.
pub(crate) fn within(part: &str, fault: Stop) -> Stop {
    match fault {
        Stop::BadInput(why) => Stop::bad_input(format!("in {part}, {}", why.message)),
        Stop::BrokenRules(why) => Stop::broken_rules(format!("in {part}, {why}")),
        other => other,
    }
}

impl Draft {
    pub(crate) fn fail(&mut self, fault: Stop) {
        self.fault.get_or_insert(fault);
    }

    pub(crate) fn check(&self, first_clue: usize) -> Result<(), Stop> {
        self.fault.clone().map_or(Ok(()), Err)?;
        for (index, clue) in self.problem.clues.iter().enumerate().skip(first_clue) {
            if let Some(fault) = self.fault_in(&clue.demand) {
                let name = clue.label.as_ref().map(|label| format!("the clue `{label}`"));
                return Err(within(&name.unwrap_or(format!("clue number {}", index + 1)), fault));
            }
        }
        Ok(())
    }

    fn fault_in(&self, demand: &Demand) -> Option<Stop> {
        let nodes = demand.nodes();
        let no_condition = || nodes.iter().find_map(|&node| self.no_condition(node));
        self.refusal(nodes).or_else(|| match demand {
            Demand::True(_) => no_condition(),
            Demand::Different(_) => None,
            Demand::Connected { links, .. } => no_condition().or_else(|| {
                let (a, b) = links.iter().find(|&&(a, b)| a.max(b) >= nodes.len())?;
                let count = nodes.len();
                let why = format!("a link joins {a} and {b}, and there are {count} conditions");
                Some(Stop::broken_rules(why))
            }),
        })
    }

    pub(crate) fn unknown(&mut self, name: String, values: Vec<Value>) -> usize {
        self.values += values.len();
        let codes = values.iter().map(|value| self.encode(value)).collect::<Option<Vec<_>>>();
        let why = match codes {
            _ if self.problem.unknowns.contains_key(&name) => {
                Stop::broken_rules(format!("two unknowns are named `{name}`"))
            }
            _ if values.len() > MOST_VALUES => Stop::bad_input(format!(
                "the unknown `{name}` has over {MOST_VALUES} values, which is the limit. Give it \
                 fewer, or make an unknown of each of its digits"
            )),
            _ if self.values > MOST_PARTS => Stop::bad_input(format!(
                "with `{name}`, the unknowns have over {MOST_PARTS} values in all, which is the limit"
            )),
            None => Stop::bad_input(format!("a value of `{name}` is past the limit of ±10^18")),
            Some(codes) => {
                let bounds = bounds_of(codes.iter().copied());
                let is_rising = codes.is_sorted_by(|a, b| a < b);
                let codes = if is_rising { codes } else { codes.into_iter().unique().collect() };
                let (unknown, _) = self.problem.unknowns.insert_full(name, codes);
                return self.add(Node::Unknown(unknown), bounds);
            }
        };
        self.fail(why.clone());
        self.refuse(why)
    }

    fn encode(&mut self, value: &Value) -> Option<i64> {
        match value {
            Value::Number(number) => (-LARGEST..=LARGEST).contains(number).then_some(*number),
            Value::Thing(name) => {
                Some(LARGEST + 1 + self.problem.things.insert_full(name.clone()).0 as i64)
            }
        }
    }

    pub(crate) fn constant(&mut self, value: &Value) -> usize {
        match self.encode(value) {
            Some(code) => self.add(Node::Constant(code), (code, code)),
            None => self.refuse(Stop::bad_input("a number is past the limit of ±10^18")),
        }
    }

    pub(crate) fn add(&mut self, node: Node, bounds: Bounds) -> usize {
        if self.problem.nodes.len() > MOST_PARTS {
            let why = format!("the terms have over {MOST_PARTS} operations, which is the limit");
            self.fail(Stop::bad_input(why));
            return 0;
        }
        *self.known.entry(node).or_insert_with(|| {
            self.problem.nodes.push(node);
            self.problem.bounds.push(bounds);
            self.problem.nodes.len() - 1
        })
    }

    pub(crate) fn refuse(&mut self, why: Stop) -> usize {
        self.refusals.push(why);
        self.add(Node::Refused(self.refusals.len() - 1), (0, 0))
    }

    pub(crate) fn refusal(&self, nodes: &[usize]) -> Option<Stop> {
        nodes.iter().find_map(|&node| match self.problem.nodes[node] {
            Node::Refused(why) => Some(self.refusals[why].clone()),
            _ => None,
        })
    }

    pub(crate) fn no_number(&self, node: usize) -> Option<Stop> {
        (self.problem.bounds[node].1 > LARGEST).then(|| {
            let term = self.problem.show(node);
            let allowed = "so it allows only `==`, `!=` and `holds`. Multiply fractions out";
            Stop::broken_rules(format!(
                "`{term}` may be something other than an integer, {allowed}"
            ))
        })
    }

    fn no_condition(&self, node: usize) -> Option<Stop> {
        (!self.problem.is_condition(node)).then(|| {
            let term = self.problem.show(node);
            Stop::broken_rules(format!("`{term}` is not a condition. Compare it with something"))
        })
    }

    /// The condition that none of these numbers divides by 0, if one may.
    pub(crate) fn guard_of(&mut self, nodes: &[usize]) -> Option<usize> {
        let guards = nodes.iter().filter_map(|node| self.guards.get(node).copied()).collect_vec();
        guards.into_iter().reduce(|a, b| self.add(Node::Binary(Op::And, a, b), (0, 1)))
    }

    /// A condition is false where one of its operands divides by 0. A number hands that on.
    pub(crate) fn guarded(&mut self, node: usize, operands: &[usize], is_test: bool) -> usize {
        match self.guard_of(operands) {
            Some(guard) if is_test => self.add(Node::Binary(Op::And, guard, node), (0, 1)),
            Some(guard) => {
                self.guards.insert(node, guard);
                node
            }
            None => node,
        }
    }

    pub(crate) fn abs(&mut self, a: usize) -> usize {
        if let Some(why) = self.refusal(&[a]).or_else(|| self.no_number(a)) {
            return self.refuse(why);
        }
        let node = self.add(Node::Abs(a), abs_bounds(self.problem.bounds[a]));
        self.guarded(node, &[a], false)
    }

    pub(crate) fn not(&mut self, a: usize) -> usize {
        if let Some(why) = self.refusal(&[a]).or_else(|| self.no_condition(a)) {
            return self.refuse(why);
        }
        let (low, high) = self.problem.bounds[a];
        let node = self.add(Node::Not(a), (1 - high, 1 - low));
        self.guarded(node, &[a], false)
    }

    pub(crate) fn binary(&mut self, op: Op, a: usize, b: usize) -> usize {
        let no_numbers = || match op {
            Op::Eq | Op::Ne => None,
            _ => self.no_number(a).or_else(|| self.no_number(b)),
        };
        if let Some(why) = self.refusal(&[a, b]).or_else(no_numbers) {
            return self.refuse(why);
        }
        let right = self.problem.bounds[b];
        let bounds = op.bounds(self.problem.bounds[a], right);
        if bounds.0 < -LARGEST || bounds.1 > LARGEST {
            let term = self.problem.show_binary(op, a, b);
            return self.refuse(Stop::bad_input(format!("`{term}` may pass the limit of ±10^18")));
        }
        if op == Op::Add && self.problem.nodes[a] == Node::Constant(0) {
            return b;
        }
        let node = self.add(Node::Binary(op, a, b), bounds);
        if matches!(op, Op::Div | Op::Mod) && right.0 <= 0 && 0 <= right.1 {
            let zero = self.constant(&0.into());
            let is_divisor = self.add(Node::Binary(Op::Ne, b, zero), (0, 1));
            let guard = self.guarded(is_divisor, &[a, b], true);
            self.guards.insert(node, guard);
            return node;
        }
        self.guarded(node, &[a, b], op.is_comparison())
    }
}
