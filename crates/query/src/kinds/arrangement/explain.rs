//! `explain`: the steps of reasoning, each with the clues that it uses.

use itertools::Itertools;
use outwit_arrange::{Fact, Reason, Step};
use outwit_input::Result;
use outwit_kit::counted;
use outwit_model::Problem;
use outwit_model::problem::Choice;
use outwit_registry::Answer;
use outwit_search::GENERIC;
use serde_json::{Value, json};

use super::filled;
use super::words::{assignment, clue_names, on_lines, some_of, value_json};
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::task::Context;
use crate::words::indented;

pub(super) const EXPLAIN: Question = Question {
    columns: &["outcome", "size", "cases"],
    term: Some("size"),
    expects: &[
        ("outcome", Expected::Outcome),
        ("size", Expected::Integer),
        ("cases", Expected::Integer),
        ("assignment", Expected::Anything),
    ],
    ..Question::new("explain", "The steps of reasoning, each with the clues that it uses", answer)
};

/// A sentence lists so many values, and so many facts.
const MOST_VALUES: usize = 9;
const MOST_FACTS: usize = 100;

fn answer(context: &Context) -> Result<Body> {
    let filling = filled(context);
    let (problem, steps) =
        (&filling.problem, outwit_arrange::explain(&filling.problem, context.cx.job)?);
    let solution = steps.last().is_none_or(|it| !it.facts.is_empty()).then(|| {
        let mut solution = vec![0; problem.unknowns.len()];
        steps.iter().flat_map(|it| &it.facts).for_each(|it| solution[it.unknown] = it.left[0]);
        solution
    });
    let numbers = |is_it: fn(&Step) -> bool| {
        steps.iter().positions(is_it).map(|it| (it + 1).to_string()).collect_vec()
    };
    let cases = numbers(|it| matches!(it.reason, Reason::Case(_) | Reason::Search));
    let picks = numbers(|it| it.reason == Reason::Free);
    let which = |numbers: &[String]| {
        let noun = if numbers.len() == 1 { "step" } else { "steps" };
        format!("{noun} {}", some_of(numbers.to_vec(), MOST_VALUES, "and"))
    };
    let length = counted(steps.len(), ["step", "steps"]);
    let sentence = match (&solution, picks.is_empty()) {
        (None, _) => format!("there is no solution, as is shown in {length}."),
        (Some(_), true) => format!("the only solution is found in {length}."),
        (Some(_), false) => format!("one of the solutions is found in {length}."),
    };
    let notes = [
        Some(if cases.is_empty() {
            "No cases had to be tried.".into()
        } else {
            format!("Cases had to be tried in {}.", which(&cases))
        }),
        (!picks.is_empty()).then(|| format!("The clues left a choice in {}.", which(&picks))),
    ];
    let width = steps.len().to_string().len();
    let lines = steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("{number:>width$}. {}", sentence_of(problem, step)))
        .join("\n");
    let picture = solution.as_ref().and_then(|it| filling.picture(it));
    let values =
        solution.as_ref().filter(|_| picture.is_none()).map(|it| indented(&on_lines(filling, it)));
    let fields = json!({
        "outcome": if solution.is_some() { "win" } else { "loss" },
        "assignment": solution.as_ref().map(|it| assignment(problem, it)),
        "size": steps.len(),
        "cases": cases.len(),
        "steps": steps.iter().map(|it| step_json(problem, it)).collect_vec(),
    });
    let details = values.into_iter().chain([lines]).join("\n\n");
    let body = Body {
        picture,
        details,
        notes: notes.into_iter().flatten().collect(),
        ..Body::new(sentence, fields)
    };
    Ok(body.credit(GENERIC, &Answer::search(())))
}

pub(super) fn step_json(problem: &Problem, step: &Step) -> Value {
    let fact = |Fact { unknown, left, .. }: &Fact| {
        let values = left
            .iter()
            .map(|&value| value_json(problem.value(Choice { unknown: *unknown, value })));
        (problem.name(*unknown), values.collect::<Value>())
    };
    let reason = match step.reason {
        Reason::Given => "given",
        Reason::OnlyValue => "only_value",
        Reason::OnlyPlace => "only_place",
        Reason::Clues => "clues",
        Reason::Case(_) => "case",
        Reason::Search => "search",
        Reason::Free => "free",
    };
    json!({
        "text": sentence_of(problem, step),
        "reason": reason,
        "clues": step.clues,
        "possible": step.facts.iter().map(fact).collect::<Value>(),
    })
}

