//! `outwit.Scene` as Rust's. The package has checked it already.

use outwit_registry::{Cell, Counter, Gesture, Layout, Motion, Scene, Shape, Side};
use pyo3::prelude::*;

use crate::read::Read;

#[derive(FromPyObject)]
struct GivenScene {
    layout: String,
    cols: usize,
    cells: Vec<GivenCell>,
    arrows: Vec<(usize, usize)>,
    title: String,
    caption: String,
    gesture: Option<GivenGesture>,
    spin: Option<(usize, usize)>,
    carry: Option<Vec<usize>>,
    edges: Vec<GivenCell>,
    regions: Vec<(String, Vec<usize>)>,
    counters: Vec<(String, String)>,
    places: Vec<(f64, f64)>,
}

#[derive(FromPyObject)]
enum GivenGesture {
    Named(String),
    Pick(u32),
    Spell((String, u32)),
}

#[derive(FromPyObject)]
struct GivenCell {
    shape: String,
    label: String,
    upside_down: bool,
    highlighted: bool,
    dark: bool,
    side: Option<String>,
    colour: Option<u8>,
    glyph: Option<String>,
    joined: Option<usize>,
    ends: Option<(usize, usize)>,
}

impl From<GivenCell> for Cell {
    fn from(given: GivenCell) -> Self {
        let mut cell = Self::new(match given.shape.as_str() {
            "glass" => Shape::Glass,
            "disc" => Shape::Disc,
            "empty" => Shape::Empty,
            "hole" => Shape::Hole,
            "die" => Shape::Die,
            "edge" => Shape::Edge,
            _ => Shape::Tile,
        });
        cell.side = given.side.map(|side| if side == "first" { Side::First } else { Side::Second });
        (cell.colour, cell.glyph) = (given.colour, given.glyph);
        (cell.joined, cell.ends) = (given.joined, given.ends);
        let cell = cell.label(given.label).upside_down(given.upside_down);
        cell.highlighted(given.highlighted).dark(given.dark)
    }
}

impl Read for Scene {
    const WANTED: &str = "an outwit.Scene, rows of cells, or a str";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let given: GivenScene = object.extract()?;
        let cells = given.cells.into_iter().map(Cell::from);
        let mut scene = match given.layout.as_str() {
            "ring" => Self::ring(cells),
            "hex" => Self::hex(given.cols, cells),
            "graph" => Self::graph(given.places.iter().zip(cells).map(|(at, it)| (at.0, at.1, it))),
            _ => Self::grid(given.cols, cells),
        };
        if given.layout == "stacks" {
            scene.layout = Layout::Stacks(given.cols.max(1));
        }
        for (label, cells) in given.regions {
            scene = scene.region(label, cells);
        }
        scene.counters.extend(given.counters.iter().map(|(label, it)| Counter::new(label, it)));
        scene.gesture = given.gesture.map(|gesture| match gesture {
            GivenGesture::Named(name) => match name.as_str() {
                "pair" => Gesture::Pair,
                "rectangle" => Gesture::Rectangle,
                "one_per_row" => Gesture::OnePerRow,
                _ => Gesture::Tap,
            },
            GivenGesture::Pick(most) => Gesture::Pick(most),
            GivenGesture::Spell((_, length)) => Gesture::Spell(length),
        });
        let spin = given.spin.map(|(one, other)| Motion::Spin(one, other));
        scene.motion = spin.or(given.carry.map(Motion::Carry));
        Ok(scene.edges(given.edges).arrows(given.arrows).title(given.title).caption(given.caption))
    }
}
