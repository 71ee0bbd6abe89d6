//! A census as a bar chart.

use maud::{Markup, html};

const ROW: usize = 24;
const LEFT: usize = 64;
const LONGEST_BAR: f64 = 440.0;

pub(crate) fn chart(histogram: &[u64], unit: &str) -> Markup {
    let largest = histogram.iter().copied().max().unwrap_or(1).max(1) as f64;
    html! {
        svg.chart viewBox={ "0 0 640 " ((histogram.len() + 1) * ROW + 8) } role="group" aria-label="Census" {
            text.axis x=(LEFT - 10) y="16" text-anchor="end" { (unit) }
            text.axis x=(LEFT) y="16" { "positions" }
            @for (moves, &count) in histogram.iter().enumerate() {
                @let (top, width) = ((moves + 1) * ROW, (count as f64 / largest * LONGEST_BAR).ceil());
                text x=(LEFT - 10) y=(top + 15) text-anchor="end" { (moves) }
                rect x=(LEFT) y=(top + 1) width=(width) height=(ROW - 5) rx="2" {}
                text x=(LEFT as f64 + width + 8.0) y=(top + 15) { (count) }
            }
        }
    }
}
