//! A solitaire with its types erased, so that its searches and checks are compiled once.
//!
//! They lend positions to one another, and keep them in tables of the rules' own type, so a step
//! costs a few indirect calls and no allocation. Only IDA*, the building of a pattern database and
//! the census, which do little else than call the rules, are compiled for each puzzle.

use std::fmt::Display;

use outwit_core::{Abstraction, Census, Job, Solitaire, Stop, hook};

use super::deepening::{Deepening, Pass, Round};
use super::distances::{Builder, Wanted};
use super::query::Hooks;
use super::table::{Table, Typed};
use crate::Datum;
use crate::census::{self, Check};
use crate::datum::Lent;
use crate::hooks::{Items, breach};

/// Which hooks choose the one position that stands for another in a table: its class.
#[derive(Clone, Copy, Default)]
pub(super) struct Classing {
    pub(super) merge: bool,
    pub(super) canonical: bool,
}

/// Where a move leads.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) after: Lent<'a>,
    pub(super) class: Lent<'a>,
    pub(super) cost: u32,
}

pub(super) trait Rules: Sync {
    fn starts(&self) -> Items<'_>;
    fn moves<'a>(&'a self, position: Lent<'a>) -> Items<'a>;
    fn play(&self, position: Lent, mv: &Datum) -> Datum;
    fn is_solved(&self, position: Lent) -> bool;
    fn cost(&self, mv: &Datum) -> u32;
    /// Whether the rules give moves costs of their own, which any move can tell.
    fn has_costs(&self, mv: &Datum) -> bool;
    fn show_position(&self, position: Lent) -> String;
    fn show_move(&self, mv: &Datum) -> String;

    /// Visits the step that each move makes, whether or not the position is solved.
    fn each_step(
        &self,
        from: Lent,
        classing: Classing,
        visit: &mut dyn FnMut(Step) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// The position's class. With no hooks, that is a copy to keep.
    fn class(&self, position: Lent, classing: Classing) -> Datum;
    fn new_table(&self) -> Box<dyn Table>;

    /// The hooks that the rules have written. Those that may give `None` count if they do not here.
    fn hooks(&self, start: Lent) -> Hooks;
    /// Whether `predecessors` is the default, by which every move can be undone.
    fn undoes_moves(&self, position: Lent) -> bool;
    fn goals(&self) -> Items<'_>;
    fn predecessors<'a>(&'a self, position: Lent<'a>) -> Items<'a>;
    fn lower_bound(&self, position: Lent) -> u32;
    fn unsolvable(&self, position: Lent) -> Option<&'static str>;
    fn abstractions(&self) -> Vec<Abstraction>;
    fn pattern(&self, abstraction: usize, position: Lent) -> usize;
    fn pays(&self, abstraction: usize, position: Lent, mv: &Datum) -> bool;
    fn ranks(&self) -> Option<u64>;
    fn rank(&self, position: Lent) -> u64;
    fn unrank(&self, rank: u64) -> Option<Datum>;

    /// One pass of IDA*.
    fn deepen(&self, round: &mut Round) -> Result<Pass, Stop>;

    /// `None` where the rules cannot list any goal.
    fn backwards(&self) -> Option<&dyn Backwards>;
}

/// The loops that work back from the goals.
pub(super) trait Backwards: Sync {
    /// Visits the class of each predecessor.
    fn each_predecessor(
        &self,
        of: Lent,
        classing: Classing,
        visit: &mut dyn FnMut(Lent) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// How far each pattern of an abstraction is from solved.
    fn distances(&self, job: &Job, wanted: Wanted) -> Result<Vec<u8>, Stop>;

    fn census(&self, job: &Job, uses_ranks: bool, check: Check) -> Result<Census, Stop>;
}

impl dyn Rules + '_ {
    pub(super) fn copy(&self, position: Lent) -> Datum {
        self.class(position, Classing::default())
    }

    /// The moves of a position, of which a solved one has none.
    pub(super) fn open_moves<'a>(&'a self, position: Lent<'a>) -> impl Iterator<Item = Datum> {
        (!self.is_solved(position)).then(|| self.moves(position)).into_iter().flatten()
    }

    pub(super) fn length(&self, moves: &[Datum]) -> u64 {
        moves.iter().map(|mv| u64::from(self.cost(mv))).sum()
    }

    pub(super) fn breach(&self, hook: &str, position: Lent, how: impl Display) -> Stop {
        breach(hook, &self.show_position(position), how)
    }
}

#[inline]
fn class_of<S: Solitaire>(rules: &S, position: S::Position, classing: Classing) -> S::Position {
    let position = if classing.merge { rules.merge(position) } else { position };
    if classing.canonical { rules.canonical(position) } else { position }
}

/// An iterator that yields something and then ends has a size, and the default `goals` has none.
/// That is known before any code is made, so rules without goals are spared those loops.
fn if_goals_have_size<'a, S: Solitaire, Goals>(
    rules: &'a S,
    _: impl FnOnce(&'a S) -> Goals,
) -> Option<&'a dyn Backwards> {
    if const { size_of::<Goals>() == 0 } { None } else { Some(rules) }
}

