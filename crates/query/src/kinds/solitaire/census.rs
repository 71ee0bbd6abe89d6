//! `census`: how many positions need 0, 1, 2… moves.

use itertools::Itertools;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::Census;
use serde_json::json;

use crate::json::exact_json;
use crate::question::{Expected, Question};
use crate::report::{Body, Chart};
use crate::task::Context;
use crate::words::indented;

pub(super) const CENSUS: Question = Question {
    columns: &["diameter", "states", "histogram"],
    term: Some("diameter"),
    expects: &[
        ("histogram", Expected::Integers),
        ("states", Expected::Integer),
        ("diameter", Expected::Integer),
        ("hardest", Expected::Texts),
    ],
    ..Question::new("census", "How many positions need 0, 1, 2… moves, and the hardest", answer)
};

fn answer(context: &Context) -> Result<Body> {
    let Context { instance, cx, .. } = context;
    let (engine, answer) = instance.engines.ask_all(cx, |engine| engine.census(cx))?;
    let Census { histogram, hardest, .. } = &answer.value;
    let (states, diameter) = (histogram.iter().sum::<u64>(), histogram.len().saturating_sub(1));
    let last = histogram.last().copied().unwrap_or(0);
    let sentence = format!(
        "{} can be solved, each in at most {}; {} that many.",
        counted(states, ["position", "positions"]),
        context.length(diameter),
        counted(last, ["needs", "need"])
    );
    let fields =
        json!({"histogram": histogram, "states": states, "diameter": diameter, "hardest": hardest});
    let shown = hardest.len() as u64;
    let which = if shown < last { format!("first {shown} of the ") } else { String::new() };
    let note = format!("The {which}hardest:\n{}", indented(&hardest.join("\n")));
    let unit = instance.entry.words.unit[1];
    let bar = |(moves, &count): (usize, &u64)| (moves.to_string(), count as f64, count.to_string());
    let bars = histogram.iter().enumerate().map(bar).collect();
    let body = Body {
        details: format!("{}\n\n{note}", table(histogram, unit)),
        chart: Some(Chart { axis: unit.into(), measure: "positions", bars, note }),
        ..Body::new(sentence, exact_json(fields))
    };
    Ok(body.credit(engine, &answer))
}

fn table(histogram: &[u64], unit: &str) -> String {
    const BAR: u128 = 40;
    let largest = histogram.iter().copied().max().unwrap_or(1).max(1);
    let (left, right) = (unit.chars().count(), largest.to_string().len().max("positions".len()));
    let rows = histogram.iter().enumerate().map(|(moves, &count)| {
        let bar = "#".repeat((u128::from(count) * BAR).div_ceil(largest.into()) as usize);
        format!("{moves:>left$}  {count:>right$}  {bar}")
    });
    format!("{unit}  {:>right$}\n{}", "positions", rows.format("\n"))
}
