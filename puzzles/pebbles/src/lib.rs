//! The pebble problem: a pebble stands on each square of a board, and all must step to a
//! neighbouring square at once, no two to the same one. Can it be done, and in how many ways?

mod board;
mod count;
mod params;
mod position;
mod replay;
mod rules;
mod scene;
mod solve;
mod stays;
mod strategies;
#[cfg(test)]
mod tests;
mod text;

use outwit_registry::{Spec, register};
use pulp::Arch;

use crate::count::{Determinant, Frontier, Transfer};
use crate::params::Params;
use crate::replay::Replay;
use crate::solve::Matcher;

register! {
    Spec::solitaire("pebbles", Params::rules)
        .about(
            "Move every pebble on a board one step, so that each square again holds one pebble. \
             The pebbles all move at once; you name their moves one at a time, in reading order, \
             as r1c1-r1c2.",
        )
        .fixed_length()
        .showcase("rows=4 cols=4")
        .example("solve pebbles")
        .example("solve pebbles steps=King")
        .example("count pebbles rows=6 cols=6")
        .example("verify pebbles stay=Chosen --strategy all-but-one")
        .example("count pebbles rows=11 cols=11 steps=King")
        .example("study pebbles stays")
        .case("rows=2 cols=3")
        .case("rows=3 cols=3")
        .case("rows=3 cols=3 stay=One")
        .case("rows=3 cols=3 stay=Chosen")
        .case("rows=3 cols=3 steps=King")
        .case("rows=2 cols=3 steps=King stay=Chosen")
        .case("rows=3 cols=4 swaps=false")
        .case("rows=2 cols=2 torus=true")
        .case("rows=3 cols=4 steps=Knight stay=Any holes=[(1,1)]")
        .rule(
            "pairs",
            "Snake through the rows, and let the pebbles swap in pairs. It wins when their \
             number is even.",
            strategies::pairs,
        )
        .rule(
            "all-but-one",
            "Swap in pairs on either side of the pebble that stays. It wins on an odd board when \
             that pebble has the colour of the corners.",
            strategies::all_but_one,
        )
        .rule(
            "triangle",
            "For king steps: on an odd board three pebbles in a corner go round, and the others \
             swap in pairs.",
            strategies::triangle,
        )
        .rule(
            "circuit",
            "Every pebble steps along one closed tour of an even board, so that none swap.",
            strategies::circuit,
        )
        .engine(
            "matching",
            "Solves any board by matching pebbles to squares, or shows the pebbles that have too \
             few squares to go to.",
            Matcher,
        )
        .engine(
            "replay",
            "Confirms a strategy on a board of any size, by following it from each start.",
            Replay,
        )
        .engine(
            "determinant",
            "Counts orthogonal steps on a flat board, with swaps and at most one pebble staying.",
            Determinant(Arch::new()),
        )
        .engine(
            "transfer",
            "Counts king or orthogonal steps on a plain rectangle, a whole row at a time.",
            Transfer(Arch::new()),
        )
        .engine(
            "frontier",
            "Counts under any rules, a pebble at a time across the narrow side of the board.",
            Frontier,
        )
        .study(
            "stays",
            "Which pebbles can be the only one that stays, and the number of solutions for each.",
            stays::study,
        )
        .tool_with(
            "moves",
            "Prints every move of a solution, one a line, however large the board.",
            solve::print_moves,
        )
}
