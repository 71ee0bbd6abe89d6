//! One real play out of a graph of sets: the longest, or the shortest that makes the strategy give
//! up. Of those it is the first in the order of the starts, and then of the turns.
//!
//! Working back from the end finds, in each set, the orbits from which that end can still be
//! reached in time. Working forward then takes the first start and the first turns that keep to them.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use outwit_registry::prelude::*;
use outwit_registry::{Play, Verdict};

use super::graph::{Choice, Graph, Known};
use crate::digits::Digits;
use crate::group::Turn;
use crate::knowledge::{OrbitGame, OrbitSet};
use crate::orbits::Code;
use crate::rules::Barman;

pub(super) struct Witness<'a> {
    graph: &'a Graph<'a>,
    /// For each node, the rounds from there to the end that is looked for, if it can be reached.
    to_go: Vec<Option<u32>>,
    /// For each node that is a set on the way, the orbits in it that lead on.
    live: HashMap<usize, OrbitSet>,
}

impl<'a> Witness<'a> {
    pub(super) fn verdict(
        cx: &Cx<Barman>,
        graph: &'a Graph,
        start: Option<&Digits>,
    ) -> Result<Verdict<Barman>, Stop> {
        let _span = tracing::debug_span!("witness").entered();
        let order = graph.in_order()?;
        let fails = graph.choices.iter().any(|choice| matches!(choice, Choice::GiveUp(_)));
        let mut witness = Self { graph, to_go: vec![None; order.len()], live: HashMap::default() };
        cx.job.phase("the worst play", Some(order.len() as u64));
        for &node in order.iter().rev() {
            cx.job.advance(1)?;
            witness.rate(node, fails);
        }
        let roots = || (0..graph.roots).filter_map(|root| Some((witness.to_go[root]?, root)));
        let (length, _) =
            if fails { roots().min() } else { roots().max() }.expect("there is an end");
        let best = roots().filter(|&(to_go, _)| to_go == length);
        let (code, root) =
            best.map(|(_, root)| (witness.least(root), root)).min().expect("as above");
        witness.follow(cx, root, start.cloned().unwrap_or_else(|| graph.orbits.decode(code)))
    }

    /// Fills in a node whose children are done.
    fn rate(&mut self, node: usize, fails: bool) {
        let graph = self.graph;
        let children = graph.children(node).filter_map(|child| self.to_go[child]);
        self.to_go[node] = match graph.choices[node] {
            Choice::GiveUp(_) => Some(0),
            Choice::Move(..) if fails => children.min().map(|rounds| rounds + 1),
            Choice::Move(..) => Some(children.max().unwrap_or(0) + 1),
        };
        let (Known::Among(known), Some(_)) = (graph.known(node), self.to_go[node]) else { return };
        let (mut wanted, mut seen) = (graph.orbits.classes().nothing(), HashSet::default());
        for child in self.on_the_way(node) {
            match graph.known(child) {
                Known::Among(_) => wanted.union_with(&self.live[&child]),
                Known::Seen(code) => seen.extend([*code]),
            }
        }
        let live = match graph.choices[node] {
            Choice::Move(mv, _) if !wanted.is_clear() => graph.moves.sources(known, mv, &wanted),
            Choice::Move(mv, _) if !seen.is_empty() => {
                let leads_on =
                    |&orbit: &usize| graph.moves.results(orbit, mv).any(|c| seen.contains(&c));
                known.ones().filter(leads_on).collect()
            }
            _ => known.clone(),
        };
        self.live.insert(node, live);
    }

    /// The children that are one round nearer the end.
    fn on_the_way(&self, node: usize) -> impl Iterator<Item = usize> {
        let is_next = move |&child: &usize| self.to_go[child].map(|r| r + 1) == self.to_go[node];
        self.graph.children(node).filter(is_next)
    }

    /// The first position at a node that leads on.
    fn least(&self, node: usize) -> Code {
        let Graph { orbits, .. } = self.graph;
        match self.graph.known(node) {
            Known::Seen(code) => *code,
            Known::Among(_) => {
                let leasts = self.live[&node].ones().map(|orbit| orbits.members(orbit)[0]);
                leasts.min().expect("a node on the way has a position that leads on")
            }
        }
    }

    fn leads_on(&self, node: usize, code: Code) -> bool {
        match self.graph.known(node) {
            Known::Seen(seen) => *seen == code,
            Known::Among(_) => self.live[&node].contains(self.graph.orbits.orbit_of(code)),
        }
    }

    fn follow(&self, cx: &Cx<Barman>, root: usize, start: Digits) -> Result<Verdict<Barman>, Stop> {
        let (rules, graph) = (cx.rules, self.graph);
        let mut play = Play::new(start.clone(), Vec::new());
        let (mut position, mut at) = (start, Some(root));
        while let Some(node) = at {
            cx.job.check()?;
            let flips = match &graph.choices[node] {
                Choice::GiveUp(why) => return Ok(Verdict::gave_up(play, why)),
                Choice::Move(mv, _) => graph.moves.digits(*mv),
            };
            let next: Vec<usize> = self.on_the_way(node).collect();
            let reached = |turned: &Digits| {
                let code = graph.orbits.encode(&turned.clone().plus(flips, rules.faces));
                next.iter().copied().find(|&child| self.leads_on(child, code))
            };
            let turn =
                first_turn(rules, &position, |turned| next.is_empty() || reached(turned).is_some());
            at = reached(&turn.carry(&position));
            position = rules.apply(&position, flips, &turn);
            play.rounds.push((flips.clone(), turn));
        }
        Ok(Verdict::holds(play.rounds.len(), play))
    }
}

/// The first turn that leaves the position as wanted. Spreading out over the orbit meets turns in
/// the order in which the group lists them, however many it has.
fn first_turn(rules: &Barman, position: &Digits, is_wanted: impl Fn(&Digits) -> bool) -> Turn {
    let mut seen = HashSet::from_iter([position.clone()]);
    let mut queue = VecDeque::from([(position.clone(), rules.group.identity().clone())]);
    loop {
        let (turned, turn) =
            queue.pop_front().expect("a position that leads on has a turn that does");
        if is_wanted(&turned) {
            return turn;
        }
        for generator in rules.group.generators() {
            let further = generator.carry(&turned);
            if seen.insert(further.clone()) {
                queue.push_back((further, turn.then(generator)));
            }
        }
    }
}
