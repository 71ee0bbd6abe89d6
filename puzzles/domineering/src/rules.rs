//! The rules, with their text and picture.

use outwit_registry::Outlook;
use outwit_registry::kit::{BoardReader, Grid, Symmetry, bits, within};
use outwit_registry::prelude::*;

use crate::board::{Board, Direction};
use crate::counting::{self, mobility};

pub(crate) struct Domineering {
    grid: Grid,
    squares: u64,
    down: Direction,
    across: Direction,
    flips: Vec<Symmetry>,
    /// On a square board, this makes either side's moves the other's.
    transpose: Option<Symmetry>,
}

impl Domineering {
    pub(crate) fn new(rows: usize, cols: usize) -> Result<Self, Stop> {
        let grid = Grid::new(rows, within("cols", cols, 1..=64 / rows)?);
        Ok(Self {
            grid,
            squares: grid.mask(|_, _| true),
            down: Direction::down(grid),
            across: Direction::across(grid),
            flips: Symmetry::flips(grid),
            transpose: (rows == cols).then(|| Symmetry::new(grid, |row, col| (col, row))),
        })
    }

    fn free(&self, board: &Board) -> u64 {
        self.squares & !(board.vertical | board.horizontal)
    }

    /// The mover's, and the other side's.
    fn directions(&self, board: &Board) -> [Direction; 2] {
        match board.mover() {
            Side::First => [self.down, self.across],
            Side::Second => [self.across, self.down],
        }
    }

    fn letter(board: &Board, cell: usize) -> char {
        ['.', 'V', 'H', '*']
            [(board.vertical >> cell & 1 | (board.horizontal >> cell & 1) << 1) as usize]
    }
}

impl Duel for Domineering {
    type Position = Board;
    /// The two squares that a domino covers, in reading order.
    type Move = [u8; 2];

    fn start(&self) -> Board {
        Board::default()
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = [u8; 2]> {
        let [own, _] = self.directions(board);
        bits(own.dominoes(self.free(board)))
            .map(move |first| [first as u8, (first + own.step) as u8])
    }

    fn play(&self, board: &Board, [first, second]: &[u8; 2]) -> Board {
        let domino = 1 << first | 1 << second;
        match board.mover() {
            Side::First => Board { vertical: board.vertical | domino, ..*board },
            Side::Second => Board { horizontal: board.horizontal | domino, ..*board },
        }
    }

    /// All that matters is whose turn it is, and which squares a domino can still cover.
    fn canonical(&self, board: Board) -> Board {
        let free = self.free(&board);
        let gone = self.squares & !(self.down.usable(free) | self.across.usable(free));
        let (gone, mover) = match (&self.transpose, board.mover()) {
            (Some(transpose), Side::Second) => (transpose.bits(gone), Side::First),
            (_, mover) => (gone, mover),
        };
        Board::without(self.flips.iter().map(|flip| flip.bits(gone)).fold(gone, u64::min), mover)
    }

    fn promise(&self, board: &Board, [first, second]: &[u8; 2]) -> i32 {
        let [own, other] = self.directions(board);
        let free = self.free(board) & !(1 << first | 1 << second);
        mobility(free, own, other) - mobility(free, other, own)
    }

    fn outlook(&self, board: &Board) -> Outlook {
        let [own, other] = self.directions(board);
        counting::outlook(self.free(board), own, other)
    }

    fn marks(&self, board: &Board) -> Option<[&'static str; 2]> {
        Some(if board.mover() == Side::First { ["V", "H"] } else { ["H", "V"] })
    }

    fn show_position(&self, board: &Board) -> String {
        self.grid.show(|cell| Self::letter(board, cell))
    }

    fn show_move(&self, domino: &[u8; 2]) -> String {
        domino.map(|cell| self.grid.name(cell.into())).join("-")
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        let reader = BoardReader::new(64).sized(self.grid.rows, self.grid.cols);
        let letters = reader.letters(&text.to_uppercase()).map_err(Stop::bad_input)?.cells;
        if let Some(bad) = letters.iter().find(|&&letter| !"VH*.".contains(letter)) {
            return Err(Stop::bad_input(format!("a square is V, H, * or a dot, not {bad:?}")));
        }
        let all = |letter| self.grid.mask(|row, col| letters[self.grid.cell(row, col)] == letter);
        let (vs, hs, cut) = (all('V'), all('H'), all('*'));
        let is_tiled = |way: Direction, squares| way.covered_by(way.packing(squares)) == squares;
        if !is_tiled(self.down, vs) || !is_tiled(self.across, hs) {
            return Err(Stop::bad_input(
                "each V needs another above or below, and each H beside it",
            ));
        }
        match (vs.count_ones() / 2, hs.count_ones() / 2) {
            (v, h) if v == h || v == h + 1 => {
                Ok(Board { vertical: vs | cut, horizontal: hs | cut })
            }
            (v, h) => Err(Stop::bad_input(format!(
                "V moves first, so it cannot have placed {v} while H has placed {h}"
            ))),
        }
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        // A domino is known by its first square.
        let firsts = self.down.packing(board.vertical & !board.horizontal)
            | self.across.packing(board.horizontal & !board.vertical);
        let half = |cell: usize, way: Direction| {
            Cell::tile("").joined(if firsts >> cell & 1 == 1 {
                cell
            } else {
                cell.wrapping_sub(way.step)
            })
        };
        let cell = |cell| match Self::letter(board, cell) {
            'V' => half(cell, self.down).side(Side::First).glyph('V'),
            'H' => half(cell, self.across).side(Side::Second).glyph('H'),
            '*' => Cell::new(Shape::Hole),
            _ => Cell::empty().means(cell as u8),
        };
        let domino = |ends: &[u8]| Some([ends[0].min(ends[1]), ends[0].max(ends[1])]);
        let scene = Scene::grid(self.grid.cols, self.grid.cells().map(cell));
        let prompt = "Click the two squares of your domino, or drag across them.";
        Some(scene.gesture(Gesture::Pair).combine(domino).prompt(prompt))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turn_goes_on_alternating_from_a_canonical_board() {
        let game = Domineering::new(3, 6).unwrap();
        let mut board = game.canonical(game.play(&game.start(), &[0, 6]));
        for side in [Side::Second, Side::First, Side::Second] {
            assert_eq!(board.mover(), side);
            let mv = game.moves(&board).next().unwrap();
            board = game.play(&board, &mv);
        }
    }
}
