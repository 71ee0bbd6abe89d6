//! Propagation: each constraint strikes out values that it rules out, until none has more to say.
//!
//! A constraint need not find all such values. But once its variables are fixed, it fails unless it
//! holds.

use std::collections::VecDeque;
use std::sync::Arc;

use outwit_core::Job;
use outwit_model::node::Bounds;

use crate::domains::{Dead, Domains};
use crate::network::{Connected, Constraint, Form, Group, Network, Pair, Range, Slope};

pub(crate) struct Propagator<'a> {
    network: &'a Network,
    job: &'a Job,
    constraints: Vec<Arc<Constraint>>,
    /// For each variable, the constraints that any change of it wakes.
    on_change: Vec<Vec<u32>>,
    /// Those that only its least and its greatest value matter to.
    on_ends: Vec<Vec<u32>>,
    /// For each variable, values in rising order, each with a constraint that fixing it wakes.
    on_fix: Vec<Vec<(u32, u32)>>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    bounds: Vec<Bounds>,
    values: Vec<i64>,
    union: Vec<u64>,
    pub(crate) work: u64,
    /// If it is there, the constraints that have changed something or failed are added.
    pub(crate) log: Option<Vec<u32>>,
}

impl<'a> Propagator<'a> {
    pub(crate) fn new(
        network: &'a Network,
        constraints: Vec<Arc<Constraint>>,
        job: &'a Job,
    ) -> Self {
        let mut on_change = vec![Vec::new(); network.sizes.len()];
        let mut on_ends = on_change.clone();
        let is_sloped =
            |&gate: &usize| network.leaf(gate).is_some_and(|it| it.slope != Slope::Mixed);
        let mut on_fix = vec![Vec::new(); network.sizes.len()];
        for (index, constraint) in (0..).zip(&constraints) {
            match &constraint.form {
                Form::Ban(_) => {}
                Form::Group(group) if !group.at_least => {
                    group
                        .choices
                        .iter()
                        .for_each(|it| on_fix[it.unknown].push((it.value as u32, index)));
                }
                Form::Range(range) if range.below.iter().all(is_sloped) => {
                    constraint.scope.iter().for_each(|&variable| on_ends[variable].push(index));
                }
                _ => constraint.scope.iter().for_each(|&variable| on_change[variable].push(index)),
            }
        }
        on_fix.iter_mut().for_each(|watchers| watchers.sort_unstable());
        Self {
            network,
            job,
            on_change,
            on_ends,
            on_fix,
            queue: VecDeque::new(),
            is_queued: vec![false; constraints.len()],
            constraints,
            bounds: vec![(0, 0); network.gates.len()],
            values: vec![0; network.gates.len()],
            union: Vec::new(),
            work: 0,
            log: None,
        }
    }

    /// Has the next [`follow`](Self::follow) run the constraints from this one on, whatever changed.
    pub(crate) fn wake_from(&mut self, first: usize) {
        for index in first..self.constraints.len() {
            if !std::mem::replace(&mut self.is_queued[index], true) {
                self.queue.push_back(index as u32);
            }
        }
    }

    /// Runs every constraint.
    pub(crate) fn start(&mut self, domains: &mut Domains) -> Result<(), Dead> {
        self.wake_from(0);
        self.follow(domains, domains.mark())
    }

    /// Follows up the changes since the mark. It also fails if the job is halted, so check that
    /// before a failure is believed.
    pub(crate) fn follow(&mut self, domains: &mut Domains, mut mark: usize) -> Result<(), Dead> {
        loop {
            (mark..domains.mark()).for_each(|change| self.wake(domains, change));
            mark = domains.mark();
            let Some(index) = self.queue.pop_front() else { return Ok(()) };
            self.is_queued[index as usize] = false;
            let outcome = self.run(index as usize, domains);
            if let Some(log) = &mut self.log
                && (outcome.is_err() || domains.mark() > mark)
            {
                log.push(index);
            }
            if outcome.is_err() || self.job.check().is_err() {
                self.queue.drain(..).for_each(|index| self.is_queued[index as usize] = false);
                return Err(Dead);
            }
        }
    }

    #[inline]
    fn wake(&mut self, domains: &Domains, change: usize) {
        let variable = domains.changed(change);
        let mut push = |index: u32| {
            if !std::mem::replace(&mut self.is_queued[index as usize], true) {
                self.queue.push_back(index);
            }
        };
        self.on_change[variable].iter().copied().for_each(&mut push);
        if domains.moved_an_end(change) {
            self.on_ends[variable].iter().copied().for_each(&mut push);
        }
        self.work += 2 + self.on_change[variable].len() as u64 / 4;
        if !domains.is_open(variable) {
            let (value, watchers) = (domains.first(variable) as u32, &self.on_fix[variable]);
            let from = watchers.partition_point(|it| it.0 < value);
            watchers[from..].iter().take_while(|it| it.0 == value).for_each(|it| push(it.1));
        }
    }

