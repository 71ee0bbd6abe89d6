//! A board in one word, and its rank among all boards of its size.
//!
//! The rank is the Lehmer code: for each square in turn, how many of the tiles not yet placed are
//! smaller than the one there, read as the digits of a number in a falling base.

pub(crate) const MAX_SQUARES: usize = 16;

/// A tile's number, from 1, or [`GAP`].
pub(crate) type Tile = u8;

pub(crate) const GAP: Tile = 0;

/// The tile on each square in reading order, four bits each from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board(u64);

impl Board {
    pub(crate) fn new(tiles: &[Tile]) -> Self {
        Self(tiles.iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile)))
    }

    pub(crate) fn tile(self, square: usize) -> Tile {
        (self.0 >> (4 * square) & 0xf) as Tile
    }

    /// Where a tile of this board is.
    pub(crate) fn square(self, tile: Tile) -> usize {
        const ONES: u64 = u64::MAX / 0xf;
        // The tile's digit becomes the lowest zero, which is the first to borrow.
        let others = self.0 ^ (ONES * u64::from(tile));
        (others.wrapping_sub(ONES) & !others & ONES << 3).trailing_zeros() as usize / 4
    }

    /// The board with this tile and the gap swapped.
    pub(crate) fn slide(self, tile: Tile) -> Self {
        let on = |square: usize| u64::from(tile) << (4 * square);
        Self(self.0 ^ on(self.square(tile)) ^ on(self.square(GAP)))
    }

    pub(crate) fn rank(self, squares: usize) -> u64 {
        let mut unplaced = u32::MAX;
        (0..squares).fold(0, |rank, square| {
            let bit = 1 << self.tile(square);
            unplaced ^= bit;
            rank * (squares - square) as u64 + u64::from((unplaced & (bit - 1)).count_ones())
        })
    }

    pub(crate) fn unrank(mut rank: u64, squares: usize) -> Self {
        let mut tiles = [GAP; MAX_SQUARES];
        for square in (0..squares).rev() {
            let base = (squares - square) as u64;
            let digit = (rank % base) as Tile;
            rank /= base;
            tiles[square] = digit;
            for later in &mut tiles[square + 1..squares] {
                *later += Tile::from(*later >= digit);
            }
        }
        Self::new(&tiles)
    }
}
