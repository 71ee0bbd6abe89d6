//! Simple conditions on a key, each with the set of sample cases in which it holds.

use std::ops::{BitAnd, BitXor, Not};

use foldhash::HashMap;
use itertools::Itertools;
use outwit_core::{Job, Stop};

use super::terms::{NONE, Terms};
use super::vocabulary::{Unary, properties};
use crate::evidence::log2;
use crate::expr::{Expr, Op};
use crate::table::Case;
use crate::value::Value;

pub(super) const SAMPLE: usize = 256;
/// Terms this early are compared with every number that they take.
const CHEAP: usize = 30;

/// A set of cases of the sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; SAMPLE / 64]);

impl Set {
    pub(super) fn of(members: impl Iterator<Item = bool>) -> Self {
        let mut set = Self::default();
        members
            .enumerate()
            .for_each(|(place, is_in)| set.0[place / 64] |= u64::from(is_in) << (place % 64));
        set
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        self & !other == Self::default()
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Set {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

#[derive(Clone, Copy)]
enum Test {
    Number(Op, i64),
    Between(i64, i64),
    Remainder { modulus: i64, remainder: i64 },
    Property(usize),
    Term(Op, usize),
    MultipleOf(usize),
    Divides(usize),
}

pub(super) struct Condition {
    pub(super) holds: Set,
    pub(super) bits: f64,
    term: usize,
    test: Test,
}

pub(super) struct Conditions {
    /// The shortest first; no two hold in the same cases.
    pub(super) all: Vec<Condition>,
    places: HashMap<Set, usize>,
    terms: Terms,
    properties: Vec<Unary>,
}

impl Conditions {
    /// `classes` are the sets for which a range of a number is worth naming.
    pub(super) fn new(
        sample: &[Case],
        classes: &[Set],
        most_terms: usize,
        job: &Job,
    ) -> Result<Self, Stop> {
        let (terms, mut properties) = (Terms::new(sample, most_terms, job)?, properties());
        let mut all = Vec::new();
        for term in 0..terms.len() {
            job.check()?;
            let mut add = |test, bits: f64, holds| {
                all.push(Condition { holds, bits: Terms::bits(term) + bits, term, test })
            };
            let (values, is_cheap) = (terms.values(term), term < CHEAP || terms.is_leaf(term));
            with_numbers(values, is_cheap, &mut add);
            for (index, property) in
                properties.iter_mut().enumerate().take(if is_cheap { usize::MAX } else { 4 })
            {
                let holds = Set::of(values.iter().map(|&x| property.at(x, is_cheap) == Some(1)));
                add(Test::Property(index), property.cost as f64, holds);
            }
            for other in (0..term).take_while(|other| (other + 1) * (term + 1) <= 8 * most_terms) {
                with_term(values, other, terms.values(other), is_cheap, &mut add);
            }
            if terms.is_leaf(term) {
                classes.iter().for_each(|&class| ranges(values, class, &mut add));
            }
        }
        all.sort_by(|one, other| one.bits.total_cmp(&other.bits));
        let (mut places, mut count) = (HashMap::default(), 0);
        all.retain(|it| {
            let is_new = *places.entry(it.holds).or_insert(count) == count;
            count += usize::from(is_new);
            is_new
        });
        Ok(Self { all, places, terms, properties })
    }

    /// The shortest that holds in just these cases.
    pub(super) fn of(&self, holds: Set) -> Option<&Condition> {
        self.places.get(&holds).map(|&place| &self.all[place])
    }

    pub(super) fn formula(&self, condition: &Condition) -> Expr {
        let term = self.terms.formula(condition.term);
        match condition.test {
            Test::Number(Op::Eq, 1) if term.is_condition() => term,
            Test::Number(Op::Eq | Op::Le, 0) if term.is_condition() => term.denied(),
            Test::Number(op, number) => match term {
                Expr::Binary(Op::Xor | Op::Sub, one, other) if (op, number) == (Op::Eq, 0) => {
                    one.op(op, *other)
                }
                _ => term.op(op, number),
            },
            Test::Between(low, high) => {
                term.clone().op(Op::Ge, low).op(Op::And, term.op(Op::Le, high))
            }
            Test::Remainder { modulus, remainder } => {
                term.op(Op::Mod, modulus).op(Op::Eq, remainder)
            }
            Test::Property(index) => self.properties[index].formula.of(&[term]),
            Test::Term(op, other) => self.terms.formula(other).op(op, term),
            Test::Divides(other) => self.terms.formula(other).op(Op::Mod, term).op(Op::Eq, 0),
            Test::MultipleOf(other) => term.op(Op::Mod, self.terms.formula(other)).op(Op::Eq, 0),
        }
    }
}

fn number_bits(number: i64) -> f64 {
    Value::Int(number).bits()
}

fn with_numbers(values: &[i64], is_cheap: bool, add: &mut impl FnMut(Test, f64, Set)) {
    let holds = |test: &dyn Fn(i64) -> bool| Set::of(values.iter().map(|&x| x != NONE && test(x)));
    let numbers = if is_cheap {
        values.iter().copied().filter(|it| *it != NONE).sorted().dedup().collect()
    } else {
        vec![0, 1, 2]
    };
    for number in numbers {
        add(Test::Number(Op::Eq, number), 1.0 + number_bits(number), holds(&|x| x == number));
        add(Test::Number(Op::Le, number), 1.5 + number_bits(number), holds(&|x| x <= number));
    }
    for modulus in 2..=if is_cheap { 16 } else { 4 } {
        let mut classes = vec![Set::default(); modulus as usize];
        for (place, x) in values.iter().enumerate().filter(|(_, x)| **x != NONE) {
            classes[x.rem_euclid(modulus) as usize].0[place / 64] |= 1 << (place % 64);
        }
        for (remainder, class) in (0..).zip(classes) {
            let bits = 1.0 + log2(modulus as usize) * if remainder == 0 { 1.0 } else { 1.5 };
            add(Test::Remainder { modulus, remainder }, bits, class);
        }
    }
}

fn with_term(
    values: &[i64],
    other: usize,
    others: &[i64],
    is_cheap: bool,
    add: &mut impl FnMut(Test, f64, Set),
) {
    let pairs = || others.iter().zip(values).map(|(&x, &y)| (x != NONE && y != NONE, x, y));
    let bits = 2.0 + Terms::bits(other);
    add(Test::Term(Op::Eq, other), bits, Set::of(pairs().map(|(exist, x, y)| exist && x == y)));
    add(
        Test::Term(Op::Le, other),
        bits + 1.0,
        Set::of(pairs().map(|(exist, x, y)| exist && x <= y)),
    );
    add(
        Test::Term(Op::Lt, other),
        bits + 1.0,
        Set::of(pairs().map(|(exist, x, y)| exist && x < y)),
    );
    if is_cheap || other < 2 {
        add(
            Test::MultipleOf(other),
            bits + 2.0,
            Set::of(pairs().map(|(exist, x, y)| exist && x > 0 && y % x == 0)),
        );
        add(
            Test::Divides(other),
            bits + 2.0,
            Set::of(pairs().map(|(exist, x, y)| exist && y > 0 && x % y == 0)),
        );
    }
}

/// Each longest range of values whose cases are all in the class.
fn ranges(values: &[i64], class: Set, add: &mut impl FnMut(Test, f64, Set)) {
    let between = |low: i64, high: i64| Set::of(values.iter().map(|x| (low..=high).contains(x)));
    let numbers = values.iter().copied().filter(|it| *it != NONE).sorted().dedup().collect_vec();
    for run in numbers.split(|&it| !between(it, it).is_within(class)) {
        if let [low, .., high] = *run {
            add(
                Test::Between(low, high),
                1.0 + number_bits(low) + number_bits(high - low),
                between(low, high),
            );
        }
    }
}
