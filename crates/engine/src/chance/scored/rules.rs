//! A gamble or a contest with its types erased, so that their engine is compiled once.
//!
//! A position is the puzzle's state, and a move is `Some` of the puzzle's moves.

use std::ops::RangeInclusive;
use std::sync::Arc;

use outwit_core::dice::{Lister, Place};
use outwit_core::{Contest, Dice, Job, Puzzle, Scores, Seated, Stop, heeding, hook};

use super::listing::Listing;
use crate::Datum;
use crate::chance::model::{Model, ROOT};
use crate::tables::Id;

/// A model as it is built.
pub struct Builder<'a> {
    pub(super) model: Model,
    lister: Lister,
    job: &'a Job,
}

impl<'a> Builder<'a> {
    pub(super) fn new(job: &'a Job) -> Self {
        Self { model: Model::new(), lister: Lister::default(), job }
    }

    /// Adds an edge to each position that a method may return.
    fn add_falls(
        &mut self,
        place: Place,
        cost: u32,
        method: &mut dyn FnMut(&mut Dice) -> Id,
    ) -> Result<(), Stop> {
        let falls = self.lister.list(place, method)?;
        self.model.afford_edges(self.job, falls.weights.len())?;
        for (number, weight) in &falls.weights {
            let weight = self.model.number_of_share(weight, &falls.total);
            self.model.add_edge(ROOT + number, weight, cost);
        }
        self.job.check()
    }
}

/// Numbers a position, from 0 at the root.
pub(super) type Numbering<'a> = &'a mut dyn FnMut(Datum) -> Id;

/// The rules of a game for a payoff or for scores.
pub trait Scored: Send + Sync {
    /// Whose moves are the player's.
    fn seat(&self) -> usize;
    /// Who moves, where the game is not over.
    fn turn(&self, position: &Datum) -> usize;
    /// The legal moves; none where the game is over.
    fn moves(&self, position: &Datum) -> Vec<Datum>;
    /// The scores, where there are no moves.
    fn scores(&self, position: &Datum) -> Result<Scores, Stop>;
    /// What a move adds to them.
    fn gains(&self, position: &Datum, mv: &Datum) -> Scores;
    /// Adds an edge to each start.
    fn add_starts(&self, builder: &mut Builder, number: Numbering) -> Result<(), Stop>;
    /// Adds an edge to each result of a move.
    fn add_results(
        &self,
        builder: &mut Builder,
        position: &Datum,
        mv: &Datum,
        number: Numbering,
    ) -> Result<(), Stop>;
    /// The puzzle's replies that go with a move.
    fn throws(&self, position: &Datum, mv: &Datum) -> Result<Vec<Datum>, Stop>;
    /// The move that was made in a round of the puzzle, by whichever side.
    fn played(&self, mv: &Datum, reply: &Datum) -> Datum;
    /// The puzzle's move on another's turn.
    fn pass(&self) -> Datum;
    /// A position on one line.
    fn show_position(&self, position: &Datum) -> String;
    /// A move on one line.
    fn show_move(&self, mv: &Datum) -> String;
    /// What the kind of rules has besides.
    fn kind(&self) -> Kind<'_>;
}

/// Lists a gamble from a position, or from its start.
pub trait ListsItself {
    /// All the positions that can arise.
    fn list(&self, job: &Job, start: Option<&Datum>) -> Result<Listing, Stop>;
}

/// Which way in to the engine some rules take.
pub enum Kind<'a> {
    /// A gamble's rules are so quick that erasing them would be most of the time of listing.
    Gamble(&'a dyn ListsItself),
    /// A contest may be searched.
    Contest(Arc<dyn Searched>),
}

/// Which hooks a contest has written.
#[derive(Clone, Copy, Default)]
pub struct Hooks {
    pub(super) canonical: bool,
    pub(super) promise: bool,
    pub(super) shortlist: bool,
    pub(super) outlook: bool,
}

impl Hooks {
    /// Whether any is written that could change an answer.
    pub(super) fn may_mislead(self) -> bool {
        self.canonical || self.shortlist || self.outlook
    }
}

