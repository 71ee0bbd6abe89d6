//! What can make a rule for a game more than a guess.
//!
//! A set of positions is the lost ones exactly if no move leads from one of them to another, and
//! from every other position some move leads into the set. Both steps can be tried at any position,
//! with no solving. And in a game on heaps a value depends only on a window of earlier values, so
//! that a period which has lasted long enough must last for ever.

use std::sync::Arc;

use itertools::Itertools;
use outwit_core::{Job, Stop};

use crate::families::periodic;
use crate::find::Pattern;
use crate::rule::Rule;
use crate::table::{Case, Table, progression};

/// What a caller knows of a game on one heap, at every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeapGame {
    /// A move takes one of a fixed set of amounts. The table may hold outcomes or Grundy values.
    Subtraction {
        /// The largest amount.
        most: usize,
    },
    /// A move takes some from a heap and may split the rest in two. The table holds Grundy values.
    Octal {
        /// The most that a move takes.
        most: usize,
    },
}

impl HeapGame {
    /// How many values, from heap `from` on, must recur after `period`.
    fn window(self, from: usize, period: usize) -> usize {
        match self {
            Self::Subtraction { most } => most.max(1),
            Self::Octal { most } => from.max(1) + period + most + usize::from(from == 0),
        }
    }

    /// The period of `values` that a theorem proves, if they go on long enough to show one, as a rule
    /// for `table`. That is the same table, or one whose values follow from its values.
    pub fn prove(self, values: &Table, table: &Table) -> Option<Pattern> {
        const LONGEST_PERIOD: usize = 5000;
        let (run, 1) = progression(values.cases())? else { return None };
        let first = usize::try_from(run[0].index()?).ok()?;
        let (from, period) = (1..run.len().min(LONGEST_PERIOD)).find_map(|period| {
            let recurs = |place: &usize| run[*place].value == run[place + period].value;
            let recurring = (0..run.len() - period).rev().take_while(recurs).count();
            let from = first + run.len() - period - recurring;
            (recurring >= self.window(from, period)).then_some((from, period))
        })?;
        let (window, cases) = (self.window(from, period), table.cases());
        let below = |heap: usize| cases.partition_point(|case| case.index() < Some(heap as i64));
        let settled = &cases[below(from)..];
        let classes = settled.iter().filter_map(Case::index).map(|heap| heap as usize % period);
        let formula = periodic(settled, period).filter(|_| classes.unique().count() == period)?;
        let is_wrong = |case: &&Case| !formula.value(&case.key).is_ok_and(|it| case.accepts(&it));
        let exceptions = cases.iter().filter(is_wrong).cloned().collect();
        let end = from + window + period;
        let theorem = match self {
            Self::Subtraction { most } => format!(
                "no move takes more than {most}, and {window} values in a row recur after {period}, so all later ones do"
            ),
            Self::Octal { .. } => format!(
                "by Guy and Smith's theorem, Grundy values that have period {period} from {from} up to {} have it for ever",
                end - 1
            ),
        };
        Some(Pattern {
            rule: Some(Rule::new(Arc::new(formula), exceptions, table)),
            fitted: below(end),
            confirmed: cases.len() - below(end),
            theorem: Some(theorem),
            remarks: Vec::new(),
        })
    }
}

/// A position at which a rule for lost positions cannot be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw<P> {
    /// It calls both of these lost, and a move leads from the first to the second.
    LostToLost(P, P),
    /// It calls this won, and no move leads to what it calls lost.
    NoWayToLost(P),
}

/// How the two steps went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps<P> {
    /// At how many lost positions no move led to a lost one.
    pub lost: usize,
    /// At how many others some move did.
    pub won: usize,
    /// Where a step failed, which ended the trial.
    pub flaw: Option<Flaw<P>>,
}

/// Tries both steps at these positions, and at the lost position that each won one leads to.
///
/// `is_lost` is the rule, or `None` where it says nothing. `after` gives the positions that the moves
/// lead to, or `None` if they cannot be listed. A position with no move is passed over.
pub fn two_steps<P: Clone>(
    positions: impl IntoIterator<Item = P>,
    mut is_lost: impl FnMut(&P) -> Option<bool>,
    mut after: impl FnMut(&P) -> Result<Option<Vec<P>>, Stop>,
    job: &Job,
) -> Result<Steps<P>, Stop> {
    let mut steps = Steps { lost: 0, won: 0, flaw: None };
    for first in positions {
        let mut next = Some(first);
        while let Some(position) = next.take() {
            job.check()?;
            let Some(lost) = is_lost(&position) else { break };
            let Some(later) = after(&position)?.filter(|it| !it.is_empty()) else { break };
            let verdicts: Vec<_> = later.iter().map(&mut is_lost).collect();
            let way = verdicts.iter().position(|it| *it == Some(true)).map(|it| later[it].clone());
            match (lost, way) {
                (true, Some(way)) => {
                    return Ok(Steps { flaw: Some(Flaw::LostToLost(position, way)), ..steps });
                }
                (_, None) if verdicts.contains(&None) => {}
                (false, None) => {
                    return Ok(Steps { flaw: Some(Flaw::NoWayToLost(position)), ..steps });
                }
                (true, None) => steps.lost += 1,
                (false, way) => (steps.won, next) = (steps.won + 1, way),
            }
        }
    }
    Ok(steps)
}
