//! A game that has been listed whole, with its best play.

use std::cmp::{Ordering, Reverse};

use outwit_core::{Job, Stop};

use super::answers::{Rated, Row, Standings, Tie};
use super::equilibrium::{self, Equilibrium};
use super::interests::Interests;
use super::listing::Listing;
use super::rules::Scored;
use crate::Datum;
use crate::chance::best::odds_of_values;
use crate::chance::graph::Components;
use crate::chance::model::{Aim, Problem, ROOT};
use crate::chance::values::Values;
use crate::odds::{Odds, Payoff};
use crate::tables::{Id, Set};

pub(super) struct Listed {
    /// What it was listed from, if not the rules' own start.
    pub(super) start: Option<Datum>,
    listing: Listing,
    all: Vec<bool>,
    /// Player 0's, and where interests are mixed, the others' too.
    values: Vec<Values>,
    ties: Set<Id>,
    has_cycles: bool,
    has_settled_doubts: bool,
}

impl Listed {
    pub(super) fn solve(
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
        listing: Listing,
    ) -> Result<Self, Stop> {
        let (model, all) = (&listing.model, vec![true; listing.model.rewards.len()]);
        let Equilibrium { values, ties, has_cycles } = match &listing.interests {
            Interests::Opposed { .. } => {
                let values = vec![Values::find(Problem::new(model, Aim::Payoff, &all), job)?];
                Equilibrium { values, ties: Set::default(), has_cycles: false }
            }
            Interests::Mixed { turns, rewards } => {
                let show = |nodes: &[Id]| {
                    let first =
                        nodes.iter().rev().find_map(|it| listing.positions.position(it - ROOT));
                    first.map(|position| rules.show_position(&position)).unwrap_or_default()
                };
                equilibrium::solve(model, job, turns, rewards, &show)?
            }
        };
        let start = start.cloned();
        Ok(Self { start, listing, all, values, ties, has_cycles, has_settled_doubts: false })
    }

    pub(super) fn players(&self) -> usize {
        self.listing.interests.players()
    }

    pub(super) fn has_dice(&self) -> bool {
        (0..self.all.len() as Id).any(|choice| self.leads_to(choice).nth(1).is_some())
    }

    pub(super) fn is_opposed(&self) -> bool {
        matches!(self.listing.interests, Interests::Opposed { .. })
    }

    pub(super) fn node(&self, position: &Datum) -> Option<Id> {
        self.listing.positions.number(position).map(|number| ROOT + number)
    }

    pub(super) fn position(&self, node: Id) -> Option<Datum> {
        self.listing.positions.position(node - ROOT)
    }

    /// Each choice with its move. Equal positions may list their moves in different orders, so they
    /// come from the very one that was listed.
    pub(super) fn moves(&self, rules: &dyn Scored, node: Id) -> Vec<(Id, Datum)> {
        let moves = self.position(node).map(|it| rules.moves(&it));
        self.listing.model.choices(node).zip(moves.unwrap_or_default()).collect()
    }

    pub(super) fn best_choice(&self, node: Id) -> Id {
        self.values[0].policy[node as usize]
    }

