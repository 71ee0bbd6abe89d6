//! Finds the move at which a play threw the win away.
//!
//! The play is solved from its end backwards, by the plain rules and for a fixed amount of work, so
//! that the answer is the same everywhere, and costs little where there is none.

use std::cell::Cell;

use outwit_engine::{Branch, Next};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Knowledge, Limit, Outcome, Play, Puzzle, Rating, Stop};

use crate::retrograde::{AddMove, Retrograde};
use crate::within;

/// The work, counted in a state, a move and a reply.
const MOST_STEPS: usize = 150_000;

/// The last choice that the player had while the win was still there.
pub struct Blunder {
    /// How many rounds come before it.
    pub round: usize,
    /// A move that would have kept the win.
    pub better: Datum,
}

/// A node of the graph: what the player knows, or how play has ended.
type Node = Result<Knowledge<AnyPuzzle>, Outcome>;

struct Work<'a> {
    cx: &'a Cx<'a, AnyPuzzle>,
    steps: Cell<usize>,
}

impl Work<'_> {
    fn spend(&self, items: impl Iterator) -> Result<(), Stop> {
        self.steps.set(self.steps.get() + items.take(MOST_STEPS + 1 - self.steps.get()).count());
        within(self.steps.get(), MOST_STEPS, "steps")
    }

    fn branches(
        &self,
        known: &Knowledge<AnyPuzzle>,
        mv: &Datum,
    ) -> Result<Vec<Branch<AnyPuzzle>>, Stop> {
        self.spend(known.states().flat_map(|state| self.cx.rules.replies(state, mv)))?;
        known.branches(self.cx, mv)
    }

    /// What the player knows before each round, and at the end if play goes on.
    fn follow(&self, play: &Play<AnyPuzzle>) -> Result<Vec<Knowledge<AnyPuzzle>>, Stop> {
        let rules = self.cx.rules;
        let start = rules.shows_all().then_some(&play.start);
        self.spend(outwit_engine::starts(rules, start))?;
        let (mut branches, mut all) = (Knowledge::openings(self.cx, start)?, Vec::new());
        for (round, (state, view)) in play.positions(rules).enumerate() {
            let known = Knowledge::shown(std::mem::take(&mut branches), &view);
            let Some(known) = known.filter(|_| rules.outcome(&state).is_none()) else { break };
            if let Some((mv, _)) = play.rounds.get(round) {
                branches = self.branches(&known, mv)?;
            }
            all.push(known);
        }
        Ok(all)
    }

    fn expand(&self, node: &Datum, add: AddMove) -> Result<Option<Outcome>, Stop> {
        let known = match node.get::<Node>() {
            Ok(known) => known,
            Err(outcome) => return Ok(Some(*outcome)),
        };
        for mv in self.cx.rules.moves(known.view()) {
            let results = self.branches(known, &mv)?.into_iter().map(|branch| match branch.next {
                Next::Knowing(known) => (branch.cost, Datum::new(Node::Ok(known))),
                Next::Over(outcome) => (branch.cost, Datum::new(Node::Err(outcome))),
            });
            add(mv, &mut { results })?;
        }
        Ok(None)
    }

    fn blunder(&self, play: &Play<AnyPuzzle>, most: Option<u64>) -> Result<Option<Blunder>, Stop> {
        let (mut graph, mut length) = (Retrograde::new(false), play.length(self.cx.rules));
        for (round, known) in self.follow(play)?.into_iter().enumerate().rev() {
            let played = play.rounds.get(round);
            length -= played.map_or(0, |(mv, reply)| self.cx.rules.cost(mv, reply).into());
            let root = Datum::new(Node::Ok(known));
            graph.extend(
                self.cx.job,
                &mut [root.clone()].into_iter(),
                usize::MAX,
                &|node, add| self.expand(node, add),
            )?;
            let is_in_time = |it: &Rating| {
                most.is_none_or(|most| it.length.is_some_and(|it| length + it <= most))
            };
            let moves = graph.rated_moves(graph.find(&root).expect("it was just added"));
            let wins =
                moves.filter(|(_, worth)| worth.outcome == Outcome::Win && is_in_time(worth));
            if let Some((better, _)) = wins.min_by_key(|(_, worth)| worth.length) {
                return Ok(Some(Blunder { round, better: better.clone() }));
            }
        }
        Ok(None)
    }
}

/// The last point of a play at which the player could still win, within `most` if that is given.
/// `None` where there was never a win, or where that is too much work to tell.
pub fn blunder(
    cx: &Cx<AnyPuzzle>,
    play: &Play<AnyPuzzle>,
    most: Option<u64>,
) -> Result<Option<Blunder>, Stop> {
    match (Work { cx, steps: Cell::new(0) }).blunder(play, most) {
        Err(Stop::Budget(Limit::TooLarge(_))) => Ok(None),
        found => found,
    }
}
