//! A scenario's `expect`: typed as it is read, and then compared with the JSON answer.

use outwit_registry::Outcome;
use serde::Deserialize;
use serde_json::Value;

use crate::input::{Place, unknown};
use crate::report::{failure_name, outcome_name};
use crate::{Error, Query, Result};

/// Reads one field's value as the JSON that it should equal.
type Read = fn(&Place) -> Result<Value>;

const COMMON: &[(&str, Read)] = &[("engine", text), ("basis", basis)];
const PLAY: &[(&str, Read)] =
    &[("length", optional_integer), ("start", text), ("line", anything), ("line_complete", flag)];
const FAILING: &[(&str, Read)] = &[("failure", failure), ("loop_from", integer)];
const SOLVE: &[(&str, Read)] =
    &[("outcome", outcome), ("winning_moves", texts), ("at_least", integer), ("failure", failure)];
const CENSUS: &[(&str, Read)] =
    &[("histogram", integers), ("states", integer), ("diameter", integer), ("hardest", texts)];

fn fields_of(query: &Query) -> Vec<(&'static str, Read)> {
    let own: &[&[(&str, Read)]] = match query {
        Query::Solve => &[SOLVE, PLAY],
        Query::Verify(_) => &[&[("holds", flag)], FAILING, PLAY],
        Query::Trace(..) => &[&[("outcome", outcome)], FAILING, PLAY],
        Query::Census => &[CENSUS],
        Query::Count => &[&[("count", integer)]],
        Query::Study(_) => &[&[("result", anything)]],
    };
    [&own.concat(), COMMON].concat()
}

fn text(place: &Place) -> Result<Value> {
    place.parse::<String>().map(Value::from)
}

fn flag(place: &Place) -> Result<Value> {
    place.parse::<bool>().map(Value::from)
}

fn outcome(place: &Place) -> Result<Value> {
    place.parse::<Outcome>().map(|outcome| outcome_name(outcome).into())
}

fn failure(place: &Place) -> Result<Value> {
    place.parse().map(|failure| failure_name(failure).into())
}

fn basis(place: &Place) -> Result<Value> {
    #[derive(Debug, Deserialize)]
    enum Basis {
        Search,
        Theorem,
        Bound,
        Sample,
    }
    place.parse::<Basis>().map(|basis| format!("{basis:?}").to_lowercase().into())
}

/// Digits of any number, in quotes or not.
fn integer(place: &Place) -> Result<Value> {
    let digits = place.text().trim_matches('"').replace('_', "");
    match digits.parse::<outwit_registry::BigUint>() {
        Ok(number) => Ok(number.to_string().into()),
        Err(_) => Err(Error::input("expected a whole number").at(place)),
    }
}

fn optional_integer(place: &Place) -> Result<Value> {
    if place.text() == "None" { Ok(Value::Null) } else { integer(place) }
}

fn list_of(place: &Place, what: &str, fits: fn(&Value) -> bool) -> Result<Value> {
    let items = place.parse::<Vec<Value>>()?;
    let error = || Error::input(format!("expected a list of {what}")).at(place);
    items.iter().all(fits).then(|| items.into()).ok_or_else(error)
}

fn integers(place: &Place) -> Result<Value> {
    list_of(place, "whole numbers", |item| plain(item).parse::<u128>().is_ok())
}

fn texts(place: &Place) -> Result<Value> {
    list_of(place, "strings", |item| item.is_string() || item.is_number())
}

fn anything(place: &Place) -> Result<Value> {
    place.parse()
}

/// A value as text, in which a number and the string of its digits are the same.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "None".into(),
        other => other.to_string(),
    }
}

/// An expected struct may leave out fields.
fn matches(expected: &Value, found: &Value) -> bool {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) => {
            expected.iter().all(|(key, it)| found.get(key).is_some_and(|found| matches(it, found)))
        }
        (Value::Array(expected), Value::Array(found)) => {
            expected.len() == found.len() && expected.iter().zip(found).all(|(a, b)| matches(a, b))
        }
        _ => plain(expected) == plain(found),
    }
}

/// Refuses a field that the answer does not have. A study's fields are known only once it has run.
fn check_names(expected: &Value, found: &Value, place: &Place) -> Result<()> {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) => {
            expected.iter().try_for_each(|(key, it)| {
                let names: Vec<_> = found.keys().map(String::as_str).collect();
                let misspelt = || unknown("field", key, &names).at(&place.locate(key));
                check_names(it, found.get(key).ok_or_else(misspelt)?, place)
            })
        }
        (Value::Array(expected), Value::Array(found)) => {
            expected.iter().zip(found).try_for_each(|(a, b)| check_names(a, b, place))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Expect {
    fields: Vec<(&'static str, Value)>,
    place: Option<Place>,
}

impl Expect {
    pub(super) fn read(place: Option<&Place>, query: &Query) -> Result<Self> {
        let kind = format!("field of a {}'s answer", query.name());
        let record = place.map(|place| place.record("Expect")).transpose()?;
        let mut fields = Vec::new();
        for (key, value) in record.iter().flat_map(|record| &record.fields) {
            let (name, read) =
                key.choose(&kind, fields_of(query).into_iter().map(|it| (it.0, it)))?;
            fields.push((name, read(value)?));
        }
        // A refuted strategy passes only where the scenario says that it should be.
        let says_so = fields.iter().any(|(name, _)| ["holds", "failure"].contains(name));
        if matches!(query, Query::Verify(_)) && !says_so {
            fields.push(("holds", true.into()));
        }
        Ok(Self { fields, place: place.cloned() })
    }

    pub(super) fn differences(&self, answer: &Value) -> Result<Vec<String>> {
        if let Some(place) = &self.place {
            self.fields
                .iter()
                .try_for_each(|(name, expected)| check_names(expected, &answer[name], place))?;
        }
        let differing =
            self.fields.iter().filter(|(name, expected)| !matches(expected, &answer[name]));
        let describe = |(name, expected): &(&str, Value)| {
            format!(
                "expected `{name}` to be {}, but it is {}",
                plain(expected),
                plain(&answer[name])
            )
        };
        Ok(differing.map(describe).collect())
    }
}
