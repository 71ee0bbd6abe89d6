//! Boards, spins and sizes as text: written one way, and read as people write them.

use std::fmt;

use itertools::Itertools;

use crate::board::{Board, MAX_TILES, Size, Spin, Tile, home};

const ROW_ENDS: &str = "/;|\n\r[](){}";
const TILE_ENDS: &str = ",\"'“”‘’\u{feff}\u{200b}";
const MINUS_SIGNS: &str = "-−‐‑‒–—﹣－";

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [(top, left), (bottom, right)] = self.corners();
        write!(f, "r{}c{}:r{}c{}", top + 1, left + 1, bottom + 1, right + 1)
    }
}

pub(crate) fn show_board(size: Size, board: &Board) -> String {
    board.chunks(size.cols).map(|row| row.iter().join(" ")).join(" / ")
}

/// A number with its unit, as in "1 spin" and "3 spins".
pub(crate) fn counted(number: usize, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}

/// Enough of some text to find it by, in backticks.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

/// A number from 1 to the most tiles, in plain digits.
fn read_number(digits: &str) -> Option<usize> {
    let number = digits.parse().ok().filter(|_| digits.bytes().all(|b| b.is_ascii_digit()))?;
    (1..=MAX_TILES).contains(&number).then_some(number)
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c: char| c.is_whitespace() || TILE_ENDS.contains(c)).filter(|word| !word.is_empty())
}

fn read_tile(word: &str) -> Result<Tile, String> {
    let (sign, digits) = match word.strip_prefix(|c| MINUS_SIGNS.contains(c)) {
        Some(digits) => (-1, digits),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    read_number(digits).map(|number| sign * number as Tile).ok_or_else(|| {
        format!(
            "{} is not a tile: write a number from 1 to {MAX_TILES}, \
             with a minus against it if it is upside down",
            quoted(word)
        )
    })
}

/// Reads a board of any size.
pub(crate) fn read_board(text: &str) -> Result<(Size, Board), String> {
    let mut tiles = Vec::new();
    let mut size = Size::new(0, 0);
    for row in text.split(|c| ROW_ENDS.contains(c)) {
        let before = tiles.len();
        for word in words(row) {
            if tiles.len() == MAX_TILES {
                return Err(format!("the board has more than the limit of {MAX_TILES} tiles"));
            }
            tiles.push(read_tile(word)?);
        }
        match tiles.len() - before {
            0 => {}
            width if size.rows == 0 || width == size.cols => size = Size::new(size.rows + 1, width),
            width => {
                let (row, has) = (size.rows + 1, counted(width, "tile"));
                let first = size.cols;
                return Err(format!(
                    "the board is ragged: row {row} has {has}, and row 1 has {first}"
                ));
            }
        }
    }
    check_tiles(&tiles)?;
    Ok((size, tiles.into_iter().collect()))
}

/// Checks that the tiles are those from 1 up, once each.
fn check_tiles(tiles: &[Tile]) -> Result<(), String> {
    if tiles.is_empty() {
        return Err("the board has no tiles: write it as in `-3 6 2 / 4 5 1 / 7 8 9`".into());
    }
    let mut seen = vec![false; tiles.len()];
    let mut fault = None;
    for &tile in tiles {
        let number = tile.abs();
        match seen.get_mut(home(tile)) {
            Some(seen @ false) => *seen = true,
            Some(true) => fault = fault.or_else(|| Some(format!("tile {number} is repeated"))),
            None => {
                let board = counted(tiles.len(), "tile");
                fault = fault.or_else(|| Some(format!("a board of {board} has no tile {number}")));
            }
        }
    }
    match fault.zip(seen.iter().position(|seen| !seen)) {
        Some((fault, missing)) => Err(format!("{fault}, and tile {} is missing", missing + 1)),
        None => Ok(()),
    }
}

/// Reads a board of a known size, which need not be split into rows.
pub(crate) fn read_board_of(size: Size, text: &str) -> Result<Board, String> {
    let (written, board) = read_board(text)?;
    if written == size || written == Size::new(1, size.tiles()) {
        Ok(board)
    } else {
        Err(format!("the board is {written}, but `rows` and `cols` ask for {size}"))
    }
}

/// A board in a file.
#[derive(Debug)]
pub(crate) struct Listed {
    /// The line that it begins on.
    pub(crate) line: usize,
    pub(crate) size: Size,
    pub(crate) board: Board,
}

/// Reads a file of boards. An error comes with the line that its board begins on.
///
/// Every board has a tile 1, so a paragraph of single rows with only one between them is one board.
pub(crate) fn read_boards(text: &str) -> Result<Vec<Listed>, (usize, String)> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let lines = lines.map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()));
    let mut boards = Vec::new();
    for paragraph in lines.collect_vec().split(|(_, line)| line.is_empty()) {
        let rows = paragraph.iter().flat_map(|(_, line)| line.split(|c| ROW_ENDS.contains(c)));
        let rows = rows.filter(|row| words(row).next().is_some());
        let ones =
            rows.clone().flat_map(words).filter(|word| matches!(read_tile(word), Ok(1 | -1)));
        let is_one_board = rows.count() <= paragraph.len() && ones.count() <= 1;
        for lines in paragraph.chunks(if is_one_board { paragraph.len().max(1) } else { 1 }) {
            let (line, text) = (lines[0].0, lines.iter().map(|(_, line)| line).join("\n"));
            let (size, board) = read_board(&text).map_err(|why| match lines {
                [_, .., (last, _)] => (line, format!("{why} (the board runs to line {last})")),
                _ => (line, why),
            })?;
            boards.push(Listed { line, size, board });
        }
    }
    Ok(boards)
}

/// Reads a shape such as `2x3`.
pub(crate) fn read_shape(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(rows, cols)| {
            Some(Size::new(read_number(rows.trim())?, read_number(cols.trim())?))
        })
        .ok_or_else(|| {
            format!("{} is not a shape: write rows by columns, as in `2x3`", quoted(text))
        })
}

/// Reads two opposite corners in either order, or one cell alone.
pub(crate) fn read_spin(text: &str) -> Result<Spin, String> {
    let corner = |text: &str| {
        let (row, col) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some((read_number(row)? - 1, read_number(col)? - 1))
    };
    let corners = text.split(|c: char| c == ':' || c.is_whitespace()).filter(|it| !it.is_empty());
    match corners.take(3).map(corner).collect_vec()[..] {
        [Some(cell)] => Ok(Spin::between(cell, cell)),
        [Some(one), Some(other)] => Ok(Spin::between(one, other)),
        _ => Err(format!(
            "{} is not a spin: write two opposite corners, as in `r1c1:r2c3`",
            quoted(text.trim())
        )),
    }
}
