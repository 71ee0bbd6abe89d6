//! A scene as SVG. Each cell is a group at its centre, which the page's scripts pick and move.

use itertools::Itertools;
use maud::{Markup, html};
use outwit_registry::{Cell, Gesture, Layout, Motion, Scene, Shape, Side};

use super::backdrop::{backdrop, nodes};
use super::geometry::{Geometry, PITCH, rounded};
use super::marks::{arrow, counters, edge, region};
use super::piece::{piece, spanning};

/// How far a page may enlarge a picture.
const LARGEST: f64 = 2.0;

/// A scene that fills the room that it is given.
pub(crate) fn picture(scene: &Scene) -> Markup {
    let Geometry { width, height, .. } = Geometry::of(scene);
    let gesture = scene.gesture.and_then(|gesture| match gesture {
        Gesture::Tap => Some("tap".to_owned()),
        Gesture::Rectangle => Some("rectangle".to_owned()),
        Gesture::Pair => Some("pair".to_owned()),
        Gesture::OnePerRow => Some("rows".to_owned()),
        Gesture::Pick(most) => Some(format!("pick {most}")),
        Gesture::Spell(length) => Some(format!("spell {length}")),
        _ => None,
    });
    let motion = scene.motion.as_ref().and_then(|motion| match motion {
        Motion::Spin(first, last) => Some(format!("spin {first} {last}")),
        Motion::Carry(sources) => Some(format!("carry {}", sources.iter().join(" "))),
        _ => None,
    });
    // The arrow keys go up and down a pile.
    let cols = if let Layout::Pile(_) = scene.layout { Some(1) } else { scene.layout.cols() };
    html! {
        svg.scene viewBox={ "0 0 " (width) " " (height) } width=(rounded(width * LARGEST)) height=(rounded(height * LARGEST))
            role="group" aria-label=(scene.caption)
            data-cols=[cols] data-gesture=[gesture] data-motion=[motion] { (contents(scene)) }
    }
}

/// All else lies under the pieces, so that a moving piece passes over it.
pub(crate) fn contents(scene: &Scene) -> Markup {
    let geometry = Geometry::of(scene);
    let placed = || scene.cells.iter().zip(&geometry.centres).enumerate();
    let piece = |cell| piece(cell, scene.layout, geometry.room);
    html! {
        (backdrop(scene, &geometry))
        @for it in &scene.regions { (region(it, scene, &geometry)) }
        @for (_, (cell, (x, y))) in placed().filter(|(_, (cell, _))| cell.shape == Shape::Hole && cell.outline.is_some()) {
            g transform={ "translate(" (x) " " (y) ")" } aria-hidden="true" { (piece(cell)) }
        }
        (spanning(scene, &geometry))
        @for cell in &scene.cells { @if let Some(ends) = geometry.ends(cell.ends) { (edge(cell, ends)) } }
        (nodes(scene, &geometry))
        @for (index, (cell, (x, y))) in placed().filter(|(_, (cell, _))| cell.shape != Shape::Hole) {
            g.cell.down[cell.upside_down].lit[cell.highlighted] transform={ "translate(" (x) " " (y) ")" }
                data-cell=(index) data-x=(x) data-y=(y) role="img" aria-label=(spoken(scene.layout, index, cell)) {
                (halo(cell, scene.layout, &geometry))
                g.piece { (piece(cell)) @if cell.last { (last_move(cell, &geometry)) } }
            }
        }
        @for &ends in &scene.arrows { @if let Some(ends) = geometry.ends(Some(ends)) { (arrow(ends)) } }
        (counters(&scene.counters, &geometry))
    }
}

