//! A strategy as HTML whose branches fold. It needs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use outwit_query::{Arrival, Item, Report, Rest, Tree};
use serde_json::{Value, json};

use crate::assets::{PALETTE, SCENE_STYLE, TREE_STYLE};
use crate::gallery::title;
use crate::prose::{printable, prose};
use crate::svg::picture;

/// Branches fold, so there is room for more than in text.
const MOST_LINES: usize = 4000;
/// A strategy of up to so many decisions opens unfolded.
const OPEN_WHOLE: usize = 60;
pub(super) const TOP_LEVELS: &str = "These are its top levels. Open a branch with `--after`, as in";

/// Where a strategy is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// In a file, with no script.
    Alone,
    /// On the page, which can open a branch that is left out.
    OnPage,
    /// The same, where the page can also put a line on the board.
    AtBoard,
}

/// The answer and its strategy, as one file.
pub fn folding_file(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content="Outwit";
                meta name="color-scheme" content="light dark";
                title { (report.entry().name) " · Outwit" }
                style { (PreEscaped(PALETTE)) (PreEscaped(SCENE_STYLE)) (PreEscaped(TREE_STYLE)) }
            }
            body.strategy-file {
                h1 { (title(report.entry())) }
                p.aside { (prose(report.entry().about)) }
                h2 { (prose(&report.sentence())) }
                @for note in &report.notes { p { (prose(note)) } }
                @if let Some(tree) = report.tree() { (folding(tree, Reading::Alone)) }
                p.aside { (prose(&report.grounds().unwrap_or_default())) }
                pre.aside { (report.command) }
            }
        }
    };
    printable(&page.into_string())
}

fn round(arrival: &Option<Arrival>) -> Value {
    arrival.as_ref().map_or(Value::Null, |it| json!([it.from, it.mv, it.seen]))
}

/// `tree.js` reads its buttons and their data.
pub(crate) fn folding(tree: &Tree, reading: Reading) -> Markup {
    let outline = tree.outline(MOST_LINES);
    let open = if outline.shown <= OPEN_WHOLE { usize::MAX } else { 1 };
    let arrivals = Value::from_iter(outline.arrivals.iter().map(round));
    html! {
        div.strategy data-arrivals=[(reading != Reading::Alone).then_some(arrivals)] {
            ol {
                @for (index, step) in outline.steps.iter().enumerate() {
                    li id={ "step-" (index + 1) } { (branch(step, Some(index + 1), open, reading)) }
                }
            }
            @if let Some(path) = outline.folded.as_ref().filter(|_| reading == Reading::Alone) {
                p.aside { (prose(TOP_LEVELS)) " " code { (path) } }
            }
            @if let Some(rows) = tree.table() {
                details {
                    summary { "The same as a table" }
                    table {
                        tr { th { "play" } th { "at" } }
                        @for (mv, positions) in rows {
                            tr { td { b.move { (mv) } } td { @for position in positions { code { (position) } " " } } }
                        }
                    }
                }
            }
        }
    }
}

/// `open` says how many levels are unfolded.
fn branch(item: &Item, next: Option<usize>, open: usize, reading: Reading) -> Markup {
    let line = html! {
        span.line data-round=[(reading != Reading::Alone).then(|| round(&item.arrival))] {
            @if let Some(scene) = &item.scene { (picture(scene.printed())) }
            span {
                @if !item.case.is_empty() { span.case { (item.case) } " " }
                @if !item.mv.is_empty() {
                    @if reading == Reading::AtBoard { button.move type="button" { (item.mv) } } @else { b.move { (item.mv) } }
                    " "
                }
                @match item.rest {
                    Rest::Step(step) => a href={ "#step-" (step + 1) } { (item.sequel(next)) },
                    Rest::Folded if reading != Reading::Alone => button type="button" data-after=(item.after) { "Open" },
                    _ => span.aside { (item.sequel(next)) },
                }
            }
        }
    };
    html! {
        @if item.cases().is_empty() { (line) } @else {
            details open[open > 0] {
                summary { (line) }
                ul { @for case in item.cases() { li { (branch(case, None, open.saturating_sub(1), reading)) } } }
            }
        }
    }
}
