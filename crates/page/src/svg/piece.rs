//! The pieces of a scene, each drawn round the origin.

use itertools::Itertools;
use maud::{Markup, html};
use outwit_registry::{Cell, Layout, Scene, Shape};

use super::colour::Colour;
use super::geometry::{Geometry, PITCH, Point, rounded};

/// The side of a tile.
const TILE: f64 = 52.0;
const GLASS: &str =
    "M-16 -23H16C16 -6 11 3 2.5 5V17L12 20V23H-12V20L-2.5 17V5C-11 3 -16 -6 -16 -23Z";

/// Gives shapes the cell's own colour, or else one of the page's.
fn coloured(cell: &Cell, shapes: Markup) -> Markup {
    let is_pebble = cell.shape == Shape::Disc && cell.label.is_empty();
    html! {
        @match Colour::of(cell) {
            Some(colour) => g.body fill=(colour) stroke=(colour.darker()) { (shapes) },
            None if is_pebble => g.body.pebble { (shapes) },
            None if cell.upside_down => g.body.turned { (shapes) },
            None if cell.shape == Shape::Die => g.body.blank { (shapes) },
            None => g.body.upright { (shapes) },
        }
    }
}

/// `room` is the most that the letters may be high, and how wide they may be in all.
fn label(cell: &Cell, (width, height): (usize, usize)) -> Markup {
    let size = (width / cell.label.chars().count().max(1)).clamp(8, height);
    let ink = Colour::of(cell).filter(|_| cell.shape != Shape::Empty).map(Colour::ink);
    html! {
        @if !cell.label.is_empty() {
            text.label.inked[ink.is_none()] fill=[ink] font-size=(size) dy="0.35em" { (cell.label) }
        }
    }
}

pub(super) fn piece(cell: &Cell, layout: Layout, room: Point) -> Markup {
    if matches!(layout, Layout::Stacks(_) | Layout::Pile(_)) && cell.outline.is_none() {
        return slab(cell, room);
    }
    let turned = cell.upside_down.then(|| "rotate(180)".to_owned());
    let scaled = (cell.size != 100).then(|| format!("scale({})", f64::from(cell.size) / 100.0));
    let pose = Some(turned.into_iter().chain(scaled).join(" ")).filter(|pose| !pose.is_empty());
    html! { g transform=[pose] { (face(cell, layout)) } }
}

fn face(cell: &Cell, layout: Layout) -> Markup {
    let label = label(cell, (66, 28));
    if let Some(outline) = &cell.outline {
        return html! { (coloured(cell, html! { path d=(outline) {} })) (label) };
    }
    let tile =
        || coloured(cell, html! { rect x="-26" y="-26" width=(TILE) height=(TILE) rx="8" {} });
    let is_small = cell.label.is_empty() && Colour::of(cell).is_none();
    html! {
        @match cell.shape {
            _ if cell.joined.is_some() && matches!(layout, Layout::Grid(_)) => (label),
            Shape::Glass if cell.label == "?" => { circle.covered r="23" {} (label) }
            Shape::Glass => {
                (coloured(cell, html! { path d=(GLASS) {} }))
                path.shine d="M-10 -18C-10 -10 -8 -5 -5 -2" {}
            }
            // The bar tells a 6 from an upside-down 9.
            Shape::Tile => { (tile()) (label) @if cell.upside_down { path.bar d="M-12 17H12" {} } }
            Shape::Die => { (tile()) (pips(cell).unwrap_or(label)) }
            Shape::Disc => { (coloured(cell, html! { circle r=(if is_small { 15 } else { 22 }) {} })) (label) }
            Shape::Edge if !cell.label.is_empty() => {
                g transform="scale(0.6)" { circle.covered r="24" {} (self::label(&Cell::text(&cell.label), (66, 28))) }
            }
            _ => (label),
        }
    }
}

fn pips(die: &Cell) -> Option<Markup> {
    let number: u8 = die.label.parse().ok().filter(|number| (1..=6).contains(number))?;
    let pairs = [(-13, 13), (13, 13), (13, 0)].into_iter().take((number / 2).into());
    let middle = (number % 2 == 1).then_some((0, 0));
    let ink = Colour::of(die).map(Colour::ink);
    Some(html! {
        @for (x, y) in pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain(middle) {
            circle.inked[ink.is_none()] fill=[ink] cx=(x) cy=(y) r="4.5" {}
        }
    })
}

/// A flat piece, seen from the side. Only its width has a size, and its label stays upright.
fn slab(cell: &Cell, (room, height): Point) -> Markup {
    let width = rounded(room * (f64::from(cell.size) - 25.0).clamp(15.0, 92.0) / 96.0);
    let (left, top, under) = (-width / 2.0, 1.0 - height / 2.0, height / 2.0 - 4.0);
    html! {
        @if cell.shape != Shape::Empty {
            (coloured(cell, html! { rect x=(left) y=(top) width=(width) height=(height - 2.0) rx=(-top - 2.0) {} }))
            @if cell.dark {
                path.crust d={ "M" (left + 10.0) " " (if cell.upside_down { -under } else { under }) "H" (-left - 10.0) } {}
            }
        }
        (label(cell, (width as usize, 18)))
    }
}

/// The pieces that span cells of a grid. Each is made of blocks that overlap: first all are drawn
/// with a thick line, and then again with none, which leaves only the line round the whole.
pub(super) fn spanning(scene: &Scene, geometry: &Geometry) -> Markup {
    let (Layout::Grid(cols), cells) = (scene.layout, scene.nodes()) else { return html! {} };
    let blocks = |first: usize| {
        let is_joined =
            move |at: usize| cells.get(at).is_some_and(|it| it.joined == cells[first].joined);
        let (right, down) =
            (first % cols + 1 < cols && is_joined(first + 1), is_joined(first + cols));
        let is_square = right && down && is_joined(first + cols + 1);
        let (x, y) = geometry.centres[first];
        let side = |is_long: bool| if is_long { TILE + PITCH } else { TILE };
        html! {
            @for (wide, tall) in [(right, is_square), (is_square, down)].into_iter().dedup() {
                rect x=(x - TILE / 2.0) y=(y - TILE / 2.0) width=(side(wide)) height=(side(tall)) rx="8" {}
            }
        }
    };
    let parts = || cells.iter().enumerate().filter(|(_, cell)| cell.joined.is_some());
    html! {
        @for class in ["edged", "filled"] {
            @for (index, cell) in parts() { (coloured(cell, html! { g class=(class) { (blocks(index)) } })) }
        }
    }
}
