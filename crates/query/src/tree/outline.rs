//! A strategy laid out as numbered steps with indented cases. Every form shows this same outline.

use indexmap::IndexMap;
use itertools::Itertools;
use outwit_registry::Scene;

use super::nodes::{Cases, Edge, Target, Tree};

/// A case that lies deeper than this under its step begins a step of its own.
const DEEPEST: usize = 7;
/// Of the cases that go the same way, so many are named.
const MOST_NAMED: usize = 8;

/// A strategy, or its top levels, as steps.
pub struct Outline {
    /// Play begins at the first. Readers count them from 1.
    pub steps: Vec<Item>,
    /// How many decisions it shows.
    pub shown: usize,
    /// The path to the first branch that is left out, if any is.
    pub folded: Option<String>,
    /// For each decision, a round that leads to it. Going back by these gives a whole play.
    pub arrivals: Vec<Option<Arrival>>,
}

/// A round that leads to a line of an outline.
#[derive(Clone)]
pub struct Arrival {
    /// The decision before, as an index into [`Outline::arrivals`].
    pub from: usize,
    /// The move that was made there.
    pub mv: String,
    /// What came of it.
    pub seen: String,
}

/// One line of an outline, and what stands under it.
#[derive(Default)]
pub struct Item {
    /// When it applies, as in `if level`; empty where it always does.
    pub case: String,
    /// The position then.
    pub scene: Option<Scene>,
    /// The moves and what came of them, up to here, as `explain` and `hint` read them.
    pub after: String,
    /// The last of those rounds.
    pub arrival: Option<Arrival>,
    /// The move to make; empty where there is none.
    pub mv: String,
    /// What follows.
    pub rest: Rest,
}

/// What follows a line of an outline.
#[derive(Default)]
pub enum Rest {
    /// Nothing: play is over.
    #[default]
    Over,
    /// Play is over, in a draw.
    Draw,
    /// These cases.
    Cases(Vec<Item>),
    /// The step with this index.
    Step(usize),
    /// More, which is left out.
    Folded,
}

/// The edges of a node that go the same way.
struct Group<'a> {
    target: Target,
    edges: Vec<&'a Edge>,
}

struct Layout<'a> {
    tree: &'a Tree,
    groups: Vec<Vec<Group<'a>>>,
    /// For each node: whether its cases are shown, its step, and how it is reached.
    is_open: Vec<bool>,
    steps: Vec<Option<usize>>,
    paths: Vec<String>,
    most_cases: usize,
}

impl Tree {
    /// The whole outline if that takes at most so many lines, and else its top levels.
    pub fn outline(&self, most_lines: usize) -> Outline {
        let count = self.nodes.len();
        let mut layout = Layout {
            tree: self,
            groups: self.nodes.iter().map(|node| groups(&node.edges)).collect(),
            is_open: vec![false; count],
            steps: vec![None; count],
            paths: vec![String::new(); count],
            most_cases: most_lines,
        };
        let (shown, is_whole) = layout.open(most_lines);
        let shown = if is_whole { shown } else { layout.open(most_lines / 2).0 };
        let numbered = layout.number();
        let mut steps = numbered.iter().map(|&node| layout.item(node)).collect_vec();
        for (step, &node) in steps.iter_mut().zip(&numbered) {
            let mut edges = self.nodes.iter().flat_map(|it| &it.edges);
            step.scene =
                edges.find(|it| it.target == Target::Node(node)).and_then(|it| it.scene.clone());
        }
        let shown = shown.iter().filter(|&&node| !self.nodes[node].mv.is_empty()).count();
        let folded = steps.iter().find_map(first_folded);
        Outline { steps, shown, folded, arrivals: self.arrivals.clone() }
    }
}

fn first_folded(item: &Item) -> Option<String> {
    match &item.rest {
        Rest::Folded => Some(item.after.clone()),
        Rest::Cases(cases) => cases.iter().find_map(first_folded),
        _ => None,
    }
}

