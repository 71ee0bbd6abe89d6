//! Sudoku: fill the grid so that each row, column and box has every digit once.

mod read;
mod rules;

use outwit_registry::prelude::*;

use crate::rules::Sudoku;

params! {
    struct Params {
        /// The squares row by row, with `.` or 0 for an empty one. Lines, bars, commas and brackets
        /// may stand between them. A side is 4, 6, 9 or 16 squares long.
        board: String = GENTLE.into(),
    }
}

const GENTLE: &str =
    "823....../...27.6.3/..7..31../..1..236./78.....24/.324..8../..63..7../4.9.18.../......495";

register! {
    Spec::arrangement("sudoku", |params: &Params| Sudoku::new(&params.board))
        .about(
            "Fill the grid so that each row, each column and each box has every digit once. A \
             move is like `r2c7 = 5`, for row 2 and column 7.",
        )
        .unit("digit", "digits")
        .example("explain sudoku")
        .example("hint sudoku")
        .example("count sudoku board=1234/..../..../....")
        .case("board=1.../..2./.3../...4")
        .case("board=12../..../..../...1")
}
