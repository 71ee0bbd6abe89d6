//! Wordle: guess a word, told each time which of the guess's letters it has.

mod rules;
mod word;

use outwit_registry::prelude::*;

use crate::rules::Wordle;

register! {
    Spec::deduction("wordle", Wordle::new)
        .about(
            "Guess a hidden word, and be told which letters it has. Each letter of a guess turns green (G) if it is in its place, \
             yellow (Y) if the word has it somewhere else, and otherwise grey (-). A letter counts \
             only as often as the word has it. The last guess must be the word.",
        )
        .sides("the guesser", "the setter")
        .unit("guess", "guesses")
        .example("solve wordle")
        .example("odds wordle --opening crane")
        .example("hint wordle --after 'crane -> --Y-Y'")
        .case("secrets=bat,cat,hat,tab,act guesses=chb")
        .case("secrets=aa,ab,ba,bb")
        .case("secrets=a")
}