fn groups(edges: &[Edge]) -> Vec<Group<'_>> {
    let mut groups = IndexMap::<Target, Group>::new();
    for edge in edges {
        let target = edge.target;
        groups.entry(target).or_insert(Group { target, edges: Vec::new() }).edges.push(edge);
    }
    groups.into_values().collect()
}

fn either(edges: &[&Edge]) -> String {
    let labels = edges.iter().map(|edge| edge.label.as_str()).unique().collect_vec();
    // Commas and `or` must not run into those of the labels.
    let comma = if labels.iter().any(|label| label.contains(',')) { "; " } else { ", " };
    let or = if labels.iter().any(|label| label.contains(" and ")) { ", or " } else { " or " };
    match &labels[..] {
        all if all.len() > MOST_NAMED => {
            format!("{} or {} more", all[..MOST_NAMED - 1].join(comma), all.len() + 1 - MOST_NAMED)
        }
        [some @ .., last] if !some.is_empty() => format!("{}{or}{last}", some.join(comma)),
        all => all.concat(),
    }
}

impl Layout<'_> {
    fn next(&self, node: usize) -> impl DoubleEndedIterator<Item = (&Group<'_>, usize)> {
        let groups =
            self.groups[node].iter().take(if self.is_open[node] { self.most_cases } else { 0 });
        groups.filter_map(|group| match group.target {
            Target::Node(next) => Some((group, next)),
            _ => None,
        })
    }

    /// The node that follows this one with no case to name.
    fn forced(&self, node: usize) -> Option<usize> {
        let [Group { target: Target::Node(next), edges }] = &self.groups[node][..] else {
            return None;
        };
        let is_one_move =
            self.tree.cases == Cases::Played && edges.len() == 1 && !edges[0].label.is_empty();
        let is_beginning = node == 0 && self.tree.after.is_empty();
        (self.is_open[node] && (is_beginning || !is_one_move)).then_some(*next)
    }

    /// Opens level after level while they fit. Returns the nodes that show, and whether all do.
    fn open(&mut self, most_lines: usize) -> (Vec<usize>, bool) {
        self.is_open.fill(false);
        self.paths[0].clone_from(&self.tree.after);
        let (mut shown, mut is_shown) = (vec![0], vec![false; self.groups.len()]);
        is_shown[0] = true;
        let (mut level, mut lines) = (0..1, 0);
        while !level.is_empty() {
            let groups = || shown[level.clone()].iter().flat_map(|&node| &self.groups[node]);
            lines += groups().count();
            let is_too_much = lines > most_lines || groups().any(|it| it.target == Target::Beyond);
            if is_too_much && lines > groups().count() + 1 {
                return (shown, false);
            }
            for index in level.clone() {
                let node = shown[index];
                self.is_open[node] = true;
                let way = |(it, next)| (self.path(node, it), next);
                for (path, next) in self.next(node).map(way).collect_vec() {
                    if !std::mem::replace(&mut is_shown[next], true) {
                        shown.push(next);
                        self.paths[next] = path;
                    }
                }
            }
            level = level.end..shown.len();
        }
        (shown, true)
    }

    fn arrival(&self, from: usize, group: &Group) -> Option<Arrival> {
        let (mv, seen) = (self.tree.nodes[from].mv.clone(), group.edges[0].label.clone());
        Some(Arrival { from, mv, seen })
    }

    fn path(&self, node: usize, group: &Group) -> String {
        let (mv, label) = (self.tree.nodes[node].mv.as_str(), group.edges[0].label.as_str());
        let is_needed = self.groups[node].len() > 1 || self.tree.cases == Cases::Played && node > 0;
        let is_needed = is_needed || !mv.is_empty() && !["", "?"].contains(&label);
        let between = if self.tree.cases == Cases::Seen { " -> " } else { "; " };
        let round = [mv, if is_needed { label } else { "" }]
            .into_iter()
            .filter(|it| !it.is_empty())
            .join(between);
        [&self.paths[node], &round].into_iter().filter(|it| !it.is_empty()).join("; ")
    }

    /// Each node before those that follow it, as far as cycles allow.
    fn in_order(&self) -> Vec<usize> {
        let (mut order, mut is_met) = (Vec::new(), vec![false; self.groups.len()]);
        let mut waiting = vec![(0, false)];
        while let Some((node, is_done)) = waiting.pop() {
            if is_done {
                order.push(node);
            } else if !std::mem::replace(&mut is_met[node], true) {
                waiting.push((node, true));
                waiting.extend(self.next(node).map(|(_, next)| (next, false)));
            }
        }
        order.reverse();
        order
    }

    /// Gives a step to the first node, to each that is referred to, and to each link of a chain.
    fn number(&mut self) -> Vec<usize> {
        let (order, count) = (self.in_order(), self.groups.len());
        let (mut ways_in, mut is_step, mut depths) =
            (vec![0; count], vec![false; count], vec![0; count]);
        for (_, next) in order.iter().flat_map(|&node| self.next(node)) {
            ways_in[next] += 1;
        }
        let has_cases = |node: usize| self.next(node).next().is_some();
        // What takes only one line is written out again wherever it is needed.
        let is_shared = |node: usize| ways_in[node] > 1 && has_cases(node);
        let is_one_line =
            |node| self.forced(node).is_some_and(|it| is_shared(it) && self.forced(it).is_none());
        is_step[0] = true;
        for &node in &order {
            is_step[node] |=
                is_shared(node) && !is_one_line(node) || depths[node] > DEEPEST && has_cases(node);
            for (_, next) in self.next(node) {
                depths[next] = if is_step[node] { 1 } else { depths[node] + 1 };
                is_step[next] |= self.forced(node).is_some() && (is_step[node] || has_cases(next));
            }
        }
        // A beginning with one case says nothing.
        let is_skipped =
            |node| node == 0 && self.tree.nodes[0].mv.is_empty() && self.forced(0).is_some();
        let numbered =
            order.into_iter().filter(|&node| is_step[node] && !is_skipped(node)).collect_vec();
        numbered.iter().enumerate().for_each(|(step, &node)| self.steps[node] = Some(step));
        numbered
    }

    /// A node written out.
    fn item(&self, node: usize) -> Item {
        let groups = &self.groups[node];
        let rest = match (self.forced(node).and_then(|next| self.steps[next]), &groups[..]) {
            (Some(step), _) => Rest::Step(step),
            (_, []) => Rest::Over,
            (_, [Group { target: Target::Draw, .. }]) => Rest::Draw,
            _ if !self.is_open[node] => Rest::Folded,
            _ => {
                let mut cases =
                    groups.iter().take(self.most_cases).map(|it| self.case(node, it)).collect_vec();
                if let Some(group) = groups.get(self.most_cases) {
                    let case = format!("in {} more cases", groups.len() - self.most_cases);
                    cases.push(Item {
                        case,
                        after: self.path(node, group),
                        arrival: self.arrival(node, group),
                        rest: Rest::Folded,
                        ..Item::default()
                    });
                }
                Rest::Cases(cases)
            }
        };
        let (mv, after) = (self.tree.nodes[node].mv.clone(), self.paths[node].clone());
        Item { after, arrival: self.tree.arrivals[node].clone(), mv, rest, ..Item::default() }
    }

    fn case(&self, node: usize, group: &Group) -> Item {
        let only = |rest| Item { rest, ..Item::default() };
        let item = match group.target {
            Target::Node(next) => {
                self.steps[next].map_or_else(|| self.item(next), |it| only(Rest::Step(it)))
            }
            Target::Draw => only(Rest::Draw),
            Target::Beyond => only(Rest::Folded),
        };
        let siblings = &self.groups[node];
        let is_the_rest = group.edges.len() > MOST_NAMED
            && siblings.iter().filter(|it| it.edges.len() > MOST_NAMED).count() == 1;
        let word = if self.tree.cases == Cases::Seen { "if" } else { "against" };
        let case = match self.forced(node) {
            Some(_) => "then".into(),
            None if is_the_rest => "in any other case".into(),
            None => format!("{word} {}", either(&group.edges)),
        };
        let (after, arrival) = (self.path(node, group), self.arrival(node, group));
        Item { case, scene: group.edges[0].scene.clone(), after, arrival, ..item }
    }
}
