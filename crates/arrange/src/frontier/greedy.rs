//! An order that always takes the variable which widens the frontier least.

use std::collections::BTreeSet;

use super::order::Graph;

pub(super) fn order(graph: &Graph, start: usize) -> Vec<usize> {
    let count = graph.links_of.len();
    let mut left: Vec<_> = graph.links.iter().map(|link| link.variables.len()).collect();
    // For each variable, the links that it would begin less those that it would finish, and when it
    // came next to the frontier. Of equals the oldest goes first.
    let mut ranks: Vec<_> = graph.links_of.iter().map(|it| (it.len() as i64, usize::MAX)).collect();
    let (mut beside, mut is_placed) = (BTreeSet::new(), vec![false; count]);
    let (mut order, mut anywhere) = (Vec::new(), std::iter::once(start).chain(0..count));
    while let Some(variable) =
        beside.pop_first().map(|(_, it)| it).or_else(|| anywhere.find(|&it| !is_placed[it]))
    {
        is_placed[variable] = true;
        order.push(variable);
        for &link in &graph.links_of[variable] {
            let variables = &graph.links[link].variables;
            let is_begun = left[link] == variables.len();
            left[link] -= 1;
            let change = i64::from(is_begun) + i64::from(left[link] == 1);
            if change == 0 {
                continue;
            }
            for &other in variables.iter().filter(|&&it| !is_placed[it]) {
                beside.remove(&(ranks[other], other));
                ranks[other] = (ranks[other].0 - change, ranks[other].1.min(order.len()));
                beside.insert((ranks[other], other));
            }
        }
    }
    order
}
