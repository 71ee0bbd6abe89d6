//! `solve`: a solution and whether it is the only one, or why there is none.

use outwit_arrange::{Filling, Solved};
use outwit_input::Result;
use outwit_registry::{Answer, Basis};
use serde_json::json;

use super::words::{assignment, extreme, on_lines, value_json};
use super::{credited, exhaustively, filled, why_not};
use crate::draw::draw;
use crate::json::extend;
use crate::question::flags::OUTCOME_ONLY;
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::task::Context;
use crate::words::indented;

pub(super) const SOLVE: Question = Question {
    flags: &[OUTCOME_ONLY],
    columns: &["outcome", "basis", "unique", "value"],
    term: Some("value"),
    expects: &[
        ("outcome", Expected::Outcome),
        ("assignment", Expected::Anything),
        ("unique", Expected::Flag),
        ("second", Expected::Anything),
        ("value", Expected::Anything),
        ("conflict", Expected::Texts),
        ("conflict_minimal", Expected::Flag),
        ("colouring", Expected::Anything),
    ],
    ..Question::new(
        "solve",
        "A solution and whether it is the only one, or why there is none",
        answer,
    )
};

fn answer(context: &Context) -> Result<Body> {
    let (filling, is_brief) = (filled(context), context.request.has(OUTCOME_ONLY));
    let solved = match exhaustively(context)? {
        Some(all) => {
            let (solution, second) = (all.first().cloned(), all.get(1).cloned());
            let is_unique = solution.as_ref().map(|_| second.is_none());
            Solved { solution, second, is_unique, is_best: true, method: "" }
        }
        None => outwit_arrange::solve(&filling.problem, !is_brief, context.cx.job)?,
    };
    let mut fields = json!({
        "outcome": "loss", "assignment": null, "unique": null, "second": null, "value": null,
        "conflict": null, "conflict_minimal": null, "colouring": null,
    });
    let body = match &solved.solution {
        Some(solution) => found(filling, solution, &solved, is_brief),
        None if is_brief => Body::new("there is no solution.", json!({})),
        None => why_not::answer(&filling.problem, context.cx.job)?,
    };
    extend(&mut fields, body.fields);
    let basis = if solved.is_best { Basis::Search } else { Basis::Bound };
    Ok(credited(Body { fields, ..body }, context, Answer::new(basis, ()).method(solved.method)))
}

fn found(filling: &Filling, solution: &[usize], solved: &Solved, is_brief: bool) -> Body {
    let problem = &filling.problem;
    let (value, extreme) = (problem.score(solution), extreme(problem));
    let sentence = match (value, solved.is_unique) {
        (None, Some(true)) => "there is exactly one solution.".into(),
        (None, Some(false)) => "there is a solution, and more than one.".into(),
        (None, None) => "there is a solution.".into(),
        (Some(value), _) if !solved.is_best => {
            format!("the {extreme} value found is {value}. It is not proved to be the {extreme}.")
        }
        (Some(value), Some(true)) => {
            format!("the {extreme} value is {value}, and just one solution has it.")
        }
        (Some(value), Some(false)) => {
            format!("the {extreme} value is {value}, and several solutions have it.")
        }
        (Some(value), None) => format!("the {extreme} value is {value}."),
    };
    let fields = json!({
        "outcome": "win",
        "assignment": assignment(problem, solution),
        "unique": solved.is_unique,
        "second": solved.second.as_ref().map(|it| assignment(problem, it)),
        "value": value.map(|it| value_json(it.into())),
    });
    let picture = filling.picture(solution);
    let first = picture.is_none().then(|| indented(&on_lines(filling, solution)));
    let second = solved.second.as_ref().map(|second| {
        let shown =
            filling.picture(second).map_or_else(|| on_lines(filling, second), |it| draw(&it));
        format!("Another:\n{}", indented(&shown))
    });
    let is_cut_short = solved.is_best && solved.is_unique.is_none() && !is_brief;
    Body {
        picture,
        details: first.into_iter().chain(second).collect::<Vec<_>>().join("\n\n"),
        notes: Vec::from_iter(
            is_cut_short
                .then(|| "The budget ran out before it was known whether there is another.".into()),
        ),
        ..Body::new(sentence, fields)
    }
}
