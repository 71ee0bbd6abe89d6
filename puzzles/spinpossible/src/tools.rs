//! The commands `solve`, for a file of boards, and `scramble`.

use std::collections::btree_map::{BTreeMap, Entry};

use itertools::Itertools;
use outwit_registry::kit::{Listed, counted};
use outwit_registry::{Basis, Cx, Exit, Solo, Stop, Tool, params};
use serde_json::{Value, json};

use crate::board::Spin;
use crate::notation::{SPINS, board_of, reader, show_board};
use crate::puzzle::Spinpossible;
use crate::scramble::scrambles;
use crate::solver::{self, Solved};

const JSON_VERSION: u32 = 1;

/// JavaScript rounds any larger number.
const MAX_JSON_NUMBER: u64 = 1 << 53;

params! {
    pub(crate) struct Solve {
        /// The file: a board on each line, or a row on each line. `#` begins a comment.
        boards: Option<String> = None,
    }
}

params! {
    pub(crate) struct Scramble {
        /// The number of spins in a shortest solution.
        distance: Option<usize> = None => 0..=30_000,
        /// How many boards to print.
        count: usize = 1 => 1..=10_000,
    }
}

pub(crate) fn solve(cx: &Cx<Solo<Spinpossible>>, tool: &Tool, given: &Solve) -> Result<Exit, Stop> {
    let path = given.boards.as_ref().ok_or_else(|| Stop::bad_input("give `--boards FILE`"))?;
    let in_file = |why| Stop::bad_input(format!("{path}, {why}"));
    let boards = reader(cx.rules.asked).file(&tool.read(path)?).map_err(in_file)?;
    if boards.is_empty() {
        return Err(Stop::bad_input(format!("{path} holds no boards")));
    }
    let mut rules_by_size = BTreeMap::new();
    for Listed { line, board, .. } in &boards {
        if let Entry::Vacant(entry) = rules_by_size.entry(board.grid) {
            let rules = cx.rules.resized(board.grid).map(Spinpossible::from);
            entry.insert(rules.map_err(|why| in_file(format!("line {line}: {why}")))?);
        }
    }
    for Listed { name, board, .. } in boards {
        let (size, board) = (board.grid, board_of(&board.cells));
        let solved = solver::solve(&rules_by_size[&size], cx.job, &board)?;
        let board = show_board(size, &board);
        tool.print(&match tool.json {
            true => as_json(&board, name, &solved).to_string(),
            false => as_text(&name.unwrap_or(board), &solved),
        })?;
    }
    Ok(Exit::Answered)
}

pub(crate) fn scramble(
    cx: &Cx<Solo<Spinpossible>>,
    tool: &Tool,
    given: &Scramble,
) -> Result<Exit, Stop> {
    let distance = given.distance.ok_or_else(|| Stop::bad_input("give `--distance N`"))?;
    let seed = if cx.seed > MAX_JSON_NUMBER { json!(cx.seed.to_string()) } else { json!(cx.seed) };
    for board in scrambles(cx.rules, cx.job, distance, given.count, &mut cx.rng())? {
        let board = show_board(cx.rules.size, &board);
        let object =
            json!({ "version": JSON_VERSION, "board": board, "distance": distance, "seed": seed });
        tool.print(&if tool.json { object.to_string() } else { board })?;
    }
    Ok(Exit::Answered)
}

fn as_text(board: &str, solved: &Solved) -> String {
    let (spins, caveat) = match solved {
        Solved::Never(_) => return format!("{board}: cannot be solved"),
        Solved::Shortest(spins, _) if spins.is_empty() => {
            return format!("{board}: solved already");
        }
        Solved::Shortest(spins, _) => (spins, String::new()),
        Solved::Bounded { spins: None, at_least } => {
            return format!(
                "{board}: can be solved, in at least {at_least} spins; no way was found"
            );
        }
        Solved::Bounded { spins: Some(spins), at_least } => {
            (spins, format!(" (the best found; at least {at_least} are needed)"))
        }
    };
    format!("{board}: {}{caveat}: {}", counted(spins.len(), SPINS), spins.iter().join(" "))
}

/// The fields of the command `solve`.
fn as_json(board: &str, name: Option<String>, solved: &Solved) -> Value {
    let (spins, basis) = match solved {
        Solved::Shortest(spins, basis) => (Some(spins), basis.clone()),
        Solved::Bounded { spins, .. } => (spins.as_ref(), Basis::Bound),
        Solved::Never(theorem) => (None, Basis::Theorem((*theorem).into())),
    };
    let round = |spin: &Spin| json!({ "move": spin.to_string(), "reply": null });
    let mut object = json!({
        "version": JSON_VERSION,
        "puzzle": "spinpossible",
        "basis": "search",
        "outcome": if matches!(solved, Solved::Never(_)) { "loss" } else { "win" },
        "length": spins.map(Vec::len),
        "start": board,
        "line": spins.into_iter().flatten().map(round).collect_vec(),
    });
    if let Basis::Theorem(name) = basis {
        (object["basis"], object["theorem"]) = ("theorem".into(), name.into());
    }
    if let Solved::Bounded { at_least, .. } = *solved {
        (object["basis"], object["at_least"]) = ("bound".into(), at_least.into());
    }
    if let Some(name) = name {
        object["name"] = name.into();
    }
    object
}
