//! The board as words of bits.
//!
//! The bits run up each column in turn, with a spare bit on top of each so that no line wraps
//! round. A step along any line is then a shift.

use outwit_registry::Side;
use outwit_registry::kit::{Grid, bits};

/// The squares that each side holds or could yet hold. So a free square is in both words, and a
/// disc that is of no use to its owner may be in neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Board {
    pub(crate) mover: u64,
    pub(crate) other: u64,
}

impl Board {
    pub(crate) fn free(self) -> u64 {
        self.mover & self.other
    }

    pub(crate) fn movers_discs(self) -> u64 {
        self.mover & !self.other
    }

    pub(crate) fn others_discs(self) -> u64 {
        self.other & !self.mover
    }

    /// The lowest free square of each column.
    pub(crate) fn playable(self) -> u64 {
        self.free() & !(self.free() << 1)
    }

    pub(crate) fn after(self, square: u64) -> Self {
        Self { mover: self.other & !square, other: self.mover }
    }
}

/// The shape of the board.
pub(crate) struct Frame {
    pub(crate) grid: Grid,
    pub(crate) squares: u64,
    /// The top row, and every second row below it.
    pub(crate) upper_rows: u64,
    bottom_row: u64,
    /// How many bits a column takes.
    stride: usize,
    /// How many lines of four each bit is in.
    line_counts: [u32; 64],
}

impl Frame {
    pub(crate) fn new(grid: Grid) -> Self {
        let stride = grid.rows + 1;
        let bottom_row: u64 = (0..grid.cols).map(|col| 1 << (col * stride)).sum();
        let squares = (bottom_row << grid.rows) - bottom_row;
        let upper_rows = (0..grid.rows).rev().step_by(2).map(|row| bottom_row << row).sum();
        let mut frame =
            Self { grid, squares, upper_rows, bottom_row, stride, line_counts: [0; 64] };
        for step in frame.steps() {
            for start in bits(line_starts(squares, step)) {
                bits(lines_from(1 << start, step)).for_each(|bit| frame.line_counts[bit] += 1);
            }
        }
        frame
    }

    /// The bit of one of the grid's cells.
    pub(crate) fn square(&self, cell: usize) -> u64 {
        let (row, col) = self.grid.place(cell);
        1 << (col * self.stride + self.grid.rows - 1 - row)
    }

    pub(crate) fn column(&self, col: usize) -> u64 {
        ((1 << self.grid.rows) - 1) << (col * self.stride)
    }

    pub(crate) fn column_of(&self, bit: usize) -> u64 {
        self.column(bit / self.stride)
    }

    /// Each column up to the lowest of these squares in it, or all of it if it has none.
    pub(crate) fn up_to(&self, squares: u64) -> u64 {
        let stops = squares | self.bottom_row << self.grid.rows;
        (stops ^ (stops - self.bottom_row)) & self.squares
    }

    pub(crate) fn side_to_move(&self, board: Board) -> Side {
        let discs = (self.squares & !board.free()).count_ones();
        if discs.is_multiple_of(2) { Side::First } else { Side::Second }
    }

    pub(crate) fn owner(&self, board: Board, square: u64) -> Option<Side> {
        let mover = self.side_to_move(board);
        let discs = [(board.movers_discs(), mover), (board.others_discs(), mover.other())];
        discs.into_iter().find(|(discs, _)| discs & square != 0).map(|(_, side)| side)
    }

    pub(crate) fn mirrored(&self, board: Board) -> Board {
        let last = self.grid.cols - 1;
        (0..self.grid.cols / 2).fold(board, |board, col| {
            let (left, apart) = (self.column(col), (last - 2 * col) * self.stride);
            let swapped = |word: u64| {
                let difference = (word ^ word >> apart) & left;
                word ^ difference ^ difference << apart
            };
            Board { mover: swapped(board.mover), other: swapped(board.other) }
        })
    }

    /// Up, across, and along the two diagonals.
    pub(crate) fn steps(&self) -> [usize; 4] {
        [1, self.stride, self.stride - 1, self.stride + 1]
    }

    /// Gathers squares along each step. A shift by a constant is cheaper, so the usual six rows
    /// have their own copy.
    #[inline(always)]
    fn gather(&self, along: impl Fn(usize) -> u64) -> u64 {
        match self.stride {
            7 => along(1) | along(7) | along(6) | along(8),
            stride => along(1) | along(stride) | along(stride - 1) | along(stride + 1),
        }
    }

    pub(crate) fn lines_through(&self, square: u64) -> u32 {
        self.line_counts[square.trailing_zeros() as usize]
    }

    pub(crate) fn has_line(&self, squares: u64) -> bool {
        self.gather(|step| line_starts(squares, step)) != 0
    }

    /// Those of the squares that lie in a line of four of them.
    pub(crate) fn in_lines(&self, squares: u64) -> u64 {
        self.gather(|step| lines_from(line_starts(squares, step), step))
    }

    /// The squares, free or not, that would make a line with three of these discs.
    pub(crate) fn completing(&self, discs: u64) -> u64 {
        self.gather(|step| {
            let (behind, ahead) = (discs << step, discs >> step);
            let (two_behind, two_ahead) = (behind & behind << step, ahead & ahead >> step);
            match step {
                // No disc lies above a free square.
                1 => two_behind & two_behind << 1,
                _ => {
                    two_behind & (two_behind << step | ahead)
                        | two_ahead & (two_ahead >> step | behind)
                }
            }
        })
    }
}

/// The first square of each line of four of these squares.
pub(crate) fn line_starts(squares: u64, step: usize) -> u64 {
    let pairs = squares & squares >> step;
    pairs & pairs >> (2 * step)
}

pub(crate) fn lines_from(starts: u64, step: usize) -> u64 {
    let pairs = starts | starts << step;
    pairs | pairs << (2 * step)
}
