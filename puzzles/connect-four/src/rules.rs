//! The rules, with their picture.

use outwit_registry::Outlook;
use outwit_registry::kit::{Grid, within};
use outwit_registry::prelude::*;

use crate::board::{Board, Frame};
use crate::{tactics, text};

pub(crate) struct ConnectFour(Frame);

impl ConnectFour {
    pub(crate) fn new(rows: usize, cols: usize) -> Result<Self, Stop> {
        let cols = within("cols", cols, 1..=64 / (rows + 1))?;
        Ok(Self(Frame::new(Grid::new(rows, cols))))
    }

    fn columns_of(&self, squares: u64) -> impl Iterator<Item = u8> {
        (0..self.0.grid.cols as u8).filter(move |&col| squares & self.0.column(col.into()) != 0)
    }

    fn landing(&self, board: &Board, col: u8) -> u64 {
        board.playable() & self.0.column(col.into())
    }
}

impl Duel for ConnectFour {
    type Position = Board;
    /// A column, from 0.
    type Move = u8;

    fn start(&self) -> Board {
        Board { mover: self.0.squares, other: self.0.squares }
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = u8> {
        self.columns_of(board.free())
    }

    fn play(&self, board: &Board, &col: &u8) -> Board {
        board.after(self.landing(board, col))
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        if self.0.has_line(board.others_discs()) {
            return Some(Outcome::Loss);
        }
        (board.free() == 0).then_some(Outcome::Draw)
    }

    /// A disc that can be in no line only blocks, so it does not matter whose it is.
    fn canonical(&self, board: Board) -> Board {
        let of_use = |squares| self.0.in_lines(squares) | board.free();
        let board = Board { mover: of_use(board.mover), other: of_use(board.other) };
        board.min(self.0.mirrored(board))
    }

    fn promise(&self, board: &Board, &col: &u8) -> i32 {
        tactics::promise(&self.0, *board, self.landing(board, col))
    }

    fn shortlist(&self, board: &Board) -> impl Iterator<Item = u8> {
        self.columns_of(tactics::shortlist(&self.0, *board))
    }

    fn outlook(&self, board: &Board) -> Outlook {
        tactics::outlook(&self.0, *board)
    }

    fn marks(&self, board: &Board) -> Option<[&'static str; 2]> {
        Some(if self.0.side_to_move(*board) == Side::First { ["X", "O"] } else { ["O", "X"] })
    }

    fn show_position(&self, board: &Board) -> String {
        text::show(&self.0, *board)
    }

    fn show_move(&self, col: &u8) -> String {
        (col + 1).to_string()
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        text::read(&self.0, text).map_err(Stop::bad_input)
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        let (grid, line) = (self.0.grid, self.0.in_lines(board.others_discs()));
        let cell = |square| match self.0.owner(*board, square) {
            Some(side) => Cell::piece(side).highlighted(line & square != 0),
            None => Cell::empty(),
        };
        let cells = grid.cells().map(|at| cell(self.0.square(at)).means((at % grid.cols) as u8));
        let scene = Scene::grid(grid.cols, cells).backdrop(Backdrop::Holes(0xf5cf47));
        Some(scene.prompt("Click a column."))
    }
}
