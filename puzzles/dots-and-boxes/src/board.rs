//! The lines and boxes of a board, and how they meet.
//!
//! They lie on a grid that is twice as fine: a dot has an even row and column, a box an odd row and
//! column, and a line one of each.

use outwit_registry::kit::{Grid, Symmetry};

/// A set of lines.
pub(crate) type Lines = u64;

/// A line, by its number in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line(pub(crate) u8);

impl Line {
    pub(crate) fn bit(self) -> Lines {
        1 << self.0
    }
}

pub(crate) fn each(mut lines: Lines) -> impl Iterator<Item = Line> {
    std::iter::from_fn(move || {
        let line = (lines != 0).then(|| Line(lines.trailing_zeros() as u8))?;
        lines ^= line.bit();
        Some(line)
    })
}

pub(crate) struct Board {
    pub(crate) grid: Grid,
    /// The cell of each line, and of each box.
    pub(crate) lines: Vec<usize>,
    pub(crate) boxes: Vec<usize>,
    /// By box, its four sides.
    pub(crate) sides: Vec<Lines>,
    /// By line, the one or two boxes that it is a side of.
    pub(crate) beside: Vec<Vec<usize>>,
    /// By symmetry and line, the line's image.
    pub(crate) images: Vec<Vec<Lines>>,
}

impl Board {
    pub(crate) fn new(rows: usize, cols: usize) -> Self {
        let grid = Grid { rows: 2 * rows + 1, cols: 2 * cols + 1 };
        let with_odd = |count| {
            let odd = move |cell: &usize| cell / grid.cols % 2 + cell % grid.cols % 2 == count;
            grid.cells().filter(odd).collect::<Vec<_>>()
        };
        let (lines, boxes) = (with_odd(1), with_odd(2));
        let bit = |cell| lines.binary_search(&cell).map_or(0, |line| 1 << line);
        let sides_of = |&cell: &usize| {
            [cell - grid.cols, cell - 1, cell + 1, cell + grid.cols].map(bit).iter().sum()
        };
        let sides: Vec<Lines> = boxes.iter().map(sides_of).collect();
        let beside =
            |&line: &usize| (0..boxes.len()).filter(|&it| sides[it] & bit(line) != 0).collect();
        let image =
            |symmetry: Symmetry| lines.iter().map(|&line| bit(symmetry.cell(line))).collect();
        let (beside, images) = (
            lines.iter().map(beside).collect(),
            Symmetry::all(grid).into_iter().map(image).collect(),
        );
        Self { grid, lines, boxes, sides, beside, images }
    }

    pub(crate) fn all_lines(&self) -> Lines {
        (1 << self.lines.len()) - 1
    }

    /// The sides of a box that are not among the `drawn`.
    pub(crate) fn open(&self, square: usize, drawn: Lines) -> Lines {
        self.sides[square] & !drawn
    }

    pub(crate) fn boxes_left(&self, drawn: Lines) -> i64 {
        self.sides.iter().filter(|&&sides| sides & !drawn != 0).count() as i64
    }

    /// The boxes beside a line that have so many open sides.
    pub(crate) fn with_open(
        &self,
        line: Line,
        drawn: Lines,
        count: u32,
    ) -> impl Iterator<Item = usize> {
        let beside = self.beside[usize::from(line.0)].iter().copied();
        beside.filter(move |&square| self.open(square, drawn).count_ones() == count)
    }
}
