//! Answers for a solitaire: by its plain rules if they can, and else by a search with its hooks.

use std::collections::BTreeSet;

use outwit_core::{Answer, BigUint, Census, Job, Rng, Stop};

use super::plain::{Plain, SMALL_DATABASES};
use super::query::{Found, Hooks, Miss, Query, Setting};
use super::rules::Rules;
use super::searches::{Searches, Wanted};
use super::{audit, census, sampling};
use crate::datum::Lent;
use crate::hooks::Reach;
use crate::rules::no_starts;
use crate::{Datum, Methods};

/// What the user fixed about a question.
pub(super) struct Asked<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) job: &'a Job,
    pub(super) start: Option<Datum>,
    pub(super) max_length: Option<u64>,
}

/// A start, and its solution or why it has none.
pub(super) struct Solved {
    pub(super) start: Datum,
    pub(super) found: Found,
    /// Its length, if it is a shortest.
    pub(super) length: Option<u64>,
}

pub(super) struct Solver {
    methods: Methods,
    is_fixed_length: bool,
    /// As the first position that was asked about showed them.
    hooks: Option<Hooks>,
    has_costs: Option<bool>,
    plain: Plain,
    searches: Searches,
    pub(super) rests_on: BTreeSet<&'static str>,
}

impl Asked<'_> {
    fn starts(&self) -> impl Iterator<Item = Datum> {
        let free = self.start.is_none().then(|| self.rules.starts());
        self.start.clone().into_iter().chain(free.into_iter().flatten())
    }

    pub(super) fn written_hooks(&self, fixed_length: bool) -> Vec<&'static str> {
        let hooks = self.starts().next().map(|start| self.rules.hooks(start.lend()));
        let ranks = self.rules.ranks().is_some();
        Hooks { fixed_length, ranks, ..hooks.unwrap_or_default() }.names()
    }

    /// With very many starts, the table of distances comes to hold about every ranked position.
    fn afford_every_start(&self, position_bytes: usize) -> Result<(), Stop> {
        const VERY_MANY: usize = 1 << 20;
        let ranks = self.rules.starts().nth(VERY_MANY).and_then(|_| self.rules.ranks());
        let bytes = |ranks| u128::from(ranks) * (position_bytes + size_of::<u32>()) as u128;
        ranks.map_or(Ok(()), |ranks| self.job.afford(bytes(ranks), "solving every start"))
    }
}

impl Solver {
    pub(super) fn new(rules: &dyn Rules, methods: Methods, is_fixed_length: bool) -> Self {
        let (plain, searches) = (Plain::new(rules, methods), Searches::new(rules, methods));
        let (hooks, has_costs, rests_on) = Default::default();
        Self { methods, is_fixed_length, hooks, has_costs, plain, searches, rests_on }
    }

    fn query<'a>(&mut self, asked: &Asked<'a>, start: Lent<'a>) -> Query<'a> {
        let Asked { rules, job, .. } = *asked;
        let hooks = *self.hooks.get_or_insert_with(|| match self.methods {
            Methods::Exhaustive => Hooks::default(),
            _ => Hooks { fixed_length: self.is_fixed_length, ..rules.hooks(start) },
        });
        let first_move = || rules.open_moves(start).next();
        self.has_costs = self.has_costs.or_else(|| first_move().map(|mv| rules.has_costs(&mv)));
        let (max_length, has_costs) =
            (asked.max_length.unwrap_or(u64::MAX), self.has_costs == Some(true));
        Query { rules, job, hooks, start, max_length, has_costs }
    }

    /// What the plain rules say of the length. With no hooks to distrust, a search says it sooner.
    fn plain_length(&mut self, query: &Query, wanted: Wanted) -> Result<Result<u64, Miss>, Stop> {
        let is_one_of_many = wanted == Wanted::ShortestOfMany;
        if query.hooks.names().is_empty() && self.methods != Methods::Exhaustive && !is_one_of_many
        {
            return Ok(Err(Miss::Undecided));
        }
        // Until some move has shown whether moves have costs, they may.
        let query = Query { has_costs: self.has_costs != Some(false), ..*query };
        self.plain.length(&query, is_one_of_many)
    }

