//! The parameters and the rules.

use std::iter;

use itertools::{Either, Itertools};
use outwit_registry::Job;
use outwit_registry::prelude::*;

use crate::board::{Board, MAX_TILES, Size, Spin};
use crate::group::{Group, Reach};
use crate::notation::{read_board, read_board_of, read_shape, read_spin, show_board};
use crate::scene;
use crate::search::Tables;

params! {
    pub(crate) struct Params {
        /// How many rows the board has. It is taken from `board` where that is given.
        pub(crate) rows: usize = 3,
        /// How many columns the board has. It is taken from `board` where that is given.
        pub(crate) cols: usize = 3,
        /// The board to solve, with rows split by `/` and a minus for an upside-down tile, as in
        /// "-3 6 2 / 4 5 1 / 7 8 9". Without one, every board is a start.
        pub(crate) board: Option<String> = None,
        /// The shapes that may be spun, either way round, as in ["1x2", "2x2"]. Without it, all.
        pub(crate) spins: Option<Vec<String>> = None,
    }
}

impl Params {
    /// Takes from `board` the sides that were not given. A board written as one row is folded to
    /// fit a side that was.
    pub(crate) fn imply_size(&mut self, given: &[&str]) -> Result<(), Stop> {
        let Some(text) = &self.board else { return Ok(()) };
        let (written, board) = read_board(text).map_err(|why| Stop::bad_param("board", why))?;
        let other_side = |side: usize, as_written: usize| match written.rows {
            1 if board.len().is_multiple_of(side) => board.len() / side,
            _ => as_written,
        };
        match (given.contains(&"rows"), given.contains(&"cols")) {
            (false, false) => (self.rows, self.cols) = (written.rows, written.cols),
            (true, false) => self.cols = other_side(self.rows, written.cols),
            (false, true) => self.rows = other_side(self.cols, written.rows),
            (true, true) => {}
        }
        Ok(())
    }
}

/// One size of board, with the spins allowed on it.
pub(crate) struct Spinpossible {
    pub(crate) size: Size,
    /// The one start, if there is only one.
    pub(crate) board: Option<Board>,
    /// The parameter `spins`.
    named: Option<Vec<String>>,
    /// The allowed shapes that fit the board, in rising order. 1x2 and 2x1 are listed apart.
    pub(crate) shapes: Vec<Size>,
    /// What the engines have worked out so far, kept for the next question.
    pub(crate) group: Group,
    pub(crate) tables: Tables,
}

impl Spinpossible {
    pub(crate) fn new(params: &Params) -> Result<Self, Stop> {
        for (name, side) in [("rows", params.rows), ("cols", params.cols)] {
            if !(1..=MAX_TILES).contains(&side) {
                return Err(Stop::bad_param(
                    name,
                    format!("`{name}` must be from 1 to {MAX_TILES}"),
                ));
            }
        }
        let size = Size::new(params.rows, params.cols);
        if size.tiles() > MAX_TILES {
            let why = format!("a {size} board has more than the limit of {MAX_TILES} tiles");
            return Err(Stop::bad_param("cols", why));
        }
        let board = params.board.as_ref().map(|text| read_board_of(size, text)).transpose();
        let board = board.map_err(|why| Stop::bad_param("board", why))?;
        let rules = Self::of_size(size, params.spins.clone());
        Ok(Self { board, ..rules.map_err(|why| Stop::bad_param("spins", why))? })
    }

    fn of_size(size: Size, named: Option<Vec<String>>) -> Result<Self, String> {
        let shapes = allowed_shapes(size, named.as_deref())?;
        let (group, tables) = Default::default();
        Ok(Self { size, board: None, named, shapes, group, tables })
    }

    /// The same spins on a board of another size.
    pub(crate) fn resized(&self, size: Size) -> Result<Self, String> {
        Self::of_size(size, self.named.clone())
    }

    pub(crate) fn allows(&self, shape: Size) -> bool {
        self.shapes.binary_search(&shape).is_ok()
    }

    pub(crate) fn allows_all(&self) -> bool {
        self.shapes.len() == self.size.tiles()
    }

    /// Whether a tile may be spun alone.
    pub(crate) fn allows_flips(&self) -> bool {
        self.allows(Size::new(1, 1))
    }

    /// The allowed spins of more than one tile.
    pub(crate) fn wide_spins(&self) -> impl Iterator<Item = Spin> {
        self.spins().filter(|spin| spin.shape().tiles() > 1)
    }

    /// The allowed spins: by shape, and then in reading order.
    pub(crate) fn spins(&self) -> impl Iterator<Item = Spin> {
        self.shapes.iter().flat_map(|&shape| {
            let Size { rows, cols } = self.places(shape);
            (0..rows).flat_map(move |row| (0..cols).map(move |col| Spin::at((row, col), shape)))
        })
    }

    pub(crate) fn spin_count(&self) -> usize {
        self.shapes.iter().map(|&shape| self.places(shape).tiles()).sum()
    }

    /// Where the top left corner of a shape can be.
    fn places(&self, shape: Size) -> Size {
        Size::new(self.size.rows - shape.rows + 1, self.size.cols - shape.cols + 1)
    }

