//! The least mean length over a set of secrets.

use std::ops::ControlFlow;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use outwit_core::{Answer, Fraction, Job, Known, Stop};
use parking_lot::Mutex;

use super::incumbent::{Choose, Tree};
use super::least_total::{NEVER, UNLIMITED};
use super::memo::Memo;
use super::priced::Priced;
use super::questions::{Facts, Questions, Split, Take, Wish};
use super::search::{Node, Search};
use super::symmetry::Symmetry;
use super::work::Work;
use crate::tables::Id;
use crate::{Datum, Odds};

/// With so many answers in the table, narrow searches go before the whole one.
const LARGE_TABLE: usize = 1 << 23;
/// They try so many questions at each step, and each later one four times as many.
const NARROWEST: usize = 3;

/// Only the likeliest few of each set's questions: a beam. Its totals are a strategy's, and no floors.
struct Beam<'a> {
    all: &'a dyn Questions,
    width: usize,
}

impl Questions for Beam<'_> {
    fn facts(&self) -> &Facts {
        self.all.facts()
    }

    fn most_answers(&self) -> u64 {
        self.all.most_answers()
    }

    fn candidates(&self, job: &Job, set: &[Id], wish: Wish, take: &mut Take) -> Result<(), Stop> {
        self.all.candidates(job, set, wish, &mut |mut candidates, seen| {
            if candidates.len() > self.width {
                candidates.select_nth_unstable(self.width);
                candidates.truncate(self.width);
            }
            take(candidates, seen).map(|_| ControlFlow::Break(()))
        })
    }

    fn answers(&self, set: &[Id], question: Id) -> Vec<u32> {
        self.all.answers(set, question)
    }

    fn winning_question(&self, secret: Id) -> Option<Id> {
        self.all.winning_question(secret)
    }

    fn cost(&self, question: Id) -> u32 {
        self.all.cost(question)
    }
}

/// Whole numbers in the same proportions, if they are all above 0 and small enough to add up.
fn whole(weights: &[Fraction]) -> Option<Vec<u64>> {
    let mut common = 1u64;
    for weight in weights {
        let denominator = u64::try_from(*weight.denom()).ok()?;
        let shared = u64::try_from(UBig::from(common).gcd(UBig::from(denominator))).ok()?;
        common = common.checked_mul(denominator / shared)?;
    }
    let whole = |weight: &Fraction| {
        let numerator = u64::try_from(*weight.numer()).ok().filter(|&it| it > 0)?;
        numerator.checked_mul(common / *weight.denom() as u64).filter(|&it| it < NEVER)
    };
    weights.iter().map(whole).collect()
}

impl Work<'_> {
    /// Each secret's weight, unless all secrets are alike and so are all questions. It declines
    /// numbers that the search has no room for.
    fn weights(&self) -> Result<Option<Vec<u64>>, Stop> {
        let (numbered, questions) = (&self.solver.numbered, self.search.questions);
        let given: Vec<_> = numbered.secrets.iter().map(|it| self.rules.weight(it)).collect();
        let too_large = || Stop::declined("the weights are not all small and above 0");
        let weights = whole(&given).ok_or_else(too_large)?;
        if questions.facts().least_cost.is_none() && given.iter().all(|it| *it == given[0]) {
            return Ok(None);
        }
        let dearest = (0..numbered.questions() as Id).map(|it| questions.cost(it)).max();
        let longest = u128::from(dearest.unwrap_or(1).max(1)) * weights.len() as u128;
        let total: u128 = weights.iter().map(|&weight| u128::from(weight)).sum();
        (total * longest < NEVER.into()).then_some(Some(weights)).ok_or_else(too_large)
    }

    /// The most that one secret may take, if all can be found within that.
    fn most(&self, max_length: Option<u64>) -> Result<Option<u32>, Stop> {
        let most = max_length.map_or(UNLIMITED, |most| most.min(UNLIMITED.into()) as u32);
        let is_within =
            if most == UNLIMITED { self.can_be_won() } else { self.is_within(most.into())? };
        Ok(is_within.then_some(most))
    }

    fn totals(&self) -> Search<'_> {
        Search { memo: &self.solver.totals, ..self.search }
    }

    pub(super) fn least_total(&self, max_length: Option<u64>) -> Result<Option<u64>, Stop> {
        let (Some(most), search) = (self.most(max_length)?, self.totals()) else { return Ok(None) };
        let plain = Node { symmetry: &Symmetry::of(None, &[]), ..self.node };
        match self.weights()?.as_deref() {
            None => search.total(self.node, most, NEVER).map(Some),
            weights => Priced { search, weights }.price(plain, most, NEVER).map(Some),
        }
    }

    /// The best odds, after the `opening` if there is one. Each better strategy is put on record.
    pub(super) fn least_mean(
        &self,
        max_length: Option<u64>,
        opening: Option<&Datum>,
    ) -> Result<Answer<Odds>, Stop> {
        let hopeless = || Stop::declined("not every secret can be found");
        let most = self.most(max_length)?.ok_or_else(hopeless)?;
        let (weights, plain) = (self.weights()?, Symmetry::of(None, &[]));
        let mean = Mean {
            work: self,
            node: if weights.is_some() {
                Node { symmetry: &plain, ..self.node }
            } else {
                self.node
            },
            most,
            opening: opening.map(|question| self.number(question)).transpose()?,
            weights: weights.as_deref(),
            best: Mutex::new(NEVER),
        };
        let lengths = self.lengths(&mean.best()?.ok_or_else(hopeless)?, weights.as_deref());
        Ok(Answer::search(Odds::of_sure_wins(&Vec::from_iter(lengths))).method("branch-and-bound"))
    }
}

