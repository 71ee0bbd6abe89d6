//! The board, its lines and symmetries, and its text.

use std::str::FromStr;
use std::{array, fmt};

/// A square, from 0 to 8 in reading order.
pub(crate) type Square = usize;

const LINES: [[Square; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    X,
    O,
}

impl Mark {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board(pub(crate) [Option<Mark>; 9]);

impl Board {
    pub(crate) fn is_free(self, square: Square) -> bool {
        self.0.get(square) == Some(&None)
    }

    pub(crate) fn mover(self) -> Mark {
        if self.count(Mark::X) == self.count(Mark::O) { Mark::X } else { Mark::O }
    }

    pub(crate) fn with(mut self, square: Square, mark: Mark) -> Self {
        self.0[square] = Some(mark);
        self
    }

    /// A line that this mark fills.
    pub(crate) fn line(self, mark: Mark) -> Option<[Square; 3]> {
        LINES.into_iter().find(|line| line.iter().all(|&square| self.0[square] == Some(mark)))
    }

    /// The four turns of the board, and the mirror image of each.
    pub(crate) fn images(self) -> impl Iterator<Item = Self> {
        let turn = |board: &Self| Some(board.rearranged(|row, col| (2 - col, row)));
        let turns = std::iter::successors(Some(self), turn).take(4);
        turns.flat_map(|board| [board, board.rearranged(|row, col| (row, 2 - col))])
    }

    fn rearranged(self, source: fn(usize, usize) -> (usize, usize)) -> Self {
        Self(array::from_fn(|square| {
            let (row, col) = source(square / 3, square % 3);
            self.0[3 * row + col]
        }))
    }

    fn count(self, mark: Mark) -> usize {
        self.0.iter().filter(|&&square| square == Some(mark)).count()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = self.0.map(|square| square.map_or('.', Mark::letter));
        let rows: Vec<String> = letters.chunks(3).map(String::from_iter).collect();
        f.write_str(&rows.join("/"))
    }
}

impl FromStr for Board {
    type Err = String;

    /// Reads any board that can arise in play. The slashes are optional.
    fn from_str(text: &str) -> Result<Self, String> {
        let read = |letter| match letter {
            'X' | 'x' => Ok(Some(Mark::X)),
            'O' | 'o' => Ok(Some(Mark::O)),
            '.' => Ok(None),
            _ => Err(format!("a square is X, O or a dot, not {letter:?}")),
        };
        let letters = text.chars().filter(|&letter| letter != '/' && !letter.is_whitespace());
        let squares = letters.map(read).collect::<Result<Vec<_>, _>>()?;
        let Ok(board) = squares.as_slice().try_into().map(Self) else {
            return Err(format!("a board has 9 squares, as in X.O/.X./..., not {}", squares.len()));
        };
        if text.contains('/') && text.split('/').any(|row| squares_in(row) != 3) {
            return Err("a board has three rows of three squares, as in X.O/.X./...".into());
        }
        let (xs, os) = (board.count(Mark::X), board.count(Mark::O));
        if xs != os && xs != os + 1 {
            return Err(format!("X moves first, so a board cannot have {xs} X and {os} O"));
        }
        match board.line(board.mover()) {
            Some(_) => Err(format!("play went on after {} had won", board.mover().letter())),
            None => Ok(board),
        }
    }
}

fn squares_in(row: &str) -> usize {
    row.chars().filter(|letter| !letter.is_whitespace()).count()
}

#[cfg(test)]
mod tests {
    use outwit_registry::Rng;

    use super::*;

    #[test]
    fn the_boards_that_can_be_read_are_as_many_as_can_arise() {
        let board = |code: usize| {
            let digit = |square| code / 3usize.pow(square as u32) % 3;
            Board(array::from_fn(|square| [None, Some(Mark::X), Some(Mark::O)][digit(square)]))
        };
        let reads_back = |board: &Board| board.to_string().parse() == Ok(*board);
        assert_eq!((0..3usize.pow(9)).map(board).filter(reads_back).count(), 5478);
    }

    #[test]
    fn random_text_is_refused_or_reads_back() {
        let mut rng = Rng::new(0);
        let mut read = 0;
        for _ in 0..20_000 {
            let length = rng.below(14);
            let text: String =
                (0..length).filter_map(|_| rng.pick("XxOo..../\u{a0}“".chars())).collect();
            if let Ok(board) = text.parse::<Board>() {
                assert_eq!(board.to_string().parse(), Ok(board), "{text}");
                read += 1;
            }
        }
        assert!(read > 0);
    }
}
