//! Exact distances to the goals, grown one whole layer at a time.

use outwit_core::Stop;

use super::predecessors::{self, CHECK_EVERY};
use super::query::Query;
use super::rules::Rules;
use super::table::Table;
use crate::datum::Lent;
use crate::tables::Id;

pub(super) struct Backward {
    classes: Box<dyn Table>,
    /// Where each layer begins among the classes. There are none until the goals are entered.
    layers: Vec<Id>,
}

impl Backward {
    pub(super) fn new(rules: &dyn Rules) -> Self {
        Self { classes: rules.new_table(), layers: Vec::new() }
    }

    /// Enters the goals, unless that is done.
    pub(super) fn begin(&mut self, &Query { rules, job, hooks, .. }: &Query) -> Result<(), Stop> {
        if hooks.goals && !self.has_goals() {
            for goal in rules.goals() {
                let class = rules.class(goal.lend(), hooks.symmetry());
                match self.classes.find(class.lend()) {
                    Some(_) => job.check()?,
                    None => _ = self.classes.push(job, class.lend())?,
                }
            }
            self.layers.push(0);
        }
        Ok(())
    }

    pub(super) fn has_goals(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Whether every position that can be solved is here.
    pub(super) fn is_complete(&self) -> bool {
        self.has_goals() && self.frontier_len() == 0
    }

    pub(super) fn depth(&self) -> u32 {
        self.layers.len().saturating_sub(1) as u32
    }

    pub(super) fn len(&self) -> usize {
        self.classes.len()
    }

    pub(super) fn frontier_len(&self) -> usize {
        self.layers.last().map_or(0, |&first| self.len() - first as usize)
    }

    pub(super) fn distance(&self, class: Lent) -> Option<u32> {
        let id = self.has_goals().then(|| self.classes.find(class))??;
        Some(self.layers.partition_point(|&first| first <= id) as u32 - 1)
    }

    /// Adds a layer, or nothing if the job stops meanwhile.
    pub(super) fn grow(&mut self, query: &Query) -> Result<(), Stop> {
        let end = self.len() as Id;
        let first = end - self.frontier_len() as Id;
        let grown = (first..end).try_for_each(|id| self.expand(query, id, first));
        grown.inspect_err(|_| self.classes.truncate(end as usize))?;
        self.layers.push(end);
        Ok(())
    }

    /// Enters the predecessors of a class, whose layer begins at `first`.
    fn expand(&mut self, query: &Query, id: Id, first: Id) -> Result<(), Stop> {
        let (Query { rules, job, hooks, .. }, classes) = (*query, &mut self.classes);
        let position = rules.copy(classes.get(id));
        if id.is_multiple_of(CHECK_EVERY) {
            predecessors::ways_in(query.setting(), position.lend())?;
        }
        let mut leads_nearer = first == 0;
        let backwards = rules.backwards().expect("there are goals");
        backwards.each_predecessor(position.lend(), hooks.symmetry(), &mut |earlier| {
            match classes.find(earlier) {
                Some(known) => leads_nearer |= known < first,
                None => _ = classes.push(job, earlier)?,
            }
            job.check()
        })?;
        // By default the predecessors are where the moves lead, so this check costs nothing.
        if hooks.undoes_moves && !leads_nearer {
            let how = "a move leads here, and none leads back";
            return Err(predecessors::breach(query.setting(), position.lend(), how));
        }
        Ok(())
    }
}
