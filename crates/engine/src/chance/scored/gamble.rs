//! A gamble's way in: player 0 gets the payoff, and player 1 its negative.

use outwit_core::{Exact, Fraction, Gamble, Job, Puzzle, Scores, Stop, Wager, heeding};

use super::interests::Interests;
use super::listing::{Listing, Positions};
use super::rules::{Builder, Kind, ListsItself, Numbering, Scored, own_move};
use crate::Datum;
use crate::chance::model::{LOST, Model, ROOT, UNIT, WON};
use crate::tables::{Id, Set, make_room};

/// Adds an edge to each result of a move.
#[inline]
fn add_edges<G: Gamble>(
    rules: &Wager<G>,
    model: &mut Model,
    position: &G::Position,
    mv: &G::Move,
    mut number: impl FnMut(G::Position) -> Id,
) -> Result<(), Stop> {
    let mut is_empty = true;
    for (weight, result) in heeding(rules.0.results(position, mv)) {
        let weight = weight.fraction();
        if *weight.numer() < 0 {
            return Err(rules.bad_results(position, mv, Some(weight)));
        }
        if *weight.numer() > 0 {
            let weight = model.number_of(weight);
            model.add_edge(ROOT + number(result), weight, 1);
            is_empty = false;
        }
    }
    if is_empty { Err(rules.bad_results(position, mv, None)) } else { Ok(()) }
}

fn stuck(position: &str) -> Stop {
    Stop::broken_rules(format!("`moves` is empty at `{position}`, which has no `payoff`"))
}

impl<T: outwit_core::Data> Positions for Set<T> {
    fn number(&self, position: &Datum) -> Option<Id> {
        self.get_index_of(position.get::<T>()).map(|index| index as Id)
    }

    fn position(&self, number: Id) -> Option<Datum> {
        self.get_index(number as usize).cloned().map(Datum::new)
    }
}

impl<G: Gamble> ListsItself for Wager<G> {
    fn list(&self, job: &Job, start: Option<&Datum>) -> Result<Listing, Stop> {
        let start = start.map_or_else(|| self.0.start(), Datum::cloned);
        let (mut positions, mut model) = (Set::from_iter([start]), Model::new());
        // Equal positions may list their moves differently, so the one that is kept is asked.
        while let Some(position) = positions.get_index(model.len() - ROOT as usize).cloned() {
            make_room::<G::Position>(job, positions.len(), positions.capacity())?;
            if let Some(payoff) = self.0.payoff(&position).map(Exact::fraction) {
                let reward = model.number_of(payoff);
                model.add_sure_choice(if payoff > Fraction::ZERO { WON } else { LOST }, reward);
                model.end_node(job, false)?;
                continue;
            }
            let first_choice = model.rewards.len();
            for mv in self.0.moves(&position) {
                let number = |result| positions.insert_full(result).0 as Id;
                add_edges(self, &mut model, &position, &mv, number)?;
                let reward = model.number_of(self.0.reward(&position, &mv).fraction());
                model.end_choice(reward);
            }
            if model.rewards.len() == first_choice {
                return Err(stuck(&self.0.show_position(&position)));
            }
            model.end_node(job, self.0.opponents_turn(&position))?;
        }
        Ok(Listing { positions: Box::new(positions), model, interests: Interests::of_gamble() })
    }
}

impl<G: Gamble> Scored for Wager<G> {
    fn seat(&self) -> usize {
        0
    }

    fn turn(&self, position: &Datum) -> usize {
        self.0.opponents_turn(position.get()).into()
    }

    fn moves(&self, position: &Datum) -> Vec<Datum> {
        let moves = self.0.payoff(position.get()).is_none().then(|| self.0.moves(position.get()));
        heeding(moves.into_iter().flatten()).map(|mv| Datum::new(Some(mv))).collect()
    }

    fn scores(&self, position: &Datum) -> Result<Scores, Stop> {
        let payoff = self.0.payoff(position.get());
        payoff.map(Scores::from).ok_or_else(|| stuck(&self.show_position(position)))
    }

    fn gains(&self, position: &Datum, mv: &Datum) -> Scores {
        self.0.reward(position.get(), own_move(mv)).into()
    }

    fn add_starts(&self, builder: &mut Builder, number: Numbering) -> Result<(), Stop> {
        builder.model.add_edge(ROOT + number(Datum::new(self.0.start())), UNIT, 0);
        Ok(())
    }

    fn add_results(
        &self,
        builder: &mut Builder,
        position: &Datum,
        mv: &Datum,
        number: Numbering,
    ) -> Result<(), Stop> {
        let number = |result| number(Datum::new(result));
        add_edges(self, &mut builder.model, position.get(), own_move(mv), number)
    }

    fn throws(&self, position: &Datum, mv: &Datum) -> Result<Vec<Datum>, Stop> {
        Ok(self.throws(position.get(), own_move(mv))?.into_iter().map(Datum::new).collect())
    }

    fn played(&self, mv: &Datum, reply: &Datum) -> Datum {
        let theirs = &reply.get::<<Self as Puzzle>::Reply>().opponents_move;
        if theirs.is_some() { Datum::new(theirs.clone()) } else { mv.clone() }
    }

    fn pass(&self) -> Datum {
        Datum::new(None::<G::Move>)
    }

    fn show_position(&self, position: &Datum) -> String {
        self.0.show_position(position.get())
    }

    fn show_move(&self, mv: &Datum) -> String {
        self.0.show_move(own_move(mv))
    }

    fn kind(&self) -> Kind<'_> {
        Kind::Gamble(self)
    }
}
