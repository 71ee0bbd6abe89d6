//! Chomp: the first player is known to win, but only a search finds the bite that does it.

mod rules;

use outwit_registry::prelude::*;

use crate::rules::Chomp;

register! {
    Spec::duel("chomp", Chomp::as_rules)
        .about(
            "Bite a bar of chocolate in turn, until a side is left with the poisoned corner and \
             loses. That corner is a1, at the top left. A bite names a square, and takes all that \
             is below it and to its right as well. A position is the length of each row, as 7,7,4.",
        )
        .example("solve chomp rows=5 cols=8")
        .example("hint chomp rows=8 cols=10")
        .example("solve chomp --start 7,5,2")
        .case("rows=3 cols=4")
        .case("rows=5 cols=2")
        .case("rows=2 cols=18")
}
