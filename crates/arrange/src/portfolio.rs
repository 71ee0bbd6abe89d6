//! Lets the methods take turns, each round twice as long as the last.
//!
//! Nobody can tell beforehand which suits a puzzle. This way the best one is never slowed by more
//! than a small factor, and an easy puzzle is solved before the others are even set up.

use foldhash::HashSet;
use outwit_core::Stop;

use crate::cover;
use crate::frontier::Diagram;
use crate::lister::{Lister, Next, Pace};
use crate::part::Part;
use crate::sat::Sat;
use crate::search::Search;

/// The work of the first round, and the rounds in which the other methods come in.
const FIRST_ROUND: u64 = 100_000;
const LEARNING_ROUND: u64 = 1_000_000;
const FRONTIER_ROUND: u64 = 4_000_000;
/// Once so many solutions are known, the method that found most goes on alone.
const MOST_REMEMBERED: usize = 256;

/// The quickest search without learning that takes this part.
pub(crate) fn backtracking<'a>(part: &Part<'a>) -> Box<dyn Lister + 'a> {
    cover::search(part).unwrap_or_else(|| Box::new(Search::new(part)))
}

struct Runner<'a> {
    lister: Box<dyn Lister + 'a>,
    /// It gets the round's work divided by this.
    handicap: u64,
    found: usize,
}

pub(crate) struct Portfolio<'a> {
    part: Option<Part<'a>>,
    runners: Vec<Runner<'a>>,
    turn: usize,
    round: u64,
    has_learning: bool,
    has_frontier: bool,
    pace: Pace,
    seen: HashSet<Vec<usize>>,
    solution: Vec<usize>,
}

impl<'a> Portfolio<'a> {
    /// With no part, it has no solutions.
    pub(crate) fn new(part: Option<Part<'a>>) -> Self {
        let runners =
            part.iter().map(|it| Runner { lister: backtracking(it), handicap: 1, found: 0 });
        Self {
            runners: runners.collect(),
            part,
            turn: 0,
            round: FIRST_ROUND,
            has_learning: false,
            has_frontier: false,
            pace: Pace::default(),
            seen: HashSet::default(),
            solution: Vec::new(),
        }
    }

    /// The next solution, however long that takes.
    pub(crate) fn find(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        Ok((self.next(u64::MAX)? == Next::Found).then(|| self.solution()))
    }

    fn next_round(&mut self) -> Result<(), Stop> {
        (self.turn, self.round) = (0, self.round.saturating_mul(2));
        self.pace.note(self.runners[0].lister.progress());
        let Some(part) = self.part.as_ref().filter(|_| self.seen.len() < MOST_REMEMBERED) else {
            return Ok(());
        };
        // The clauses are tried again, now and then, until the round is long enough to write them.
        if !self.has_learning
            && self.round >= LEARNING_ROUND.max(50 * part.size())
            && self.round.ilog2().is_multiple_of(2)
            && self.round.ilog2() < 30
            && let Some(sat) = Sat::new(part, 2 * self.round)?
        {
            self.has_learning = true;
            self.runners.push(Runner { lister: Box::new(sat), handicap: 1, found: 0 });
        }
        if !self.has_frontier && self.round >= FRONTIER_ROUND.max(200 * part.size()) {
            self.has_frontier = true;
            let diagram = Diagram::new(part, None)?;
            self.runners.extend(diagram.map(|it| Runner {
                lister: Box::new(it),
                handicap: 3,
                found: 0,
            }));
        }
        Ok(())
    }
}

impl Lister for Portfolio<'_> {
    fn name(&self) -> &'static str {
        self.runners.get(self.turn).map_or("propagation", |it| it.lister.name())
    }

    fn next(&mut self, until: u64) -> Result<Next, Stop> {
        while !self.runners.is_empty() {
            let Some(runner) = self.runners.get_mut(self.turn) else {
                if self.round >= until {
                    return Ok(Next::Paused);
                }
                self.next_round()?;
                continue;
            };
            let share =
                if self.turn == 0 { self.round } else { self.pace.share_of_others(self.round) };
            match runner.lister.next(share / runner.handicap)? {
                Next::Paused => self.turn += 1,
                Next::GaveUp => drop(self.runners.remove(self.turn)),
                Next::Done => return Ok(Next::Done),
                Next::Found => {
                    runner.found += 1;
                    self.solution = runner.lister.solution();
                    if self.seen.contains(&self.solution) {
                        continue;
                    } else if self.seen.len() < MOST_REMEMBERED {
                        self.seen.insert(self.solution.clone());
                    }
                    if self.seen.len() == MOST_REMEMBERED && self.runners.len() > 1 {
                        self.runners =
                            self.runners.drain(..).max_by_key(|it| it.found).into_iter().collect();
                        self.turn = 0;
                    }
                    return Ok(Next::Found);
                }
            }
        }
        Ok(Next::Done)
    }

    fn solution(&self) -> Vec<usize> {
        self.solution.clone()
    }
}
