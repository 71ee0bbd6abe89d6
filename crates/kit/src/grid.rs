//! Rectangles of cells.

use std::fmt;
use std::ops::Range;

/// A rectangle whose cells are numbered from 0, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    /// How many rows it has.
    pub rows: usize,
    /// How many columns it has.
    pub cols: usize,
}

impl Grid {
    /// The steps, as (down, right), to the cells that share a side, in reading order.
    pub const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
    /// The steps of a king.
    pub const KING: [(isize, isize); 8] =
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    /// The steps between hexagons, as [`Scene::hex`](outwit_core::Scene::hex) draws them.
    pub const HEX: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];

    /// A grid of this size.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// How many cells it has.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// Every cell.
    #[inline]
    pub fn cells(self) -> Range<usize> {
        0..self.area()
    }

    /// The cell in this row and column.
    #[inline]
    pub const fn cell(self, row: usize, col: usize) -> usize {
        row * self.cols + col
    }

    /// A cell's row and column.
    #[inline]
    pub const fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    /// The cell that is so far down and to the right, unless that is off the grid.
    #[inline]
    pub fn step(self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (row, col) = self.place(cell);
        let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
        (row < self.rows && col < self.cols).then(|| self.cell(row, col))
    }

    /// The cells that these steps lead to.
    pub fn neighbours(self, cell: usize, steps: &[(isize, isize)]) -> impl Iterator<Item = usize> {
        steps.iter().filter_map(move |&step| self.step(cell, step))
    }

    /// How many steps across sides part two cells.
    #[inline]
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.place(from), self.place(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The chosen cells as the bits of a word.
    ///
    /// # Panics
    /// If a chosen cell is past the 64th.
    pub fn mask(self, is_chosen: impl Fn(usize, usize) -> bool) -> u64 {
        let chosen = self.cells().filter(|&cell| is_chosen(cell / self.cols, cell % self.cols));
        chosen.map(|cell| 1u64.checked_shl(cell as u32).expect("a word has 64 bits")).sum()
    }

    /// A cell's name: its column's letter and its row's number, with `a1` at the top left.
    pub fn name(self, cell: usize) -> String {
        let (row, col) = self.place(cell);
        let earlier = |col: &usize| (col / 26).checked_sub(1);
        let letters =
            std::iter::successors(Some(col), earlier).map(|it| (b'a' + (it % 26) as u8) as char);
        let letters: Vec<char> = letters.collect();
        format!("{}{}", String::from_iter(letters.iter().rev()), row + 1)
    }

    /// The cell with this [`name`](Self::name), in either letter case.
    pub fn named(self, name: &str) -> Option<usize> {
        self.cells().find(|&cell| self.name(cell).eq_ignore_ascii_case(name.trim()))
    }

    /// What an answer calls it, as in "a 4x5 board".
    pub fn in_words(self) -> String {
        let has_vowel = matches!(self.rows, 8 | 11 | 18 | 80..=89);
        format!("{} {self} board", if has_vowel { "an" } else { "a" })
    }

    /// A letter for each cell, with `/` between the rows.
    pub fn show(self, letter: impl Fn(usize) -> char) -> String {
        let row = |row| (0..self.cols).map(|col| letter(self.cell(row, col))).collect::<String>();
        (0..self.rows).map(row).collect::<Vec<_>>().join("/")
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
