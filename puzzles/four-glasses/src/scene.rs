//! The table as a ring of glasses, with those in hand highlighted.

use outwit_registry::prelude::*;

use crate::places::Places;
use crate::rules::Action;
use crate::table::{Sense, Spin, Table};

const BELL: &str = "the bell rings";

pub(crate) fn table(table: Table) -> Scene {
    let scene = ring(table, Places::ALL);
    if table.rings() { scene.caption(BELL) } else { scene }
}

/// The table that a round has left, turning as it did in that round.
pub(crate) fn after(result: Table, spin: Spin) -> Scene {
    let Some(quarters) = spin else { return table(result) };
    let sources = (0..4).map(|place| (place + 4 - quarters) % 4);
    table(result).motion(Motion::Carry(sources.collect()))
}

pub(crate) fn blindfolded(sense: Sense) -> Scene {
    let unseen = || ring(Table { down: Places::NONE, hands: Places::NONE }, Places::NONE);
    let picked = |mut scene: Scene, action: fn(Places) -> Action| {
        scene.cells =
            scene.cells.into_iter().zip(0usize..).map(|(it, place)| it.means(place)).collect();
        scene.gesture(Gesture::Pick(1)).combine(move |places| Places::of(places).map(action))
    };
    match sense {
        Sense::Nothing => picked(unseen(), Action::Feel).caption("pick two glasses to feel"),
        Sense::Touch { hands, down } => picked(ring(Table { down, hands }, hands), Action::Flip)
            .caption("pick either, both or neither to flip"),
        Sense::Bell => unseen().caption(BELL),
    }
}

fn ring(table: Table, known: Places) -> Scene {
    Scene::ring((0..4).map(|place| {
        let glass = Cell::new(Shape::Glass).highlighted(table.hands.contains(place));
        match known.contains(place) {
            true => glass.upside_down(table.down.contains(place)),
            false => glass.label('?'),
        }
    }))
}
