//! The cases in which a rule is looked for, and the words for them.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use outwit_core::Stop;

use crate::value::{Value, compare_lists};

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// A value for each of the table's names.
    pub key: Vec<Value>,
    /// What was found there.
    pub value: Value,
    /// Other values that would do as well, such as the other best moves.
    pub ties: Vec<Value>,
}

impl Case {
    /// A case with one right value.
    pub fn new(key: Vec<Value>, value: impl Into<Value>) -> Self {
        Self { key, value: value.into(), ties: Vec::new() }
    }

    /// A case where any of these will do; `None` if there are none.
    pub fn any_of(key: Vec<Value>, values: impl IntoIterator<Item = Value>) -> Option<Self> {
        let mut values = values.into_iter();
        Some(Self { key, value: values.next()?, ties: values.collect() })
    }

    /// Whether this value is right here.
    pub fn accepts(&self, value: &Value) -> bool {
        self.values().any(|it| it.equals(value))
    }

    /// The value and its ties.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.value).chain(&self.ties)
    }

    /// The key, if it is one whole number.
    pub fn index(&self) -> Option<i64> {
        match self.key[..] {
            [Value::Int(index)] => Some(index),
            _ => None,
        }
    }
}

/// How a sentence speaks of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    /// The name of each part of a key.
    pub names: Vec<String>,
    /// What the values are, as in "the length".
    pub subject: String,
    /// Whole clauses for some values, as in "the barman wins".
    pub clauses: Vec<(Value, String)>,
    /// Whether the values are moves to play.
    pub is_advice: bool,
}

impl Wording {
    /// For keys with these names, and values that are this subject.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>, subject: &str) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self { names, subject: subject.into(), clauses: Vec::new(), is_advice: false }
    }

    /// The clause that says that the value is this.
    pub fn says(&self, value: &Value) -> String {
        match self.clauses.iter().find(|(it, _)| it == value) {
            Some((_, clause)) => clause.clone(),
            None if self.is_advice => format!("play `{value}`"),
            None => self.is(&abridged(value)),
        }
    }

    /// The clause that says that the value is what this formula gives.
    pub(crate) fn is(&self, formula: &str) -> String {
        if self.is_advice {
            format!("play {formula}")
        } else {
            format!("{} is {formula}", self.subject)
        }
    }

    /// Keys, as in "n = 1, 2 and 4" or "(a, b) = (1, 2)".
    pub fn keys<'a>(&self, keys: impl IntoIterator<Item = &'a [Value]>) -> String {
        let names = tuple(self.names.iter().map(|name| quoted(name)));
        format!("{names} = {}", listed(keys.into_iter().map(key_text), "and"))
    }
}

/// A key with no names: "7" or "(1, 2)".
pub fn key_text(key: &[Value]) -> String {
    tuple(key.iter().map(abridged))
}

fn tuple(parts: impl Iterator<Item = String>) -> String {
    match &parts.collect_vec()[..] {
        [only] => only.clone(),
        parts => format!("({})", parts.join(", ")),
    }
}

/// A name that is a word is set off from the words around it.
pub(crate) fn quoted(name: &str) -> String {
    if name.chars().count() > 1 { format!("`{name}`") } else { name.into() }
}

/// A value for a sentence, in which a number of many digits loses its middle.
pub fn abridged(value: &Value) -> String {
    const MOST_DIGITS: usize = 60;
    let shorten = |digits: &str| match digits.len() {
        0..=MOST_DIGITS => digits.to_owned(),
        all => {
            let count = digits.trim_start_matches('-').len();
            format!("{}…{} ({count} digits)", &digits[..12], &digits[all - 12..])
        }
    };
    let text = value.to_string();
    if value.is_number() { text.split('/').map(shorten).join("/") } else { text }
}

/// "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {last_word} {last}", others.join(", "))
        }
        few => few.concat(),
    }
}

/// Cases from the smallest to the largest, each key once.
#[derive(Clone, Debug)]
pub struct Table {
    /// How to speak of it.
    pub wording: Wording,
    cases: Vec<Case>,
}

