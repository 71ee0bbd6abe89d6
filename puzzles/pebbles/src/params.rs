//! What a user may change, and the checks that turn it into rules.

use outwit_registry::{Stop, params};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Steps};
use crate::position::Staying;
use crate::rules::Pebbles;

const MAX_SIDE: u32 = 10_000;
const MAX_AREA: u32 = 16_000_000;

params! {
    pub(crate) struct Params {
        /// How many rows the board has.
        pub(crate) rows: u32 = 5 => 1..=MAX_SIDE,
        /// How many columns the board has.
        pub(crate) cols: u32 = 5 => 1..=MAX_SIDE,
        /// How a pebble moves: Orthogonal (up, down, left or right), King (diagonally too) or
        /// Knight.
        pub(crate) steps: Steps = Steps::Orthogonal,
        /// Who stays put: Nobody, One (exactly one, of the player's choice), At(row, col), Chosen
        /// (one, of the adversary's choice) or Any (as many as the player likes).
        pub(crate) stay: Stay = Stay::Nobody,
        /// Whether two pebbles may trade places.
        pub(crate) swaps: bool = true,
        /// Whether a step off one edge comes back at the opposite edge.
        pub(crate) torus: bool = false,
        /// Squares cut out of the board, as [(row, col), …], counting from 1 at the top left.
        pub(crate) holes: Vec<(u32, u32)> = Vec::new(),
    }
}

/// Which pebbles stay put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Stay {
    Nobody,
    One,
    At(u32, u32),
    Chosen,
    Any,
}

impl Params {
    pub(crate) fn rules(&self) -> Result<Pebbles, Stop> {
        let board = self.board()?;
        let staying = match self.stay {
            Stay::Nobody => Some(Staying::Nobody),
            Stay::One => Some(Staying::One),
            Stay::Any => Some(Staying::Any),
            Stay::Chosen => None,
            Stay::At(row, col) => {
                let square = board.pebble_at(row, col);
                Some(Staying::At(square.map_err(|why| Stop::bad_param("stay", why))?))
            }
        };
        Ok(Pebbles { board, swaps: self.swaps, staying })
    }

    fn board(&self) -> Result<Board, Stop> {
        let Self { rows, cols, .. } = *self;
        if rows * cols > MAX_AREA {
            let message = format!("a board has at most {MAX_AREA} squares, not {rows}x{cols}");
            return Err(Stop::bad_param("cols", message));
        }
        let mut board = Board::new(rows, cols, self.steps, self.torus);
        for &(row, col) in &self.holes {
            let hole = board.square_at(row, col).map_err(|why| Stop::bad_param("holes", why))?;
            board.remove(hole);
        }
        if board.pebbles() == 0 {
            return Err(Stop::bad_param("holes", "the holes leave no square for a pebble"));
        }
        Ok(board)
    }
}
