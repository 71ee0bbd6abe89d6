//! The pictures. A weighing is picked on a balance that holds every coin on each pan, and the fake
//! is named on tiles beneath it.

use std::cmp::Ordering;
use std::iter::repeat_with;

use outwit_registry::prelude::*;

use crate::weighing::{Fake, Weighing, each, gather};

const GOLD: u32 = 0xf2c94c;
const BRASS: u32 = 0xb9a06a;

/// What picking a cell adds to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    Left(u8),
    Right(u8),
    Verdict(Fake),
}

fn coin(coin: u8) -> Cell {
    Cell::disc(coin + 1).paint(GOLD)
}

/// How many coins lie side by side on a pan that holds so many.
fn pan_width(coins: usize) -> usize {
    (3 * coins / 2).isqrt().max(2)
}

/// The coins of two pans, and then the balance. Its foot stands at the origin.
fn balance(pans: [Vec<Cell>; 2], tilt: Ordering) -> Vec<(f64, f64, Cell)> {
    let cols = pan_width(pans[0].len());
    let (arm, height) = (cols as f64 / 2.0 + 0.7, pans[0].len().div_ceil(cols) as f64 + 1.0);
    let (pivot, dip) = (-height - 0.9, 0.4 * f64::from(tilt as i8));
    let ends = [(-arm, pivot + dip), (arm, pivot - dip)];
    let mut cells = Vec::new();
    for (pan, (x, y)) in pans.into_iter().zip(ends) {
        for (level, row) in pan.chunks(cols).enumerate() {
            let left = x - (row.len() - 1) as f64 / 2.0;
            let at = |col: usize| (left + col as f64, y + height - 0.4 - 0.9 * level as f64);
            cells
                .extend(row.iter().enumerate().map(|(col, it)| (at(col).0, at(col).1, it.clone())));
        }
    }
    // An outline is drawn in 64ths of a cell.
    let [reach, drop, top] = [cols as f64 / 2.0 + 0.3, height, pivot].map(|it| (64.0 * it).round());
    let [(x1, y1), (x2, y2)] = ends.map(|(x, y)| ((64.0 * x).round(), (64.0 * y).round()));
    let pan = |x: f64, y: f64| {
        let (left, right, rim) = (x - reach, x + reach, y + drop);
        format!(
            "M{x} {y}L{left} {rim}M{x} {y}L{right} {rim}M{left} {rim}H{right}l-20 14H{}z",
            left + 20.0
        )
    };
    let frame =
        format!("M-6 {top}h12V-12h50v12H-56v-12H-6zM{x1} {y1}L{x2} {y2}v-10L{x1} {}z", y1 - 10.0);
    let scenery = || Cell::new(Shape::Hole);
    cells.push((0.0, 0.0, scenery().outline(frame + &pan(x1, y1) + &pan(x2, y2)).paint(BRASS)));
    cells.extend([-1.0, 1.0].map(|side| (side * (2.0 * arm - 0.9), pivot - 0.1, scenery())));
    cells
}

pub(crate) fn choices(coins: u8, direction: bool) -> Scene {
    let pan = |part: fn(u8) -> Part| (0..coins).map(|it| coin(it).means(part(it))).collect();
    let mut cells = balance([pan(Part::Left), pan(Part::Right)], Ordering::Equal);
    let (cols, mut top) = ((2 * pan_width(coins.into()) + 4).min(coins.into()), 1.2);
    let mut regions = Vec::new();
    let verdicts = [(true, "It is heavy"), (false, "It is light")];
    for &(is_heavy, name) in if direction { &verdicts[..] } else { &[(true, "It is")] } {
        regions.push((name, cells.len()..cells.len() + usize::from(coins)));
        for coin in 0..coins {
            let (row, col) = (usize::from(coin) / cols, usize::from(coin) % cols);
            let tile = Cell::tile(coin + 1).means(Part::Verdict(Fake { coin, is_heavy }));
            cells.push((col as f64 - (cols - 1) as f64 / 2.0, top + row as f64, tile));
        }
        top += usize::from(coins).div_ceil(cols) as f64 + 0.7;
    }
    let scene = Scene::graph(cells).backdrop(Backdrop::Bare).gesture(Gesture::Pick(1));
    regions
        .into_iter()
        .fold(scene, |scene, (name, cells)| scene.region(name, cells))
        .prompt("Pick the coins for each pan, or one tile to name the fake, and then play.")
        .combine(said)
        .split(parts)
        .unprinted()
}

fn said(parts: &[Part]) -> Option<Say<Weighing, Fake>> {
    let pan = |part: fn(u8) -> Part| gather((0..128).filter(|&coin| parts.contains(&part(coin))));
    match *parts {
        [Part::Verdict(fake)] => Some(Say::Verdict(fake)),
        // Parts arrive in the order of their cells, so a verdict would be last.
        [.., Part::Left(_) | Part::Right(_)] => {
            Some(Say::Question(Weighing { left: pan(Part::Left), right: pan(Part::Right) }))
        }
        _ => None,
    }
}

fn parts(said: &Say<Weighing, Fake>) -> Vec<Part> {
    match *said {
        Say::Verdict(fake) => vec![Part::Verdict(fake)],
        Say::Question(Weighing { left, right }) => {
            each(left).map(Part::Left).chain(each(right).map(Part::Right)).collect()
        }
    }
}

/// Text shows the pans with the sign that compares their weights between them.
pub(crate) fn weighed(Weighing { left, right }: Weighing, tilt: Ordering) -> Scene {
    const WIDEST_PAN: usize = 10;
    let pans = [left, right].map(|pan| each(pan).map(coin).collect::<Vec<_>>());
    let size = pans[0].len().max(1);
    let width = size.min(WIDEST_PAN);
    let part = |pan: usize, row: usize| {
        pans[pan].iter().skip(row * width).cloned().chain(repeat_with(Cell::empty)).take(width)
    };
    let sign = Cell::text(['<', '=', '>'][(tilt as i8 + 1) as usize]);
    let row = |row| part(0, row).chain([sign.clone()]).chain(part(1, row));
    let rows = Scene::rows((0..size.div_ceil(width)).map(row));
    Scene::graph(balance(pans, tilt)).backdrop(Backdrop::Bare).printed_as(rows)
}

/// The coins are shared evenly among as few rows as will hold them.
pub(crate) fn revealed(coins: u8, fake: Fake) -> Scene {
    const WIDEST: u8 = 20;
    let cells = (0..coins).map(|it| coin(it).highlighted(it == fake.coin));
    Scene::grid(coins.div_ceil(coins.div_ceil(WIDEST)).into(), cells)
        .backdrop(Backdrop::Bare)
        .caption(if fake.is_heavy { "heavy" } else { "light" })
}