pub(super) fn sentence_of(problem: &Problem, step: &Step) -> String {
    let (clues, facts) = (clue_names(&step.clues), facts(problem, &step.facts));
    match step.reason {
        _ if step.facts.is_empty() && step.clues.is_empty() => "An unknown has no values.".into(),
        Reason::Search if step.facts.is_empty() => {
            "A search of all the cases finds that none works.".into()
        }
        _ if step.facts.is_empty() => format!("Then {clues} cannot hold."),
        Reason::Given => format!("It is given that {facts}."),
        Reason::Clues => format!("By {clues}: {facts}."),
        Reason::Case(choice) => {
            format!("If {}, then {clues} cannot hold. So {facts}.", problem.show_choice(choice))
        }
        Reason::Free => format!("Take {facts}: {}.", why(step)),
        _ => format!("{facts}: {}.", why(step)),
    }
}

/// The reason for a step that settles one unknown.
pub(super) fn why(step: &Step) -> String {
    match (step.reason, step.clues.split_first()) {
        (Reason::OnlyPlace, Some((own, []))) => {
            format!("there is no other place for it in `{own}`")
        }
        (Reason::OnlyPlace, Some((own, others))) => {
            format!("there is no other place for it in `{own}`, because of {}", clue_names(others))
        }
        (Reason::OnlyValue, _) => {
            format!("its other values are ruled out by {}", clue_names(&step.clues))
        }
        (Reason::Search, _) => "a search of all the cases finds no other value".into(),
        (Reason::Free, _) => "the clues leave a choice here, and this leads to a solution".into(),
        (Reason::Case(_), _) => {
            format!("with its other value, {} cannot hold", clue_names(&step.clues))
        }
        _ => format!("it follows from {}", clue_names(&step.clues)),
    }
}

fn facts(problem: &Problem, facts: &[Fact]) -> String {
    let is_idle = |it: &&Fact| it.left == [0] && problem.is_flag(it.unknown);
    let (idle, told): (Vec<_>, Vec<_>) =
        facts.iter().partition(|it| facts.len() > MOST_VALUES && is_idle(it));
    let mut texts = told.iter().take(MOST_FACTS).map(|it| fact(problem, it)).collect_vec();
    texts.extend(
        (told.len() > MOST_FACTS)
            .then(|| format!("and so on for {} more", told.len() - MOST_FACTS)),
    );
    let idle = idle.iter().map(|it| problem.name(it.unknown).to_owned()).collect_vec();
    let verb = if idle.len() == 1 { "is" } else { "are" };
    texts.extend((!idle.is_empty()).then(|| format!("{} {verb} 0", some_of(idle, 3, "and"))));
    texts.join("; ")
}

fn fact(problem: &Problem, Fact { unknown, left, lost }: &Fact) -> String {
    let (name, choice) = (problem.name(*unknown), |value| Choice { unknown: *unknown, value });
    let phrases = |values: &[usize]| {
        let values = values.iter().map(|&it| problem.value(choice(it))).collect_vec();
        let runs = values.chunk_by(|a, b| a.number().is_some_and(|a| b.number() == Some(a + 1)));
        let phrase = |run: &[outwit_model::Value]| match run {
            [first, _, _, .., last] => vec![format!("from {first} to {last}")],
            _ => run.iter().map(ToString::to_string).collect(),
        };
        runs.flat_map(phrase).collect_vec()
    };
    match (&left[..], phrases(left), phrases(lost)) {
        (&[only], ..) => problem.show_choice(choice(only)),
        (_, left, lost) if left.len() <= lost.len() => {
            format!("{name} is {}", some_of(left, MOST_VALUES, "or"))
        }
        (_, _, lost) => format!("{name} is not {}", some_of(lost, MOST_VALUES, "or")),
    }
}
