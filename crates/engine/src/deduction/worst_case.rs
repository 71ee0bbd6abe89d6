//! Can a set of secrets be settled within so many questions? Depth first: counting refutes most
//! questions, the most even split is tried first, and of its parts the largest.

use std::ops::ControlFlow;

use outwit_core::Stop;
use rayon::prelude::*;

use super::memo::Range;
use super::questions::{Split, Wish};
use super::search::{LARGE, Node, Search, Tried};
use crate::tables::Id;

impl Search<'_> {
    /// The fewest questions that counting allows.
    pub(super) fn counting_bound(&self, node: Node) -> u32 {
        let facts = self.questions.facts();
        let verdicts = facts.count(node.set) as u64;
        (0..node.set.len() as u32)
            .find(|&it| facts.capacity(node.answers, it) >= verdicts)
            .unwrap_or(node.set.len() as u32)
    }

    /// The fewest questions that are sure to be enough.
    pub(super) fn length(&self, node: Node, learn: &dyn Fn(u32)) -> Result<u32, Stop> {
        let mut length = self.counting_bound(node);
        loop {
            learn(length);
            if self.is_within(node, length)? {
                return Ok(length);
            }
            length += 1;
        }
    }

    pub(super) fn is_within(&self, node: Node, length: u32) -> Result<bool, Stop> {
        let (facts, size) = (self.questions.facts(), node.set.len());
        let verdicts = facts.count(node.set);
        // Each question can rule out one secret at least.
        let surely_enough = if facts.most_won > 0 {
            size
        } else if verdicts == 1 {
            0
        } else {
            size - 1
        };
        if length as usize >= surely_enough
            || verdicts as u64 > facts.capacity(node.answers, length)
        {
            return Ok(length as usize >= surely_enough);
        }
        if let Some(table) = self.questions.table().filter(|it| it.last_length() == Some(length)) {
            return self.job.advance(1).map(|()| table.too_many_to_separate(node.set).is_none());
        }
        let (known, length) = (self.memo.get(node.set), u64::from(length));
        if !(known.least..known.most).contains(&length) {
            return Ok(length >= known.most);
        }
        let is_within = self.question_within(node, length as u32, false)?.is_some();
        let shown = if is_within {
            Range { least: 0, most: length }
        } else {
            Range { least: length + 1, most: u64::MAX }
        };
        self.memo.narrow(self.job, node.set, shown);
        Ok(is_within)
    }

    /// The first question that does it: in the rules' order, or else by the evenness of its split.
    pub(super) fn question_within(
        &self,
        node: Node,
        length: u32,
        is_in_order: bool,
    ) -> Result<Option<Id>, Stop> {
        let wish = Wish::within(length - 1, node.answers);
        if let Some(table) = self.questions.table()
            && table.last_length() == Some(length - 1)
            && node.set.len() >= 4 * LARGE
        {
            return self.question_before_last(table, node, wish, is_in_order);
        }
        let (mut found, mut tried) = (None, Tried::default());
        self.questions.candidates(self.job, node.set, wish, &mut |mut candidates, seen| {
            let node = Node { answers: seen.answers, ..node };
            let works = |(question, split): &(Id, Split)| {
                self.are_within(
                    Node { symmetry: &node.symmetry.after(*question), ..node },
                    split,
                    length - 1,
                )
            };
            // As a rule the best works, and the rest need no sorting.
            let best =
                candidates.iter().enumerate().min_by_key(|(_, it)| **it).map(|(index, _)| index);
            let best = best.filter(|_| !is_in_order).map(|index| candidates.remove(index));
            let rest = std::iter::once_with(|| {
                if !is_in_order {
                    candidates.sort_unstable();
                }
                candidates
            });
            let questions =
                best.into_iter().chain(rest.flatten()).map(|candidate| candidate.question);
            let mut splits =
                questions.filter_map(|it| Some((it, self.new_split(node, it, &mut tried)?)));
            let mut together = 1;
            while let batch = splits.by_ref().take(together).collect::<Vec<_>>()
                && !batch.is_empty()
                && found.is_none()
            {
                let outcome = |split: &(Id, Split)| {
                    works(split).map(|works| works.then_some(split.0)).transpose()
                };
                found = match together {
                    1 => outcome(&batch[0]),
                    _ => batch.par_iter().find_map_first(outcome),
                }
                .transpose()?;
                if found.is_some() {
                    break;
                }
                together = if self.is_shared(node) { (2 * together).min(64) } else { 1 };
            }
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }

    pub(super) fn are_within(&self, whole: Node, split: &Split, length: u32) -> Result<bool, Stop> {
        let fails = |set: &&[Id]| {
            self.is_within(Node { set, ..whole }, length).map(|it| (!it).then_some(())).transpose()
        };
        let parts = split.largest_first();
        let (first, rest) =
            parts.split_at(if self.is_shared(whole) { parts.len().min(1) } else { parts.len() });
        let failure = first
            .iter()
            .find_map(fails)
            .or_else(|| (!rest.is_empty()).then(|| rest.par_iter().find_map_any(fails))?);
        Ok(failure.transpose()?.is_none())
    }
}
