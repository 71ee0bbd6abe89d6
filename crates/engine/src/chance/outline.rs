//! An outline of endlessly many lengths: by letting the chance flow a step at a time, or else by
//! simulation.

use std::collections::BTreeMap;

use outwit_core::{Job, Rng, Stop};

use super::graph::Components;
use super::model::{Edge, Problem, ROOT};
use crate::odds::Outline;
use crate::tables::Id;

/// The flow stops with this much of the chance left.
const TAIL: f64 = 1e-3;
/// How many edges the flow may pass along, and how many chances it may hold.
const MOST_FLOW: f64 = 1.5e8;
const MOST_HELD: usize = 1 << 24;
/// How many steps the simulated plays may take in all, and how many plays are wanted.
const MOST_STEPS: u64 = 4_000_000;
const PLAYS: u64 = 100_000;
const FEWEST_PLAYS: u64 = 1000;

/// `nodes` are those that can be reached.
pub(super) fn outline(
    chain: Problem,
    job: &Job,
    nodes: &[Id],
    may_end: &[bool],
    mean_length: Option<f64>,
) -> Result<Outline, Stop> {
    if !may_end[ROOT as usize] {
        return Ok(Outline::default());
    }
    let edges = nodes.iter().flat_map(|&node| chain.edges_from(node)).count();
    let is_hopeless = mean_length.is_some_and(|mean| 2.0 * mean * edges as f64 > MOST_FLOW);
    let flowed = if is_hopeless { None } else { flow(chain, job, nodes, may_end) };
    job.check()?;
    match flowed {
        Some(chances) => Ok(Outline { chances, samples: None }),
        None => simulate(chain, job, may_end),
    }
}

fn weight(chain: Problem, edge: &Edge) -> f64 {
    chain.model.constant(edge.weight).nearest
}

fn flow(chain: Problem, job: &Job, nodes: &[Id], may_end: &[bool]) -> Option<Vec<(u64, f64)>> {
    let onward = |node| chain.edges_from(node).filter(|edge| may_end[edge.to as usize]);
    let free = |node| onward(node).filter(|edge| edge.cost == 0).map(|edge| edge.to);
    let going = nodes.iter().copied().filter(|&node| node >= ROOT && may_end[node as usize]);
    let parts = Components::find(chain.model.len(), going, free);
    let has_loop = |part: &[Id]| part.len() > 1 || free(part[0]).any(|to| to == part[0]);
    (!parts.iter().any(has_loop)).then_some(())?;

    // A free edge leads to a later place, and both ends have the last.
    let order: Vec<_> = parts.nodes.iter().rev().copied().filter(|&node| node >= ROOT).collect();
    let (end, width) = (order.len(), order.len() + 1);
    let mut places = vec![end; chain.model.len()];
    order.iter().enumerate().for_each(|(place, &node)| places[node as usize] = place);
    let dearest = order.iter().flat_map(|&node| onward(node)).map(|edge| edge.cost).max()?;
    let held = width.checked_mul(dearest as usize + 1).filter(|&held| held <= MOST_HELD)?;
    let (mut links, mut firsts) = (Vec::new(), vec![0]);
    for &node in &order {
        let total: f64 = chain.edges_from(node).map(|edge| weight(chain, edge)).sum();
        let offset = |edge: &Edge| edge.cost as usize * width + places[edge.to as usize];
        links.extend(onward(node).map(|edge| (offset(edge), weight(chain, edge) / total)));
        firsts.push(links.len());
    }

    // A row for this length, and one for each that an edge can reach from it.
    let (mut masses, mut chances, mut work) = (vec![0.0; held], Vec::new(), 0);
    masses[places[ROOT as usize]] = 1.0;
    for length in 0.. {
        for place in 0..end {
            let (mass, links) = (masses[place], &links[firsts[place]..firsts[place + 1]]);
            if mass > 0.0 {
                links.iter().for_each(|&(offset, chance)| masses[offset] += mass * chance);
                work += links.len();
            }
        }
        let ended = masses[end];
        masses.copy_within(width.., 0);
        masses[held - width..].fill(0.0);
        chances.extend((ended > 0.0).then_some((length, ended)));
        if !chances.is_empty() && masses.iter().sum::<f64>() < TAIL {
            break;
        }
        work += held;
        (work as f64 <= MOST_FLOW && job.check().is_ok()).then_some(())?;
    }
    Some(chances)
}

/// Empty, where even that takes too long.
fn simulate(chain: Problem, job: &Job, may_end: &[bool]) -> Result<Outline, Stop> {
    let (mut rng, mut counts) = (Rng::new(0), BTreeMap::<u64, u64>::new());
    let (mut plays, mut steps) = (0, 0);
    while plays < PLAYS && steps < MOST_STEPS {
        job.check()?;
        let (mut node, mut length) = (ROOT, 0);
        while node >= ROOT && may_end[node as usize] && steps < 2 * MOST_STEPS {
            let total: f64 = chain.edges_from(node).map(|edge| weight(chain, edge)).sum();
            let mut left = total * (rng.bits() >> 11) as f64 / (1u64 << 53) as f64;
            let is_drawn = |edge: &&Edge| {
                left -= weight(chain, edge);
                left < 0.0
            };
            if let Some(edge) = chain.edges_from(node).find(is_drawn) {
                (node, length) = (edge.to, length + u64::from(edge.cost));
            }
            steps += 1;
        }
        if node < ROOT {
            *counts.entry(length).or_default() += 1;
        }
        plays += 1;
    }
    let shares = counts.into_iter().map(|(length, count)| (length, count as f64 / plays as f64));
    let outline = Outline { chances: shares.collect(), samples: Some(plays) };
    Ok(if plays < FEWEST_PLAYS { Outline::default() } else { outline })
}
