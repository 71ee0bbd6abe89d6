//! Solves a duel by retrograde analysis, in time linear in its moves and with no recursion.
//!
//! All reachable positions are listed. Then, from the ends of the game backwards: a position with a
//! move to a lost one is won, and one whose moves all lead to won ones is lost. Taken in that order
//! the winner hurries and the loser stalls. What is never settled is a draw.

use std::collections::VecDeque;

use outwit_core::{Job, Known, Outcome, Stop};

use super::listing::{Expanded, Listing, Targets};
use super::rules::Rules;
use crate::hooks::Reach;
use crate::tables::{Id, Incoming};
use crate::{Datum, Rating};

/// The outcome for the side to move, and its length.
type Value = (Outcome, u32);

/// The positions that have been solved. With each are all that can follow it.
pub(super) struct Retrograde {
    positions: Box<dyn Listing>,
    values: Vec<Value>,
    uses_symmetry: bool,
    /// What a listing that was interrupted had found, so that it can go on.
    unfinished: Unfinished,
}

#[derive(Default)]
struct Unfinished {
    /// As far as the game has ended there.
    values: Vec<Value>,
    moves: Moves,
    /// How many of the moves' targets belong to the positions that have values.
    listed: usize,
}

/// The moves of the positions that are being solved, in order.
#[derive(Default)]
struct Moves {
    counts: Vec<u32>,
    targets: Vec<Id>,
}

impl Retrograde {
    pub(super) fn new(rules: &dyn Rules, uses_symmetry: bool) -> Self {
        let (positions, unfinished) = (rules.new_listing(), Unfinished::default());
        Self { positions, values: Vec::new(), uses_symmetry, unfinished }
    }

    /// How many positions are solved.
    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn position(&self, id: usize) -> Datum {
        self.positions.position(id)
    }

    /// The worth of a solved position to the side to move.
    pub(super) fn rating(&self, id: usize) -> Rating {
        let (outcome, length) = self.values[id];
        Rating::new(outcome, length.into())
    }

    /// The same, if this very position has been solved.
    pub(super) fn known(&self, position: &Datum) -> Option<Rating> {
        self.positions.find(position).filter(|&id| id < self.len()).map(|id| self.rating(id))
    }

    /// Solves a position, unless the new positions and their moves are out of reach.
    pub(super) fn solve(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        root: &Datum,
        reach: Reach,
    ) -> Result<Option<Rating>, Stop> {
        let root = if self.uses_symmetry { rules.canonical(root) } else { root.clone() };
        let first_new = self.len();
        match self.positions.find(&root) {
            Some(id) if id < first_new => return Ok(Some(self.rating(id))),
            Some(id) if id == first_new => {}
            _ => {
                self.drop_unfinished();
                self.positions.insert(&root);
            }
        }
        let reach = Reach { positions: reach.positions.saturating_add(first_new), ..reach };
        if !self.list(rules, job, reach)? {
            self.drop_unfinished();
            return Ok(None);
        }
        let Unfinished { values, moves, .. } = std::mem::take(&mut self.unfinished);
        let values = work_backwards(job, &self.values, values, moves);
        let values = values.inspect_err(|_| self.drop_unfinished())?;
        self.values.extend(values);
        Ok(Some(self.rating(first_new)))
    }

    fn drop_unfinished(&mut self) {
        self.positions.truncate(self.values.len());
        self.unfinished = Unfinished::default();
    }

    /// Lists the moves of the new positions, and says whether they were within reach.
    fn list(&mut self, rules: &dyn Rules, job: &Job, reach: Reach) -> Result<bool, Stop> {
        const PER_REPORT: usize = 1 << 14;
        let _span = tracing::debug_span!("list positions").entered();
        job.phase("listing positions", None);
        let Unfinished { values, moves, listed } = &mut self.unfinished;
        moves.targets.truncate(*listed);
        while let id = self.values.len() + values.len()
            && id < self.positions.len()
        {
            let targets =
                Targets { ids: &mut moves.targets, uses_symmetry: self.uses_symmetry, reach };
            let outcome = match self.positions.expand(rules, job, id, targets)? {
                Expanded::OutOfReach => return Ok(false),
                Expanded::Ended(outcome) => outcome,
                Expanded::Listed if moves.targets.len() == *listed => Outcome::Loss,
                Expanded::Listed => Outcome::Draw,
            };
            values.push((outcome, 0));
            moves.counts.push((moves.targets.len() - *listed) as u32);
            *listed = moves.targets.len();
            if values.len().is_multiple_of(PER_REPORT) {
                let positions = self.positions.len();
                job.learn(Known::that(format!("There are at least {positions} positions.")));
                job.advance(PER_REPORT as u64)?;
            }
        }
        tracing::debug!(positions = self.positions.len(), moves = moves.targets.len());
        Ok(true)
    }
}

/// Settles the `new` values, whose positions are numbered after the `old` ones.
fn work_backwards(
    job: &Job,
    old: &[Value],
    mut new: Vec<Value>,
    moves: Moves,
) -> Result<Vec<Value>, Stop> {
    let _span = tracing::debug_span!("work backwards").entered();
    let first = old.len() as Id;
    let sources =
        (0..).zip(&moves.counts).flat_map(|(id, &count)| std::iter::repeat_n(id, count as usize));
    let edges = sources.zip(moves.targets.iter().copied());
    let inner =
        edges.clone().filter_map(|(source, target)| Some((source, target.checked_sub(first)?)));
    let incoming = Incoming::new(job, new.len(), inner)?;
    let outer = edges.filter_map(|(source, target)| Some((*old.get(target as usize)?, source)));
    let mut outer: Vec<_> = outer.filter(|((outcome, _), _)| *outcome != Outcome::Draw).collect();
    outer.sort_by_key(|((_, length), _)| std::cmp::Reverse(*length));

    let is_over = |&id: &Id| new[id as usize].0 != Outcome::Draw;
    let mut settled: VecDeque<Id> = (0..new.len() as Id).filter(is_over).collect();
    // For each position, how many of its moves might still save it.
    let mut hopes = moves.counts;
    loop {
        job.check()?;
        // The shortest comes first, whether it is a new position or a move to an old one.
        let shortest_new = settled.front().map_or(u32::MAX, |&id| new[id as usize].1);
        let from_old = outer.pop_if(|((_, length), _)| *length <= shortest_new);
        let ((outcome, length), sources) = match &from_old {
            Some((value, source)) => (*value, std::slice::from_ref(source)),
            None => match settled.pop_front() {
                Some(id) => (new[id as usize], incoming.of(id)),
                None => return Ok(new),
            },
        };
        for &source in sources {
            let hopes = &mut hopes[source as usize];
            if *hopes == 1 || *hopes > 1 && outcome == Outcome::Loss {
                *hopes = 0;
                new[source as usize] = (outcome.reversed(), length + 1);
                settled.push_back(source);
            } else {
                *hopes = hopes.saturating_sub(1);
            }
        }
    }
}
