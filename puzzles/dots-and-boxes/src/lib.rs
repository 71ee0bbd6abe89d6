//! Dots and Boxes: draw lines in turn, and whoever completes a box scores it and moves again.

mod board;
mod chains;
mod notation;
mod rules;

use outwit_registry::prelude::*;

use crate::board::Board;

params! {
    struct Params {
        /// How many rows of boxes there are.
        rows: usize = 2 => 1..=5,
        /// How many boxes a row has.
        cols: usize = 2 => 1..=5,
    }
}

register! {
    Spec::contest("dots-and-boxes", |params: &Params| Ok(Board::new(params.rows, params.cols)))
        .about(
            "Join two neighbouring dots in turn. Whoever draws the fourth side of a box scores it, and \
             moves again. Dots are named from `a1` at the top left, and a move is like `a1-b1`.",
        )
        .rule("greedy", "Take any box, and give none away while that can be helped.", |board, sheet| {
            board.moves(sheet).min_by_key(|line| -board.promise(sheet, line))
        })
        .example("solve dots-and-boxes")
        .example("solve dots-and-boxes rows=3 cols=3")
        .example("hint dots-and-boxes --after 'a1-b1; b2-c2'")
        .example("verify dots-and-boxes --strategy greedy")
        .case("rows=1 cols=1")
        .case("rows=1 cols=3")
        .case("rows=2 cols=2")
        .showcase("rows=2 cols=3")
}
