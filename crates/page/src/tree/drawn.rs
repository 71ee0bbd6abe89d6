//! A strategy as one SVG file, to print. Each step is a tree that grows to the right.

use maud::{Markup, html};
use outwit_query::{Item, Report, abridged};
use outwit_registry::Scene;

use super::folding::TOP_LEVELS;
use crate::gallery::title;
use crate::prose::quoted;
use crate::svg::{Geometry, contents, svg_file};

/// A sheet holds fewer lines than text does.
const MOST_LINES: usize = 150;
const MARGIN: f64 = 24.0;
const LINE: f64 = 17.0;
/// No font is at hand, so a letter is taken to be this wide.
const LETTER: f64 = 7.2;
const LETTERS_A_LINE: usize = 30;
const PADDING: f64 = 6.0;
/// Between the columns, where the ways fork.
const FORK: f64 = 26.0;
const PICTURE: (f64, f64) = (150.0, 54.0);
const NARROWEST: f64 = 560.0;

/// Words broken into lines.
struct Words(Vec<String>);

impl Words {
    fn new(text: &str, letters: usize) -> Self {
        let text = abridged(text);
        Self(
            textwrap::wrap(&text, letters)
                .into_iter()
                .filter(|it| !it.is_empty())
                .map(Into::into)
                .collect(),
        )
    }

    fn width(&self) -> f64 {
        (self.0.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f64 * LETTER).ceil()
    }

    fn height(&self) -> f64 {
        self.0.len() as f64 * LINE
    }

    /// With its middle at the height `y`.
    fn draw(&self, class: &str, x: f64, y: f64) -> Markup {
        let baseline = |index: usize| y - self.height() / 2.0 + LINE * (index as f64 + 0.75);
        html! { @for (index, line) in self.0.iter().enumerate() { text class=(class) x=(x) y=(baseline(index)) { (line) } } }
    }
}

/// An item, measured: its case, its picture, its move and what follows stand side by side.
struct Block<'a> {
    case: Words,
    picture: Option<(&'a Scene, f64, (f64, f64))>,
    mv: Words,
    sequel: Words,
    cases: Vec<Block<'a>>,
}

/// The widths of the three parts of one column.
type Column = [f64; 3];

impl<'a> Block<'a> {
    fn new(item: &'a Item, next: Option<usize>) -> Self {
        // At this size the plainer picture is the one that can be read.
        let picture = item.scene.as_ref().map(Scene::printed).map(|scene| {
            let Geometry { width, height, .. } = Geometry::of(scene);
            let scale =
                ((PICTURE.0 / width).min(PICTURE.1 / height).min(0.4) * 1000.0).round() / 1000.0;
            (scene, scale, ((width * scale).ceil(), (height * scale).ceil()))
        });
        let [case, mv, sequel] =
            [&item.case, &item.mv, &item.sequel(next)].map(|it| Words::new(it, LETTERS_A_LINE));
        Self {
            case,
            picture,
            mv,
            sequel,
            cases: item.cases().iter().map(|it| Self::new(it, None)).collect(),
        }
    }

    fn box_width(&self) -> f64 {
        if self.mv.0.is_empty() { 0.0 } else { self.mv.width() + 2.0 * PADDING }
    }

    fn measure(&self, depth: usize, columns: &mut Vec<Column>) {
        columns.resize(columns.len().max(depth + 1), [0.0; 3]);
        let spaced = |width: f64| if width > 0.0 { width + PADDING } else { 0.0 };
        let picture = self.picture.map_or(0.0, |(.., (width, _))| width);
        let widths = [
            spaced(self.case.width()),
            spaced(picture),
            self.box_width() + spaced(self.sequel.width()),
        ];
        columns[depth]
            .iter_mut()
            .zip(widths)
            .for_each(|(widest, width)| *widest = widest.max(width));
        self.cases.iter().for_each(|case| case.measure(depth + 1, columns));
    }

