//! A cut for differences that must all differ, as in rulers and graceful labellings.
//!
//! `b - a`, `c - b` and `d - c` add up to `d - a`. If they are all different, then `d - a` is at
//! least the sum of the three least values that are left to them, which no one constraint sees.

use std::collections::BTreeMap;

use outwit_model::problem::Linear;

use super::{Leaf, Network};
use crate::domains::{Dead, Domains};

/// Rising leaves: `links` are all different, and add up to `span`. The other constraints imply it.
pub(crate) struct Chain {
    pub(crate) links: Vec<usize>,
    pub(crate) span: usize,
}

impl Chain {
    /// The longest among the members of a `different`, each given as its sum and its leaf.
    pub(super) fn longest(members: impl Iterator<Item = (Linear, usize)>) -> Option<Self> {
        // By the nodes at its ends, the later first. With no earlier node, it starts from 0.
        let edge = |(linear, leaf): (Linear, usize)| match (linear.constant, &linear.terms[..]) {
            (0, &[(to, 1)]) => Some(((Some(to), None), leaf)),
            (0, &[(from, -1), (to, 1)]) => Some(((Some(to), Some(from)), leaf)),
            _ => None,
        };
        let edges: BTreeMap<_, _> = members.filter_map(edge).collect();
        // For each node, the start and the links of the longest path to it.
        let mut paths: BTreeMap<Option<usize>, (Option<usize>, Vec<usize>)> = BTreeMap::new();
        for (&(to, from), &leaf) in &edges {
            let (start, mut links) = paths.get(&from).cloned().unwrap_or((from, Vec::new()));
            links.push(leaf);
            if paths.get(&to).is_none_or(|known| known.1.len() < links.len()) {
                paths.insert(to, (start, links));
            }
        }
        let chain = |(to, (start, links))| Some(Self { links, span: *edges.get(&(to, start))? });
        let chains = paths.into_iter().filter_map(chain);
        chains.max_by_key(|it| it.links.len()).filter(|it| it.links.len() > 2)
    }

    pub(crate) fn propagate(&self, network: &Network, domains: &mut Domains) -> Result<(), Dead> {
        let links = || self.links.iter().filter_map(|&gate| network.leaf(gate));
        let least = |leaf: &Leaf| leaf.values[domains.first(leaf.variable)];
        let open = || links().filter(|it| domains.is_open(it.variable));
        let (Some(base), Some(span)) = (open().map(least).min(), network.leaf(self.span)) else {
            return Ok(());
        };
        // The values that are left, as bits from the least. One past those counts as the next.
        let (count, mut left) = (open().count(), 0u64);
        for leaf in open() {
            let above = domains.values(leaf.variable).map(|it| leaf.values[it] - base);
            left = above.take_while(|&it| it < 64).fold(left, |left, it| left | 1 << it);
        }
        let fixed = links().filter(|it| !domains.is_open(it.variable));
        let (mut total, mut last): (i128, _) = (fixed.map(|it| i128::from(least(it))).sum(), 0);
        for _ in 0..count {
            last = i128::from(base) + i128::from(left.trailing_zeros());
            (total, left) = (total + last, left & left.wrapping_sub(1));
        }
        let most = i128::from(span.bounds(domains).1) - (total - last);
        for leaf in links() {
            if domains.is_open(leaf.variable) {
                domains.clamp(
                    leaf.variable,
                    0,
                    leaf.values.partition_point(|&it| i128::from(it) <= most),
                )?;
            }
        }
        let from = span.values.partition_point(|&it| i128::from(it) < total);
        domains.clamp(span.variable, from, span.values.len())
    }
}
