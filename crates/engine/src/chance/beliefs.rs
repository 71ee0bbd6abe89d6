//! The best odds where something is hidden. The player's position is a belief: the chance of each
//! state, given all that was seen.
//!
//! Beliefs may be endless in number, so only some are expanded. Counting the rest as won at once gives
//! a bound that no strategy beats, and its best policy says which to expand next. If that policy
//! meets none of them, it is the best there is. Otherwise, playing on from them as `optimal` does
//! gives a bound that some strategy reaches.

use std::rc::Rc;

use dashu_ratio::RBig;
use outwit_core::{Answer, Basis, Cx, Limit, Outcome, Puzzle, Stop};

use super::best::{best_odds, best_policy};
use super::graph::Components;
use super::model::{Aim, LOST, Model, NOTHING, Problem, ROOT, WON};
use super::plays::{start_weight, weighted_replies};
use crate::number::{Bounds, Number, exact, exact_float};
use crate::odds::Outline;
use crate::odds::{Odds, Quantity};
use crate::rules::starts;
use crate::tables::{Id, Map, Set, make_room};
use crate::{Ask, Engine, Knowledge};

/// The default limit on the beliefs that are met.
const MOST_BELIEFS: u64 = 30_000;

/// What a round shows: the number of a view, or how the game ends. And what it costs.
type Shown = (Result<Id, bool>, u32);
/// Where a move may lead from one state: what is shown, the next state, and the chance.
type Row = Vec<((Shown, Id), RBig)>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Belief {
    view: Id,
    /// In the order of the states, adding up to 1.
    chances: Vec<(Id, RBig)>,
    /// So far, if that is limited.
    length: u64,
}

/// The rules' chances, with states, views and moves numbered.
struct Table<'a, P: Puzzle> {
    cx: &'a Cx<'a, P>,
    /// `merge` need not keep chances. It is used for as long as it is seen to.
    is_merging: bool,
    states: Set<P::State>,
    views: Set<P::View>,
    moves: Set<P::Move>,
    rows: Set<Rc<Row>>,
    row_numbers: Map<(Id, Id), Id>,
    /// The states that were met, and stood in for by others.
    stand_ins: Set<(Id, Id)>,
}