impl<S: Solitaire> Rules for S {
    fn starts(&self) -> Items<'_> {
        Datum::each(Solitaire::starts(self))
    }

    fn moves<'a>(&'a self, position: Lent<'a>) -> Items<'a> {
        Datum::each(Solitaire::moves(self, position.get()))
    }

    fn play(&self, position: Lent, mv: &Datum) -> Datum {
        Datum::new(Solitaire::play(self, position.get(), mv.get()))
    }

    fn is_solved(&self, position: Lent) -> bool {
        Solitaire::is_solved(self, position.get())
    }

    fn cost(&self, mv: &Datum) -> u32 {
        Solitaire::cost(self, mv.get())
    }

    fn has_costs(&self, mv: &Datum) -> bool {
        hook::is_written(self, "cost", || Rules::cost(self, mv))
    }

    fn show_position(&self, position: Lent) -> String {
        Solitaire::show_position(self, position.get())
    }

    fn show_move(&self, mv: &Datum) -> String {
        Solitaire::show_move(self, mv.get())
    }

    fn each_step(
        &self,
        from: Lent,
        classing: Classing,
        visit: &mut dyn FnMut(Step) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (from, has_classes) = (from.get(), classing.merge || classing.canonical);
        for mv in Solitaire::moves(self, from) {
            let (after, cost) = (Solitaire::play(self, from, &mv), Solitaire::cost(self, &mv));
            let class = has_classes.then(|| class_of(self, after.clone(), classing));
            let class = Lent::new(class.as_ref().unwrap_or(&after));
            visit(Step { after: Lent::new(&after), class, cost })?;
        }
        Ok(())
    }

    fn class(&self, position: Lent, classing: Classing) -> Datum {
        Datum::new(class_of(self, position.get::<S::Position>().clone(), classing))
    }

    fn new_table(&self) -> Box<dyn Table> {
        Box::new(Typed::<S::Position>::default())
    }

    fn hooks(&self, start: Lent) -> Hooks {
        let class = |merge, canonical| self.class(start, Classing { merge, canonical });
        let goals = Rules::goals(self).next().is_some();
        Hooks {
            canonical: hook::is_written(self, "canonical", || class(false, true)),
            merge: hook::is_written(self, "merge", || class(true, false)),
            goals,
            undoes_moves: goals && self.undoes_moves(start),
            lower_bound: Solitaire::lower_bound(self, start.get()).is_some(),
            abstractions: !Rules::abstractions(self).is_empty(),
            unsolvable: hook::is_written(self, "unsolvable", || Rules::unsolvable(self, start)),
            ..Hooks::default()
        }
    }

    fn undoes_moves(&self, position: Lent) -> bool {
        !hook::is_written(self, "predecessors", || Rules::predecessors(self, position))
    }

    fn goals(&self) -> Items<'_> {
        Datum::each(Solitaire::goals(self))
    }

    fn predecessors<'a>(&'a self, position: Lent<'a>) -> Items<'a> {
        Datum::each(Solitaire::predecessors(self, position.get()))
    }

    fn lower_bound(&self, position: Lent) -> u32 {
        Solitaire::lower_bound(self, position.get()).unwrap_or(0)
    }

    fn unsolvable(&self, position: Lent) -> Option<&'static str> {
        Solitaire::unsolvable(self, position.get())
    }

    fn abstractions(&self) -> Vec<Abstraction> {
        Solitaire::abstractions(self)
    }

    fn pattern(&self, abstraction: usize, position: Lent) -> usize {
        Solitaire::pattern(self, abstraction, position.get())
    }

    fn pays(&self, abstraction: usize, position: Lent, mv: &Datum) -> bool {
        Solitaire::pays(self, abstraction, position.get(), mv.get())
    }

    fn ranks(&self) -> Option<u64> {
        Solitaire::ranks(self)
    }

    fn rank(&self, position: Lent) -> u64 {
        Solitaire::rank(self, position.get())
    }

    fn unrank(&self, rank: u64) -> Option<Datum> {
        Solitaire::unrank(self, rank).map(Datum::new)
    }

    fn deepen(&self, round: &mut Round) -> Result<Pass, Stop> {
        Deepening::pass(self, round)
    }

    fn backwards(&self) -> Option<&dyn Backwards> {
        if_goals_have_size(self, Solitaire::goals)
    }
}

impl<S: Solitaire> Backwards for S {
    fn each_predecessor(
        &self,
        of: Lent,
        classing: Classing,
        visit: &mut dyn FnMut(Lent) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        Solitaire::predecessors(self, of.get())
            .try_for_each(|earlier| visit(Lent::new(&class_of(self, earlier, classing))))
    }

    fn distances(&self, job: &Job, wanted: Wanted) -> Result<Vec<u8>, Stop> {
        Builder { rules: self, wanted }.build(job)
    }

    fn census(&self, job: &Job, uses_ranks: bool, check: Check) -> Result<Census, Stop> {
        census::take(self, job, uses_ranks, check)
    }
}
