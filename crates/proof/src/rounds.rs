//! The rules' answers, numbered and remembered, with every use of `merge` checked.
//!
//! A state may stand for another only if each move leads from both to the same things. Those things
//! are merged states in turn, so each state that is met is queued to be checked the same way.

use std::rc::Rc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;
use outwit_core::{Cx, Outcome, Puzzle, Stop};

/// The number of a state, a view or a move.
pub(crate) type Id = usize;
type Numbered<T> = IndexSet<T, FixedState>;

/// What the player knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The last view.
    pub view: Id,
    /// The merged states that may be true, in rising order.
    pub states: Vec<Id>,
}

/// One thing that the adversary can show.
#[derive(Clone, Debug)]
pub struct Class {
    /// What the round costs.
    pub cost: u64,
    /// The position that the player is left in, or else the ending.
    pub next: Result<Position, Outcome>,
}

/// Where a start or a reply leads. Sorted, those that look alike stand together.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Arrival {
    Lost { cost: u32 },
    Drawn,
    Won { cost: u32 },
    On { view: Id, cost: u32, state: Id },
}

impl Arrival {
    fn looks_like(&self, other: &Self) -> bool {
        self.shown().is_some() && self.shown() == other.shown()
    }

    fn shown(self) -> Option<(Id, u32)> {
        if let Self::On { view, cost, .. } = self { Some((view, cost)) } else { None }
    }

    fn state(&self) -> Option<Id> {
        if let Self::On { state, .. } = self { Some(*state) } else { None }
    }
}

fn classes(mut arrivals: Vec<Arrival>) -> Vec<Class> {
    arrivals.sort_unstable();
    arrivals.dedup();
    let class = |alike: &[Arrival]| {
        let (cost, next) = match alike[0] {
            Arrival::Lost { cost } => (cost, Err(Outcome::Loss)),
            Arrival::Drawn => (0, Err(Outcome::Draw)),
            Arrival::Won { cost } => (cost, Err(Outcome::Win)),
            Arrival::On { view, cost, .. } => (
                cost,
                Ok(Position { view, states: alike.iter().filter_map(Arrival::state).collect() }),
            ),
        };
        Class { cost: cost.into(), next }
    };
    arrivals.chunk_by(Arrival::looks_like).map(class).collect()
}

/// A state with its view, and the pair that stood for them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Merge {
    state: Id,
    view: Id,
    merged_state: Id,
    merged_view: Id,
}

/// The rounds of a game, worked out from its rules as they are needed.
pub struct Rounds<'a, P: Puzzle> {
    cx: Cx<'a, P>,
    most_states: usize,
    states: Numbered<P::State>,
    views: Numbered<P::View>,
    moves: Numbered<P::Move>,
    arrivals: Numbered<Arrival>,
    moves_by_view: HashMap<Id, Rc<[Id]>>,
    /// In rising order.
    arrivals_by_state_and_move: HashMap<(Id, Id), Rc<[Id]>>,
    /// For each arrival; all false between calls.
    is_taken: Vec<bool>,
    merges: Numbered<Merge>,
}

impl<'a, P: Puzzle> Rounds<'a, P> {
    /// With nothing worked out yet, and room for so many states.
    pub fn new(cx: &Cx<'a, P>, most_states: usize) -> Self {
        Self {
            cx: *cx,
            most_states,
            states: Numbered::default(),
            views: Numbered::default(),
            moves: Numbered::default(),
            arrivals: Numbered::default(),
            moves_by_view: HashMap::default(),
            arrivals_by_state_and_move: HashMap::default(),
            is_taken: Vec::new(),
            merges: Numbered::default(),
        }
    }

    /// Where all is shown, the merged state is what is seen.
    fn arrive(&mut self, cost: u32, state: P::State, view: P::View) -> Result<Arrival, Stop> {
        let (rules, most) = (self.cx.rules, self.most_states);
        self.cx.job.check()?;
        if self.states.len() > most {
            return Err(Stop::too_large(format!("checking it would take over {most} states")));
        }
        match rules.outcome(&state) {
            Some(Outcome::Win) => return Ok(Arrival::Won { cost }),
            Some(Outcome::Draw) => return Ok(Arrival::Drawn),
            Some(Outcome::Loss) => return Ok(Arrival::Lost { cost }),
            None => {}
        }
        let merged = rules.merge(state.clone());
        let shown = if rules.shows_all() { rules.view(&merged) } else { view.clone() };
        let [state, merged_state] = [state, merged].map(|it| self.states.insert_full(it).0);
        let [view, merged_view] = [view, shown].map(|it| self.views.insert_full(it).0);
        if (state, view) != (merged_state, merged_view) {
            self.merges.insert(Merge { state, view, merged_state, merged_view });
        }
        Ok(Arrival::On { view: merged_view, cost, state: merged_state })
    }

