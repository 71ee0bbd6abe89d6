//! The keypad, with the legal keys highlighted and the sum beneath it.

use std::cmp::Ordering;

use outwit_registry::prelude::*;

use crate::keypad::{KeySet, Keypad};
use crate::position::Position;

pub(crate) fn draw(keypad: &Keypad, legal: KeySet, position: &Position, limit: u64) -> Scene {
    const YELLOW: u8 = 3;
    let &Position { sum, last } = position;
    let is_legal = |key| keypad.rank(key).is_some_and(|rank| legal.contains(rank));
    let cells = keypad.grid().map(|place| match place {
        Some(key) if last == Some(key) => Cell::tile(key).colour(YELLOW).means(key),
        Some(key) => Cell::tile(key).highlighted(is_legal(key)).means(key),
        None => Cell::new(Shape::Hole),
    });
    let caption = match sum.cmp(&limit) {
        Ordering::Less => format!("sum {sum} of {limit}"),
        Ordering::Equal => format!("sum {sum}, the limit"),
        Ordering::Greater => format!("sum {sum}, past {limit}"),
    };
    let prompt = match last {
        Some(key) => format!("Press a key in the row or the column of the last one, {key}."),
        None => "Press any key.".into(),
    };
    Scene::grid(keypad.width(), cells).caption(caption).prompt(prompt)
}
