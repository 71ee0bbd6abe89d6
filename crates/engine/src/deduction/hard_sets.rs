//! Learns from failure, where three questions are left: nogoods, as a constraint solver has them.
//!
//! A set is hard if no one question tells all its secrets apart, and then so is any set that holds
//! it. So the question before must split every hard set, and a few thousand small ones rule out
//! nearly all questions with no search.

use std::ops::ControlFlow;

use outwit_core::Stop;
use parking_lot::RwLock;

use super::questions::{Candidate, Split, Wish};
use super::search::{Node, Search, Tried};
use super::table::{LANES, Table};
use crate::tables::{Id, Map};

/// The most that is kept.
const MOST_BYTES: u64 = 256 << 20;
/// Where only one question in so many is left, those are scored one at a time.
const FEW: usize = 16;

/// A bit for each question.
type Mask = Box<[u64]>;

/// All but the first of a set's secrets, and the questions that split it.
type Kept = (Box<[Id]>, Mask);

#[derive(Default)]
struct Store {
    /// By their first secrets.
    sets: Map<Id, Vec<Kept>>,
    bytes: u64,
}

#[derive(Default)]
pub(super) struct HardSets(RwLock<Store>);

fn keep_common(open: &mut [u64], other: &[u64]) {
    open.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}

fn has(mask: &[u64], item: Id) -> bool {
    mask[item as usize / LANES] >> (item as usize % LANES) & 1 == 1
}

impl HardSets {
    /// The questions that split each of those within this set.
    fn open_questions(&self, table: &Table, set: &[Id]) -> Mask {
        let mut members = vec![0u64; table.secrets.div_ceil(LANES)];
        set.iter().for_each(|&it| members[it as usize / LANES] |= 1 << (it as usize % LANES));
        let (store, mut open) = (self.0.read(), table.splitting(set));
        for sets in set.iter().filter_map(|first| store.sets.get(first)) {
            for (others, splitting) in sets {
                if others.iter().all(|&secret| has(&members, secret)) {
                    keep_common(&mut open, splitting);
                }
            }
            if open.iter().all(|&word| word == 0) {
                break;
            }
        }
        open
    }

    fn keep(&self, set: &[Id], splitting: Mask, room: u64) {
        let mut store = self.0.write();
        if store.bytes < room.min(MOST_BYTES) {
            store.bytes += (size_of_val(set) + size_of_val(&*splitting)) as u64;
            store.sets.entry(set[0]).or_default().push((set[1..].into(), splitting));
        }
    }
}

/// A part of the set that is hard, and would not be with any secret fewer.
fn hard_core(table: &Table, set: &[Id]) -> Option<Vec<Id>> {
    let mut core = set[..table.too_many_to_separate(set)?].to_vec();
    for index in (0..core.len() - 1).rev() {
        let secret = core.remove(index);
        if table.too_many_to_separate(&core).is_none() {
            core.insert(index, secret);
        }
    }
    Some(core)
}

impl Search<'_> {
    /// As [`question_within`](Self::question_within), where each part must then be told apart at once.
    pub(super) fn question_before_last(
        &self,
        table: &Table,
        node: Node,
        wish: Wish,
        is_in_order: bool,
    ) -> Result<Option<Id>, Stop> {
        let (mut open, mut candidates) = (table.hard_sets.open_questions(table, node.set), vec![]);
        if open.iter().map(|word| word.count_ones() as usize).sum::<usize>() < table.questions / FEW
        {
            self.job.advance(1)?;
            let score = |question| {
                let split = Split::of(self.questions, node.set, question);
                Some(Candidate { key: split.key(&table.facts, node.set.len(), wish)?, question })
            };
            candidates
                .extend((0..table.questions as Id).filter(|&it| has(&open, it)).flat_map(score));
        } else {
            table.candidates(self.job, node.set, wish, &mut |all, _| {
                candidates.extend(all.into_iter().filter(|it| has(&open, it.question)));
                Ok(ControlFlow::Continue(()))
            })?;
        }
        if !is_in_order {
            candidates.sort_unstable();
        }
        let mut tried = Tried::default();
        for Candidate { question, .. } in candidates {
            let split = has(&open, question).then(|| self.new_split(node, question, &mut tried));
            let Some(split) = split.flatten() else { continue };
            self.job.check()?;
            let Some(core) = split.largest_first().iter().find_map(|part| hard_core(table, part))
            else {
                return Ok(Some(question));
            };
            let splitting = table.splitting(&core);
            keep_common(&mut open, &splitting);
            table.hard_sets.keep(&core, splitting, self.job.memory_left() / 4);
        }
        Ok(None)
    }
}
