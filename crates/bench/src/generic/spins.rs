//! Spinpossible on up to eight tiles, a byte each, in one word: a move function so cheap that what
//! is measured is the search.

use std::ops::Range;

use outwit_registry::Solitaire;

const UPSIDE_DOWN: u8 = 8;

pub(super) struct Spins {
    tiles: usize,
    is_ranked: bool,
    /// For each spin, the cell that each tile comes from, and the tiles that it turns over.
    spins: Vec<([u8; 8], u64)>,
}

impl Spins {
    pub(super) fn new(rows: usize, cols: usize, is_ranked: bool) -> Self {
        let spans = |size: usize| {
            (0..size).flat_map(move |first| (first..size).map(move |last| (first, last)))
        };
        let spin = |(top, bottom): (usize, usize), (left, right): (usize, usize)| {
            let (mut sources, mut turned) = (std::array::from_fn(|cell| cell as u8), [0; 8]);
            for (row, col) in
                (top..=bottom).flat_map(|row| (left..=right).map(move |col| (row, col)))
            {
                sources[row * cols + col] =
                    ((top + bottom - row) * cols + left + right - col) as u8;
                turned[row * cols + col] = UPSIDE_DOWN;
            }
            (sources, u64::from_le_bytes(turned))
        };
        let spins = spans(rows)
            .flat_map(|down| spans(cols).map(move |across| spin(down, across)))
            .collect();
        Self { tiles: rows * cols, is_ranked, spins }
    }

    pub(super) fn solved(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|cell| cell as u8))
    }

    pub(super) fn spins(&self) -> Range<usize> {
        0..self.spins.len()
    }
}

impl Solitaire for Spins {
    type Position = u64;
    type Move = usize;

    fn starts(&self) -> impl Iterator<Item = u64> {
        self.goals()
    }

    fn moves(&self, _: &u64) -> impl Iterator<Item = usize> {
        self.spins()
    }

    #[inline]
    fn play(&self, board: &u64, spin: &usize) -> u64 {
        let ((sources, turned), tiles) = (&self.spins[*spin], board.to_le_bytes());
        u64::from_le_bytes(sources.map(|source| tiles[usize::from(source % 8)])) ^ turned
    }

    fn is_solved(&self, board: &u64) -> bool {
        *board == self.solved()
    }

    fn goals(&self) -> impl Iterator<Item = u64> {
        [self.solved()].into_iter()
    }

    fn ranks(&self) -> Option<u64> {
        self.is_ranked.then(|| (1..=self.tiles as u64).map(|choices| 2 * choices).product())
    }

    /// Each cell is a digit: which of the tiles still unplaced it holds, and which way up.
    fn rank(&self, board: &u64) -> u64 {
        let mut unplaced = (1u32 << self.tiles) - 1;
        board.to_le_bytes()[..self.tiles].iter().zip((1..=self.tiles as u64).rev()).fold(
            0,
            |rank, (tile, choices)| {
                let bit = 1 << (tile % UPSIDE_DOWN);
                unplaced ^= bit;
                (rank * choices + u64::from((unplaced & (bit - 1)).count_ones())) * 2
                    + u64::from(tile / UPSIDE_DOWN)
            },
        )
    }

    fn unrank(&self, mut rank: u64) -> Option<u64> {
        let mut tiles = self.solved().to_le_bytes();
        let mut digits = [0; 8];
        for (cell, choices) in (0..self.tiles).rev().zip(1..) {
            (digits[cell], rank) = (rank % (2 * choices), rank / (2 * choices));
        }
        for cell in 0..self.tiles {
            tiles[cell..=cell + digits[cell] as usize / 2].rotate_right(1);
            tiles[cell] |= digits[cell] as u8 % 2 * UPSIDE_DOWN;
        }
        Some(u64::from_le_bytes(tiles))
    }
}
