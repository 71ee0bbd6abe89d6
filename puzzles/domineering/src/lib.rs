//! Domineering: a duel in which the sides have different moves, and counting them often decides it.

mod board;
mod counting;
mod rules;

use outwit_registry::kit::size_from_board;
use outwit_registry::prelude::*;

use crate::rules::Domineering;

params! {
    struct Params {
        /// How many rows the board has.
        rows: usize = 5 => 1..=32,
        /// How many columns it has, with at most 64 squares in all.
        cols: usize = 5 => 1..=32,
    }
}

register! {
    Spec::duel("domineering", |params: &Params| Domineering::new(params.rows, params.cols))
        .about(
            "Place dominoes in turn, the first player's vertical and the second's horizontal, \
             until a side has no room and loses. A move names two squares, as a1-a2, with a1 at \
             the top left. A position is written row by row, as VHH/V../..*, where * is a square \
             cut out of the board.",
        )
        .sized_by_start(|it, given, start| size_from_board([&mut it.rows, &mut it.cols], given, Some(start)))
        .example("solve domineering rows=6 cols=6")
        .example("solve domineering rows=7 cols=7 --outcome-only")
        .example("solve domineering rows=3 cols=4 --start 'V..*/V.../....'")
        .showcase("rows=6 cols=6")
        .case("rows=4 cols=4")
        .case("rows=3 cols=5")
        .case("rows=6 cols=2")
        .case("rows=1 cols=3")
}
