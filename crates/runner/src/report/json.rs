//! A report as one JSON object.

use outwit_registry::host::{Entry, Genre};
use outwit_registry::{Basis, BigUint, Failure, Known, Limit, Outcome, Side};
use serde_json::{Map, Value, json};

use super::{Body, Game, Report, Story, Timing};
use crate::input::Param;

/// The `version` of every JSON object. Fields may be added without changing it.
pub const JSON_VERSION: u32 = 1;

/// The greatest integer that every JSON reader takes exactly.
const EXACT: u64 = 1 << 53;

/// A number, or past 2^53 its digits.
fn integer(number: &BigUint) -> Value {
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

pub(crate) fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
        Outcome::Draw => "draw",
    }
}

pub(crate) fn failure_name(failure: Failure) -> &'static str {
    match failure {
        Failure::IllegalMove => "illegal_move",
        Failure::Loss => "loss",
        Failure::Draw => "draw",
        Failure::Loop => "loop",
        Failure::TooLong => "too_long",
        _ => "gave_up",
    }
}

/// The fields that open every object about a puzzle, followed by those of `rest`.
pub fn heading_json(
    question: &str,
    entry: &Entry,
    params: &[Param],
    side: Side,
    rest: Value,
) -> Value {
    let params: Map<_, _> = params.iter().map(|it| (it.name.to_owned(), it.json.clone())).collect();
    let mut object = json!({
        "version": JSON_VERSION, "question": question, "puzzle": entry.name, "params": params,
    });
    if entry.genre == Genre::Duel {
        object["side"] = if side == Side::First { "first" } else { "second" }.into();
    }
    extend(&mut object, rest);
    object
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (object, more) {
        fields.extend(more);
    }
}

fn story_fields(story: &Story) -> Value {
    let chosen = |text: &String| if text.is_empty() { Value::Null } else { text.clone().into() };
    let rounds =
        story.line.iter().map(|(mv, reply)| json!({"move": chosen(mv), "reply": chosen(reply)}));
    let illegal = story.illegal_move.iter().filter(|_| story.line_is_complete());
    let line: Vec<_> = rounds.chain(illegal.map(|mv| json!({"move": mv, "reply": null}))).collect();
    json!({"start": story.steps[0].state, "line": line, "line_complete": story.line_is_complete()})
}

fn failure_fields(game: &Game) -> Value {
    let optional = [
        ("failure", game.failure.map(|failure| failure_name(failure).into())),
        ("loop_from", game.story.loop_from.map(Value::from)),
        ("reason", game.reason.clone().map(Value::from)),
        ("replay", game.replay.clone().map(Value::from)),
    ];
    optional.into_iter().filter_map(|(key, value)| Some((key, value?))).collect::<Value>()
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

impl Report {
    /// The answer as the contract's JSON object.
    pub fn json(&self) -> Value {
        let basis = match &self.basis {
            Basis::Search => json!({"basis": "search"}),
            Basis::Theorem(name) => json!({"basis": "theorem", "theorem": name}),
            Basis::Bound => json!({"basis": "bound"}),
            _ => json!({"basis": "sample"}),
        };
        let engine = json!({"engine": self.engine});
        let mut object = heading_json(self.question, self.entry, &self.params, self.side, engine);
        extend(&mut object, basis);
        extend(&mut object, self.body_fields());
        if let Body::Verify(game) | Body::Trace(game) = &self.body {
            extend(&mut object, failure_fields(game));
        }
        extend(&mut object, self.story().map(story_fields).unwrap_or_default());
        extend(&mut object, json!({"summary": self.sentence(), "notes": self.notes}));
        object
    }

    fn body_fields(&self) -> Value {
        match &self.body {
            Body::Solve(solved) => {
                let length = solved.length.as_ref().map(integer);
                let mut fields = json!({"outcome": outcome_name(solved.outcome), "length": length});
                if let Some(at_least) = &solved.at_least {
                    fields["at_least"] = integer(at_least);
                }
                match solved.timing {
                    Timing::InTime => {}
                    Timing::TooLong(_) => fields["failure"] = failure_name(Failure::TooLong).into(),
                    Timing::Unsettled => fields["outcome"] = Value::Null,
                }
                if let Some(moves) = &solved.winning_moves {
                    fields["winning_moves"] = moves.iter().map(|(mv, _)| mv.clone()).collect();
                }
                fields
            }
            Body::Verify(game) => {
                let holds = game.failure.is_none();
                json!({"holds": holds, "length": holds.then(|| integer(&game.length))})
            }
            Body::Trace(game) => {
                let is_duel = self.entry.genre == Genre::Duel;
                let outcome = match game.failure {
                    None => Outcome::Win,
                    Some(Failure::Draw) => Outcome::Draw,
                    Some(Failure::Loop | Failure::TooLong) if is_duel => Outcome::Draw,
                    Some(_) => Outcome::Loss,
                };
                let outcome = game.finished.then(|| outcome_name(outcome));
                json!({"outcome": outcome, "length": integer(&game.length)})
            }
            Body::Census(census) => exact_json(json!({
                "histogram": census.histogram,
                "states": census.histogram.iter().sum::<u64>(),
                "diameter": census.histogram.len().saturating_sub(1),
                "hardest": census.hardest,
            })),
            Body::Count(count) => json!({"count": count.to_string()}),
            Body::Study(finding) => json!({"result": exact_json(finding.result.clone())}),
            Body::Stopped(limit, known) => stopped_json(limit, known),
        }
    }
}
