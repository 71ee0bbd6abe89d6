//! Draws a distribution where its mass is.

use itertools::Itertools;
use outwit_engine::{Forecast, Quantity, Share};
use outwit_kit::counted;

use crate::numbers::{chance_text, decimal};
use crate::report::Chart;
use crate::words::abridged;

const MOST_BARS: usize = 20;
/// So much of the chance may be left out at either end.
const TAIL: f64 = 0.002;
/// A longer fraction is left to the JSON.
const LONGEST_FRACTION: usize = 13;

/// A number and its chance.
type Point = (f64, f64);

pub(super) fn lengths_chart(odds: &Forecast, unit: &str) -> Option<Chart> {
    let points =
        odds.outline.chances.iter().map(|&(length, chance)| (length as f64, chance)).collect_vec();
    let mut chart =
        (points.len() > 1).then(|| histogram(&points, unit, "chance", odds.chance.low()))?;
    if let Some(runs) = odds.outline.samples.filter(|_| odds.chance.estimate().is_none()) {
        chart.note =
            format!("{}\nThe chart is from {runs} simulated runs.", chart.note).trim().into();
    }
    Some(chart)
}

/// `None` where the sentence says it all.
pub(super) fn distribution_chart(
    odds: &Forecast,
    axis: &str,
    measure: &'static str,
) -> Option<Chart> {
    let shares = &odds.distribution;
    if shares.len() <= 1 || odds.is_of_truth {
        return None;
    }
    let point = |share: &Share| Some((share.amount.as_ref()?.near(), size(&share.chance)));
    let points = shares.iter().map(point).collect::<Option<Vec<_>>>();
    // The long run is asked for its commonest states, whatever they are called.
    let is_spread =
        |points: &Vec<Point>| points.iter().all(|it| it.0.is_finite()) && measure == "chance";
    if let Some(points) = points.filter(is_spread).filter(|points| points.len() > MOST_BARS) {
        return Some(histogram(&points, axis, measure, points.iter().map(|it| it.1).sum()));
    }
    let mut shown = shares.iter().collect_vec();
    if shown.len() > MOST_BARS {
        shown.sort_by(|one, other| size(&other.chance).total_cmp(&size(&one.chance)));
    }
    let rest = shown.split_off(shown.len().min(MOST_BARS));
    let left = chance_text(rest.iter().map(|share| size(&share.chance)).sum());
    let note = format!(
        "That leaves {}, with a {measure} of {left} in all.",
        counted(rest.len(), ["other", "others"])
    );
    let fractions: Option<Vec<_>> = shown
        .iter()
        .map(|it| it.chance.exact().filter(|it| it.len() <= LONGEST_FRACTION))
        .collect();
    let mut fractions = fractions.into_iter().flatten();
    let bar = |share: &&Share| {
        let size = size(&share.chance);
        (
            abridged(&share.text),
            size,
            [chance_text(size)].into_iter().chain(fractions.next()).join("  "),
        )
    };
    let bars = shown.iter().map(bar).collect();
    Some(Chart {
        axis: axis.into(),
        measure,
        bars,
        note: if rest.is_empty() { String::new() } else { note },
    })
}

fn size(chance: &Quantity) -> f64 {
    chance.estimate().unwrap_or(chance.low())
}

/// The points rise, and are some or all of a `total`.
fn histogram(points: &[Point], axis: &str, measure: &'static str, total: f64) -> Chart {
    let shown = bulk(points);
    let (first, last) = (shown[0].0, shown[shown.len() - 1].0);
    let is_whole = shown.iter().all(|(value, _)| value.fract() == 0.0);
    let width = (shown.len() > MOST_BARS)
        .then(|| round_width((last - first) / (MOST_BARS - 1) as f64, is_whole));
    let floor = |value: f64| width.map_or(value, |width| (value / width + 1e-9).floor() * width);
    let groups = shown.iter().chunk_by(|(value, _)| floor(*value));
    let bars = groups.into_iter().map(|(from, group)| {
        let chance = group.map(|(_, chance)| chance).sum();
        let label = match width {
            Some(width) if is_whole => {
                [from.max(first), (from + width - 1.0).min(last)].iter().dedup().join(" to ")
            }
            Some(_) if !is_whole => format!("from {}", decimal(from)),
            _ if is_whole && from.abs() < 1e15 => from.to_string(),
            _ => decimal(from),
        };
        (label, chance, chance_text(chance))
    });
    let left = total - shown.iter().map(|(_, chance)| chance).sum::<f64>();
    let note = (left > 5e-7)
        .then(|| format!("The rest have a {measure} of {} in all.", chance_text(left)));
    Chart { axis: axis.into(), measure, bars: bars.collect(), note: note.unwrap_or_default() }
}

/// All but the tails. A long tail is cut sooner, so that it does not squeeze the rest into one bar.
fn bulk(points: &[Point]) -> &[Point] {
    if points.len() <= MOST_BARS {
        return points;
    }
    let sums = points
        .iter()
        .scan(0.0, |sum, (_, chance)| Some(*sum + chance).inspect(|it| *sum = *it))
        .collect_vec();
    let quantile = |share: f64| {
        sums.partition_point(|&sum| sum < share * sums[sums.len() - 1]).min(sums.len() - 1)
    };
    let (lower, upper) = (quantile(0.25), quantile(0.75));
    let reach = 4.0 * (points[upper].0 - points[lower].0);
    let near_first = points
        .partition_point(|it| it.0 < points[lower].0 - reach)
        .min(lower.saturating_sub(MOST_BARS / 4));
    let near_last = (points.partition_point(|it| it.0 <= points[upper].0 + reach) - 1)
        .max(upper + MOST_BARS / 4);
    &points[quantile(TAIL).max(near_first)..=quantile(1.0 - TAIL).min(near_last)]
}

/// 1, 2 or 5 times a power of 10, and at least so wide.
fn round_width(least: f64, is_whole: bool) -> f64 {
    let least = least.max(if is_whole { 1.0 } else { f64::MIN_POSITIVE });
    let power = 10f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .map(|it| it * power)
        .into_iter()
        .find(|&width| width >= least)
        .unwrap_or(10.0 * power)
}
