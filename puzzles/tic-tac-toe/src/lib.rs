//! Tic-tac-toe: a duel that ends in a draw, on a board with eight symmetries.

mod board;
mod rules;
mod strategies;

use outwit_registry::prelude::*;

use crate::rules::TicTacToe;

register! {
    Spec::duel("tic-tac-toe", |(): &()| Ok(TicTacToe::new()))
        .about(
            "Mark the squares of a 3x3 board in turn, X first, to get three in a line. A full \
             board with no line is a draw. A position is written row by row, as X.O/.X./..., and \
             a move is a square's name, or its number from 1 (top left) to 9 (bottom right). \
             One O more than X means that O opened; with equally many, add \"(O to move)\".",
        )
        .rule(
            "win-or-block",
            "Complete a line, or else block one, or else take the centre, a corner or a side.",
            strategies::win_or_block,
        )
        .for_side(Side::Second)
        .example("solve tic-tac-toe")
        .example("solve tic-tac-toe --start XO./.../...")
        .example("verify tic-tac-toe --strategy win-or-block")
        .example("study tic-tac-toe positions")
}
