//! What the two searches of a deduction share.

use foldhash::HashSet;
use outwit_core::Job;

use super::memo::Memo;
use super::questions::{Questions, Split};
use super::symmetry::Symmetry;
use crate::tables::Id;

/// A smaller set is searched by one thread, and without its symmetries.
pub(super) const LARGE: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) questions: &'a dyn Questions,
    pub(super) job: &'a Job,
    pub(super) memo: &'a Memo,
}

/// A set of secrets that can all be told apart, as far as their verdicts differ.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) set: &'a [Id],
    /// No question has more answers for it.
    pub(super) answers: u64,
    pub(super) symmetry: &'a Symmetry<'a>,
}

/// The ways in which a set has been split so far.
#[derive(Default)]
pub(super) struct Tried(HashSet<Vec<u32>>);

impl Search<'_> {
    /// How a question splits the set, unless an earlier one does the same or its mirror image.
    pub(super) fn new_split(&self, node: Node, question: Id, tried: &mut Tried) -> Option<Split> {
        // Often the first is good enough, and the symmetries are never needed.
        if !tried.0.is_empty()
            && node.set.len() >= LARGE
            && !node.symmetry.is_first_of_its_kind(question)
        {
            return None;
        }
        let mut answers = self.questions.answers(node.set, question);
        let split = Split::new(node.set, &mut answers);
        tried.0.insert(answers).then_some(split)
    }

    pub(super) fn is_shared(&self, node: Node) -> bool {
        node.set.len() >= 4 * LARGE
            && self.questions.may_share()
            && rayon::current_num_threads() > 1
    }
}
