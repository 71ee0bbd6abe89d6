//! Solves duels.

mod alpha_beta;
mod audit;
mod large;
mod learning;
mod line;
mod listing;
mod positions;
mod retrograde;
mod rules;
mod score;
mod search;
mod solver;
mod table;

use std::marker::PhantomData;

use outwit_core::{Answer, Cx, Duel, Job, Outcome, Play, Rng, Solution, Stop, Turn, Versus};
use parking_lot::Mutex;

use self::large::Means;
use self::line::Line;
pub use self::positions::Positions;
use self::rules::Rules;
use self::solver::{Solver, Solving};
use crate::rules::starts;
use crate::{Ask, Datum, Engine, Knowledge, Methods, Rating};

/// The generic engine for one duel. It keeps what it has solved.
pub struct DuelEngine<D: Duel>(Erased, PhantomData<D>);

impl<D: Duel> DuelEngine<D> {
    /// An engine that knows nothing yet.
    pub fn new(methods: Methods) -> Self {
        Self(
            Erased {
                means: Means { methods, may_share: true, is_for_outcome: false },
                solver: Mutex::new(None),
            },
            PhantomData,
        )
    }

    /// The same, for rules that would keep other threads waiting.
    #[must_use]
    pub(crate) fn on_one_thread(mut self) -> Self {
        self.0.means.may_share = false;
        self
    }

    fn at<'a>(&'a self, cx: &Cx<'a, Versus<D>>, turn: &Turn<D::Position>) -> At<'a> {
        let Turn { position, players_move } = turn.clone();
        let turn = Turn { position: Datum::new(position), players_move };
        At { engine: &self.0, rules: cx.rules.duel(), job: cx.job, turn }
    }
}

struct Erased {
    means: Means,
    solver: Mutex<Option<Box<Solver>>>,
}

/// The engine, and the turn that it is asked about.
struct At<'a> {
    engine: &'a Erased,
    rules: &'a dyn Rules,
    job: &'a Job,
    turn: Turn<Datum>,
}

impl At<'_> {
    fn with<T>(&self, work: impl FnOnce(&mut Solving) -> Result<T, Stop>) -> Result<T, Stop> {
        self.with_means(self.engine.means, work)
    }

    /// The first question decides the means.
    fn with_means<T>(
        &self,
        means: Means,
        work: impl FnOnce(&mut Solving) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut kept = self.engine.solver.lock();
        let solver = kept.get_or_insert_with(|| Box::new(Solver::new(self.rules, means)));
        work(&mut solver.begin(self.rules, self.job, &self.turn.position)?)
    }

    /// The turn after the player's move, and what that move costs.
    fn after(&self, mv: Option<Datum>) -> (Turn<Datum>, u32) {
        match mv.map(|mv| self.rules.play(&self.turn.position, &mv)) {
            Some(position) => (Turn { position, players_move: false }, 1),
            None => (self.turn.clone(), 0),
        }
    }

    fn solve(&self, outcome_only: bool) -> Result<Answer<Line>, Stop> {
        self.with_means(Means { is_for_outcome: outcome_only, ..self.engine.means }, |solver| {
            let line = match outcome_only {
                true => solver.outcome_only(self.turn.clone())?,
                false => solver.best_play(self.turn.clone())?,
            };
            Ok(Answer::search(line).method(solver.method(outcome_only)))
        })
    }

    fn best_move(&self) -> Result<Option<Option<Datum>>, Stop> {
        self.with(|solver| {
            if !self.turn.players_move {
                return Ok(Some(None));
            }
            let worth = solver.rate(&self.turn.position)?;
            Ok(solver.best(&self.turn.position, worth)?.map(|(mv, _)| Some(mv)))
        })
    }

    fn rate_move(&self, mv: Option<Datum>) -> Result<Rating, Stop> {
        let (turn, cost) = self.after(mv);
        let rating = self.with(|solver| solver.rate(&turn.position))?;
        Ok(if turn.players_move { rating } else { rating.reversed() }.after(cost))
    }

    fn reaches(&self, mv: Option<Datum>, target: Rating) -> Result<bool, Stop> {
        let (turn, cost) = self.after(mv);
        let Some(target) = target.before(cost) else { return Ok(target.outcome == Outcome::Loss) };
        self.with(|solver| solver.reaches(&turn.position, turn.players_move, target))
    }

    fn written_hooks(&self) -> Vec<&'static str> {
        let position = &self.turn.position;
        let hooks = self.rules.ending(position).is_none().then(|| self.rules.hooks(position));
        let hooks = hooks.unwrap_or_default();
        hooks.risky().into_iter().chain(hooks.promise.then_some("promise")).collect()
    }

    fn audit(&self, rng: &mut Rng) -> Result<(), Stop> {
        let (rules, position) = (self.rules, &self.turn.position);
        audit::strays(rules, position).map_or(Ok(()), Err)?;
        if rules.ending(position).is_some() {
            return Ok(());
        }
        audit::one_game(rules, self.job, rules.hooks(position), position, rng)
    }
}

