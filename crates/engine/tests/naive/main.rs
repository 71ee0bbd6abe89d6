//! Each generic engine against something naive, on seeded random game graphs.

mod deductions;
mod duels;
mod hidden;
mod layered;
mod priced;
mod solitaires;

use outwit_core::Rng;

/// Up to `most` different numbers below `nodes`, in a random order.
fn some_nodes(rng: &mut Rng, nodes: usize, most: usize) -> Vec<usize> {
    let mut all: Vec<_> = (0..nodes).collect();
    rng.shuffle(&mut all);
    all.truncate(rng.below(most + 1));
    all
}
