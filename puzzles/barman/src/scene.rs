//! Pictures of the tray, of what the barman knows of it, and of a round.

use outwit_registry::Motion;
use outwit_registry::prelude::*;

use crate::digits::{Digits, symbol};
use crate::group::Turn;
use crate::params::Tray;
use crate::polynomial;
use crate::rules::{Barman, View};

pub(crate) fn position(rules: &Barman, position: &Digits) -> Scene {
    ring(rules, position).caption(caption(rules, position))
}

pub(crate) fn view(rules: &Barman, view: &View) -> Scene {
    let unseen = || Scene::ring(vec![Cell::new(shape(rules)).label('?'); rules.glasses]);
    let scene = match view {
        View::Tray(seen) => position(rules, seen),
        View::Nothing => unseen(),
        View::Count(count) => unseen().caption(wrong(*count)),
        View::Parity { odd: true } => unseen().caption("an odd number wrong"),
        View::Parity { odd: false } => unseen().caption("an even number wrong"),
    };
    scene.gesture(Gesture::Pick(u32::from(rules.faces) - 1))
}

/// The flips asked for, the tray turned under them, and the result.
pub(crate) fn round(rules: &Barman, before: &Digits, flips: &Digits, turn: &Turn) -> Vec<Scene> {
    let marked = |position: &Digits| {
        let mut scene = ring(rules, position);
        for (cell, &flip) in scene.cells.iter_mut().zip(flips.iter()) {
            cell.highlighted = flip != 0;
        }
        scene
    };
    let (mut asked, mut turned) = (marked(before), marked(&turn.carry(before)));
    if is_polynomial(rules) {
        asked.caption = format!("add {}", polynomial::show(flips));
    }
    if rules.params.tray == Tray::Rotating && is_polynomial(rules) {
        let by = Digits::unit(rules.glasses, turn.image(0));
        turned.caption = format!("times {}", polynomial::show(&by));
    }
    vec![
        asked.title("asked"),
        turned.title("turned").motion(Motion::Carry(turn.sources())),
        position(rules, &rules.apply(before, flips, turn)).title("result"),
    ]
}

fn ring(rules: &Barman, position: &Digits) -> Scene {
    Scene::ring(position.iter().map(|&digit| match shape(rules) {
        Shape::Glass => Cell::new(Shape::Glass).upside_down(digit != 0),
        dial => Cell::new(dial).label(symbol(digit)),
    }))
}

fn shape(rules: &Barman) -> Shape {
    if rules.faces == 2 { Shape::Glass } else { Shape::Disc }
}

/// Whether the turns keep the power of 1+X in a position, so that it is worth showing.
fn is_polynomial(rules: &Barman) -> bool {
    rules.faces == 2 && matches!(rules.params.tray, Tray::Rotating | Tray::Dihedral)
}

fn caption(rules: &Barman, position: &Digits) -> String {
    let wrong = wrong(position.weight());
    if !is_polynomial(rules) {
        return wrong;
    }
    let (sum, power) = (polynomial::show(position), polynomial::valuation(position));
    format!("{wrong}; (1+X)^{power} divides {sum}")
}

fn wrong(count: usize) -> String {
    if count == 0 { "all right".into() } else { format!("{count} wrong") }
}
