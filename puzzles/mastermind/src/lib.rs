//! Mastermind, and Bulls and Cows: guess a code, told each time how near the guess is.

mod marks;
mod rules;
mod strategies;

use outwit_registry::prelude::*;

use crate::rules::Mastermind;

register! {
    Spec::deduction("mastermind", Mastermind::checked)
        .about(
            "Guess a hidden code of coloured pegs. A guess, such as 1122, earns a black mark for \
             each peg that is right, and a white one for each other peg of a right colour in a \
             wrong place. The last guess must be the code.",
        )
        .sides("the codebreaker", "the codemaker")
        .unit("guess", "guesses")
        .rule(
            "knuth",
            "Make the guess that leaves the fewest codes at worst. Among equals prefer one that \
             may be the code, and then the first.",
            strategies::knuth,
        )
        .example("solve mastermind")
        .example("verify mastermind --strategy knuth")
        .example("odds mastermind --strategy knuth")
        .example("solve mastermind pegs=3 colours=10 repeats=false")
        .case("pegs=2 colours=3")
        .case("pegs=3 colours=2")
        .case("pegs=2 colours=4 repeats=false")
        .case("pegs=1 colours=1")
}
