//! The best that can be said of one board, by whichever method suits it.

use outwit_registry::{Basis, BigUint, Job, Known, Stop};

use crate::board::{Board, Spin};
use crate::group::{self, Reach};
use crate::rules::Spinpossible;
use crate::search::{self, Findings, Search};
use crate::strategies::construct;
use crate::{bonds, row};

/// Up to this many tiles, a search is given the nodes to finish.
const FINISHED_TILES: usize = 12;

/// The default limit on a search that is meant to finish, and on a count.
const NODES_TO_FINISH: u64 = 4_000_000_000;

/// The default limit on any other search. It proves 8 spins on 4x4.
const NODES_TO_TRY: u64 = 60_000_000;

/// The most spins that the beam search tries.
const BEAM_NODES: u64 = 10_000_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Solved {
    /// A shortest solution.
    Shortest(Vec<Spin>, Basis),
    /// There is a solution, and this is the shortest found, if any was.
    Bounded { spins: Option<Vec<Spin>>, at_least: usize },
    /// There is no solution, by this theorem.
    Never(&'static str),
}

/// Whether the board is one row or column, with every spin allowed.
pub(crate) fn is_plain_row(rules: &Spinpossible) -> bool {
    rules.size.rows.min(rules.size.cols) == 1 && rules.allows_all()
}

pub(crate) fn solve(rules: &Spinpossible, job: &Job, board: &Board) -> Result<Solved, Stop> {
    if is_plain_row(rules) {
        let spins = row::solve(rules.size, board, job)?;
        return Ok(Solved::Shortest(spins, Basis::Theorem(row::THEOREM.into())));
    }
    search(rules, job, board)
}

/// Searches within the limit on nodes, and falls back on bounds.
pub(crate) fn search(rules: &Spinpossible, job: &Job, board: &Board) -> Result<Solved, Stop> {
    let reach = rules.group.reach(rules, job, board)?;
    if let Reach::Unsolvable(theorem) = reach {
        return Ok(Solved::Never(theorem));
    }
    let default = if board.len() <= FINISHED_TILES { NODES_TO_FINISH } else { NODES_TO_TRY };
    let Findings { best, at_least } = match board.len() {
        ..=search::MAX_TILES => {
            Search::new(rules, job, board, job.budget().nodes.unwrap_or(default))?.solve()?
        }
        _ => Findings { best: None, at_least: 0 },
    };
    let at_least = at_least.max(bonds::lower_bound(rules, board));
    job.learn(Known::at_least(at_least as u64));
    let spins = match best {
        Some(spins) if spins.len() == at_least => Some(spins),
        _ => best.into_iter().chain(any_solution(rules, job, board)?).min_by_key(Vec::len),
    };
    match spins {
        Some(spins) if spins.len() == at_least => Ok(Solved::Shortest(spins, Basis::Search)),
        None if reach == Reach::Unknown => Err(Stop::too_large(format!(
            "no solution was found, and with these spins we can tell whether there is one only up \
             to {} tiles",
            group::MAX_TILES
        ))),
        spins => Ok(Solved::Bounded { spins, at_least }),
    }
}

/// The shortest that quick methods find.
fn any_solution(rules: &Spinpossible, job: &Job, board: &Board) -> Result<Option<Vec<Spin>>, Stop> {
    let nodes = job.budget().nodes.map_or(BEAM_NODES, |nodes| nodes.min(BEAM_NODES));
    let finish = |mut spins: Vec<Spin>| {
        let mut rest = board.clone();
        spins.iter().for_each(|spin| spin.turn(rules.size, &mut rest));
        if rules.allows_all() {
            spins.extend(construct(rules.size, &rest, job)?);
        } else if !rest.is_solved() {
            return Ok(None);
        }
        Ok::<_, Stop>(Some(spins))
    };
    let (mended, plain) = (finish(bonds::mend(rules, board, nodes, job)?)?, finish(Vec::new())?);
    Ok(mended.into_iter().chain(plain).min_by_key(Vec::len))
}

/// How many shortest solutions a board has.
pub(crate) fn count(rules: &Spinpossible, job: &Job, board: &Board) -> Result<BigUint, Stop> {
    if let Reach::Unsolvable(_) = rules.group.reach(rules, job, board)? {
        return Ok(BigUint::ZERO);
    }
    if board.len() > search::MAX_TILES {
        return Err(Stop::declined(format!("it counts up to {} tiles", search::MAX_TILES)));
    }
    let nodes = job.budget().nodes.unwrap_or(NODES_TO_FINISH);
    let counted = match solve(rules, job, board)? {
        Solved::Shortest(spins, _) => Search::new(rules, job, board, nodes)?.count(spins.len())?,
        Solved::Bounded { .. } | Solved::Never(_) => None,
    };
    counted.ok_or_else(|| {
        Stop::too_large("finding every shortest solution would pass the limit on nodes")
    })
}
