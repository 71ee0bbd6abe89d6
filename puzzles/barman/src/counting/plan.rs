//! How many rounds each state of knowledge takes, and the move to make in it.
//!
//! A *rough* search over a few good moves, the links of the chain, is quick and gives a length R
//! that is enough for anything. The *exact* search over all moves then has only to tell which sets
//! can be won sooner. It stops two rounds short of R, where its antichains would grow largest: one
//! step forward from a set says whether it takes R − 1, and otherwise it takes R.

use std::sync::Arc;

use itertools::Itertools;
use outwit_registry::{Job, Known, Limit, Stop};

use super::antichains::Wins;
use super::tracker::Policy;
use crate::digits::Digits;
use crate::knowledge::{OrbitGame, OrbitSet};
use crate::orbits::Orbits;
use crate::rules::Barman;

/// The most that one round of the exact search may cost, as moves times orbits.
const MAX_PAIRS: usize = 1 << 28;
/// Antichains that grow wider than this in the rough search go on growing.
const MAX_ROUGH_SETS: usize = 1000;

pub(crate) struct Plan<G: OrbitGame> {
    game: Arc<G>,
    moves: Vec<Digits>,
    prepared: Vec<G::Move>,
    rough: Wins,
    exact: Option<Wins>,
    /// Where there is no first look, the moves to choose the first from.
    openings: Vec<Digits>,
    /// A length that no strategy beats from the hardest class.
    at_least: usize,
}

impl<G: OrbitGame> Plan<G> {
    /// The best plan that makes only these moves, which must be enough to win.
    pub(super) fn rough(
        rules: &Barman,
        game: Arc<G>,
        moves: Vec<Digits>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let at_least = rules.chain(job)?.length();
        let prepared = moves.iter().map(|mv| game.prepare(mv)).collect_vec();
        let mut rough = Wins::new(game.classes(), MAX_ROUGH_SETS);
        while !rough.is_complete() {
            rough.deepen(&*game, &prepared, job)?;
        }
        let openings = (!rules.params.first_look).then(|| Digits::filled(rules.glasses, 1));
        let openings = Vec::from_iter(openings);
        Ok(Self { game, moves, prepared, rough, exact: None, openings, at_least })
    }

    /// Whether no strategy does better, from any state of knowledge.
    pub(crate) fn is_optimal(&self) -> bool {
        self.exact.is_some()
    }

    /// A length that no strategy beats.
    pub(super) fn at_least(&self) -> usize {
        self.at_least
    }

    /// The rounds that the plan takes at worst.
    pub(crate) fn length(&self, job: &Job) -> Result<usize, Stop> {
        match self.opening(job)? {
            Some((rounds, _)) => Ok(rounds),
            None => self.slowest(&self.game.classes().unsolved(), job),
        }
    }

    /// The rounds that a set in one class takes, and the first move.
    pub(crate) fn best(&self, known: &OrbitSet, job: &Job) -> Result<(usize, &Digits), Stop> {
        if let Some(exact) = &self.exact {
            if let Some(win) = exact.quickest(known) {
                return Ok((win.rounds, &self.moves[win.mv]));
            }
            if let Some(mv) = self.step_into(exact, known, job)? {
                return Ok((exact.rounds() + 1, mv));
            }
        }
        let win = self.rough.quickest(known).expect("the rough search wins every class whole");
        Ok((win.rounds, &self.moves[win.mv]))
    }

    fn step_into(&self, wins: &Wins, known: &OrbitSet, job: &Job) -> Result<Option<&Digits>, Stop> {
        for (mv, prepared) in self.moves.iter().zip(&self.prepared) {
            job.check()?;
            if wins.is_won_by(&*self.game, known, prepared) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The rounds that are left when he is told the worst about these orbits.
    fn slowest(&self, possible: &OrbitSet, job: &Job) -> Result<usize, Stop> {
        let mut parts = self.game.classes().split(possible);
        parts.try_fold(0, |most, known| Ok(most.max(self.best(&known, job)?.0)))
    }

    fn opening(&self, job: &Job) -> Result<Option<(usize, &Digits)>, Stop> {
        let unsolved = self.game.classes().unsolved();
        let rated = self.openings.iter().map(|mv| {
            Ok((1 + self.slowest(&self.game.image(&unsolved, &self.game.prepare(mv)), job)?, mv))
        });
        rated.process_results(|rated| rated.min_by_key(|&(rounds, _)| rounds))
    }
}

impl Plan<Orbits> {
    /// The optimal plan for a tray that can be won, or the rough one if the search is too large.
    pub(crate) fn new(rules: &Barman, job: &Job) -> Result<Self, Stop> {
        let orbits = rules.orbits()?;
        let links = rules.chain(job)?.links().iter().map(|link| link.vector.clone());
        let mut plan = Self::rough(rules, Arc::clone(orbits), links.collect(), job)?;
        if orbits.len().pow(2) <= MAX_PAIRS {
            match plan.search_all_moves(job) {
                Ok(exact) => plan.exact = Some(exact),
                Err(Stop::Budget(Limit::TooLarge(_))) => job.check()?,
                Err(stop) => return Err(stop),
            }
        }
        if plan.is_optimal() && !plan.openings.is_empty() {
            // A first move rules out only itself, and only if no turn makes it another position.
            let fixed = (1..orbits.len()).filter(|&orbit| orbits.members(orbit).len() == 1);
            plan.openings.extend(fixed.map(|orbit| orbits.least(orbit)));
        }
        Ok(plan)
    }

    fn search_all_moves(&mut self, job: &Job) -> Result<Wins, Stop> {
        // The intern's turn makes a move as good as any other of its orbit.
        for mv in (1..self.game.len()).map(|orbit| self.game.least(orbit)) {
            self.prepared.push(self.game.prepare(&mv));
            self.moves.push(mv);
        }
        let classes = self.game.classes();
        let mut unwon = classes.split(&classes.unsolved()).collect_vec();
        let mut exact = Wins::new(classes, usize::MAX);
        while exact.rounds() + 2 < self.rough.rounds() {
            while let Some(class) = unwon.last()
                && self.step_into(&exact, class, job)?.is_some()
            {
                unwon.pop();
            }
            if unwon.is_empty() {
                break;
            }
            self.at_least = self.at_least.max(exact.rounds() + 2);
            job.learn(Known::at_least(self.at_least as u64));
            exact.deepen(&*self.game, &self.prepared, job)?;
        }
        Ok(exact)
    }
}

impl<G: OrbitGame> Policy for Plan<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn pick(&self, known: &OrbitSet, job: &Job) -> Result<&Digits, Stop> {
        if *known == self.game.classes().unsolved()
            && let Some((_, opening)) = self.opening(job)?
        {
            return Ok(opening);
        }
        Ok(self.best(known, job)?.1)
    }
}
