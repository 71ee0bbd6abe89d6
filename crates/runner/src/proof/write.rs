//! Writes a proof from what the solvers know. Nothing here needs to be trusted.

use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use indexmap::{IndexMap, IndexSet};
use outwit_engine::{Branch, Knowledge, Next, Rating};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Basis, Cx, Job, Limit, Outcome, Puzzle, Stop, Strategy};

use super::{Bound, Claim, Hold, Proof};
use crate::input::UniqueMap;
use crate::strategy::{Node, Written};
use crate::{Error, Instance, Posed, Result};

/// The most that a half may hold: positions, and bytes of text.
const MOST_POSITIONS: usize = 100_000;
const MOST_BYTES: usize = 24 << 20;
/// The most states, or pairs of a state and a move, that writing or checking a half may visit.
const MOST_STATES: usize = 500_000;
const MOST_STEPS: usize = 10_000_000;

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
    let holds = adversary_half(instance, &cx, claim.bound()).and_then(|holds| {
        let checked = super::check::adversary(
            &cx,
            instance.start.as_ref(),
            claim.bound(),
            &holds,
            MOST_STATES,
        )?;
        checked
            .map(|()| holds)
            .map_err(|why| Stop::broken_rules(format!("the proof does not check: {why}")))
    });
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
    let (rules, strategy) = (cx.rules, instance.engines.optimal(cx, instance.start.as_ref())?);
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
    bounds: IndexMap<Knowledge<AnyPuzzle>, Bound>,
    /// The longest bound comes first, so that each position is expanded once, at its longest.
    waiting: BinaryHeap<(u64, std::cmp::Reverse<usize>)>,
}

fn adversary_half(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    bound: Bound,
) -> Result<Vec<Hold>, Stop> {
    let rules = cx.rules;
    within(instance.starts().take(MOST_STATES + 1).count(), MOST_STATES, "starts")?;
    let mut holds = Holds { instance, cx, bounds: IndexMap::new(), waiting: BinaryHeap::new() };
    holds.keep(bound, Knowledge::openings(cx, instance.start.as_ref())?)?;
    let (mut written, mut steps, mut bytes) = (IndexMap::new(), 0, 0);
    while let Some((_, std::cmp::Reverse(index))) = holds.waiting.pop() {
        let (knowledge, &bound) = holds.bounds.get_index(index).expect("it was entered");
        if written.get(&index).is_some_and(|hold: &Hold| hold.bound == bound) {
            continue;
        }
        let knowledge = knowledge.clone();
        let seen = (!rules.shows_all()).then(|| rules.show_view(knowledge.view()));
        let mut states: Vec<_> = knowledge.states().map(|state| rules.show_state(state)).collect();
        states.sort();
        bytes += states.iter().map(|state| state.len() + 4).sum::<usize>();
        written.insert(index, Hold { seen, states, bound });
        for mv in rules.moves(knowledge.view()) {
            holds.keep(bound, knowledge.branches(cx, &mv)?)?;
            steps += knowledge.states().len();
            within(steps, MOST_STEPS, "steps").and(within(
                holds.bounds.len(),
                MOST_POSITIONS,
                "positions",
            ))?;
        }
        within(bytes, MOST_BYTES, "bytes").and(cx.job.advance(1))?;
    }
    Ok(written.into_values().collect())
}

impl Holds<'_> {
    /// Picks a branch that keeps the bound, and enters the position that it leads to.
    fn keep(&mut self, bound: Bound, mut branches: Vec<Branch<AnyPuzzle>>) -> Result<(), Stop> {
        let (cx, rules) = (self.cx, self.cx.rules);
        let mut worst: Option<(Rating, usize)> = None;
        if branches.len() > 1 || matches!(bound, Bound::LosesWithin(_)) {
            for (index, branch) in branches.iter().enumerate() {
                let rated = (branch.rate(cx, &*self.instance.engines)?, index);
                worst = Some(worst.map_or(rated, |worst| worst.min(rated)));
            }
        }
        let Branch { cost, next, .. } = branches.swap_remove(worst.map_or(0, |(_, index)| index));
        let Next::Knowing(mut knowledge) = next else { return Ok(()) };
        let less_cost = |length: u64| length.saturating_sub(cost.into());
        let (needed, rank) = match bound {
            Bound::AtLeast(length) if less_cost(length) == 0 => return Ok(()),
            Bound::AtLeast(length) => (Bound::AtLeast(less_cost(length)), less_cost(length)),
            Bound::Never => (Bound::Never, 0),
            Bound::LosesWithin(_) => {
                (Bound::LosesWithin(worst.and_then(|(it, _)| it.length).map_or(0, less_cost)), 0)
            }
        };
        let shown = knowledge.states().next().filter(|_| rules.shows_all()).cloned();
        if let Some(state) = shown {
            knowledge = Knowledge::exactly(rules, &state, rules.view(&state));
        }
        let is_kept = |known: &Bound| !matches!(known, Bound::AtLeast(length) if *length < rank);
        if !self.bounds.get(&knowledge).is_some_and(is_kept) {
            self.waiting
                .push((rank, std::cmp::Reverse(self.bounds.insert_full(knowledge, needed).0)));
        }
        Ok(())
    }
}
