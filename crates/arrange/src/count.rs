//! Counts the solutions.
//!
//! Independent parts are counted apart. On each, a frontier and a search run by turns, and the one
//! that seems nearer its end gets more of the time. Once the search has clearly won, it is split
//! into pieces for all the threads, which checkpoints and shards can hold.

use outwit_core::{BigUint, Job, Stop};
use outwit_model::Problem;
use rayon::prelude::*;

use crate::frontier::Sweep;
use crate::lister::{Lister, Next};
use crate::network::Network;
use crate::part::Part;
use crate::portfolio::backtracking;
use crate::sat::Sat;
use crate::search::divide;
use crate::solve::{Wanted, checked};
use crate::symmetry::{Classes, classes};

const FIRST_TURN: u64 = 20_000;
/// Before the search is split, the race lasts at least until its turns are this long.
const LEAST_TURN: u64 = 10_000_000;
/// The method that seems slower gets this many times less.
const HANDICAP: u64 = 8;
/// Clause learning joins when the turns are this long, and leaves once it has found so many.
const LEARNING_TURN: u64 = 40_000_000;
const MOST_LEARNT_SOLUTIONS: u64 = 2000;
/// A search that seems to need more work than this is not begun: that is years.
const MOST_WORK: f64 = 1e17;
const WORK_OF_A_DAY: f64 = 2e13;
/// A search is split into so many parts, each of so many pieces.
const PARTS: usize = 64;
const PIECES: usize = 4;

/// What [`count`] found.
#[derive(Clone, Debug)]
pub struct Count {
    /// How many solutions there are; with a goal, how many are best.
    pub total: BigUint,
    /// The best value of the goal.
    pub value: Option<i64>,
    /// The count up to the symmetries, if the model has some.
    pub classes: Option<Classes>,
    /// The method that counted the largest part.
    pub method: &'static str,
}

/// Counts the solutions, or with a goal the best ones.
pub fn count(problem: &Problem, job: &Job) -> Result<Count, Stop> {
    let network = Network::new(problem, job)?;
    let mut wanted = Wanted::new(problem, &network, 0, job)?.proved()?;
    let value = wanted.first.clone().and_then(|it| problem.score(&checked(problem, it)));
    let mut counter = Counter { races: 0, method: (0, wanted.method), is_sharded: false };
    let total = counter.count(wanted.part.as_ref())?;
    let method = counter.method.1;
    let classes = classes(problem, &mut wanted, &total, &mut counter, job)?;
    match counter.is_sharded {
        true => Err(Stop::Sharded),
        false => Ok(Count { total, value, classes, method }),
    }
}

pub(crate) struct Counter {
    /// How many parts have been counted, which names their checkpoints.
    races: usize,
    /// The size of the largest part, and its method.
    method: (usize, &'static str),
    /// Whether some of the work fell to other shards, so that no count is whole.
    pub(crate) is_sharded: bool,
}

impl Counter {
    pub(crate) fn count(&mut self, whole: Option<&Part>) -> Result<BigUint, Stop> {
        let Some(whole) = whole else { return Ok(BigUint::ZERO) };
        let mut product = BigUint::from(1u8);
        for part in whole.split() {
            if part.constraints.is_empty() {
                product *= part.domains.size(part.variables[0]);
                continue;
            }
            self.races += 1;
            let (count, method) = self.race(&part)?;
            self.method = self.method.max((part.variables.len(), method));
            product *= count;
        }
        Ok(product)
    }

    fn race(&mut self, part: &Part) -> Result<(BigUint, &'static str), Stop> {
        let name = format!("count-1-{}", self.races);
        let (mut search, mut found) = (backtracking(part), 0);
        let mut turn = FIRST_TURN.max(20 * part.size());
        if search.count(&mut found, turn)? == Next::Done {
            return Ok((found.into(), search.name()));
        }
        let mut sweep = Sweep::new(part, &name)?;
        sweep.iter().try_for_each(Sweep::announce)?;
        let (mut searched, mut forecasts) = (turn, [f64::INFINITY; 2]);
        let (mut learning, mut has_tried_learning) = (None, false);
        loop {
            let search_left = forecasts[0].max(forecasts[1]);
            let is_sweep_ahead = sweep.as_ref().is_some_and(|it| it.work_left() <= search_left);
            if let Some(it) = &mut sweep {
                let share = if is_sweep_ahead { turn } else { turn / HANDICAP };
                match it.run(if it.is_resumed {
                    u64::MAX
                } else {
                    it.work().saturating_add(share)
                })? {
                    Next::Done => return Ok((it.total(), "frontier")),
                    Next::GaveUp => sweep = None,
                    _ => {}
                }
            }
            let is_hopeless = search_left > MOST_WORK;
            if turn >= LEARNING_TURN && !std::mem::replace(&mut has_tried_learning, true) {
                learning = Sat::new(part, turn)?.map(|sat| (sat, 0));
            }
            if let Some((sat, found)) = &mut learning {
                let until = if sweep.is_some() { turn / HANDICAP } else { turn };
                while *found < MOST_LEARNT_SOLUTIONS {
                    match sat.next(until)? {
                        Next::Found => *found += 1,
                        Next::Done => return Ok(((*found).into(), sat.name())),
                        _ => break,
                    }
                }
            }
            let has_had_time = turn > 16 * LEARNING_TURN && search_left < WORK_OF_A_DAY;
            learning.take_if(|it| it.1 >= MOST_LEARNT_SOLUTIONS || has_had_time);
            let has_lost = sweep.as_ref().is_none_or(|it| it.work_left() > search_left);
            let is_brief = search_left < (turn * 1024) as f64;
            if turn >= LEAST_TURN
                && has_lost
                && (is_brief || has_tried_learning && learning.is_none())
            {
                drop(sweep);
                return match is_hopeless && found > 0 {
                    true => Err(Stop::too_large(
                        "there are too many solutions to list, and no order of the unknowns was \
                         found in which counting them fits in memory",
                    )),
                    false => Ok((self.in_pieces(part, &name)?, search.name())),
                };
            }
            let (share, before) =
                (if is_sweep_ahead { turn / HANDICAP } else { turn / 2 }, search.progress());
            searched += share;
            if search.count(&mut found, searched)? == Next::Done {
                return Ok((found.into(), search.name()));
            }
            let gain = (search.progress() - before).max(f64::MIN_POSITIVE);
            forecasts = [forecasts[1], share as f64 * (1.0 - search.progress()) / gain];
            turn = (turn + turn / 2).min(1 << 50);
        }
    }

    fn in_pieces(&mut self, part: &Part, name: &str) -> Result<BigUint, Stop> {
        let (pieces, job) = (divide(part, PARTS * PIECES)?, part.job);
        job.phase("counting by search", Some(PARTS as u64));
        let count_part = |index: usize| {
            let counted = job.part(name, index, || {
                let own: Vec<_> = pieces.iter().skip(index).step_by(PARTS).collect();
                let count_piece = |domains: &&_| {
                    let mut found = 0;
                    backtracking(&part.at(domains)).count(&mut found, u64::MAX).map(|_| found)
                };
                own.par_iter().map(count_piece).collect()
            });
            job.advance(1).and(counted)
        };
        let parts: Vec<_> =
            (0..PARTS).into_par_iter().with_max_len(1).map(count_part).collect::<Result<_, _>>()?;
        self.is_sharded |= parts.contains(&None);
        Ok(parts.into_iter().flatten().flatten().map(BigUint::from).sum())
    }
}
