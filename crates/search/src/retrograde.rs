//! Retrograde analysis of any graph of positions, which may be added to later.
//!
//! Values are settled shortest first, as in Dijkstra's algorithm. A move wins once all that it may
//! lead to is won, and where the sides alternate, a position is lost once every move is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::Itertools;
use outwit_registry::{Datum, Job, Known, Outcome, Rating, Stop};

/// Takes a move, and each position that it may lead to with the cost of getting there.
pub(crate) type AddMove<'a> =
    &'a mut dyn FnMut(Datum, &mut dyn Iterator<Item = (u32, Datum)>) -> Result<(), Stop>;

/// Gives the outcome of a position at which play is over, or else adds its moves.
pub(crate) type Expand<'a> = &'a dyn Fn(&Datum, AddMove) -> Result<Option<Outcome>, Stop>;

struct Move {
    from: u32,
    /// Its index among the `names`.
    name: u32,
    /// Where its arrows end, and those of the next move begin.
    arrows_end: u32,
}

#[derive(Clone, Copy)]
struct Arrow {
    cost: u32,
    to: u32,
}

/// Positions, numbered in the order in which they were met, with their values.
#[derive(Default)]
pub(crate) struct Retrograde {
    /// Whether a value is for the side to move, which changes with each move.
    alternates: bool,
    positions: IndexSet<Datum, FixedState>,
    names: IndexSet<Datum, FixedState>,
    /// For each position, where its moves end.
    moves_end: Vec<u32>,
    moves: Vec<Move>,
    arrows: Vec<Arrow>,
    ratings: Vec<Rating>,
    /// `None` where play may not end, or may end but by a loss of the side to move.
    grundy: Vec<Option<u32>>,
}

impl Retrograde {
    pub(crate) fn new(alternates: bool) -> Self {
        Self { alternates, ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.ratings.len()
    }

    pub(crate) fn position(&self, index: usize) -> &Datum {
        &self.positions[index]
    }

    pub(crate) fn find(&self, position: &Datum) -> Option<usize> {
        self.positions.get_index_of(position)
    }

    pub(crate) fn rating(&self, index: usize) -> Rating {
        self.ratings[index]
    }

    pub(crate) fn grundy(&self, index: usize) -> Option<u32> {
        self.grundy[index]
    }

    /// Each move of a position, with its worth against the best answer.
    pub(crate) fn rated_moves(&self, index: usize) -> impl Iterator<Item = (&Datum, Rating)> {
        self.moves_of(index).map(|mv| {
            let ratings = self
                .arrows_of(mv)
                .iter()
                .map(|it| self.seen_from_before(self.ratings[it.to as usize]).after(it.cost));
            (&self.names[self.moves[mv].name as usize], ratings.min().unwrap_or(Rating::NO_WIN))
        })
    }

    fn moves_of(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.moves_end[before] as usize)
            ..self.moves_end[index] as usize
    }

    fn arrows_of(&self, mv: usize) -> &[Arrow] {
        let first = mv.checked_sub(1).map_or(0, |before| self.moves[before].arrows_end);
        &self.arrows[first as usize..self.moves[mv].arrows_end as usize]
    }

    fn seen_from_before(&self, rating: Rating) -> Rating {
        if self.alternates { rating.reversed() } else { rating }
    }

    /// Adds all that can arise from these positions. If that fails, or would take over `most` new
    /// positions, it adds nothing.
    pub(crate) fn extend(
        &mut self,
        job: &Job,
        roots: &mut dyn Iterator<Item = Datum>,
        most: usize,
        expand: Expand,
    ) -> Result<(), Stop> {
        let (old, moves, arrows) = (self.len(), self.moves.len(), self.arrows.len());
        // Rules may also stop the work by unwinding.
        let solved = outwit_registry::catching(|| {
            let endings = self.list(job, roots, most, expand)?;
            self.settle(job, &endings, moves)
        });
        solved.flatten().inspect_err(|_| {
            self.positions.truncate(old);
            self.moves_end.truncate(old);
            self.ratings.truncate(old);
            self.grundy.truncate(old);
            self.moves.truncate(moves);
            self.arrows.truncate(arrows);
        })
    }

