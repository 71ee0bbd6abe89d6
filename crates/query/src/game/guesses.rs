//! Hints that come in time: the exact ones where they are quick, and else the best that is found.

use outwit_engine::best_effort::{Estimate, estimate_moves, narrowing_moves, some_possible_states};
use outwit_input::Result;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Ask, Cx, Datum, Engine, Job, Knowledge, Outcome, Puzzle};

use super::replay::Standing;
use crate::hint::Hint;

/// The share of the time that is left when the exact hints have had theirs.
pub(crate) const FOR_GUESSING: f64 = 0.4;

/// Where nothing can be guessed, a late hint is better than none.
const WITH_NO_GUESS: f64 = 5.0;

/// Moves, the best first, each with its worth in words.
pub(crate) type Guesses = Vec<(Datum, String)>;

impl Standing {
    /// The result of the work, unless it takes more than this share of the time.
    pub(crate) fn attempt<T>(
        &self,
        job: &Job,
        share: f64,
        work: impl FnOnce(&Job) -> Result<T>,
    ) -> Result<Option<T>> {
        let work = |cx: &Cx<AnyPuzzle>| work(cx.job).map_err(|error| error.stop().clone());
        Ok(self.game.patience.attempt(&self.game.instance.cx(job), share, work)?)
    }

    pub(super) fn hint_in_time(&self, job: &Job) -> Result<Hint> {
        let instance = &self.game.instance;
        let known = self.attempt(job, 0.5, |job| self.knowledge(&instance.cx(job)))?;
        if let Some(known) = &known {
            for exact in [Hint::of_moves, Hint::of_best_move] {
                if let Some(hint) = self.attempt(job, 0.3, |job| exact(instance, job, known))? {
                    return Ok(hint);
                }
            }
        }
        let guesses = instance.kind().guesses(self, job, known.clone())?;
        if let Some(known) = known.filter(|_| guesses.is_empty()) {
            let best = |job: &Job| Hint::of_best_move(instance, job, &known);
            if let Some(hint) = self.attempt(job, WITH_NO_GUESS, best)? {
                return Ok(hint);
            }
        }
        Ok(Hint::guessed(
            guesses.into_iter().map(|(mv, worth)| (instance.rules.show_move(&mv), worth)),
        ))
    }

    pub(crate) fn guess<T: Default>(
        &self,
        job: &Job,
        work: impl FnOnce(&Cx<AnyPuzzle>) -> T,
    ) -> Result<T> {
        let found = self.attempt(job, FOR_GUESSING, |job| Ok(work(&self.game.instance.cx(job))));
        Ok(found?.unwrap_or_default())
    }

    pub(super) fn by_trials(&self, job: &Job) -> Result<Guesses> {
        let (instance, state) = (&self.game.instance, self.referee.state());
        let mut ask = Ask::from_start(state.clone());
        ask.outcome_only = true;
        let solved =
            self.attempt(job, 0.15, |job| Ok(instance.engines.solve(&instance.cx(job), &ask)?))?;
        let won = solved.filter(|it| it.value.outcome == Outcome::Win);
        if let Some((mv, _)) = won.and_then(|it| it.value.play.rounds.into_iter().next()) {
            return Ok(vec![(mv, "wins, though another move may win sooner".into())]);
        }
        let words = |(mv, estimate): (Datum, Estimate)| {
            let words = match estimate.certain {
                Some(Outcome::Win) => "wins".into(),
                Some(Outcome::Draw) => "draws".into(),
                Some(Outcome::Loss) => "loses".into(),
                None => format!("scored {:.0}% in trial games", 100.0 * estimate.share()?),
            };
            Some((mv, words))
        };
        Ok(self.guess(job, |cx| estimate_moves(cx, state))?.into_iter().filter_map(words).collect())
    }

    pub(super) fn by_narrowing(
        &self,
        job: &Job,
        known: Option<Knowledge<AnyPuzzle>>,
    ) -> Result<Guesses> {
        let states = match known {
            Some(known) => known.states().cloned().collect(),
            None => self.guess(job, |cx| some_possible_states(cx, self.referee.play()))?,
        };
        if states.is_empty() {
            return Ok(Vec::new());
        }
        let words = |(mv, left): (Datum, Option<f64>)| {
            let words = match left {
                None => "may lose".into(),
                Some(0.0) => "wins in every case that was tried".into(),
                Some(left) => format!("leaves about {:.0}% of the cases at worst", 100.0 * left),
            };
            (mv, words)
        };
        let moves = self.guess(job, |cx| narrowing_moves(cx, self.referee.view(), states))?;
        Ok(moves.into_iter().map(words).collect())
    }
}
