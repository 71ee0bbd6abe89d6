//! What can be told of a model from its edges alone.

use outwit_core::{Job, Stop};

use super::model::{LOST, Model, Problem, ROOT, WON};
use crate::tables::{Id, Incoming};

/// The strongly connected parts that some nodes lead to. A part comes after all that it leads to,
/// and within it a node comes after those that were first found from it.
pub(super) struct Components {
    pub(super) nodes: Vec<Id>,
    ends: Vec<Id>,
}

impl Components {
    /// Pearce's form of Tarjan's algorithm, with no recursion.
    pub(super) fn find<I: Iterator<Item = Id>>(
        size: usize,
        roots: impl Iterator<Item = Id>,
        next: impl Fn(Id) -> I,
    ) -> Self {
        const DONE: Id = Id::MAX;
        let mut found = Self { nodes: Vec::new(), ends: Vec::new() };
        // For each node, the earliest that it is known to lead back to, counted from 1.
        let (mut lowest, mut count) = (vec![0; size], 0);
        let (mut path, mut finished) = (Vec::<(Id, Id, usize, I)>::new(), Vec::new());
        for root in roots {
            let mut entering = Some(root).filter(|&root| lowest[root as usize] == 0);
            loop {
                if let Some(node) = entering.take() {
                    count += 1;
                    lowest[node as usize] = count;
                    path.push((node, count, finished.len(), next(node)));
                }
                let Some((node, number, first, onward)) = path.last_mut() else { break };
                let mut reached = lowest[*node as usize];
                entering = onward.find(|&to| {
                    let known = lowest[to as usize];
                    reached = if known == 0 { reached } else { reached.min(known) };
                    known == 0
                });
                lowest[*node as usize] = reached;
                if entering.is_some() {
                    continue;
                }
                finished.push(*node);
                if reached == *number {
                    finished[*first..].iter().for_each(|&member| lowest[member as usize] = DONE);
                    found.nodes.extend(finished.drain(*first..));
                    found.ends.push(found.nodes.len() as Id);
                }
                path.pop();
                if let Some(&(parent, ..)) = path.last() {
                    lowest[parent as usize] = lowest[parent as usize].min(reached);
                }
            }
        }
        found
    }

    pub(super) fn of(problem: Problem) -> Self {
        Self::find(problem.model.len(), [ROOT].into_iter(), |node| {
            problem.edges_from(node).map(|edge| edge.to)
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Id]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.nodes[start as usize..end as usize])
    }
}

/// Whether a part is one node that does not lead to itself.
pub(super) fn is_passed_once(problem: Problem, part: &[Id]) -> bool {
    part.len() == 1 && problem.edges_from(part[0]).all(|edge| edge.to != part[0])
}

/// A model's edges, turned round.
pub(super) struct Backwards<'a> {
    model: &'a Model,
    /// For each node, the choices that may lead to it.
    incoming: Incoming,
    owners: Vec<Id>,
}

impl<'a> Backwards<'a> {
    pub(super) fn new(job: &Job, model: &'a Model, is_allowed: &[bool]) -> Result<Self, Stop> {
        let owners: Vec<_> =
            model.nodes().flat_map(|node| model.choices(node).map(move |_| node)).collect();
        let choices = (0..owners.len() as Id).filter(|&choice| is_allowed[choice as usize]);
        let edges = choices
            .flat_map(|choice| model.edges(choice).iter().map(move |edge| (choice, edge.to)));
        Ok(Self { model, incoming: Incoming::new(job, model.len(), edges)?, owners })
    }

    /// Whether each node may lead to one of the `ends`, by these choices.
    pub(super) fn may_reach(&self, ends: &[Id], is_allowed: &[bool]) -> Vec<bool> {
        let (mut reaches, mut stack) = (vec![false; self.model.len()], ends.to_vec());
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut reaches[node as usize], true) {
                let choices =
                    self.incoming.of(node).iter().filter(|&&choice| is_allowed[choice as usize]);
                stack.extend(choices.map(|&choice| self.owners[choice as usize]));
            }
        }
        reaches
    }

    /// Whether play ends with chance 1 however anybody chooses.
    pub(super) fn must_end(&self) -> bool {
        let model = self.model;
        let mut stalls: Vec<_> = model.nodes().map(|node| model.choices(node).len()).collect();
        let (mut may_end, mut stack) = (vec![false; self.owners.len()], vec![LOST, WON]);
        while let Some(node) = stack.pop() {
            for &choice in self.incoming.of(node) {
                if !std::mem::replace(&mut may_end[choice as usize], true) {
                    let owner = self.owners[choice as usize];
                    stalls[owner as usize] -= 1;
                    stack.extend((stalls[owner as usize] == 0).then_some(owner));
                }
            }
        }
        stalls.iter().all(|&count| count == 0)
    }

    /// The choices by which one of the `ends` is still reached with chance 1, if the root has any.
    pub(super) fn surely_reaching(
        &self,
        job: &Job,
        ends: &[Id],
        is_allowed: &[bool],
    ) -> Result<Option<Vec<bool>>, Stop> {
        let (model, mut is_safe) = (self.model, is_allowed.to_vec());
        let safe_choices = |node| model.choices(node).filter(|&it| is_allowed[it as usize]).count();
        let (mut hopes, mut is_doomed): (Vec<_>, _) =
            (model.nodes().map(safe_choices).collect(), vec![false; model.len()]);
        loop {
            job.check()?;
            let reaches = self.may_reach(ends, &is_safe);
            let mut doomed: Vec<_> = model
                .nodes()
                .filter(|&it| !reaches[it as usize] && !is_doomed[it as usize])
                .collect();
            if doomed.is_empty() || !reaches[ROOT as usize] {
                return Ok(reaches[ROOT as usize].then_some(is_safe));
            }
            while let Some(node) = doomed.pop() {
                is_doomed[node as usize] = true;
                for &choice in self.incoming.of(node) {
                    if std::mem::replace(&mut is_safe[choice as usize], false) {
                        let owner = self.owners[choice as usize];
                        hopes[owner as usize] -= 1;
                        doomed.extend((hopes[owner as usize] == 0).then_some(owner));
                    }
                }
            }
        }
    }
}
