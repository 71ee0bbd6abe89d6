//! Depth-first search with propagation. It takes any network.
//!
//! It looks for whatever has the fewest ways left: a variable, or a group of which one choice must
//! be made. It makes the first of those choices, and afterwards forbids it.

use std::sync::Arc;

use outwit_core::Stop;
use outwit_model::problem::Choice;

use crate::domains::Domains;
use crate::lister::{Lister, Next};
use crate::network::{Constraint, Form};
use crate::part::Part;
use crate::propagate::Propagator;

pub(crate) struct Search<'a> {
    part: Part<'a>,
    domains: Domains,
    propagator: Propagator<'a>,
    branches: Vec<Branch>,
    /// Whether the present node has yet to be searched.
    is_fresh: bool,
}

struct Branch {
    mark: usize,
    choice: Choice,
    /// Of how many ways this choice was the first.
    ways: usize,
    is_forbidden: bool,
}

/// The choices of which exactly one must be tried next, or one at least. `None` if all is fixed.
fn narrowest(part: &Part, domains: &Domains, work: &mut u64) -> Option<(Choice, usize)> {
    let mut best: Option<(Choice, usize)> = None;
    for constraint in &part.constraints {
        let Form::Group(group) = &constraint.form else { continue };
        let mut left = group.choices.iter().filter(|&&it| group.at_least && domains.has(it));
        let Some(&first) = left.clone().next().filter(|_| group.at_least) else { continue };
        let most = best.map_or(usize::MAX, |it| it.1);
        let is_open = |ways: usize, it: &Choice| {
            (domains.is_open(it.unknown) && ways + 1 < most).then_some(ways + 1)
        };
        *work += group.choices.len() as u64 / 2;
        best = left.try_fold(0, is_open).map(|ways| (first, ways)).or(best);
    }
    // A flag has two values, but setting it to 0 settles little: its group is the better choice.
    let has_group = best.is_some();
    let open = part.variables.iter().copied().filter(|&it| domains.is_open(it));
    let open = open.filter(|&it| !has_group || part.network.sizes[it] > 2);
    *work += part.variables.len() as u64 / 2;
    let variable = open.min_by_key(|&it| (it >= part.network.unknowns, domains.size(it)));
    let of_variable = variable
        .map(|unknown| (Choice { unknown, value: domains.first(unknown) }, domains.size(unknown)));
    of_variable.into_iter().chain(best).min_by_key(|it| it.1)
}

impl<'a> Search<'a> {
    pub(crate) fn new(part: &Part<'a>) -> Self {
        let (domains, propagator) = (part.domains.settled(), part.propagator());
        Self { part: part.clone(), domains, propagator, branches: Vec::new(), is_fresh: true }
    }

    pub(crate) fn work(&self) -> u64 {
        self.propagator.work
    }

    /// Adds constraints for the rest of the search, in place of those that it was last given.
    pub(crate) fn bound(&mut self, bound: Vec<Arc<Constraint>>) {
        let Part { network, job, constraints, .. } = &self.part;
        let work = self.propagator.work + 4 * self.part.size();
        self.propagator = Propagator::new(network, [&constraints[..], &bound].concat(), job);
        self.propagator.work = work;
        let mark = self.domains.mark();
        self.propagator.wake_from(constraints.len());
        self.is_fresh = self.is_fresh && self.propagator.follow(&mut self.domains, mark).is_ok();
    }

    /// Starts again, on the solutions that make this choice.
    pub(crate) fn restart(&mut self, choice: Choice) {
        self.branches.clear();
        self.domains.undo(0);
        let Self { domains, propagator, .. } = self;
        self.is_fresh = domains.fix(choice).and_then(|()| propagator.follow(domains, 0)).is_ok();
    }
}

impl Lister for Search<'_> {
    fn name(&self) -> &'static str {
        "backtracking"
    }

    fn next(&mut self, until: u64) -> Result<Next, Stop> {
        let Self { part, domains, propagator, branches, is_fresh } = self;
        loop {
            part.job.check()?;
            if propagator.work >= until {
                return Ok(Next::Paused);
            }
            propagator.work += 10;
            if *is_fresh {
                let Some((choice, ways)) = narrowest(part, domains, &mut propagator.work) else {
                    *is_fresh = false;
                    return Ok(Next::Found);
                };
                let mark = domains.mark();
                branches.push(Branch { mark, choice, ways, is_forbidden: false });
                *is_fresh =
                    domains.fix(choice).and_then(|()| propagator.follow(domains, mark)).is_ok();
                continue;
            }
            while branches.pop_if(|it| it.is_forbidden).is_some() {}
            let Some(branch) = branches.last_mut() else { return Ok(Next::Done) };
            branch.is_forbidden = true;
            domains.undo(branch.mark);
            // The node above was propagated before any bound came.
            propagator.wake_from(part.constraints.len());
            let removed = domains.remove(branch.choice);
            *is_fresh = removed.and_then(|()| propagator.follow(domains, branch.mark)).is_ok();
        }
    }

    fn solution(&self) -> Vec<usize> {
        self.domains.firsts()
    }

    fn progress(&self) -> f64 {
        self.branches.iter().rev().fold(0.0, |within, branch| {
            let share = 1.0 / branch.ways as f64;
            if branch.is_forbidden { share + (1.0 - share) * within } else { share * within }
        })
    }
}

/// Splits the solutions of a part among about this many smaller ones, the same on every machine.
pub(crate) fn divide(part: &Part, count: usize) -> Result<Vec<Domains>, Stop> {
    let mut propagator = part.propagator();
    // Each with its share of the whole, so that the largest is split first.
    let (mut open, mut solved) = (vec![(1.0f64, part.domains.settled())], Vec::new());
    for _ in 0..count * 4 {
        let largest = (0..open.len()).max_by(|&a, &b| open[a].0.total_cmp(&open[b].0));
        let Some(largest) = largest.filter(|_| open.len() + solved.len() < count) else { break };
        let (share, domains) = open.swap_remove(largest);
        let Some((choice, ways)) = narrowest(part, &domains, &mut 0) else {
            solved.push(domains);
            continue;
        };
        for is_made in [true, false] {
            let mut domains = domains.settled();
            let changed = if is_made { domains.fix(choice) } else { domains.remove(choice) };
            if changed.and_then(|()| propagator.follow(&mut domains, 0)).is_ok() {
                let own = if is_made { 1 } else { ways - 1 } as f64;
                open.push((share * own / ways as f64, domains.settled()));
            }
        }
        part.job.check()?;
    }
    Ok(open.into_iter().map(|it| it.1).chain(solved).collect())
}
