//! Every position of a game that shows all, with its value and its best moves.

use std::cmp::Reverse;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::Itertools;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Limit, Outcome, Puzzle, Rating, Stop};

use crate::retrograde::{AddMove, Retrograde};
use crate::sums::{Sums, Valued};

/// A game with parts is listed whole up to so many positions, and past that by its parts.
const MOST_WHOLE: usize = 100_000;
/// The sums of parts are compared with the plain rules on about so many positions.
const MOST_COMPARED: usize = 5_000;
/// More positions than this are left in the order in which they arise.
const MOST_SORTED: usize = 1_000_000;

/// How two sides take turns. Every position is one in which the player is to move.
#[derive(Clone, Copy)]
pub struct Turns {
    /// The position after one move.
    pub play: fn(&AnyPuzzle, &Datum, &Datum) -> Datum,
    /// How the game has ended, without asking whether there is a move.
    pub outcome: fn(&AnyPuzzle, &Datum) -> Option<Outcome>,
    /// The independent games that a position is the sum of, if the rules say.
    pub parts: fn(&AnyPuzzle, &Datum) -> Option<Vec<Datum>>,
}

/// A position, and what it is worth to whoever is to move.
pub struct Valuation {
    /// The position.
    pub position: Datum,
    /// Its outcome, and its length where that is known.
    pub rating: Rating,
    /// With turns, the moves that keep the outcome, the best first. Else those that win soonest.
    pub best: Vec<Datum>,
    /// Its Grundy value, where the last to move wins and all play must end.
    pub grundy: Option<u32>,
}

enum Row {
    Listed(usize),
    Part(usize),
    Sum(usize),
}

/// The positions that have been asked about, and all that can arise from them.
#[derive(Default)]
pub struct Table {
    turns: Option<Turns>,
    graph: Retrograde,
    sums: Sums,
    /// The positions that were asked about, and that fall into parts.
    wholes: IndexMap<Datum, Valued, FixedState>,
    rows: Vec<Row>,
    /// How many of the parts have been given rows, or had one.
    parts_seen: usize,
    lacks_grundy: bool,
}

impl Table {
    /// An empty one, of a game of rounds or else of `turns`.
    pub fn new(turns: Option<Turns>) -> Self {
        Self { turns, graph: Retrograde::new(turns.is_some()), ..Self::default() }
    }

    /// How many positions it has.
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Whether any of its values is a sum of parts.
    pub fn uses_parts(&self) -> bool {
        self.parts_seen > 0
    }

    /// Adds what can arise from these positions, in the order of their text.
    pub fn extend(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        roots: &mut dyn Iterator<Item = Datum>,
    ) -> Result<(), Stop> {
        cx.job.phase("listing positions", None);
        let (mut roots, first) = (roots.peekable(), self.rows.len());
        let root = roots.peek().cloned();
        let split =
            self.turns.zip(root).filter(|(turns, root)| (turns.parts)(cx.rules, root).is_some());
        let (old, most) = (self.graph.len(), if split.is_some() { MOST_WHOLE } else { usize::MAX });
        match (list(&mut self.graph, cx, self.turns, &mut roots, most), split) {
            (Err(Stop::Budget(Limit::TooLarge(_))), Some((turns, root))) => {
                self.extend_by_parts(cx, turns, root)?
            }
            (listed, _) => listed?,
        }
        let is_new =
            |&index: &usize| !self.uses_parts() || !self.has_by_parts(self.graph.position(index));
        self.rows.extend((old..self.graph.len()).filter(is_new).map(Row::Listed).collect_vec());
        self.lacks_grundy |=
            (old..self.graph.len()).any(|index| self.graph.grundy(index).is_none());
        if self.rows.len() - first <= MOST_SORTED {
            let rows = self.rows.split_off(first).into_iter();
            let rows = rows.map(|row| (cx.rules.show_state(self.position(&row)), row));
            let rows = rows.sorted_by(|one, other| natord::compare(&one.0, &other.0));
            self.rows.extend(rows.map(|(_, row)| row));
        }
        Ok(())
    }

    fn has_by_parts(&self, position: &Datum) -> bool {
        self.wholes.contains_key(position)
            || self.sums.parts.get_index_of(position).is_some_and(|it| it < self.parts_seen)
    }

