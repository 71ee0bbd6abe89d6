//! `count`: how many shortest solutions there are.

use outwit_input::Result;
use outwit_registry::{BigUint, Engine};
use outwit_search::Portfolio;
use serde_json::json;

use super::{require_one_start, shortest};
use crate::question::flags::{MAX_ROUNDS, START};
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::task::Context;

pub(super) const COUNT: Question = Question {
    flags: &[START, MAX_ROUNDS],
    columns: &["count"],
    term: Some("count"),
    expects: &[("count", Expected::Integer)],
    ..Question::new(
        "count",
        "How many solutions there are; where they differ in length, the shortest",
        answer,
    )
};

fn answer(context: &Context) -> Result<Body> {
    require_one_start(context, "a count")?;
    let (Context { instance, cx, .. }, ask) = (context, context.ask());
    let (engine, mut answer) = instance.engines.ask_all(cx, |it| it.count(cx, &ask))?;
    // An own engine may ignore the limit on length.
    if let Some(most) = ask.max_length.filter(|_| !instance.engines.is_generic(engine)) {
        let least = Portfolio::new(&instance.entry, None).solve(cx, &ask)?.value.length;
        if least.is_none_or(|length| length > most.into()) {
            answer.value = BigUint::ZERO;
        }
    }
    let (count, shortest) = (&answer.value, shortest(context));
    let sentence = match count.bits() {
        0 => format!("there is no solution{}.", context.within()),
        1 => format!("there is 1 {shortest}solution."),
        _ => format!("there are {count} {shortest}solutions."),
    };
    Ok(Body::new(sentence, json!({"count": count.to_string()})).credit(engine, &answer))
}
