//! Octal games, such as Kayles: heaps that fall into parts, and so are solved by Grundy values.

mod grundy;
mod rules;

use outwit_registry::prelude::*;

use crate::rules::{LARGEST_HEAP, Octal};

params! {
    struct Params {
        /// The game: 0.77 is Kayles, and 0.137 is Dawson's chess. The kth digit after the point
        /// says what taking k counters may leave of a heap: add 1 for nothing, 2 for one heap, and
        /// 4 for two. A 4 before the point lets a heap be split with nothing taken.
        code: String = "0.77".into(),
        /// How many counters the one heap starts with.
        heap: u16 = 12 => 0..=LARGEST_HEAP,
    }
}

register! {
    Spec::duel("octal", |params: &Params| Octal::new(&params.code, params.heap))
        .about(
            "Take counters from a heap and perhaps split it, as an octal code allows, until a \
             side cannot move and loses. A position is its heaps, as 9+2, and a move says what \
             becomes of one, as `9 to 4+3`.",
        )
        .study_with(
            "grundy",
            "The Grundy value of each heap, and their period if it can be proved.",
            grundy::study,
        )
        .example("solve octal code=0.77 heap=70 --outcome-only")
        .example("solve octal code=0.137 --start 9+6+2")
        .example("study octal grundy code=0.137")
        .example("study octal grundy code=0.45 up_to=1100")
        .case("code=0.77 heap=9")
        .case("code=0.137 heap=14")
        .case("code=4.3 heap=7")
}
