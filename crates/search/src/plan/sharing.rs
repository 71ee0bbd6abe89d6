//! Lets one decision serve wherever it can, so that the player may forget what makes no difference.
//!
//! The strategy is built again, hardest case first. Before a decision is added, each one that is
//! finished is tried in its place. A finished decision never changes, so what it serves stays served.

use std::cmp::Reverse;

use foldhash::HashSet;
use itertools::Itertools;
use outwit_engine::Next;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Outcome, Puzzle, Stop};

use super::graph::{Case, Decision, Known, Plan, Sequel};

/// Every pair of decisions may be tried, and the work recurses once for each round.
pub(super) const MOST_SHARED: usize = 2000;
/// Counted in states.
const MOST_EFFORT: usize = 3_000_000;

/// What a decision must do, to serve for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    /// Make the very same moves.
    SameMoves,
    /// Win, and keep the whole strategy's worst case.
    WinInTime,
}

struct Sharing<'a> {
    cx: &'a Cx<'a, AnyPuzzle>,
    duty: Duty,
    old: &'a [Decision],
    /// For each old decision: its worst case, the length that it may take, and what now serves for it.
    lengths: Vec<u64>,
    allowed: Vec<u64>,
    served_by: Vec<Option<usize>>,
    new: Vec<Decision>,
    effort: usize,
}

/// A winning strategy with no more decisions than `plan`.
pub(super) fn shared(cx: &Cx<AnyPuzzle>, plan: Plan, duty: Duty) -> Result<Plan, Stop> {
    let (old, count) = (&plan.decisions, plan.decisions.len());
    let Some(order) = plan.order().filter(|_| count <= MOST_SHARED && plan.line().is_none()) else {
        return Ok(plan);
    };
    let (mut lengths, mut allowed) = (vec![0; count], vec![u64::MAX; count]);
    let longest = |sequel: &Sequel, lengths: &[u64]| {
        let ongoing = sequel.cases.iter().map(|case| u64::from(case.cost) + lengths[case.next]);
        ongoing.chain(sequel.endings.iter().map(|&(_, cost)| cost.into())).max().unwrap_or(0)
    };
    for &index in order.iter().rev() {
        lengths[index] = longest(&old[index].sequel, &lengths);
    }
    let worst_case = longest(&plan.opening, &lengths);
    plan.opening.cases.iter().for_each(|case| allowed[case.next] = worst_case);
    for &index in &order {
        for case in &old[index].sequel.cases {
            allowed[case.next] = allowed[case.next].min(allowed[index] - u64::from(case.cost));
        }
    }
    let (served_by, new) = (vec![None; count], Vec::new());
    let mut sharing = Sharing { cx, duty, old, lengths, allowed, served_by, new, effort: 0 };
    Ok(Plan { opening: sharing.sequel(&plan.opening)?, decisions: sharing.new })
}

impl Sharing<'_> {
    fn sequel(&mut self, old: &Sequel) -> Result<Sequel, Stop> {
        let hardness = |case: &&mut Case| {
            Reverse((self.lengths[case.next], self.old[case.next].known.states().len()))
        };
        let mut sequel = old.clone();
        for case in sequel.cases.iter_mut().sorted_by_key(hardness) {
            let old = &self.old[case.next];
            case.next = self.decision(case.next)?;
            case.is_exact = self.new[case.next].known == old.known;
        }
        Ok(sequel)
    }

    fn decision(&mut self, index: usize) -> Result<usize, Stop> {
        if let Some(served_by) = self.served_by[index] {
            return Ok(served_by);
        }
        let old = &self.old[index];
        let new = match self.find(index)? {
            Some(found) => found,
            None => {
                let sequel = self.sequel(&old.sequel)?;
                self.new.push(Decision { sequel, ..old.clone() });
                self.new.len() - 1
            }
        };
        Ok(*self.served_by[index].insert(new))
    }

    /// A finished decision that serves for an old one. One with the same move is tried first.
    fn find(&mut self, index: usize) -> Result<Option<usize>, Stop> {
        let old = &self.old[index];
        let mut candidates = (0..self.new.len()).collect_vec();
        candidates.sort_by_key(|&new| self.new[new].mv != old.mv);
        // A win at once is worth a line of its own.
        let may_differ = self.duty == Duty::WinInTime && !old.sequel.cases.is_empty();
        for new in candidates {
            let (known, allowed) = (&old.known, self.allowed[index]);
            if self.follows(new, index, &mut HashSet::default())
                || may_differ && self.wins(new, known, allowed, &mut HashSet::default())?
            {
                return Ok(Some(new));
            }
        }
        Ok(None)
    }

    /// Whether a new decision plays just as an old one does, in every case that the old one meets.
    fn follows(&self, new: usize, old: usize, met: &mut HashSet<(usize, usize)>) -> bool {
        let (Decision { mv, sequel, .. }, is_met) = (&self.new[new], !met.insert((new, old)));
        let mut is_followed = |case: &Case| {
            let same = sequel.cases.iter().find(|it| it.view == case.view);
            same.is_some_and(|same| self.follows(same.next, case.next, met))
        };
        is_met || *mv == self.old[old].mv && self.old[old].sequel.cases.iter().all(&mut is_followed)
    }

    /// Whether a new decision wins within a length, from this knowledge.
    fn wins(
        &mut self,
        new: usize,
        known: &Known,
        length: u64,
        met: &mut HashSet<(usize, Known, u64)>,
    ) -> Result<bool, Stop> {
        self.cx.job.check()?;
        let mv = self.new[new].mv.clone();
        if self.effort > MOST_EFFORT || self.cx.rules.check_move(known.view(), &mv).is_err() {
            return Ok(false);
        }
        if !met.insert((new, known.clone(), length)) {
            return Ok(true);
        }
        let branches = known.branches(self.cx, &mv)?;
        self.effort += known.states().len() * branches.len();
        for branch in branches {
            let Some(rest) = length.checked_sub(branch.cost.into()) else { return Ok(false) };
            let wins = match branch.next {
                Next::Over(outcome) => outcome == Outcome::Win,
                Next::Knowing(next) => {
                    let case = self.new[new].sequel.cases.iter().find(|it| it.view == *next.view());
                    match case.map(|case| case.next) {
                        Some(then) => self.wins(then, &next, rest, met)?,
                        None => false,
                    }
                }
            };
            if !wins {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