    /// Returns how play ends at each new position.
    fn list(
        &mut self,
        job: &Job,
        roots: &mut dyn Iterator<Item = Datum>,
        most: usize,
        expand: Expand,
    ) -> Result<Vec<Option<Outcome>>, Stop> {
        const PER_REPORT: usize = 1 << 14;
        const MOST_ARROWS: usize = u32::MAX as usize;
        let (old, mut endings) = (self.len(), Vec::new());
        let fits = |graph: &Self| {
            job.check()?;
            crate::within(graph.positions.len() - old, most, "positions")?;
            crate::within(graph.arrows.len() + 1, MOST_ARROWS, "moves")
        };
        for root in roots {
            self.positions.insert(root);
            fits(self)?;
        }
        while let Some(position) = self.positions.get_index(old + endings.len()).cloned() {
            let from = (old + endings.len()) as u32;
            endings.push(expand(&position, &mut |mv, results| {
                for (cost, result) in results {
                    let to = self.positions.insert_full(result).0 as u32;
                    self.arrows.push(Arrow { cost, to });
                    fits(self)?;
                }
                let (name, arrows_end) =
                    (self.names.insert_full(mv).0 as u32, self.arrows.len() as u32);
                self.moves.push(Move { from, name, arrows_end });
                Ok(())
            })?);
            self.moves_end.push(self.moves.len() as u32);
            if endings.len().is_multiple_of(PER_REPORT) {
                job.learn(Known::that(format!(
                    "There are at least {} positions.",
                    self.positions.len()
                )));
                job.advance(PER_REPORT as u64)?;
            }
        }
        Ok(endings)
    }

    /// Finds the values of the new positions, whose moves begin at `first_move`.
    fn settle(
        &mut self,
        job: &Job,
        endings: &[Option<Outcome>],
        first_move: usize,
    ) -> Result<(), Stop> {
        let (old, all) = (self.len(), self.positions.len());
        let new_moves = first_move..self.moves.len();
        let ways_in = new_moves
            .clone()
            .flat_map(|mv| self.arrows_of(mv).iter().map(move |it| (it.to, it.cost, mv as u32)));
        let ways_in = ways_in.sorted_unstable().collect_vec();
        let ways_to = |to: usize| {
            let first = ways_in.partition_point(|way| (way.0 as usize) < to);
            ways_in[first..].iter().take_while(move |way| way.0 as usize == to)
        };
        let unsettled =
            if self.alternates { Rating::unmeasured(Outcome::Draw) } else { Rating::NO_WIN };
        self.ratings.resize(all, unsettled);
        self.grundy.resize(all, None);

        // A length, a position, and whether it is won in that length or else lost.
        let mut due = BinaryHeap::new();
        let entry = |index: usize, rating: Rating| {
            Some(Reverse((rating.length?, index, rating.outcome == Outcome::Win)))
        };
        let reached = ways_in.iter().map(|way| way.0 as usize).take_while(|&to| to < old).dedup();
        let reached = reached.collect_vec();
        due.extend(reached.iter().filter_map(|&to| entry(to, self.ratings[to])));
        for (index, ending) in (old..).zip(endings) {
            let ending = ending.filter(|&it| self.alternates || it == Outcome::Win);
            due.extend(ending.and_then(|outcome| entry(index, Rating::new(outcome, 0))));
        }
        // For each move, its results that are not yet won, and the longest win among the others.
        let mut open = new_moves.clone().map(|mv| (self.arrows_of(mv).len(), 0)).collect_vec();
        let mut hopes = (old..all).map(|index| self.moves_of(index).len()).collect_vec();
        while let Some(Reverse((length, index, is_won))) = due.pop() {
            job.check()?;
            if index >= old && self.ratings[index].length.is_some() {
                continue;
            }
            self.ratings[index] =
                Rating::new(if is_won { Outcome::Win } else { Outcome::Loss }, length);
            for &(_, cost, mv) in ways_to(index) {
                let (from, length) =
                    (self.moves[mv as usize].from as usize, length + u64::from(cost));
                if is_won == self.alternates {
                    hopes[from - old] -= 1;
                    due.extend((hopes[from - old] == 0).then_some(Reverse((length, from, false))));
                } else {
                    let (left, longest) = &mut open[mv as usize - first_move];
                    (*left, *longest) = (*left - 1, length.max(*longest));
                    due.extend((*left == 0).then_some(Reverse((*longest, from, true))));
                }
            }
        }

        // A position has its Grundy value once all that it leads to have theirs.
        let mut unknown = (old..all).map(|index| self.moves_of(index).len()).collect_vec();
        let lost = (old..all)
            .filter(|&index| self.alternates && endings[index - old] == Some(Outcome::Loss));
        let mut ready =
            reached.into_iter().filter(|&to| self.grundy[to].is_some()).chain(lost).collect_vec();
        while let Some(index) = ready.pop() {
            job.check()?;
            let options = self
                .moves_of(index)
                .filter_map(|mv| self.grundy[self.arrows_of(mv)[0].to as usize]);
            self.grundy[index] = Some(mex(options));
            for &(.., mv) in ways_to(index) {
                let from = self.moves[mv as usize].from as usize;
                unknown[from - old] -= 1;
                ready.extend((unknown[from - old] == 0).then_some(from));
            }
        }
        Ok(())
    }
}

/// The least number that is not among these.
pub(crate) fn mex(values: impl Iterator<Item = u32>) -> u32 {
    values.sorted_unstable().fold(0, |least, value| least + u32::from(value == least))
}
