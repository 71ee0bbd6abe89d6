//! Makes a distribution, and its mean, from the chance of each result or state.

use dashu_ratio::RBig;
use outwit_core::{Answer, Basis};

use super::{AnyProcess, Forecast, Share};
use crate::Datum;
use crate::number::{Bounds, Number};
use crate::odds::{Outline, Quantity};

/// What the values of a distribution are.
#[derive(Clone, Copy)]
pub(super) enum Of {
    Results,
    States,
}

impl Of {
    pub(super) fn amount(self, rules: &dyn AnyProcess, value: &Datum) -> Option<RBig> {
        let amount = match self {
            Self::Results => rules.result_amount(value),
            Self::States => rules.state_amount(value),
        };
        amount.map(|amount| amount.into_ratio())
    }

    fn text(self, rules: &dyn AnyProcess, value: &Datum) -> String {
        match self {
            Self::Results => rules.show_result(value),
            Self::States => rules.show_state(value),
        }
    }
}

/// A chance that may be greater by so much, and is at most 1.
pub(super) fn widened(chance: Quantity, unlisted: Option<f64>) -> Quantity {
    let high = unlisted.map_or(chance.high(), |more| (chance.high() + more).next_up());
    match (&chance.exact, unlisted) {
        (Some(_), None) => chance,
        _ => {
            let bounds = Bounds { low: chance.low().clamp(0.0, 1.0), high: high.min(1.0) };
            Quantity { exact: None, bounds, ..chance }
        }
    }
}

impl Forecast {
    /// With a distribution and its mean, and nothing about lengths. Some chance may be `unlisted`.
    pub(super) fn new(
        rules: &dyn AnyProcess,
        of: Of,
        chances: Vec<(Datum, Quantity)>,
        ends: Quantity,
        unlisted: Option<f64>,
    ) -> Self {
        let amounts: Option<Vec<_>> =
            chances.iter().map(|(value, _)| of.amount(rules, value)).collect();
        let mut amounts = amounts.into_iter().flatten().map(Quantity::exactly);
        let share = |(value, chance)| Share {
            text: of.text(rules, &value),
            amount: amounts.next(),
            chance,
        };
        let mut distribution: Vec<_> = chances.into_iter().map(share).collect();
        distribution.sort_by(|one, other| match (&one.amount, &other.amount) {
            (Some(one), Some(other)) => one.exact.cmp(&other.exact),
            _ => other.chance.near().total_cmp(&one.chance.near()),
        });
        let is_truth = |it: &Share| {
            it.amount.is_some()
                && ["true", "false"].iter().any(|word| it.text.eq_ignore_ascii_case(word))
        };
        let is_of_truth = !distribution.is_empty() && distribution.iter().all(is_truth);
        let mean = mean(&distribution).map(|mean| match unlisted {
            None => mean,
            Some(_) if is_of_truth => widened(mean, unlisted),
            Some(unlisted) => unbounded(&mean, unlisted),
        });
        for share in &mut distribution {
            share.chance = widened(share.chance.clone(), unlisted);
        }
        let unlisted = unlisted.map(|chance| chance.min(1.0));
        let (chance, outline) = (widened(ends, unlisted), Outline::default());
        Self {
            chance,
            distribution,
            is_of_truth,
            mean,
            mean_length: None,
            lengths: None,
            outline,
            unlisted,
        }
    }

    /// A bound, unless every number is as good as exact.
    pub(super) fn answer(self, method: &'static str) -> Answer<Self> {
        let chances = self.distribution.iter().map(|share| &share.chance);
        let is_tight = chances
            .chain([&self.chance])
            .chain(&self.mean)
            .chain(&self.mean_length)
            .all(|number| number.exact.is_some() || number.is_tight());
        Answer::new(if is_tight { Basis::Search } else { Basis::Bound }, self).method(method)
    }
}

fn mean(distribution: &[Share]) -> Option<Quantity> {
    let terms = distribution.iter().map(|share| Some((share.amount.as_ref()?, &share.chance)));
    let terms = terms.collect::<Option<Vec<_>>>().filter(|terms| !terms.is_empty())?;
    if let Some(products) = terms
        .iter()
        .map(|(amount, chance)| Some(amount.exact.as_ref()? * chance.exact.as_ref()?))
        .collect::<Option<Vec<_>>>()
    {
        return Some(Quantity::exactly(products.into_iter().fold(RBig::ZERO, |sum, it| sum + it)));
    }
    let side = |size: &dyn Fn(&Quantity) -> Quantity| {
        let sizes = terms.iter().map(|(amount, chance)| (size(amount), chance));
        let products =
            sizes.filter(|(size, _)| size.high() > 0.0).map(|it| it.0.bounds.times(&it.1.bounds));
        Quantity::between(products.fold(Bounds::ZERO, |sum, product| sum.plus(&product)))
    };
    let (gains, losses) = (side(&Quantity::clone), side(&Quantity::negated));
    Some(if losses.high() == 0.0 { gains } else { gains.minus(&losses) })
}

/// What is not listed may be as large as it likes, either way. Where that is very unlikely, the
/// mean of the rest is an estimate.
fn unbounded(listed: &Quantity, unlisted: f64) -> Quantity {
    const UNLIKELY: f64 = 1e-9;
    let bounds = Bounds { low: f64::NEG_INFINITY, high: f64::INFINITY };
    Quantity { estimate: (unlisted < UNLIKELY).then(|| listed.near()), ..Quantity::between(bounds) }
}
