//! One board.

use foldhash::HashSet;

use super::number::read_number;
use super::rows::{read_rows, split};
use crate::words::quoted;
use crate::{Grid, counted};

const TILES: [&str; 2] = ["tile", "tiles"];
const GAPS: [&str; 14] =
    ["", "_", "__", ".", "-", "*", "x", "b", "#", "-1", "none", "null", "nan", "blank"];

/// A board that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board<T> {
    /// Its size.
    pub grid: Grid,
    /// What is in each cell.
    pub cells: Vec<T>,
}

/// Reads boards however they are written: with `/`, `;` or a new line between the rows, as a literal
/// of Python, NumPy, C or Rust, as a spreadsheet's rows, or as one flat list.
///
/// An error is a message for [`Stop::bad_param`](outwit_core::Stop::bad_param).
///
/// ```
/// # use outwit_kit::{BoardReader, Grid};
/// let reader = BoardReader::new(16).gap().square();
/// for text in ["1 2 / _ 3", "[[1, 2], [0, 3]]", "1203", "2\n1 2\n0 3"] {
///     let board = reader.tiles(text).unwrap();
///     assert_eq!((board.grid, board.cells), (Grid::new(2, 2), vec![1, 2, 0, 3]));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BoardReader {
    pub(super) most_cells: usize,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    pub(super) has_gap: bool,
    pub(super) is_square: bool,
}

impl BoardReader {
    /// A reader of boards of up to so many cells, which takes their size from their rows.
    pub fn new(most_cells: usize) -> Self {
        Self { most_cells, rows: None, cols: None, has_gap: false, is_square: false }
    }

    /// Sets what is known of the size. A flat list is cut to fit, and another size is an error,
    /// which calls the parameters `rows` and `cols`.
    pub fn sized(self, rows: impl Into<Option<usize>>, cols: impl Into<Option<usize>>) -> Self {
        Self { rows: rows.into(), cols: cols.into(), ..self }
    }

    /// Reads `_`, `.`, `x`, `-1`, an empty cell and their like as 0, which is then one of the tiles.
    pub fn gap(self) -> Self {
        Self { has_gap: true, ..self }
    }

    /// Takes a flat list of no known size for a square, and not for one row.
    pub fn square(self) -> Self {
        Self { is_square: true, ..self }
    }

    /// Reads a board of single letters, such as `XO./.X./...`, with or without spaces between them.
    pub fn letters(&self, text: &str) -> Result<Board<char>, String> {
        let letters = |row: Vec<&str>| row.concat().chars().collect();
        self.fit(read_rows(text, self.most_cells)?.into_iter().map(letters).collect())
    }

    /// Reads a board of any whole numbers.
    pub fn numbers(&self, text: &str) -> Result<Board<i32>, String> {
        self.with_size_line(self.number_rows(text)?, false)
    }

    /// Reads the tiles from 1 up, once each: with the [`gap`](Self::gap) if there is one, and else
    /// each with any sign. Single digits need nothing between them, and a size may come first.
    pub fn tiles(&self, text: &str) -> Result<Board<i32>, String> {
        let text = one_linear_chromosome(text)?;
        let rows = match self.digit_rows(text) {
            Some(rows) => rows,
            None => self.number_rows(text)?,
        };
        let mut board = self.with_size_line(rows, true)?;
        // Some write the gap as the tile that was taken out: 16, in the fifteen puzzle.
        let last = board.cells.len() as i32;
        if self.has_gap && last > 1 && !board.cells.contains(&0) {
            board.cells.iter_mut().filter(|tile| **tile == last).for_each(|tile| *tile = 0);
        }
        self.check_tiles(&board.cells).map(|()| board)
    }

