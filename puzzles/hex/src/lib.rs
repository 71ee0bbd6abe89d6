//! Hex: a duel with many moves and no draws, whose hooks see a win long before it is played out.

mod board;
mod connections;
mod rules;

use outwit_registry::kit::BoardReader;
use outwit_registry::prelude::*;

use crate::rules::Hex;

params! {
    struct Params {
        /// How many cells each edge of the board has.
        size: usize = 4 => 1..=8,
    }
}

fn size(params: &mut Params, given: &[&str], start: &str) -> Result<Option<String>, Stop> {
    if given.contains(&"size") {
        return Ok(None);
    }
    let grid = BoardReader::new(64).square().size(start).map_err(Stop::bad_input)?;
    if grid.rows != grid.cols {
        return Err(Stop::bad_input(format!("the board is {grid}, but its edges must be equal")));
    }
    params.size = grid.rows;
    Ok(Some(grid.in_words()))
}

register! {
    Spec::duel("hex", |params: &Params| Ok(Hex::new(params.size)))
        .about(
            "Fill hexagons in turn, X to join the top edge to the bottom, and O the left to the \
             right. X moves first, and there is no swap. A move names a cell, with a1 at the top \
             left. A position is written row by row, as ..O/.X./..., and each row stands half a \
             cell to the right of the one above.",
        )
        .sized_by_start(size)
        .example("solve hex size=5")
        .example("hint hex size=4")
        .example("solve hex --start X../.../...")
        .case("size=3")
        .case("size=2")
        .case("size=1")
}
