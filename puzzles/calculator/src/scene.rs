//! The keypad, with the legal keys highlighted and the sum beneath it.

use outwit_registry::prelude::*;

use crate::rules::{Calculator, Position};

pub(crate) fn draw(rules: &Calculator, position: &Position) -> Scene {
    let keypad = &rules.keypad;
    let legal = rules.legal(position);
    let is_legal = |key| keypad.rank(key).is_some_and(|rank| legal.contains(rank));
    let cells = keypad.grid().map(|place| match place {
        Some(key) => Cell::tile(key).highlighted(is_legal(key)),
        None => Cell::new(Shape::Hole),
    });
    Scene::grid(keypad.width(), cells)
        .caption(format!("sum {} of {}", position.sum, rules.limit))
        .gesture(Gesture::Tap)
}