    /// The theorem by which the start cannot be solved, if the plain rules do not refute it.
    fn theorem(
        &mut self,
        query: &Query,
        plain: Result<u64, Miss>,
    ) -> Result<Option<&'static str>, Stop> {
        let theorem = query.hooks.unsolvable.then(|| query.rules.unsolvable(query.start)).flatten();
        if theorem.is_some() && !self.plain.allows(query, &Err(Miss::Unsolvable), false)? {
            return Err(query.rules.breach("unsolvable", query.start, "it can be solved"));
        }
        if theorem.is_some() && plain != Err(Miss::Unsolvable) {
            self.rests_on.insert("unsolvable");
        }
        Ok(theorem)
    }

    /// The length of a shortest solution, if that needs no search.
    fn known_length(&mut self, query: &Query, plain: Result<u64, Miss>) -> Option<u64> {
        plain.ok().or_else(|| {
            let length =
                (plain == Err(Miss::Undecided)).then(|| self.searches.known_length(query))??;
            let Hooks { canonical, goals, .. } = query.hooks;
            self.rests_on.extend(Hooks { canonical, goals, ..Hooks::default() }.names());
            Some(length.into())
        })
    }

    fn find(
        &mut self,
        query: &Query,
        wanted: Wanted,
        plain: Result<u64, Miss>,
    ) -> Result<Answer<Found>, Stop> {
        let is_settled = plain != Err(Miss::Undecided);
        // Any solution speaks for itself, and the searches' is the same at every size.
        let prefers_search = wanted == Wanted::Any && plain.is_ok();
        let listed = |plain: &Plain| {
            let method = if query.has_costs { "best-first" } else { "breadth-first" };
            Ok(Answer::search(plain.found(query)).method(method))
        };
        if is_settled && !prefers_search {
            return listed(&self.plain);
        }
        let mut answer = self.searches.solve(query, wanted, &self.plain)?;
        if is_settled {
            return if answer.value.is_ok() { Ok(answer) } else { listed(&self.plain) };
        }
        let suspects = query.hooks.names();
        if !suspects.is_empty()
            && !self.plain.allows(query, &answer.value, wanted != Wanted::Any)?
        {
            let (start, suspects) =
                (query.rules.show_position(query.start), suspects.join("` or `"));
            return Err(Stop::broken_rules(format!(
                "`{suspects}` is wrong at `{start}` or after it: the plain rules do better from there"
            )));
        }
        let length = answer.value.as_ref().map(|moves| query.rules.length(moves));
        if length.is_ok_and(|length| self.plain.rules_out_less(query, length)) {
            answer.rests_on.clear();
        }
        self.rests_on.extend(&answer.rests_on);
        Ok(answer)
    }

    /// Solves the start, or the first of the hardest starts.
    pub(super) fn solve(
        &mut self,
        asked: &Asked,
        outcome_only: bool,
    ) -> Result<Answer<Solved>, Stop> {
        let wanted = match asked.starts().nth(1) {
            Some(start) => {
                asked.afford_every_start(size_of_val(start.as_any()))?;
                Wanted::ShortestOfMany
            }
            None if outcome_only && self.methods != Methods::Exhaustive => Wanted::Any,
            None => Wanted::Shortest,
        };
        let (mut hardest, mut to_beat) = (None, None);
        for start in asked.starts() {
            asked.job.check()?;
            let query = self.query(asked, start.lend());
            let plain = self.plain_length(&query, wanted)?;
            if let Some(theorem) = self.theorem(&query, plain)? {
                let loss = Solved { start, found: Err(Miss::Unsolvable), length: None };
                return Ok(Answer::theorem(theorem, loss));
            }
            if to_beat.is_some()
                && self.known_length(&query, plain).is_some_and(|it| Some(it) <= to_beat)
            {
                continue;
            }
            let answer = self.find(&query, wanted, plain)?;
            let Ok(length) = answer.value.as_ref().map(|moves| asked.rules.length(moves)) else {
                return Ok(answer.map(|found| Solved { start, found, length: None }));
            };
            if Some(length) > to_beat {
                to_beat = Some(length);
                let length = to_beat.filter(|_| !outcome_only || wanted == Wanted::ShortestOfMany);
                hardest = Some(answer.map(|found| Solved { start, found, length }));
            }
        }
        hardest.ok_or_else(no_starts)
    }

    /// The length of a shortest solution from the start, if there is one.
    pub(super) fn rate(&mut self, asked: &Asked) -> Result<Option<u64>, Stop> {
        let start = asked.starts().next().ok_or_else(no_starts)?;
        let query = self.query(asked, start.lend());
        let plain = self.plain_length(&query, Wanted::Shortest)?;
        if let Some(length) = self.known_length(&query, plain) {
            return Ok(Some(length));
        }
        if self.theorem(&query, plain)?.is_some() {
            return Ok(None);
        }
        let found = self.find(&query, Wanted::Shortest, plain)?.value;
        Ok(found.ok().map(|moves| asked.rules.length(&moves)))
    }

    pub(super) fn count(&mut self, asked: &Asked) -> Result<Answer<BigUint>, Stop> {
        let start = asked.starts().next().ok_or_else(no_starts)?;
        let query = self.query(asked, start.lend());
        let plain = match self.methods {
            Methods::Exhaustive => Err(Miss::Undecided),
            _ => self.plain_length(&query, Wanted::Shortest)?,
        };
        if let Some(theorem) = self.theorem(&query, plain)? {
            return Ok(Answer::theorem(theorem, BigUint::ZERO));
        }
        let answer = match plain {
            Err(Miss::Undecided) => self.searches.count(&query)?,
            Err(_) => Answer::search(BigUint::ZERO),
            Ok(_) => Searches::new(asked.rules, self.methods)
                .count(&Query { hooks: Hooks::default(), ..query })?,
        };
        self.rests_on.extend(&answer.rests_on);
        Ok(answer)
    }

    pub(super) fn census(&mut self, asked: &Asked) -> Result<Answer<Census>, Stop> {
        let answer = census::take(asked.rules, asked.job, self.methods)?;
        self.rests_on.extend(&answer.rests_on);
        Ok(answer)
    }

    /// The conformance kit calls this at every position of its games, so it looks only now and then.
    pub(super) fn audit(&mut self, asked: &Asked, rng: &mut Rng) -> Result<(), Stop> {
        const NEARBY: Reach = Reach { positions: 500, moves: 5000 };
        let position = asked.starts().next().ok_or_else(no_starts)?;
        let query = self.query(asked, position.lend());
        if rng.below(8) > 0 && !asked.rules.is_solved(query.start) {
            return Ok(());
        }
        let hooks = Hooks { ranks: asked.rules.ranks().is_some(), ..query.hooks };
        let setting = Setting { hooks, ..query.setting() };
        let survey = sampling::walks(setting, query.start, NEARBY, rng)?;
        if hooks.abstractions && !query.has_costs && rng.below(4) == 0 {
            audit::patterns(setting, &survey, SMALL_DATABASES)?;
        }
        Ok(())
    }
}
