//! The rules' answers, numbered and remembered, with every use of `merge` checked.
//!
//! A state may stand for another only if each move leads from both to the same things. Those things
//! are merged states in turn, so each state that is met is queued to be checked the same way.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexSet;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Datum, Outcome, Puzzle, Stop};

/// The number of a state, a view or a move.
pub(super) type Id = usize;

/// Where a start or a reply leads. Sorted, the steps that look alike stand together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Won { cost: u32 },
    Drawn,
    Lost { cost: u32 },
    On { view: Id, cost: u32, state: Id },
}

pub(super) struct Steps<'a> {
    cx: Cx<'a, AnyPuzzle>,
    most_states: usize,
    pub(super) states: IndexSet<Datum>,
    pub(super) views: IndexSet<Datum>,
    pub(super) moves: IndexSet<Datum>,
    moves_by_view: HashMap<Id, Rc<[Id]>>,
    steps: HashMap<(Id, Id), Rc<[Step]>>,
    /// Each state that was replaced, with its view and what replaced those two.
    merges: IndexSet<[Id; 4]>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(cx: &Cx<'a, AnyPuzzle>, most_states: usize) -> Self {
        let (states, views, moves, moves_by_view, steps, merges) = Default::default();
        Self { cx: *cx, most_states, states, views, moves, moves_by_view, steps, merges }
    }

    /// The step that arrives at a state. Where all is shown, the merged state is what is seen.
    pub(super) fn arrive(&mut self, cost: u32, state: Datum, view: Datum) -> Result<Step, Stop> {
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

    pub(super) fn moves_of(&mut self, view: Id) -> Result<Rc<[Id]>, Stop> {
        if !self.moves_by_view.contains_key(&view) {
            let number = |mv| self.cx.job.check().map(|()| self.moves.insert_full(mv).0);
            let moves =
                self.cx.rules.moves(&self.views[view]).map(number).collect::<Result<_, _>>()?;
            self.moves_by_view.insert(view, moves);
        }
        Ok(self.moves_by_view[&view].clone())
    }

    /// Where the replies to a move lead: sorted, each once.
    pub(super) fn after(&mut self, state: Id, mv: Id) -> Result<Rc<[Step]>, Stop> {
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
        let mut steps =
            rules.replies(&before, &played).map(arrive).collect::<Result<Vec<_>, _>>()?;
        steps.sort_unstable();
        steps.dedup();
        Ok(self.steps.entry((state, mv)).or_insert(steps.into()).clone())
    }

    /// Checks every merge that was made, and those that checking them makes.
    pub(super) fn check_merges(&mut self) -> Result<(), Stop> {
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
