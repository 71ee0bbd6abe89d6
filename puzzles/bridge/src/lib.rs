//! The bridge and the torch: get everyone across, two at a time, in the fewest minutes.

mod rules;

use outwit_registry::prelude::*;

use crate::rules::Bridge;

register! {
    Spec::solitaire("bridge", Bridge::as_rules)
        .about(
            "Get everyone over a bridge at night, with one torch, in the fewest minutes. One or \
             two cross at a time, with the torch, at the pace of the slower. People are named by \
             their times, with a letter where those are equal, so a move is like `1 and 2`.",
        )
        .unit("minute", "minutes")
        .example("solve bridge")
        .example("solve bridge times=1,3,6,8,12")
        .example("solve bridge --start '5 10 | 1 2 torch'")
        .case("times=1,2,5,10")
        .case("times=3,1,3")
        .case("times=7")
}
