//! The fewest questions in total over a set of secrets, and so the least mean: branch and bound.
//!
//! A question's total is at least the sum of its parts' floors. Those come first from counting, then
//! from counting after each part's best question, and only then from a search of the part.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outwit_core::Stop;
use rayon::prelude::*;

use super::memo::Range;
use super::questions::{Candidate, Split, Wish, floor_of};
use super::search::{Node, Search, Tried};
use crate::tables::Id;

/// In place of a limit on the questions for one secret.
pub(super) const UNLIMITED: u32 = u32::MAX;
/// The total of a set that cannot be settled within its limit.
pub(super) const NEVER: u64 = 1 << 48;

/// A larger set is seldom told apart by one of its own secrets.
const MOST_GUESSED: u64 = 24;

/// Is told each total that is the least so far, with its first question.
pub(super) type Improved<'a> = &'a (dyn Fn(u64, Id) -> Result<(), Stop> + Sync);

/// A set's place in the memo. A limit that cannot be reached makes no difference.
fn key(set: &[Id], most: u32) -> Vec<Id> {
    [&[if most as usize >= set.len() { UNLIMITED } else { most }], set].concat()
}

impl Search<'_> {
    /// What is known of the total with no search, where no secret may take over `most` questions.
    fn at_a_glance(&self, node: Node, most: u32) -> Range {
        let (facts, size) = (self.questions.facts(), node.set.len() as u64);
        let verdicts = facts.count(node.set) as u64;
        let least = floor_of(facts, node.answers, size, verdicts);
        if (most as u64) < size && verdicts > facts.capacity(node.answers, most) {
            return Range { least: NEVER, most: NEVER };
        }
        if verdicts == 1 || size == 2 && most >= 2 && facts.most_won <= 1 {
            return Range { least, most: least };
        }
        let known = self.memo.get(&key(node.set, most));
        Range { least: least.max(known.least), ..known }
    }

    /// A floor from the best that one question could do.
    pub(super) fn after_one_question(&self, node: Node, most: u32) -> Result<Range, Stop> {
        let (size, mut least) = (node.set.len() as u64, NEVER);
        let mut range = Range { least: 0, most: u64::MAX };
        if let Some(total) = self.by_guessing(node, most) {
            range = Range { least: total, most: total };
        } else {
            let wish = Wish::within(most.saturating_sub(1), node.answers);
            let wish = wish.total_below(NEVER).only_best();
            self.questions.candidates(self.job, node.set, wish, &mut |candidates, _| {
                least =
                    candidates.iter().map(|candidate| size + candidate.key).fold(least, u64::min);
                Ok(ControlFlow::Continue(()))
            })?;
            range.least = least;
        }
        self.memo.narrow(self.job, &key(node.set, most), range);
        Ok(range)
    }

    /// The total of a small set, if asking for one of its own secrets tells nearly all of it apart.
    /// No other question can do better than to tell it all apart.
    fn by_guessing(&self, node: Node, most: u32) -> Option<u64> {
        let size = node.set.len() as u64;
        if self.questions.facts().most_won != 1
            || size > node.answers.min(MOST_GUESSED) + 2
            || most < 3
        {
            return None;
        }
        let mut best = None;
        for &secret in node.set {
            let mut answers =
                self.questions.answers(node.set, self.questions.winning_question(secret)?);
            answers.sort_unstable();
            answers.dedup();
            match size + 1 - answers.len() as u64 {
                1 => return Some(2 * size - 1),
                2 => best = Some(2 * size),
                _ => {}
            }
        }
        best
    }

    /// The least total if that is below `limit`, and otherwise a floor that is not.
    pub(super) fn total(&self, node: Node, most: u32, limit: u64) -> Result<u64, Stop> {
        self.total_telling(node, most, limit, &|_, _| Ok(()))
    }

    /// The same, which tells how it improves.
    pub(super) fn total_telling(
        &self,
        node: Node,
        most: u32,
        limit: u64,
        improved: Improved,
    ) -> Result<u64, Stop> {
        let known = self.at_a_glance(node, most);
        if known.least >= limit || known.least == known.most {
            return Ok(known.least);
        }
        let best = self.best_question(node, most, limit, known.least, Some(improved))?;
        let best = best.map(|(total, _)| total);
        let range = Range { least: best.unwrap_or(limit), most: best.unwrap_or(u64::MAX) };
        self.memo.narrow(self.job, &key(node.set, most), range);
        Ok(range.least)
    }

    /// A question with the least total below `limit`. It stops at one that is `good_enough`. With
    /// nobody to tell how it has `improved`, it uses one thread, and always gives the same question.
    pub(super) fn best_question(
        &self,
        node: Node,
        most: u32,
        limit: u64,
        good_enough: u64,
        improved: Option<Improved>,
    ) -> Result<Option<(u64, Id)>, Stop> {
        let size = node.set.len() as u64;
        let wish = Wish::within(most.saturating_sub(1), node.answers);
        let wish = wish.total_below(limit.saturating_sub(size));
        let (to_beat, mut best, mut tried) = (AtomicU64::new(limit), None, Tried::default());
        self.questions.candidates(self.job, node.set, wish, &mut |mut candidates, seen| {
            let node = Node { answers: seen.answers, ..node };
            let good_enough = good_enough.max(self.questions.facts().floor_within(seen, size));
            let is_done = || to_beat.load(Relaxed) <= good_enough;
            let improve = |(question, split): &(Id, Split)| {
                let (limit, after) = (to_beat.load(Relaxed), node.symmetry.after(*question));
                let total = size
                    + self.parts_total(
                        Node { symmetry: &after, ..node },
                        split,
                        wish.rest,
                        limit.saturating_sub(size),
                    )?;
                if total < to_beat.fetch_min(total, Relaxed).min(limit) {
                    improved.iter().try_for_each(|tell| tell(total, *question))?;
                }
                Ok::<_, Stop>((total < limit).then_some((total, *question)))
            };
            candidates.sort_unstable();
            let hopeful = candidates
                .iter()
                .take_while(|it| !is_done() && size + it.key < to_beat.load(Relaxed));
            let mut splits = hopeful.filter_map(|&Candidate { question, .. }| {
                Some((question, self.new_split(node, question, &mut tried)?))
            });
            while let Some(first) = splits.next() {
                let mut found = vec![improve(&first)?];
                if improved.is_some() && self.is_shared(node) {
                    let batch: Vec<_> = splits.by_ref().take(64).collect();
                    found.extend(
                        batch.iter().par_bridge().map(improve).collect::<Result<Vec<_>, _>>()?,
                    );
                }
                best = found.into_iter().flatten().chain(best).min();
            }
            Ok(if is_done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(best)
    }

    /// The sum of the parts' totals if that is below `limit`, and otherwise a floor that is not.
    fn parts_total(&self, whole: Node, split: &Split, most: u32, limit: u64) -> Result<u64, Stop> {
        let parts = split.largest_first().into_iter().map(|set| Node { set, ..whole });
        let mut parts: Vec<_> = parts.map(|part| (part, self.at_a_glance(part, most))).collect();
        let mut sum: u64 = parts.iter().map(|(_, known)| known.least).sum();
        parts.retain(|(_, known)| known.least < known.most);
        for (part, known) in &mut parts {
            if sum < limit && self.memo.get(&key(part.set, most)).least == 0 {
                let better = self.after_one_question(*part, most)?;
                sum += better.least.saturating_sub(known.least);
                known.least = known.least.max(better.least);
            }
        }
        for (part, known) in parts {
            if sum < limit {
                let others = sum - known.least;
                sum = others + self.total(part, most, limit - others)?.max(known.least);
            }
        }
        Ok(sum)
    }

    /// The same first question as ever for a set's least total.
    pub(super) fn cheapest_question(&self, node: Node, most: u32) -> Result<Option<Id>, Stop> {
        let total = self.total(node, most, NEVER)?;
        Ok(self.best_question(node, most, total + 1, total, None)?.map(|(_, question)| question))
    }
}
