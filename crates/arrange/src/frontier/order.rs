//! Finds an order of the variables in which the frontier stays narrow.
//!
//! It tries the author's order, greedy orders, and straight sweeps across a drawing of the
//! constraints in the plane. It keeps the one with the least sum, over its steps, of 2^width.

use foldhash::HashMap;
use itertools::Itertools;
use outwit_core::Stop;

use super::{greedy, spectral};
use crate::network::{Form, Gate, Sum};
use crate::part::Part;

/// An order that costs less than this is not worth bettering.
const CHEAP: f64 = 20_000.0;
/// Widths are in quarters of a bit.
const BIT: i64 = 4;

/// How the variables of a part, numbered from 0, bear on one another.
pub(super) struct Graph {
    pub(super) links: Vec<Link>,
    /// The links of each variable.
    pub(super) links_of: Vec<Vec<usize>>,
    /// The width of each variable's value.
    widths: Vec<i64>,
}

pub(super) struct Link {
    pub(super) variables: Vec<usize>,
    /// What it adds to the frontier while it is begun and not finished. With none, its variables
    /// stay in the frontier themselves.
    pub(super) width: Option<i64>,
}

fn width_of(values: u64) -> i64 {
    i64::from(u128::from(values.min(1 << 31)).pow(BIT as u32).max(1).ilog2())
}

/// All the variables of the part.
pub(super) fn order(part: &Part, merit: Option<&Sum>) -> Result<Vec<usize>, Stop> {
    let parts = if merit.is_some() { vec![part.clone()] } else { part.split() };
    let mut all = Vec::new();
    for part in parts {
        let graph = Graph::new(&part, merit);
        let given = (0..part.variables.len()).collect_vec();
        let (mut least, mut best) = (graph.cost(&given), given);
        if least > CHEAP && !graph.links.is_empty() {
            let mut offer = |order: Vec<usize>| {
                let cost = graph.cost(&order);
                if cost < least {
                    (least, best) = (cost, order);
                }
                part.job.check()
            };
            let corners = spectral::sweeps(&graph, part.job, &mut offer)?;
            corners.into_iter().try_for_each(|start| offer(greedy::order(&graph, start)))?;
        }
        tracing::debug!("an order of {} variables costs {least:.1e}", best.len());
        all.extend(best.into_iter().map(|it| part.variables[it]));
    }
    Ok(all)
}

impl Graph {
    fn new(part: &Part, merit: Option<&Sum>) -> Self {
        let mut links = Vec::new();
        for constraint in &part.constraints {
            let open = || part.open(constraint).collect_vec();
            match &constraint.form {
                Form::Ban(_) | Form::Chain(_) => {}
                Form::Group(group) => {
                    links.push((part.left(group).map(|it| it.unknown).collect(), Some(BIT)));
                }
                Form::Pair(_) => links.push((open(), None)),
                Form::Range(range) => {
                    let values = range.high.min(range.sum.width - range.low) as u64 + 1;
                    links.push((open(), Some(width_of(values).max(BIT))));
                    links.extend(gate_links(part, &range.below));
                }
                Form::Connected(all) => {
                    let variable = |it: usize| Some(part.network.leaf(all.members[it])?.variable);
                    for (a, others) in all.neighbours.iter().enumerate() {
                        let pair =
                            |&b: &usize| variable(a).into_iter().chain(variable(b)).collect();
                        links.extend(others.iter().filter(|&&b| a < b).map(|b| (pair(b), None)));
                    }
                }
            }
        }
        links.extend(merit.into_iter().flat_map(|sum| gate_links(part, &part.network.below(sum))));
        let numbered = |(variables, width): (Vec<usize>, _)| {
            let numbers = variables.iter().filter_map(|it| part.variables.binary_search(it).ok());
            Link { variables: numbers.sorted_unstable().dedup().collect(), width }
        };
        let links =
            links.into_iter().map(numbered).filter(|it| it.variables.len() > 1).collect_vec();
        let mut links_of = vec![Vec::new(); part.variables.len()];
        for (index, link) in links.iter().enumerate() {
            link.variables.iter().for_each(|&variable| links_of[variable].push(index));
        }
        let widths = part.variables.iter().map(|&it| width_of(part.domains.size(it) as u64));
        Self { links, links_of, widths: widths.collect() }
    }

    fn cost(&self, order: &[usize]) -> f64 {
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &variable)| places[variable] = place);
        let (mut changes, mut needed_until) = (vec![0; order.len()], places.clone());
        for link in &self.links {
            let span = link.variables.iter().map(|&it| places[it]).minmax().into_option();
            let (first, last) = span.unwrap_or_default();
            match link.width {
                Some(width) => {
                    changes[first] += width;
                    changes[last] -= width;
                }
                None => link
                    .variables
                    .iter()
                    .for_each(|&it| needed_until[it] = needed_until[it].max(last)),
            }
        }
        for (variable, &width) in self.widths.iter().enumerate() {
            changes[places[variable]] += width;
            changes[needed_until[variable]] -= width;
        }
        // Near enough to a power of 2, and the same on every machine.
        let power =
            |width: i64| f64::from_bits((1023 << 52) + ((width.min(1000 * BIT) as u64) << 50));
        let mut width = 0;
        let frontiers = changes.into_iter().map(|change| {
            width += change;
            power(width)
        });
        frontiers.sum()
    }
}

/// A link for each gate, among one variable of each of its inputs.
fn gate_links(part: &Part, gates: &[usize]) -> Vec<(Vec<usize>, Option<i64>)> {
    let (mut a_variable, mut links) = (HashMap::default(), Vec::new());
    for &index in gates {
        let gate = &part.network.gates[index];
        let variables = match gate {
            Gate::Leaf(leaf) if part.domains.is_open(leaf.variable) => vec![leaf.variable],
            _ => gate.inputs().iter().filter_map(|it| a_variable.get(it).copied()).collect(),
        };
        a_variable.extend(variables.first().map(|&first| (index, first)));
        let is_long_sum = matches!(gate, Gate::Sum(..)) && variables.len() > 2;
        links.push((variables, is_long_sum.then_some(2 * BIT)));
    }
    links
}
