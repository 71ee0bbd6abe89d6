//! What lies under the pieces of a scene.

use maud::{Markup, html};
use outwit_registry::{Backdrop, Cell, Layout, Scene, Shape};

use super::colour::Colour;
use super::geometry::{Geometry, HEX_RADIUS, MARGIN, PITCH, Point, bounds, rounded};
use super::marks::{closed_path, sides};

/// How far outside its cell a place's number stands, in a ring.
const NUMBER_OFFSET: f64 = 42.0;

/// The corners of a square or a hexagon, clockwise, if the layout has such.
pub(super) fn corners(layout: Layout, (x, y): Point) -> Option<Vec<Point>> {
    let (half, reach) = (PITCH / 2.0, HEX_RADIUS);
    let offsets: &[Point] = match layout {
        Layout::Grid(_) => &[(-half, -half), (half, -half), (half, half), (-half, half)],
        Layout::Hex(_) => &[
            (0.0, -reach),
            (half, -reach / 2.0),
            (half, reach / 2.0),
            (0.0, reach),
            (-half, reach / 2.0),
            (-half, -reach / 2.0),
        ],
        _ => return None,
    };
    Some(offsets.iter().map(|(across, down)| (rounded(x + across), rounded(y + down))).collect())
}

fn squares<'a>(
    scene: &'a Scene,
    geometry: &'a Geometry,
) -> impl Iterator<Item = (&'a Cell, Point)> {
    let placed = scene.nodes().iter().zip(geometry.centres.iter().copied());
    placed.filter(|(cell, _)| cell.shape != Shape::Hole)
}

/// The pieces that span cells and the edges go on top of this, and the nodes of a graph on those.
pub(super) fn backdrop(scene: &Scene, geometry: &Geometry) -> Markup {
    let outlines = || {
        let outlined = |(cell, centre)| Some((cell, corners(scene.layout, centre)?));
        squares(scene, geometry).filter_map(outlined)
    };
    html! {
        @match (scene.backdrop, scene.layout) {
            (Backdrop::Squares, Layout::Ring) => (tray(scene, geometry)),
            (Backdrop::Squares, Layout::Stacks(cols)) => (pegs(scene, geometry, cols)),
            (Backdrop::Squares, Layout::Pile(_)) => (plate(geometry)),
            (Backdrop::Squares, _) => @for (cell, corners) in outlines() {
                @let path = closed_path(&corners);
                path.square.dark[cell.dark] d=(path) {}
                @if let Some(colour) = Colour::of(cell).filter(|_| cell.shape == Shape::Empty) {
                    path fill=(colour) fill-opacity="0.45" d=(path) {}
                }
            },
            (Backdrop::Lines, _) => path.lines d=(sides(outlines().map(|(_, corners)| corners), 2)) {},
            (Backdrop::Holes(rgb), _) => {
                @let board: String = outlines().map(|(_, corners)| closed_path(&corners)).collect();
                path.board fill=(Colour(rgb)) stroke=(Colour(rgb)) d=(board) {}
                @for (_, (x, y)) in squares(scene, geometry) {
                    circle.hole.sunk[Colour(rgb).is_dark()] cx=(x) cy=(y) r="23" stroke=(Colour(rgb).darker()) {}
                }
            },
            _ => {},
        }
    }
}

/// A round place for each node, where edges meet and there are no squares.
pub(super) fn nodes(scene: &Scene, geometry: &Geometry) -> Markup {
    let has_edges = scene.nodes().len() < scene.cells.len();
    let has_nodes = match scene.layout {
        Layout::Graph(_) => scene.backdrop == Backdrop::Squares,
        Layout::Ring => has_edges,
        _ => false,
    };
    let is_round = |(cell, _): &(&Cell, _)| matches!(cell.shape, Shape::Empty | Shape::Disc);
    html! {
        @for (cell, (x, y)) in squares(scene, geometry).filter(|it| has_nodes && is_round(it)) {
            circle.square.dark[cell.dark] cx=(x) cy=(y) r=(22.0 * f64::from(cell.size) / 100.0) {}
        }
    }
}

fn tray(scene: &Scene, geometry: &Geometry) -> Markup {
    let middle = geometry.width / 2.0;
    html! {
        circle.tray cx=(middle) cy=(middle) r=(middle - MARGIN) {}
        circle.rim cx=(middle) cy=(middle) r=(rounded(middle - 2.0 * MARGIN)) {}
        @for (index, (x, y)) in geometry.centres[..scene.nodes().len()].iter().enumerate() {
            @let outward = 1.0 + NUMBER_OFFSET / (x - middle).hypot(y - middle);
            @let [x, y] = [x, y].map(|at| rounded(middle + (at - middle) * outward));
            text.place x=(x) y=(y) dy="0.35em" aria-hidden="true" { (index + 1) }
        }
    }
}

fn pegs(scene: &Scene, geometry: &Geometry, cols: usize) -> Markup {
    let (centres, (width, height)) = (&geometry.centres[..scene.nodes().len()], geometry.room);
    let [(left, _), (right, base)] = bounds(centres.iter().copied()).unwrap_or_default();
    html! {
        @for (x, _) in centres.iter().take(cols) {
            rect.wood x=(x - 5.0) y=(MARGIN) width="10" height=(base - MARGIN) rx="5" {}
        }
        rect.wood x=(left - width / 2.0) y=(base - height / 2.0) width=(right - left + width) height=(height) rx="5" {}
    }
}

fn plate(geometry: &Geometry) -> Markup {
    let ((x, y), (width, height)) =
        (geometry.centres.last().copied().unwrap_or_default(), geometry.room);
    html! {
        path.plate d={ "M" (x - width / 2.0) " " (y + height / 2.0) "h" (width) "q-14 16 -50 16h" (100.0 - width) "q-36 0 -50 -16z" } {}
    }
}
