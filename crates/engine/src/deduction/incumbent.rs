//! Whole strategies that win, and may not be the best. One is put on record before a long search
//! and whenever that finds a better, so that a job which is stopped has one to give.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use outwit_core::{Incumbent, Say, Stop};

use super::least_total::UNLIMITED;
use super::memo::Range;
use super::questions::{Split, Wish};
use super::search::Node;
use super::work::{Move, Work};
use crate::tables::Id;

/// Gives the question for a set, of which no secret may take over so many more, if it has one.
pub(super) type Choose<'a> = &'a dyn Fn(Node, u32) -> Result<Option<Id>, Stop>;

/// A strategy for a set of secrets.
pub(super) struct Tree {
    /// One of the set.
    secret: Id,
    /// `None` where its verdict is named.
    question: Option<Id>,
    /// The secrets that this move wins.
    won: Vec<Id>,
    branches: Vec<Tree>,
    /// The length of its longest play.
    pub(super) length: u64,
}

impl Work<'_> {
    /// The question that splits a set most evenly, or of very many the best of the first few.
    pub(super) fn likeliest(&self, node: Node) -> Result<Option<Id>, Stop> {
        let questions = self.search.questions;
        let own = questions.winning_question(node.set[0]).filter(|_| node.set.len() <= 2);
        let (wish, mut best) = (Wish::within(UNLIMITED, node.answers).only_best(), own);
        if best.is_none() {
            questions.candidates(self.search.job, node.set, wish, &mut |candidates, _| {
                best = candidates.into_iter().min().map(|candidate| candidate.question);
                Ok(if best.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        Ok(best)
    }

    /// Follows a way of choosing through every answer, from the `opening` if there is one.
    pub(super) fn grow(
        &self,
        node: Node,
        most: u32,
        opening: Option<Id>,
        choose: Choose,
    ) -> Result<Option<Tree>, Stop> {
        let (questions, secret, mut won) = (self.search.questions, node.set[0], node.set.to_vec());
        if opening.is_none() && questions.facts().is_settled(node.set) {
            return Ok(Some(Tree { secret, question: None, won, branches: vec![], length: 0 }));
        }
        let last = questions.winning_question(secret).filter(|_| node.set.len() == 1);
        let Some(question) =
            opening.or(last).map_or_else(|| choose(node, most), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        let (split, after) =
            (Split::of(questions, node.set, question), node.symmetry.after(question));
        let (cost, mut branches) = (questions.cost(question), Vec::new());
        let Some(rest) = (most == UNLIMITED).then_some(most).or(most.checked_sub(cost)) else {
            return Ok(None);
        };
        for set in split.parts() {
            match self.grow(Node { set, symmetry: &after, ..node }, rest, None, choose)? {
                Some(branch) => branches.push(branch),
                None => return Ok(None),
            }
        }
        won.retain(|&secret| questions.winning_question(secret) == Some(question));
        let length = u64::from(cost) + branches.iter().map(|it| it.length).max().unwrap_or(0);
        if questions.table().is_some_and(|table| table.facts.least_cost.is_none())
            && node.set.len() as u64 > length
        {
            self.search.memo.narrow(self.search.job, node.set, Range { least: 0, most: length });
        }
        Ok(Some(Tree { secret, question: Some(question), won, branches, length }))
    }

    fn move_of(&self, tree: &Tree) -> Move {
        tree.question.map_or_else(|| Say::Verdict(self.secret(tree.secret)), |it| self.ask(it))
    }

    /// Its first longest play, and the secret of that.
    pub(super) fn longest_play(&self, mut tree: &Tree) -> (Id, Vec<Move>) {
        let mut moves = vec![self.move_of(tree)];
        while let Some(longest) = tree.branches.iter().rev().max_by_key(|branch| branch.length) {
            tree = longest;
            moves.push(self.move_of(tree));
        }
        (tree.secret, moves)
    }

    /// The weight of the secrets that take each length.
    pub(super) fn lengths(&self, tree: &Tree, weights: Option<&[u64]>) -> BTreeMap<u64, u64> {
        let (mut lengths, mut due) = (BTreeMap::new(), vec![(tree, 0)]);
        while let Some((tree, before)) = due.pop() {
            let cost = tree.question.map_or(0, |question| self.search.questions.cost(question));
            let length = before + u64::from(cost);
            for &secret in &tree.won {
                *lengths.entry(length).or_default() += weights.map_or(1, |it| it[secret as usize]);
            }
            due.extend(tree.branches.iter().map(|branch| (branch, length)));
        }
        lengths
    }

    /// The strategy in the rules' own words.
    pub(super) fn written(&self, tree: &Tree, weights: Option<&[u64]>) -> Incumbent {
        // Play begins at node 0. After every last move comes node 1, which is empty.
        let (mut graph, mut due) = (vec![Vec::new(); 2], vec![(0, None, tree)]);
        while let Some((from, seen, tree)) = due.pop() {
            let (mv, next) =
                (self.move_of(tree), if tree.branches.is_empty() { 1 } else { graph.len() });
            graph[from].push((seen, self.rules.show_move(&mv), next));
            if let (Say::Question(question), true) = (&mv, next > 1) {
                graph.push(Vec::new());
                let seen =
                    |branch: &Tree| self.rules.show_answer(&self.secret(branch.secret), question);
                due.extend(tree.branches.iter().rev().map(|it| (next, Some(seen(it)), it)));
            }
        }
        Incumbent { graph, lengths: self.lengths(tree, weights).into_iter().collect() }
    }
}
