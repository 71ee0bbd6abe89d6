//! Finds the best solution. Four ways take turns, each round twice as long as the last:
//!
//! - short tries for a much better solution, by a leap that doubles while that works;
//! - branch and bound, which goes on from where it was under each new bound;
//! - clause learning, for any better solution;
//! - a decision diagram, which gives the best at once where the frontier is narrow, as for a knapsack.

use outwit_core::{Known, Stop};
use outwit_model::Problem;

use crate::frontier::Diagram;
use crate::lister::{Lister, Next, Pace};
use crate::network::Sum;
use crate::part::Part;
use crate::portfolio::Portfolio;
use crate::sat::Sat;
use crate::search::Search;

const FIRST_ROUND: u64 = 500_000;
/// The work that stands for one of the budget's nodes.
const NODE_WORK: u64 = 100;

pub(crate) struct Optimum<'a> {
    pub(crate) solution: Vec<usize>,
    /// Another that is as good, if one was met.
    pub(crate) second: Option<Vec<usize>>,
    /// All that are as good, if they came with it.
    pub(crate) ties: Option<Box<dyn Lister + 'a>>,
    pub(crate) method: &'static str,
    /// Why it is only the best that was found.
    pub(crate) stopped: Option<Stop>,
}

struct Optimiser<'a, 'b> {
    problem: &'b Problem,
    part: &'b Part<'a>,
    goal: &'a Sum,
    best: Optimum<'a>,
    merit: i64,
    /// No solution has a greater merit.
    ceiling: i64,
}

pub(crate) fn optimum<'a>(
    problem: &Problem,
    part: &Part<'a>,
    first: &[usize],
    method: &'static str,
) -> Result<Optimum<'a>, Stop> {
    part.job.phase("looking for a better solution", None);
    let best =
        Optimum { solution: first.to_vec(), second: None, ties: None, method, stopped: None };
    let Some(goal) = &part.network.merit else { return Ok(best) };
    let mut optimiser = Optimiser { problem, part, goal, best, merit: -1, ceiling: goal.width };
    optimiser.offer(first.to_vec(), method);
    match optimiser.run() {
        Err(stop @ Stop::Budget(_)) => Ok(Optimum { stopped: Some(stop), ..optimiser.best }),
        other => other.map(|()| optimiser.best),
    }
}

impl<'a> Optimiser<'a, '_> {
    fn offer(&mut self, solution: Vec<usize>, method: &'static str) {
        let merit = self.part.network.merit_of(&solution);
        if merit > self.merit {
            let score = self.problem.score(&solution).unwrap_or_default();
            self.part.job.learn(Known::that(format!("The best found so far is {score}.")));
            (self.best.solution, self.best.second, self.best.method) = (solution, None, method);
            self.merit = merit;
        } else if merit == self.merit && solution != self.best.solution {
            self.best.second = Some(solution);
        }
    }

    fn reaching(&self, merit: i64) -> Result<Option<Part<'a>>, Stop> {
        let network = self.part.network;
        Part::new(network, network.with_merit(merit, self.ceiling), self.part.job)
    }

    fn run(&mut self) -> Result<(), Stop> {
        let most_work =
            self.part.job.budget().nodes.map_or(u64::MAX, |it| it.saturating_mul(NODE_WORK));
        let (mut search, mut pace, mut round) =
            (Search::new(self.part), Pace::default(), FIRST_ROUND);
        // Each with the merit that it was last set to beat.
        let (mut leapt_from, mut learning) = (None, (None, None));
        let mut diagram = None;
        loop {
            if leapt_from != Some(self.merit) {
                self.leap(round / 16)?;
                leapt_from = Some(self.merit);
            }
            if self.merit >= self.ceiling || self.branch_and_bound(&mut search, round)? {
                return Ok(());
            }
            pace.note(search.progress());
            let share = pace.share_of_others(round);
            if learning.0 != Some(self.merit) || learning.1.is_none() && round < 1 << 29 {
                let Some(better) = self.reaching(self.merit + 1)? else { return Ok(()) };
                learning = (Some(self.merit), Sat::new(&better, share)?);
            }
            if let Some(sat) = &mut learning.1 {
                match sat.next(share)? {
                    Next::Done => return Ok(()),
                    Next::Found => self.offer(sat.solution(), sat.name()),
                    _ => {}
                }
            }
            if diagram.is_none() {
                diagram = Some(Diagram::new(self.part, Some(self.goal))?);
            }
            let diagram = diagram.get_or_insert_default();
            match diagram.as_mut().map(|it| it.next(share / 2)).transpose()? {
                Some(Next::Found) if let Some(ties) = diagram.take() => {
                    let (solution, method) = (ties.solution(), ties.name());
                    self.best = Optimum {
                        solution,
                        second: None,
                        ties: Some(Box::new(ties)),
                        method,
                        stopped: None,
                    };
                    return Ok(());
                }
                Some(Next::GaveUp) => *diagram = None,
                _ if round >= most_work => {
                    return Err(Stop::too_large("proving the best takes more nodes than allowed"));
                }
                _ => {}
            }
            round = round.saturating_mul(2);
        }
    }

    /// Each try gets this much work.
    fn leap(&mut self, work: u64) -> Result<(), Stop> {
        let mut leap = 1i64;
        while leap > 0 && self.merit < self.ceiling {
            leap = leap.min((self.ceiling - self.merit + 1) / 2);
            let mut better = Portfolio::new(self.reaching(self.merit + leap)?);
            match better.next(work)? {
                Next::Found => {
                    self.offer(better.solution(), better.name());
                    leap *= 2;
                }
                Next::Done => self.ceiling = self.merit + leap - 1,
                _ => leap /= 4,
            }
        }
        Ok(())
    }

    /// Says whether it has finished. It looks for ties too until it has one, so that in the end it
    /// knows whether the best is unique.
    fn branch_and_bound(&mut self, search: &mut Search<'a>, until: u64) -> Result<bool, Stop> {
        loop {
            let least = self.merit + i64::from(self.best.second.is_some());
            search.bound(self.part.network.classify(None, self.goal, least, self.ceiling));
            match search.next(until)? {
                Next::Found => self.offer(search.solution(), search.name()),
                Next::Done if self.best.second.is_none() => {
                    self.best.ties = Some(Box::new(Portfolio::new(None)));
                    return Ok(true);
                }
                other => return Ok(other == Next::Done),
            }
        }
    }
}
