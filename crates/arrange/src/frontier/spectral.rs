//! Draws the constraints in the plane, and sweeps a line across them at many angles.
//!
//! Putting each link, again and again, at the mean of its neighbours leaves the two smoothest
//! eigenvectors. For a board these are its rows and columns, however its parts were listed.

use itertools::Itertools;
use outwit_core::{Job, Rng, Stop};

use super::order::Graph;

/// About how many times a variable's link is visited in smoothing, and in trying the angles.
const VISITS: usize = 4_000_000;

/// Offers each sweep, and gives some variables at the edge of the drawing.
pub(super) fn sweeps(
    graph: &Graph,
    job: &Job,
    offer: &mut dyn FnMut(Vec<usize>) -> Result<(), Stop>,
) -> Result<Vec<usize>, Stop> {
    let visits: usize = graph.links_of.iter().map(Vec::len).sum();
    let mut rng = Rng::new(0);
    let mut random = || graph.links.iter().map(|_| rng.below(1 << 20) as f64).collect_vec();
    let mut axes = [random(), random()];
    for _ in 0..(VISITS / visits).min(10 * graph.links.len()).max(30) {
        job.check()?;
        axes = axes.map(|axis| smoothed(graph, &axis));
        let [x, y] = &mut axes;
        let level = vec![1.0; x.len()];
        remove(graph, x, &level);
        remove(graph, y, &level);
        remove(graph, y, x);
    }
    let steps = (VISITS / visits / 16).clamp(1, 24) as i32;
    let mut corners = Vec::new();
    // Round half of a diamond, which needs no sine.
    for step in -steps..steps {
        let (across, up) = (f64::from(steps - step.abs()), f64::from(step));
        let of_links = axes[0].iter().zip(&axes[1]).map(|(x, y)| across * x + up * y).collect_vec();
        let of_variables = of_variables(graph, &of_links);
        let by_own_place = sorted_by(&of_variables);
        let mut links = vec![0; of_links.len()];
        sorted_by(&of_links).into_iter().enumerate().for_each(|(rank, link)| links[link] = rank);
        let mut by_first_link = by_own_place.clone();
        by_first_link
            .sort_by_cached_key(|&it| graph.links_of[it].iter().map(|&it| links[it]).min());
        if step % steps == 0 {
            corners.extend([by_own_place[0], by_own_place[by_own_place.len() - 1]]);
        }
        offer(by_own_place)?;
        offer(by_first_link)?;
    }
    Ok(corners)
}

fn sorted_by(places: &[f64]) -> Vec<usize> {
    (0..places.len()).sorted_by(|&a, &b| places[a].total_cmp(&places[b])).collect()
}

fn mean(indices: &[usize], places: &[f64]) -> f64 {
    indices.iter().map(|&it| places[it]).sum::<f64>() / indices.len().max(1) as f64
}

fn of_variables(graph: &Graph, of_links: &[f64]) -> Vec<f64> {
    graph.links_of.iter().map(|links| mean(links, of_links)).collect()
}

fn smoothed(graph: &Graph, of_links: &[f64]) -> Vec<f64> {
    let of_variables = of_variables(graph, of_links);
    graph.links.iter().map(|link| mean(&link.variables, &of_variables)).collect()
}

/// Takes out of an axis its part along another, and gives it the length 1.
fn remove(graph: &Graph, axis: &mut [f64], other: &[f64]) {
    let dot = |a: &[f64], b: &[f64]| {
        let terms = graph.links.iter().zip(a).zip(b);
        terms.map(|((link, a), b)| link.variables.len() as f64 * a * b).sum::<f64>()
    };
    let along = dot(axis, other) / dot(other, other).max(f64::MIN_POSITIVE);
    axis.iter_mut().zip(other).for_each(|(it, other)| *it -= along * other);
    let length = dot(axis, axis).sqrt().max(f64::MIN_POSITIVE);
    axis.iter_mut().for_each(|it| *it /= length);
}