impl<P: Puzzle> Table<'_, P> {
    fn arrive(&mut self, state: P::State, view: P::View, cost: u32) -> (Shown, Id) {
        if let Some(outcome) = self.cx.rules.outcome(&state) {
            return ((Err(outcome == Outcome::Win), cost), 0);
        }
        let merged =
            if self.is_merging { self.cx.rules.merge(state.clone()) } else { state.clone() };
        let [state, merged] = [state, merged].map(|it| self.states.insert_full(it).0 as Id);
        self.stand_ins.extend((state != merged).then_some((state, merged)));
        ((Ok(self.views.insert_full(view).0 as Id), cost), merged)
    }

    fn row(&mut self, state: Id, mv: Id) -> Result<Id, Stop> {
        if let Some(&row) = self.row_numbers.get(&(state, mv)) {
            return Ok(row);
        }
        make_room::<[u64; 16]>(self.cx.job, self.row_numbers.len(), self.row_numbers.capacity())?;
        let (rules, before, played) =
            (self.cx.rules, self.states[state as usize].clone(), self.moves[mv as usize].clone());
        let mut arrivals = Vec::new();
        for (reply, weight) in weighted_replies(rules, &before, &played)? {
            let after = rules.apply(&before, &played, &reply);
            let view = rules.observe(&before, &played, &reply, &after);
            arrivals.push((self.arrive(after, view, rules.cost(&played, &reply)), exact(weight)));
        }
        let row = self.rows.insert_full(Rc::new(normalised(summed(arrivals)).0)).0 as Id;
        Ok(*self.row_numbers.entry((state, mv)).or_insert(row))
    }

    /// Whether each state that was stood in for has the chances that its stand-in was found to have.
    fn are_merges_fair(&mut self) -> Result<bool, Stop> {
        for index in 0.. {
            let Some(&(state, merged)) = self.stand_ins.get_index(index) else { break };
            for mv in 0..self.moves.len() as Id {
                if let Some(&row) = self.row_numbers.get(&(merged, mv))
                    && self.row(state, mv)? != row
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn summed<K: Ord + Copy>(mut terms: Vec<(K, RBig)>) -> Vec<(K, RBig)> {
    terms.sort_by_key(|(key, _)| *key);
    terms.dedup_by(|(key, more), (same, sum)| (key == same).then(|| *sum += &*more).is_some());
    terms
}

fn normalised<K>(mut terms: Vec<(K, RBig)>) -> (Vec<(K, RBig)>, RBig) {
    let total = terms.iter().fold(RBig::ZERO, |sum, (_, weight)| sum.plus(weight));
    terms.iter_mut().for_each(|(_, weight)| *weight = weight.over(&total));
    (terms, total)
}

/// A choice's edges: to which node, with what chance and at what cost.
type Edges = Vec<(Id, RBig, u32)>;

struct Search<'a, P: Puzzle> {
    table: Table<'a, P>,
    max_length: Option<u64>,
    /// Numbered from the one after the root.
    beliefs: Set<Belief>,
    /// By node, the choices of those that have been expanded.
    choices: Map<Id, Vec<Edges>>,
    /// By view and states.
    fallbacks: Map<(Id, Vec<Id>), Option<Fallback>>,
}

/// What `optimal` makes sure of: the worst case, and a bound on the mean from each state.
type Fallback = (u64, Vec<f64>);

impl<P: Puzzle> Search<'_, P> {
    fn belief(&self, node: Id) -> &Belief {
        &self.beliefs[(node - ROOT - 1) as usize]
    }

    fn edges(&mut self, arrivals: Row, length: u64) -> Edges {
        let (arrivals, mut edges) = (summed(arrivals), Edges::new());
        for alike in arrivals.chunk_by(|one, other| one.0.0 == other.0.0) {
            let (shown, cost) = alike[0].0.0;
            let (chances, total) = normalised(
                alike.iter().map(|((_, state), chance)| (*state, chance.clone())).collect(),
            );
            edges.push(
                match (
                    shown,
                    self.max_length
                        .map(|most| most - length)
                        .filter(|&left| u64::from(cost) > left),
                ) {
                    (_, Some(left)) => (LOST, total, left as u32),
                    (Err(is_won), _) => (if is_won { WON } else { LOST }, total, cost),
                    (Ok(view), _) => {
                        let belief = Belief {
                            view,
                            chances,
                            length: self.max_length.map_or(0, |_| length + u64::from(cost)),
                        };
                        (ROOT + 1 + self.beliefs.insert_full(belief).0 as Id, total, cost)
                    }
                },
            );
        }
        edges
    }

    fn expand(&mut self, node: Id) -> Result<(), Stop> {
        let Belief { view, chances, length } = self.belief(node).clone();
        let moves: Vec<_> = self.table.cx.rules.moves(&self.table.views[view as usize]).collect();
        let (mut tried, mut choices) = (Set::default(), Set::default());
        for mv in moves {
            let mv = self.table.moves.insert_full(mv).0 as Id;
            let rows = chances
                .iter()
                .map(|(state, _)| self.table.row(*state, mv))
                .collect::<Result<Vec<_>, _>>()?;
            if tried.insert(rows.clone()) {
                let each = rows
                    .iter()
                    .zip(&chances)
                    .map(|(&row, (_, chance))| (&self.table.rows[row as usize], chance));
                let arrivals = each.flat_map(|(row, chance)| {
                    row.iter().map(move |(to, onward)| (*to, onward.times(chance)))
                });
                choices.insert(self.edges(arrivals.collect(), length));
            }
            self.table.cx.job.advance(1)?;
        }
        choices.extend(choices.is_empty().then(|| vec![(LOST, RBig::ONE, 0)]));
        self.choices.insert(node, choices.into_iter().collect());
        Ok(())
    }

    /// `rest` says how much longer play goes on from a belief that is not expanded, if it is won.
    fn model(&self, rest: &dyn Fn(Id) -> Option<f64>) -> Result<Model, Stop> {
        let mut model = Model::new();
        for node in ROOT..=ROOT + self.beliefs.len() as Id {
            for edges in self.choices.get(&node).into_iter().flatten() {
                for (to, chance, cost) in edges {
                    let weight = model.number(chance.clone());
                    model.add_edge(*to, weight, *cost);
                }
                model.end_choice(NOTHING);
            }
            if !self.choices.contains_key(&node) {
                let (end, reward) = rest(node)
                    .map_or((LOST, NOTHING), |rest| (WON, model.number(exact_float(-rest))));
                model.add_sure_choice(end, reward);
            }
            model.end_node(self.table.cx.job, false)?;
        }
        Ok(model)
    }

    /// The beliefs that the best hopeful policy meets unexpanded, the likeliest first.
    fn due(&self, hopeful: &Model) -> Result<Vec<Id>, Stop> {
        let is_allowed = &hopeful.only(&best_policy(hopeful, self.table.cx.job, false)?);
        let chain = Problem::new(hopeful, Aim::Chance, is_allowed);
        let (mut due, mut likelihoods) = (Components::of(chain).nodes, vec![0.0; hopeful.len()]);
        likelihoods[ROOT as usize] = 1.0;
        for &node in due.iter().rev() {
            for edge in chain.edges_from(node) {
                likelihoods[edge.to as usize] +=
                    likelihoods[node as usize] * hopeful.constant(edge.weight).nearest;
            }
        }
        due.retain(|node| *node > ROOT && !self.choices.contains_key(node));
        due.sort_by(|&one, &other| {
            f64::total_cmp(&likelihoods[other as usize], &likelihoods[one as usize])
        });
        Ok(due)
    }

    /// How `optimal` fares from these states, if it is sure to win.
    fn fallback(
        &mut self,
        engine: &dyn Engine<P>,
        view: Id,
        states: Vec<Id>,
    ) -> Result<Option<(u64, Vec<f64>)>, Stop> {
        let key = (view, states);
        if let Some(known) = self.fallbacks.get(&key) {
            return Ok(known.clone());
        }
        let (cx, states) = (self.table.cx, &key.1);
        let merged =
            states.iter().map(|&state| cx.rules.merge(self.table.states[state as usize].clone()));
        let known = Knowledge::new(self.table.views[view as usize].clone(), merged);
        let rating = match engine.rate(cx, &known) {
            Err(Stop::Budget(Limit::TooLarge(_))) => None,
            rating => Some(rating?),
        };
        let mut found = None;
        if let Some(worst) = rating.filter(|it| it.outcome == Outcome::Win).and_then(|it| it.length)
        {
            // The worst case stands in, should free rounds come back here.
            self.fallbacks.insert(key.clone(), Some((worst, vec![worst as f64; states.len()])));
            let mv = engine.best_move(cx, &known)?.expect("a won position has a move");
            found = self.means_after(engine, states, mv)?.map(|means| (worst, means));
        }
        self.fallbacks.insert(key, found.clone());
        Ok(found)
    }

    fn means_after(
        &mut self,
        engine: &dyn Engine<P>,
        states: &[Id],
        mv: P::Move,
    ) -> Result<Option<Vec<f64>>, Stop> {
        let mv = self.table.moves.insert_full(mv).0 as Id;
        let rows = states.iter().map(|&state| {
            self.table.row(state, mv).map(|row| self.table.rows[row as usize].clone())
        });
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        let arrivals = summed(rows.iter().flat_map(|row| row.iter().cloned()).collect());
        let mut rests = Map::default();
        for alike in arrivals.chunk_by(|one, other| one.0.0 == other.0.0) {
            let means = match alike[0].0.0.0 {
                Err(is_won) => is_won.then(|| vec![0.0]),
                Ok(view) => self
                    .fallback(engine, view, alike.iter().map(|((_, state), _)| *state).collect())?
                    .map(|it| it.1),
            };
            let Some(means) = means else { return Ok(None) };
            rests.extend(alike.iter().map(|(to, _)| *to).zip(means));
        }
        let length = |to: &(Shown, Id)| (rests[to] + f64::from(to.0.1)).next_up();
        Ok(Some(
            rows.iter()
                .map(|row| mean_at_most(row.iter().map(|(to, chance)| (chance, length(to)))))
                .collect(),
        ))
    }

    /// The odds if `optimal` takes over wherever the search ends.
    fn cautious_odds(&mut self, engine: &dyn Engine<P>) -> Result<Odds, Stop> {
        let mut rests = Map::default();
        for node in (ROOT + 1..=ROOT + self.beliefs.len() as Id)
            .filter(|node| !self.choices.contains_key(node))
            .collect::<Vec<_>>()
        {
            let Belief { view, chances, length } = self.belief(node).clone();
            let found =
                self.fallback(engine, view, chances.iter().map(|(state, _)| *state).collect())?;
            if let Some((_, means)) =
                found.filter(|(worst, _)| self.max_length.is_none_or(|most| length + worst <= most))
            {
                rests.insert(
                    node,
                    mean_at_most(chances.iter().map(|(_, chance)| chance).zip(means)),
                );
            }
        }
        best_odds(&self.model(&|node| rests.get(&node).copied())?, self.table.cx.job)
    }
}

fn mean_at_most<'a>(terms: impl Iterator<Item = (&'a RBig, f64)>) -> f64 {
    terms.fold(0.0, |sum: f64, (chance, value)| {
        (sum + (chance.to_f64_fast() * value * (1.0 + 1e-15)).next_up()).next_up()
    })
}

