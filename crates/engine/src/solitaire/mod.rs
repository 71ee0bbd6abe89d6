//! Solves solitaires. Every method gives the same solution: of the shortest, the first in the order
//! of the moves.

mod audit;
mod backward;
mod breadth;
mod census;
mod cheapest;
mod deepening;
mod distances;
mod diving;
mod forward;
mod patterns;
mod plain;
mod predecessors;
mod query;
mod rules;
mod sampling;
mod searches;
mod solver;
mod survey;
mod table;

use std::marker::PhantomData;

use outwit_core::{Answer, BigUint, Census, Cx, Outcome, Play, Solitaire, Solo, Solution, Stop};
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use self::query::Miss;
use self::solver::{Asked, Solved, Solver};
use crate::{Ask, Datum, Engine, Knowledge, Methods, Rating};

/// The generic engine for one solitaire. It keeps its tables for the next position.
pub struct SolitaireEngine<S: Solitaire>(Erased, PhantomData<S>);

struct Erased {
    methods: Methods,
    is_fixed_length: bool,
    solver: Mutex<Option<Box<Solver>>>,
}

impl Erased {
    fn solver(&self, asked: &Asked) -> MappedMutexGuard<'_, Solver> {
        let new = || Box::new(Solver::new(asked.rules, self.methods, self.is_fixed_length));
        MutexGuard::map(self.solver.lock(), |kept| &mut **kept.get_or_insert_with(new))
    }

    fn rests_on(&self) -> Vec<&'static str> {
        self.solver.lock().iter().flat_map(|solver| solver.rests_on.iter().copied()).collect()
    }
}

impl<S: Solitaire> SolitaireEngine<S> {
    /// An engine that knows nothing yet, but whether all of a position's solutions are equally long.
    pub fn new(methods: Methods, is_fixed_length: bool) -> Self {
        Self(Erased { methods, is_fixed_length, solver: Mutex::new(None) }, PhantomData)
    }
}

fn asked<'a, S: Solitaire>(
    cx: &Cx<'a, Solo<S>>,
    start: Option<&S::Position>,
    max_length: Option<u64>,
) -> Asked<'a> {
    Asked { rules: &cx.rules.0, job: cx.job, start: start.cloned().map(Datum::new), max_length }
}

impl<S: Solitaire> Engine<Solo<S>> for SolitaireEngine<S> {
    /// Solves the start, or the first of the hardest starts. Past the limit on length it is a loss,
    /// with `at_least` set.
    fn solve(
        &self,
        cx: &Cx<Solo<S>>,
        ask: &Ask<Solo<S>>,
    ) -> Result<Answer<Solution<Solo<S>>>, Stop> {
        let asked = asked(cx, ask.start.as_ref(), ask.max_length);
        let answer = self.0.solver(&asked).solve(&asked, ask.outcome_only)?;
        Ok(answer.map(|Solved { start, found, length }| match (found, ask.max_length) {
            (Ok(moves), _) => {
                let play = Play::of_moves(start.cloned(), moves.iter().map(Datum::cloned));
                Solution::new(Outcome::Win, length.map(Into::into), play)
            }
            (Err(Miss::TooLong), Some(most)) => {
                Solution::loss(start.cloned()).at_least(u128::from(most) + 1)
            }
            _ => Solution::loss(start.cloned()),
        }))
    }

    fn census(&self, cx: &Cx<Solo<S>>) -> Result<Answer<Census>, Stop> {
        let asked = asked(cx, None, None);
        self.0.solver(&asked).census(&asked)
    }

    /// The count is 0 where the solutions are longer than the limit.
    fn count(&self, cx: &Cx<Solo<S>>, ask: &Ask<Solo<S>>) -> Result<Answer<BigUint>, Stop> {
        let asked = asked(cx, ask.start.as_ref(), ask.max_length);
        self.0.solver(&asked).count(&asked)
    }

    fn rate(&self, cx: &Cx<Solo<S>>, known: &Knowledge<Solo<S>>) -> Result<Rating, Stop> {
        let asked = asked(cx, Some(known.view()), None);
        let length = self.0.solver(&asked).rate(&asked)?;
        Ok(length.map_or(Rating::NO_WIN, |length| Rating::new(Outcome::Win, length)))
    }

    fn rests_on(&self) -> Vec<&'static str> {
        self.0.rests_on()
    }

    fn written_hooks(&self, cx: &Cx<Solo<S>>) -> Vec<&'static str> {
        asked(cx, None, None).written_hooks(self.0.is_fixed_length)
    }

    fn audit(&self, cx: &Cx<Solo<S>>, position: &S::Position) -> Result<(), Stop> {
        let asked = asked(cx, Some(position), None);
        self.0.solver(&asked).audit(&asked, &mut cx.rng())
    }
}