    pub(super) fn cell(&self, word: &str) -> Option<i32> {
        let is_gap = self.has_gap && GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(word));
        if is_gap { Some(0) } else { read_number(word)?.try_into().ok() }
    }

    fn number_rows(&self, text: &str) -> Result<Vec<Vec<i32>>, String> {
        /// Room for a size line.
        const SPARE: usize = 2;
        let too_many =
            |_| format!("the board has more than the limit of {} tiles", self.most_cells);
        let mut rows = read_rows(text, self.most_cells.saturating_add(SPARE)).map_err(too_many)?;
        if self.has_gap && rows.iter().flatten().all(|word| self.cell(word) != Some(0)) {
            let with_empty = split(text, self.most_cells, true).unwrap_or_default();
            if with_empty.iter().flatten().filter(|word| word.is_empty()).count() == 1 {
                rows = with_empty;
            }
        }
        let cell = |word: &str| {
            let gap = if self.has_gap { ", or `_` for the gap" } else { "" };
            let bad = || format!("{} is not a tile: write a whole number{gap}", quoted(word));
            self.cell(word).ok_or_else(bad)
        };
        rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
    }

    /// `812/043/765`, or with hexadecimal digits.
    fn digit_rows(&self, text: &str) -> Option<Vec<Vec<i32>>> {
        let rows = read_rows(text, self.most_cells).ok()?;
        let words: Vec<_> = rows.concat();
        let width = words.first()?.len();
        let cells = width * words.len();
        if width < 2 || cells > 16 || words.iter().any(|word| word.len() != width) {
            return None;
        }
        let digit = |mark: char| {
            let digit = mark.to_digit(if cells > 10 { 16 } else { 10 }).map(|it| it as i32);
            digit.or_else(|| self.cell(&mark.to_string()))
        };
        let rows: Vec<Vec<_>> =
            words.iter().map(|it| it.chars().map(digit).collect()).collect::<Option<_>>()?;
        let is_one_run = matches!(words[..], [word] if read_number(word) != Some(1));
        (is_one_run || self.check_tiles(&rows.concat()).is_ok()).then_some(rows)
    }

    /// Fits the rows, less a first line that gives their size, or how many tiles they hold.
    fn with_size_line(&self, rows: Vec<Vec<i32>>, is_distinct: bool) -> Result<Board<i32>, String> {
        let (size, rest) = match rows.as_slice() {
            // Where one row is a board, a number too many is more likely a slip than a size.
            [flat] if self.is_square => (&flat[..1], vec![flat[1..].to_vec()]),
            [size, rest @ ..] => (&size[..], rest.to_vec()),
            [] => return Err("the board has no tiles".into()),
        };
        let cells: usize = rest.iter().map(Vec::len).sum();
        let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
        let repeats = |rows: &[Vec<i32>]| {
            let mut seen = HashSet::default();
            !rows.iter().flatten().all(|tile| seen.insert(tile.unsigned_abs()))
        };
        let is_no_board = is_ragged || is_distinct && repeats(&rows) && !repeats(&rest);
        let sides: Vec<_> = size.iter().map(|&side| side as usize).collect();
        let stated = match sides[..] {
            _ if cells < 2 || !is_no_board => return self.fit(rows),
            [side] if side.checked_mul(side) == Some(cells) => Grid::new(side, side),
            [1, _] | [_, 1] if !is_ragged => return self.fit(rows),
            [down, across] if down.checked_mul(across) == Some(cells) => Grid::new(down, across),
            [tiles] if is_ragged && tiles == cells - usize::from(self.has_gap) => {
                return self.fit(rest);
            }
            _ => return self.fit(rows),
        };
        let turned = Grid::new(stated.cols, stated.rows);
        if rest.len() == 1 && stated != turned && self.rows.or(self.cols).is_none() {
            return Err(format!(
                "the size may mean {stated} or {turned}: put `/` between the rows"
            ));
        }
        let board = Self { is_square: stated == turned, ..*self }.fit(rest)?;
        if board.grid != stated && board.grid != turned {
            return Err(format!("the board is {}, but its first line says {stated}", board.grid));
        }
        Ok(board)
    }

    pub(super) fn fit<T>(&self, rows: Vec<Vec<T>>) -> Result<Board<T>, String> {
        let width = rows.first().ok_or("the board has no tiles")?.len();
        if let Some((row, other)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
            let has = counted(other.len(), TILES);
            return Err(format!("the board is ragged: row {row} has {has}, and row 1 has {width}"));
        }
        let written = Grid::new(rows.len(), width);
        if written.area() > self.most_cells {
            return Err(format!("the board has more than the limit of {} tiles", self.most_cells));
        }
        Ok(Board { grid: self.size_of(written)?, cells: rows.into_iter().flatten().collect() })
    }

    fn size_of(&self, written: Grid) -> Result<Grid, String> {
        let (area, is_flat) = (written.area(), written.rows == 1 || written.cols == 1);
        let meant = match (self.rows, self.cols) {
            _ if !is_flat => written,
            (Some(rows), _) => Grid::new(rows, area / rows.max(1)),
            (_, Some(cols)) => Grid::new(area / cols.max(1), cols),
            _ if self.is_square => return square(area),
            _ => written,
        };
        let is_as_asked = self.rows.is_none_or(|rows| rows == meant.rows)
            && self.cols.is_none_or(|cols| cols == meant.cols);
        if is_as_asked && meant.area() == area {
            return Ok(meant);
        }
        Err(match (self.rows, self.cols) {
            (Some(rows), Some(cols)) => {
                format!("the board is {written}, but `rows` and `cols` ask for {rows}x{cols}")
            }
            (Some(rows), None) => format!("the board is {written}, but `rows` asks for {rows}"),
            (_, cols) => {
                format!("the board is {written}, but `cols` asks for {}", cols.unwrap_or(0))
            }
        })
    }

    fn check_tiles(&self, tiles: &[i32]) -> Result<(), String> {
        if let Some(tile) = tiles.iter().find(|&&tile| self.has_gap && tile < 0) {
            return Err(format!("`{tile}` is not a tile: a board with a gap has no minus signs"));
        }
        let first = usize::from(!self.has_gap);
        let name = |tile: usize| match tile {
            0 if self.has_gap => "the gap".into(),
            _ => format!("tile {tile}"),
        };
        let (mut seen, mut fault) = (vec![false; tiles.len()], None);
        for number in tiles.iter().map(|tile| tile.unsigned_abs() as usize) {
            match number.checked_sub(first).and_then(|index| seen.get_mut(index)) {
                Some(seen @ false) => *seen = true,
                Some(true) => {
                    _ = fault.get_or_insert_with(|| format!("{} is repeated", name(number)))
                }
                None => {
                    let board = counted(tiles.len() + first - 1, TILES);
                    fault.get_or_insert_with(|| format!("a board of {board} has no tile {number}"));
                }
            }
        }
        match fault.zip(seen.iter().position(|seen| !seen)) {
            Some((fault, missing)) => {
                Err(format!("{fault}, and {} is missing", name(missing + first)))
            }
            None => Ok(()),
        }
    }
}

fn square(area: usize) -> Result<Grid, String> {
    let side = area.isqrt();
    match (2..=side).rev().find(|&rows| area.is_multiple_of(rows)).map(|rows| (rows, area / rows)) {
        _ if side * side == area => Ok(Grid::new(side, side)),
        Some((rows, cols)) => Err(format!(
            "a list of {area} may be {rows}x{cols} or {cols}x{rows}: put `/` between the rows"
        )),
        None => Err(format!("a list of {area} makes no square: put `/` between the rows")),
    }
}

/// In the notation for genomes, `$` ends a linear chromosome, and `@` or a lone `)` a circular one.
fn one_linear_chromosome(text: &str) -> Result<&str, String> {
    if text.contains('@') || text.contains(')') && !text.contains(['(', ']', '}']) {
        return Err(
            "this ends as a circular genome does, and circular genomes are not handled".into()
        );
    }
    let genes = text.trim_end().strip_suffix('$').unwrap_or(text);
    if genes.contains('$') {
        return Err("this is a genome of several chromosomes, and only one is handled".into());
    }
    Ok(genes)
}
