//! `solutions`: the shortest solutions, gathered into one answer or told one by one.

use std::ops::ControlFlow;

use itertools::Itertools;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::{Basis, Puzzle, Stop};
use outwit_search::each_solution;
use serde_json::json;

use super::{require_one_start, shortest};
use crate::question::flags::{LIMIT, MAX_ROUNDS, START};
use crate::question::{Expected, Question};
use crate::questions::solve;
use crate::report::Body;
use crate::task::{Context, Row};

pub(super) const SOLUTIONS: Question = Question {
    flags: &[LIMIT, START, MAX_ROUNDS],
    columns: &["listed", "length", "complete"],
    term: Some("listed"),
    expects: &[
        ("listed", Expected::Integer),
        ("length", Expected::OptionalInteger),
        ("complete", Expected::Flag),
        ("solutions", Expected::Anything),
    ],
    streams: true,
    ..Question::new("solutions", "Those solutions, one a line", answer)
};

/// One answer holds so many moves. Solutions that are told one by one have no limit.
const MOST_GATHERED: usize = 1_000_000;

fn answer(context: &Context) -> Result<Body> {
    require_one_start(context, "a list of solutions")?;
    let (engine, mut answer) = solve::solution(context, false)?;
    if answer.basis == Basis::Bound {
        return Err(
            Stop::too_large("no solution was proved shortest within the limit on nodes").into()
        );
    }
    let length = answer.value.length.as_ref().and_then(|length| u64::try_from(length).ok());
    let length = length.filter(|&it| context.max_rounds().is_none_or(|most| it <= most));
    let (mut count, mut has_more, mut gathered, mut gathered_moves) = (0, false, Vec::new(), 0);
    if let Some(length) = length {
        let (start, may_list) =
            (answer.value.play.start.clone(), context.instance.engines.is_generic(engine));
        each_solution(&context.problem(), start, length, may_list, &mut |moves| {
            has_more = context.request.number(LIMIT) == Some(count);
            if has_more {
                return Ok(ControlFlow::Break(()));
            }
            count += 1;
            let moves = moves.iter().map(|mv| context.cx.rules.show_move(mv)).collect_vec();
            let line = moves.iter().map(|mv| json!({"move": mv, "reply": null})).collect_vec();
            let fields = json!({"number": count, "length": length, "line": line});
            let row = Row { text: moves.join("; "), fields };
            if let Some(listener) = context.listener {
                return listener(row).map(ControlFlow::Continue);
            }
            gathered_moves += moves.len();
            gathered.push(row);
            match gathered_moves > MOST_GATHERED {
                true => Err(Stop::too_large(format!(
                    "one answer holds {MOST_GATHERED} moves; give a limit"
                ))),
                false => Ok(ControlFlow::Continue(())),
            }
        })?;
        (answer.picture, answer.notes) = (None, Vec::new());
    }
    let noun = format!("{}solution", shortest(context));
    let solutions = counted(count, [&noun, &format!("{noun}s")]);
    let sentence = match length.map(|it| context.length(it)) {
        None => format!("there is no solution{}.", context.within()),
        Some(length) if has_more => format!("the first {solutions}, of {length}; there are more."),
        Some(length) => format!("{solutions} in all, of {length}."),
    };
    let (lines, rows): (Vec<_>, Vec<_>) =
        gathered.into_iter().map(|it| (it.text, it.fields)).unzip();
    let fields =
        json!({"listed": count, "length": length, "complete": !has_more, "solutions": rows});
    Ok(Body { details: lines.join("\n"), ..Body::new(sentence, fields) }.credit(engine, &answer))
}
