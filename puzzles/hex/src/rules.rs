//! The rules, with their text and picture.

use outwit_registry::Outlook;
use outwit_registry::kit::{BoardReader, Grid, bits};
use outwit_registry::prelude::*;

use crate::board::{Board, Rhombus};
use crate::connections::across;

pub(crate) struct Hex(Rhombus);

impl Hex {
    pub(crate) fn new(size: usize) -> Self {
        Self(Rhombus::new(size))
    }

    fn must_play(&self, board: Board) -> u64 {
        across(&self.0, board, board.mover().other()).must_play() & self.0.free(board)
    }
}

impl Duel for Hex {
    type Position = Board;
    type Move = usize;

    fn start(&self) -> Board {
        Board::default()
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = usize> {
        bits(self.0.free(*board))
    }

    fn play(&self, board: &Board, &cell: &usize) -> Board {
        board.with(cell, board.mover())
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        (self.0.winning_chain(*board, board.mover().other()) != 0).then_some(Outcome::Loss)
    }

    fn canonical(&self, board: Board) -> Board {
        board.min(self.0.half_turned(board))
    }

    /// First the moves that leave the fewest replies, and then those nearest the centre.
    fn promise(&self, board: &Board, cell: &usize) -> i32 {
        let after = self.play(board, cell);
        if self.outcome(&after).is_some() {
            return i32::MAX;
        }
        let (row, col) = self.0.grid.place(*cell);
        let [down, right] = [row, col].map(|at| (2 * at + 1) as i32 - self.0.grid.cols as i32);
        let off_centre = down * down + down * right + right * right;
        -256 * self.must_play(after).count_ones() as i32 - off_centre
    }

    fn shortlist(&self, board: &Board) -> impl Iterator<Item = usize> {
        bits(self.must_play(*board))
    }

    fn outlook(&self, &board: &Board) -> Outlook {
        let (mover, other) = (board.mover(), board.mover().other());
        let needed = |side| self.0.distance(board, side).unwrap_or(1);
        let outlook = Outlook::default()
            .ends_within(self.0.free(board).count_ones())
            .no_win_before(2 * needed(mover) - 1)
            .no_loss_before(2 * needed(other));
        if let Some(stones) = across(&self.0, board, mover).stones_moving_first() {
            outlook.wins_within(2 * stones - 1)
        } else if let Some(stones) = across(&self.0, board, other).stones_moving_second() {
            outlook.loses_within(2 * stones)
        } else {
            outlook
        }
    }

    fn marks(&self, board: &Board) -> Option<[&'static str; 2]> {
        Some(if board.mover() == Side::First { ["X", "O"] } else { ["O", "X"] })
    }

    fn show_position(&self, board: &Board) -> String {
        self.0.grid.show(|cell| board.owner(cell).map_or('.', |side| ['X', 'O'][side as usize]))
    }

    fn show_move(&self, &cell: &usize) -> String {
        self.0.grid.name(cell)
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        let read = BoardReader::new(64).square().sides(text).map_err(Stop::bad_input)?;
        if read.grid != self.0.grid {
            let why = format!("the board is {}, but `size` asks for {}", read.grid, self.0.grid);
            return Err(Stop::bad_input(why));
        }
        let stones =
            read.cells.into_iter().enumerate().filter_map(|(cell, side)| Some((cell, side?)));
        let board = stones.fold(Board::default(), |board, (cell, side)| board.with(cell, side));
        let [xs, os] = board.0.map(u64::count_ones);
        if xs != os && xs != os + 1 {
            let why = format!("X moves first, so a board cannot have {xs} X and {os} O");
            return Err(Stop::bad_input(why));
        }
        match self.0.winning_chain(board, board.mover()) {
            0 => Ok(board),
            _ => Err(Stop::bad_input("play went on after a side had won")),
        }
    }

    /// The board has a border, which names its cells and shows whose each edge is.
    fn scene(&self, board: &Board) -> Option<Scene> {
        let (grid, chain) = (self.0.grid, self.0.winning_chain(*board, board.mover().other()));
        let inside = |at: usize| at.checked_sub(1).filter(|&at| at < grid.cols);
        let cell = |(row, col)| match (inside(row), inside(col)) {
            (None, None) => Cell::new(Shape::Hole),
            (None, Some(col)) => Cell::text(char::from(b'a' + col as u8)).side(Side::First),
            (Some(row), None) => Cell::text(row + 1).side(Side::Second),
            (Some(row), Some(col)) => {
                let cell = grid.cell(row, col);
                let stone = board.owner(cell).map_or_else(Cell::empty, Cell::piece);
                stone.highlighted(chain >> cell & 1 == 1).means(cell)
            }
        };
        let bordered = Grid::new(grid.rows + 2, grid.cols + 2);
        let scene = Scene::hex(bordered.cols, bordered.cells().map(|at| cell(bordered.place(at))));
        Some(scene.prompt("Click an empty hexagon, to join the edges of your colour."))
    }
}
