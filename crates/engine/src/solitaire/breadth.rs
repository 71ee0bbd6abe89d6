//! Shortest solutions and their number, breadth first, where every move costs 1.
//!
//! Where the puzzle lists its goals, a table of distances grows back from them to meet the search.
//! Where it has a lower bound, that prunes the search under a rising limit.

use outwit_core::{Known, Stop};

use super::backward::Backward;
use super::forward::Forward;
use super::predecessors;
use super::query::{Miss, Query};
use super::rules::Rules;
use crate::datum::Lent;

/// A search whose last layer holds the ends of all the shortest solutions.
type Layers<'a> = Result<Forward<'a>, Miss>;

/// Its table of distances grows with use, so that many positions cost little more than a census.
pub(super) struct Breadth {
    pub(super) backward: Backward,
    /// Forward work that has not yet been matched by backward work.
    pub(super) credit: usize,
}

/// How one search is to go.
pub(super) struct Plan<'a> {
    pub(super) is_counting: bool,
    /// It gives up after a layer that leaves it with more positions than this.
    pub(super) most_positions: usize,
    pub(super) lower_bound: Option<&'a dyn Fn(Lent) -> u32>,
}

impl Breadth {
    pub(super) fn new(rules: &dyn Rules) -> Self {
        Self { backward: Backward::new(rules), credit: 0 }
    }

    /// Spends the credit on the table of distances.
    pub(super) fn catch_up(&mut self, query: &Query) -> Result<(), Stop> {
        self.backward.begin(query)?;
        while (1..=self.credit).contains(&self.backward.frontier_len()) {
            self.credit -= self.backward.frontier_len();
            self.backward.grow(query)?;
        }
        Ok(())
    }

    pub(super) fn search<'a>(
        &mut self,
        query: &'a Query<'a>,
        plan: &Plan,
    ) -> Result<Layers<'a>, Stop> {
        self.catch_up(query)?;
        let layers = match plan.lower_bound {
            Some(lower_bound) => self.deepen(query, plan, lower_bound)?,
            None => self.meet(query, plan)?,
        };
        let is_within = |found: &Forward| u64::from(found.depth()) <= query.max_length;
        Ok(layers.and_then(|found| if is_within(&found) { Ok(found) } else { Err(Miss::TooLong) }))
    }

    /// Grows whichever end has the smaller frontier, until the two touch.
    fn meet<'a>(&mut self, query: &'a Query<'a>, plan: &Plan) -> Result<Layers<'a>, Stop> {
        let backward = &mut self.backward;
        let mut forward = Forward::new(query, plan.is_counting)?;
        let miss = loop {
            let met = forward.frontier().filter_map(|it| Some((backward.distance(it[0])?, it)));
            if let Some((left, [class, parent])) = met.min_by_key(|(left, _)| *left) {
                // From outside the table, a move can lead only to its last layer.
                if forward.depth() > 0 && left < backward.depth() {
                    return Err(predecessors::left_out(query.setting(), class, parent));
                }
                descend(query, &mut forward, backward, left)?;
            }
            let at_least = u64::from(forward.depth() + backward.depth() + 1);
            if forward.is_solved() {
                break None;
            } else if forward.frontier_len() == 0 || backward.is_complete() {
                break Some(Miss::Unsolvable);
            } else if at_least > query.max_length {
                break Some(Miss::TooLong);
            } else if forward.len() > plan.most_positions {
                return Ok(Err(Miss::Undecided));
            }
            query.job.learn(Known::at_least(at_least));
            if (1..=forward.frontier_len()).contains(&backward.frontier_len()) {
                backward.grow(query)?;
            } else {
                forward.grow(&mut |_| true)?;
            }
        };
        self.credit += forward.len();
        Ok(miss.map_or(Ok(forward), Err))
    }

    /// Searches under a limit on the length, and raises that to the least that was cut off.
    fn deepen<'a>(
        &mut self,
        query: &'a Query<'a>,
        plan: &Plan,
        lower_bound: &dyn Fn(Lent) -> u32,
    ) -> Result<Layers<'a>, Stop> {
        let backward = &self.backward;
        // `None` for a class that cannot be solved.
        let least_moves = |class: Lent| {
            let beyond_table = backward.depth() + u32::from(backward.has_goals());
            let estimate =
                || (!backward.is_complete()).then(|| lower_bound(class).max(beyond_table));
            backward.distance(class).or_else(estimate)
        };
        let mut next_limit =
            least_moves(query.rules.class(query.start, query.hooks.symmetry()).lend());
        while let Some(limit) = next_limit.take() {
            if u64::from(limit) > query.max_length {
                return Ok(Err(Miss::TooLong));
            }
            query.job.learn(Known::at_least(limit.into()));
            let mut forward = Forward::new(query, plan.is_counting)?;
            while forward.frontier_len() > 0 && !forward.is_solved() {
                if forward.len() > plan.most_positions {
                    return Ok(Err(Miss::Undecided));
                }
                let depth = forward.depth() + 1;
                forward.grow(&mut |class| {
                    let total = least_moves(class).map(|left| depth.saturating_add(left));
                    let cut_off = total.filter(|&total| total > limit);
                    next_limit = next_limit.into_iter().chain(cut_off).min();
                    total.is_some() && cut_off.is_none()
                })?;
            }
            self.credit += forward.len();
            if forward.is_solved() {
                return Ok(Ok(forward));
            }
        }
        Ok(Err(Miss::Unsolvable))
    }
}

/// Follows the table of distances from the classes that are `left` moves from a goal.
fn descend(
    query: &Query,
    forward: &mut Forward,
    backward: &Backward,
    left: u32,
) -> Result<(), Stop> {
    forward.narrow(|class| backward.distance(class) == Some(left));
    let met = forward.frontier().next().map(|[class, _]| query.rules.copy(class));
    for left in (0..left).rev() {
        forward.grow(&mut |class| backward.distance(class) == Some(left))?;
    }
    let how =
        format!("with `goals` it promises a solution in {left}, which the moves do not reach");
    let stray = met.filter(|_| !forward.is_solved());
    stray.map_or(Ok(()), |met| Err(predecessors::breach(query.setting(), met.lend(), how)))
}
