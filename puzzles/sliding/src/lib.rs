//! Sliding tiles: the 8-puzzle, the 15-puzzle and every other tray of up to 16 squares.

mod board;
mod rules;
mod text;
mod tray;

use outwit_registry::prelude::*;

use crate::board::MAX_SQUARES;
use crate::rules::Sliding;
use crate::tray::Tray;

params! {
    struct Params {
        /// How many rows the tray has: at least 2, with at most 16 squares in all.
        rows: usize = 3,
        /// How many columns the tray has: at least 2, with at most 16 squares in all.
        cols: usize = 3,
        /// The board to solve, as 4,1,3/7,2,5/8,_,6, whose rows give the size. Without one, the
        /// adversary picks any board that can be solved.
        board: Option<String> = None,
    }
}

/// A board that is written in rows says how large the tray is.
fn size_from_board(params: &mut Params, given: &[&str]) -> Result<(), Stop> {
    let Some(board) = params.board.as_deref().filter(|board| board.contains('/')) else {
        return Ok(());
    };
    let (rows, cols) = text::size(board).map_err(|why| Stop::bad_param("board", why))?;
    if !Tray::fits(rows, cols) {
        return Err(Stop::bad_param("board", bad_size(rows, cols)));
    }
    if !given.contains(&"rows") {
        params.rows = rows;
    }
    if !given.contains(&"cols") {
        params.cols = cols;
    }
    Ok(())
}

fn bad_size(rows: usize, cols: usize) -> String {
    format!("a tray is at least 2x2, with at most {MAX_SQUARES} squares, so not {rows}x{cols}")
}

fn build(&Params { rows, cols, ref board }: &Params) -> Result<Sliding, Stop> {
    if !Tray::fits(rows, cols) {
        let rows_at_fault = rows < 2 || (cols >= 2 && rows > cols);
        let param = if rows_at_fault { "rows" } else { "cols" };
        return Err(Stop::bad_param(param, bad_size(rows, cols)));
    }
    let tray = Tray::new(rows, cols);
    let start = board.as_deref().map(|board| text::parse(&tray, board)).transpose();
    Ok(Sliding { tray, start: start.map_err(|why| Stop::bad_param("board", why))? })
}

register! {
    Spec::solitaire("sliding", build)
        .about(
            "Slide tiles into the gap until they are in order, with the gap last. A move is the \
             number of the tile to slide. Half of all boards cannot be solved.",
        )
        .implied(size_from_board)
        .example("solve sliding board=8,6,7/2,5,4/3,_,1")
        .example("solve sliding board=1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,_")
        .example("census sliding")
        .case("rows=2 cols=2")
        .case("rows=2 cols=3")
        .case("rows=3 cols=2")
        .case("board=4,1,3/5,_,2")
        .case("board=2,1/3,4/5,_")
        .showcase("board=4,1,3/7,2,5/8,_,6")
}
