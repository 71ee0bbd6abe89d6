//! One field of some answers, as the values of a table.

use itertools::Itertools;
use outwit_input::{Error, Result, Text, same_name, unknown};
use outwit_pattern::Value;
use serde_json::{Value as Json, json};

use crate::question::Question;

/// The fields that say who wins.
const VERDICTS: [&str; 2] = ["outcome", "holds"];
/// The fields that list moves, any of which will do.
const ADVICE: [&str; 2] = ["best", "winning_moves"];

pub(super) fn is_advice(field: &str) -> bool {
    ADVICE.contains(&field)
}

/// Follows a name such as `length`, `result.period` or `scores[1]`.
fn follow<'a>(answer: &'a Json, field: &str) -> Option<&'a Json> {
    field.split(['.', '[', ']']).filter(|it| !it.is_empty()).try_fold(answer, |json, step| {
        match json {
            Json::Array(items) => items.get(step.parse::<usize>().ok()?),
            _ => json.as_object()?.iter().find(|it| same_name(it.0, step)).map(|it| it.1),
        }
    })
}

/// The simplest fraction that rounds to a long decimal, if it is far simpler; else the decimal.
fn unrounded(text: &str) -> Option<Value> {
    let places = text.split_once('.').map_or(0, |it| it.1.len()).min(13) as i32;
    let number = text.parse::<f64>().ok().filter(|it| places >= 6 && it.abs() < 1e6);
    let error = 10f64.powi(-places) * number.map_or(1.0, |it| it.abs().max(1.0));
    let fits = |&below: &i64| {
        number.is_some_and(|it| (it - (it * below as f64).round() / below as f64).abs() <= error)
    };
    let below = (1..=(0.03 / error.sqrt()) as i64).take_while(|_| number.is_some()).find(fits);
    match below.zip(number) {
        Some((below, number)) => {
            Value::number(&format!("{:.0}/{below}", (number * below as f64).round()))
        }
        None => Value::number(text),
    }
}

fn value(json: &Json) -> Option<Value> {
    match json {
        Json::Null => None,
        Json::Bool(truth) => Some((*truth).into()),
        Json::Number(number) if number.is_f64() => unrounded(&number.as_f64()?.to_string()),
        Json::Number(number) => Value::number(&number.to_string()),
        Json::String(text) => Some(unrounded(text).unwrap_or_else(|| text.as_str().into())),
        // Of scores, the first player's.
        Json::Array(items) if items.iter().all(Json::is_object) => value(items.first()?),
        Json::Array(items) => items.iter().map(value).collect(),
        Json::Object(_) => value(json.get("exact")?),
    }
}

/// What is right in an answer: nothing, one value, or several moves.
pub(super) fn values(answer: &Json, field: &str) -> Vec<Value> {
    let is_exact = answer["basis"] != "bound" || VERDICTS.contains(&field);
    // A move such as `007` or `2/4` must keep its text.
    let as_move = |json: &Json| {
        value(json)
            .filter(|it| json.as_str().is_none_or(|text| it.to_string() == text))
            .or(json.as_str().map(Value::from))
    };
    match follow(answer, field).filter(|_| is_exact) {
        Some(Json::Array(moves)) if is_advice(field) => moves.iter().filter_map(as_move).collect(),
        found => found.and_then(value).into_iter().collect(),
    }
}

/// Whether there is no such thing in an answer, and not only no exact value for it.
pub(super) fn lacks(answer: &Json, field: &str) -> bool {
    follow(answer, field).is_none_or(Json::is_null)
}

pub(super) fn varies<'a>(answers: impl Iterator<Item = &'a Json>, field: &str) -> bool {
    !answers.flat_map(|it| values(it, field)).all_equal()
}

/// The fields to try for the answers to a question.
pub(super) fn usual(question: &'static Question) -> impl Iterator<Item = &'static str> {
    let means = ["payoff", "mean", "chance", "mean_length"].into_iter();
    question.term.into_iter().chain(means.filter(|mean| question.columns.contains(mean)))
}

/// The field that was asked for; or else the outcome if it varies, or the first of `usual` that
/// does, or that has a value.
pub(super) fn choose<'a>(
    answers: impl Iterator<Item = &'a Json> + Clone,
    asked: Option<&Text>,
    usual: &[&str],
) -> Result<String> {
    let names =
        answers.clone().take(100).filter_map(Json::as_object).flat_map(|it| it.keys()).unique();
    let names = names.map(String::as_str).collect_vec();
    if let Some(asked) = asked {
        let own = names.iter().find(|it| same_name(it, &asked.value)).map(|it| (*it).to_owned());
        return match own {
            Some(own) => Ok(own),
            None if answers.clone().any(|it| follow(it, &asked.value).is_some()) => {
                Ok(asked.value.clone())
            }
            None => Err(unknown("field", &asked.value, &names).at(&asked.place)),
        };
    }
    let varying = VERDICTS.iter().chain(usual).find(|it| varies(answers.clone(), it));
    let mut others =
        usual.iter().chain(&VERDICTS).chain(names.first().filter(|_| names.len() == 1));
    let field = varying
        .or_else(|| others.find(|field| answers.clone().any(|it| !values(it, field).is_empty())));
    let unclear = || {
        Error::input("these answers have no one main number")
            .help_with_option("name a field with", "field")
    };
    field.map(|it| (*it).to_owned()).ok_or_else(unclear)
}

/// What a sentence calls the field.
pub(super) fn subject(field: &str) -> String {
    match field {
        "grundy" => "the Grundy value".into(),
        "scores" => "the first player's score".into(),
        "states" => "the number of states".into(),
        "mean" | "mean_length" | "chance" | "length" | "count" | "size" | "payoff" | "outcome"
        | "value" => {
            format!("the {}", field.replace('_', " "))
        }
        _ if is_advice(field) => "the best move".into(),
        "a(n)" => field.into(),
        _ => format!("`{field}`"),
    }
}

/// A value in the form that JSON answers have.
pub(super) fn to_json(value: &Value) -> Json {
    match value {
        Value::Int(number) => crate::json::exact_json((*number).into()),
        Value::Truth(truth) => (*truth).into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Big(_) if !value.is_whole() => {
            let near = value.roughly().unwrap_or_default().clamp(f64::MIN, f64::MAX);
            let slack = (near.abs() * 1e-11).max(f64::MIN_POSITIVE);
            json!({"exact": value.to_string(), "low": near - slack, "high": near + slack})
        }
        _ => value.to_string().into(),
    }
}
