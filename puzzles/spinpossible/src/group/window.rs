//! The group of a large board, from that of a small window on it.
//!
//! Suppose that the spins inside a window make every board that their invariants allow. Then they
//! make every even order of each of its orbits, touching nothing else, wherever the window is put.
//! Each spin lies in some window, so each orbit of the board is a union of such orbits that
//! overlap, and their even orders generate all of its own. The same goes for even numbers of flips.
//! What remains is the parities, so the invariants allow nothing that the spins cannot make.

use foldhash::HashSet;
use itertools::iproduct;
use outwit_registry::{Job, Stop};

use super::invariants::Invariants;
use crate::board::Size;
use crate::rules::Spinpossible;

const WINDOW_SIDE: usize = 8;
const WINDOW_TILES: usize = WINDOW_SIDE * WINDOW_SIDE;

/// Smaller orbits have too few even orders for the argument.
const MIN_ORBIT: usize = 5;

/// Whether a window shows that every board that keeps these invariants can be solved.
pub(super) fn shows_enough(
    rules: &Spinpossible,
    whole: &Invariants,
    job: &Job,
) -> Result<bool, Stop> {
    let size = rules.size;
    let rows = size.rows.min(WINDOW_TILES / size.cols.min(WINDOW_SIDE));
    let window = Size::new(rows, size.cols.min(WINDOW_TILES / rows));
    if window == size || !rules.shapes.iter().all(|&shape| window.holds(shape)) {
        return Ok(false);
    }
    let inside = rules.resized(window).map_err(Stop::broken_rules)?;
    let part = inside.group.invariants(&inside, job)?;
    let orbits = part.orbits();
    if orbits.iter().any(|cells| cells.len() < MIN_ORBIT)
        || inside.group.computed_order(&inside, job)? != Some(part.boards())
    {
        return Ok(false);
    }
    let flipped_inside =
        orbits.iter().map(|cells| cells[0]).filter(|&cell| part.turns_freely(cell));
    let shifts = iproduct!(0..=size.rows - window.rows, 0..=size.cols - window.cols);
    let flipped = iproduct!(flipped_inside, shifts).map(|(cell, (down, across))| {
        let (row, col) = window.locate(cell);
        whole.orbit_of((row + down) * size.cols + col + across)
    });
    let flipped: HashSet<usize> = flipped.collect();
    let mut must_flip = (0..size.tiles()).filter(|&cell| whole.turns_freely(cell));
    Ok(must_flip.all(|cell| flipped.contains(&whole.orbit_of(cell))))
}
