//! `count` and `solutions`: of all the solutions, or with a goal of the best.

use outwit_arrange::Count;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::{Answer, BigUint, Stop};
use serde_json::json;

use super::words::{assignment, extreme, on_a_line, value_json};
use super::{credited, exhaustively, filled};
use crate::question::flags::LIMIT;
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::task::{Context, Row};

pub(super) const COUNT: Question = Question {
    columns: &["count", "up_to_symmetry"],
    term: Some("count"),
    expects: &[
        ("count", Expected::Integer),
        ("up_to_symmetry", Expected::OptionalInteger),
        ("value", Expected::Anything),
    ],
    ..Question::new("count", "How many solutions there are; with a goal, how many are best", count)
};

pub(super) const SOLUTIONS: Question = Question {
    flags: &[LIMIT],
    columns: &["listed", "complete"],
    term: Some("listed"),
    expects: &[
        ("listed", Expected::Integer),
        ("complete", Expected::Flag),
        ("value", Expected::Anything),
        ("solutions", Expected::Anything),
    ],
    streams: true,
    ..Question::new("solutions", "Those solutions, one a line", solutions)
};

/// One answer holds so many values. Solutions that are told one by one have no limit.
const MOST_GATHERED: usize = 4_000_000;

/// As in " with the least value, 34", where there is a goal.
fn with_value(context: &Context, value: Option<i64>) -> String {
    let extreme = extreme(&filled(context).problem);
    value.map(|value| format!(" with the {extreme} value, {value}")).unwrap_or_default()
}

fn count(context: &Context) -> Result<Body> {
    let problem = &filled(context).problem;
    let Count { total, value, classes, method } = match exhaustively(context)? {
        Some(all) => {
            let value = all.first().and_then(|it| problem.score(it));
            Count { total: all.len().into(), value, classes: None, method: "" }
        }
        None => outwit_arrange::count(problem, context.cx.job)?,
    };
    let best = with_value(context, value);
    let distinct =
        classes.as_ref().map(|it| format!(", or {} up to symmetry", it.count)).unwrap_or_default();
    let sentence = match total.bits() {
        0 => "there is no solution.".into(),
        1 => format!("there is 1 solution{best}."),
        _ => format!("there are {total} solutions{best}{distinct}."),
    };
    let fields = json!({
        "count": total.to_string(),
        "up_to_symmetry": classes.as_ref().map(|it| it.count.to_string()),
        "value": value.map(|it| value_json(it.into())),
    });
    let is_trusted = classes.is_some_and(|it| !it.is_confirmed && total != BigUint::ZERO);
    let body = Body {
        rests_on: Vec::from_iter(is_trusted.then_some("symmetry")),
        ..Body::new(sentence, fields)
    };
    Ok(credited(body, context, Answer::search(()).method(method)))
}

fn solutions(context: &Context) -> Result<Body> {
    let (filling, limit) = (filled(context), context.request.number(LIMIT));
    let (mut count, mut has_more, mut value, mut gathered) = (0, false, None, Vec::new());
    let mut visit = |solution: &[usize]| {
        value = filling.problem.score(solution);
        has_more = limit == Some(count);
        if has_more {
            return Ok(false);
        }
        count += 1;
        let fields = json!({"number": count, "assignment": assignment(&filling.problem, solution)});
        let row = Row { text: on_a_line(filling, solution), fields };
        match context.listener {
            Some(listener) => listener(row)?,
            None if gathered.len() * solution.len() < MOST_GATHERED => gathered.push(row),
            None => {
                return Err(Stop::too_large(format!(
                    "one answer holds {MOST_GATHERED} values; give a limit"
                )));
            }
        }
        Ok(true)
    };
    match exhaustively(context)? {
        Some(all) => _ = all.iter().map(|it| visit(it)).find(|it| *it != Ok(true)).transpose()?,
        None => outwit_arrange::solutions(&filling.problem, context.cx.job, &mut visit)?,
    }
    let (solutions, best) = (counted(count, ["solution", "solutions"]), with_value(context, value));
    let sentence = match (count, has_more) {
        (_, true) => format!("the first {solutions}{best}; there are more."),
        (0, _) => "there is no solution.".into(),
        _ => format!("{solutions} in all{best}."),
    };
    let (lines, rows): (Vec<_>, Vec<_>) =
        gathered.into_iter().map(|it| (it.text, it.fields)).unzip();
    let value = value.map(|it| value_json(it.into()));
    let fields = json!({"listed": count, "complete": !has_more, "value": value, "solutions": rows});
    Ok(credited(
        Body { details: lines.join("\n"), ..Body::new(sentence, fields) },
        context,
        Answer::search(()),
    ))
}
