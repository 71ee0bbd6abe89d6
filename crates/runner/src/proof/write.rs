//! Writes a proof from what the solvers know. Nothing here needs to be trusted.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use outwit_engine::{Knowledge, Optimal, Oracle, Rating};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{AnyStrategy, Basis, Cx, Job, Limit, Outcome, Puzzle, Stop, Strategy};

use super::check::steps::{Class, Position, Steps};
use super::{Bound, Claim, Hold, Proof};
use crate::input::UniqueMap;
use crate::strategy::{Node, Written};
use crate::{Error, Instance, Posed, Result};

/// The most that a half may hold: positions, and bytes of text.
const MOST_POSITIONS: usize = 100_000;
const MOST_BYTES: usize = 24 << 20;
/// The most states, or pairs of a state and a move, that writing or checking a half may visit.
const MOST_STATES: usize = 500_000;
const MOST_STEPS: usize = 50_000_000;

fn within(size: usize, most: usize, what: &str) -> Result<(), Stop> {
    if size <= most {
        Ok(())
    } else {
        Err(Stop::too_large(format!("it would take over {most} {what}")))
    }
}

/// Solves the puzzle, and proves as much of the answer as fits a file.
pub fn prove(posed: &Posed, job: &Job) -> Result<Proof> {
    let (instance, cx) = (&posed.instance, posed.instance.cx(job));
    let (_, answer) = posed.solution(&cx)?;
    if answer.basis == Basis::Bound {
        return Err(
            Stop::too_large("only a bound was found, and a proof is of an exact answer").into()
        );
    }
    let (outcome, length) = (answer.value.outcome, answer.value.length);
    let length = length.map(u64::try_from).transpose();
    let length = length.map_err(|_| Stop::too_large("the strategy is too long to write down"))?;
    if outcome == Outcome::Win && length.is_none() {
        return Err(Stop::too_large("the length of the win is not known").into());
    }
    let claim = Claim { outcome, length };
    let mut proof = Proof {
        instance: instance.clone(),
        claim,
        strategy: None,
        adversary: None,
        left_out: Vec::new(),
    };
    if claim.needs_strategy() {
        job.phase("writing the player's strategy", None);
        proof.strategy = proof.unless_too_large("player's", player_half(instance, &cx))?;
    }
    job.phase("writing the adversary's strategy", None);
    let holds = adversary_half(instance, &cx, claim.bound());
    proof.adversary = proof.unless_too_large("adversary's", holds)?;
    if proof.strategy.is_none() && proof.adversary.is_none() {
        return Err(Error::from(Stop::too_large("no half of the proof fits a file"))
            .help(proof.left_out.join(" ")));
    }
    Ok(proof)
}

