//! A whole answer as one SVG file, to print.

use maud::{Markup, html};
use outwit_query::{Report, abridged};
use outwit_registry::Scene;

use super::{Geometry, chart, contents, svg_file};
use crate::answer::steps_drawn;
use crate::gallery::title;
use crate::prose::quoted;

const WIDTH: f64 = 800.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 20.0;
const LETTERS_PER_LINE: usize = 92;
const FRAME: f64 = 230.0;

/// A page that grows downwards.
#[derive(Default)]
struct Sheet {
    parts: Vec<Markup>,
    height: f64,
}

impl Sheet {
    fn write(&mut self, class: &str, text: &str) {
        for line in textwrap::wrap(text, LETTERS_PER_LINE) {
            self.height += LINE;
            self.parts.push(html! { text class=(class) x=(MARGIN) y=(self.height) { (line) } });
        }
    }

    fn draw(&mut self, frames: &[Scene], room: f64) {
        let per_row = ((WIDTH - MARGIN) / (room + MARGIN)) as usize;
        for row in frames.chunks(per_row.max(1)) {
            let mut tallest: f64 = 0.0;
            for (column, scene) in row.iter().enumerate() {
                let Geometry { width, height, .. } = Geometry::of(scene);
                let scale = (room / width.max(height)).min(room / FRAME * 0.7);
                let (left, top) =
                    (MARGIN + column as f64 * (room + MARGIN), self.height + LINE / 2.0);
                let words =
                    [&scene.title, &scene.caption].into_iter().filter(|text| !text.is_empty());
                let lines: Vec<_> =
                    words.flat_map(|text| textwrap::wrap(text, (room / 7.0) as usize)).collect();
                self.parts.push(html! {
                    g.scene transform={ "translate(" (left) " " (top) ") scale(" (scale) ")" } { (contents(scene)) }
                    @for (line, text) in lines.iter().enumerate() {
                        text.small x=(left + 4.0) y=((top + height * scale + 16.0 * (line + 1) as f64).round()) { (text) }
                    }
                });
                tallest = tallest.max(height * scale + 16.0 * lines.len() as f64);
            }
            self.height += tallest.round() + LINE;
        }
    }
}

/// The puzzle's name and rules, the answer's sentence, and its picture, or its play round by round.
pub fn handout(report: &Report) -> String {
    let mut sheet = Sheet { height: MARGIN / 2.0, ..Sheet::default() };
    sheet.write("title", &title(report.entry()));
    sheet.write("aside", &quoted(report.entry().about));
    sheet.height += LINE / 2.0;
    sheet.write("strong", &abridged(&report.sentence()));
    report.notes.iter().for_each(|note| sheet.write("plain", note));
    if let Some(picture) = &report.picture {
        sheet.draw(std::slice::from_ref(picture), WIDTH - 2.0 * MARGIN);
    } else if let Some(bars) = report.chart() {
        let drawn = chart::bars(bars);
        sheet.parts.push(html! { g.chart transform={ "translate(" (MARGIN) " " (sheet.height + LINE) ")" } { (drawn) } });
        sheet.height += LINE + chart::height(bars) as f64;
    } else if let Some(story) = report.story() {
        sheet.height += LINE / 2.0;
        for (step, gap) in story.excerpt(steps_drawn(story)) {
            gap.iter().for_each(|gap| sheet.write("strong", gap));
            sheet.write("plain", &step.heading(report.sides()));
            if step.frames.is_empty() && step.round > 0 {
                sheet.write("small", &abridged(&step.state));
            }
            sheet.draw(&step.frames, FRAME);
        }
        story.epilogue(report.sides()).iter().for_each(|words| sheet.write("strong", words));
    }
    svg_file("handout", (WIDTH, sheet.height + MARGIN), &report.command, &sheet.parts) + "\n"
}
