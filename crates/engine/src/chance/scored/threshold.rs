//! A contest for two, with a constant sum and no dice, as a duel: can player 0 get so much?
//!
//! A stake is a position and what player 0 still needs. Where a player moves twice running, the
//! other passes in between. Rules that turn out not to be of this sort make everything a draw, which
//! ends the search.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use outwit_core::{Duel, Fraction, Job, Outcome, Outlook, hook};
use parking_lot::Mutex;

use super::cache::{Graph, Turn};
use super::rules::{Hooks, Searched};
use crate::tables::Id;

/// The move of the side that waits.
const PASS: Id = Id::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stake {
    node: Id,
    needs: i64,
    /// Whether player 0 is the duel's side to move.
    is_firsts: bool,
}

/// As one scrambled word, since the search would take a change of one bit for the mark of a move.
impl Hash for Stake {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let word =
            (u64::from(self.node) << 1 | u64::from(self.is_firsts)) ^ (self.needs as u64) << 33;
        hasher.write_u64(word.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    }
}

pub(super) struct Threshold {
    pub(super) graph: Mutex<Graph>,
    hooks: Hooks,
}

impl Stake {
    /// Player 0 is to move or to pass.
    pub(super) fn new(node: Id, needs: i64) -> Self {
        Self { node, needs, is_firsts: true }
    }

    fn passes(&self, graph: &Graph) -> bool {
        (graph.turn(self.node) == Turn::First) != self.is_firsts
    }

    fn outcome(&self, is_reached: bool) -> Outcome {
        if is_reached == self.is_firsts { Outcome::Win } else { Outcome::Loss }
    }
}

impl Threshold {
    pub(super) fn new(rules: Arc<dyn Searched>, job: &Job, scale: i64, hooks: Hooks) -> Self {
        let graph = Graph::new(rules, job, scale);
        Self { graph: Mutex::new(graph), hooks }
    }

    fn list(&self, stake: &Stake, is_short: bool) -> std::vec::IntoIter<Id> {
        let mut graph = self.graph.lock();
        match graph.turn(stake.node) {
            Turn::Over(_) => Vec::new(),
            _ if stake.passes(&graph) => vec![PASS],
            _ => graph.list(stake.node, is_short),
        }
        .into_iter()
    }

    /// Whether the contest has the hook. If not, neither has the duel.
    fn has(is_written: bool, name: &'static str) -> bool {
        if !is_written {
            hook::default_of::<Self>(name);
        }
        is_written
    }
}

impl Duel for Threshold {
    type Position = Stake;
    type Move = Id;

    fn start(&self) -> Stake {
        Stake::new(0, 0)
    }

    fn moves(&self, stake: &Stake) -> impl Iterator<Item = Id> {
        self.list(stake, false)
    }

    fn play(&self, stake: &Stake, &mv: &Id) -> Stake {
        let (mut graph, stay) = (self.graph.lock(), (stake.node, 0));
        let link = if mv == PASS { Ok(stay) } else { graph.link(stake.node, mv) };
        let (node, gain) = graph.or(link, stay);
        Stake { node, needs: stake.needs - gain, is_firsts: !stake.is_firsts }
    }

    fn outcome(&self, stake: &Stake) -> Option<Outcome> {
        let graph = self.graph.lock();
        match graph.turn(stake.node) {
            _ if graph.fault.is_some() => Some(Outcome::Draw),
            Turn::Over(score) => Some(stake.outcome(score >= stake.needs)),
            _ => None,
        }
    }

    fn canonical(&self, stake: Stake) -> Stake {
        if !Self::has(self.hooks.canonical, "canonical") {
            return stake;
        }
        let mut graph = self.graph.lock();
        let canonical = graph.canonical(stake.node);
        Stake { node: graph.or(canonical, stake.node), ..stake }
    }

    fn promise(&self, stake: &Stake, &mv: &Id) -> i32 {
        if !Self::has(self.hooks.promise, "promise") || mv == PASS {
            return 0;
        }
        let graph = self.graph.lock();
        graph.rules.promise(&graph.positions[stake.node as usize], &graph.moves[mv as usize])
    }

    fn shortlist(&self, stake: &Stake) -> impl Iterator<Item = Id> {
        self.list(stake, Self::has(self.hooks.shortlist, "shortlist"))
    }

    fn outlook(&self, stake: &Stake) -> Outlook {
        let unknown = Outlook::default();
        if !Self::has(self.hooks.outlook, "outlook") {
            return unknown;
        }
        let [least, most] = self.graph.lock().outlook(stake.node);
        match (stake.needs <= least, stake.needs > most) {
            (false, false) => unknown,
            (is_reached, _) if stake.outcome(is_reached) == Outcome::Win => unknown.wins(),
            _ => unknown.loses(),
        }
    }

    fn show_position(&self, stake: &Stake) -> String {
        let graph = self.graph.lock();
        let position = graph.rules.show_position(&graph.positions[stake.node as usize]);
        let side = usize::from(!stake.is_firsts);
        let needs = Fraction::new(stake.needs, graph.scale);
        format!("{position} (for player {side}, where player 0 needs {needs} more)")
    }

    fn show_move(&self, &mv: &Id) -> String {
        let graph = self.graph.lock();
        graph.moves.get_index(mv as usize).map_or("wait".into(), |mv| graph.rules.show_move(mv))
    }
}
