//! Hex: a duel with many moves and no draws, whose hooks see a win long before it is played out.

mod board;
mod connections;
mod rules;

use outwit_registry::prelude::*;

use crate::rules::Hex;

params! {
    struct Params {
        /// How many cells each edge of the board has.
        size: usize = 4 => 1..=8,
    }
}

register! {
    Spec::duel("hex", |params: &Params| Ok(Hex::new(params.size)))
        .about(
            "Fill hexagons in turn, X to join the top edge to the bottom, and O the left to the \
             right. X moves first, and there is no swap. A move names a cell, with a1 at the top \
             left. A position is written row by row, as ..O/.X./..., and each row stands half a \
             cell to the right of the one above.",
        )
        .example("solve hex size=5")
        .example("hint hex size=4")
        .example("solve hex size=3 --start X../.../...")
        .case("size=3")
        .case("size=2")
        .case("size=1")
}
