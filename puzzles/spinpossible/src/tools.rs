//! The commands `solve`, for a file of boards, and `scramble`.

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};

use clap::{Parser, value_parser};
use itertools::Itertools;
use outwit_registry::{Basis, Cx, Exit, Solo, Stop, Tool, read_text};
use serde_json::{Value, json};

use crate::board::Spin;
use crate::notation::{Listed, counted, read_boards, show_board};
use crate::rules::Spinpossible;
use crate::scramble::scrambles;
use crate::solver::{self, Solved};

const JSON_VERSION: u32 = 1;

/// Solves each board in a file, building the tables once.
#[derive(Parser)]
struct SolveArgs {
    /// A board on each line, or a row on each line and a blank line between boards. `#` begins a
    /// comment.
    #[arg(long, value_name = "FILE")]
    boards: PathBuf,
}

/// Prints random boards that need exactly so many spins, drawn from `--seed`.
#[derive(Parser)]
struct ScrambleArgs {
    /// The number of spins in a shortest solution.
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=30_000))]
    distance: u16,
    /// How many boards to print.
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    count: u16,
}

pub(crate) fn solve(cx: &Cx<Solo<Spinpossible>>, tool: &Tool) -> Result<Exit, Stop> {
    let Some(SolveArgs { boards: path }) = parse(tool)? else { return Ok(Exit::Answered) };
    let boards =
        read_boards(&read_text(&path)?).map_err(|(line, why)| at_line(&path, line, why))?;
    if boards.is_empty() {
        return Err(Stop::bad_input(format!("{} holds no boards", path.display())));
    }
    let mut rules_by_size = HashMap::new();
    for &Listed { line, size, .. } in &boards {
        if let Entry::Vacant(entry) = rules_by_size.entry(size) {
            entry.insert(cx.rules.resized(size).map_err(|why| at_line(&path, line, why))?);
        }
    }
    for Listed { size, board, .. } in boards {
        let solved = solver::solve(&rules_by_size[&size], cx.job, &board)?;
        let board = show_board(size, &board);
        tool.print(&if tool.json {
            as_json(&board, &solved).to_string()
        } else {
            as_text(&board, &solved)
        })?;
    }
    Ok(Exit::Answered)
}

pub(crate) fn scramble(cx: &Cx<Solo<Spinpossible>>, tool: &Tool) -> Result<Exit, Stop> {
    let Some(ScrambleArgs { distance, count }) = parse(tool)? else { return Ok(Exit::Answered) };
    for board in scrambles(cx.rules, cx.job, distance.into(), count.into(), &mut cx.rng())? {
        let board = show_board(cx.rules.size, &board);
        let object = json!({
            "version": JSON_VERSION,
            "board": board,
            "distance": distance,
            "seed": cx.seed,
        });
        tool.print(&if tool.json { object.to_string() } else { board })?;
    }
    Ok(Exit::Answered)
}

/// The arguments, or `None` once help has been printed.
fn parse<T: Parser>(tool: &Tool) -> Result<Option<T>, Stop> {
    match T::try_parse_from(&tool.args) {
        Ok(args) => Ok(Some(args)),
        Err(help) if !help.use_stderr() => tool.print(help.to_string().trim_end()).map(|()| None),
        Err(error) => {
            Err(Stop::bad_input(error.to_string().trim_start_matches("error: ").trim_end()))
        }
    }
}

fn at_line(path: &Path, line: usize, why: String) -> Stop {
    Stop::bad_input(format!("{}, line {line}: {why}", path.display()))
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
    format!("{board}: {}{caveat}: {}", counted(spins.len(), "spin"), spins.iter().join(" "))
}

/// The fields of the command `solve`.
fn as_json(board: &str, solved: &Solved) -> Value {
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
    object
}
