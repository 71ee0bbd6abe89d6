//! Finds every shortest solution of a solitaire in the order of its moves, holding one at a time.
//!
//! The search goes depth first, and makes a move only if a solution of just the length that is left
//! follows it. So it never runs into a dead end, and any engine that can solve will serve.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Answer, Ask, Basis, Cx, Datum, Engine, Outcome, Puzzle, Stop};

use crate::{Portfolio, Problem};

/// So many positions are remembered, and then all are forgotten.
const MOST_REMEMBERED: usize = 1 << 17;

type Visit<'a> = &'a mut dyn FnMut(&[Datum]) -> Result<ControlFlow<()>, Stop>;

fn unproved() -> Stop {
    Stop::too_large("no solution was proved shortest within the limit on nodes")
}

/// Calls `visit` with the moves of each solution of the least `length`. None comes to a position
/// twice. `may_list` says that the rules are quick enough to list the positions near the start.
pub fn each_solution(
    Problem { cx, engines, .. }: &Problem,
    start: Datum,
    length: u64,
    may_list: bool,
    visit: Visit,
) -> Result<(), Stop> {
    let mut guide = Guide { cx, engines, known: HashMap::default(), is_whole: false };
    if may_list {
        guide.list(&start, length)?;
    }
    cx.job.phase("listing solutions", None);
    walk(&mut guide, start, length, visit)
}

/// Each move of a position, with its cost and where it leads.
fn moves(rules: &AnyPuzzle, position: &Datum) -> Vec<(Datum, u64, Datum)> {
    let step = |mv: Datum| {
        let reply = rules.replies(position, &mv).next()?;
        let (cost, after) = (rules.cost(&mv, &reply), rules.apply(position, &mv, &reply));
        Some((mv, cost.into(), after))
    };
    if rules.outcome(position).is_some() {
        Vec::new()
    } else {
        rules.moves(position).filter_map(step).collect()
    }
}

fn walk(guide: &mut Guide, start: Datum, length: u64, visit: Visit) -> Result<(), Stop> {
    let (rules, job) = (guide.cx.rules, guide.cx.job);
    // Only moves that cost nothing can lead back to a position on the path.
    let (mut path, mut on_path) = (Vec::new(), HashSet::default());
    let (mut line, mut arrival) = (Vec::new(), Some((start, length)));
    loop {
        job.check()?;
        if let Some((position, left)) = arrival.take() {
            if rules.outcome(&position) == Some(Outcome::Win) {
                job.advance(1)?;
                if visit(&line)?.is_break() {
                    return Ok(());
                }
            }
            on_path.insert(position.clone());
            path.push((moves(rules, &position).into_iter(), position, left));
        }
        let Some((untried, position, left)) = path.last_mut() else { return Ok(()) };
        let Some((mv, cost, after)) = untried.next() else {
            on_path.remove(position);
            path.pop();
            line.pop();
            continue;
        };
        if cost <= *left && !on_path.contains(&after) && guide.is_within(&after, *left - cost)? {
            line.push(mv);
            arrival = Some((after, *left - cost));
        }
    }
}

/// Says whether a position can be solved within a length.
struct Guide<'a> {
    cx: &'a Cx<'a, AnyPuzzle>,
    engines: &'a Portfolio,
    /// For a merged position, a length that it needs, and whether that is enough.
    known: HashMap<Datum, (u64, bool)>,
    /// Whether that has every position of every shortest solution.
    is_whole: bool,
}

impl Guide<'_> {
    fn is_within(&mut self, position: &Datum, length: u64) -> Result<bool, Stop> {
        let (cx, merged) = (self.cx, self.cx.rules.merge(position.clone()));
        match self.known.get(&merged) {
            Some(&(needed, is_enough)) if is_enough || needed > length => {
                return Ok(needed <= length);
            }
            None if self.is_whole => return Ok(false),
            _ if self.known.len() > MOST_REMEMBERED => self.known.clear(),
            _ => {}
        }
        let mut ask = Ask::from_start(position.clone());
        (ask.max_length, ask.wants_play) = (Some(length), false);
        let Answer { value, basis, .. } = self.engines.solve(cx, &ask)?;
        let found = value.length.filter(|_| value.outcome == Outcome::Win);
        let found =
            found.and_then(|found| u64::try_from(found).ok()).filter(|&found| found <= length);
        if basis == Basis::Bound
            && found.is_none()
            && value.at_least.is_none_or(|it| it <= length.into())
        {
            return Err(unproved());
        }
        // Nothing shorter follows a move of a shortest solution, so the rest of this line is known too.
        let costs = value.play.rounds.iter().map(|(mv, reply)| u64::from(cx.rules.cost(mv, reply)));
        let mut left = found.unwrap_or(0);
        for ((state, _), cost) in
            value.play.positions(cx.rules).skip(1).zip(costs).filter(|_| found.is_some())
        {
            left = left.saturating_sub(cost);
            self.known.insert(cx.rules.merge(state), (left, true));
        }
        self.known
            .insert(merged, found.map_or((length.saturating_add(1), false), |found| (found, true)));
        Ok(found.is_some())
    }

    /// Where few positions lie within `length` of the start, one search settles them all.
    fn list(&mut self, start: &Datum, length: u64) -> Result<(), Stop> {
        let rules = self.cx.rules;
        // Each position's distance from the start, and those before it on the shortest ways there.
        let mut reached = IndexMap::<Datum, (u64, Vec<usize>), FixedState>::default();
        reached.insert(rules.merge(start.clone()), (0, Vec::new()));
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((distance, index))) = waiting.pop() {
            self.cx.job.check()?;
            let (position, (best, _)) = reached.get_index(index).expect("it was entered");
            if reached.len() > MOST_REMEMBERED {
                return Ok(());
            }
            let moves = if *best == distance { moves(rules, position) } else { Vec::new() };
            for (_, cost, after) in
                moves.into_iter().filter(|(_, cost, _)| distance + cost <= length)
            {
                let entry = reached.entry(rules.merge(after));
                let (next, known) = (entry.index(), entry.or_insert((u64::MAX, Vec::new())));
                if distance + cost < known.0 {
                    *known = (distance + cost, Vec::new());
                    waiting.push(Reverse((known.0, next)));
                }
                known.1.extend((distance + cost == known.0).then_some(index));
            }
        }
        let mut useful =
            reached.keys().positions(|it| rules.outcome(it) == Some(Outcome::Win)).collect_vec();
        while let Some((position, (distance, before))) =
            useful.pop().and_then(|it| reached.get_index(it))
        {
            if self.known.insert(position.clone(), (length - distance, true)).is_none() {
                useful.extend(before);
            }
        }
        self.is_whole = true;
        Ok(())
    }
}
