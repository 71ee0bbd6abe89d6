//! A whole answer as one SVG file, to print. Nothing in it lies across the end of a page.

use itertools::Itertools;
use maud::{Markup, html};
use outwit_query::{Report, Step, Story, abridged};
use outwit_registry::Scene;

use super::{Geometry, chart, contents, svg_file};
use crate::answer::steps_drawn;
use crate::gallery::title;
use crate::prose::quoted;

const WIDTH: f64 = 800.0;
/// A page of this shape fits both Letter and A4.
const PAGE: f64 = 1032.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 20.0;
const LETTER: f64 = 8.1;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;
/// The width of a frame, of which so many stand side by side.
const FRAME: f64 = 230.0;
const COLUMNS: usize = 3;

/// Things that stay together on a page, drawn from their own top left corner.
#[derive(Default)]
struct Block {
    parts: Vec<Markup>,
    height: f64,
}

impl Block {
    fn text(class: &str, text: &str, room: f64) -> Self {
        let lines = textwrap::wrap(text, (room / LETTER) as usize);
        let line =
            |(index, line)| html! { text class=(class) y=(LINE * (index + 1) as f64) { (line) } };
        Self {
            height: LINE * lines.len() as f64,
            parts: lines.iter().enumerate().map(line).collect(),
        }
    }

    /// A picture with its words under it.
    fn scene(scene: &Scene, room: f64) -> Self {
        let Geometry { width, height, .. } = Geometry::of(scene);
        let scale = (room / width.max(height)).min(room / FRAME * 0.7);
        let drawn = html! { g.scene transform={ "translate(0 " (LINE / 2.0) ") scale(" (scale) ")" } { (contents(scene)) } };
        let picture = Self { parts: vec![drawn], height: (height * scale + LINE / 2.0).round() };
        let words = [&scene.title, &scene.caption].into_iter().filter(|text| !text.is_empty());
        words.map(|text| Self::text("small", text, room)).fold(picture, Self::above)
    }

    fn add(&mut self, other: Self, left: f64, top: f64) {
        self.height = self.height.max(top + other.height);
        let moved = html! { g transform={ "translate(" (left) " " (top) ")" } { @for part in &other.parts { (part) } } };
        self.parts.push(moved);
    }

    fn above(mut self, other: Self) -> Self {
        self.add(other, 0.0, self.height);
        self
    }

    /// Side by side, with room under them.
    fn row(blocks: impl Iterator<Item = Self>) -> Self {
        let mut row = Self::default();
        for (column, block) in blocks.enumerate() {
            row.add(block, column as f64 * (FRAME + MARGIN), 0.0);
        }
        Self { height: row.height + LINE / 2.0, ..row }
    }
}

/// Pages, one below another.
#[derive(Default)]
struct Sheet(Block);

impl Sheet {
    fn put(&mut self, block: Block) {
        let first = (self.0.height / PAGE).floor() * PAGE;
        let top = self.0.height.max(first + MARGIN / 2.0);
        let is_cut =
            top + block.height > first + PAGE - MARGIN && block.height < PAGE - 2.0 * MARGIN;
        self.0.add(block, MARGIN, if is_cut { first + PAGE + MARGIN / 2.0 } else { top });
    }

    fn write(&mut self, class: &str, text: &str) {
        for line in textwrap::wrap(text, (ROOM / LETTER) as usize) {
            self.put(Block::text(class, &line, ROOM));
        }
    }

    /// Rounds with one picture each stand side by side, and others have a row to themselves.
    fn tell(&mut self, story: &Story, sides: [&str; 2]) {
        let steps = story.excerpt(steps_drawn(story));
        let is_card =
            |(step, gap): &(&Step, Option<String>)| step.frames.len() == 1 && gap.is_none();
        let drawn = |step: &Step, room| {
            let heading = Block::text("plain", &step.heading(sides), room);
            let frames = step.frames.chunks(COLUMNS);
            let rows = frames.map(|row| Block::row(row.iter().map(|it| Block::scene(it, FRAME))));
            let state = (step.frames.is_empty() && step.round > 0)
                .then(|| Block::text("small", &abridged(&step.state), room));
            rows.chain(state).fold(heading, Block::above)
        };
        let runs = steps.chunk_by(|one, other| is_card(one) && is_card(other));
        for row in runs.flat_map(|run| run.chunks(COLUMNS)) {
            row.iter().flat_map(|(_, gap)| gap).for_each(|gap| self.write("strong", gap));
            self.put(match row.iter().exactly_one() {
                Ok((step, _)) => drawn(step, ROOM),
                Err(cards) => Block::row(cards.map(|(step, _)| drawn(step, FRAME))),
            });
        }
        story.epilogue(sides).iter().for_each(|words| self.write("strong", words));
    }
}

/// The puzzle's name and rules, the answer's sentence, and its picture, or its play round by round.
pub fn handout(report: &Report) -> String {
    let mut sheet = Sheet::default();
    sheet.write("title", &title(report.entry()));
    sheet.write("aside", &quoted(report.entry().about));
    sheet.0.height += LINE / 2.0;
    sheet.write("strong", &abridged(&report.sentence()));
    report.notes.iter().for_each(|note| sheet.write("plain", note));
    sheet.0.height += LINE / 2.0;
    if let Some(picture) = &report.picture {
        sheet.put(Block::scene(picture, ROOM));
    } else if let Some(bars) = report.chart() {
        sheet.0.height += LINE / 2.0;
        let parts = vec![html! { g.chart { (chart::bars(bars)) } }];
        sheet.put(Block { parts, height: chart::height(bars) as f64 });
    } else if let Some(story) = report.story() {
        sheet.tell(story, report.sides());
    }
    let Block { mut parts, height } = sheet.0;
    parts.push(
        html! { style media="print" { "@page { size: " (WIDTH) "px " (PAGE) "px; margin: 0; }" } },
    );
    svg_file("handout", (WIDTH, height + MARGIN), &report.command, &parts) + "\n"
}
