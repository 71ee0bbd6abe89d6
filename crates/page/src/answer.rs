//! An answer as HTML, with a stepper through its play. The page and the report share it.

use maud::{Markup, html};
use outwit_query::{Chart, Report, Step, Story, abridged};
use outwit_registry::Scene;

use crate::prose::prose;
use crate::svg::picture;
use crate::tree::{Reading, folding};

/// How many rounds a play may have and still be drawn whole. A browser is slow to lay out more than
/// some thousands of cells.
pub(crate) fn steps_drawn(story: &Story) -> usize {
    const MOST_CELLS: usize = 16_000;
    const FEWEST_STEPS: usize = 8;
    let cells = |step: &Step| step.frames.iter().map(|scene| scene.cells.len()).sum();
    (MOST_CELLS / story.steps.iter().map(cells).fold(1, usize::max)).max(FEWEST_STEPS)
}

pub(crate) fn figure(scene: &Scene) -> Markup {
    html! {
        figure.frame {
            (picture(scene))
            figcaption { @if !scene.title.is_empty() { b { (scene.title) } " " } (scene.caption) }
        }
    }
}

/// `seat` says which side of a duel a strategy played.
pub(crate) fn answer(report: &Report, seat: Option<&str>, reading: Reading) -> Markup {
    let has_rounds = |story: &&Story| report.picture.is_none() || story.rounds > 0;
    html! {
        section.answer {
            p.verdict { (prose(&report.sentence())) }
            @if let Some(seat) = seat { p { (seat) } }
            @for note in &report.notes { p { (prose(note)) } }
            @if let Some(scene) = &report.picture { div.frames { (figure(scene)) } }
            @if let Some(bars) = report.chart() { (bar_table(bars)) }
            @if let Some(tree) = report.tree() {
                @if reading == Reading::AtBoard { p.grounds { "Press a move to see its position on the board." } }
                (folding(tree, reading))
            } @else if !report.details().is_empty() { pre { (report.details()) } }
            @if let Some(story) = report.story().filter(has_rounds) { (stepper(story, report.sides())) }
            p.grounds { (prose(&report.grounds().unwrap_or_default())) }
            pre.command { (report.replay().unwrap_or(&report.command)) }
        }
    }
}

/// Best play from the middle of a game.
pub(crate) fn onward(sentence: &str, story: &Story, sides: [&str; 2]) -> Markup {
    html! { section.answer { p.verdict { (sentence) } (stepper(story, sides)) } }
}

/// A table, and no picture, so that its text keeps its size on a phone.
fn bar_table(chart: &Chart) -> Markup {
    let largest = chart.bars.iter().map(|(_, size, _)| *size).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        table.bars {
            tr { th { (chart.axis) } th colspan="2" { (chart.measure) } }
            @for (length, size, label) in &chart.bars {
                tr {
                    th scope="row" { (length) }
                    td { progress value=(format!("{:.4}", size / largest)) aria-hidden="true" {} }
                    td { (label) }
                }
            }
        }
    }
}

/// Without scripts, it shows every step at once.
fn stepper(story: &Story, sides: [&str; 2]) -> Markup {
    let steps = story.excerpt(steps_drawn(story));
    let last = steps.len() - 1;
    html! {
        div.stepper role="group" aria-label="The play, round by round" {
            @if last > 0 {
                div.controls {
                    button type="button" data-step=(-(last as i64)) aria-label="The start" { "|←" }
                    button type="button" data-step="-1" { "Back" }
                    button.primary type="button" data-step="1" { "Next" }
                    button type="button" data-step=(last) aria-label="The end" { "→|" }
                    input type="range" min="0" max=(last) value="0" aria-label="Step";
                    output {}
                }
            }
            div.steps aria-live="polite" {
                @for (index, (step, gap)) in steps.iter().enumerate() {
                    div.step {
                        @if let Some(gap) = gap { p.grounds { (gap) } }
                        p.heading { (step.heading(sides)) }
                        div.frames {
                            @for scene in &step.frames { (figure(scene)) }
                            @if step.frames.is_empty() { pre.position { (abridged(&step.state)) } }
                        }
                        @if let Some(epilogue) = story.epilogue(sides).filter(|_| index == last) { p.epilogue { (epilogue) } }
                    }
                }
            }
        }
    }
}
