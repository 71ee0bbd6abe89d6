//! What each search of a solitaire is given, and what it finds.

use outwit_core::Job;

use super::rules::{Classing, Rules};
use crate::Datum;
use crate::datum::Lent;
use crate::hooks::names;

/// Which hooks may be called.
#[derive(Clone, Copy, Default)]
pub(super) struct Hooks {
    pub(super) canonical: bool,
    pub(super) merge: bool,
    /// With `predecessors`.
    pub(super) goals: bool,
    /// Whether `predecessors` is the default, by which every move can be undone.
    pub(super) undoes_moves: bool,
    pub(super) lower_bound: bool,
    /// With `pattern` and `pays`.
    pub(super) abstractions: bool,
    pub(super) unsolvable: bool,
    pub(super) fixed_length: bool,
    /// With `rank` and `unrank`.
    pub(super) ranks: bool,
}

impl Hooks {
    pub(super) fn names(self) -> Vec<&'static str> {
        names(&[
            ("abstractions", self.abstractions),
            ("canonical", self.canonical),
            ("fixed_length", self.fixed_length),
            ("goals", self.goals),
            ("lower_bound", self.lower_bound),
            ("merge", self.merge),
            ("predecessors", self.goals),
            ("rank", self.ranks),
            ("unrank", self.ranks),
            ("unsolvable", self.unsolvable),
        ])
    }

    /// By both `canonical` and `merge`.
    pub(super) fn classing(self) -> Classing {
        Classing { merge: self.merge, canonical: self.canonical }
    }

    /// By `canonical` alone.
    pub(super) fn symmetry(self) -> Classing {
        Classing { merge: false, ..self.classing() }
    }
}

/// The rules, and what may be done with them.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) job: &'a Job,
    pub(super) hooks: Hooks,
}

/// One search's start and limits.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) job: &'a Job,
    pub(super) hooks: Hooks,
    pub(super) start: Lent<'a>,
    pub(super) max_length: u64,
    pub(super) has_costs: bool,
}

impl<'a> Query<'a> {
    pub(super) fn setting(&self) -> Setting<'a> {
        Setting { rules: self.rules, job: self.job, hooks: self.hooks }
    }

    pub(super) fn lower_bound(&self, position: Lent) -> u32 {
        if self.hooks.lower_bound { self.rules.lower_bound(position) } else { 0 }
    }

    /// The first moves from the start that pass through these classes.
    pub(super) fn moves_through(&self, classes: &[Lent], classing: Classing) -> Vec<Datum> {
        let (rules, mut position) = (self.rules, self.rules.copy(self.start));
        let step = |class: &Lent| {
            let class = rules.copy(*class);
            let leads_there =
                |mv: &Datum| rules.class(rules.play(position.lend(), mv).lend(), classing) == class;
            let mv = rules.moves(position.lend()).find(leads_there)?;
            position = rules.play(position.lend(), &mv);
            Some(mv)
        };
        // Rules that contradict themselves cut the solution short, and its replay says so.
        classes.iter().map_while(step).collect()
    }
}

/// The cost of some moves, and then their number.
pub(super) type Label = (u64, u32);

/// The same with one more move, of this cost.
pub(super) fn longer((cost, moves): Label, by: u32) -> Label {
    (cost + u64::from(by), moves + 1)
}

/// Why a search found no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Miss {
    Unsolvable,
    /// None is within the limit on length.
    TooLong,
    /// This method has had its turn.
    Undecided,
}

pub(super) type Found = Result<Vec<Datum>, Miss>;
