//! The length of the whole game: a good strategy first, and then bounds that close in on the best.

use std::ops::ControlFlow;
use std::sync::Arc;

use outwit_core::{Known, Outcome, Stop};

use super::incumbent::Tree;
use super::least_total::UNLIMITED;
use super::questions::Wish;
use super::work::Work;

/// To refute so many answers of the table, in all over the openings, takes many seconds.
const VAST: u64 = 1 << 36;

/// What is known of the least that is sure to be enough.
pub(super) enum Length {
    Least(u64),
    /// This strategy is within the limit that was asked, and none takes less than so much.
    Bounded(Tree, u64),
}

impl Work<'_> {
    /// Whether it would take long to find that a length is too little.
    fn is_vast(&self, length: u32) -> Result<bool, Stop> {
        let (node, questions) = (self.node, self.solver.numbered.questions() as u64);
        let (answers, mut openings) = (questions * node.set.len() as u64, 0);
        if answers * questions >= VAST && length > 0 {
            let wish = Wish::within(length - 1, node.answers);
            self.search.questions.candidates(self.search.job, node.set, wish, &mut |all, _| {
                let firsts =
                    all.iter().filter(|it| node.symmetry.is_first_of_its_kind(it.question));
                openings += firsts.count() as u64;
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(answers * openings >= VAST)
    }

    /// A strategy within a length that is enough.
    pub(super) fn tree_within(
        &self,
        length: u32,
        opening: Option<u32>,
    ) -> Result<Option<Tree>, Stop> {
        self.grow(self.node, length, opening, &|node, most| {
            self.search.question_within(node, most, false)
        })
    }

    /// For a set that can be won. A strategy within `max_length` will do, where to prove it best
    /// would take long.
    pub(super) fn answer_length(&self, max_length: Option<u64>) -> Result<Length, Stop> {
        let (job, node) = (self.search.job, self.node);
        job.settle(Outcome::Win);
        let written = |tree: &Tree| Arc::new(self.written(tree, None));
        let greedy = self.solver.numbered.aside(|| {
            let tree = self.grow(node, UNLIMITED, None, &|node, _| self.likeliest(node))?;
            Ok::<_, Stop>(tree.map(|tree| (written(&tree), tree)))
        });
        let Some((mut strategy, mut best)) = greedy? else {
            return self.least(node).map(Length::Least);
        };
        let tell = |least: u64, strategy: &_| {
            job.learn(Known::at_least(least).with_strategy(Arc::clone(strategy)));
        };
        let mut least = u64::from(self.search.counting_bound(node));
        if let Some(cheapest) = self.search.questions.facts().least_cost {
            tell(least * u64::from(cheapest), &strategy);
            return self.least(node).map(Length::Least);
        }
        if self.search.questions.table().is_none() {
            return self
                .search
                .length(node, &|least| tell(least.into(), &strategy))
                .map(|it| Length::Least(it.into()));
        }
        let mut is_rising = true;
        while least < best.length {
            tell(least, &strategy);
            // Short of the truth a search fails, and that is the slow part. So the two ends take turns.
            let length = match max_length {
                Some(most) if (least..best.length).contains(&most) => most,
                _ if is_rising => least,
                _ => best.length - 1,
            } as u32;
            if max_length.is_some_and(|most| most >= best.length) && self.is_vast(length)? {
                return Ok(Length::Bounded(best, least));
            }
            is_rising = !is_rising;
            if !self.search.is_within(node, length)? {
                least = u64::from(length) + 1;
            } else if least == u64::from(length) {
                break;
            } else {
                best = self.tree_within(length, None)?.ok_or_else(|| self.unhelpful(node))?;
                strategy = written(&best);
            }
        }
        Ok(Length::Least(least))
    }
}