pub(super) fn best<P: Puzzle>(
    cx: &Cx<P>,
    ask: &Ask<P>,
    engine: &dyn Engine<P>,
    is_merging: bool,
) -> Result<Answer<Odds>, Stop> {
    let (states, views, moves, rows, row_numbers, stand_ins) = Default::default();
    let table = Table { cx, is_merging, states, views, moves, rows, row_numbers, stand_ins };
    let (beliefs, choices, fallbacks) = Default::default();
    let mut search = Search { table, max_length: ask.max_length, beliefs, choices, fallbacks };
    let mut arrivals = Row::new();
    for start in starts(cx.rules, ask.start.as_ref()) {
        let (view, weight) = (cx.rules.view(&start), exact(start_weight(cx.rules, &start)?));
        arrivals.push((search.table.arrive(start, view, 0), weight));
    }
    let opening = search.edges(normalised(arrivals).0, 0);
    search.choices.insert(ROOT, vec![opening]);
    let most = cx.job.budget().nodes.unwrap_or(MOST_BELIEFS) as usize;
    let (hopeful, is_settled) = loop {
        let hopeful = search.model(&|_| Some(0.0))?;
        let (due, known) = (search.due(&hopeful)?, search.beliefs.len());
        if due.is_empty() || known > most {
            break (hopeful, due.is_empty());
        }
        cx.job.phase("weighing what the player may believe", None);
        // Each round also takes some of the oldest, so that rounds are few.
        let oldest: Vec<_> = (ROOT + 1..=ROOT + known as Id)
            .filter(|it| !search.choices.contains_key(it))
            .take(search.choices.len() / 8)
            .collect();
        for node in due.into_iter().chain(oldest) {
            if !search.choices.contains_key(&node)
                && search.beliefs.len() <= most.min(known + known / 2 + 100)
            {
                search.expand(node)?;
            }
        }
    };
    let mut odds = best_odds(&hopeful, cx.job)?;
    if !is_settled {
        let cautious = search.cautious_odds(engine)?;
        let between = |least: &Quantity, most: &Quantity| match least.exact.is_some()
            && least.exact == most.exact
        {
            true => least.clone(),
            false => Quantity::between(Bounds { low: least.low(), high: most.high() }),
        };
        let means =
            odds.mean_length.zip(cautious.mean_length).filter(|_| cautious.chance.low() == 1.0);
        let (chance, mean_length) = (
            between(&cautious.chance, &odds.chance),
            means.map(|(least, most)| between(&least, &most)),
        );
        odds =
            Odds { chance, mean_length, lengths: None, outline: Outline::default(), payoff: None };
    }
    if !search.table.are_merges_fair()? {
        return best(cx, ask, engine, false);
    }
    let answer =
        Answer::new(if is_settled { Basis::Search } else { Basis::Bound }, odds).method("beliefs");
    Ok(match is_settled {
        true => answer,
        false => answer.note("What the player may believe is too varied to list, so these are bounds. More nodes may narrow them."),
    })
}
