//! A breadth-first search from one start. Each layer stands in the order of its first paths.

use outwit_core::{BigUint, Stop};

use super::audit;
use super::predecessors::{self, CHECK_EVERY};
use super::query::Query;
use super::rules::Classing;
use super::table::Table;
use crate::Datum;
use crate::datum::Lent;
use crate::tables::Id;

/// A class in the last layer.
struct Reached {
    id: Id,
    /// The number of shortest paths to it. Where they are not counted it is 0, which allocates nothing.
    paths: BigUint,
    /// Where the first of them really leads, if a symmetry may have renamed the class's moves.
    real: Option<Datum>,
}

pub(super) struct Forward<'a> {
    query: &'a Query<'a>,
    classing: Classing,
    classes: Box<dyn Table>,
    /// For each class, the one that it was first reached from.
    parents: Vec<Id>,
    frontier: Vec<Reached>,
    depth: u32,
}

impl<'a> Forward<'a> {
    pub(super) fn new(query: &'a Query<'a>, is_counting: bool) -> Result<Self, Stop> {
        let Query { rules, job, hooks, start, .. } = *query;
        // Positions that are to be looked up among the goals' predecessors cannot be merged.
        let classing = if hooks.goals { hooks.symmetry() } else { hooks.classing() };
        let mut classes = rules.new_table();
        let id = classes.push(job, rules.class(start, classing).lend())?;
        let start =
            Reached { id, paths: u8::from(is_counting).into(), real: Some(rules.copy(start)) };
        Ok(Self { query, classing, classes, parents: vec![id], frontier: vec![start], depth: 0 })
    }

    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    pub(super) fn frontier_len(&self) -> usize {
        self.frontier.len()
    }

    /// Each class of the last layer, and the one that it was reached from.
    pub(super) fn frontier(&self) -> impl Iterator<Item = [Lent<'_>; 2]> {
        let ids = self.frontier.iter().map(|it| [it.id, self.parents[it.id as usize]]);
        ids.map(|ids| ids.map(|id| self.classes.get(id)))
    }

    fn solved(&self) -> impl Iterator<Item = &Reached> {
        self.frontier.iter().filter(|it| self.query.rules.is_solved(self.classes.get(it.id)))
    }

    pub(super) fn is_solved(&self) -> bool {
        self.solved().next().is_some()
    }

    /// Drops from the last layer the classes that are not to be kept.
    pub(super) fn narrow(&mut self, keep: impl Fn(Lent) -> bool) {
        self.frontier.retain(|reached| keep(self.classes.get(reached.id)));
    }

    /// Adds the layer of new classes that `keep` accepts.
    pub(super) fn grow(&mut self, keep: &mut dyn FnMut(Lent) -> bool) -> Result<(), Stop> {
        let (Query { rules, job, hooks, .. }, setting) = (*self.query, self.query.setting());
        let (first_new, layer) = (self.len() as Id, std::mem::take(&mut self.frontier));
        self.depth += 1;
        job.phase(format!("searching at depth {}", self.depth), Some(layer.len() as u64));
        for Reached { id, paths, real } in layer {
            let position = real.unwrap_or_else(|| rules.copy(self.classes.get(id)));
            if id.is_multiple_of(CHECK_EVERY) {
                audit::spot_check(setting, position.lend())?;
            }
            let (parent, mut leads_back) = (self.parents[id as usize], id == 0);
            rules.each_step(position.lend(), self.classing, &mut |step| {
                match self.classes.find(step.class) {
                    Some(seen) => match seen.checked_sub(first_new) {
                        Some(index) => self.frontier[index as usize].paths += &paths,
                        None => leads_back |= seen == parent,
                    },
                    None if keep(step.class) => {
                        let new = self.classes.push(job, step.class)?;
                        let real = hooks.canonical.then(|| rules.copy(step.after));
                        self.parents.push(id);
                        self.frontier.push(Reached { id: new, paths: paths.clone(), real });
                    }
                    None => {}
                }
                job.check()
            })?;
            // By default the predecessors are where the moves lead, so this check costs nothing.
            if hooks.undoes_moves && !leads_back {
                return Err(predecessors::left_out(
                    setting,
                    position.lend(),
                    self.classes.get(parent),
                ));
            }
            job.advance(1)?;
        }
        Ok(())
    }

    pub(super) fn solutions(&self) -> BigUint {
        self.solved().map(|reached| &reached.paths).sum()
    }

    pub(super) fn first_solution(&self) -> Vec<Datum> {
        let end = self.solved().next().map(|reached| reached.id);
        let chain = std::iter::successors(end, |&id| Some(self.parents[id as usize]));
        let mut chain: Vec<_> =
            chain.take(self.depth as usize).map(|id| self.classes.get(id)).collect();
        chain.reverse();
        self.query.moves_through(&chain, self.classing)
    }
}
