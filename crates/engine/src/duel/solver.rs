//! Rates a duel's positions by whichever method suits it.
//!
//! A small game is listed whole by its plain rules, and its hooks are compared with that.

use std::cmp::Reverse;

use outwit_core::{Job, Outcome, Stop};

use super::audit::{self, Unchecked};
use super::large::{Asked, Large, Means};
use super::retrograde::Retrograde;
use super::rules::{Hooks, Rules};
use super::score::{self, MATE};
use crate::hooks::Reach;
use crate::{Datum, Methods, Rating};

/// A game with no hooks to distrust is listed at once if it has up to so many moves.
const SMALL_GAME: Reach = Reach::moves(20_000);
/// The same where only the winner is asked, which a search finds from far fewer.
const TINY_GAME: Reach = Reach::moves(500);

pub(super) struct Solver {
    means: Means,
    /// None until a position has been asked about that is not over.
    hooks: Hooks,
    plain: Retrograde,
    unchecked: Unchecked,
    /// The position whose listing is under way, which goes on even if the next question is of another.
    root: Option<Datum>,
    large: Option<Large>,
}

/// A solver at work on one question.
pub(super) struct Solving<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) job: &'a Job,
    solver: &'a mut Solver,
}

impl Solver {
    pub(super) fn new(rules: &dyn Rules, means: Means) -> Self {
        let (hooks, unchecked) = Default::default();
        let plain = Retrograde::new(rules, false);
        Self { means, hooks, plain, unchecked, root: None, large: None }
    }

    pub(super) fn rests_on(&self) -> Vec<&'static str> {
        self.large.as_ref().map(|large| large.relied_on.risky()).unwrap_or_default()
    }

    /// Chooses a method and checks the hooks, unless that is done for this position.
    pub(super) fn begin<'a>(
        &'a mut self,
        rules: &'a dyn Rules,
        job: &'a Job,
        position: &Datum,
    ) -> Result<Solving<'a>, Stop> {
        while self.large.is_none() {
            let reach = Reach::plain(job, position);
            self.unchecked.check(rules, job, self.hooks, &self.plain, reach)?;
            if self.plain.known(position).is_some() || rules.ending(position).is_some() {
                break;
            }
            self.list(rules, job, position)?;
        }
        Ok(Solving { rules, job, solver: self })
    }

    /// Lists what can follow a position, or else finds the game large.
    fn list(&mut self, rules: &dyn Rules, job: &Job, position: &Datum) -> Result<(), Stop> {
        let root = self.root.get_or_insert_with(|| position.clone()).clone();
        if self.means.methods != Methods::Exhaustive {
            self.hooks = rules.hooks(&root);
        }
        let before = self.plain.len();
        let reach = match self.means.methods {
            Methods::Exhaustive => Reach::ALL,
            Methods::Searching => Reach::moves(0),
            Methods::Fastest if self.hooks.risky().is_empty() => {
                if self.means.is_for_outcome {
                    TINY_GAME
                } else {
                    SMALL_GAME
                }
            }
            Methods::Fastest => {
                let share = Reach::plain(job, &root);
                Reach { positions: share.positions.saturating_sub(before), ..share }
            }
        };
        match self.plain.solve(rules, job, &root, reach)? {
            Some(_) => self.unchecked = Unchecked::new(before..self.plain.len()),
            None => self.large = Some(Large::new(rules, job, self.means, self.hooks, &root)?),
        }
        self.root = None;
        Ok(())
    }
}

