//! The rules as tables of numbers, filled in as they are needed.

use std::ops::Range;

use outwit_core::{Cx, Outcome, Puzzle, Stop};

use crate::Knowledge;
use crate::rules::no_replies;
use crate::tables::{Id, Map, Set, make_room};

/// Efforts are counted in looks at a table. A call of the rules takes about so many.
pub(super) const ASKING: i64 = 30;

/// Where one reply leads. Sorted, the steps that look alike stand together and a loss comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Arrival {
    On { view: Id, state: Id, cost: u32 },
    Won { cost: u32 },
    Lost,
}

impl Arrival {
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::On { view: a, .. }, Self::On { view: b, .. }) if a == b)
    }
}

/// The rules with their values numbered and their answers remembered.
pub(super) struct Numbered<P: Puzzle> {
    pub(super) states: Set<P::State>,
    pub(super) views: Set<P::View>,
    pub(super) moves: Set<P::Move>,
    moves_by_view: Map<Id, Vec<Id>>,
    steps_by_state_and_move: Map<(Id, Id), Range<usize>>,
    /// Indices into `distinct_steps`.
    steps: Vec<Id>,
    /// Each step, with the last gathering that took it.
    distinct_steps: Map<Arrival, u64>,
    gatherings: u64,
}

impl<P: Puzzle> Default for Numbered<P> {
    fn default() -> Self {
        Self {
            states: Set::default(),
            views: Set::default(),
            moves: Set::default(),
            moves_by_view: Map::default(),
            steps_by_state_and_move: Map::default(),
            steps: Vec::new(),
            distinct_steps: Map::default(),
            gatherings: 0,
        }
    }
}

pub(super) fn number<T: std::hash::Hash + Eq>(table: &mut Set<T>, value: T) -> Id {
    table.insert_full(value).0 as Id
}

impl<P: Puzzle> Numbered<P> {
    /// The number of what is seen, and then those of the states in rising order.
    pub(super) fn node(&mut self, known: &Knowledge<P>) -> Vec<Id> {
        let mut node = vec![number(&mut self.views, known.view().clone())];
        node.extend(known.states().map(|state| number(&mut self.states, state.clone())));
        node[1..].sort_unstable();
        node
    }

    pub(super) fn list_moves(&mut self, cx: &Cx<P>, view: Id) -> Result<Vec<Id>, Stop> {
        let mut listed = Vec::new();
        for mv in cx.rules.moves(&self.views[view as usize]) {
            make_room::<P::Move>(cx.job, self.moves.len(), self.moves.capacity())?;
            listed.push(number(&mut self.moves, mv));
        }
        Ok(listed)
    }

    pub(super) fn moves_of(&mut self, cx: &Cx<P>, view: Id) -> Result<Vec<Id>, Stop> {
        if !self.moves_by_view.contains_key(&view) {
            let listed = self.list_moves(cx, view)?;
            self.moves_by_view.insert(view, listed);
        }
        Ok(self.moves_by_view[&view].clone())
    }

    /// How many pairs of a state and a move are remembered.
    pub(super) fn asked(&self) -> usize {
        self.steps_by_state_and_move.len()
    }

    /// Fills `steps` with where the move may lead from any of the states: sorted, each once.
    pub(super) fn gather_steps(
        &mut self,
        cx: &Cx<P>,
        states: &[Id],
        mv: Id,
        steps: &mut Vec<Arrival>,
    ) -> Result<(), Stop> {
        steps.clear();
        self.gatherings += 1;
        for &state in states {
            let range = match self.steps_by_state_and_move.get(&(state, mv)) {
                Some(range) => range.clone(),
                None => self.ask_rules(cx, state, mv)?,
            };
            for &id in &self.steps[range] {
                if let Some((step, taken)) = self.distinct_steps.get_index_mut(id as usize)
                    && std::mem::replace(taken, self.gatherings) != self.gatherings
                {
                    steps.push(*step);
                }
            }
        }
        steps.sort_unstable();
        cx.job.check()
    }

    /// Fills `arrivals` for one state, and remembers nothing. Returns the effort that it took.
    pub(super) fn arrivals(
        &mut self,
        cx: &Cx<P>,
        state: Id,
        mv: Id,
        arrivals: &mut Vec<Arrival>,
    ) -> Result<i64, Stop> {
        arrivals.clear();
        if let Some(range) = self.steps_by_state_and_move.get(&(state, mv)) {
            arrivals.extend(
                self.steps[range.clone()]
                    .iter()
                    .filter_map(|&id| Some(*self.distinct_steps.get_index(id as usize)?.0)),
            );
            return Ok(arrivals.len() as i64 + 4);
        }
        let rules = cx.rules;
        let (before, played) = (self.states[state as usize].clone(), &self.moves[mv as usize]);
        for reply in rules.replies(&before, played) {
            make_room::<P::State>(cx.job, self.states.len(), self.states.capacity())?;
            let (after, cost) = (rules.apply(&before, played, &reply), rules.cost(played, &reply));
            arrivals.push(match rules.outcome(&after) {
                Some(Outcome::Win) => Arrival::Won { cost },
                Some(_) => Arrival::Lost,
                None => {
                    let view =
                        number(&mut self.views, rules.observe(&before, played, &reply, &after));
                    Arrival::On { view, state: number(&mut self.states, rules.merge(after)), cost }
                }
            });
        }
        let effort = ASKING * arrivals.len() as i64;
        arrivals.sort_unstable();
        arrivals.dedup();
        if arrivals.is_empty() { Err(no_replies(rules, &before, played)) } else { Ok(effort) }
    }

    fn ask_rules(&mut self, cx: &Cx<P>, state: Id, mv: Id) -> Result<Range<usize>, Stop> {
        let mut steps = Vec::new();
        self.arrivals(cx, state, mv, &mut steps)?;
        let table = &mut self.steps_by_state_and_move;
        make_room::<((Id, Id), Range<usize>)>(cx.job, table.len(), table.capacity())?;
        let range = self.steps.len()..self.steps.len() + steps.len();
        for step in steps {
            let entry = self.distinct_steps.entry(step);
            self.steps.push(entry.index() as Id);
            entry.or_default();
        }
        table.insert((state, mv), range.clone());
        Ok(range)
    }
}
