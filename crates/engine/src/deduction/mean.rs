//! The least mean length over a set of secrets.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use outwit_core::{Answer, Fraction, Stop};

use super::least_total::{NEVER, UNLIMITED};
use super::priced::Priced;
use super::search::{Node, Search};
use super::symmetry::Symmetry;
use super::work::Work;
use crate::Odds;
use crate::tables::{Id, Map};

/// The greatest length that a distribution may have here.
const LONGEST: u64 = 1 << 20;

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

    pub(super) fn least_mean(&self, max_length: Option<u64>) -> Result<Answer<Odds>, Stop> {
        let most = self.most(max_length)?;
        let most = most.ok_or_else(|| Stop::declined("not every secret can be found"))?;
        let (search, mut lengths) = (self.totals(), vec![0; self.node.set.len() + 2]);
        match self.weights()?.as_deref() {
            None => search.tally(self.node, most, &mut lengths)?,
            weights => {
                let plain = Node { symmetry: &Symmetry::of(None, &[]), ..self.node };
                let mut by_length = Map::default();
                Priced { search, weights }.tally(plain, most, 0, &mut by_length)?;
                let longest = by_length.keys().copied().max().filter(|&it| it <= LONGEST);
                let longest = longest.ok_or_else(|| Stop::declined("the costs are too large"))?;
                lengths =
                    (0..=longest).map(|it| by_length.get(&it).copied().unwrap_or(0)).collect();
            }
        }
        Ok(Answer::search(Odds::of_sure_wins(&lengths)).method("branch-and-bound"))
    }
}
