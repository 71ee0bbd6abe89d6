//! Solutions and clues as text and as JSON.

use itertools::Itertools;
use outwit_arrange::Filling;
use outwit_model::problem::Choice;
use outwit_model::{Problem, Value};
use serde_json::json;

use crate::json::exact_json;
use crate::words::in_words;

/// Where a model has more flags than this, text leaves out those that are 0.
const FEW_FLAGS: usize = 12;
const WIDTH: usize = 88;

pub(super) fn value_json(value: Value) -> serde_json::Value {
    exact_json(value.number().map_or_else(|| json!(value.to_string()), |number| json!(number)))
}

fn choices(solution: &[usize]) -> impl Iterator<Item = Choice> {
    solution.iter().enumerate().map(|(unknown, &value)| Choice { unknown, value })
}

/// The value of each unknown, by its name.
pub(super) fn assignment(problem: &Problem, solution: &[usize]) -> serde_json::Value {
    choices(solution).map(|it| (problem.name(it.unknown), value_json(problem.value(it)))).collect()
}

/// Each unknown with its value, and a last word on the flags that were left out.
fn listed(problem: &Problem, solution: &[usize]) -> Vec<String> {
    let is_brief = (0..solution.len()).filter(|&it| problem.is_flag(it)).count() > FEW_FLAGS;
    let (idle, told): (Vec<_>, Vec<_>) =
        choices(solution).partition(|&it| is_brief && problem.is_idle(it));
    let rest =
        (!idle.is_empty()).then(|| if told.is_empty() { "all 0" } else { "the rest 0" }.into());
    told.into_iter().map(|it| problem.show_choice(it)).chain(rest).collect()
}

pub(super) fn on_a_line(filling: &Filling, solution: &[usize]) -> String {
    filling.shown(solution).unwrap_or_else(|| listed(&filling.problem, solution).join(", "))
}

pub(super) fn on_lines(filling: &Filling, solution: &[usize]) -> String {
    filling.shown(solution).unwrap_or_else(|| wrapped(listed(&filling.problem, solution)))
}

/// Side by side, with none broken.
pub(super) fn wrapped(items: Vec<String>) -> String {
    let join =
        |line: String, item: String| match line.chars().count() + item.chars().count() < WIDTH {
            true => Ok(format!("{line}, {item}")),
            false => Err((line + ",", item)),
        };
    items.into_iter().coalesce(join).join("\n")
}

/// As in "a, b and c", or with more than `most`, "a, b and 7 more".
pub(super) fn some_of(mut items: Vec<String>, most: usize, conjunction: &str) -> String {
    if items.len() > most {
        let more = format!("{} more", items.len() - (most - 1));
        items.splice(most - 1.., [more]);
    }
    in_words(items.into_iter(), conjunction)
}

pub(super) fn clue_names(names: &[String]) -> String {
    const MOST: usize = 8;
    some_of(names.iter().map(|name| format!("`{name}`")).collect(), MOST, "and")
}

/// As in "least", where the goal is to be made small.
pub(super) fn extreme(problem: &Problem) -> &'static str {
    if problem.goal.is_some_and(|it| it.is_maximum) { "greatest" } else { "least" }
}
