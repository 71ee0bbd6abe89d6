//! The rules' answers, numbered and remembered, with every use of `merge` checked.
//!
//! A state may stand for another only if each move leads from both to the same things. Those things
//! are merged states in turn, so each state that is met is queued to be checked the same way.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::Itertools;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Outcome, Puzzle, Stop};

/// The number of a state, a view or a move.
pub(in crate::proof) type Id = usize;

/// A view, and the states that may be true.
pub(in crate::proof) type Position = (Id, Vec<Id>);

/// A round's cost, and the position that the player is left in or else the ending.
pub(in crate::proof) type Class = (u64, Result<Position, Outcome>);

/// Where a start or a reply leads. Sorted, the steps that look alike stand together.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Step {
    Lost { cost: u32 },
    Drawn,
    Won { cost: u32 },
    On { view: Id, cost: u32, state: Id },
}

fn classes(mut steps: Vec<Step>) -> Vec<Class> {
    steps.sort_unstable();
    steps.dedup();
    let mut classes: Vec<Class> = Vec::new();
    for step in steps {
        match (step, classes.last_mut()) {
            (Step::On { view, cost, state }, Some((same_cost, Ok((same_view, states)))))
                if (view, cost.into()) == (*same_view, *same_cost) =>
            {
                states.push(state)
            }
            (Step::On { view, cost, state }, _) => {
                classes.push((cost.into(), Ok((view, vec![state]))))
            }
            (Step::Won { cost }, _) => classes.push((cost.into(), Err(Outcome::Win))),
            (Step::Lost { cost }, _) => classes.push((cost.into(), Err(Outcome::Loss))),
            (Step::Drawn, _) => classes.push((0, Err(Outcome::Draw))),
        }
    }
    classes
}

pub(in crate::proof) struct Steps<'a> {
    cx: Cx<'a, AnyPuzzle>,
    most_states: usize,
    pub(in crate::proof) states: IndexSet<Datum>,
    pub(in crate::proof) views: IndexSet<Datum>,
    pub(in crate::proof) moves: IndexSet<Datum>,
    moves_by_view: HashMap<Id, Rc<[Id]>>,
    /// For each state and move, indices into `distinct` in rising order.
    steps: HashMap<(Id, Id), Rc<[Id]>, FixedState>,
    distinct: IndexSet<Step>,
    /// All false between calls.
    is_taken: Vec<bool>,
    /// Each state that was replaced, with its view and what replaced those two.
    merges: IndexSet<[Id; 4]>,
}

impl<'a> Steps<'a> {
    pub(in crate::proof) fn new(cx: &Cx<'a, AnyPuzzle>, most_states: usize) -> Self {
        let (states, views, moves, moves_by_view, steps, distinct, is_taken, merges) =
            Default::default();
        Self {
            cx: *cx,
            most_states,
            states,
            views,
            moves,
            moves_by_view,
            steps,
            distinct,
            is_taken,
            merges,
        }
    }

    /// The step that arrives at a state. Where all is shown, the merged state is what is seen.
    fn arrive(&mut self, cost: u32, state: Datum, view: Datum) -> Result<Step, Stop> {
        let rules = self.cx.rules;
        self.cx.job.check()?;
        if self.states.len() > self.most_states {
            return Err(Stop::too_large(format!(
                "checking it would take over {} states",
                self.most_states
            )));
        }
        match rules.outcome(&state) {
            Some(Outcome::Win) => return Ok(Step::Won { cost }),
            Some(Outcome::Draw) => return Ok(Step::Drawn),
            Some(Outcome::Loss) => return Ok(Step::Lost { cost }),
            None => {}
        }
        let merged = rules.merge(state.clone());
        let shown = if rules.shows_all() { rules.view(&merged) } else { view.clone() };
        let [state, merged] = [state, merged].map(|it| self.states.insert_full(it).0);
        let [view, shown] = [view, shown].map(|it| self.views.insert_full(it).0);
        if (state, view) != (merged, shown) {
            self.merges.insert([state, view, merged, shown]);
        }
        Ok(Step::On { view: shown, cost, state: merged })
    }

    pub(in crate::proof) fn moves_of(&mut self, view: Id) -> Result<Rc<[Id]>, Stop> {
        if !self.moves_by_view.contains_key(&view) {
            let number = |mv| self.cx.job.check().map(|()| self.moves.insert_full(mv).0);
            let moves =
                self.cx.rules.moves(&self.views[view]).map(number).collect::<Result<_, _>>()?;
            self.moves_by_view.insert(view, moves);
        }
        Ok(self.moves_by_view[&view].clone())
    }

    /// The classes of starts that look alike.
    pub(in crate::proof) fn openings(
        &mut self,
        starts: impl Iterator<Item = Datum>,
    ) -> Result<Vec<Class>, Stop> {
        let rules = self.cx.rules;
        let steps = starts.map(|start| self.arrive(0, start.clone(), rules.view(&start)));
        Ok(classes(steps.collect::<Result<_, _>>()?))
    }

    /// The classes that the adversary can show after a move.
    pub(in crate::proof) fn branches(&mut self, states: &[Id], mv: Id) -> Result<Vec<Class>, Stop> {
        let mut taken = Vec::new();
        for &state in states {
            let ids = self.after(state, mv)?;
            self.is_taken.resize(self.distinct.len(), false);
            taken
                .extend(ids.iter().filter(|&&id| !std::mem::replace(&mut self.is_taken[id], true)));
        }
        taken.iter().for_each(|&id: &Id| self.is_taken[id] = false);
        Ok(classes(taken.into_iter().map(|id| self.distinct[id]).collect()))
    }

    /// The view's text, unless all is shown, and the states' text in order.
    pub(in crate::proof) fn text(
        &self,
        (view, states): &Position,
    ) -> (Option<String>, Vec<String>) {
        let rules = self.cx.rules;
        let seen = (!rules.shows_all()).then(|| rules.show_view(&self.views[*view]));
        (seen, states.iter().map(|&state| rules.show_state(&self.states[state])).sorted().collect())
    }

    fn after(&mut self, state: Id, mv: Id) -> Result<Rc<[Id]>, Stop> {
        if let Some(known) = self.steps.get(&(state, mv)) {
            return Ok(known.clone());
        }
        let (rules, before, played) =
            (self.cx.rules, self.states[state].clone(), self.moves[mv].clone());
        let arrive = |reply| {
            let after = rules.apply(&before, &played, &reply);
            let view = rules.observe(&before, &played, &reply, &after);
            self.arrive(rules.cost(&played, &reply), after, view)
        };
        let steps: Vec<_> = rules.replies(&before, &played).map(arrive).try_collect()?;
        let ids = steps.into_iter().map(|step| self.distinct.insert_full(step).0).sorted().dedup();
        Ok(self.steps.entry((state, mv)).or_insert(ids.collect()).clone())
    }

    /// Checks every merge that was made, and those that checking them makes.
    pub(in crate::proof) fn check_merges(&mut self) -> Result<(), Stop> {
        for index in 0.. {
            let Some(&[state, view, merged, shown]) = self.merges.get_index(index) else { break };
            let merged_moves: HashSet<_> = self.moves_of(shown)?.iter().copied().collect();
            for &mv in self.moves_of(view)?.iter() {
                if !merged_moves.contains(&mv)
                    || self.after(state, mv)? != self.after(merged, mv)?
                {
                    let state = self.cx.rules.show_state(&self.states[state]);
                    return Err(Stop::broken_rules(format!(
                        "`merge` changes the future of `{state}`"
                    )));
                }
            }
        }
        Ok(())
    }
}