    fn height(&self) -> f64 {
        let picture = self.picture.map_or(0.0, |(.., (_, height))| height);
        let own = [self.case.height(), self.mv.height() + PADDING, self.sequel.height(), picture];
        (own.into_iter().fold(LINE, f64::max) + PADDING)
            .max(self.cases.iter().map(Self::height).sum())
    }

    fn draw(&self, columns: &[Column], left: f64, top: f64) -> Markup {
        let ([case, picture, mv], y) = (columns[0], top + self.height() / 2.0);
        let (x, right) = (left + case + picture, left + case + picture + mv);
        let first = y - self.cases.iter().map(Self::height).sum::<f64>() / 2.0;
        let tops = self
            .cases
            .iter()
            .scan(first, |top, case| Some(std::mem::replace(top, *top + case.height())));
        let tall = self.mv.height() + PADDING;
        html! {
            (self.case.draw("plain", left, y))
            @if let Some((scene, scale, (_, height))) = self.picture {
                g.scene transform={ "translate(" (left + case) " " (y - height / 2.0) ") scale(" (scale) ")" } { (contents(scene)) }
            }
            @if !self.mv.0.is_empty() {
                rect.move.last[self.cases.is_empty()] x=(x) y=(y - tall / 2.0) width=(self.box_width()) height=(tall) rx="6" {}
                (self.mv.draw("plain", x + PADDING, y))
            }
            (self.sequel.draw("aside", x + self.box_width() + PADDING, y))
            @for (case, top) in self.cases.iter().zip(tops) {
                path.way d={ "M" (x + self.box_width()) " " (y) "H" (right + FORK / 2.0) "V" (top + case.height() / 2.0) "h" (FORK / 2.0 - 4.0) } {}
                (case.draw(&columns[1..], right + FORK, top))
            }
        }
    }
}

/// The answer's sentence, and its strategy with the positions drawn.
pub fn drawn(report: &Report) -> String {
    let outline = report.tree().map(|tree| tree.outline(MOST_LINES));
    let steps = outline.iter().flat_map(|it| it.steps.iter().enumerate());
    let steps: Vec<_> = steps.map(|(index, step)| Block::new(step, Some(index + 1))).collect();
    let mut columns = Vec::new();
    steps.iter().for_each(|step| step.measure(0, &mut columns));
    let numbers = if steps.len() > 1 {
        Words::new(&format!("{}. ", steps.len()), 9).width() + LETTER
    } else {
        0.0
    };
    let trees =
        numbers + columns.iter().map(|it| it.iter().sum::<f64>() + FORK).sum::<f64>() - FORK;
    let width = trees.max(NARROWEST) + 2.0 * MARGIN;
    let (mut parts, mut top) = (Vec::new(), MARGIN);
    let write = |class, text: &str, top: &mut f64| {
        let words = Words(
            textwrap::wrap(text, ((width - 2.0 * MARGIN) / (LETTER + 0.6)) as usize)
                .into_iter()
                .map(Into::into)
                .collect(),
        );
        *top += words.height() + PADDING;
        words.draw(class, MARGIN, *top - PADDING - words.height() / 2.0)
    };
    parts.push(write("title", &title(report.entry()), &mut top));
    parts.push(write("aside", &quoted(report.entry().about), &mut top));
    parts.push(write("strong", &report.sentence(), &mut top));
    parts.extend(report.notes.iter().map(|note| write("aside", note, &mut top)));
    for (index, step) in steps.iter().enumerate() {
        top += if step.cases.is_empty() { 0.0 } else { PADDING };
        let number = Words::new(&format!("{}.", index + 1), 9);
        parts.extend(
            (steps.len() > 1).then(|| number.draw("strong", MARGIN, top + step.height() / 2.0)),
        );
        parts.push(step.draw(&columns, MARGIN + numbers, top));
        top += step.height();
    }
    if let Some(path) = outline.as_ref().and_then(|it| it.folded.as_ref()) {
        top += LINE;
        parts.push(write("aside", &format!("{TOP_LEVELS} {path}"), &mut top));
    }
    svg_file("drawn-strategy", (width, top + MARGIN), &report.command, &parts)
}
