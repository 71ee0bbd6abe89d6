//! Finds a solution, or a proof that there is none.
//!
//! A solution is a perfect matching of pebbles to squares. Where there is none, some pebbles have
//! fewer squares to go to than they number, and those are the proof. Every win takes one move for
//! each pebble, so any solution is a shortest one.

mod matching;
mod no_swaps;
mod proof;
mod stayer;

use itertools::Itertools;
use outwit_registry::{Answer, Ask, BigUint, Cx, Engine, Exit, Job, Solo, Solution, Stop, Tool};
use serde_json::json;

use self::matching::Matching;
use self::proof::Proof;
use crate::rules::{Move, Pebbles, Position, Staying};
use crate::{count, replay, scene, text};

/// The moves of the waiting pebbles, in order, or why there are none.
type Found = Result<Vec<Move>, Proof>;

#[derive(Clone, Copy)]
struct Solver<'a> {
    rules: &'a Pebbles,
    job: &'a Job,
}

impl<'a> Solver<'a> {
    fn new(cx: &Cx<'a, Solo<Pebbles>>) -> Self {
        Self { rules: cx.rules, job: cx.job }
    }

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
        if position.staying == Staying::One {
            self.solve_for_some_stayer(position)
        } else if self.rules.swaps {
            self.solve_with_swaps(position)
        } else {
            self.solve_without_swaps(position)
        }
    }

    fn solve_with_swaps(self, position: &Position) -> Result<Found, Stop> {
        let (board, waiting) = (&self.rules.board, self.rules.waiting(position));
        let targets = |pebble| self.rules.targets(position, pebble);
        let mut matching = Matching::new(board, self.job)?;
        if matching.place_all(waiting.clone(), targets)? == 0 {
            return Ok(Ok(matching.moves(waiting)));
        }
        let stuck = waiting.filter(|&pebble| matching.is_stuck(pebble)).collect_vec();
        Ok(Err(Proof::too_few_squares(board, &stuck, targets)))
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
            Err(proof) => return Ok(proof.answer(Solution::loss(start))),
        };
        let picture = scene::solution(board, &start, &moves);
        let play = replay::listed(board, start, &moves);
        let is_complete = play.complete;
        let mut answer = Answer::search(Solution::win(moves.len(), play));
        answer.picture = picture;
        if cx.rules.staying.is_none() && ask.start.is_none() {
            answer = answer.note("There is a solution whichever pebble the adversary picks.");
        }
        if !is_complete {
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
            Err(proof) => Ok(proof.answer(BigUint::ZERO)),
        }
    }
}

/// The tool `moves`.
pub(crate) fn print_moves(cx: &Cx<Solo<Pebbles>>, tool: &Tool) -> Result<Exit, Stop> {
    const LINES_A_WRITE: usize = 4096;
    if let Some(extra) = tool.args.get(1) {
        let message = format!("`moves` takes only the puzzle's parameters, and not `{extra}`");
        return Err(Stop::bad_input(message));
    }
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
