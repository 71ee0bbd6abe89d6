//! Lets the plain rules go first, and checks the hooks before a search leans on them.
//!
//! One survey serves all the questions about a set of rules. It doubles until it settles the one at
//! hand, or has had its fixed share of work.

use outwit_core::{Rng, Stop};

use super::query::{Found, Miss, Query};
use super::rules::Rules;
use super::survey::Survey;
use super::{audit, sampling};
use crate::hooks::{PLAIN_POSITIONS, Reach};
use crate::tables::Id;
use crate::{Datum, Methods};

const FIRST_POSITIONS: usize = 1 << 12;
/// Measuring costs time too, however little has been added: this many positions in all.
const MOST_MEASURED: usize = 32 * PLAIN_POSITIONS;
/// Each further sample gets one of so many parts of the plain rules' share.
const SAMPLE_SHARE: usize = 16;
/// The price of the largest pattern databases that are built only to be checked.
pub(super) const SMALL_DATABASES: u64 = 10_000;

pub(super) struct Plain {
    methods: Methods,
    survey: Survey,
    has_starts: bool,
    /// Whether it may not grow any more.
    is_spent: bool,
    measured: usize,
    /// The survey's size when the hooks were last checked against it.
    checked: usize,
    is_sampled: bool,
    /// How many solutions have been found with the hooks.
    solutions: usize,
}

impl Plain {
    pub(super) fn new(rules: &dyn Rules, methods: Methods) -> Self {
        let (survey, is_spent) = (Survey::new(rules), methods == Methods::Searching);
        let (has_starts, measured, checked, is_sampled, solutions) = Default::default();
        Self { methods, survey, has_starts, is_spent, measured, checked, is_sampled, solutions }
    }

    fn reach(&self, query: &Query) -> Reach {
        match self.methods {
            Methods::Exhaustive => Reach::ALL,
            _ => Reach::plain(query.job, &query.rules.copy(query.start)),
        }
    }

    fn known_length(&self, query: &Query) -> Result<u64, Miss> {
        let id = self.survey.find(query.start).filter(|_| self.methods != Methods::Searching);
        self.survey.length(id.ok_or(Miss::Undecided)?, query.max_length)
    }

    /// Whether the plain rules show that no solution is shorter than this.
    pub(super) fn rules_out_less(&self, query: &Query, length: u64) -> bool {
        let shorter = |max_length| self.known_length(&Query { max_length, ..*query });
        length.checked_sub(1).is_none_or(|less| shorter(less) == Err(Miss::TooLong))
    }

    /// The length of a shortest solution. If that is undecided, the hooks are now fit to be used.
    pub(super) fn length(
        &mut self,
        query: &Query,
        is_one_of_many: bool,
    ) -> Result<Result<u64, Miss>, Stop> {
        while self.known_length(query) == Err(Miss::Undecided) && !self.is_spent {
            self.grow(query, is_one_of_many)?;
        }
        let (length, size) = (self.known_length(query), self.survey.len());
        if query.hooks.names().is_empty() {
            return Ok(length);
        }
        let is_due = length == Err(Miss::Undecided) && !self.is_sampled;
        if size > self.checked && (is_due || size >= 2 * self.checked) {
            audit::check(query.setting(), &self.survey)?;
            if query.hooks.abstractions && !query.has_costs && !is_due {
                audit::patterns(query.setting(), &self.survey, SMALL_DATABASES)?;
            }
            self.checked = size;
        }
        if is_due {
            self.sample(query)?;
        }
        Ok(length)
    }

    fn grow(&mut self, query: &Query, is_one_of_many: bool) -> Result<(), Stop> {
        let (Query { rules, job, start, .. }, reach) = (*query, self.reach(query));
        let is_new = self.survey.find(start).is_none();
        // Where questions come from here and there, they are likely to come from every start.
        if !self.has_starts && (is_one_of_many || is_new && self.survey.len() > 0) {
            let most =
                if is_one_of_many { reach.positions } else { reach.positions.min(PLAIN_POSITIONS) };
            if most == usize::MAX || rules.starts().nth(most).is_none() {
                rules
                    .starts()
                    .try_for_each(|it| self.survey.add(rules, job, it.lend()).map(drop))?;
            }
            self.has_starts = true;
        }
        self.survey.add(rules, job, start)?;
        let positions =
            self.survey.len().saturating_mul(2).max(FIRST_POSITIONS).min(reach.positions);
        self.survey.grow(rules, job, Reach { positions, ..reach })?;
        self.survey.measure(job, query.has_costs)?;
        self.measured = self.measured.saturating_add(self.survey.len());
        let has_no_moves_left = self.survey.len() <= positions;
        let is_full =
            !self.survey.is_whole() && (positions == reach.positions || has_no_moves_left);
        self.is_spent =
            self.methods != Methods::Exhaustive && (is_full || self.measured > MOST_MEASURED);
        Ok(())
    }

    fn sample(&mut self, query: &Query) -> Result<(), Stop> {
        let reach = self.reach(query);
        let part = reach.share(SAMPLE_SHARE);
        let walks = sampling::walks(query.setting(), query.start, part, &mut Rng::new(0))?;
        if query.hooks.lower_bound {
            sampling::steep_falls(query, &self.survey, reach.share(4))?;
        }
        if self.survey.len() == 0 {
            self.survey = walks;
            self.checked = self.survey.len();
        }
        self.is_sampled = true;
        Ok(())
    }

    /// Some positions that can arise, for checking the pattern databases.
    pub(super) fn positions(&self, rules: &dyn Rules) -> Vec<Datum> {
        const MOST: usize = 1000;
        let ids: Vec<Id> = self.survey.ids().collect();
        let some = ids.iter().step_by(ids.len().div_ceil(MOST).max(1));
        some.map(|&id| rules.copy(self.survey.position(id))).collect()
    }

    /// The best solution in the survey, or else why there is none.
    pub(super) fn found(&self, query: &Query) -> Found {
        self.known_length(query).map(|_| self.survey.solution(query.rules, query.start))
    }

    /// Whether what a search with the hooks has found fits all that the plain rules show.
    pub(super) fn allows(
        &mut self,
        query: &Query,
        found: &Found,
        is_shortest: bool,
    ) -> Result<bool, Stop> {
        let listed = self.survey.find(query.start).and_then(|id| self.survey.best(id));
        let listed = listed.map(|(length, _)| length);
        let moves = match found {
            Ok(moves) => moves,
            Err(Miss::TooLong) => return Ok(listed.is_none_or(|it| it > query.max_length)),
            Err(_) => return Ok(listed.is_none()),
        };
        self.solutions += 1;
        let reach = (self.solutions == 1).then(|| self.reach(query).share(SAMPLE_SHARE));
        let best = sampling::solution(query, moves, reach)?.min(listed.unwrap_or(u64::MAX));
        Ok(!is_shortest || best == query.rules.length(moves))
    }
}