    fn problem(&self) -> Problem<'_> {
        Problem::new(&self.listing.model, Aim::Payoff, &self.all)
    }

    /// Whether floats cannot tell which choice is the best.
    pub(super) fn is_in_doubt(&self, node: Id) -> bool {
        self.values[0].is_in_doubt(self.problem(), node)
    }

    /// Makes the values of these nodes exact, if that is worth while.
    pub(super) fn settle(&mut self, job: &Job, nodes: &[Id]) -> Result<(), Stop> {
        self.values[0].settle(Problem::new(&self.listing.model, Aim::Payoff, &self.all), job, nodes)
    }

    pub(super) fn leads_to(&self, choice: Id) -> impl Iterator<Item = Id> {
        self.listing.model.edges(choice).iter().map(|edge| edge.to)
    }

    /// A player's score at a node, from how each one's own values give it.
    fn score(&self, node: Id, player: usize, of: impl Fn(&Values, Problem) -> Payoff) -> Payoff {
        match &self.listing.interests {
            Interests::Opposed { .. } if player == 0 => of(&self.values[0], self.problem()),
            Interests::Opposed { sums, .. } => of(&self.values[0], self.problem())
                .taken_from(sums.get(node as usize).cloned().unwrap_or_default()),
            Interests::Mixed { rewards, .. } => of(
                &self.values[player],
                Problem { rewards: Some(&rewards[player]), ..self.problem() },
            ),
        }
    }

    /// With `is_sharp`, exact if it has been settled.
    pub(super) fn of_node(&self, node: Id, player: usize, is_sharp: bool) -> Payoff {
        let of = if is_sharp { Values::sharply_of_node } else { Values::of_node };
        self.score(node, player, |values, _| of(values, node))
    }

    pub(super) fn of_choice(&self, node: Id, choice: Id, player: usize, is_sharp: bool) -> Payoff {
        let of = if is_sharp { Values::sharply_of_choice } else { Values::of_choice };
        self.score(node, player, |values, problem| of(values, problem, choice))
    }

    fn seats(&self, rules: &dyn Scored) -> std::ops::Range<usize> {
        0..self.players().max(if self.is_opposed() { rules.seat().min(1) + 1 } else { 0 })
    }

    pub(super) fn odds(&mut self, job: &Job) -> Result<Odds, Stop> {
        let problem = Problem::new(&self.listing.model, Aim::Payoff, &self.all);
        odds_of_values(problem, job, &mut self.values[0])
    }

    pub(super) fn standings(&mut self, rules: &dyn Scored, job: &Job) -> Result<Standings, Stop> {
        let odds = Some(self.odds(job)?);
        let scores = self.seats(rules).map(|player| self.of_node(ROOT, player, true)).collect();
        let has_dice = self.has_dice();
        Ok(Standings {
            scores,
            odds,
            tie: self.tie(rules),
            has_dice,
            is_one_of_many: self.has_cycles,
        })
    }

    /// One that best play comes to, if there is any.
    fn tie(&self, rules: &dyn Scored) -> Option<Tie> {
        let any = *self.ties.iter().min()?;
        let is_made = self.listing.model.only(&self.values[0].policy);
        let met = Components::of(Problem { is_allowed: &is_made, ..self.problem() }).nodes;
        let met = met.into_iter().filter(|node| self.ties.contains(node)).min();
        let node = met.unwrap_or(any);
        let (position, moves) = (self.position(node)?, self.moves(rules, node));
        let (player, best) = (rules.turn(&position), self.best_choice(node));
        let is_alike = |choice, player| {
            self.of_choice(node, choice, player, true) == self.of_choice(node, best, player, true)
        };
        let other = moves.iter().find(|&&(choice, _)| {
            is_alike(choice, player) && !self.seats(rules).all(|other| is_alike(choice, other))
        });
        Some(Tie {
            position: rules.show_position(&position),
            player,
            taken: rules.show_move(&moves.iter().find(|(choice, _)| *choice == best)?.1),
            other: rules.show_move(&other?.1),
            is_met: met.is_some(),
        })
    }

    /// `None` where the game is over.
    pub(super) fn best_move(
        &mut self,
        rules: &dyn Scored,
        job: &Job,
        node: Id,
    ) -> Result<Option<Datum>, Stop> {
        let is_in_doubt = |node: &Id| self.is_in_doubt(*node);
        // A strategy asks about many positions, and each attempt walks the model. So one does all.
        if !self.has_settled_doubts && is_in_doubt(&node) {
            let others = self.listing.model.nodes().rev().filter(is_in_doubt);
            let doubts: Vec<_> = [node].into_iter().chain(others).collect();
            self.settle(job, &doubts)?;
            job.check()?;
            self.has_settled_doubts = true;
        }
        let best = self.best_choice(node);
        Ok(self.moves(rules, node).into_iter().find(|(choice, _)| *choice == best).map(|it| it.1))
    }

    /// The moves of the player to move, the best first. Those that floats cannot part are compared
    /// exactly, and with `is_exact` all are.
    pub(super) fn rate(
        &mut self,
        rules: &dyn Scored,
        job: &Job,
        (node, mover): (Id, usize),
        is_exact: bool,
    ) -> Result<Vec<Rated>, Stop> {
        let moves = self.moves(rules, node);
        let rough: Vec<_> =
            moves.iter().map(|it| self.of_choice(node, it.0, mover, false)).collect();
        let mut order: Vec<_> = (0..moves.len()).collect();
        order.sort_by(|&one, &other| rough[one].near().total_cmp(&rough[other].near()));
        let mut is_sharp = vec![is_exact; moves.len()];
        for pair in order.windows(2).filter(|it| rough[it[0]].compare(&rough[it[1]]).is_none()) {
            (is_sharp[pair[0]], is_sharp[pair[1]]) = (true, true);
        }
        let sharp = moves.iter().zip(&is_sharp).filter(|(_, is_sharp)| **is_sharp);
        let own = self.is_in_doubt(node).then_some(node);
        let doubts: Vec<_> =
            own.into_iter().chain(sharp.flat_map(|(it, _)| self.leads_to(it.0))).collect();
        self.settle(job, &doubts)?;

        let rate = |((choice, mv), is_sharp): ((Id, Datum), bool)| {
            let scores = self.seats(rules).map(|it| self.of_choice(node, choice, it, is_sharp));
            (choice, Rated { mv, scores: scores.collect(), is_too_close: false })
        };
        let mut rated: Vec<_> = moves.into_iter().zip(is_sharp).map(rate).collect();
        let best = self.best_choice(node);
        rated
            .sort_by_cached_key(|(choice, it)| (*choice != best, Reverse(it.scores[mover].rank())));
        if let Some(((_, best), others)) = rated.split_first_mut() {
            for (_, other) in others {
                other.is_too_close = other.scores[mover].compare(&best.scores[mover]).is_none();
            }
        }
        Ok(rated.into_iter().map(|(_, rated)| rated).collect())
    }

    /// Each position, in the order in which they were found.
    pub(super) fn table(
        &mut self,
        rules: &dyn Scored,
        job: &Job,
        each: &mut dyn FnMut(Row) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let nodes: Vec<_> = (ROOT..self.listing.model.len() as Id).collect();
        self.settle(job, &nodes)?;
        for node in nodes {
            job.check()?;
            let Some(position) = self.position(node) else { continue };
            let mut best = self.moves(rules, node);
            if best.len() > 1 {
                let (mover, taken) = (rules.turn(&position), self.best_choice(node));
                let worth = |choice| self.of_choice(node, choice, mover, true);
                let most = worth(taken);
                best.retain(|(choice, _)| worth(*choice).compare(&most) != Some(Ordering::Less));
                best.sort_by_key(|(choice, _)| *choice != taken);
            }
            let scores = self.seats(rules).map(|player| self.of_node(node, player, true)).collect();
            each(Row { position, scores, best: best.into_iter().map(|(_, mv)| mv).collect() })?;
        }
        Ok(())
    }
}
