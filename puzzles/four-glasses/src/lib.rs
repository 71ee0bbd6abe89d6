//! Martin Gardner's rotating table: make four glasses alike, blindfolded, feeling two at a time.

mod places;
mod rules;
mod scene;
mod strategies;
mod table;

use outwit_registry::prelude::*;

use crate::rules::FourGlasses;
use crate::strategies::Classic;

register! {
    Spec::puzzle("four-glasses", |(): &()| Ok(FourGlasses))
        .about(
            "Blindfolded, make the four glasses on a spinning table all stand the same way up. \
             Each turn the table is spun, and you feel two glasses, adjacent or diagonal, and \
             then flip either, both or neither. A bell rings when all four are alike. The places \
             are numbered 1 to 4 clockwise, and a turn is two moves, such as `feel 1 and 3` and \
             then `flip 3`.",
        )
        .sides("the player", "the table")
        .unit("turn", "turns")
        .strategy(
            "classic",
            "Set a diagonal upright, then a side; flip one glass of a diagonal, the upside-down \
             one if there is one; flip a side; flip a diagonal.",
            |_| Ok(Classic),
        )
        .example("solve four-glasses")
        .example("verify four-glasses --strategy classic")
}
