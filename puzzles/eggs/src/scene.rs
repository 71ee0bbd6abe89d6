//! The building, with a window for each floor, and the eggs.

use outwit_registry::prelude::*;

use crate::rules::{Action, Eggs};

const EGG: &str = "M0 -26C12 -26 20 -6 20 6a20 20 0 0 1 -40 0C-20 -6 -12 -26 0 -26z";
const BROKEN_EGG: &str = "M-20 6l7 -9l6 9l7 -9l7 9l6 -9l7 9a20 20 0 0 1 -40 0z";
const SHELL: u32 = 0xfaebd0;
const BRICK: u32 = 0xb9765a;
const WINDOW: u32 = 0xdcecf7;
const SAFE: u32 = 0x9bd99b;
/// A taller building is drawn only to be played on.
const MOST_FLOORS_SHOWN: u16 = 200;

fn carton(rules: &Eggs, left: u8) -> impl Iterator<Item = Cell> {
    let egg = |outline| Cell::new(Shape::Disc).outline(outline).paint(SHELL);
    (0..rules.eggs).map(move |nth| if nth < left { egg(EGG) } else { egg(BROKEN_EGG).glyph('x') })
}

pub(crate) fn eggs(rules: &Eggs, left: u8) -> Scene {
    Scene::rows([carton(rules, left)]).backdrop(Backdrop::Bare)
}

/// One floor to a row would be too tall to see, so the floors rise in rows of this many.
fn width(rules: &Eggs) -> u16 {
    (2 * rules.floors / 3).isqrt().max(1)
}

/// Where a floor's window is. Floor 0 is the door.
fn place(rules: &Eggs, floor: u16) -> (f64, f64) {
    let cols = width(rules);
    match floor.checked_sub(1) {
        Some(above) => (f64::from(above % cols), -f64::from(above / cols + 1)),
        None => (f64::from(cols - 1) / 2.0, 0.0),
    }
}

/// The windows, then the walls, and then the eggs on the roof.
fn building(rules: &Eggs, left: u8, window: impl Fn(u16) -> Cell) -> Vec<(f64, f64, Cell)> {
    let placed = |floor| (place(rules, floor).0, place(rules, floor).1, window(floor));
    let (middle, rows) = (place(rules, 0).0, rules.floors.div_ceil(width(rules)));
    let (half, top) = (32 * width(rules) + 4, 64 * rows + 40);
    let walls = format!("M-{half} 32V-{top}H{half}V32H18V-16H-18V32z");
    let on_roof = |(nth, egg): (u8, Cell)| {
        let aside = 0.7 * (f64::from(nth) - f64::from(rules.eggs - 1) / 2.0);
        (middle + aside, -f64::from(rows) - 1.05, egg)
    };
    (1..=rules.floors)
        .map(placed)
        .chain([(middle, 0.0, Cell::new(Shape::Hole).outline(walls).paint(BRICK))])
        .chain((0..).zip(carton(rules, left)).map(on_roof))
        .collect()
}

pub(crate) fn revealed(rules: &Eggs, left: u8, highest_safe: u16) -> Scene {
    let caption = format!("safe up to floor {highest_safe}");
    let plain = eggs(rules, left).caption(&caption);
    if rules.floors > MOST_FLOORS_SHOWN {
        return plain;
    }
    let window = |floor| Cell::tile(floor).paint(if floor <= highest_safe { SAFE } else { WINDOW });
    let cells = building(rules, left, window);
    Scene::graph(cells).backdrop(Backdrop::Bare).caption(caption).printed_as(plain)
}

/// The floors to drop from, and beside them those to name.
pub(crate) fn choices(rules: &Eggs, left: u8) -> Scene {
    let window = |floor| Cell::tile(floor).paint(WINDOW).means(Action::Drop(floor));
    let mut cells = building(rules, left, window);
    let answers = cells.len()..=cells.len() + usize::from(rules.floors);
    let aside = f64::from(width(rules)).max(0.7 * f64::from(rules.eggs)) + 0.7;
    cells.extend((0..=rules.floors).map(|floor| {
        let (x, y) = place(rules, floor);
        (x + aside, y, Cell::disc(floor).means(Action::Name(floor)))
    }));
    let scene = Scene::graph(cells).backdrop(Backdrop::Bare).region("It is", answers).unprinted();
    scene.prompt("Click a window to drop an egg, or on the right name the highest safe floor.")
}
