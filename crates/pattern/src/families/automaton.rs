//! Values that a small automaton gives on reading the digits of the key.
//!
//! The keys' digits make a tree. Its nodes are taken from the root down, and one becomes a new state
//! only if the values below it differ, somewhere, from those below every state so far.

use std::collections::VecDeque;

use itertools::Itertools;

use super::Candidate;
use super::recurrence::PROCEDURE_BITS;
use crate::evidence::log2;
use crate::expr::Expr;
use crate::expr::python::Python;
use crate::expr::words::Words;
use crate::rule::Form;
use crate::table::{Case, Wording, alphabet, listed};
use crate::value::{Computed, NoValue, Value};

const MOST_STATES: usize = 12;
const MOST_CASES: usize = 4096;

/// The digits of `x`, their words, and how many kinds there are.
const NUMERATIONS: [(&str, &str, usize); 6] = [
    ("digits(x, 2)", "binary digits", 2),
    ("digits(x, 3)", "digits in base 3", 3),
    ("zeckendorf(x)", "Zeckendorf digits", 2),
    ("digits(x, 4)", "digits in base 4", 4),
    ("digits(x, 5)", "digits in base 5", 5),
    ("digits(x, 10)", "decimal digits", 10),
];

#[derive(Debug)]
struct Automaton {
    digits: Expr,
    words: String,
    /// For each state, the state after each digit. It starts in state 0.
    moves: Vec<Vec<usize>>,
    outputs: Vec<Value>,
}

impl Form for Automaton {
    fn value(&self, key: &[Value]) -> Computed {
        let digits = self.digits.value(key)?;
        let step =
            |state: usize, digit: &Value| self.moves[state].get(digit.small()? as usize).copied();
        let state = digits
            .items()?
            .iter()
            .try_fold(0, step)
            .ok_or(NoValue::Undefined("it has no such digit"))?;
        Ok(self.outputs[state].clone())
    }

    fn python(&self, python: &mut Python, names: &[String]) -> String {
        let (digits, outputs) = (
            python.expr(&self.digits, names),
            python.value(&self.outputs.iter().cloned().collect()),
        );
        format!(
            "moves = {:?}\nstate = 0\nfor item in {digits}:\n    state = moves[state][item]\nreturn {outputs}[state]",
            self.moves
        )
    }

    fn sentence(&self, words: &mut Words, wording: &Wording) -> String {
        let name = |state: usize| char::from(b'A' + state as u8).to_string();
        let moves = self.moves.iter().enumerate().map(|(state, next)| {
            format!("{} to {}", name(state), next.iter().map(|&it| name(it)).join("/"))
        });
        let ending = |value: &Value| {
            format!(
                "{} in {}",
                wording.says(value),
                listed(self.outputs.iter().positions(|it| it == value).map(name), "or")
            )
        };
        format!(
            "an automaton decides, which starts in A and reads {}: on {} it goes from {}; at the end {}",
            self.words.replace("{0}", &words.name(0)),
            (0..self.moves[0].len()).join("/"),
            moves.format(", "),
            self.outputs.iter().unique().map(ending).format(", and "),
        )
    }
}

struct Node<'a> {
    value: Option<&'a Value>,
    children: Vec<Option<usize>>,
}

fn tree<'a>(cases: &'a [Case], digits: &Expr, base: usize) -> Option<Vec<Node<'a>>> {
    let empty = || Node { value: None, children: vec![None; base] };
    let mut nodes = vec![empty()];
    for case in cases {
        let mut node = 0;
        for digit in digits.value(&case.key).ok()?.items().ok()? {
            let count = nodes.len();
            node = *nodes[node].children[digit.small()? as usize].get_or_insert(count);
            if node == count {
                nodes.push(empty());
            }
        }
        nodes[node].value = Some(&case.value);
    }
    Some(nodes)
}

/// On how many endings two nodes agree, unless they differ on one.
fn agreement(nodes: &[Node], one: usize, other: usize) -> Option<usize> {
    let here = match nodes[one].value.zip(nodes[other].value) {
        Some((one, other)) => (one == other).then_some(1)?,
        None => 0,
    };
    let mut below = nodes[one]
        .children
        .iter()
        .zip(&nodes[other].children)
        .filter_map(|(one, other)| one.zip(*other));
    below.try_fold(here, |sum, (one, other)| Some(sum + agreement(nodes, one, other)?))
}

fn learn(cases: &[Case], digits: Expr, words: String, base: usize) -> Option<Automaton> {
    let nodes = tree(cases, &digits, base)?;
    // A state stands for all the nodes that were merged into it.
    let (mut states, mut moves) = (vec![vec![0]], vec![vec![None; base]]);
    let mut waiting = VecDeque::from([(0, 0)]);
    while let Some((node, state)) = waiting.pop_front() {
        for (digit, child) in
            nodes[node].children.iter().enumerate().filter_map(|(digit, it)| Some((digit, (*it)?)))
        {
            let support = |members: &Vec<usize>| {
                members
                    .iter()
                    .take(4)
                    .map(|&it| agreement(&nodes, it, child))
                    .sum::<Option<usize>>()
            };
            let next = moves[state][digit].unwrap_or_else(|| {
                let fitting = states
                    .iter()
                    .enumerate()
                    .filter_map(|(state, members)| Some((state, support(members)?)));
                fitting.min_by_key(|it| std::cmp::Reverse(it.1)).map_or(states.len(), |it| it.0)
            });
            if next == states.len() {
                (next < MOST_STATES).then_some(())?;
                states.push(Vec::new());
                moves.push(vec![None; base]);
            }
            moves[state][digit] = Some(next);
            states[next].push(child);
            waiting.push_back((child, next));
        }
    }
    let output = |members: &Vec<usize>| {
        members.iter().rev().find_map(|&it| nodes[it].value).unwrap_or(&cases[0].value).clone()
    };
    let moves = moves
        .into_iter()
        .enumerate()
        .map(|(state, next)| next.into_iter().map(|it| it.unwrap_or(state)).collect());
    Some(Automaton {
        digits,
        words,
        moves: moves.collect(),
        outputs: states.iter().map(output).collect(),
    })
}

pub(super) fn candidates(cases: &[Case]) -> Vec<Candidate> {
    let cases = &cases[..cases.len().min(MOST_CASES)];
    let kinds = alphabet(cases).len();
    if !(2..=MOST_STATES).contains(&kinds) || cases.iter().any(|case| case.index().is_none()) {
        return Vec::new();
    }
    let ways = NUMERATIONS.iter().cartesian_product([("", "left"), ("[::-1]", "right")]);
    let learnt = ways.filter_map(|(&(digits, words, base), (order, side))| {
        let words = format!("the {words} of {{0}} from the {side}");
        let automaton = learn(cases, Expr::template(&format!("{digits}{order}")), words, base)?;
        let states = automaton.outputs.len();
        let numbers: f64 =
            automaton.outputs.iter().unique().filter(|it| it.is_number()).map(Value::bits).sum();
        let bits = PROCEDURE_BITS
            + 4.0
            + numbers
            + states as f64 * (base as f64 * log2(states) + log2(kinds));
        Some(Candidate::new(automaton, bits))
    });
    learnt.collect()
}
