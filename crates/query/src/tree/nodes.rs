//! The top of a strategy as text and pictures, with the decisions that are alike made one.

use std::collections::BTreeMap;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;
use outwit_registry::{Job, Scene, Stop};

use super::outline::Arrival;
use super::source::{Place, Source};

/// No form shows more decisions than this, nor draws more positions.
const MOST_KEPT: usize = 2000;
const MOST_DRAWN: usize = 600;
/// A table has at most so many positions.
const MOST_ROWS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Node(usize),
    Draw,
    /// A decision that is not kept.
    Beyond,
}

pub(super) struct Edge {
    pub(super) label: String,
    pub(super) target: Target,
    pub(super) scene: Option<Scene>,
}

pub(super) struct Node {
    pub(super) mv: String,
    pub(super) edges: Vec<Edge>,
}

/// How a side's strategy is worded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cases {
    /// A case is something that is seen, or that dice do.
    Seen,
    /// A case is a move of the other side's.
    Played,
}

/// A strategy, ready to be shown in any form.
pub struct Tree {
    /// The first is the root.
    pub(super) nodes: Vec<Node>,
    pub(super) cases: Cases,
    /// The path to the root.
    pub(super) after: String,
    /// For each node, a round that leads to it. After the play that these make, each of its cases
    /// can happen.
    pub(super) arrivals: Vec<Option<Arrival>>,
    /// How many decisions there are in all, up to symmetry.
    pub(crate) size: usize,
    /// Each move and the positions where it is made, if the strategy is a table that fits.
    pub(crate) table: Option<Vec<(String, Vec<String>)>>,
    /// Whether that size and that table let a position stand for its mirror images. The nodes never
    /// do, since a mirror image needs other moves.
    pub(crate) has_mirrors: bool,
}

impl Tree {
    /// The part of a strategy that follows `root`, which the path `after` leads to.
    pub(crate) fn new(
        source: &dyn Source,
        (root, after): (Place, &str),
        cases: Cases,
        is_drawn: bool,
        job: &Job,
    ) -> Result<Self, Stop> {
        let mut places = IndexSet::<Place, FixedState>::from_iter([root]);
        let (mut nodes, mut rows, mut classes) = (Vec::new(), Vec::new(), HashSet::default());
        let (mut first_ways, mut exact_ways) = (vec![None], HashMap::default());
        let (mut size, mut drawn, mut has_mirrors) = (0, 0, false);
        for index in 0.. {
            let Some(&place) = places.get_index(index) else { break };
            job.check()?;
            let mv = place.map(|it| source.mv(it)).unwrap_or_default();
            let is_new = classes.insert(place.map(|it| source.class(it)));
            has_mirrors |= !is_new;
            if is_new && !mv.is_empty() {
                size += 1;
                let position =
                    place.filter(|_| size <= MOST_ROWS).and_then(|it| source.position(it));
                rows.extend(position.map(|it| (mv.clone(), it)));
            }
            let (mut links, mut edges) = (source.links(place), Vec::new());
            if cases == Cases::Seen {
                links.sort_by(|one, other| natord::compare(&one.label, &other.label));
            }
            for link in links {
                let arrival = || Arrival { from: index, mv: mv.clone(), seen: link.label.clone() };
                let target =
                    link.next.map_or(Target::Draw, |next| match places.insert_full(Some(next)) {
                        (MOST_KEPT.., _) => Target::Beyond,
                        (node, is_first) => {
                            first_ways.extend(is_first.then(|| Some(arrival())));
                            if link.is_exact && index < MOST_KEPT && node > 0 {
                                exact_ways.entry(node).or_insert_with(arrival);
                            }
                            Target::Node(node)
                        }
                    });
                let is_shown = is_drawn && drawn < MOST_DRAWN && matches!(target, Target::Node(_));
                let scene = link
                    .next
                    .filter(|_| is_shown)
                    .and_then(|it| source.scene(place, &link.label, it));
                drawn += usize::from(is_shown);
                edges.push(Edge { label: link.label, target, scene });
            }
            nodes.extend((index < MOST_KEPT).then_some(Node { mv, edges }));
        }
        let arrivals =
            (0..).zip(first_ways).map(|(node, first)| exact_ways.remove(&node).or(first)).collect();
        let table = (rows.len() == size && size > 0).then(|| grouped(rows));
        let mut tree =
            Self { nodes, cases, after: after.into(), arrivals, size, table, has_mirrors };
        while tree.merge_alike() {}
        Ok(tree)
    }

    /// Points each edge at the first of the nodes that read the same. False if that changes nothing.
    fn merge_alike(&mut self) -> bool {
        let mut firsts = HashMap::default();
        let first = |(index, Node { mv, edges }): (usize, &Node)| {
            let is_exact = |edge: &Edge| matches!(edge.target, Target::Node(_) | Target::Draw);
            let reading =
                (mv.clone(), edges.iter().map(|it| (it.label.clone(), it.target)).collect_vec());
            if edges.iter().all(is_exact) { *firsts.entry(reading).or_insert(index) } else { index }
        };
        let (firsts, mut has_changed) =
            (self.nodes.iter().enumerate().map(first).collect_vec(), false);
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            if let Target::Node(index) = &mut edge.target {
                has_changed |= std::mem::replace(index, firsts[*index]) != *index;
            }
        }
        has_changed
    }
}

fn grouped(rows: Vec<(String, String)>) -> Vec<(String, Vec<String>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    rows.into_iter().for_each(|(mv, position)| groups.entry(mv).or_default().push(position));
    groups.values_mut().for_each(|it| it.sort_by(|one, other| natord::compare(one, other)));
    groups.into_iter().sorted_by(|one, other| natord::compare(&one.0, &other.0)).collect()
}
