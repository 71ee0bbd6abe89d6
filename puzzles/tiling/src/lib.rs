//! Tilings: cover a board with polyominoes.

mod read;
mod rules;

use outwit_registry::prelude::*;

use crate::rules::Tiling;

params! {
    struct Params {
        /// How many rows the board has.
        rows: usize = 6 => 1..=1000,
        /// How many columns it has.
        cols: usize = 10 => 1..=1000,
        /// The pieces, with commas between them: a family such as dominoes, triominoes or
        /// pentominoes; a letter such as F or L3; a rectangle such as 1x4; or a picture such as
        /// ##/#. with `/` between its rows.
        pieces: String = "pentominoes".into(),
        /// Whether each piece is used once at most. By default it is, where there are several and
        /// each has five squares or more. Otherwise there are as many of each as are wanted.
        once: Option<bool> = None,
        /// Whether a piece may be turned.
        turn: bool = true,
        /// Whether a piece that may be turned may also be flipped over.
        flip: bool = true,
        /// The squares that are cut out, such as a1,h8. The top left one is a1.
        holes: String = String::new(),
        /// A picture of the board, in place of its size, with `#` for a square and `.` for none.
        board: String = String::new(),
        /// Whether to count up to the board's symmetries too.
        symmetry: bool = false,
    }
}

register! {
    Spec::arrangement("tiling", Tiling::new)
        .about(
            "Cover a board with pieces, with no gap and no overlap. A move names a piece and the \
             squares that it covers, as in `L3 a1 b1 a2`.",
        )
        .implied(read::imply)
        .unit("piece", "pieces")
        .example("count tiling rows=9 cols=12 pieces=triominoes")
        .example("count tiling rows=6 cols=10 pieces=pentominoes symmetry=true")
        .example("solve tiling rows=8 cols=8 pieces=dominoes holes=a1,h8")
        .case("rows=2 cols=6 pieces=triominoes symmetry=true")
        .case("rows=3 cols=5 pieces=P,U,F")
        .case("rows=4 cols=4 pieces=dominoes holes=a1,d4")
        .showcase("rows=5 cols=5 pieces=L,P,T,W,Y")
}
