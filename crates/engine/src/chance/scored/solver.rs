//! Chooses between listing a game and searching it, and keeps what it has solved.

use outwit_core::{Answer, Job, Stop};
use parking_lot::Mutex;

use super::answers::{Rated, Row, Standings};
use super::followed::{Followed, Follower, Others};
use super::listed::Listed;
use super::listing::{Size, list};
use super::rules::{Kind, Scored};
use super::search::{Search, Survey, TRIALS, only_start};
use crate::chance::model::ROOT;
use crate::odds::{Appraisal, Odds, Payoff};
use crate::tables::Id;
use crate::{Datum, Methods};

/// A contest of up to this size is listed, even if it could be searched.
const SMALL: Size = Size::Moves(20_000);
/// The same, where the search would lean on hooks.
const WITHIN_PLAIN_RULES: Size = Size::Positions(100_000);

pub(super) struct Solver {
    methods: Methods,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    listed: Option<Listed>,
    search: Option<Search>,
    /// Whether the search has been found not to suit the rules.
    must_list: bool,
}

/// Where a question is asked.
#[derive(Clone, Copy)]
enum Place<'a> {
    /// About play as a whole, from this position or else from the rules' own start.
    Start(Option<&'a Datum>),
    /// About one position of any game.
    Position(&'a Datum),
}

impl<'a> Place<'a> {
    fn position(self) -> Option<&'a Datum> {
        match self {
            Self::Start(start) => start,
            Self::Position(position) => Some(position),
        }
    }
}

impl Kept {
    fn node(&self, place: Place) -> Option<Id> {
        let listed = self.listed.as_ref()?;
        match place {
            Place::Start(start) => (listed.start.as_ref() == start).then_some(ROOT),
            Place::Position(position) => listed.node(position),
        }
    }

    /// Says whether the game was no larger.
    fn list(
        &mut self,
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
        most: Size,
    ) -> Result<bool, Stop> {
        let span = tracing::debug_span!("list positions").entered();
        job.phase("listing positions", None);
        let listing = match rules.kind() {
            Kind::Gamble(gamble) => Some(gamble.list(job, start)?),
            Kind::Contest(_) => list(rules, job, start, most)?,
        };
        drop(span);
        let Some(listing) = listing else { return Ok(false) };
        self.listed = Some(Listed::solve(rules, job, start, listing)?);
        Ok(true)
    }

    fn listed(
        &mut self,
        rules: &dyn Scored,
        job: &Job,
        place: Place,
    ) -> Result<(&mut Listed, Id), Stop> {
        let node = self.node(place);
        if node.is_none() {
            self.list(rules, job, place.position(), Size::Any)?;
        }
        Ok((self.listed.as_mut().expect("there is no limit"), node.unwrap_or(ROOT)))
    }
}

impl Solver {
    pub(super) fn new(methods: Methods) -> Self {
        Self { methods, kept: Mutex::default() }
    }

    /// The search's answer, unless the game is to be listed.
    fn searched<T>(
        &self,
        rules: &dyn Scored,
        job: &Job,
        place: Place,
        ask: fn(&mut Search, &Job, &Datum) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let kept = &mut *self.kept.lock();
        let is_listed =
            self.methods == Methods::Exhaustive || kept.must_list || kept.node(place).is_some();
        let (Kind::Contest(contest), false) = (rules.kind(), is_listed) else { return Ok(None) };
        let position =
            place.position().cloned().map(Some).map_or_else(|| only_start(&*contest), Ok)?;
        let Some(position) = position.filter(|_| rules.seat() < 2) else { return Ok(None) };
        if kept.search.is_none() {
            let survey = Survey::of(&*contest, &position, TRIALS)?.filter(|it| it.has_both);
            let Some(survey) = survey else { return Ok(None) };
            let first_move = contest.moves(&position).into_iter().next();
            let hooks = first_move.map(|mv| contest.hooks(&position, &mv)).unwrap_or_default();
            let small = if hooks.may_mislead() { WITHIN_PLAIN_RULES } else { SMALL };
            if self.methods == Methods::Fastest && kept.list(rules, job, place.position(), small)? {
                return Ok(None);
            }
            kept.search = Some(Search::new(contest, job, hooks, &survey));
        }
        let found = kept.search.as_mut().map_or(Ok(None), |search| ask(search, job, &position))?;
        if found.is_none() {
            (kept.search, kept.must_list) = (None, true);
        }
        Ok(found)
    }

