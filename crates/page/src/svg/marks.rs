//! The lines and the numbers of a scene: edges, arrows, regions and counters.

use itertools::Itertools;
use maud::{Markup, html};
use outwit_registry::{Cell, Counter, Region, Scene, Shape};

use super::backdrop::corners;
use super::colour::Colour;
use super::geometry::{
    COUNTER_HEIGHT, Geometry, MARGIN, Point, REGION_HEADING, REGION_PADDING, bounds, rounded,
};

pub(super) fn closed_path(corners: &[Point]) -> String {
    format!("M{}z", corners.iter().map(|(x, y)| format!("{x} {y}")).join("L"))
}

/// A path along the sides that just so many of these polygons have: 1 for the border, 2 for the rest.
pub(super) fn sides(polygons: impl Iterator<Item = Vec<Point>>, sharing: usize) -> String {
    // In tenths, a corner is the same whichever polygon it was worked out from.
    let tenths = |(x, y): Point| [x, y].map(|at| (at * 10.0).round() as i64);
    let sides = polygons.flat_map(|it| it.into_iter().map(tenths).circular_tuple_windows());
    let sides = sides.map(|(from, to): ([i64; 2], [i64; 2])| [from.min(to), from.max(to)]);
    let point = |at: [i64; 2]| at.iter().map(|&tenths| tenths as f64 / 10.0).join(" ");
    let counted = sides.sorted().dedup_with_count().filter(|&(count, _)| count == sharing);
    counted.map(|(_, [from, to])| format!("M{}L{}", point(from), point(to))).collect()
}

pub(super) fn edge(cell: &Cell, [from, to]: [Point; 2]) -> Markup {
    let path = format!("M{} {}L{} {}", from.0, from.1, to.0, to.1);
    html! {
        @match Colour::of(cell) {
            Some(colour) => path.edge stroke=(colour) d=(path) {},
            None if cell.dark => path.edge.taken d=(path) {},
            None if cell.shape == Shape::Edge => path.edge.open d=(path) {},
            None => path.link d=(path) {},
        }
    }
}

/// An arrow runs a little to the right of the straight line, so that two opposite ones both show.
pub(super) fn arrow([from, to]: [Point; 2]) -> Markup {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    if length == 0.0 {
        return html! { circle.stays cx=(from.0) cy=(from.1) r="22" {} };
    }
    let (x, y) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let point = |along: f64, aside: f64| {
        let (x, y) = (from.0 + x * along - y * aside, from.1 + y * along + x * aside);
        format!("{} {}", rounded(x), rounded(y))
    };
    let (lane, tip) = (7.0, length - 14.0);
    html! {
        path.arrow d={ "M" (point(12.0, lane)) "L" (point(tip - 8.0, lane)) } {}
        path.head d={ "M" (point(tip, lane)) "L" (point(tip - 13.0, lane - 6.5)) "L" (point(tip - 13.0, lane + 6.5)) "Z" } {}
    }
}

/// Among squares or hexagons a region follows their sides. Elsewhere it is a box.
pub(super) fn region(region: &Region, scene: &Scene, geometry: &Geometry) -> Markup {
    let cells = region.cells.iter().sorted().dedup();
    let centres = cells.filter_map(|&cell| geometry.centres.get(cell).copied()).collect_vec();
    let Some([least, most]) = bounds(centres.iter().copied()) else { return html! {} };
    let label = |x: f64, y: f64| {
        html! {
            @if !region.label.is_empty() { text.name x=(rounded(x)) y=(rounded(y)) { (region.label) } }
        }
    };
    let polygons: Option<Vec<_>> = centres.iter().map(|&at| corners(scene.layout, at)).collect();
    if let Some(polygons) = polygons {
        let (x, y) = centres[0];
        return html! { path.border d=(sides(polygons.into_iter(), 1)) {} (label(x - 27.0, y - 17.0)) };
    }
    let [across, down] = [geometry.room.0, geometry.room.1].map(|it| it / 2.0 + REGION_PADDING);
    let heading = if region.label.is_empty() { 0.0 } else { REGION_HEADING };
    let (left, top) = (least.0 - across, least.1 - down - heading);
    html! {
        rect.area x=(rounded(left)) y=(rounded(top)) width=(rounded(most.0 + across - left)) height=(rounded(most.1 + down - top)) rx="12" {}
        (label(left + 12.0, top + 20.0))
    }
}

/// A line for each, along the bottom of the picture.
pub(super) fn counters(counters: &[Counter], geometry: &Geometry) -> Markup {
    let (left, right) = (MARGIN, geometry.width - MARGIN);
    let share = |counter: &Counter| {
        let [value, goal] =
            [&counter.value, counter.goal.as_ref()?].map(|it| it.parse::<f64>().ok());
        Some(value? / goal?).filter(|share| share.is_finite()).map(|share| share.clamp(0.0, 1.0))
    };
    html! {
        @for (index, counter) in counters.iter().enumerate() {
            @let top = geometry.height - COUNTER_HEIGHT * (counters.len() - index) as f64;
            @let colour = counter.side.map(Colour::of_side);
            @if let Some(colour) = colour { circle cx=(left + 7.0) cy=(top + 11.0) r="7" fill=(colour) {} }
            text.counter x=(left + if colour.is_some() { 20.0 } else { 0.0 }) y=(top + 17.0) { (counter.label) }
            text.counter.reading x=(right) y=(top + 17.0) { (counter.reading()) }
            @if let Some(share) = share(counter) {
                rect.track x=(left) y=(top + 22.0) width=(right - left) height="7" rx="3.5" {}
                @if share > 0.0 {
                    rect.share[colour.is_none()] fill=[colour] x=(left) y=(top + 22.0) width=(rounded(share * (right - left))) height="7" rx="3.5" {}
                }
            }
        }
    }
}
