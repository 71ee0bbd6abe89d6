//! Among equally good moves, picks those that lead to the smallest strategy.
//!
//! The least is out of reach in general. Each move is judged by finishing the strategy greedily and
//! counting its new positions, for as long as a fixed effort lasts, and after that by a guess. No
//! clock has a say, so the choice is the same everywhere.

use std::rc::Rc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;
use outwit_engine::{Next, move_reaches};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Engine, Knowledge, Outcome, Puzzle, Stop};

use super::graph::{Known, Plan};
use crate::{Portfolio, Problem};

/// Effort is counted in states. Up to the first, moves are tried out; up to the second, compared.
const EFFORT_TO_TRY: usize = 1_500_000;
const EFFORT_TO_COMPARE: usize = 30_000_000;
/// What a question to the engines is counted as.
const QUESTION: usize = 10;
/// With more moves than this, or more pairs of a move and a state, the engines' own move is played.
const MOST_MOVES: usize = 300;
const MOST_PAIRS: usize = 20_000;

/// A move, and where it may lead: positions by their numbers, and endings.
struct Way {
    mv: Datum,
    next: Vec<usize>,
    endings: Vec<Outcome>,
}

struct Chooser<'a> {
    engines: &'a Portfolio,
    symmetry: Option<Symmetry>,
    cx: &'a Cx<'a, AnyPuzzle>,
    /// One for each class of positions that differ only by a symmetry.
    positions: IndexSet<Known, FixedState>,
    best_ways: HashMap<usize, Rc<[Rc<Way>]>>,
    guesses: HashMap<usize, u64>,
    /// The positions that the strategy has come to, and its way at those that are settled.
    taken: HashSet<usize>,
    chosen: HashMap<usize, Rc<Way>>,
    effort: usize,
}

/// Gives one state for all those that differ only by a symmetry.
pub type Symmetry = fn(&AnyPuzzle, &Datum) -> Datum;

/// A best strategy that depends only on what the player knows, and treats symmetric positions alike.
pub fn small(problem: &Problem, symmetry: Option<Symmetry>, most: usize) -> Result<Plan, Stop> {
    let (positions, best_ways, guesses, taken, chosen) = Default::default();
    let Problem { cx, engines, .. } = problem;
    let mut chooser =
        Chooser { engines, symmetry, cx, positions, best_ways, guesses, taken, chosen, effort: 0 };
    Plan::unfold(problem, most, (), |known, ()| chooser.choose(known))
}