/// A search for the least mean.
struct Mean<'a> {
    work: &'a Work<'a>,
    node: Node<'a>,
    most: u32,
    opening: Option<Id>,
    /// Set where the search is by prices.
    weights: Option<&'a [u64]>,
    /// The total of the strategy that is on record.
    best: Mutex<u64>,
}

impl Mean<'_> {
    /// A total that no strategy is below.
    fn floor(&self) -> Result<u64, Stop> {
        let (search, node) = (self.work.totals(), self.node);
        if self.weights.is_some() {
            return Ok(Priced { search, weights: self.weights }.by_counting(node, self.most));
        }
        let floor = |node: Node| match search.questions.facts().is_settled(node.set) {
            true => Ok(0),
            false => search.after_one_question(node, UNLIMITED).map(|range| range.least),
        };
        let Some(opening) = self.opening else { return floor(node) };
        let split = Split::of(search.questions, node.set, opening);
        let parts = split.parts().map(|set| floor(Node { set, ..node }));
        Ok(node.set.len() as u64 + parts.sum::<Result<u64, _>>()?)
    }

    /// Grows a strategy, and puts it on record if it is the best so far.
    fn offer(&self, opening: Option<Id>, floor: u64, choose: Choose) -> Result<Option<Tree>, Stop> {
        let tree = self.work.grow(self.node, self.most, opening, choose)?;
        if let Some(strategy) = tree.as_ref().map(|tree| self.work.written(tree, self.weights)) {
            let mut best = self.best.lock();
            if strategy.total() <= *best {
                *best = strategy.total();
                let known = Known::total_at_least(floor).with_strategy(Arc::new(strategy));
                self.work.search.job.learn(known);
            }
        }
        Ok(tree)
    }

    /// The sets at which the search begins, by the size of the largest.
    fn largest(&self) -> usize {
        let split = self.opening.map(|it| Split::of(self.work.search.questions, self.node.set, it));
        split.map_or(self.node.set.len(), |it| it.parts().map(<[_]>::len).max().unwrap_or(0))
    }

    fn best(&self) -> Result<Option<Tree>, Stop> {
        let Self { work, node, most, opening, weights, .. } = *self;
        let (search, numbered) = (work.totals(), &work.solver.numbered);
        let has_costs = search.questions.facts().least_cost.is_some();
        let floor = numbered.aside(|| {
            let floor = self.floor()?;
            let greedy = |node: Node, most| match most == UNLIMITED || has_costs {
                true => work.likeliest(node),
                false if most > 0 => work.search.question_within(node, most, false),
                false => Ok(None),
            };
            self.offer(opening, floor, &greedy).map(|_| floor)
        })?;
        if weights.is_some() {
            let priced = Priced { search, weights };
            return self.offer(opening, floor, &|node, most| {
                priced.best_question(node, most, priced.price(node, most, NEVER)?)
            });
        }
        let (questions, mut width) = (numbered.table().map_or(0, |it| it.questions), NARROWEST);
        while self.largest() * questions >= LARGE_TABLE && width * width * width < questions {
            let (beam, memo) = (Beam { all: search.questions, width }, Memo::default());
            let narrow = Search { questions: &beam, memo: &memo, ..search };
            self.offer(opening, floor, &|node, most| {
                Ok(narrow.best_question(node, most, NEVER, 0, None)?.map(|(_, question)| question))
            })?;
            width *= 4;
        }
        let cheapest = |node: Node, most| search.cheapest_question(node, most);
        if opening.is_none() && questions > 0 {
            let limit = *self.best.lock() + 1;
            search.total_telling(node, most, limit.min(NEVER), &|total, question| {
                if total < *self.best.lock() {
                    self.offer(Some(question), floor, &cheapest)?;
                }
                Ok(())
            })?;
        }
        self.offer(opening, floor, &cheapest)
    }
}
