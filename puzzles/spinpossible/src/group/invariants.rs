//! Quick reasons why a board is out of reach, at any size.
//!
//! The spins split the cells, each taken either way up, into orbits that no tile can leave. Within
//! each orbit of cells there are also two parities, of the order and of the tiles upside down. They
//! add up when spins are combined, so a board's parities must be a sum of those of the spins.

use disjoint::DisjointSet;
use foldhash::HashMap;
use itertools::Itertools;
use num_traits::Zero;
use outwit_registry::{BigUint, Job, Stop};

use crate::board::{Board, home, side_of, tile_of};
use crate::rules::Rules;

pub(super) struct Invariants {
    /// The orbit of each [side](side_of) of each cell.
    orbits: Vec<usize>,
    /// A basis of the spins' parities, each vector under its length in bits.
    basis: HashMap<u64, BigUint>,
}

impl Invariants {
    pub(super) fn new(rules: &Rules, job: &Job) -> Result<Self, Stop> {
        let size = rules.size;
        let mut orbits = DisjointSet::with_len(2 * size.area());
        for spin in rules.spins() {
            job.check()?;
            for (cell, opposite) in spin.trades(size) {
                orbits.join(side_of(tile_of(cell)), side_of(-tile_of(opposite)));
            }
        }
        let orbits = (0..orbits.len()).map(|side| orbits.root_of(side)).collect();
        let mut invariants = Self { orbits, basis: HashMap::default() };
        for spin in rules.spins() {
            job.check()?;
            let mut parities = Parities::default();
            for (cell, opposite) in spin.trades(size) {
                parities.note(invariants.orbit_of(cell), cell < opposite, true);
            }
            let rest = invariants.reduce(parities);
            if !rest.is_zero() {
                invariants.basis.insert(rest.bits(), rest);
            }
        }
        Ok(invariants)
    }

    /// Whether each tile is in a cell, and a way up, that spins could take it to.
    pub(super) fn keeps_orbits(&self, board: &Board) -> bool {
        let orbit = |tile| self.orbits[side_of(tile)];
        board.iter().enumerate().all(|(cell, &tile)| orbit(tile) == orbit(tile_of(cell)))
    }

    /// Whether spins could give the parities of a board that keeps the orbits.
    pub(super) fn keeps_parities(&self, board: &Board) -> bool {
        let mut parities = Parities::default();
        let mut sorted = board.clone();
        for cell in 0..board.len() {
            parities.note(self.orbit_of(cell), false, board[cell] < 0);
            while home(sorted[cell]) != cell {
                let there = home(sorted[cell]);
                sorted.swap(cell, there);
                parities.note(self.orbit_of(cell), true, false);
            }
        }
        self.reduce(parities).is_zero()
    }

    /// How many boards keep the orbits and the parities.
    pub(super) fn boards(&self) -> BigUint {
        let even_boards = self.orbits().into_iter().map(|cells| {
            let even_orders: BigUint = (3..=cells.len()).map(BigUint::from).product();
            even_orders << if self.turns_freely(cells[0]) { cells.len() - 1 } else { 0 }
        });
        even_boards.product::<BigUint>() << self.basis.len()
    }

    /// The cells of each orbit, in no fixed order.
    pub(super) fn orbits(&self) -> Vec<Vec<usize>> {
        let cells = 0..self.orbits.len() / 2;
        cells.into_group_map_by(|&cell| self.orbit_of(cell)).into_values().collect()
    }

    /// Whether a tile can come to this cell either way up.
    pub(super) fn turns_freely(&self, cell: usize) -> bool {
        self.orbits[side_of(tile_of(cell))] == self.orbits[side_of(-tile_of(cell))]
    }

    /// The orbit of a cell, signs apart.
    pub(super) fn orbit_of(&self, cell: usize) -> usize {
        self.orbits[side_of(tile_of(cell))].min(self.orbits[side_of(-tile_of(cell))])
    }

    fn reduce(&self, Parities(mut rest): Parities) -> BigUint {
        while let Some(vector) = self.basis.get(&rest.bits()) {
            rest ^= vector;
        }
        rest
    }
}

/// Two bits for each orbit.
#[derive(Default)]
struct Parities(BigUint);

impl Parities {
    fn note(&mut self, orbit: usize, exchange: bool, flip: bool) {
        for (bit, odd) in [(2 * orbit as u64, exchange), (2 * orbit as u64 + 1, flip)] {
            self.0.set_bit(bit, self.0.bit(bit) ^ odd);
        }
    }
}
