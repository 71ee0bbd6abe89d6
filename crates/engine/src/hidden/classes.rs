//! Solves a layered table, once for each class of sets that are the same game but for names.
//!
//! A set is no easier than any part of itself. So a move that leaves too hard a set refutes every
//! move that leaves a set which holds it, and by trying the middle one of the moves that are left,
//! a range of floors is searched by halves.

use outwit_core::Job;

use super::deepening::Pause;
use super::effort::Effort;
use super::layers::Layers;
use super::subtable::{Part, Parts, SubTable, ranges};
use crate::tables::{Id, Map};

/// A longer win is left to the engine that lists, and needs no stack.
const MOST_ROUNDS: usize = 1100;

/// What is known of a class.
#[derive(Default)]
struct Learnt {
    /// The greatest limit within which it cannot be won, and the least effort of a win that was found.
    fails: Option<Effort>,
    wins: Option<Effort>,
    /// By move and part, the class that it leaves.
    children: Map<(usize, usize), usize>,
}

pub(super) struct Classes {
    /// The first is the whole table, with every move in its place.
    known: Map<SubTable, Learnt>,
    /// No win is longer.
    longest: u64,
}

/// One turn of the search.
struct Turn<'a> {
    known: &'a mut Map<SubTable, Learnt>,
    job: &'a Job,
    effort: &'a mut i64,
    depth: usize,
}

/// A move that cannot lose, by its place.
type Move = (usize, Parts);

impl Classes {
    /// `None` where few sets would be alike.
    pub(super) fn of(layers: &Layers) -> Option<Self> {
        let whole = SubTable::whole(layers)?;
        let steps = (0..layers.len() as u16)
            .flat_map(|layer| (0..layers.places(layer)).map(move |place| (layer, place)));
        let dearest = steps
            .flat_map(|(layer, place)| layers.column(layer, place))
            .filter_map(|it| it.cost())
            .max();
        // A best play never knows the same thing twice.
        let longest = u64::from(dearest?) * u64::from(whole.size()) * layers.len() as u64;
        Some(Self { known: Map::from_iter([(whole, Learnt::default())]), longest })
    }

    /// The fastest forced win, and if it `is_played` the place of its first move.
    pub(super) fn solve(
        &mut self,
        job: &Job,
        (layer, families): (u16, &[Id]),
        is_played: bool,
        effort: &mut i64,
    ) -> Result<Option<(Effort, Id)>, Pause> {
        let mut turn = Turn { known: &mut self.known, job, effort, depth: 0 };
        let own = Part { layer, cost: 0, families: ranges(families) };
        let class = turn.class_of(0, &own)?;
        let (mut least, mut length) = (0, 0);
        let mut best = loop {
            match turn.within(class, Effort::of_length(length))? {
                Some(effort) => break effort,
                None if length >= self.longest => return Ok(None),
                None => (least, length) = (length + 1, length + 1 + length / 4),
            }
        };
        while least < best.length {
            let middle = least.midpoint(best.length);
            match turn.within(class, Effort::of_length(middle))? {
                Some(effort) => best = effort,
                None => least = middle + 1,
            }
        }
        if !is_played {
            return Ok(Some((best, 0)));
        }
        while let Some(effort) = turn.within(class, Effort { rounds: best.rounds - 1, ..best })? {
            best = effort;
        }
        let whole = turn.known.get_index(0).expect("the whole is the first").0;
        let moves = safe(whole.outcomes_for(layer, own.families));
        let found = turn.best_move(None, moves, best, true)?;
        Ok(found.map(|(place, _)| (best, place as Id)))
    }
}

fn safe(outcomes: impl Iterator<Item = Option<Parts>>) -> Vec<Move> {
    outcomes.enumerate().filter_map(|(place, parts)| Some((place, parts?))).collect()
}

impl Turn<'_> {
    fn table(&self, class: usize) -> &SubTable {
        self.known.get_index(class).expect("a class is an index").0
    }

    fn spend(&mut self, effort: usize) -> Result<(), Pause> {
        *self.effort -= effort as i64;
        self.job.advance(1).map_err(Pause::Stopped)
    }

    fn class_of(&mut self, parent: usize, part: &Part) -> Result<usize, Pause> {
        self.spend(self.table(parent).len())?;
        let table = self.table(parent).restricted(part.layer, &part.families);
        if let Some(class) = self.known.get_index_of(&table) {
            return Ok(class);
        }
        self.job.afford(table.bytes() as u128, "a sub-table").map_err(Pause::Stopped)?;
        Ok(self.known.insert_full(table, Learnt::default()).0)
    }

    /// The effort of a win within the limit, if there is one.
    fn within(&mut self, class: usize, limit: Effort) -> Result<Option<Effort>, Pause> {
        let Learnt { fails, wins, .. } = self.known[class];
        if wins.is_some_and(|wins| wins <= limit) || fails >= Some(limit) {
            return Ok(wins.filter(|&wins| wins <= limit));
        } else if self.depth >= MOST_ROUNDS {
            return Err(Pause::Unsuited);
        }
        let moves = safe(self.table(class).outcomes());
        self.spend(8 * moves.len())?;
        self.depth += 1;
        let found = self.best_move(Some(class), moves, limit, false)?.map(|(_, effort)| effort);
        self.depth -= 1;
        let learnt = &mut self.known[class];
        match found {
            Some(_) => learnt.wins = found,
            None => learnt.fails = Some(limit),
        }
        if *self.effort < 0 { Err(Pause::Spent) } else { Ok(found) }
    }

    /// One of these moves that wins within the limit, or the first. They are all those of a class, or
    /// else of some families of the whole table.
    fn best_move(
        &mut self,
        class: Option<usize>,
        mut moves: Vec<Move>,
        limit: Effort,
        wants_first: bool,
    ) -> Result<Option<(usize, Effort)>, Pause> {
        let fits = |cost: u32| limit.less(cost).is_some();
        moves.retain(|(_, it)| {
            it.won.is_none_or(fits) && it.parts.iter().all(|part| fits(part.cost))
        });
        let mut found = None;
        while !moves.is_empty() && (wants_first || found.is_none()) {
            let middle = (moves.len() - 1) / 2;
            let mv = moves.remove(middle);
            match self.try_move(class, &mv, limit)? {
                Ok(effort) => {
                    found = Some((mv.0, effort));
                    moves.truncate(middle);
                }
                Err(hard) => {
                    self.spend(moves.len())?;
                    let is_harder = |part: &Part| part.cost >= hard.cost && part.holds(hard);
                    moves.retain(|(_, other)| !other.parts.iter().any(is_harder));
                }
            }
        }
        Ok(found)
    }

    /// The effort of a win by this move, or else a part that is too hard.
    fn try_move<'m>(
        &mut self,
        class: Option<usize>,
        (place, Parts { won, parts }): &'m Move,
        limit: Effort,
    ) -> Result<Result<Effort, &'m Part>, Pause> {
        let mut worst = won.map(|cost| Effort::default().after(cost)).unwrap_or_default();
        for (index, part) in parts.iter().enumerate() {
            let known =
                class.and_then(|class| self.known[class].children.get(&(*place, index)).copied());
            let child = known.map_or_else(|| self.class_of(class.unwrap_or(0), part), Ok)?;
            class.inspect(|&class| _ = self.known[class].children.insert((*place, index), child));
            match self.within(child, limit.less(part.cost).expect("the move fits the limit"))? {
                Some(effort) => worst = worst.max(effort.after(part.cost)),
                None => return Ok(Err(part)),
            }
        }
        Ok(Ok(worst))
    }
}
