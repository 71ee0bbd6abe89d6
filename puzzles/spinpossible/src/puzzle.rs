//! The parameters, and the rules as a solitaire that keeps what the engines work out.

use std::iter;
use std::ops::Deref;

use itertools::{Either, Itertools};
use outwit_registry::Job;
use outwit_registry::kit::{Grid, within};
use outwit_registry::prelude::*;

use crate::board::{Board, MAX_TILES, Spin};
use crate::group::{Group, Reach};
use crate::notation::{read_board, read_shape, read_spin, reader, show_board};
use crate::rules::Rules;
use crate::scene;
use crate::search::Tables;

const USUAL_SIDE: usize = 3;

params! {
    pub(crate) struct Params {
        /// How many rows the board has. It is taken from `board` where that is given.
        pub(crate) rows: Option<usize> = Some(USUAL_SIDE),
        /// How many columns the board has. It is taken from `board` where that is given.
        pub(crate) cols: Option<usize> = Some(USUAL_SIDE),
        /// The board to solve, with rows split by `/` and a minus for an upside-down tile, as in
        /// "-3 6 2 / 4 5 1 / 7 8 9". Without one, every board is a start.
        pub(crate) board: Option<String> = None,
        /// The shapes that may be spun, either way round, as in ["1x2", "2x2"]. Without it, all.
        pub(crate) spins: Option<Vec<String>> = None,
    }
}

impl Params {
    /// Takes the sides that were not given from `board`, or leaves them to a file. A board written
    /// as one row is folded to fit a side that was.
    pub(crate) fn imply_size(&mut self, given: &[&str]) -> Result<(), Stop> {
        let side = |name, side: Option<usize>| side.filter(|_| given.contains(&name));
        let asked = [side("rows", self.rows), side("cols", self.cols)];
        if let Some(text) = &self.board {
            let read = reader(asked).tiles(text).map_err(|why| Stop::bad_param("board", why))?;
            [self.rows, self.cols] = [read.grid.rows, read.grid.cols].map(Some);
        } else if given.contains(&"boards") {
            [self.rows, self.cols] = asked;
        }
        Ok(())
    }
}

pub(crate) struct Spinpossible {
    rules: Rules,
    /// The one start, if there is only one.
    pub(crate) board: Option<Board>,
    /// The rows and columns that a file's boards must have.
    pub(crate) asked: [Option<usize>; 2],
    /// What the engines have worked out so far, kept for the next question.
    pub(crate) group: Group,
    pub(crate) tables: Tables,
}

impl Spinpossible {
    pub(crate) fn new(params: &Params) -> Result<Self, Stop> {
        let side = |name, it: Option<usize>| within(name, it.unwrap_or(USUAL_SIDE), 1..=MAX_TILES);
        let size = Grid::new(side("rows", params.rows)?, side("cols", params.cols)?);
        if size.area() > MAX_TILES {
            let why = format!("a {size} board has more than the limit of {MAX_TILES} tiles");
            return Err(Stop::bad_param("cols", why));
        }
        let board = params.board.as_ref().map(|text| read_board(size, text)).transpose();
        let board = board.map_err(|why| Stop::bad_param("board", why))?;
        let named =
            params.spins.as_ref().map(|it| it.iter().map(|it| read_shape(it)).try_collect());
        let rules = named.transpose().and_then(|named| Rules::new(size, named));
        let rules = rules.map_err(|why| Stop::bad_param("spins", why))?;
        Ok(Self { board, asked: [params.rows, params.cols], ..rules.into() })
    }
}

impl From<Rules> for Spinpossible {
    fn from(rules: Rules) -> Self {
        let (board, asked, group, tables) = Default::default();
        Self { rules, board, asked, group, tables }
    }
}

impl Deref for Spinpossible {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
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
        iter::once(Board::solved(self.size.area()))
    }

    fn ranks(&self) -> Option<u64> {
        let mut choices = (1..=self.size.area() as u64).map(|tiles| 2 * tiles);
        choices.try_fold(1, u64::checked_mul).filter(|_| self.allows_all())
    }

    fn rank(&self, board: &Board) -> u64 {
        board.rank()
    }

    fn unrank(&self, rank: u64) -> Option<Board> {
        Some(Board::of_rank(self.size.area(), rank))
    }

    fn unsolvable(&self, board: &Board) -> Option<&'static str> {
        match self.group.reach(self, &Job::default(), board) {
            Ok(Reach::Unsolvable(theorem)) => Some(theorem),
            _ => None,
        }
    }

    fn check_move(&self, _: &Board, spin: &Spin) -> Result<(), String> {
        self.check(*spin)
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
        read_board(self.size, text).map_err(Stop::bad_input)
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
}
