//! Finds a solution, or a proof that there is none.
//!
//! A solution is a perfect matching of pebbles to squares. Where there is none, some pebbles have
//! fewer squares to go to than they number, and those are the proof. Every win takes one move for
//! each pebble, so any solution is a shortest one.

mod matching;
mod no_swaps;
mod proof;
mod solver;
mod stayer;

use itertools::Itertools;
use outwit_registry::{Answer, Ask, BigUint, Cx, Engine, Exit, Play, Solo, Solution, Stop, Tool};
use serde_json::json;

use self::solver::{Found, Solver};
use crate::position::{Move, Position, Staying};
use crate::rules::Pebbles;
use crate::{count, replay, scene, text};

impl Solver<'_> {
    /// Solves the given position, or else the worst start.
    fn solve_worst(self, given: Option<Position>) -> Result<(Position, Found), Stop> {
        let _span = tracing::info_span!("matching").entered();
        self.job.phase("matching pebbles to squares", None);
        match given.or_else(|| Some(self.rules.start(self.rules.staying?))) {
            Some(position) => self.solve(&position).map(|found| (position, found)),
            None => self.solve_for_every_stayer(),
        }
    }

    fn solve(self, position: &Position) -> Result<Found, Stop> {
        match position.staying {
            Staying::One => self.solve_for_some_stayer(position),
            _ => self.solve_as_it_stands(position),
        }
    }
}

pub(crate) struct Matcher;

impl Engine<Solo<Pebbles>> for Matcher {
    fn solve(
        &self,
        cx: &Cx<Solo<Pebbles>>,
        ask: &Ask<Solo<Pebbles>>,
    ) -> Result<Answer<Solution<Solo<Pebbles>>>, Stop> {
        let board = &cx.rules.board;
        let (start, found) = Solver::new(cx).solve_worst(ask.start.clone())?;
        let moves = match found {
            Ok(moves) => moves,
            Err(proof) => {
                return Ok(proof.answer(Solution::loss(start), ask.wants_play.then_some(board)));
            }
        };
        let (picture, play) = match ask.wants_play {
            true => (scene::solution(board, &start, &moves), replay::listed(board, start, &moves)),
            false => (None, Play::beginning(start, Vec::new())),
        };
        let mut answer = Answer::search(Solution::win(moves.len(), play));
        answer.picture = picture;
        if cx.rules.staying.is_none() && ask.start.is_none() {
            answer = answer.note("There is a solution whichever pebble the adversary picks.");
        }
        if moves.len() > replay::most_listed(board) {
            answer =
                answer.note("`outwit tool pebbles moves` with these parameters prints every move.");
        }
        Ok(answer)
    }

    /// Answers only 0, but at any size.
    fn count(
        &self,
        cx: &Cx<Solo<Pebbles>>,
        ask: &Ask<Solo<Pebbles>>,
    ) -> Result<Answer<BigUint>, Stop> {
        let start = count::start_of(cx.rules, ask)?;
        // Allowing swaps only adds solutions, and spares the search.
        let rules = Pebbles { swaps: true, ..cx.rules.0.clone() };
        match (Solver { rules: &rules, job: cx.job }).solve(&start)? {
            Ok(_) => Err(Stop::declined("it counts only where no matching exists")),
            Err(proof) => Ok(proof.answer(BigUint::ZERO, Some(&rules.board))),
        }
    }
}

/// The tool `moves`.
pub(crate) fn print_moves(cx: &Cx<Solo<Pebbles>>, tool: &Tool, (): &()) -> Result<Exit, Stop> {
    const LINES_A_WRITE: usize = 4096;
    let line = |&mv: &Move| match text::show_move(&cx.rules.board, mv) {
        text if tool.json => json!({ "move": text }).to_string(),
        text => text,
    };
    match Solver::new(cx).solve_worst(None)?.1 {
        Ok(moves) => moves.chunks(LINES_A_WRITE).try_for_each(|moves| {
            cx.job.check()?;
            tool.print(&moves.iter().map(line).join("\n"))
        }),
        Err(proof) if tool.json => tool.print(&json!({ "proof": proof.text() }).to_string()),
        Err(proof) => tool.print(&format!("There is no solution. {}", proof.text())),
    }?;
    Ok(Exit::Answered)
}