    fn run(&mut self, index: usize, domains: &mut Domains) -> Result<(), Dead> {
        let Self { network, constraints, bounds, values, union, work, .. } = self;
        let Constraint { scope, form, .. } = &*constraints[index];
        *work += 2;
        match form {
            Form::Ban(choices) => choices.iter().try_for_each(|&it| domains.remove(it)),
            Form::Group(group) => {
                *work += group.choices.len() as u64 / 2;
                one_of(group, domains)
            }
            Form::Pair(pair) => {
                *work += 6;
                supported(pair, scope, 0, union, domains)?;
                supported(pair, scope, 1, union, domains)
            }
            Form::Range(range) => {
                *work += 3 * range.below.len() as u64;
                let mut open = scope.iter().filter(|&&it| domains.is_open(it));
                match (range.is_plain, open.next(), open.next()) {
                    (false, Some(&last), None) => {
                        *work += (domains.size(last) * range.below.len()) as u64;
                        last_variable(network, range, last, values, domains)
                    }
                    _ => within(network, range, bounds, work, domains),
                }
            }
            Form::Chain(chain) => {
                *work += 20 * chain.links.len() as u64;
                chain.propagate(network, domains)
            }
            Form::Connected(connected) => {
                *work += 8 * connected.members.len() as u64;
                in_one_piece(network, connected, domains)
            }
        }
    }
}

fn one_of(group: &Group, domains: &mut Domains) -> Result<(), Dead> {
    let (mut count, mut last) = (0, None);
    for &choice in &group.choices {
        if !domains.has(choice) {
            continue;
        } else if !domains.is_open(choice.unknown) {
            let mut others = group.choices.iter().filter(|&&it| group.at_most && it != choice);
            return others.try_for_each(|&it| domains.remove(it));
        }
        (count, last) = (count + 1, Some(choice));
    }
    match last {
        None if group.at_least => Err(Dead),
        Some(only) if group.at_least && count == 1 => domains.fix(only),
        _ => Ok(()),
    }
}

/// Keeps the values of the other variable that go with some value of the one on this side.
fn supported(
    pair: &Pair,
    scope: &[usize],
    side: usize,
    missing: &mut Vec<u64>,
    domains: &mut Domains,
) -> Result<(), Dead> {
    let other = scope[1 - side];
    missing.clear();
    missing.extend_from_slice(domains.words(other));
    for value in domains.values(scope[side]) {
        missing.iter_mut().zip(pair.row(side, value)).for_each(|(word, row)| *word &= !row);
        if missing.iter().all(|&word| word == 0) {
            return Ok(());
        }
    }
    missing.iter().enumerate().try_for_each(|(index, word)| domains.mask(other, index, !word))
}

fn last_variable(
    network: &Network,
    range: &Range,
    last: usize,
    values: &mut [i64],
    domains: &mut Domains,
) -> Result<(), Dead> {
    let is_broken =
        |&value: &usize| {
            network.evaluate(&range.below, values, |it| {
                if it == last { value } else { domains.first(it) }
            });
            !(range.low..=range.high).contains(&range.sum.total(values))
        };
    let broken: Vec<_> = domains.values(last).filter(is_broken).collect();
    broken.into_iter().try_for_each(|value| domains.mask(last, value / 64, !(1 << (value % 64))))
}

/// Keeps the values with which the rest of the sum can still reach the range.
fn within(
    network: &Network,
    range: &Range,
    bounds: &mut [Bounds],
    work: &mut u64,
    domains: &mut Domains,
) -> Result<(), Dead> {
    for &gate in &range.below {
        bounds[gate] = network.gates[gate].bounds(bounds, |leaf| leaf.bounds(domains));
    }
    let (least, most) = range.sum.bounds(bounds);
    if least > range.high || most < range.low {
        return Err(Dead);
    }
    for addend in &range.sum.addends {
        let own = addend.bounds(bounds[addend.gate]);
        let (low, high) = (range.low - (most - own.1), range.high - (least - own.0));
        let Some(leaf) = network.leaf(addend.gate).filter(|_| own.0 < low || high < own.1) else {
            continue;
        };
        let values = &leaf.values;
        if leaf.slope == Slope::Mixed {
            *work += domains.size(leaf.variable) as u64;
            domains
                .retain(leaf.variable, |it| (low..=high).contains(&addend.of(leaf.values[it])))?;
        } else if (leaf.slope == Slope::Rising) == (addend.factor > 0) {
            let from = values.partition_point(|&it| addend.of(it) < low);
            domains.clamp(
                leaf.variable,
                from,
                values.partition_point(|&it| addend.of(it) <= high),
            )?;
        } else {
            let from = values.partition_point(|&it| addend.of(it) > high);
            domains.clamp(
                leaf.variable,
                from,
                values.partition_point(|&it| addend.of(it) >= low),
            )?;
        }
        *work += 8 + domains.words(leaf.variable).len() as u64;
    }
    Ok(())
}

/// Whatever cannot be reached from a member that is surely in must be out.
fn in_one_piece(network: &Network, all: &Connected, domains: &mut Domains) -> Result<(), Dead> {
    let leaves = || all.members.iter().filter_map(|&gate| network.leaf(gate));
    let bounds: Vec<_> = leaves().map(|leaf| leaf.bounds(domains)).collect();
    let Some(start) = bounds.iter().position(|it| it.0 == 1) else { return Ok(()) };
    let reached = all.reach(start, |member| bounds[member].1 == 1);
    let mut apart = leaves().zip(reached).filter(|it| !it.1);
    apart.try_for_each(|(leaf, _)| domains.retain(leaf.variable, |it| leaf.values[it] == 0))
}
