//! A census or a distribution as a bar chart.

use maud::{Markup, html};
use outwit_query::Chart;

const ROW: usize = 24;
const LEFT: usize = 64;
const LONGEST_BAR: f64 = 440.0;

pub(super) fn height(chart: &Chart) -> usize {
    (chart.bars.len() + 1) * ROW + 8
}

pub(super) fn bars(chart: &Chart) -> Markup {
    let largest = chart.bars.iter().map(|(_, size, _)| *size).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        text.axis x=(LEFT - 10) y="16" text-anchor="end" { (chart.axis) }
        text.axis x=(LEFT) y="16" { (chart.measure) }
        @for (row, (length, size, label)) in chart.bars.iter().enumerate() {
            @let (top, width) = ((row + 1) * ROW, (size / largest * LONGEST_BAR).ceil());
            text x=(LEFT - 10) y=(top + 15) text-anchor="end" { (length) }
            rect x=(LEFT) y=(top + 1) width=(width) height=(ROW - 5) rx="2" {}
            text x=(LEFT as f64 + width + 8.0) y=(top + 15) { (label) }
        }
    }
}
