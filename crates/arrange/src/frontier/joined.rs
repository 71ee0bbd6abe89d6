//! Connectedness in a frontier.
//!
//! Each member that still has a neighbour to come keeps a label: 0 if it is out, and else the number
//! of its piece. A piece that leaves the frontier can grow no more, so it must be the only one.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::compile::Compiler;
use super::program::{Field, Operation};
use crate::network::Connected;

/// One step. Its members are numbered from 0: those that were waiting, and then those that arrive.
pub(super) struct Join {
    /// The fields of the members that were waiting.
    waiting: Vec<usize>,
    /// The gates of those that arrive.
    arriving: Vec<usize>,
    links: Vec<(usize, usize)>,
    /// Those that go on waiting, each with its field.
    staying: Vec<(usize, usize)>,
    /// The field that says whether a piece has left.
    is_closed: usize,
    is_last: bool,
}

impl Join {
    pub(super) fn apply(
        &self,
        fields: &[Field],
        frontier: &[u64],
        values: &[i64],
        labels: &mut Vec<u64>,
        next: &mut [u64],
    ) -> Option<()> {
        let relabel = |labels: &mut [u64], from: u64, to: u64| {
            labels.iter_mut().filter(|it| **it == from).for_each(|it| *it = to);
        };
        // New labels lie above all the old ones, and the final ones above those.
        const NEW: u64 = 1 << 32;
        const FINAL: u64 = 1 << 33;
        labels.clear();
        labels.extend(self.waiting.iter().map(|&it| fields[it].get(frontier)));
        labels.extend((NEW..).zip(&self.arriving).map(|(new, &gate)| new * values[gate] as u64));
        for &(a, b) in &self.links {
            let (a, b) = (labels[a], labels[b]);
            if a != 0 && b != 0 && a != b {
                relabel(labels, a, b);
            }
        }
        let mut pieces = 0;
        for &(member, field) in &self.staying {
            let label = labels[member];
            if (1..FINAL).contains(&label) {
                pieces += 1;
                relabel(labels, label, FINAL + pieces);
            }
            fields[field].put(next, labels[member].saturating_sub(FINAL));
        }
        let mut left = labels.iter().filter(|it| (1..FINAL).contains(it)).peekable();
        let closed = fields[self.is_closed].get(frontier) + u64::from(left.peek().is_some());
        if closed > 1 || (closed == 1 && pieces > 0) || !left.all_equal() {
            return None;
        }
        fields[self.is_closed].put(next, if self.is_last { 0 } else { closed });
        Some(())
    }
}

impl Compiler<'_, '_> {
    pub(super) fn connected(&mut self, all: &Connected) {
        let steps = self.arrivals(all);
        let last_step = |member: usize| {
            all.neighbours[member].iter().chain([&member]).filter_map(|&it| steps[it]).max()
        };
        let mut by_step: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (member, step) in steps.iter().enumerate() {
            step.iter().for_each(|&step| by_step.entry(step).or_default().push(member));
        }
        let Some((first, last)) = by_step.keys().copied().minmax().into_option() else { return };
        let is_closed = self.lease(1, first, last);
        // Each member that waits, with its field.
        let mut waiting: Vec<(usize, usize)> = Vec::new();
        for (step, arriving) in by_step {
            let members =
                waiting.iter().map(|it| it.0).chain(arriving.iter().copied()).collect_vec();
            let mut links = Vec::new();
            for (index, &member) in members.iter().enumerate().skip(waiting.len()) {
                let earlier =
                    members[..index].iter().positions(|it| all.neighbours[member].contains(it));
                links.extend(earlier.map(|other| (other, index)));
            }
            let mut staying = Vec::new();
            for (index, &member) in members.iter().enumerate() {
                let Some(until) = last_step(member).filter(|&it| it > step) else { continue };
                // A label is at most its member's place in the queue, which never grows.
                let most = staying.len() as i64 + 1;
                let field =
                    waiting.get(index).map_or_else(|| self.lease(most, step, until), |it| it.1);
                staying.push((index, field));
            }
            let fields = waiting.iter().map(|it| it.1).collect_vec();
            self.rewritten[step].extend(fields.iter().chain([&is_closed]));
            waiting = staying.iter().map(|&(index, field)| (members[index], field)).collect();
            let arriving = arriving.iter().map(|&it| all.members[it]).collect();
            let is_last = step == last;
            let join = Join { waiting: fields, arriving, links, staying, is_closed, is_last };
            self.operations[step].push(Operation::Join(join));
        }
    }

    /// The step of each member that may be in. One that surely is comes with a neighbour.
    fn arrivals(&self, all: &Connected) -> Vec<Option<usize>> {
        let mut steps = all.members.iter().map(|&gate| self.ready[gate]).collect_vec();
        let is_in = |member: usize| self.bounds[all.members[member]].0 == 1;
        let mut waiting: VecDeque<_> = steps.iter().positions(Option::is_some).collect();
        while let Some(member) = waiting.pop_front() {
            for &next in &all.neighbours[member] {
                if steps[next].is_none() && is_in(next) {
                    steps[next] = steps[member];
                    waiting.push_back(next);
                }
            }
        }
        (0..steps.len()).map(|member| steps[member].or(is_in(member).then_some(0))).collect()
    }
}