    pub(super) fn searched_scores(
        &self,
        rules: &dyn Scored,
        job: &Job,
        position: &Datum,
    ) -> Result<Option<Vec<Payoff>>, Stop> {
        self.searched(rules, job, Place::Position(position), Search::scores)
    }

    pub(super) fn rests_on(&self) -> Vec<&'static str> {
        self.kept.lock().search.as_ref().map(Search::rests_on).unwrap_or_default()
    }

    pub(super) fn standings(
        &self,
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
    ) -> Result<Answer<Standings>, Stop> {
        if let Some(scores) = self.searched(rules, job, Place::Start(start), Search::scores)? {
            let standings =
                Standings { scores, odds: None, tie: None, has_dice: false, is_one_of_many: false };
            let answer = Answer::search(standings).method("alpha-beta");
            let has_pairs = self.kept.lock().search.as_ref().is_some_and(|it| it.has_pairs);
            let note = "The two scores had one sum wherever the search looked, and are taken to have it everywhere.";
            return Ok(if has_pairs { answer.note(note) } else { answer });
        }
        let kept = &mut *self.kept.lock();
        let (listed, _) = kept.listed(rules, job, Place::Start(start))?;
        let standings = listed.standings(rules, job)?;
        let method = match (listed.is_opposed(), standings.is_one_of_many) {
            (true, _) => "strategy-iteration",
            (false, false) => "backward-induction",
            (false, true) => "best-responses",
        };
        Ok(Answer::search(standings).method(method))
    }

    pub(super) fn best_payoff(
        &self,
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
    ) -> Result<(Payoff, bool), Stop> {
        let kept = &mut *self.kept.lock();
        let (listed, _) = kept.listed(rules, job, Place::Start(start))?;
        listed.settle(job, &[ROOT])?;
        Ok((listed.of_node(ROOT, rules.seat(), true), listed.has_dice()))
    }

    /// The payoff is the player's.
    pub(super) fn best_odds(
        &self,
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
    ) -> Result<Odds, Stop> {
        let kept = &mut *self.kept.lock();
        let (listed, _) = kept.listed(rules, job, Place::Start(start))?;
        let odds = listed.odds(job)?;
        Ok(Odds { payoff: Some(listed.of_node(ROOT, rules.seat(), true)), ..odds })
    }

    pub(super) fn best_move(
        &self,
        rules: &dyn Scored,
        job: &Job,
        position: &Datum,
    ) -> Result<Option<Datum>, Stop> {
        if let Some(best) =
            self.searched(rules, job, Place::Position(position), Search::best_move)?
        {
            return Ok(best);
        }
        let kept = &mut *self.kept.lock();
        let (listed, node) = kept.listed(rules, job, Place::Position(position))?;
        listed.best_move(rules, job, node)
    }

    pub(super) fn rate(
        &self,
        rules: &dyn Scored,
        job: &Job,
        position: &Datum,
        wants_exact: bool,
    ) -> Result<Vec<Rated>, Stop> {
        if rules.moves(position).is_empty() {
            return Ok(Vec::new());
        }
        if let Some(rated) = self.searched(rules, job, Place::Position(position), Search::rate)? {
            return Ok(rated);
        }
        let kept = &mut *self.kept.lock();
        let (listed, node) = kept.listed(rules, job, Place::Position(position))?;
        let is_exact = wants_exact || matches!(rules.kind(), Kind::Contest(_));
        listed.rate(rules, job, (node, rules.turn(position)), is_exact)
    }

    pub(super) fn table(
        &self,
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
        each: &mut dyn FnMut(Row) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.kept.lock().listed(rules, job, Place::Start(start))?.0.table(rules, job, each)
    }

    /// Opposed players do their worst against the strategy. Others play as they do under best play.
    pub(super) fn appraise(
        &self,
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
        strategy: &Follower,
    ) -> Result<Appraisal, Stop> {
        // The strategy may ask for best moves, so nothing is locked while it plays.
        let is_opposed = self.kept.lock().listed(rules, job, Place::Start(start))?.0.is_opposed();
        let best_move = |position: &Datum| self.best_move(rules, job, position);
        let others = if is_opposed { Others::Against } else { Others::Fixed(&best_move) };
        let followed = Followed::new(rules, job, start, Some(strategy), others)?;
        followed.appraise(rules, job, self.kept.lock().listed(rules, job, Place::Start(start))?.0)
    }
}
