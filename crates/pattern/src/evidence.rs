//! When to believe a rule.
//!
//! Data with no rule still have a length in bits: that of a code which knows only how common each
//! value is, or how large the steps between values are. Few rules are short, so few tables can be
//! shortened by a rule: at most one in 2^k by k bits. A rule is believed only if it saves much of
//! that length, exceptions included, and then gets right cases that were held back from it.

use foldhash::HashMap;
use itertools::Itertools;

use crate::table::{Case, is_numeric};
use crate::value::Value;

/// With fewer cases, nothing can be both made and tested.
pub(crate) const FEWEST_CASES: usize = 5;
/// Saving more than this is not asked of any rule.
const AMPLE_SAVING: f64 = 22.0;
/// The length of such a rule as "n is even" or "n is a power of 2".
const PLAINEST: f64 = 6.0;
/// Cases beyond these would add nothing to a decision.
const MOST_WEIGHED: usize = 50_000;

pub(crate) fn log2(count: usize) -> f64 {
    (count as f64).log2()
}

pub(crate) fn log2_choices(all: usize, chosen: usize) -> f64 {
    (0..chosen).map(|index| log2(all - index) - log2(index + 1)).sum()
}

/// The length of these values under Krichevsky and Trofimov's code, which learns how common each is.
pub(crate) fn adaptive_bits<'a>(values: impl Iterator<Item = &'a Value> + Clone) -> f64 {
    let kinds = values.clone().unique().count().max(2) as f64;
    let mut counts: HashMap<&Value, f64> = HashMap::default();
    let bits = |(before, value)| {
        let count = counts.entry(value).or_default();
        *count += 1.0;
        ((before as f64 + kinds / 2.0) / (*count - 0.5)).log2()
    };
    values.enumerate().map(bits).sum()
}

/// The length of the values, with no rule.
pub(crate) fn data_bits(cases: &[Case]) -> f64 {
    let cases = &cases[..cases.len().min(MOST_WEIGHED)];
    if cases.iter().any(|case| !case.ties.is_empty()) {
        let kinds = cases.iter().flat_map(Case::values).unique().count();
        return cases.iter().map(|case| log2(kinds) - log2(1 + case.ties.len())).sum();
    }
    let values = cases.iter().map(|case| &case.value);
    let kinds = values.clone().unique().collect_vec();
    let changes = values.clone().tuple_windows().filter(|(one, next)| one != next).count();
    let places = log2(cases.len() + 1) + log2_choices(cases.len().saturating_sub(1), changes);
    let is_sticky = 2 * changes < cases.len();
    let by_runs = if is_sticky { 1.0 + places } else { f64::INFINITY };
    if !is_numeric(cases) {
        let which = changes as f64 * log2(kinds.len().max(2) - 1);
        return adaptive_bits(values).min(by_runs + which);
    }
    let bits = |value: &Value| 0.5 + value.digits();
    let steps = values.clone().tuple_windows().filter_map(|(one, next)| next.minus(one).ok());
    let steps = steps.collect_vec();
    let turns = steps.iter().any(Value::is_negative)
        && steps.iter().any(|it| it.is_true() && !it.is_negative());
    let moves =
        steps.iter().filter(|it| it.is_true()).map(|it| it.digits() + f64::from(u8::from(turns)));
    let by_steps = moves.sum::<f64>() + by_runs.min(cases.len() as f64 / 2.0);
    let by_kind = adaptive_bits(values.clone()) + kinds.into_iter().map(bits).sum::<f64>();
    let first = cases.first().map_or(0.0, |case| bits(&case.value));
    by_kind.min(first + by_steps).min(values.map(|it| 0.5 + bits(it)).sum())
}

/// What it costs to list the cases at these places.
pub(crate) fn exception_bits(cases: &[Case], places: &[usize]) -> f64 {
    let Some(&last) = places.last() else { return 0.0 };
    let values = places.iter().map(|&place| &cases[place].value);
    let which = match cases[last].value.is_number() {
        true => values.map(Value::bits).sum(),
        false => places.len() as f64 * log2(values.unique().count()) / 2.0,
    };
    3.0 + 2.0 * log2(last + 1) + log2_choices(last, places.len() - 1) + which
}

/// What a table asks of a rule.
pub(crate) struct Standard<'a> {
    cases: &'a [Case],
    /// No longer rule is believed.
    pub(crate) most_bits: f64,
}

/// A rule that gets every case right but its exceptions.
pub(crate) struct Record<'a> {
    pub(crate) bits: f64,
    /// The same without its exceptions.
    pub(crate) formula_bits: f64,
    pub(crate) fitted: usize,
    /// The place of each exception, and what the formula gives there.
    pub(crate) exceptions: &'a [(usize, Option<Value>)],
    pub(crate) is_constant: bool,
}

impl<'a> Standard<'a> {
    pub(crate) fn new(cases: &'a [Case]) -> Self {
        let bits = data_bits(cases);
        let is_rich =
            is_numeric(cases) && cases.iter().map(|it| &it.value).unique().nth(2).is_some();
        let saving = (0.45 * bits).clamp(if is_rich { 7.0 } else { 4.0 }, AMPLE_SAVING);
        // A few labels are matched by too many rules for any but the plainest to count.
        let most_for_labels = if is_rich { f64::INFINITY } else { PLAINEST.max(bits - 12.0) };
        Self { cases, most_bits: (bits - saving).min(most_for_labels) }
    }

    pub(crate) fn is_met_by(&self, record: &Record) -> bool {
        let held_back = &self.cases[record.fitted..];
        let is_tested = held_back.len() >= 2 && 6 * held_back.len() >= self.cases.len().min(60);
        let is_short = if record.is_constant {
            self.has_settled(record)
        } else {
            // Cases that are all alike are got right by doing nothing.
            let varies =
                !held_back[0].values().any(|one| held_back.iter().all(|it| it.accepts(one)));
            varies && (record.bits <= self.most_bits || self.shortens_the_rest(record))
        };
        is_tested && is_short && self.outlasts_exceptions(record)
    }

    /// Whether it would be believed if the table began after its last exception.
    fn shortens_the_rest(&self, record: &Record) -> bool {
        record.exceptions.last().is_some_and(|&(last, _)| {
            record.formula_bits + 2.0 + 2.0 * log2(last + 1)
                <= Standard::new(&self.cases[last + 1..]).most_bits
        })
    }

    /// A constant cannot shorten data that are nearly all alike. It must last, and its exceptions
    /// must be so early that chance would seldom put them there.
    fn has_settled(&self, record: &Record) -> bool {
        let (all, count) = (self.cases.len(), record.exceptions.len());
        let Some(unsettled) = record.exceptions.last().map(|it| it.0 + 1) else { return all >= 6 };
        let is_early =
            unsettled == count || log2_choices(all, count) - log2_choices(unsettled, count) >= 6.0;
        is_early && all - unsettled >= 8.max(5 * all / 8)
    }

    /// A branch of a rule that has failed k times must since have been right 2k times.
    fn outlasts_exceptions(&self, record: &Record) -> bool {
        let Some((last, _)) = record.exceptions.last() else { return true };
        let since = &self.cases[last + 1..];
        let labels =
            record.exceptions.iter().filter_map(|it| it.1.as_ref()).filter(|it| !it.is_number());
        let is_outlasted = |(label, failures): (&Value, usize)| {
            since.iter().filter(|case| case.accepts(label)).count() >= 2 * failures
        };
        since.len() > (*last).max(2 * record.exceptions.len())
            && labels.counts().into_iter().all(is_outlasted)
    }
}
