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
    if polynomial::suits(rules) {
        asked.caption = format!("add {}", polynomial::show(flips));
    }
    if polynomial::suits(rules) && rules.params.tray == Tray::Rotating && !turn.is_identity() {
        let by = Digits::unit(rules.glasses, turn.image(0));
        turned.caption = format!("times {}", polynomial::show(&by));
    }
    let mut frames = vec![asked.title("asked")];
    if !rules.group.generators().is_empty() {
        frames.push(turned.title("turned").motion(Motion::Carry(turn.sources())));
    }
    frames.push(position(rules, &rules.apply(before, flips, turn)).title("result"));
    frames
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

fn caption(rules: &Barman, position: &Digits) -> String {
    let wrong = wrong(position.weight());
    if !polynomial::suits(rules) {
        return wrong;
    }
    let sum = polynomial::show(position);
    match polynomial::valuation(position) {
        0 => format!("{wrong}: {sum}, not a multiple of 1+X"),
        1 => format!("{wrong}: {sum}, a multiple of 1+X"),
        power => format!("{wrong}: {sum}, a multiple of (1+X)^{power}"),
    }
}

fn wrong(count: usize) -> String {
    if count == 0 { "all right".into() } else { format!("{count} wrong") }
}
