//! The best strategy that a search has found, where that may not be the best there is.

use itertools::Itertools;
use outwit_engine::Quantity;
use outwit_kit::counted;
use outwit_proof::{ANYTHING, Written};
use outwit_registry::{Incumbent, Known};
use serde_json::json;

use crate::diagnosis::with_flag;
use crate::json::extend;
use crate::numbers::{counted_number, number_json, number_text};
use crate::question::flags::MAX_ROUNDS;
use crate::questions::opening::OPENING;
use crate::report::Body;
use crate::task::Context;

pub(crate) fn written(strategy: &Incumbent) -> Written {
    let case = |(seen, mv, next): &(Option<String>, String, usize)| {
        (seen.as_deref().unwrap_or(ANYTHING).to_owned(), (mv.as_str().into(), *next))
    };
    Written::Graph(strategy.graph.iter().map(|node| node.iter().map(case).collect()).collect())
}

/// The text of its strategy file, if there is one.
pub(crate) fn file(known: &Known) -> Option<String> {
    known.strategy.as_deref().map(|strategy| written(strategy).to_ron(""))
}

/// Adds it to the answer of a job that was stopped for this `reason`, with its bounds.
pub(crate) fn add(body: &mut Body, known: &Known, reason: &str, unit: [&str; 2]) {
    let Some(strategy) = known.strategy.as_deref() else { return };
    let (opening, weight) = (&strategy.graph[0][0].1, strategy.lengths.iter().map(|it| it.1).sum());
    let longest = strategy.lengths.last().map_or(0, |&(length, _)| length);
    let (achieves, floor, fields) = match known.total_at_least {
        Some(floor) => {
            let mean = Quantity::share(strategy.total(), weight);
            let least = Quantity::share(floor, weight).up_to(&mean);
            let fields = json!({
                "chance": number_json(&Quantity::share(1, 1)),
                "mean_length": number_json(&least),
                "strategy_mean": number_json(&mean),
            });
            let takes = format!("takes {} on average", counted_number(&mean, unit));
            (takes, format!("The least mean is {}.", number_text(&least)), fields)
        }
        None => {
            let wins = format!("wins within {}", counted(longest, unit));
            (wins, known.summary.clone(), json!({"length": longest}))
        }
    };
    body.sentence = format!(
        "the best strategy so far opens with {opening} and {achieves}. It is not proved best: {reason}."
    );
    let question = if known.total_at_least.is_some() { "odds" } else { "explain" };
    let saving =
        format!("It is the field `strategy`, and `{question} --format ron` prints it as a file.");
    body.notes = vec![[floor, saving].iter().join("\n")];
    body.strategy = file(known);
    extend(&mut body.fields, fields);
    body.fields["strategy"] = body.strategy.clone().into();
}

/// A question about that strategy that is far cheaper than whether it is the best.
pub(crate) fn advice(context: &Context, known: &Known) -> Vec<String> {
    let cheaper = known.strategy.as_deref().and_then(|Incumbent { graph, lengths }| {
        let (flag, value, advice) = match known.total_at_least {
            Some(_) => (OPENING, graph[0][0].1.clone(), "Ask for the best after this opening"),
            None => (MAX_ROUNDS, lengths.last()?.0.to_string(), "Ask only for one as good"),
        };
        with_flag(context, flag, Some(value), advice)
    });
    Vec::from_iter(cheaper)
}