/// What takes a click, and is lit up. That of an edge lies along it, and stops short of its ends.
fn halo(cell: &Cell, layout: Layout, geometry: &Geometry) -> Markup {
    let (mut width, mut height, mut turn) = (geometry.room.0 - 4.0, geometry.room.1 - 4.0, None);
    if let Some([from, to]) = geometry.ends(cell.ends) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        (width, height) = (rounded(across.hypot(down) - PITCH * 0.7).max(24.0), 24.0);
        turn = Some(format!("rotate({})", rounded(down.atan2(across).to_degrees())));
    }
    let is_round = matches!(layout, Layout::Ring | Layout::Hex(_) | Layout::Graph(_));
    let corner = if is_round && cell.shape != Shape::Tile { height / 2.0 } else { 11.0 };
    html! { rect.halo x=(-width / 2.0) y=(-height / 2.0) width=(width) height=(height) rx=(corner) transform=[turn] {} }
}

/// A dot: on the middle of a bare piece, and else beside its words.
fn last_move(cell: &Cell, geometry: &Geometry) -> Markup {
    let (width, height) = if cell.label.is_empty() { (20.0, 20.0) } else { geometry.room };
    html! { circle.latest cx=(width / 2.0 - 10.0) cy=(10.0 - height / 2.0) r="5" {} }
}

fn spoken(layout: Layout, index: usize, cell: &Cell) -> String {
    let place = match (cell.ends, layout) {
        (Some((from, to)), _) => format!("from place {} to {}", from + 1, to + 1),
        (_, Layout::Grid(cols) | Layout::Hex(cols) | Layout::Stacks(cols)) => {
            format!("row {}, column {}", index / cols + 1, index % cols + 1)
        }
        _ => format!("place {}", index + 1),
    };
    let shape = format!("{:?}", cell.shape).to_lowercase();
    let marks = [
        (cell.upside_down, ", upside down"),
        (cell.highlighted, ", highlighted"),
        (cell.last, ", the last move"),
        (cell.side == Some(Side::First), ", the first player's"),
        (cell.side == Some(Side::Second), ", the second player's"),
    ];
    let marks = marks.iter().filter(|(is_set, _)| *is_set).map(|(_, words)| words).join("");
    let name = cell.glyph.as_ref().filter(|_| cell.label.is_empty()).unwrap_or(&cell.label);
    format!("{place}: {}{marks}", format!("{shape} {name}").trim_end())
}

#[cfg(test)]
mod tests {
    use outwit_registry::Counter;

    use super::*;

    fn count(scene: &Scene, markup: &str) -> usize {
        picture(scene).into_string().matches(markup).count()
    }

    #[test]
    fn only_an_edge_that_is_a_cell_can_be_picked() {
        let nodes =
            [(0.0, 2.0, Cell::disc('a')), (1.5, 0.0, Cell::empty()), (3.0, 2.0, Cell::die(5))];
        let scene = Scene::graph(nodes)
            .edges([(0, 1), (0, 99)])
            .edges([
                Cell::edge(1, 2).label(7).means(7),
                Cell::edge(0, 2).side(Side::First).last(true),
            ])
            .region("<home>", [0, 2])
            .counter(Counter::new("red", 1).out_of(4));
        assert_eq!((count(&scene, "data-cell="), count(&scene, "class=\"link\"")), (5, 1));
        assert_eq!(count(&scene, "&lt;home&gt;"), 1);
        assert_eq!((count(&scene, "1 of 4"), count(&scene, "r=\"4.5\"")), (1, 5));
    }

    #[test]
    fn a_piece_does_not_reach_round_the_end_of_a_row_and_a_region_has_only_its_border() {
        let pieces =
            [0, 0, 1, 1, 0, 2, 2, 2, 2].map(|it| Cell::tile("").joined(it).colour(it as u8));
        let scene = Scene::grid(3, pieces).region("", [0, 1]);
        // Three pairs stand side by side, and each is drawn twice.
        assert_eq!(count(&scene, "width=\"116\""), 6);
        let border = region(&scene.regions[0], &scene, &Geometry::of(&scene)).into_string();
        assert_eq!(border.matches('M').count(), 6);
    }
}
