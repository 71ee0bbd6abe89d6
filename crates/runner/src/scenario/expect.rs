//! A scenario's `expect`: typed as it is read, and then compared with the JSON answer.

use outwit_input::{Error, Place, Result, same_name, unknown};
use outwit_query::{Expected, Question, failure_name, outcome_name};
use outwit_registry::Fraction;
use serde::Deserialize;
use serde_json::Value;

const COMMON: &[(&str, Expected)] = &[
    ("engine", Expected::Text),
    ("method", Expected::Text),
    ("basis", Expected::Basis),
    ("rests_on", Expected::Texts),
];
const PLAY: &[(&str, Expected)] = &[
    ("length", Expected::OptionalInteger),
    ("start", Expected::Text),
    ("line", Expected::Anything),
    ("line_complete", Expected::Flag),
];

#[derive(Debug, Deserialize)]
enum Basis {
    Search,
    Theorem,
    Bound,
    Sample,
    Conjecture,
}

/// Reads one field's value as the JSON that it should equal.
fn read(expected: Expected, place: &Place) -> Result<Value> {
    let place = &place.without_some();
    let wrong = |what: &str| Error::input(format!("expected {what}")).at(place);
    let list_of = |what: &str, fits: fn(&Value) -> bool| {
        let list = place.value()?;
        let is_right = list.as_array().is_some_and(|items| items.iter().all(fits));
        if is_right { Ok(list) } else { Err(wrong(&format!("a list of {what}"))) }
    };
    Ok(match expected {
        Expected::Text => place.parse::<String>()?.into(),
        Expected::Flag => place.parse::<bool>()?.into(),
        Expected::Outcome => outcome_name(place.parse()?).into(),
        Expected::Failure => failure_name(place.parse()?).into(),
        Expected::Basis => format!("{:?}", place.parse::<Basis>()?).to_lowercase().into(),
        Expected::OptionalInteger if place.text().eq_ignore_ascii_case("None") => Value::Null,
        Expected::Integer | Expected::OptionalInteger => place
            .digits()
            .filter(|it| !it.starts_with('-'))
            .ok_or_else(|| wrong("a whole number"))?
            .into(),
        Expected::Integers => list_of("whole numbers", |item| plain(item).parse::<u128>().is_ok())?,
        Expected::Texts => list_of("strings", |item| item.is_string() || item.is_number())?,
        Expected::Number if place.text().eq_ignore_ascii_case("None") => Value::Null,
        Expected::Number if place.text().parse::<f64>().is_ok() => place.text().into(),
        Expected::Number | Expected::Anything => place.value()?,
    })
}

/// A value as text, in which a number and the string of its digits are the same.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "None".into(),
        other => other.to_string(),
    }
}

/// Whether a number from chance is this fraction, or this decimal to as many places as it has.
fn is_number(written: &str, found: &Value) -> bool {
    let (Some((_, places)), Ok(value)) = (written.split_once('.'), written.parse::<f64>()) else {
        let in_lowest_terms = written.replace(' ', "").parse::<Fraction>().map(|it| it.to_string());
        return found["exact"] == in_lowest_terms.unwrap_or(written.into());
    };
    let (places, power) = places.split_once(['e', 'E']).unwrap_or((places, "0"));
    let slack = 0.500_001 * 10f64.powf(power.parse().unwrap_or(0.0) - places.len() as f64);
    ["low", "high"]
        .iter()
        .all(|end| found[end].as_f64().is_some_and(|it| (it - value).abs() <= slack))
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
        (Value::String(_) | Value::Number(_), Value::Object(_)) => {
            is_number(&plain(expected), found)
        }
        (Value::String(word), Value::Bool(flag)) => same_name(word, &flag.to_string()),
        (Value::String(digits), Value::Number(float)) if float.is_f64() => {
            digits.parse::<i32>().is_ok_and(|whole| float.as_f64() == Some(whole.into()))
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
    pub(super) fn read(
        place: Option<&Place>,
        question: &Question,
        has_strategy: bool,
    ) -> Result<Self> {
        let kind = format!("field of a {}'s answer", question.name);
        let known = [question.expects, if question.has_play { PLAY } else { &[] }, COMMON].concat();
        let record = place.map(|place| place.record("Expect")).transpose()?;
        let mut fields = Vec::new();
        for (key, value) in record.iter().flat_map(|record| &record.fields) {
            let (name, expected) = key.choose(&kind, known.iter().map(|&it| (it.0, it)))?;
            fields.push((name, read(expected, value)?));
        }
        // A refuted strategy passes only where the scenario says that it should be.
        let says_so = fields.iter().any(|(name, _)| ["holds", "failure"].contains(name));
        if has_strategy && ["verify", "explain"].contains(&question.name) && !says_so {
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
