//! The tray's geometry, and the two facts that follow from it.
//!
//! A move carries one tile one step, so no solution is shorter than the sum of the tiles' distances
//! from home. A move also swaps two things and carries the gap one step, so the parity of the
//! permutation plus the gap's distance from home never changes. It is even when the board is solved.

use std::array;

use crate::board::{Board, GAP, MAX_SQUARES, Tile};

pub(crate) struct Tray {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) solved: Board,
    /// How many steps apart two squares are.
    distance: [[u8; MAX_SQUARES]; MAX_SQUARES],
    neighbours: Vec<Vec<usize>>,
}

impl Tray {
    pub(crate) fn fits(rows: usize, cols: usize) -> bool {
        rows.min(cols) >= 2 && rows.saturating_mul(cols) <= MAX_SQUARES
    }

    /// A tray of a size that [`fits`](Self::fits).
    pub(crate) fn new(rows: usize, cols: usize) -> Self {
        let squares = rows * cols;
        let steps =
            |a: usize, b: usize| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols);
        let beside = |a| (0..squares).filter(|&b| steps(a, b) == 1).collect();
        Self {
            rows,
            cols,
            solved: Board::new(&(1..squares as Tile).collect::<Vec<_>>()),
            distance: array::from_fn(|a| array::from_fn(|b| steps(a, b) as u8)),
            neighbours: (0..squares).map(beside).collect(),
        }
    }

    pub(crate) fn squares(&self) -> usize {
        self.rows * self.cols
    }

    /// How many boards there are, solvable or not.
    pub(crate) fn boards(&self) -> u64 {
        (1..=self.squares() as u64).product()
    }

    pub(crate) fn tiles(&self, board: Board) -> impl Iterator<Item = Tile> {
        (0..self.squares()).map(move |square| board.tile(square))
    }

    pub(crate) fn tiles_by_gap(&self, board: Board) -> impl Iterator<Item = Tile> {
        self.neighbours[board.square(GAP)].iter().map(move |&square| board.tile(square))
    }

    pub(crate) fn manhattan(&self, board: Board) -> u32 {
        let tiles = self.tiles(board).enumerate().filter(|&(_, tile)| tile != GAP);
        tiles.map(|(square, tile)| u32::from(self.distance[square][self.home(tile)])).sum()
    }

    /// Whether the board has the parity of the solved one.
    pub(crate) fn is_even(&self, board: Board) -> bool {
        let (mut homes_seen, mut inversions) = (0u32, 0);
        for home in self.tiles(board).map(|tile| self.home(tile)) {
            inversions += (homes_seen >> home).count_ones();
            homes_seen |= 1 << home;
        }
        let gap_distance = self.distance[board.square(GAP)][self.home(GAP)];
        (inversions + u32::from(gap_distance)).is_multiple_of(2)
    }

    fn home(&self, tile: Tile) -> usize {
        if tile == GAP { self.squares() - 1 } else { usize::from(tile) - 1 }
    }
}
