//! The barman and the spinning tray.
//!
//! Some glasses on a tray are upside down. The barman names the places to flip, but his intern
//! turns the tray before he flips them. The barman wins once every glass is the right way up.

mod digits;
mod group;
mod orbits;
mod params;
mod polynomial;
mod rules;
mod scene;
mod strategies;

use outwit_registry::prelude::*;

use crate::params::Params;
use crate::rules::Barman;
use crate::strategies::{FlipWrong, Sierpinski};

register! {
    Spec::puzzle("barman", Barman::new)
        .about(
            "A barman must get every glass on a tray the right way up. He names the places to \
             flip, but his intern turns the tray before flipping them. A position or a move is \
             a digit for each glass, 1 for upside down or flip: 1010.",
        )
        .sides("the barman", "the intern")
        .implied(Params::imply)
        .strategy(FlipWrong::NAME, "Flip the glasses that are wrong. Needs sight.", FlipWrong::new)
        .strategy(
            Sierpinski::NAME,
            "Blind: play the rows (1+X)^i of Sierpinski's triangle in Gray-code order, the last \
             row most often.",
            |cx| Sierpinski::new(cx, false),
        )
        .strategy(
            "sierpinski-reversed",
            "The same with the first row most often, which fails.",
            |cx| Sierpinski::new(cx, true),
        )
        .example("solve barman glasses=8 sight=Count")
        .example("verify barman glasses=8 sight=Blind --strategy sierpinski")
        .example("trace barman glasses=8 --strategy flip-wrong --adversary worst")
        .case("glasses=4")
        .case("glasses=3")
        .case("glasses=4 sight=Blind")
        .case("glasses=4 sight=Count first_look=false")
}