/// The largest number in a key, and the sum of them all.
fn size(key: &[Value]) -> (u64, u64) {
    key.iter().fold((0, 0), |(largest, sum), part| {
        let (most, all) = match part {
            Value::List(items) => size(items),
            Value::Int(number) => (number.unsigned_abs(), number.unsigned_abs()),
            Value::Big(_) if part.is_whole() => (u64::MAX, u64::MAX),
            _ => (0, 0),
        };
        (largest.max(most), sum.saturating_add(all))
    })
}

impl Table {
    /// Refuses keys that do not match the names, and a key with two values.
    pub fn new(wording: Wording, mut cases: Vec<Case>) -> Result<Self, Stop> {
        if let Some(case) = cases.iter().find(|case| case.key.len() != wording.names.len()) {
            let (key, names) = (key_text(&case.key), wording.names.join(", "));
            return Err(Stop::bad_input(format!("the key {key} does not match the names {names}")));
        }
        if cases.iter().all(|case| case.index().is_some()) {
            cases.sort_by_key(Case::index);
        } else {
            cases.sort_by(|one, other| {
                size(&one.key)
                    .cmp(&size(&other.key))
                    .then_with(|| compare_lists(&one.key, &other.key))
            });
        }
        let mut merged: Vec<Case> = Vec::with_capacity(cases.len());
        for case in cases {
            let Some(last) = merged.last_mut().filter(|last| last.key == case.key) else {
                merged.push(case);
                continue;
            };
            let shared = last.values().filter(|it| case.accepts(it)).cloned().collect_vec();
            *last = Case::any_of(case.key.clone(), shared).ok_or_else(|| {
                let (key, values) = (wording.keys([&case.key[..]]), [&last.value, &case.value]);
                let [one, other] = values.map(abridged);
                Stop::bad_input(format!("{key} has two values, {one} and {other}"))
            })?;
        }
        Ok(Self { wording, cases: merged })
    }

    /// The terms of a sequence in `n`, which begins at `first`.
    pub fn sequence(first: i64, terms: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        let cases = (first..).zip(terms).map(|(n, term)| Case::new(vec![n.into()], term));
        Self { wording: Wording::new(["n"], "a(n)"), cases: cases.collect() }
    }

    /// Why the cases may say nothing of this key: it is smaller, or in a class that they all miss.
    /// With no key, of some.
    pub fn caveat(&self, key: Option<&[Value]>) -> Option<String> {
        self.wording.names.iter().enumerate().find_map(|(place, name)| {
            let all: Vec<_> =
                self.cases.iter().map(|it| it.key[place].whole().ok()).collect::<Option<_>>()?;
            let (least, name) = (all.iter().min()?, quoted(name));
            let part = key.map_or(Some(least + 1), |key| key.get(place)?.whole().ok())?;
            let step = all.iter().fold(BigInt::ZERO, |step, it| step.gcd(&(it - least)));
            if part < *least {
                return Some(format!("But no case had {name} under {least}."));
            }
            let is_apart = step > 1.into() && !(part - least).is_multiple_of(&step);
            is_apart.then(|| {
                format!("But in every case {name} mod {step} was {}.", least.mod_floor(&step))
            })
        })
    }

    /// The cases, the smallest first.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }
}

/// Whether every value is a number, and the only right one.
pub(crate) fn is_numeric(cases: &[Case]) -> bool {
    cases.iter().all(|case| case.value.is_number() && case.ties.is_empty())
}

/// The different values, in the order in which they first come.
pub(crate) fn alphabet(cases: &[Case]) -> Vec<Value> {
    cases.iter().flat_map(Case::values).unique().cloned().collect()
}

/// The longest run of keys that are whole numbers at equal steps, and that step, if it is most of them.
pub(crate) fn progression(cases: &[Case]) -> Option<(&[Case], i64)> {
    let modest = |case: &Case| case.index().filter(|it| it.unsigned_abs() < 1 << 40);
    let gaps = cases.windows(2).map(|pair| Some(modest(&pair[1])? - modest(&pair[0])?));
    let runs = gaps.enumerate().dedup_by_with_count(|one, next| one.1 == next.1);
    let (steps, (first, step)) = runs.max_by_key(|it| it.0)?;
    Some((&cases[first..=first + steps], step?)).filter(|(run, _)| 2 * run.len() > cases.len())
}
