//! The rules, with their text and picture.

use outwit_registry::is_alike;
use outwit_registry::kit::Symmetry;
use outwit_registry::prelude::*;

use crate::board::{Board, GRID, Mark, Square};

const NAMES: [&str; 9] = [
    "top left",
    "top",
    "top right",
    "left",
    "centre",
    "right",
    "bottom left",
    "bottom",
    "bottom right",
];

const CROSS: &str = "M-22 -15l7 -7l15 15l15 -15l7 7l-15 15l15 15l-7 7l-15 -15l-15 15l-7 -7l15 -15z";
const NOUGHT: &str =
    "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0 -44 0zm9 0a13 13 0 1 1 26 0a13 13 0 1 1 -26 0z";

pub(crate) struct TicTacToe {
    symmetries: Vec<Symmetry>,
}

impl TicTacToe {
    pub(crate) fn new() -> Self {
        Self { symmetries: Symmetry::all(GRID) }
    }
}

impl Duel for TicTacToe {
    type Position = Board;
    type Move = Square;

    fn start(&self) -> Board {
        Board::new([None; 9])
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = Square> {
        (0..9).filter(|&square| board.is_free(square))
    }

    fn play(&self, board: &Board, &square: &Square) -> Board {
        board.with(square, board.mover)
    }

    fn outcome(&self, board: &Board) -> Option<Outcome> {
        match board.line(board.mover.other()) {
            Some(_) => Some(Outcome::Loss),
            None => self.moves(board).next().is_none().then_some(Outcome::Draw),
        }
    }

    fn canonical(&self, board: Board) -> Board {
        self.symmetries.iter().map(|symmetry| board.image(symmetry)).fold(board, Board::min)
    }

    fn marks(&self, board: &Board) -> Option<[&'static str; 2]> {
        Some([board.mover, board.mover.other()].map(Mark::name))
    }

    fn show_position(&self, board: &Board) -> String {
        board.to_string()
    }

    fn show_move(&self, &square: &Square) -> String {
        NAMES[square].into()
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        text.parse::<Board>().map_err(Stop::bad_input)
    }

    fn parse_move(&self, _: &Board, text: &str) -> Result<Square, Stop> {
        let is_meant = |&square: &Square| {
            is_alike(text, NAMES[square]) || is_alike(text, &(square + 1).to_string())
        };
        (0..9).find(is_meant).ok_or_else(|| {
            Stop::bad_input(format!("`{text}` is no square: give 1 to 9, or {}", NAMES.join(", ")))
        })
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        let line = board.line(board.mover.other());
        let cell = |square: Square| match board.squares[square] {
            Some(Mark::X) => Cell::piece(Side::First).outline(CROSS),
            Some(Mark::O) => Cell::piece(Side::Second).outline(NOUGHT),
            None => Cell::empty(),
        };
        let is_in_line = |square| line.is_some_and(|line| line.contains(&square));
        let cells = (0..9).map(|square| cell(square).highlighted(is_in_line(square)).means(square));
        Some(Scene::grid(3, cells).backdrop(Backdrop::Lines))
    }
}