impl Proof {
    fn unless_too_large<T>(
        &mut self,
        whose: &str,
        half: Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        match half {
            Err(Stop::Budget(Limit::TooLarge(why))) => {
                self.left_out.push(format!("The {whose} half is left out: {why}."));
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}

/// `optimal` as a graph, with a node for each memory that it can have.
fn player_half(instance: &Instance, cx: &Cx<AnyPuzzle>) -> Result<Written, Stop> {
    let (rules, engines) = (cx.rules, &instance.engines);
    let strategy = match &instance.start {
        // An own engine's plan is best for the worst start, which this need not be.
        Some(start) if !rules.shows_all() => {
            AnyStrategy::new(Optimal::new(engines.clone(), Some(start.clone())))
        }
        start => engines.optimal(cx, start.as_ref())?,
    };
    let mut nodes = IndexMap::<_, Node>::from([(strategy.begin(cx), UniqueMap(IndexMap::new()))]);
    let (mut places, mut moves, mut bytes) = (IndexSet::new(), HashMap::new(), 0);
    for start in instance.starts() {
        places.insert((rules.view(&start), start, 0));
        within(places.len(), MOST_POSITIONS, "starts")?;
    }
    for index in 0.. {
        let Some((view, state, node)) = places.get_index(index).cloned() else { break };
        cx.job.advance(1)?;
        if rules.outcome(&state).is_some() {
            continue;
        }
        if let Entry::Vacant(unknown) = moves.entry((node, view.clone())) {
            let mut memory = nodes.get_index(node).expect("a node is an index").0.clone();
            let mv = strategy.choose(cx, &mut memory, &view)?;
            let next = nodes.get_index_of(&memory).unwrap_or(nodes.len());
            nodes.entry(memory).or_insert_with(|| UniqueMap(IndexMap::new()));
            let (seen, text) = (rules.show_view(&view), rules.show_move(&mv));
            bytes += seen.len() + text.len();
            nodes[node].0.insert(seen, (text, next));
            unknown.insert((mv, next));
        }
        let (mv, next) = &moves[&(node, view)];
        for reply in rules.replies(&state, mv) {
            let after = rules.apply(&state, mv, &reply);
            places.insert((rules.observe(&state, mv, &reply, &after), after, *next));
            within(places.len(), MOST_STATES, "states")?;
        }
        within(moves.len(), MOST_POSITIONS, "moves").and(within(bytes, MOST_BYTES, "bytes"))?;
    }
    let mut nodes: Vec<_> = nodes.into_values().collect();
    Ok(match nodes.len() {
        1 => Written::Table(UniqueMap(
            nodes.remove(0).0.into_iter().map(|(seen, it)| (seen, it.0)).collect(),
        )),
        _ => Written::Graph(nodes),
    })
}

/// The positions that the adversary must keep a bound at, found from the start onwards.
struct Holds<'a> {
    instance: &'a Instance,
    cx: &'a Cx<'a, AnyPuzzle>,
    steps: Steps<'a>,
    bounds: IndexMap<Position, Bound, FixedState>,
    /// The longest bound comes first, so that each position is expanded once, at its longest.
    waiting: BinaryHeap<(u64, Reverse<usize>)>,
}

fn adversary_half(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    bound: Bound,
) -> Result<Vec<Hold>, Stop> {
    let mut steps = Steps::new(cx, MOST_STATES);
    let openings = steps.openings(instance.starts())?;
    let mut holds =
        Holds { instance, cx, steps, bounds: IndexMap::default(), waiting: BinaryHeap::new() };
    holds.keep(bound, openings)?;
    let (mut written, mut work, mut bytes) = (IndexMap::new(), 0, 0);
    while let Some((_, Reverse(index))) = holds.waiting.pop() {
        let (position, &bound) = holds.bounds.get_index(index).expect("it was entered");
        if written.get(&index).is_some_and(|hold: &Hold| hold.bound == bound) {
            continue;
        }
        let (position, (seen, states)) = (position.clone(), holds.steps.text(position));
        bytes += states.iter().map(|state| state.len() + 4).sum::<usize>();
        written.insert(index, Hold { seen, states, bound });
        for &mv in holds.steps.moves_of(position.0)?.iter() {
            let classes = holds.steps.branches(&position.1, mv)?;
            holds.keep(bound, classes)?;
            work += position.1.len();
            within(work, MOST_STEPS, "steps").and(within(
                holds.bounds.len(),
                MOST_POSITIONS,
                "positions",
            ))?;
        }
        within(bytes, MOST_BYTES, "bytes").and(cx.job.advance(1))?;
    }
    // A half is no use if the merges that it rests on are too many to check.
    holds.steps.check_merges()?;
    Ok(written.into_values().collect())
}

impl Holds<'_> {
    fn rate(&self, (cost, next): &Class) -> Result<Rating, Stop> {
        let rating = match next {
            Err(outcome) => Rating::new(*outcome, 0),
            Ok((view, states)) => {
                let states = states.iter().map(|&state| self.steps.states[state].clone());
                self.instance
                    .engines
                    .rate(self.cx, &Knowledge::new(self.steps.views[*view].clone(), states))?
            }
        };
        Ok(rating.after(*cost as u32))
    }

    /// Picks the class that is worst for the player, and enters the position that it leads to.
    fn keep(&mut self, bound: Bound, mut classes: Vec<Class>) -> Result<(), Stop> {
        let goes_on = |(_, next): &Class| *next != Err(Outcome::Win);
        if classes.iter().any(goes_on) && classes.iter().map(|(cost, _)| cost).all_equal() {
            classes.retain(goes_on);
        }
        let must_rate = classes.len() > 1 || matches!(bound, Bound::LosesWithin(_));
        let ratings: Vec<_> =
            classes.iter().filter(|_| must_rate).map(|it| self.rate(it)).try_collect()?;
        let worst = ratings.iter().position_min().unwrap_or(0);
        let Some((cost, Ok(position))) = classes.into_iter().nth(worst) else { return Ok(()) };
        let less_cost = |length: u64| length.saturating_sub(cost);
        let (needed, rank) = match bound {
            Bound::AtLeast(length) if less_cost(length) == 0 => return Ok(()),
            Bound::AtLeast(length) => (Bound::AtLeast(less_cost(length)), less_cost(length)),
            Bound::Never => (Bound::Never, 0),
            Bound::LosesWithin(_) => {
                (Bound::LosesWithin(ratings[worst].length.map_or(0, less_cost)), 0)
            }
        };
        let is_kept = |known: &Bound| !matches!(known, Bound::AtLeast(length) if *length < rank);
        if !self.bounds.get(&position).is_some_and(is_kept) {
            self.waiting.push((rank, Reverse(self.bounds.insert_full(position, needed).0)));
        }
        Ok(())
    }
}
