//! The rules, with their hooks and picture.

use outwit_registry::kit::{Symmetry, bits, read_marks};
use outwit_registry::prelude::*;

use crate::board::Board;

pub(crate) struct PegSolitaire {
    board: Board,
    holes: u64,
    /// Where the last peg may stand.
    last_holes: u64,
    jumps: Vec<Jump>,
    symmetries: Vec<Symmetry>,
}

/// The cells that hold a peg, a bit for each.
type Pegs = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Jump {
    from: u8,
    over: u8,
    to: u8,
}

impl PegSolitaire {
    pub(crate) fn new(board: Board) -> Self {
        let (grid, holes) = (board.grid(), board.holes());
        let next = move |cell, step| grid.step(cell, step).filter(|next| holes >> next & 1 == 1);
        let jumps = bits(holes).flat_map(|from| {
            board.steps().iter().filter_map(move |&step| {
                let over = next(from, step)?;
                Some(Jump { from: from as u8, over: over as u8, to: next(over, step)? as u8 })
            })
        });
        let last_holes = if board == Board::English { board.first_hole() } else { holes };
        Self { board, holes, last_holes, jumps: jumps.collect(), symmetries: board.symmetries() }
    }

    /// Reads a mark for each hole. A cross may come as a whole square, with anything in its corners.
    fn read(&self, text: &str) -> Option<Pegs> {
        let area = self.board.grid().area();
        let mut marks = read_marks(text, area).ok()?.concat();
        if self.board == Board::English && marks.len() == area {
            marks = bits(self.holes).map(|cell| marks[cell].clone()).collect();
        }
        let peg =
            ["1", "x", "*", "●", "o"].into_iter().find(|peg| marks.iter().any(|it| it == peg));
        let is_peg = |mark: &String| Some(mark.as_str()) == peg;
        let mut empties = marks.iter().filter(|mark| !is_peg(mark));
        let empty = empties.next().map_or(".", String::as_str);
        let is_clear = matches!(empty, "." | "0" | "o" | "○") && empties.all(|mark| mark == empty);
        let pegs = bits(self.holes).zip(&marks).map(|(cell, mark)| u64::from(is_peg(mark)) << cell);
        (is_clear && marks.len() == bits(self.holes).count()).then(|| pegs.sum())
    }
}

impl Solitaire for PegSolitaire {
    type Position = Pegs;
    type Move = Jump;

    fn starts(&self) -> impl Iterator<Item = Pegs> {
        [self.holes ^ self.board.first_hole()].into_iter()
    }

    fn moves(&self, &pegs: &Pegs) -> impl Iterator<Item = Jump> {
        let is_open =
            move |jump: &Jump| pegs >> jump.from & pegs >> jump.over & !pegs >> jump.to & 1 == 1;
        self.jumps.iter().copied().filter(is_open)
    }

    fn play(&self, pegs: &Pegs, jump: &Jump) -> Pegs {
        pegs ^ (1 << jump.from | 1 << jump.over | 1 << jump.to)
    }

    fn is_solved(&self, pegs: &Pegs) -> bool {
        pegs.is_power_of_two() && pegs & self.last_holes != 0
    }

    fn canonical(&self, pegs: Pegs) -> Pegs {
        self.symmetries.iter().map(|symmetry| symmetry.bits(pegs)).fold(pegs, Pegs::min)
    }

    fn show_position(&self, pegs: &Pegs) -> String {
        let letter = |cell| match (self.holes >> cell & 1, pegs >> cell & 1) {
            (0, _) => ' ',
            (_, 0) => '.',
            _ => 'o',
        };
        self.board.grid().show(letter).replace(' ', "")
    }

    fn show_move(&self, jump: &Jump) -> String {
        format!("{}-{}", self.board.name(jump.from.into()), self.board.name(jump.to.into()))
    }

    fn parse_position(&self, text: &str) -> Result<Pegs, Stop> {
        self.read(text).ok_or_else(|| {
            let (count, start) = (self.holes.count_ones(), self.holes ^ self.board.first_hole());
            let example = self.show_position(&start);
            Stop::bad_input(format!(
                "write `o` or `.`, or 1 or 0, for each of the {count} holes, as {example}"
            ))
        })
    }

    fn scene(&self, pegs: &Pegs) -> Option<Scene> {
        let grid = self.board.grid();
        let cells = grid.cells().map(|cell| match (self.holes >> cell & 1, pegs >> cell & 1) {
            (0, _) => Cell::new(Shape::Hole),
            (_, 0) => Cell::empty().means(cell as u8),
            _ => Cell::new(Shape::Disc).paint(0x2f8f83).means(cell as u8),
        });
        let scene = match self.board {
            Board::English => Scene::grid(grid.cols, cells),
            Board::Triangle => Scene::hex(grid.cols, cells),
        };
        // The hole may be picked before the peg.
        let pegs = *pegs;
        let jump = move |ends: &[u8]| {
            let [from, to] =
                if pegs >> ends[0] & 1 == 1 { [ends[0], ends[1]] } else { [ends[1], ends[0]] };
            Some(Jump { from, over: from.midpoint(to), to })
        };
        let scene = scene.backdrop(Backdrop::Holes(0xd9b684)).gesture(Gesture::Pair).combine(jump);
        Some(scene.prompt("Click a peg and then the hole to jump to, or drag it there."))
    }
}
