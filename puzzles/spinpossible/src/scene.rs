//! Pictures of a board and of a spin.

use outwit_registry::kit::Grid;
use outwit_registry::{Cell, Gesture, Motion, Scene};

use crate::board::{Board, Spin};

pub(crate) fn position(size: Grid, board: &Board) -> Scene {
    let spin = move |corners: &[usize]| Some(Spin::of_cells(size, corners[0], corners[1]));
    tiles(size, board).gesture(Gesture::Rectangle).combine(spin).prompt(
        "Drag out a rectangle to spin, or click two corners (one tile twice, to spin it alone).",
    )
}

/// The rectangle picked out, and then the board once it has turned.
pub(crate) fn round(size: Grid, board: &Board, spin: Spin) -> Vec<Scene> {
    let mut before = tiles(size, board).title("spin");
    for cell in spin.cells(size) {
        before.cells[cell].highlighted = true;
    }
    let [first, last] = spin.ends(size);
    let after = tiles(size, &board.spun(size, spin)).title("result");
    vec![before, after.motion(Motion::Spin(first, last))]
}

fn tiles(size: Grid, board: &Board) -> Scene {
    let tiles = board.iter().map(|&tile| Cell::tile(tile.abs()).upside_down(tile < 0));
    Scene::grid(size.cols, tiles.enumerate().map(|(cell, tile)| tile.means(cell)))
}
