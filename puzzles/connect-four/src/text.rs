//! Positions as text.

use outwit_registry::Side;
use outwit_registry::kit::BoardReader;

use crate::board::{Board, Frame};

pub(crate) fn show(frame: &Frame, board: Board) -> String {
    frame.grid.show(|cell| match frame.owner(board, frame.square(cell)) {
        Some(Side::First) => 'X',
        Some(Side::Second) => 'O',
        None if board.free() & frame.square(cell) != 0 => '.',
        None => '*',
    })
}

/// Reads the rows of a board, or the columns that were played.
pub(crate) fn read(frame: &Frame, text: &str) -> Result<Board, String> {
    columns(text).map_or_else(|| read_rows(frame, text), |columns| replay(frame, &columns))
}

/// A run of digits is the columns that were played, unless it is a board of 0, 1 and 2.
pub(crate) fn columns(text: &str) -> Option<Vec<u32>> {
    let digits: Vec<u32> =
        text.trim().chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
    let is_board = digits.len() >= 16 && digits.contains(&0) && digits.iter().all(|&it| it <= 2);
    (!digits.is_empty() && !is_board).then_some(digits)
}

fn replay(frame: &Frame, columns: &[u32]) -> Result<Board, String> {
    let empty = Board { mover: frame.squares, other: frame.squares };
    columns.iter().try_fold(empty, |board, &number| {
        if frame.has_line(board.others_discs()) {
            return Err("play went on after a side had won".into());
        }
        if !(1..=frame.grid.cols).contains(&(number as usize)) {
            return Err(format!("the columns are 1 to {}, not {number}", frame.grid.cols));
        }
        match board.playable() & frame.column(number as usize - 1) {
            0 => Err(format!("column {number} is played after it is full")),
            square => Ok(board.after(square)),
        }
    })
}

fn read_rows(frame: &Frame, text: &str) -> Result<Board, String> {
    let reader = BoardReader::new(64).sized(frame.grid.rows, frame.grid.cols);
    let (mut xs, mut os) = (0, 0);
    for (cell, side) in reader.sides(text)?.cells.into_iter().enumerate() {
        match side {
            Some(Side::First) => xs |= frame.square(cell),
            Some(Side::Second) => os |= frame.square(cell),
            None => {}
        }
    }
    let free = frame.squares & !(xs | os);
    if (xs | os) & free << 1 != 0 {
        return Err("a disc hangs above a free square: write the top row first".into());
    }
    let (movers, others) = match (xs.count_ones(), os.count_ones()) {
        (x, o) if x == o => (xs, os),
        (x, o) if x == o + 1 => (os, xs),
        (x, o) => return Err(format!("X moves first, so a board cannot have {x} X and {o} O")),
    };
    if frame.has_line(movers) {
        return Err("play went on after a side had won".into());
    }
    Ok(Board { mover: movers | free, other: others | free })
}
