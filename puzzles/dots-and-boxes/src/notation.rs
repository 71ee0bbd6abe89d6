//! Sheets and lines as text and as pictures.

use outwit_registry::kit::Grid;
use outwit_registry::prelude::*;

use crate::board::{Board, Line, each};
use crate::rules::Sheet;

impl Board {
    /// The cells of a line's two dots.
    fn ends(&self, line: Line) -> [usize; 2] {
        let cell = self.lines[usize::from(line.0)];
        let step = if (cell / self.grid.cols).is_multiple_of(2) { 1 } else { self.grid.cols };
        [cell - step, cell + step]
    }

    /// Their names.
    pub(crate) fn dots(&self, line: Line) -> [String; 2] {
        let dots = Grid { rows: self.grid.rows.div_ceil(2), cols: self.grid.cols.div_ceil(2) };
        self.ends(line).map(|cell| {
            dots.name(cell / self.grid.cols / 2 * dots.cols + cell % self.grid.cols / 2)
        })
    }

    pub(crate) fn read_line(&self, text: &str) -> Result<Line, Stop> {
        let letters: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
        let is_meant = |&line: &Line| {
            let [one, other] = self.dots(line);
            [format!("{one}{other}"), format!("{other}{one}")].contains(&letters.to_lowercase())
        };
        each(self.all_lines())
            .find(is_meant)
            .ok_or_else(|| Stop::bad_input("a move joins two neighbouring dots, as in `a1-b1`"))
    }

    fn owner(&self, sheet: &Sheet, square: usize) -> Option<Side> {
        let side = if sheet.seconds_boxes >> square & 1 == 1 { Side::Second } else { Side::First };
        (self.open(square, sheet.drawn) == 0).then_some(side)
    }

    fn letter(&self, sheet: &Sheet, cell: usize) -> char {
        match (self.lines.binary_search(&cell), self.boxes.binary_search(&cell)) {
            (Ok(line), _) if sheet.drawn >> line & 1 == 0 => '.',
            (Ok(_), _) => ['-', '|'][cell / self.grid.cols % 2],
            (_, Ok(square)) => self.owner(sheet, square).map_or('.', mark),
            _ => '+',
        }
    }

    /// As in `+-+.+/|X|../+-+.+ X`, which ends with whose turn it is.
    pub(crate) fn write(&self, sheet: &Sheet) -> String {
        let turn = mark(if sheet.is_seconds_turn { Side::Second } else { Side::First });
        format!("{} {turn}", self.grid.show(|cell| self.letter(sheet, cell)))
    }

    pub(crate) fn read(&self, text: &str) -> Result<Sheet, Stop> {
        let is_kept = |letter: &char| !letter.is_whitespace() && *letter != '/';
        let letters: Vec<_> = text.to_uppercase().chars().filter(is_kept).collect();
        let marked = |cells: &[usize], marks: &[char]| {
            let is_marked = |&(_, &cell): &(usize, &usize)| {
                letters.get(cell).is_some_and(|it| marks.contains(it))
            };
            cells.iter().enumerate().filter(is_marked).map(|(index, _)| 1u64 << index).sum::<u64>()
        };
        let sheet = Sheet {
            drawn: marked(&self.lines, &['-', '|']),
            seconds_boxes: marked(&self.boxes, &['O']) as u32,
            is_seconds_turn: letters.last() == Some(&'O'),
        };
        self.write(&sheet).chars().filter(is_kept).eq(letters).then_some(sheet).ok_or_else(|| {
            let start = self.write(&Sheet::default());
            Stop::bad_input(format!(
                "a position is like `{start}`, with `-` or `|` for a line, `X` or `O` in each completed \
                 box, and last whose turn it is"
            ))
        })
    }

    pub(crate) fn draw(&self, sheet: &Sheet, last: Option<Line>) -> Scene {
        const DOT: &str = "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0";
        let cell = |cell| {
            let glyph = self.letter(sheet, cell);
            match self.boxes.binary_search(&cell).ok().and_then(|square| self.owner(sheet, square))
            {
                Some(side) => Cell::tile(glyph).side(side),
                None if glyph == '+' => Cell::new(Shape::Hole).outline(DOT).glyph(glyph),
                None => Cell::new(Shape::Hole).glyph(if glyph == '.' { ' ' } else { glyph }),
            }
        };
        let edge = |line: Line| {
            let [from, to] = self.ends(line);
            match sheet.drawn & line.bit() {
                0 => Cell::edge(from, to).means(line),
                _ => Cell::edge(from, to).dark(true).last(Some(line) == last),
            }
        };
        let boxes =
            |side| (0..self.boxes.len()).filter(|&it| self.owner(sheet, it) == Some(side)).count();
        let counter = |side| Counter::new(mark(side), boxes(side)).side(side);
        let scene = Scene::grid(self.grid.cols, self.grid.cells().map(cell))
            .counter(counter(Side::First))
            .counter(counter(Side::Second));
        let picture =
            scene.clone().backdrop(Backdrop::Bare).edges(each(self.all_lines()).map(edge));
        picture.printed_as(scene).prompt("Draw a line. If it completes a box, you move again.")
    }
}

fn mark(side: Side) -> char {
    if side == Side::First { 'X' } else { 'O' }
}
