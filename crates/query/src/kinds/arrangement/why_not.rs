//! Why there is no solution: a colouring, and a few clues that cannot all hold.

use std::collections::BTreeMap;

use itertools::Itertools;
use outwit_arrange::{Colouring, Conflict, colouring, conflict};
use outwit_model::Problem;
use outwit_registry::{Cell, Job, Outcome, Scene, Shape, Stop};
use serde_json::json;

use super::words::wrapped;
use crate::report::Body;
use crate::words::indented;

/// No larger board is drawn, and no more clues are listed.
const MOST_CELLS: usize = 10_000;
const MOST_LISTED: usize = 24;
/// A conflict of so few clues is plainer than any list of weights.
const FEW_CLUES: usize = 3;

pub(super) fn answer(problem: &Problem, job: &Job) -> Result<Body, Stop> {
    job.settle(Outcome::Loss);
    if let Some((name, _)) = problem.unknowns.iter().find(|it| it.1.is_empty()) {
        let fields = json!({"conflict": [], "conflict_minimal": true});
        return Ok(Body::new(format!("there is no solution: `{name}` has no values."), fields));
    }
    let colouring = colouring(problem, job)?;
    let conflict = conflict(problem, colouring.as_ref(), job)?;
    let weights = |it: &Colouring| {
        it.weights
            .iter()
            .map(|(tally, weight)| (tally.name.clone(), *weight))
            .collect::<serde_json::Value>()
    };
    let fields = json!({
        "conflict": conflict.names,
        "conflict_minimal": conflict.is_minimal,
        "colouring": colouring.as_ref().map(weights),
    });
    let mut body = Body { details: clues(&conflict), ..Body::new("there is no solution.", fields) };
    if let Some(colouring) = colouring {
        show_colouring(problem, &colouring, conflict.names.len() <= FEW_CLUES, &mut body);
    }
    Ok(body)
}

fn clues(Conflict { names, is_minimal, has_background }: &Conflict) -> String {
    let beside = if *has_background { ", beside those that have no label" } else { "" };
    let heading = match (names.len(), is_minimal) {
        (1, _) => format!("This clue cannot hold{beside}:"),
        (count, true) => format!(
            "These {count} clues cannot all hold{beside}, though they can with any one left out:"
        ),
        (count, false) => {
            format!("These {count} clues cannot all hold{beside}; perhaps fewer cannot:")
        }
    };
    let listed = if names.len() > MOST_LISTED { wrapped(names.clone()) } else { names.join("\n") };
    format!("{heading}\n{}", indented(&listed))
}

fn show_colouring(problem: &Problem, colouring: &Colouring, is_plain: bool, body: &mut Body) {
    let weights = colouring
        .weights
        .iter()
        .map(|(tally, weight)| (tally.name.as_str(), *weight))
        .collect_vec();
    let (scene, off_board) = match board(problem, &weights) {
        Some((scene, rest)) => (Some(scene), rest),
        None if is_plain => return,
        None => (None, weights),
    };
    let (demand, supply) = (colouring.balance.demand, colouring.balance.supply);
    let is_cover =
        colouring.weights.iter().all(|it| it.0.at_most == Some(1) && it.0.at_least == Some(1));
    let argument = match scene.is_some() && off_board.is_empty() && is_cover && supply == 0 {
        true => format!(
            "A colouring shows it. With these weights the squares weigh {demand} in all, but nothing \
             that can be placed covers more than 0."
        ),
        false => format!(
            "Adding up the clues shows it. With these weights they demand at least {demand}, but no \
             values can give more than {supply}."
        ),
    };
    let listed =
        off_board.iter().map(|(name, weight)| format!("{weight:+} × `{name}`")).collect_vec();
    let listed = indented(&wrapped(listed));
    body.details = match (&scene, off_board.is_empty()) {
        (Some(_), true) => std::mem::take(&mut body.details),
        (Some(_), false) => format!("The other weights:\n{listed}\n\n{}", body.details),
        (None, _) => format!("{}\n\n{argument}\n{listed}", body.details),
    };
    body.notes.extend(scene.is_some().then_some(argument));
    body.picture = scene;
}

/// A name that stands for a square, as `cell (2, 3)` and `square c4` do.
struct Named {
    /// The name with its place left out.
    pattern: String,
    row: usize,
    col: usize,
}

fn square(name: &str) -> Option<Named> {
    let numbers = name.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let numbers: Vec<usize> = numbers.map(str::parse).try_collect().ok()?;
    let pattern = name.replace(|it: char| it.is_ascii_digit(), "");
    match numbers[..] {
        [row, col] => Some(Named { pattern, row, col }),
        [row] if name.ends_with(|it: char| it.is_ascii_digit()) => {
            let (before, letters) = pattern.rsplit_once(' ').unwrap_or(("", &pattern));
            let is_column =
                matches!(letters.len(), 1 | 2) && letters.bytes().all(|it| it.is_ascii_lowercase());
            let col = letters
                .bytes()
                .filter(|_| is_column)
                .fold(0, |col, it| col * 26 + usize::from(it - b'a') + 1);
            is_column.then(|| Named { pattern: before.into(), row, col })
        }
        _ => None,
    }
}

type Weights<'a> = Vec<(&'a str, i32)>;

/// The weights on a board, if most belong to clues whose names are squares; and the other weights.
fn board<'a>(problem: &Problem, weights: &[(&'a str, i32)]) -> Option<(Scene, Weights<'a>)> {
    let patterns = weights.iter().filter_map(|it| square(it.0)).map(|it| it.pattern).counts();
    let (pattern, _) = patterns.into_iter().find(|it| 2 * it.1 > weights.len())?;
    let place =
        |name: &str| square(name).filter(|it| it.pattern == pattern).map(|it| (it.row, it.col));
    let labels = problem.clues.iter().filter_map(|clue| place(clue.label.as_deref()?));
    let mut squares: BTreeMap<_, _> = labels.map(|place| (place, 0)).collect();
    let mut rest = Vec::new();
    for &(name, weight) in weights {
        match place(name).and_then(|it| squares.get_mut(&it)) {
            Some(own) => *own = weight,
            None => rest.push((name, weight)),
        }
    }
    let (top, bottom) = squares.keys().map(|it| it.0).minmax().into_option()?;
    let (left, right) = squares.keys().map(|it| it.1).minmax().into_option()?;
    if (bottom - top + 1).saturating_mul(right - left + 1) > MOST_CELLS
        || 2 * rest.len() >= weights.len()
    {
        return None;
    }
    let colours = squares.values().copied().sorted().dedup().collect_vec();
    let cell = |place| match squares.get(&place) {
        None => Cell::new(Shape::Hole),
        Some(0) => Cell::text(0),
        Some(weight) => {
            let colour = colours.partition_point(|it| it < weight) % 10;
            Cell::tile(format!("{weight:+}")).colour(colour as u8)
        }
    };
    Some((
        Scene::grid(right - left + 1, (top..=bottom).cartesian_product(left..=right).map(cell)),
        rest,
    ))
}
