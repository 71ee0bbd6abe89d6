//! The pieces that JSON answers are made of.

use outwit_registry::{BigUint, Failure, Known, Limit, Outcome, Side};
use serde_json::{Value, json};

/// The `version` of every JSON object. Fields may be added without changing it.
pub const JSON_VERSION: u32 = 1;

/// The greatest integer that every JSON reader takes exactly.
const EXACT: u64 = 1 << 53;

/// A number, or past 2^53 its digits.
pub(crate) fn integer(number: &BigUint) -> Value {
    let small = u64::try_from(number).ok().filter(|&number| number <= EXACT);
    small.map_or_else(|| number.to_string().into(), Value::from)
}

/// The value with each integer past 2^53 turned into its digits.
pub(crate) fn exact_json(value: Value) -> Value {
    match value {
        Value::Number(n) if n.as_i128().is_some_and(|n| n.unsigned_abs() > EXACT.into()) => {
            n.to_string().into()
        }
        Value::Array(items) => items.into_iter().map(exact_json).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, it)| (key, exact_json(it))).collect()
        }
        other => other,
    }
}

/// What JSON calls an outcome.
pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
        Outcome::Draw => "draw",
    }
}

/// What JSON and users call a seat.
pub(crate) fn side_name(side: Side) -> &'static str {
    if side == Side::First { "first" } else { "second" }
}

/// What JSON calls a failure.
pub fn failure_name(failure: Failure) -> &'static str {
    match failure {
        Failure::IllegalMove => "illegal_move",
        Failure::Loss => "loss",
        Failure::Draw => "draw",
        Failure::Loop => "loop",
        Failure::TooLong => "too_long",
        _ => "gave_up",
    }
}

pub(crate) fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (object, more) {
        fields.extend(more);
    }
}

/// The fields of a job that was stopped.
pub fn stopped_json(limit: &Limit, known: &Known) -> Value {
    let stopped = match limit {
        Limit::Time => "time",
        Limit::Memory(_) => "memory",
        Limit::Cancelled => "interrupted",
        _ => "too_large",
    };
    let mut fields = json!({"version": JSON_VERSION, "stopped": stopped, "known": known.summary});
    if let Some(at_least) = known.at_least {
        fields["at_least"] = at_least.into();
    }
    if !known.histogram.is_empty() {
        fields["histogram_so_far"] = known.histogram.clone().into();
    }
    exact_json(fields)
}
