//! Searches a solitaire by whichever method suits its hooks, which it takes on trust.

use outwit_core::{Answer, BigUint, Known, Limit, Outcome, Stop};

use super::breadth::{Breadth, Plan};
use super::cheapest::Cheapest;
use super::deepening::{Pass, Round};
use super::diving::{Diving, Way};
use super::forward::Forward;
use super::patterns::Databases;
use super::plain::Plain;
use super::query::{Found, Hooks, Miss, Query};
use super::rules::Rules;
use crate::Methods;
use crate::datum::Lent;

/// A search of this many positions is over in a few milliseconds.
const SMALL_SEARCH: usize = 20_000;
/// The table of distances grows beside IDA* up to this size, so that a small puzzle comes to be known whole.
const SMALL_TABLE: usize = 1 << 18;
/// With a limit on time, this many positions are spent on whether there is any solution.
const FIRST_DIVE: usize = 1 << 21;
/// IDA* recurses, so a longer solution is left to the search by layers.
const DEEPEST: u32 = 1000;

/// What is wanted of a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The first of the shortest solutions, and as soon as may be whether there is one.
    Shortest,
    /// The same, as one of very many.
    ShortestOfMany,
    Any,
}

#[derive(Clone, Copy)]
enum Method {
    BreadthFirst,
    BestFirst,
    DepthFirst,
    IdaStar,
}

pub(super) struct Searches {
    methods: Methods,
    breadth: Breadth,
    databases: Option<Databases>,
    /// What IDA* has taken, on all positions so far.
    nodes: u64,
}

/// `Undecided` where the memory is too little for this method.
fn if_it_fits<T>(found: Result<Result<T, Miss>, Stop>) -> Result<Result<T, Miss>, Stop> {
    match found {
        Err(Stop::Budget(Limit::TooLarge(_))) => Ok(Err(Miss::Undecided)),
        found => found,
    }
}

fn is_decided<T>(found: &Result<T, Miss>) -> bool {
    !matches!(found, Err(Miss::Undecided))
}

impl Searches {
    pub(super) fn new(rules: &dyn Rules, methods: Methods) -> Self {
        Self { methods, breadth: Breadth::new(rules), databases: None, nodes: 0 }
    }

    /// The length of a shortest solution, if the table of distances has it.
    pub(super) fn known_length(&self, query: &Query) -> Option<u32> {
        let class =
            query.hooks.goals.then(|| query.rules.class(query.start, query.hooks.symmetry()))?;
        self.breadth.backward.distance(class.lend())
    }

    fn tables(&self) -> Option<&Databases> {
        self.databases.as_ref().filter(|it| !it.tables.is_empty())
    }

    /// The hooks by which a method rules out a solution.
    fn leaned_on(&self, method: Method, hooks: Hooks) -> Hooks {
        let Hooks { canonical, merge, goals, lower_bound, unsolvable, .. } = hooks;
        let (none, abstractions) = (Hooks::default(), self.tables().is_some());
        match method {
            Method::BreadthFirst => Hooks {
                canonical,
                merge: merge && !goals,
                goals,
                lower_bound,
                abstractions,
                ..none
            },
            Method::BestFirst => Hooks { canonical, merge, lower_bound, ..none },
            Method::DepthFirst => Hooks { canonical, merge, unsolvable, ..none },
            Method::IdaStar => {
                Hooks { canonical, goals: abstractions, lower_bound, abstractions, ..none }
            }
        }
    }

    pub(super) fn solve(
        &mut self,
        query: &Query,
        wanted: Wanted,
        plain: &Plain,
    ) -> Result<Answer<Found>, Stop> {
        let _span = tracing::debug_span!("search").entered();
        let (found, method) = match wanted {
            Wanted::Any => self.any(query)?,
            _ if query.has_costs => {
                (Cheapest::search(query, false)?.first_solution()?, Method::BestFirst)
            }
            Wanted::Shortest => {
                let sample = || plain.positions(query.rules);
                self.databases.get_or_insert_with(|| Databases::new(query.setting(), sample));
                self.shortest(query)?
            }
            Wanted::ShortestOfMany => (self.by_layers(query, usize::MAX)?, Method::BreadthFirst),
        };
        let rests_on = match (&found, wanted, method) {
            (Ok(_), Wanted::Any, _) => Vec::new(),
            (Ok(_) | Err(Miss::TooLong), Wanted::Shortest, Method::DepthFirst) => {
                vec!["fixed_length"]
            }
            _ => self.leaned_on(method, query.hooks).names(),
        };
        let mut answer = Answer::search(found).method(match method {
            Method::BreadthFirst => "breadth-first",
            Method::BestFirst => "best-first",
            Method::DepthFirst => "depth-first",
            Method::IdaStar => "ida-star",
        });
        answer.rests_on = rests_on;
        Ok(answer)
    }

    pub(super) fn count(&mut self, query: &Query) -> Result<Answer<BigUint>, Stop> {
        let _span = tracing::debug_span!("count").entered();
        let (count, method) = match query.has_costs {
            true => (Cheapest::search(query, true)?.solutions()?, Method::BestFirst),
            false => {
                let count = self.layers(query, true, usize::MAX, |layers| layers.solutions())?;
                (count.unwrap_or_default(), Method::BreadthFirst)
            }
        };
        let mut answer = Answer::search(count);
        answer.rests_on = self.leaned_on(method, query.hooks).names();
        Ok(answer)
    }

    fn by_layers(&mut self, query: &Query, most_positions: usize) -> Result<Found, Stop> {
        self.layers(query, false, most_positions, |layers| layers.first_solution())
    }

