//! Pictures of the tray, of what the barman knows of it, and of a round.

use outwit_registry::prelude::*;

use crate::digits::{Digits, symbol};
use crate::group::{Group, Turn};
use crate::params::{Params, Tray};
use crate::polynomial;
use crate::view::View;

pub(crate) fn position(params: &Params, position: &Digits) -> Scene {
    in_brief(ring(params, position).caption(caption(params, position)), wrong(position.weight()))
}

/// Text has the algebra for a caption, and a picture only a few words.
fn in_brief(scene: Scene, words: impl Into<String>) -> Scene {
    scene.clone().caption(words).printed_as(scene)
}

pub(crate) fn view(params: &Params, view: &View) -> Scene {
    let unseen = || Scene::ring(vec![Cell::new(shape(params)).label('?'); params.glasses]);
    let mut scene = match view {
        View::Tray(seen) => position(params, seen),
        View::Nothing => unseen(),
        View::Count(count) => unseen().caption(wrong(*count)),
        View::Parity { odd: true } => unseen().caption("an odd number wrong"),
        View::Parity { odd: false } => unseen().caption("an even number wrong"),
    };
    let prompt = match params.faces {
        2 => "Pick the places to flip. The tray will be turned first.",
        _ => "Click a place once for each step to add. The tray will be turned first.",
    };
    scene.cells =
        scene.cells.into_iter().zip(0usize..).map(|(it, place)| it.means(place)).collect();
    let glasses = params.glasses;
    let flips = move |places: &[usize]| {
        let mut flips = Digits::filled(glasses, 0);
        places.iter().for_each(|&place| flips[place] += 1);
        // To flip nothing is legal, but is seldom meant.
        (!places.is_empty()).then_some(flips)
    };
    let places = |flips: &Digits| {
        let times = flips.iter().enumerate();
        times.flat_map(|(place, &times)| std::iter::repeat_n(place, times as usize)).collect()
    };
    scene.gesture(Gesture::Pick(params.faces - 1)).combine(flips).split(places).prompt(prompt)
}

/// The flips asked for, the tray turned under them, and the result.
pub(crate) fn round(
    params: &Params,
    group: &Group,
    [before, after]: [&Digits; 2],
    flips: &Digits,
    turn: &Turn,
) -> Vec<Scene> {
    let marked = |position: &Digits| {
        let mut scene = ring(params, position);
        for (cell, &flip) in scene.cells.iter_mut().zip(flips.iter()) {
            cell.highlighted = flip != 0;
        }
        scene
    };
    let (mut asked, mut turned) = (marked(before), marked(&turn.carry(before)));
    if polynomial::suits(params) {
        asked.caption = format!("add {}", polynomial::show(flips));
    }
    if polynomial::suits(params) && params.tray == Tray::Rotating && !turn.is_identity() {
        let by = Digits::unit(params.glasses, turn.image(0));
        turned.caption = format!("times {}", polynomial::show(&by));
    }
    let asked = in_brief(asked, "for the marked places");
    let turned =
        in_brief(turned, if turn.is_identity() { "not at all" } else { "under the marks" });
    let mut frames = vec![asked.title("asked")];
    if !group.generators().is_empty() {
        frames.push(turned.title("turned").motion(Motion::Carry(turn.sources())));
    }
    frames.push(position(params, after).title("result"));
    frames
}

fn ring(params: &Params, position: &Digits) -> Scene {
    Scene::ring(position.iter().map(|&digit| match shape(params) {
        Shape::Glass => Cell::new(Shape::Glass).upside_down(digit != 0),
        dial => Cell::new(dial).label(symbol(digit)),
    }))
}

fn shape(params: &Params) -> Shape {
    if params.faces == 2 { Shape::Glass } else { Shape::Disc }
}

fn caption(params: &Params, position: &Digits) -> String {
    let wrong = wrong(position.weight());
    if !polynomial::suits(params) {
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
