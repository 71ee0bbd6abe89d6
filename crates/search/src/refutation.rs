//! The adversary's strategy: the positions at which it keeps to a bound, from the start onwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::Itertools;
use outwit_proof::{Bound, Capacity, Class, Hold, Position, Rounds};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Engine, Knowledge, Outcome, Puzzle, Rating, Stop};

use crate::{Portfolio, Problem, within};

/// The most positions that a half of a proof may hold.
pub const MOST_POSITIONS: usize = 200_000;
/// The most bytes of text that it may take.
pub const MOST_BYTES: usize = 24 << 20;
/// The most states, or pairs of a state and a move, that writing or checking it may visit.
const MOST_STATES: usize = 1_000_000;
const MOST_STEPS: usize = 50_000_000;
const MOST_COUNTED: usize = 20_000_000;
/// A strategy that is to be read has at most so many answers.
const MOST_TOLD: usize = 200_000;

/// How the adversary keeps the player to a bound.
pub struct Refutation<'a> {
    engines: &'a Portfolio,
    cx: &'a Cx<'a, AnyPuzzle>,
    rounds: Rounds<'a, AnyPuzzle>,
    capacity: Option<Capacity>,
    bounds: IndexMap<Position, Bound, FixedState>,
    /// The longest bound comes first, so that each position is expanded once, at its longest.
    waiting: BinaryHeap<(u64, Reverse<usize>)>,
    written: IndexMap<usize, Hold>,
    /// Where it is to be read: for each position, each move and the position that it is answered by.
    answers: Option<IndexMap<usize, Vec<(usize, usize)>>>,
}

impl<'a> Refutation<'a> {
    /// For a proof.
    pub fn of_bound(problem: &'a Problem, bound: Bound) -> Result<Self, Stop> {
        Self::new(problem, bound, false)
    }

    /// For a reader, where the player cannot force a win.
    pub fn with_answers(problem: &'a Problem) -> Result<Self, Stop> {
        Self::new(problem, Bound::Never, true)
    }

    fn new(problem: &'a Problem, bound: Bound, is_told: bool) -> Result<Self, Stop> {
        let Problem { cx, engines, start } = problem;
        cx.job.phase("writing the adversary's strategy", None);
        let begin = || {
            let mut rounds = Rounds::new(cx, MOST_STATES);
            rounds.openings(outwit_engine::starts(cx.rules, *start)).map(|it| (rounds, it))
        };
        let ((mut rounds, mut openings), mut capacity) = (begin()?, None);
        if matches!(bound, Bound::AtLeast(_)) && !cx.rules.shows_all() {
            capacity = Capacity::of(&mut rounds, &openings, MOST_COUNTED)?;
            // Of equal states the first that is met gives the text, so meet them as the checker will.
            if capacity.is_none() {
                (rounds, openings) = begin()?;
            }
        }
        let ((bounds, waiting, written), answers) =
            (Default::default(), is_told.then(IndexMap::new));
        let mut refutation =
            Self { engines, cx, rounds, capacity, bounds, waiting, written, answers };
        refutation.keep(bound, openings, 0)?;
        refutation.expand()?;
        // A half is no use if the merges that it rests on are too many to check.
        refutation.rounds.check_merges().map(|()| refutation)
    }

    /// The positions that a proof lists.
    pub fn holds(&self) -> Vec<Hold> {
        self.written.values().cloned().collect()
    }

    /// Whether it leaves out those that counting settles.
    pub fn counts(&self) -> bool {
        self.capacity.is_some()
    }

    /// The position with this number. The first is 0.
    pub fn hold(&self, position: usize) -> Option<&Hold> {
        self.written.get(&position)
    }

    /// Each move there, and the position that answers it. One that ends the game without a win
    /// needs no answer, and is left out.
    pub fn answers(&self, position: usize) -> impl Iterator<Item = (String, usize)> {
        let answers = self.answers.as_ref().and_then(|answers| answers.get(&position));
        answers.into_iter().flatten().map(|&(mv, next)| (self.rounds.move_text(mv), next))
    }

    fn expand(&mut self) -> Result<(), Stop> {
        let (mut work, mut bytes, mut told) = (0, 0, 0);
        while let Some((_, Reverse(index))) = self.waiting.pop() {
            let (position, &bound) = self.bounds.get_index(index).expect("it was entered");
            if self.written.get(&index).is_some_and(|hold| hold.bound == bound) {
                continue;
            }
            let (position, (seen, states)) = (position.clone(), self.rounds.text(position));
            bytes += states.iter().map(|state| state.len() + 4).sum::<usize>();
            bytes += seen.as_ref().map_or(0, String::len);
            self.written.insert(index, Hold { seen, states, bound });
            for &mv in self.rounds.moves_of(position.view)?.iter() {
                let classes = self.rounds.branches(&position.states, mv)?;
                if let (Some(next), Some(answers)) =
                    (self.keep(bound, classes, 1)?, &mut self.answers)
                {
                    answers.entry(index).or_default().push((mv, next));
                    told += 1;
                }
                work += position.states.len();
                within(work, MOST_STEPS, "steps")?;
                within(self.bounds.len(), MOST_POSITIONS, "positions")
                    .and(within(told, MOST_TOLD, "answers"))?;
            }
            within(bytes, MOST_BYTES, "bytes").and(self.cx.job.advance(1))?;
        }
        Ok(())
    }

    fn rate(&self, Class { cost, next }: &Class) -> Result<Rating, Stop> {
        let rating = match next {
            Err(outcome) => Rating::new(*outcome, 0),
            Ok(position) => {
                let (view, states) = self.rounds.values(position);
                self.engines.rate(self.cx, &Knowledge::new(view, states))?
            }
        };
        Ok(rating.after(*cost as u32))
    }

    /// Picks a class that keeps the bound, and returns its position if that must be listed. One that
    /// needs no new position is best, and else the worst for the player.
    fn keep(
        &mut self,
        bound: Bound,
        mut classes: Vec<Class>,
        least_cost: u64,
    ) -> Result<Option<usize>, Stop> {
        let listed = |position: &Position| self.bounds.get(position).copied();
        let is_kept =
            |class: &&Class| bound.is_kept_by(class, least_cost, self.capacity.as_ref(), listed);
        if let Some(kept) = classes.iter().find(is_kept) {
            return Ok(kept
                .next
                .as_ref()
                .ok()
                .and_then(|position| self.bounds.get_index_of(position)));
        }
        let goes_on = |class: &Class| class.next != Err(Outcome::Win);
        if classes.iter().any(goes_on) && classes.iter().map(|class| class.cost).all_equal() {
            classes.retain(goes_on);
        }
        let must_rate = classes.len() > 1 || matches!(bound, Bound::LosesWithin(_));
        let ratings: Vec<_> =
            classes.iter().filter(|_| must_rate).map(|it| self.rate(it)).try_collect()?;
        let worst = ratings.iter().position_min().unwrap_or(0);
        let Some(Class { cost, next: Ok(position) }) = classes.into_iter().nth(worst) else {
            return Ok(None);
        };
        let less_cost = |length: u64| length.saturating_sub(cost);
        let (needed, rank) = match bound {
            Bound::AtLeast(length) => (Bound::AtLeast(less_cost(length)), less_cost(length)),
            Bound::Never => (Bound::Never, 0),
            Bound::LosesWithin(_) => {
                (Bound::LosesWithin(ratings[worst].length.map_or(0, less_cost)), 0)
            }
        };
        let index = self.bounds.insert_full(position, needed).0;
        self.waiting.push((rank, Reverse(index)));
        Ok(Some(index))
    }
}
