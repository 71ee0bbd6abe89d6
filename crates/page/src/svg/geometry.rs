//! Where a scene's cells stand, and how much room each has.

use std::f64::consts::TAU;

use outwit_registry::{Layout, Scene, Shape};

/// The distance between the centres of neighbouring cells.
pub(super) const PITCH: f64 = 64.0;
pub(super) const MARGIN: f64 = 6.0;
/// From the centre of a hexagon to a corner.
pub(super) const HEX_RADIUS: f64 = 37.0;
/// The room for a region's line, and above that for its label, where there is no grid.
pub(super) const REGION_PADDING: f64 = 6.0;
pub(super) const REGION_HEADING: f64 = 22.0;
pub(super) const COUNTER_HEIGHT: f64 = 34.0;
const NARROWEST_COUNTER: f64 = 270.0;
const ON_A_PEG: Point = (156.0, 28.0);
const IN_A_PILE: Point = (280.0, 32.0);
const PLATE: f64 = 18.0;

/// Across, and down.
pub(super) type Point = (f64, f64);

/// Where a scene's cells stand.
pub(crate) struct Geometry {
    pub(crate) width: f64,
    pub(crate) height: f64,
    /// Of each cell. That of an edge is halfway along it.
    pub(super) centres: Vec<Point>,
    /// The width and the height of a cell.
    pub(super) room: Point,
}

pub(super) fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// The top left and the bottom right corner of the box round some points.
pub(super) fn bounds(points: impl Iterator<Item = Point>) -> Option<[Point; 2]> {
    points.map(|point| [point; 2]).reduce(|[least, most], [(x, y), _]| {
        [(least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y))]
    })
}

impl Geometry {
    pub(crate) fn of(scene: &Scene) -> Self {
        let nodes = scene.nodes().len();
        let mut geometry = match scene.layout {
            Layout::Grid(cols) => Self::rows(nodes, cols, (PITCH, PITCH)),
            // A peg stands a little above its highest piece.
            Layout::Stacks(cols) => {
                Self::rows(nodes, cols, ON_A_PEG).padded((0.0, 12.0), (0.0, 0.0))
            }
            Layout::Pile(_) => Self::rows(nodes, 1, IN_A_PILE).padded((0.0, 0.0), (0.0, PLATE)),
            Layout::Hex(cols) => Self::hexagons(scene, cols),
            Layout::Graph(_) => Self::graph(scene),
            _ => Self::ring(nodes),
        };
        if !scene.counters.is_empty() {
            let aside = (NARROWEST_COUNTER - geometry.width).max(0.0) / 2.0;
            let below = COUNTER_HEIGHT * scene.counters.len() as f64;
            geometry = geometry.padded((aside, 0.0), (aside, below));
        }
        for edge in &scene.cells[nodes..] {
            let [from, to] = geometry.ends(edge.ends).unwrap_or_default();
            geometry.centres.push((rounded((from.0 + to.0) / 2.0), rounded((from.1 + to.1) / 2.0)));
        }
        geometry
    }

    /// The centres of two cells, if the scene has both.
    pub(super) fn ends(&self, cells: Option<(usize, usize)>) -> Option<[Point; 2]> {
        let (from, to) = cells?;
        Some([*self.centres.get(from)?, *self.centres.get(to)?])
    }

    fn rows(cells: usize, cols: usize, room: Point) -> Self {
        let at = |index: usize, pitch: f64| MARGIN + pitch * (index as f64 + 0.5);
        Self {
            width: 2.0 * MARGIN + room.0 * cols as f64,
            height: 2.0 * MARGIN + room.1 * cells.div_ceil(cols) as f64,
            centres: (0..cells).map(|it| (at(it % cols, room.0), at(it / cols, room.1))).collect(),
            room,
        }
    }

    fn hexagons(scene: &Scene, cols: usize) -> Self {
        let at = |cell: usize| {
            let (row, col) = ((cell / cols) as f64, (cell % cols) as f64);
            (PITCH * (col + row / 2.0), HEX_RADIUS * 1.5 * row)
        };
        // Holes take no room at the edges, so that a triangle stands in the middle.
        let cells = 0..scene.nodes().len();
        let drawn = cells.clone().filter(|&cell| scene.cells[cell].shape != Shape::Hole);
        Self::framing(bounds(drawn.map(at)), cells.map(at), HEX_RADIUS)
    }

    fn graph(scene: &Scene) -> Self {
        let at = |cell: usize| {
            let (x, y) = scene.places.get(cell).copied().unwrap_or_default();
            (f64::from(x) * PITCH / 100.0, f64::from(y) * PITCH / 100.0)
        };
        let centres = (0..scene.nodes().len()).map(at);
        let geometry = Self::framing(bounds(centres.clone()), centres, PITCH / 2.0);
        let aside = if scene.regions.is_empty() { 0.0 } else { REGION_PADDING };
        let has_labels = scene.regions.iter().any(|region| !region.label.is_empty());
        let above = if has_labels { REGION_HEADING } else { 0.0 };
        geometry.padded((aside, aside + above), (aside, aside))
    }

    /// Moves centres to where those within the bounds just fit. A cell reaches so far up and down.
    fn framing(
        bounds: Option<[Point; 2]>,
        centres: impl Iterator<Item = Point>,
        reach: f64,
    ) -> Self {
        let [(left, top), (right, bottom)] = bounds.unwrap_or_default();
        let centres = centres.map(|(x, y)| (x - left, y - top)).collect();
        let tight =
            Self { width: right - left, height: bottom - top, centres, room: (PITCH, PITCH) };
        let margins = (MARGIN + PITCH / 2.0, MARGIN + reach);
        tight.padded(margins, margins)
    }

    fn ring(cells: usize) -> Self {
        let radius = (PITCH * 1.2 * cells as f64 / TAU).max(PITCH * 1.1);
        let middle = rounded(radius + PITCH * 0.95 + MARGIN);
        let centre = |cell: usize| {
            let (sin, cos) = (TAU * cell as f64 / cells as f64).sin_cos();
            (rounded(middle + radius * sin), rounded(middle - radius * cos))
        };
        let centres = (0..cells).map(centre).collect();
        Self { width: 2.0 * middle, height: 2.0 * middle, centres, room: (PITCH, PITCH) }
    }

    fn padded(self, (left, top): Point, (right, bottom): Point) -> Self {
        let moved = |(x, y): Point| (rounded(x + left), rounded(y + top));
        Self {
            width: rounded(left + self.width + right),
            height: rounded(top + self.height + bottom),
            centres: self.centres.into_iter().map(moved).collect(),
            room: self.room,
        }
    }
}
