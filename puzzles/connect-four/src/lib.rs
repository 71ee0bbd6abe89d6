//! Connect Four: a duel with draws, whose hooks know threats and who runs out of moves first.

mod board;
mod follow_up;
mod rules;
mod tactics;
mod text;

use outwit_registry::kit::{BoardReader, size_from_board};
use outwit_registry::prelude::*;

use crate::rules::ConnectFour;

params! {
    struct Params {
        /// How many discs a column holds. The board that shops sell has 6.
        rows: usize = 4 => 1..=15,
        /// How many columns there are: at most 64 / (rows + 1). The board that shops sell has 7.
        cols: usize = 5,
    }
}

fn size(params: &mut Params, given: &[&str], start: &str) -> Result<Option<String>, Stop> {
    let board = Some(start).filter(|start| text::columns(start).is_none());
    // A flat list of 42 squares is the board that shops sell.
    let is_shops = BoardReader::new(42).size(start).is_ok_and(|grid| grid.area() == 42);
    if board.is_some() && is_shops && given.is_empty() {
        *params = Params { rows: 6, cols: 7 };
    }
    size_from_board([&mut params.rows, &mut params.cols], given, board)
}

register! {
    Spec::duel("connect-four", |params: &Params| ConnectFour::new(params.rows, params.cols))
        .about(
            "Drop discs into columns in turn, X first, to get four in a line. A full board with \
             no line is a draw. A move is a column, from 1. A position is written from the top \
             row down, as ...../...../..O../.XX.., or as the columns played so far, as 332.",
        )
        .sized_by_start(size)
        .example("solve connect-four rows=4 cols=6")
        .example("solve connect-four rows=6 cols=7 --outcome-only")
        .example("solve connect-four rows=6 cols=7 --start 44444326")
        .example("play connect-four rows=5 cols=6")
        .showcase("rows=5 cols=6")
        .case("rows=3 cols=4")
        .case("rows=2 cols=5")
        .case("rows=5 cols=2")
}
