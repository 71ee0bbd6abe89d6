//! Egg dropping: find the highest floor that an egg survives, with few eggs and few drops.

mod rules;
mod scene;

use outwit_registry::prelude::*;

use crate::rules::Eggs;

register! {
    Spec::puzzle("eggs", Eggs::as_rules)
        .about(
            "Find the highest floor from which an egg can be dropped and not break. It is 0 if no \
             floor is safe, and a broken egg is gone. A move is like `drop 14`, and the game ends \
             with one like `it is 13`, which is free.",
        )
        .unit("drop", "drops")
        .example("solve eggs")
        .example("explain eggs floors=10")
        .example("solve eggs eggs=3 floors=25")
        .case("eggs=1 floors=4")
        .case("eggs=2 floors=7")
        .case("eggs=3 floors=1")
        .showcase("floors=36")
}
