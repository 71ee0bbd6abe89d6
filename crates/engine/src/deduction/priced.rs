//! Branch and bound where questions have costs, or secrets have weights.
//!
//! The table's symmetries know of neither, so they are not used. A floor is what counting allows if
//! every question is the cheapest, and the heaviest secrets are settled first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use outwit_core::Stop;

use super::least_total::{NEVER, UNLIMITED};
use super::memo::Range;
use super::questions::{Split, Wish};
use super::search::{Node, Search, Tried};
use crate::tables::{Id, Map};

#[derive(Clone, Copy)]
pub(super) struct Priced<'a> {
    pub(super) search: Search<'a>,
    /// With each secret's weight, a set's price is the weighted sum of what its secrets cost.
    /// Without, it is what the dearest one does.
    pub(super) weights: Option<&'a [u64]>,
}

/// A question for a set, with what it costs there and a floor for that and all that follows.
struct Choice {
    question: Id,
    own: u64,
    floor: u64,
}

/// The least sum of weight times depth, over trees with so many branches: Huffman's.
fn huffman(weights: impl Iterator<Item = u64>, branches: usize) -> u64 {
    let mut trees: BinaryHeap<_> = weights.map(Reverse).collect();
    // Only the deepest node may lack branches.
    let (mut total, mut joined) = (0, trees.len().saturating_sub(2) % (branches - 1) + 2);
    while trees.len() > 1 {
        let weight: u64 = (0..joined).filter_map(|_| trees.pop()).map(|it| it.0).sum();
        trees.push(Reverse(weight));
        (total, joined) = (total + weight, branches);
    }
    total
}

impl Priced<'_> {
    fn weight(&self, set: &[Id]) -> u64 {
        self.weights.map_or(1, |weights| set.iter().map(|&it| weights[it as usize]).sum())
    }

    fn join(&self, one: u64, other: u64) -> u64 {
        if self.weights.is_some() { one + other } else { one.max(other) }
    }

    /// What is left of the most that one secret may cost, after a question.
    fn left(&self, most: u32, question: Id) -> Option<u32> {
        let cost = self.search.questions.cost(question);
        if most == UNLIMITED { Some(most) } else { most.checked_sub(cost) }
    }

    pub(super) fn by_counting(&self, node: Node, most: u32) -> u64 {
        let facts = self.search.questions.facts();
        let (cheapest, answers) = (u64::from(facts.least_cost.unwrap_or(1)), node.answers.max(2));
        let dearest = cheapest * u64::from(self.search.counting_bound(node));
        let Some(weights) = self.weights else { return dearest };
        if most != UNLIMITED && dearest > most.into() {
            return NEVER;
        }
        if facts.most_won == 0 {
            let mut by_verdict = Map::<Id, u64>::default();
            for &secret in node.set {
                let verdict = facts.verdicts.as_ref().map_or(secret, |all| all[secret as usize]);
                *by_verdict.entry(verdict).or_default() += weights[secret as usize];
            }
            return cheapest * huffman(by_verdict.into_values(), answers as usize);
        }
        let mut sorted: Vec<_> = node.set.iter().map(|&it| weights[it as usize]).collect();
        sorted.sort_unstable_by_key(|&weight| Reverse(weight));
        let settled = (0..).map(|questions| facts.capacity(answers, questions));
        let unsettled = settled.take_while(|&settled| settled < sorted.len() as u64);
        cheapest * unsettled.flat_map(|settled| &sorted[settled as usize..]).sum::<u64>()
    }

    fn known(&self, node: Node, most: u32) -> Range {
        if self.search.questions.facts().is_settled(node.set) {
            return Range { least: 0, most: 0 };
        }
        let known = self.search.memo.get(&[&[most], node.set].concat());
        Range { least: known.least.max(self.by_counting(node, most)), ..known }
    }

    /// The least price if that is below `limit`, and otherwise a floor that is not. No secret may cost
    /// over `most`.
    pub(super) fn price(&self, node: Node, most: u32, limit: u64) -> Result<u64, Stop> {
        let known = self.known(node, most);
        if known.least >= limit || known.least == known.most {
            return Ok(known.least);
        }
        let mut choices = self.choices(node, most, limit)?;
        choices.sort_by_key(|choice| choice.floor);
        let (mut best, mut tried) = (limit, Tried::default());
        for choice in choices {
            if choice.floor >= best || best <= known.least {
                break;
            }
            // Of questions that split the set alike, the cheapest has come first.
            if let Some(split) = self.search.new_split(node, choice.question, &mut tried) {
                best = best.min(self.price_after(node, &choice, &split, most, best)?);
            }
        }
        let range = Range { least: best, most: if best < limit { best } else { u64::MAX } };
        self.search.memo.narrow(self.search.job, &[&[most], node.set].concat(), range);
        Ok(best)
    }

    /// The questions that may keep the price below `limit`, in their order.
    fn choices(&self, node: Node, most: u32, limit: u64) -> Result<Vec<Choice>, Stop> {
        let (Search { questions, job, .. }, weight) = (self.search, self.weight(node.set));
        let wish = Wish::within(UNLIMITED, node.answers);
        let mut choices = Vec::new();
        questions.candidates(job, node.set, wish, &mut |candidates, _| {
            for question in candidates.into_iter().map(|it| it.question) {
                job.check()?;
                let own = weight * u64::from(questions.cost(question));
                let Some(left) = self.left(most, question).filter(|_| own < limit) else {
                    continue;
                };
                let split = Split::of(questions, node.set, question);
                let floors = split.parts().map(|set| self.known(Node { set, ..node }, left).least);
                let floor = own + floors.fold(0, |all, floor| self.join(all, floor));
                choices.extend((floor < limit).then_some(Choice { question, own, floor }));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(choices)
    }

    /// As [`price`](Self::price), with this question first.
    fn price_after(
        &self,
        node: Node,
        choice: &Choice,
        split: &Split,
        most: u32,
        limit: u64,
    ) -> Result<u64, Stop> {
        let left = self.left(most, choice.question).expect("a choice is within the most");
        let parts = split.largest_first().into_iter().map(|set| Node { set, ..node });
        let parts: Vec<_> = parts.map(|part| (part, self.known(part, left).least)).collect();
        let mut all = parts.iter().fold(0, |all, (_, floor)| self.join(all, *floor));
        for (part, floor) in parts {
            if choice.own + all < limit {
                let others = if self.weights.is_some() { all - floor } else { 0 };
                let price = self.price(part, left, limit - choice.own - others)?;
                all = all.max(others + price);
            }
        }
        Ok(choice.own + all)
    }

    /// The first question with which the set has this price, which is its least.
    pub(super) fn best_question(
        &self,
        node: Node,
        most: u32,
        price: u64,
    ) -> Result<Option<Id>, Stop> {
        for choice in self.choices(node, most, price + 1)? {
            let split = Split::of(self.search.questions, node.set, choice.question);
            if self.price_after(node, &choice, &split, most, price + 1)? <= price {
                return Ok(Some(choice.question));
            }
        }
        Ok(None)
    }
}
