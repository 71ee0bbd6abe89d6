//! Models that are not on the shelf, each written the obvious way.

use outwit_registry::kit::Grid;
use outwit_registry::{Model, Piece, Rng, Square, Turning};

pub(super) fn queens(m: &Model, n: usize) {
    let queens: Vec<_> = (0..n).map(|row| m.unknown(row, 0..n)).collect();
    m.different(&queens);
    for b in 0..n {
        for a in 0..b {
            m.require((queens[a] - queens[b]).abs().ne(b - a));
        }
    }
}

pub(super) fn rectangle(rows: i32, cols: i32) -> Vec<Square> {
    (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).collect()
}

/// The placings and the squares are listed in a shuffled order.
pub(super) fn dominoes(m: &Model, side: i32) {
    let (mut squares, mut rng) = (rectangle(side, side), Rng::new(0));
    let mut placings = Piece::new("", [(0, 0), (0, 1)]).placings(squares.clone(), Turning::Free);
    rng.shuffle(&mut placings);
    rng.shuffle(&mut squares);
    let flags: Vec<_> = (0..placings.len()).map(|index| m.flag(index)).collect();
    for square in squares {
        let covering = flags.iter().zip(&placings).filter(|it| it.1.contains(&square));
        m.require(m.sum(covering.map(|it| it.0)).eq(1));
    }
}

pub(super) fn kings(m: &Model, side: usize) {
    let grid = Grid::new(side, side);
    m.different(grid.cells().map(|pebble| m.unknown(pebble, grid.neighbours(pebble, &Grid::KING))));
}

pub(super) fn golomb(m: &Model, count: usize) {
    let marks: Vec<_> = (0..count).map(|mark| m.unknown(mark, 0..count * count)).collect();
    m.require(marks[0].eq(0));
    for pair in marks.windows(2) {
        m.require(pair[0].lt(pair[1]));
    }
    let pairs = (0..count).flat_map(|near| (near + 1..count).map(move |far| (near, far)));
    m.different(pairs.map(|(near, far)| marks[far] - marks[near]));
    m.minimize(marks[count - 1]);
}