    fn extend_by_parts(
        &mut self,
        cx: &Cx<AnyPuzzle>,
        turns: Turns,
        root: Datum,
    ) -> Result<(), Stop> {
        cx.job.phase("adding up parts", None);
        let valued = self.sums.rate(cx, turns, &root)?;
        if !self.uses_parts() {
            self.compare_parts(cx, turns)?;
        }
        // A part that an earlier, stopped attempt left without a value gets one now.
        for part in self.parts_seen..self.sums.parts.len() {
            let position = self.position(&Row::Part(part)).clone();
            self.sums.value(cx, turns, &position)?;
        }
        for part in std::mem::replace(&mut self.parts_seen, self.sums.parts.len())..self.parts_seen
        {
            let position = self.position(&Row::Part(part));
            let is_new = self.graph.find(position).is_none() && !self.wholes.contains_key(position);
            self.rows
                .extend((is_new && self.sums.parts[part].is_some()).then_some(Row::Part(part)));
        }
        if !self.has_by_parts(&root) {
            self.rows.push(Row::Sum(self.wholes.insert_full(root, valued).0));
        }
        Ok(())
    }

    /// Solves the parts with the fewest moves by the plain rules, and compares all that they lead to.
    fn compare_parts(&mut self, cx: &Cx<AnyPuzzle>, turns: Turns) -> Result<(), Stop> {
        const MOST_MOVES: usize = 64;
        let size = |part: &Datum| cx.rules.moves(part).take(MOST_MOVES).count();
        let parts = self.sums.parts.keys().cloned().sorted_by_cached_key(size);
        let mut plain = Retrograde::new(true);
        for part in parts {
            let room = MOST_COMPARED.saturating_sub(plain.len());
            match list(&mut plain, cx, Some(turns), &mut [part].into_iter(), room) {
                Err(Stop::Budget(Limit::TooLarge(_))) => break,
                listed => listed?,
            }
        }
        (0..plain.len()).try_for_each(|index| {
            let by_parts = self.sums.value(cx, turns, plain.position(index))?;
            Sums::compare(cx.rules, plain.position(index), by_parts, plain.grundy(index))
        })
    }

    fn position(&self, row: &Row) -> &Datum {
        match *row {
            Row::Listed(index) => self.graph.position(index),
            Row::Part(index) => self.sums.parts.get_index(index).expect("it has a row").0,
            Row::Sum(index) => self.wholes.get_index(index).expect("it has a row").0,
        }
    }

    /// The row with this number, from 0.
    pub fn row(&self, number: usize) -> Valuation {
        let position = self.position(&self.rows[number]).clone();
        let (grundy, best) = match self.rows[number] {
            Row::Listed(index) => return self.listed(position, index),
            Row::Part(index) => self.sums.parts[index].clone().expect("it has a row"),
            Row::Sum(index) => self.wholes[index].clone(),
        };
        let rating = Rating::unmeasured(if grundy == 0 { Outcome::Loss } else { Outcome::Win });
        Valuation { position, rating, best, grundy: Some(grundy) }
    }

    fn listed(&self, position: Datum, index: usize) -> Valuation {
        let rating = self.graph.rating(index);
        let best = self.graph.rated_moves(index).filter(|(_, worth)| match self.turns {
            Some(_) => worth.outcome == rating.outcome,
            None => *worth == rating && rating.outcome == Outcome::Win,
        });
        let best =
            best.sorted_by_key(|(_, worth)| Reverse(*worth)).map(|(mv, _)| mv.clone()).collect();
        Valuation {
            position,
            rating,
            best,
            grundy: self.graph.grundy(index).filter(|_| !self.lacks_grundy),
        }
    }
}

fn list(
    graph: &mut Retrograde,
    cx: &Cx<AnyPuzzle>,
    turns: Option<Turns>,
    roots: &mut dyn Iterator<Item = Datum>,
    most: usize,
) -> Result<(), Stop> {
    let rules = cx.rules;
    graph.extend(cx.job, roots, most, &|position, add: AddMove| {
        if let Some(outcome) = rules.outcome(position) {
            return Ok(Some(outcome));
        }
        for mv in rules.moves(&rules.view(position)) {
            if let Some(turns) = turns {
                let after = (turns.play)(rules, position, &mv);
                add(mv, &mut [(1, after)].into_iter())?;
            } else {
                let result = |reply| (rules.cost(&mv, &reply), rules.apply(position, &mv, &reply));
                add(mv.clone(), &mut rules.replies(position, &mv).map(result))?;
            }
        }
        Ok(None)
    })
}
