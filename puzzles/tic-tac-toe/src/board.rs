//! The board, its lines and its text.

use std::str::FromStr;
use std::{array, fmt};

use outwit_registry::kit::{BoardReader, Grid, Symmetry};

pub(crate) const GRID: Grid = Grid::new(3, 3);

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

    pub(crate) fn name(self) -> &'static str {
        ["X", "O"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    pub(crate) squares: [Option<Mark>; 9],
    pub(crate) mover: Mark,
}

impl Board {
    /// The marks tell whose turn it is, unless they are equally many and either side may have
    /// opened. Then X did.
    pub(crate) fn new(squares: [Option<Mark>; 9]) -> Self {
        let board = Self { squares, mover: Mark::X };
        let lead = board.lead(Mark::X);
        let x_moved = lead > 0 || lead == 0 && board.line(Mark::X).is_some();
        if x_moved { Self { mover: Mark::O, ..board } } else { board }
    }

    pub(crate) fn is_free(self, square: Square) -> bool {
        self.squares.get(square) == Some(&None)
    }

    pub(crate) fn with(mut self, square: Square, mark: Mark) -> Self {
        self.squares[square] = Some(mark);
        Self { mover: mark.other(), ..self }
    }

    /// A line that this mark fills.
    pub(crate) fn line(self, mark: Mark) -> Option<[Square; 3]> {
        LINES.into_iter().find(|line| line.iter().all(|&square| self.squares[square] == Some(mark)))
    }

    pub(crate) fn image(self, symmetry: &Symmetry) -> Self {
        Self { squares: array::from_fn(|square| self.squares[symmetry.cell(square)]), ..self }
    }

    /// How many more squares this mark has than the other.
    fn lead(self, mark: Mark) -> i32 {
        self.squares.iter().flatten().map(|&it| if it == mark { 1 } else { -1 }).sum()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter =
            |square: Square| self.squares[square].map_or('.', |it| ['X', 'O'][it as usize]);
        let turn = if *self == Self::new(self.squares) { "" } else { " (O to move)" };
        write!(f, "{}{turn}", GRID.show(letter))
    }
}

impl FromStr for Board {
    type Err = String;

    /// Reads any board that can arise in play, whoever opened. The slashes are optional.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_uppercase();
        let stated = |mark: Mark| {
            let rest = text.trim_end_matches([' ', ')']).strip_suffix(" TO MOVE")?;
            Some((rest.strip_suffix(mark.name())?.trim_end_matches('('), mark))
        };
        let (rest, mover) = stated(Mark::X).or(stated(Mark::O)).unzip();
        let shape = "a board has three rows of three squares, as in X.O/.X./...";
        let sides = BoardReader::new(9).sized(3, 3).sides(rest.unwrap_or(&text));
        let sides =
            sides.map_err(|why| if why.starts_with("a square") { why } else { shape.into() })?;
        let mark =
            |square: Square| sides.cells[square].map(|side| [Mark::X, Mark::O][side as usize]);
        let board = Self::new(array::from_fn(mark));
        let board = Self { mover: mover.unwrap_or(board.mover), ..board };
        let [mover, other] = [board.mover, board.mover.other()].map(Mark::name);
        match (board.lead(board.mover), board.line(board.mover)) {
            (1.., _) => Err(format!("{mover} has more squares than {other}, so cannot be to move")),
            (lead @ ..-1, _) => {
                Err(format!("{other} cannot have {} more squares than {mover}", -lead))
            }
            (_, Some(_)) => Err(format!("play went on after {mover} had won")),
            _ => Ok(board),
        }
    }
}

#[cfg(test)]
mod tests {
    use outwit_registry::Rng;

    use super::*;

    #[test]
    fn the_boards_that_can_be_read_are_as_many_as_can_arise() {
        let boards = (0..3usize.pow(9)).flat_map(|code| {
            let digit = |square| code / 3usize.pow(square as u32) % 3;
            let squares = array::from_fn(|it| [None, Some(Mark::X), Some(Mark::O)][digit(it)]);
            [Mark::X, Mark::O].map(|mover| Board { squares, mover })
        });
        let reads_back = |board: &Board| board.to_string().parse() == Ok(*board);
        assert_eq!(boards.filter(reads_back).count(), 2 * 5478);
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