    fn layers<T>(
        &mut self,
        query: &Query,
        is_counting: bool,
        most_positions: usize,
        read: fn(Forward) -> T,
    ) -> Result<Result<T, Miss>, Stop> {
        let databases = self.databases.as_ref().filter(|it| !it.tables.is_empty());
        let lower_bound = |position: Lent| {
            let estimate = databases.map_or(0, |it| it.estimate(query.rules, position));
            query.lower_bound(position).max(estimate)
        };
        let has_bound = databases.is_some() || query.hooks.lower_bound;
        let plan =
            Plan { is_counting, most_positions, lower_bound: has_bound.then_some(&lower_bound) };
        Ok(self.breadth.search(query, &plan)?.map(read))
    }

    fn small_search(&self) -> usize {
        if self.methods == Methods::Searching { 0 } else { SMALL_SEARCH }
    }

    fn diver<'a>(query: &'a Query<'a>) -> Diving<'a> {
        Diving::new(query, if query.hooks.lower_bound { Way::ByLowerBound } else { Way::AnyOrder })
    }

    /// A deep solution suits the divers and a shallow one the layers, so they take turns.
    fn any(&mut self, query: &Query) -> Result<(Found, Method), Stop> {
        let (mut diving, mut most) = (Self::diver(query), self.small_search());
        loop {
            if !query.has_costs
                && let found = if_it_fits(self.by_layers(query, most))?
                && is_decided(&found)
            {
                return Ok((found, Method::BreadthFirst));
            }
            most = most.saturating_mul(4).max(SMALL_SEARCH);
            let found = diving.run(most.saturating_mul(8))?;
            if is_decided(&found) {
                return Ok((found, Method::DepthFirst));
            }
        }
    }

    fn shortest(&mut self, query: &Query) -> Result<(Found, Method), Stop> {
        let Query { rules, job, hooks, .. } = *query;
        let has_bound = hooks.abstractions || hooks.lower_bound;
        self.breadth.catch_up(query)?;
        if !has_bound || hooks.fixed_length || self.known_length(query).is_some() {
            let found = self.by_layers(query, self.small_search())?;
            if is_decided(&found) {
                return Ok((found, Method::BreadthFirst));
            }
        }
        // Where all solutions are equally long, the first is the first of the shortest.
        if hooks.fixed_length {
            let found = Diving::new(query, Way::InOrder).run(usize::MAX)?;
            let is_too_long = found.as_ref().is_ok_and(|it| rules.length(it) > query.max_length);
            return Ok((if is_too_long { Err(Miss::TooLong) } else { found }, Method::DepthFirst));
        }
        let settle = |most_positions| {
            if if_it_fits(Self::diver(query).run(most_positions))?.is_ok() {
                job.settle(Outcome::Win);
            }
            Ok::<_, Stop>(())
        };
        if job.budget().time.is_some() && job.known().outcome.is_none() {
            settle(if has_bound { SMALL_SEARCH } else { FIRST_DIVE })?;
        }
        if has_bound
            && let found = self.deepen(query, true)?
            && is_decided(&found)
        {
            return Ok((found, Method::IdaStar));
        }
        match self.by_layers(query, usize::MAX) {
            Err(stop @ Stop::Budget(Limit::TooLarge(_))) => {
                let found = if has_bound {
                    self.deepen(query, false)?
                } else {
                    settle(FIRST_DIVE).map(|()| Err(Miss::Undecided))?
                };
                if is_decided(&found) { Ok((found, Method::IdaStar)) } else { Err(stop) }
            }
            found => Ok((found?, Method::BreadthFirst)),
        }
    }

    /// IDA*, which builds the pattern databases as it pays for them. If `may_yield`, it leaves to
    /// the layers a puzzle whose tree hardly grows, or is full of repeats.
    fn deepen(&mut self, query: &Query, may_yield: bool) -> Result<Found, Stop> {
        let Query { rules, job, start, .. } = *query;
        let databases = self.databases.as_mut().expect("a search for the shortest has made them");
        let (mut limit, mut last_nodes, mut stalls) = (0, 0, 0);
        loop {
            while self.nodes >= databases.next_price() {
                databases.build_next(query.setting())?;
                last_nodes = 0;
            }
            limit = databases.estimate(rules, start).max(query.lower_bound(start)).max(limit);
            if u64::from(limit) > query.max_length {
                return Ok(Err(Miss::TooLong));
            }
            if limit > DEEPEST {
                return Ok(Err(Miss::Undecided));
            }
            job.learn(Known::at_least(limit.into()));
            job.phase(format!("searching to length {limit}"), None);
            let most_nodes = databases.next_price() - self.nodes;
            let mut round = Round::new(query, databases, limit, last_nodes, most_nodes);
            let pass = rules.deepen(&mut round)?;
            let Round { nodes, looked_for, repeats, .. } = round;
            tracing::debug!(limit, nodes, looked_for, repeats);
            self.nodes += nodes;
            if self.breadth.backward.len() < SMALL_TABLE {
                self.breadth.credit = (self.breadth.credit + nodes as usize).min(SMALL_TABLE);
            }
            match pass {
                Pass::Solved(moves) => return Ok(Ok(moves)),
                Pass::Failed(None) => return Ok(Err(Miss::Unsolvable)),
                Pass::Failed(Some(next)) => limit = next,
                Pass::Interrupted => continue,
            }
            stalls = if 2 * nodes < 3 * last_nodes { stalls + 1 } else { 0 };
            last_nodes = nodes;
            if may_yield && (stalls > 3 || looked_for > 1000 && 3 * repeats > looked_for) {
                // The layers gain from the tables too, and small ones cost little.
                while databases.next_price() <= SMALL_TABLE as u64 {
                    databases.build_next(query.setting())?;
                }
                return Ok(Err(Miss::Undecided));
            }
        }
    }
}
