//! A duel with its types erased. All but the loops that list and that search see it so, and are
//! compiled once.

use std::any::Any;
use std::fmt::Display;

use outwit_core::{Duel, Job, Outcome, Outlook, Rng, Stop, hook};
use outwit_kit::Grundy;

use super::alpha_beta::{AlphaBeta, Search};
use super::listing::{Listing, Typed};
use crate::Datum;
use crate::hooks::{Items, breach, names};

/// Which hooks may be called.
#[derive(Clone, Copy, Default)]
pub(super) struct Hooks {
    pub(super) canonical: bool,
    pub(super) outlook: bool,
    pub(super) shortlist: bool,
    pub(super) parts: bool,
    pub(super) promise: bool,
}

impl Hooks {
    /// The names of those that could change an answer.
    pub(super) fn risky(self) -> Vec<&'static str> {
        names(&[
            ("canonical", self.canonical),
            ("outlook", self.outlook),
            ("parts", self.parts),
            ("shortlist", self.shortlist),
        ])
    }

    /// These and the others together.
    pub(super) fn and(self, others: Self) -> Self {
        Self {
            canonical: self.canonical || others.canonical,
            outlook: self.outlook || others.outlook,
            shortlist: self.shortlist || others.shortlist,
            parts: self.parts || others.parts,
            promise: self.promise || others.promise,
        }
    }

    /// Only those that cannot change an answer.
    pub(super) fn harmless(self) -> Self {
        Self { promise: self.promise, ..Self::default() }
    }
}

/// Works out Grundy values, and keeps them.
pub(super) type GrundyValues<'a> = Box<dyn FnMut(&Datum) -> Result<u32, Stop> + 'a>;

pub(super) trait Rules: Any + Sync {
    fn outcome(&self, position: &Datum) -> Option<Outcome>;
    fn moves<'a>(&'a self, position: &'a Datum) -> Items<'a>;
    fn play(&self, position: &Datum, mv: &Datum) -> Datum;
    fn sample_move(&self, position: &Datum, rng: &mut Rng) -> Option<Datum>;
    fn show_position(&self, position: &Datum) -> String;
    fn show_move(&self, mv: &Datum) -> String;

    /// The hooks that the rules have written, as a position that is not over shows.
    fn hooks(&self, position: &Datum) -> Hooks;
    fn canonical(&self, position: &Datum) -> Datum;
    fn promise(&self, position: &Datum, mv: &Datum) -> i32;
    fn shortlist<'a>(&'a self, position: &'a Datum) -> Items<'a>;
    fn outlook(&self, position: &Datum) -> Outlook;
    fn grundy_values<'a>(&'a self, job: &'a Job) -> GrundyValues<'a>;

    fn new_listing(&self) -> Box<dyn Listing>;
    fn new_search(&self, root: &Datum, hooks: Hooks) -> Box<dyn Search>;
}

impl dyn Rules {
    pub(super) fn typed<D: Duel>(&self) -> &D {
        (self as &dyn Any).downcast_ref().expect("an engine is always given the same rules")
    }

    /// How the game has ended for the side to move, who has lost if it has no move.
    pub(super) fn ending(&self, position: &Datum) -> Option<Outcome> {
        let is_stuck = || self.moves(position).next().is_none();
        self.outcome(position).or_else(|| is_stuck().then_some(Outcome::Loss))
    }

    pub(super) fn breach(&self, hook: &str, position: &Datum, how: impl Display) -> Stop {
        breach(hook, &self.show_position(position), how)
    }
}

impl<D: Duel> Rules for D {
    fn outcome(&self, position: &Datum) -> Option<Outcome> {
        Duel::outcome(self, position.get())
    }

    fn moves<'a>(&'a self, position: &'a Datum) -> Items<'a> {
        Datum::each(Duel::moves(self, position.get()))
    }

    fn play(&self, position: &Datum, mv: &Datum) -> Datum {
        Datum::new(Duel::play(self, position.get(), mv.get()))
    }

    fn sample_move(&self, position: &Datum, rng: &mut Rng) -> Option<Datum> {
        Duel::sample_move(self, position.get(), rng).map(Datum::new)
    }

    fn show_position(&self, position: &Datum) -> String {
        Duel::show_position(self, position.get())
    }

    fn show_move(&self, mv: &Datum) -> String {
        Duel::show_move(self, mv.get())
    }

    fn hooks(&self, erased: &Datum) -> Hooks {
        let position: &D::Position = erased.get();
        let has_promise =
            |mv: Datum| hook::is_written(self, "promise", || Rules::promise(self, erased, &mv));
        Hooks {
            canonical: hook::is_written(self, "canonical", || Rules::canonical(self, erased)),
            outlook: hook::is_written(self, "outlook", || Rules::outlook(self, erased)),
            shortlist: hook::is_written(self, "shortlist", || Rules::shortlist(self, erased)),
            parts: self.parts(position).is_some(),
            promise: Rules::moves(self, erased).next().is_some_and(has_promise),
        }
    }

    fn canonical(&self, position: &Datum) -> Datum {
        Datum::new(Duel::canonical(self, position.cloned()))
    }

    fn promise(&self, position: &Datum, mv: &Datum) -> i32 {
        Duel::promise(self, position.get(), mv.get())
    }

    fn shortlist<'a>(&'a self, position: &'a Datum) -> Items<'a> {
        Datum::each(Duel::shortlist(self, position.get()))
    }

    fn outlook(&self, position: &Datum) -> Outlook {
        Duel::outlook(self, position.get())
    }

    fn grundy_values<'a>(&'a self, job: &'a Job) -> GrundyValues<'a> {
        let mut grundy = Grundy::default();
        Box::new(move |position| grundy.value(self, job, position.get()))
    }

    fn new_listing(&self) -> Box<dyn Listing> {
        Box::new(Typed::<D>::default())
    }

    fn new_search(&self, root: &Datum, hooks: Hooks) -> Box<dyn Search> {
        Box::new(AlphaBeta::<D>::new(root.cloned(), hooks))
    }
}