/// What the search of a contest needs. The names are those of [`Contest`].
pub trait Searched: Scored {
    fn start(&self, dice: &mut Dice) -> Datum;
    fn play(&self, position: &Datum, mv: &Datum, dice: &mut Dice) -> Datum;
    fn place(&self, position: &Datum, mv: &Datum) -> String;
    fn is_over(&self, position: &Datum) -> bool;
    fn hooks(&self, position: &Datum, mv: &Datum) -> Hooks;
    fn canonical(&self, position: &Datum) -> Datum;
    fn promise(&self, position: &Datum, mv: &Datum) -> i32;
    fn shortlist(&self, position: &Datum) -> Vec<Datum>;
    fn outlook(&self, position: &Datum) -> Option<RangeInclusive<i64>>;
}

pub(super) fn own_move<Move: outwit_core::Data>(mv: &Datum) -> &Move {
    mv.get::<Option<Move>>().as_ref().expect("only a real move is played")
}

impl<C: Contest> Scored for Seated<C> {
    fn seat(&self) -> usize {
        self.seat()
    }

    fn turn(&self, position: &Datum) -> usize {
        C::turn(self, position.get())
    }

    fn moves(&self, position: &Datum) -> Vec<Datum> {
        heeding(C::moves(self, position.get())).map(|mv| Datum::new(Some(mv))).collect()
    }

    fn scores(&self, position: &Datum) -> Result<Scores, Stop> {
        Ok(C::scores(self, position.get()))
    }

    fn gains(&self, position: &Datum, mv: &Datum) -> Scores {
        C::gains(self, position.get(), own_move(mv))
    }

    fn add_starts(&self, builder: &mut Builder, number: Numbering) -> Result<(), Stop> {
        builder.add_falls(&|| "`start`".into(), 0, &mut |dice| number(Searched::start(self, dice)))
    }

    fn add_results(
        &self,
        builder: &mut Builder,
        position: &Datum,
        mv: &Datum,
        number: Numbering,
    ) -> Result<(), Stop> {
        let (position, mv) = (position.get(), own_move(mv));
        let play = &mut |dice: &mut Dice| number(Datum::new(C::play(self, position, mv, dice)));
        builder.add_falls(&|| self.place(position, mv), 1, play)
    }

    fn throws(&self, position: &Datum, mv: &Datum) -> Result<Vec<Datum>, Stop> {
        Ok(self.throws(position.get(), own_move(mv))?.into_iter().map(Datum::new).collect())
    }

    fn played(&self, mv: &Datum, reply: &Datum) -> Datum {
        let theirs = &reply.get::<<Self as Puzzle>::Reply>().opponents_move;
        if theirs.is_some() { Datum::new(theirs.clone()) } else { mv.clone() }
    }

    fn pass(&self) -> Datum {
        Datum::new(None::<C::Move>)
    }

    fn show_position(&self, position: &Datum) -> String {
        C::show_position(self, position.get())
    }

    fn show_move(&self, mv: &Datum) -> String {
        C::show_move(self, own_move(mv))
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Contest(Arc::new(self.in_seat(0)))
    }
}

impl<C: Contest> Searched for Seated<C> {
    fn start(&self, dice: &mut Dice) -> Datum {
        Datum::new(C::start(self, dice))
    }

    fn play(&self, position: &Datum, mv: &Datum, dice: &mut Dice) -> Datum {
        Datum::new(C::play(self, position.get(), own_move(mv), dice))
    }

    fn place(&self, position: &Datum, mv: &Datum) -> String {
        self.place(position.get(), own_move(mv))
    }

    fn is_over(&self, position: &Datum) -> bool {
        C::moves(self, position.get()).next().is_none()
    }

    fn hooks(&self, position: &Datum, mv: &Datum) -> Hooks {
        let (rules, at): (&C, &C::Position) = (self, position.get());
        Hooks {
            canonical: hook::is_written(rules, "canonical", || rules.canonical(at.clone())),
            promise: hook::is_written(rules, "promise", || rules.promise(at, own_move(mv))),
            shortlist: hook::is_written(rules, "shortlist", || drop(rules.shortlist(at))),
            outlook: hook::is_written(rules, "outlook", || rules.outlook(at)),
        }
    }

    fn canonical(&self, position: &Datum) -> Datum {
        Datum::new(C::canonical(self, position.cloned()))
    }

    fn promise(&self, position: &Datum, mv: &Datum) -> i32 {
        C::promise(self, position.get(), own_move(mv))
    }

    fn shortlist(&self, position: &Datum) -> Vec<Datum> {
        heeding(C::shortlist(self, position.get())).map(|mv| Datum::new(Some(mv))).collect()
    }

    fn outlook(&self, position: &Datum) -> Option<RangeInclusive<i64>> {
        C::outlook(self, position.get())
    }
}
