//! Solves a solitaire's positions by whichever method suits it.

use outwit_core::{BigUint, Job, Known, Limit, Outcome, Rng, Solitaire, Stop, hook};

use super::audit::{self, breach};
use super::breadth::{Breadth, Plan};
use super::cheapest::Cheapest;
use super::deepening::{Deepening, Pass};
use super::diving::{Diving, Way};
use super::patterns::Databases;
use super::query::{Found, Miss, Query};
use crate::Methods;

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

/// A solution, and the method that found it.
pub(super) type Searched<S> = (Found<S>, &'static str);

pub(super) struct Solver<S: Solitaire> {
    methods: Methods,
    is_fixed_length: bool,
    /// `None` until the hooks have been checked.
    uses_symmetry: Option<bool>,
    breadth: Breadth<S>,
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

impl<S: Solitaire> Solver<S> {
    pub(super) fn new(methods: Methods, is_fixed_length: bool) -> Self {
        Self {
            methods,
            is_fixed_length,
            uses_symmetry: None,
            breadth: Breadth::default(),
            databases: None,
            nodes: 0,
        }
    }

    /// Checks the hooks, the first time that it is called.
    pub(super) fn query<'a>(
        &mut self,
        rules: &'a S,
        job: &'a Job,
        start: &'a S::Position,
        max_length: Option<u64>,
    ) -> Result<Query<'a, S>, Stop> {
        if self.uses_symmetry.is_none() {
            audit::sample(rules, job, start, false, &mut Rng::new(0))?;
            let is_written =
                hook::is_written(rules, "canonical", || rules.canonical(start.clone()));
            self.uses_symmetry = Some(is_written && self.methods != Methods::Exhaustive);
        }
        let uses_symmetry = self.uses_symmetry == Some(true);
        Ok(Query { rules, job, start, max_length: max_length.unwrap_or(u64::MAX), uses_symmetry })
    }

    /// The length of a shortest solution, if the table of distances has it.
    pub(super) fn known_length(&self, query: &Query<S>) -> Option<u32> {
        self.breadth.backward.distance(&query.class(query.start.clone()))
    }

    pub(super) fn solve(&mut self, query: &Query<S>, wanted: Wanted) -> Result<Searched<S>, Stop> {
        let _span = tracing::debug_span!("search").entered();
        let is_fast = self.methods != Methods::Exhaustive;
        let (found, method) = match wanted {
            Wanted::Any if is_fast => self.any(query)?,
            _ if audit::has_costs(query.rules, query.start) => {
                (Cheapest::search(query, false)?.first_solution()?, "best-first")
            }
            Wanted::Shortest if is_fast => self.shortest(query)?,
            _ => (self.by_layers(query, usize::MAX)?, "breadth-first"),
        };
        found.iter().try_for_each(|moves| audit::along(query.rules, query.start, moves))?;
        Ok((found, method))
    }

    pub(super) fn count(&mut self, query: &Query<S>) -> Result<BigUint, Stop> {
        let _span = tracing::debug_span!("count").entered();
        if audit::has_costs(query.rules, query.start) {
            return Cheapest::search(query, true)?.solutions();
        }
        self.layers(query, true, usize::MAX, |layers| layers.solutions())
            .map(Result::unwrap_or_default)
    }

    fn by_layers(&mut self, query: &Query<S>, most_positions: usize) -> Result<Found<S>, Stop> {
        self.layers(query, false, most_positions, |layers| layers.first_solution())
    }

    fn layers<T>(
        &mut self,
        query: &Query<S>,
        is_counting: bool,
        most_positions: usize,
        read: fn(super::forward::Forward<S>) -> T,
    ) -> Result<Result<T, Miss>, Stop> {
        let (rules, databases) =
            (query.rules, self.databases.as_ref().filter(|it| !it.tables.is_empty()));
        let lower_bound = |position: &S::Position| {
            rules
                .lower_bound(position)
                .unwrap_or(0)
                .max(databases.map_or(0, |it| it.estimate(rules, position)))
        };
        let has_bound = databases.is_some() || rules.lower_bound(query.start).is_some();
        let plan =
            Plan { is_counting, most_positions, lower_bound: has_bound.then_some(&lower_bound) };
        Ok(self.breadth.search(query, &plan)?.map(read))
    }

    fn small_search(&self) -> usize {
        if self.methods == Methods::Searching { 0 } else { SMALL_SEARCH }
    }

    fn diver<'a>(query: &'a Query<'a, S>) -> Diving<'a, S> {
        let has_bound = query.rules.lower_bound(query.start).is_some();
        Diving::new(query, if has_bound { Way::ByLowerBound } else { Way::AnyOrder })
    }

    /// A deep solution suits the divers and a shallow one the layers, so they take turns.
    fn any(&mut self, query: &Query<S>) -> Result<Searched<S>, Stop> {
        let (mut diving, mut most) = (Self::diver(query), self.small_search());
        let has_costs = audit::has_costs(query.rules, query.start);
        loop {
            let found = if has_costs {
                Err(Miss::Undecided)
            } else {
                if_it_fits(self.by_layers(query, most))?
            };
            if is_decided(&found) {
                return Ok((found, "breadth-first"));
            }
            most = most.saturating_mul(4).max(SMALL_SEARCH);
            let found = diving.run(most.saturating_mul(8))?;
            if is_decided(&found) {
                return Ok((found, "depth-first"));
            }
        }
    }

    fn shortest(&mut self, query: &Query<S>) -> Result<Searched<S>, Stop> {
        let Query { rules, job, start, .. } = *query;
        let has_patterns = self.databases.get_or_insert_with(|| Databases::new(rules)).is_offered();
        let has_bound = has_patterns || rules.lower_bound(start).is_some();
        self.breadth.catch_up(query)?;
        if !has_bound || self.is_fixed_length || self.known_length(query).is_some() {
            let found = self.by_layers(query, self.small_search())?;
            if is_decided(&found) {
                return Ok((found, "breadth-first"));
            }
        }
        if self.is_fixed_length {
            return Ok((self.first_of_equals(query)?, "depth-first"));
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
            return Ok((found, "ida-star"));
        }
        match self.by_layers(query, usize::MAX) {
            Err(stop @ Stop::Budget(Limit::TooLarge(_))) => {
                let found = if has_bound {
                    self.deepen(query, false)?
                } else {
                    settle(FIRST_DIVE).map(|()| Err(Miss::Undecided))?
                };
                if is_decided(&found) { Ok((found, "ida-star")) } else { Err(stop) }
            }
            found => Ok((found?, "breadth-first")),
        }
    }

    /// Where all solutions are equally long, the first is the first of the shortest. That is checked
    /// from as far before its end as a small search can see.
    fn first_of_equals(&mut self, query: &Query<S>) -> Result<Found<S>, Stop> {
        let moves = match Diving::new(query, Way::InOrder).run(usize::MAX)? {
            Ok(moves) => moves,
            missed => return Ok(missed),
        };
        let mut positions = vec![query.start.clone()];
        moves
            .iter()
            .for_each(|mv| positions.push(query.rules.play(&positions[positions.len() - 1], mv)));
        let doubling = std::iter::successors(Some(2), |left| Some(2 * left))
            .take_while(|&left| left < moves.len());
        for left in doubling.chain([moves.len()]) {
            let start = &positions[moves.len() - left];
            match self.by_layers(&Query { start, max_length: u64::MAX, ..*query }, SMALL_SEARCH)? {
                Ok(shortest) if shortest.len() < left => {
                    let how =
                        format!("one solution has {left} moves, and another {}", shortest.len());
                    return Err(breach(query.rules, "fixed_length", start, &how));
                }
                Ok(_) => {}
                Err(_) => break,
            }
        }
        Ok(if moves.len() as u64 > query.max_length { Err(Miss::TooLong) } else { Ok(moves) })
    }

    /// IDA*, which builds the pattern databases as it pays for them. If `may_yield`, it leaves to
    /// the layers a puzzle whose tree hardly grows, or is full of repeats.
    fn deepen(&mut self, query: &Query<S>, may_yield: bool) -> Result<Found<S>, Stop> {
        let Query { rules, job, start, .. } = *query;
        let databases = self.databases.get_or_insert_with(|| Databases::new(rules));
        let (mut limit, mut last_nodes, mut stalls) = (0, 0, 0);
        loop {
            while self.nodes >= databases.next_price() {
                databases.build_next(rules, job, start)?;
                last_nodes = 0;
            }
            limit = databases
                .estimate(rules, start)
                .max(rules.lower_bound(start).unwrap_or(0))
                .max(limit);
            if u64::from(limit) > query.max_length {
                return Ok(Err(Miss::TooLong));
            }
            if limit > DEEPEST {
                return Ok(Err(Miss::Undecided));
            }
            job.learn(Known::at_least(limit.into()));
            job.phase(format!("searching to length {limit}"), None);
            let mut search = Deepening::new(query, databases, last_nodes);
            let pass = search.pass(limit, databases.next_price() - self.nodes)?;
            let Deepening { nodes, looked_for, repeats, .. } = search;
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
                    databases.build_next(rules, job, start)?;
                }
                return Ok(Err(Miss::Undecided));
            }
        }
    }
}
