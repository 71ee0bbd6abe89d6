//! Spinpossible: put a grid of numbered tiles in order, and upright, by half turns of rectangles.

mod board;
mod notation;
mod rules;
mod scene;
mod strategies;

use outwit_registry::prelude::*;

use crate::rules::{Params, Spinpossible};
use crate::strategies::Constructive;

register! {
    Spec::solitaire("spinpossible", Spinpossible::new)
        .about(
            "Put a grid of numbered tiles in order, and upright, by spinning rectangles. A spin \
             gives any rectangle of tiles a half turn, which reverses their order and turns each \
             upside down. The fewer spins, the better.",
        )
        .unit("spin", "spins")
        .implied(Params::imply_size)
        .showcase(r#"board="-3 6 2 / 4 5 1 / 7 8 9""#)
        .example(r#"solve spinpossible board="-3 6 2 / 4 5 1 / 7 8 9""#)
        .example("census spinpossible rows=2 cols=3")
        .example("verify spinpossible rows=2 cols=2 --strategy constructive")
        .case("rows=2 cols=2")
        .case("rows=1 cols=3")
        .case(r#"board="-3 6 2 / 4 5 1""#)
        .strategy(
            "constructive",
            "Put the tiles home in reading order, in at most 3mn - (m + n) spins.",
            Constructive::new,
        )
}
