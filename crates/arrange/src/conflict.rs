//! Finds a few clues that cannot all hold.
//!
//! It drops clues, many at a time and then one at a time, as long as there is still no solution.

use indexmap::IndexMap;
use itertools::Itertools;
use outwit_core::{Job, Stop};
use outwit_model::Problem;
use outwit_model::colouring::Tally;

use crate::colouring::{Colouring, weights};
use crate::lister::Next;
use crate::network::Network;
use crate::part::Part;
use crate::portfolio::Portfolio;
use crate::solve::first;

/// The work that one set of clues gets, and how many sets may stay undecided before it stops.
const WORK_OF_A_TRY: u64 = 100_000_000;
const MOST_UNDECIDED: usize = 4;

/// Clues that cannot all hold, given those that have no label.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// Their labels. If the clues with no label cannot hold by themselves, the text of some of those.
    pub names: Vec<String>,
    /// Whether it has been shown that they can hold with any one left out.
    pub is_minimal: bool,
    /// Whether it takes for granted some clues that have no label.
    pub has_background: bool,
}

/// The clues by their names. Those that share a name count as one.
pub(crate) fn by_name(
    problem: &Problem,
    clues: impl Iterator<Item = usize>,
) -> Vec<(String, Vec<usize>)> {
    let mut named: IndexMap<String, Vec<usize>, foldhash::fast::RandomState> = IndexMap::default();
    clues.for_each(|clue| named.entry(problem.clue_name(clue)).or_default().push(clue));
    named.into_iter().collect()
}

struct Judge<'a> {
    problem: &'a Problem,
    network: Network,
    tallies: Vec<Tally>,
    job: &'a Job,
    undecided: usize,
}

impl Judge<'_> {
    /// Whether it can show that these clues have no solution.
    fn refutes(&mut self, clues: impl Iterator<Item = usize>) -> Result<bool, Stop> {
        if self.undecided >= MOST_UNDECIDED {
            return Ok(false);
        }
        let mut is_kept = vec![false; self.problem.clues.len()];
        clues.for_each(|clue| is_kept[clue] = true);
        let has_colouring = || {
            let tallies = self.tallies.iter().filter(|it| is_kept[it.clue]).cloned().collect_vec();
            Ok(weights(self.problem, &tallies, self.job)?.is_some())
        };
        let verdict = Part::new(&self.network, self.network.of_clues(|it| is_kept[it]), self.job)
            .and_then(|part| first(&mut Portfolio::new(part), WORK_OF_A_TRY, has_colouring));
        match verdict {
            Ok(Next::Done) => return Ok(true),
            Ok(Next::Found) => {}
            Ok(_) => self.undecided += 1,
            Err(Stop::Budget(_)) => self.undecided = MOST_UNDECIDED,
            Err(other) => return Err(other),
        }
        Ok(false)
    }
}

/// For a model that has no solution. A colouring, if there is one, gives it a start.
pub fn conflict(
    problem: &Problem,
    colouring: Option<&Colouring>,
    job: &Job,
) -> Result<Conflict, Stop> {
    job.phase("looking for the clues at fault", None);
    let (network, tallies) = (Network::new(problem, job)?, problem.tallies());
    let mut judge = Judge { problem, network, tallies, job, undecided: 0 };
    let (mut suspects, mut background): (Vec<_>, Vec<_>) =
        (0..problem.clues.len()).partition(|&it| problem.clues[it].label.is_some());
    if suspects.is_empty() || judge.refutes(background.iter().copied())? {
        suspects = std::mem::take(&mut background);
    }
    let mut suspects = by_name(problem, suspects.into_iter());
    let mut refutes = |suspects: &[(String, Vec<usize>)]| {
        judge.refutes(suspects.iter().flat_map(|it| &it.1).chain(&background).copied())
    };
    if let Some(colouring) = colouring {
        let is_used = |clue: &usize| colouring.weights.iter().any(|it| it.0.clue == *clue);
        let used = suspects.iter().filter(|it| it.1.iter().any(is_used)).cloned().collect_vec();
        if refutes(&used)? {
            suspects = used;
        }
    }
    // From the end, so that the earlier clues are the ones kept.
    let (mut unsure, mut batch) = (suspects.len(), suspects.len().div_ceil(2));
    while unsure > 0 {
        batch = batch.min(unsure);
        let rest = [&suspects[..unsure - batch], &suspects[unsure..]].concat();
        if refutes(&rest)? {
            (suspects, unsure, batch) = (rest, unsure - batch, 2 * batch);
        } else if batch > 1 {
            batch /= 2;
        } else {
            unsure -= 1;
        }
    }
    let names = suspects.into_iter().map(|it| it.0).collect();
    Ok(Conflict { names, is_minimal: judge.undecided == 0, has_background: !background.is_empty() })
}
