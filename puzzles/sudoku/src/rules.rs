//! The rules and the picture.

use outwit_registry::kit::{Grid, joined};
use outwit_registry::prelude::*;

use crate::read;

pub(crate) struct Sudoku {
    grid: Grid,
    /// The shape of one box.
    a_box: Grid,
    givens: Vec<Option<usize>>,
}

/// What a person picks: a square, and then a digit from the row under the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Pick {
    Square(String),
    Digit(usize),
}

impl Sudoku {
    pub(crate) fn new(board: &str) -> Result<Self, Stop> {
        let givens = read::squares(board).map_err(|why| Stop::bad_param("board", why))?;
        let side = givens.len().isqrt();
        let a_box = Grid::new(side.isqrt(), side / side.isqrt());
        Ok(Self { grid: Grid::new(side, side), a_box, givens })
    }

    fn name(&self, square: usize) -> String {
        let (row, col) = self.grid.place(square);
        format!("r{}c{}", row + 1, col + 1)
    }

    /// The squares of a box. Boxes are numbered in reading order.
    fn squares_of(&self, number: usize) -> impl Iterator<Item = usize> {
        let Grid { rows, cols } = self.a_box;
        let (top, left) = (number / rows * rows, number % rows * cols);
        self.a_box.cells().map(move |it| self.grid.cell(top + it / cols, left + it % cols))
    }
}

impl Arrangement for Sudoku {
    fn rules(&self, m: &Model) {
        let (grid, side) = (self.grid, self.grid.rows);
        let squares: Vec<_> = grid.cells().map(|it| m.unknown(self.name(it), 1..=side)).collect();
        for number in 0..side {
            let label = |what: &str| format!("{what} {}", number + 1);
            m.different(self.squares_of(number).map(|it| squares[it])).label(label("box"));
            m.different((0..side).map(|col| squares[grid.cell(number, col)])).label(label("row"));
            m.different((0..side).map(|row| squares[grid.cell(row, number)]))
                .label(label("column"));
        }
        for (square, given) in self.givens.iter().enumerate() {
            if let Some(digit) = *given {
                let label = format!("the {digit} in {}", self.name(square));
                m.require(squares[square].eq(digit)).label(label);
            }
        }
    }

    fn show(&self, digits: &Assignment) -> Option<String> {
        let digits: Vec<_> = digits.iter().filter_map(|(_, digit)| digit).collect();
        let between = if self.grid.cols > 9 { "," } else { "" };
        Some(joined(digits.chunks(self.grid.cols).map(|row| joined(row, between)), "/"))
    }

    fn scene(&self, digits: &Assignment) -> Option<Scene> {
        let side = self.grid.cols;
        let square = |square: usize| match (self.givens[square], digits.get(&self.name(square))) {
            (Some(digit), _) => Cell::text(digit).dark(true),
            (None, Some(digit)) => Cell::text(digit),
            (None, None) => Cell::empty().means(Pick::Square(self.name(square))),
        };
        let squares = || self.grid.cells().map(square);
        let boxed =
            |scene: Scene| (0..side).fold(scene, |all, it| all.region("", self.squares_of(it)));
        let board = boxed(Scene::grid(side, squares()));
        if digits.is_complete() {
            return Some(board);
        }
        let gap = (0..side).map(|_| Cell::new(Shape::Hole));
        let keys = (1..=side).map(|digit| Cell::tile(digit).means(Pick::Digit(digit)));
        let fill = |picks: &[Pick]| match picks {
            [Pick::Square(name), Pick::Digit(digit)] | [Pick::Digit(digit), Pick::Square(name)] => {
                Some(Fill::new(name, *digit))
            }
            _ => None,
        };
        let picks = |Fill { unknown, value }: &Fill| {
            let digit = Pick::Digit(value.number().unwrap_or(0) as usize);
            vec![Pick::Square(unknown.clone()), digit]
        };
        let scene = boxed(Scene::grid(side, squares().chain(gap).chain(keys)));
        let scene = scene.gesture(Gesture::Pair).combine(fill).split(picks);
        Some(scene.prompt("Pick a square, and then its digit.").printed_as(board))
    }
}