    /// One of the allowed spins, each as likely as any other.
    pub(crate) fn random_spin(&self, rng: &mut Rng) -> Spin {
        let mut index = rng.below(self.spin_count());
        for &shape in &self.shapes {
            let places = self.places(shape);
            match index.checked_sub(places.tiles()) {
                Some(rest) => index = rest,
                None => return Spin::at(places.locate(index), shape),
            }
        }
        unreachable!("the index is below the number of spins")
    }

    /// A random board that the allowed spins reach.
    fn scrambled(&self, rng: &mut Rng) -> Board {
        let mut board = Board::solved(self.size.tiles());
        if self.allows_all() {
            rng.shuffle(&mut board);
            board.iter_mut().for_each(|tile| *tile *= [1, -1][rng.below(2)]);
        } else {
            // The length varies, or a parity could keep half of the boards from ever coming up.
            for _ in 0..(20 * board.len()).min(10_000) + rng.below(2) {
                self.random_spin(rng).turn(self.size, &mut board);
            }
        }
        board
    }
}

fn allowed_shapes(size: Size, named: Option<&[String]>) -> Result<Vec<Size>, String> {
    let Some(named) = named else {
        let sides = (1..=size.rows).cartesian_product(1..=size.cols);
        return Ok(sides.map(|(rows, cols)| Size::new(rows, cols)).collect());
    };
    let named: Vec<Size> = named.iter().map(|text| read_shape(text)).try_collect()?;
    let both_ways = named.iter().flat_map(|&shape| [shape, shape.transposed()]);
    let fitting = both_ways.filter(|&shape| size.holds(shape)).sorted().dedup().collect_vec();
    if fitting.is_empty() {
        return Err(format!("`spins` names no shape that fits a {size} board"));
    }
    Ok(fitting)
}

impl Solitaire for Spinpossible {
    type Position = Board;
    type Move = Spin;

    fn starts(&self) -> impl Iterator<Item = Board> {
        let next = |board: &Board| {
            let mut next = board.clone();
            next.advance().then_some(next)
        };
        match &self.board {
            Some(board) => Either::Left(iter::once(board.clone())),
            None => Either::Right(iter::successors(self.goals().next(), next)),
        }
    }

    fn moves(&self, _: &Board) -> impl Iterator<Item = Spin> {
        self.spins()
    }

    fn play(&self, board: &Board, spin: &Spin) -> Board {
        board.spun(self.size, *spin)
    }

    fn is_solved(&self, board: &Board) -> bool {
        board.is_solved()
    }

    fn goals(&self) -> impl Iterator<Item = Board> {
        iter::once(Board::solved(self.size.tiles()))
    }

    fn ranks(&self) -> Option<u64> {
        let mut choices = (1..=self.size.tiles() as u64).map(|tiles| 2 * tiles);
        choices.try_fold(1, u64::checked_mul).filter(|_| self.allows_all())
    }

    fn rank(&self, board: &Board) -> u64 {
        board.rank()
    }

    fn unrank(&self, rank: u64) -> Option<Board> {
        Some(Board::of_rank(self.size.tiles(), rank))
    }

    fn unsolvable(&self, board: &Board) -> Option<&'static str> {
        match self.group.reach(self, &Job::default(), board) {
            Ok(Reach::Unsolvable(theorem)) => Some(theorem),
            _ => None,
        }
    }

    fn check_move(&self, _: &Board, spin: &Spin) -> Result<(), String> {
        let [_, (bottom, right)] = spin.corners();
        if !self.size.holds(Size::new(bottom + 1, right + 1)) {
            return Err(format!("it reaches outside the {} board", self.size));
        }
        if !self.allows(spin.shape()) {
            let allowed = self.shapes.iter().join(", ");
            return Err(format!("it is {}, and the allowed shapes are {allowed}", spin.shape()));
        }
        Ok(())
    }

    fn sample_start(&self, rng: &mut Rng) -> Option<Board> {
        let mut unsolved = iter::repeat_with(|| self.scrambled(rng)).filter(|it| !it.is_solved());
        self.board.clone().or_else(|| unsolved.next())
    }

    fn sample_move(&self, _: &Board, rng: &mut Rng) -> Option<Spin> {
        Some(self.random_spin(rng))
    }

    fn show_position(&self, board: &Board) -> String {
        show_board(self.size, board)
    }

    fn show_move(&self, spin: &Spin) -> String {
        spin.to_string()
    }

    fn parse_position(&self, text: &str) -> Result<Board, Stop> {
        read_board_of(self.size, text).map_err(Stop::bad_input)
    }

    fn parse_move(&self, _: &Board, text: &str) -> Result<Spin, Stop> {
        read_spin(text).map_err(Stop::bad_input)
    }

    fn scene(&self, board: &Board) -> Option<Scene> {
        Some(scene::position(self.size, board))
    }

    fn frames(&self, board: &Board, spin: &Spin) -> Vec<Scene> {
        scene::round(self.size, board, *spin)
    }

    fn select(&self, board: &Board, cells: &[usize]) -> Option<Spin> {
        let (&one, &other) = cells.first().zip(cells.last())?;
        (one.max(other) < board.len()).then(|| Spin::of_cells(self.size, one, other))
    }
}