    /// The numbers of the moves at a view.
    pub fn moves_of(&mut self, view: Id) -> Result<Rc<[Id]>, Stop> {
        if !self.moves_by_view.contains_key(&view) {
            let most = self.most_states;
            let number = |mv| match self.moves.len() < most {
                true => self.cx.job.check().map(|()| self.moves.insert_full(mv).0),
                false => Err(Stop::too_large(format!("checking it would take over {most} moves"))),
            };
            let moves = self.cx.rules.moves(&self.views[view]).map(number).try_collect()?;
            self.moves_by_view.insert(view, moves);
        }
        Ok(self.moves_by_view[&view].clone())
    }

    /// The text of the move with this number.
    pub fn move_text(&self, mv: Id) -> String {
        self.cx.rules.show_move(&self.moves[mv])
    }

    /// The classes of starts that look alike.
    pub fn openings(&mut self, starts: impl Iterator<Item = P::State>) -> Result<Vec<Class>, Stop> {
        let rules = self.cx.rules;
        let arrivals = starts.map(|start| self.arrive(0, start.clone(), rules.view(&start)));
        Ok(classes(arrivals.try_collect()?))
    }

    /// The classes that the adversary can show after a move.
    pub fn branches(&mut self, states: &[Id], mv: Id) -> Result<Vec<Class>, Stop> {
        let mut taken: Vec<Id> = Vec::new();
        for &state in states {
            let ids = self.after(state, mv)?;
            self.is_taken.resize(self.arrivals.len(), false);
            taken
                .extend(ids.iter().filter(|&&id| !std::mem::replace(&mut self.is_taken[id], true)));
        }
        taken.iter().for_each(|&id| self.is_taken[id] = false);
        Ok(classes(taken.into_iter().map(|id| self.arrivals[id]).collect()))
    }

    /// The view and the states that a position stands for.
    pub fn values(&self, position: &Position) -> (P::View, Vec<P::State>) {
        let states = position.states.iter().map(|&state| self.states[state].clone());
        (self.views[position.view].clone(), states.collect())
    }

    /// The view's text, unless all is shown, and the states' text in order. A state that is its own
    /// view has the view's text, which in a duel also says who is to move.
    pub fn text(&self, position: &Position) -> (Option<String>, Vec<String>) {
        match self.cx.rules.view_is_state() {
            true => (None, vec![self.cx.rules.show_view(&self.views[position.view])]),
            false => self.text_of_states(position),
        }
    }

    /// The same, by the states' own text in every case.
    pub(crate) fn text_of_states(&self, position: &Position) -> (Option<String>, Vec<String>) {
        let (rules, (view, states)) = (self.cx.rules, self.values(position));
        let seen = (!rules.shows_all()).then(|| rules.show_view(&view));
        (seen, states.iter().map(|state| rules.show_state(state)).sorted().collect())
    }

    /// Where each reply to a move leads from one state.
    pub(crate) fn arrivals(&mut self, state: Id, mv: Id) -> Result<Vec<Arrival>, Stop> {
        let (rules, before, played) =
            (self.cx.rules, self.states[state].clone(), self.moves[mv].clone());
        let arrive = |reply| {
            let after = rules.apply(&before, &played, &reply);
            let view = rules.observe(&before, &played, &reply, &after);
            self.arrive(rules.cost(&played, &reply), after, view)
        };
        rules.replies(&before, &played).map(arrive).collect()
    }

    /// The same, numbered and remembered.
    fn after(&mut self, state: Id, mv: Id) -> Result<Rc<[Id]>, Stop> {
        if let Some(known) = self.arrivals_by_state_and_move.get(&(state, mv)) {
            return Ok(known.clone());
        }
        let ids = self.arrivals(state, mv)?.into_iter().map(|it| self.arrivals.insert_full(it).0);
        let ids: Rc<[Id]> = ids.sorted().dedup().collect();
        self.arrivals_by_state_and_move.insert((state, mv), ids.clone());
        Ok(ids)
    }

    /// Checks every merge that was made, and those that checking them makes.
    pub fn check_merges(&mut self) -> Result<(), Stop> {
        let mut checked = 0;
        while let Some(&merge) = self.merges.get_index(checked) {
            if !self.has_same_future(merge)? {
                let state = self.cx.rules.show_state(&self.states[merge.state]);
                return Err(Stop::broken_rules(format!("`merge` changes the future of `{state}`")));
            }
            checked += 1;
        }
        Ok(())
    }

    fn has_same_future(&mut self, merge: Merge) -> Result<bool, Stop> {
        let merged_moves: HashSet<_> = self.moves_of(merge.merged_view)?.iter().copied().collect();
        for &mv in self.moves_of(merge.view)?.iter() {
            if !merged_moves.contains(&mv)
                || self.after(merge.state, mv)? != self.after(merge.merged_state, mv)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