impl Erased {
    fn rests_on(&self) -> Vec<&'static str> {
        self.solver.lock().as_deref().map(Solver::rests_on).unwrap_or_default()
    }
}

impl<D: Duel> Engine<Versus<D>> for DuelEngine<D> {
    fn solve(
        &self,
        cx: &Cx<Versus<D>>,
        ask: &Ask<Versus<D>>,
    ) -> Result<Answer<Solution<Versus<D>>>, Stop> {
        let start = starts(cx.rules, ask.start.as_ref()).next().expect("a duel has a start");
        Ok(self.at(cx, &start).solve(ask.outcome_only)?.map(|Line { worth, rounds }| {
            let typed = |mv: &Option<Datum>| mv.as_ref().map(Datum::cloned);
            let rounds = rounds.iter().map(|[mv, reply]| (typed(mv), typed(reply))).collect();
            let mut play = Play::new(start, rounds);
            play.complete = !ask.outcome_only;
            Solution::new(worth.outcome, worth.length.map(Into::into), play)
        }))
    }

    fn rate(&self, cx: &Cx<Versus<D>>, known: &Knowledge<Versus<D>>) -> Result<Rating, Stop> {
        self.at(cx, known.view()).rate_move(None)
    }

    fn best_move(
        &self,
        cx: &Cx<Versus<D>>,
        known: &Knowledge<Versus<D>>,
    ) -> Result<Option<Option<D::Move>>, Stop> {
        Ok(self.at(cx, known.view()).best_move()?.map(|mv| mv.as_ref().map(Datum::cloned)))
    }

    fn rate_move(
        &self,
        cx: &Cx<Versus<D>>,
        known: &Knowledge<Versus<D>>,
        mv: &Option<D::Move>,
    ) -> Result<Rating, Stop> {
        self.at(cx, known.view()).rate_move(mv.clone().map(Datum::new))
    }

    fn reaches(
        &self,
        cx: &Cx<Versus<D>>,
        known: &Knowledge<Versus<D>>,
        mv: Option<&Option<D::Move>>,
        target: Rating,
    ) -> Result<bool, Stop> {
        self.at(cx, known.view()).reaches(mv.cloned().flatten().map(Datum::new), target)
    }

    fn rests_on(&self) -> Vec<&'static str> {
        self.0.rests_on()
    }

    fn written_hooks(&self, cx: &Cx<Versus<D>>) -> Vec<&'static str> {
        self.at(cx, &Turn { position: cx.rules.start(), players_move: true }).written_hooks()
    }

    fn audit(&self, cx: &Cx<Versus<D>>, turn: &Turn<D::Position>) -> Result<(), Stop> {
        self.at(cx, turn).audit(&mut cx.rng())
    }
}