impl Chooser<'_> {
    fn number(&mut self, known: &Known) -> usize {
        let rules = self.cx.rules;
        let state = self.symmetry.map(|canonical| canonical(rules, known.view()));
        let known = state.map_or(known.clone(), |it| Knowledge::exactly(rules, &it, it.clone()));
        self.positions.insert_full(known).0
    }

    fn way(&mut self, known: &Known, mv: Datum) -> Result<Way, Stop> {
        let mut way = Way { mv, next: Vec::new(), endings: Vec::new() };
        for branch in known.branches(self.cx, &way.mv)? {
            self.effort += known.states().len();
            match branch.next {
                Next::Over(outcome) => way.endings.push(outcome),
                Next::Knowing(next) => way.next.push(self.number(&next)),
            }
        }
        way.next.sort_unstable();
        way.next.dedup();
        way.endings = way.endings.into_iter().unique().sorted_by_key(|&it| it as u8).collect();
        Ok(way)
    }

    fn choose(&mut self, known: &Known) -> Result<Datum, Stop> {
        let position = self.number(known);
        if !self.chosen.contains_key(&position) {
            self.taken.insert(position);
            let way = self.smallest_way(position)?;
            self.taken.extend(&way.next);
            self.chosen.insert(position, way);
        }
        let (rules, chosen) = (self.cx.rules, self.chosen[&position].clone());
        if self.positions[position] == *known {
            return Ok(chosen.mv.clone());
        }
        for mv in rules.moves(known.view()) {
            let way = self.way(known, mv)?;
            if (&way.next, &way.endings) == (&chosen.next, &chosen.endings) {
                return Ok(way.mv);
            }
        }
        let position = rules.show_view(known.view());
        Err(Stop::broken_rules(format!("`canonical` changes the moves of `{position}`")))
    }

    /// The equally good moves, less those that lead where an earlier one does.
    fn best_ways(&mut self, position: usize) -> Result<Rc<[Rc<Way>]>, Stop> {
        if let Some(ways) = self.best_ways.get(&position) {
            return Ok(ways.clone());
        }
        let (cx, engines, known) = (self.cx, self.engines, self.positions[position].clone());
        let best = engines.best_move(cx, &known)?;
        let mut ways =
            vec![self.way(&known, best.ok_or_else(|| Stop::gave_up("it has no move"))?)?];
        let most = MOST_MOVES.min(MOST_PAIRS / known.states().len());
        let moves = cx.rules.moves(known.view()).take(most + 1).collect_vec();
        if !ways[0].next.is_empty() && moves.len() <= most && self.effort < EFFORT_TO_COMPARE {
            let rating = engines.rate(cx, &known)?;
            for mv in moves {
                self.effort += QUESTION;
                if mv != ways[0].mv && move_reaches(cx, engines, &known, &mv, rating)? {
                    let way = self.way(&known, mv)?;
                    ways.extend(ways.iter().all(|it| it.next != way.next).then_some(way));
                }
            }
        }
        let ways: Rc<[_]> = ways.into_iter().map(Rc::new).collect();
        self.best_ways.insert(position, ways.clone());
        Ok(ways)
    }

    /// How many positions may follow this one: more, the longer play goes on.
    fn guess(&mut self, position: usize) -> Result<u64, Stop> {
        const LONG: u64 = 24;
        if !self.guesses.contains_key(&position) {
            self.effort += QUESTION;
            let rating = self.engines.rate(self.cx, &self.positions[position])?;
            self.guesses.insert(
                position,
                rating.length.unwrap_or(LONG).saturating_add(1).saturating_pow(3),
            );
        }
        Ok(self.guesses[&position])
    }

    /// The way whose new positions are guessed to be the least work. Those in `tried` are not new.
    fn greedy_way(
        &mut self,
        position: usize,
        tried: &IndexSet<usize, FixedState>,
    ) -> Result<Rc<Way>, Stop> {
        let ways = self.best_ways(position)?;
        let mut guesses = vec![0u64; ways.len()];
        for (way, sum) in ways.iter().zip(&mut guesses).filter(|_| ways.len() > 1) {
            for &next in &way.next {
                self.effort += 1;
                if !self.taken.contains(&next) && !tried.contains(&next) {
                    *sum = sum.saturating_add(self.guess(next)?);
                }
            }
        }
        Ok(ways[guesses.iter().position_min().unwrap_or(0)].clone())
    }

    /// How many new positions greedy play after this way comes to, if under `most` and affordable.
    fn try_out(&mut self, way: &Way, most: usize) -> Result<Option<usize>, Stop> {
        let (mut new, mut next) = (IndexSet::default(), way.next.clone());
        for done in 0.. {
            self.cx.job.check()?;
            self.effort += 1 + next.len();
            new.extend(next.iter().filter(|it| !self.taken.contains(it)));
            if new.len() >= most || self.effort > EFFORT_TO_TRY {
                return Ok(None);
            }
            let Some(&position) = new.get_index(done) else { break };
            next.clone_from(&self.greedy_way(position, &new)?.next);
        }
        Ok(Some(new.len()))
    }

    fn smallest_way(&mut self, position: usize) -> Result<Rc<Way>, Stop> {
        let (ways, greedy) =
            (self.best_ways(position)?, self.greedy_way(position, &IndexSet::default())?);
        let size = if ways.len() > 1 { self.try_out(&greedy, usize::MAX)? } else { None };
        let Some(mut least) = size else { return Ok(greedy) };
        let mut smallest = &greedy;
        for way in ways.iter().filter(|way| !Rc::ptr_eq(way, &greedy)) {
            if let Some(size) = self.try_out(way, least)? {
                (smallest, least) = (way, size);
            }
        }
        Ok(smallest.clone())
    }
}