impl Solving<'_> {
    /// The name of the method in use.
    pub(super) fn method(&self, outcome_only: bool) -> &'static str {
        self.solver.large.as_ref().map_or("retrograde", |large| large.method(outcome_only))
    }

    pub(super) fn contradiction(&self, position: &Datum) -> Stop {
        audit::contradiction(self.rules, self.solver.hooks, position)
    }

    fn ask<T>(&mut self, asked: &Asked<T>) -> Result<T, Stop> {
        let (rules, Solver { plain, large, .. }) = (self.rules, &mut *self.solver);
        let rating = match (plain.known(asked.position), large) {
            (Some(rating), _) => rating,
            (None, Some(large)) => return large.ask(rules, self.job, asked),
            (None, None) => match rules.ending(asked.position) {
                Some(outcome) => Rating::new(outcome, 0),
                None => {
                    return self.solver.begin(rules, self.job, asked.position)?.ask(asked);
                }
            },
        };
        Ok((asked.from_rating)(rating))
    }

    /// The worth of a position to the side to move.
    pub(super) fn rate(&mut self, position: &Datum) -> Result<Rating, Stop> {
        let (rules, job) = (self.rules, self.job);
        self.ask(&Asked {
            position,
            searched: &|search| search.score(rules, job, position).map(score::rating),
            from_rating: &|rating| rating,
        })
    }

    /// Whether a position is worth at least `target` to the side to move, or with `is_for_mover`
    /// false to the other side.
    pub(super) fn reaches(
        &mut self,
        position: &Datum,
        is_for_mover: bool,
        target: Rating,
    ) -> Result<bool, Stop> {
        let (rules, job, least) = (self.rules, self.job, score::of_rating(target));
        let from_rating =
            |rating: Rating| if is_for_mover { rating } else { rating.reversed() } >= target;
        self.ask(&Asked {
            position,
            searched: &|search| {
                if target.length.is_some_and(|length| length > MATE as u64 / 2) {
                    let score = search.score(rules, job, position)?;
                    return Ok(from_rating(score::rating(score)));
                }
                let asked = if is_for_mover { least } else { 1 - least };
                let shown = search.test(rules, job, position, asked)?;
                Ok((shown.least >= asked as i16) == is_for_mover)
            },
            from_rating: &from_rating,
        })
    }

    /// The outcome for the side to move, if the plain rules have settled it.
    pub(super) fn plain_outcome(&self, position: &Datum) -> Option<Outcome> {
        let known = self.solver.plain.known(position).map(|rating| rating.outcome);
        known.or_else(|| self.solver.large.as_ref()?.plain_outcome(position))
    }

    /// Who wins, for the side to move, and a move that wins.
    pub(super) fn outcome(&mut self, position: &Datum) -> Result<(Outcome, Option<Datum>), Stop> {
        let (rules, hooks, truth) = (self.rules, self.solver.hooks, self.plain_outcome(position));
        if let Some(outcome) = rules.ending(position).or(truth.filter(|it| *it != Outcome::Win)) {
            return Ok((outcome, None));
        }
        // To refute the moves before a quick win might take very long.
        if let Some(win) = self.solver.large.as_ref().and_then(|large| large.quick_win(position)) {
            return Ok((Outcome::Win, self.best(position, win)?.map(|(mv, _)| mv)));
        }
        // In an order that no thread affects, so that the move is always the same.
        let moves = if hooks.shortlist { rules.shortlist(position) } else { rules.moves(position) };
        let mut moves: Vec<_> = moves.collect();
        if hooks.promise {
            moves.sort_by_cached_key(|mv| Reverse(rules.promise(position, mv)));
        }
        if let Some(mv) = self.first_reaching(position, &moves, Outcome::Win)? {
            return Ok((Outcome::Win, Some(mv)));
        }
        match (truth, &mut self.solver.large) {
            (Some(_), Some(large)) if hooks.shortlist && large.relied_on.risky().is_empty() => {
                return Err(rules.breach("shortlist", position, "it has no move that wins"));
            }
            (Some(_), _) => return Err(self.contradiction(position)),
            (None, Some(large)) => large.relied_on.shortlist |= hooks.shortlist,
            (None, None) => {}
        }
        let draws = self.first_reaching(position, &moves, Outcome::Draw)?.is_some();
        Ok((if draws { Outcome::Draw } else { Outcome::Loss }, None))
    }

    fn first_reaching(
        &mut self,
        position: &Datum,
        moves: &[Datum],
        outcome: Outcome,
    ) -> Result<Option<Datum>, Stop> {
        for mv in moves {
            if self.reaches(&self.rules.play(position, mv), false, Rating::unmeasured(outcome))? {
                return Ok(Some(mv.clone()));
            }
        }
        Ok(None)
    }

    /// The first move that is worth what the position is, and what it leaves to the other side.
    pub(super) fn best(
        &mut self,
        position: &Datum,
        worth: Rating,
    ) -> Result<Option<(Datum, Rating)>, Stop> {
        let rules = self.rules;
        if rules.ending(position).is_some() {
            return Ok(None);
        }
        let rest = worth.before(1).ok_or_else(|| self.contradiction(position))?;
        for mv in rules.moves(position) {
            if self.reaches(&rules.play(position, &mv), false, rest)? {
                return Ok(Some((mv, rest.reversed())));
            }
        }
        Err(self.contradiction(position))
    }
}
