//! The texts of a strategy's cases. Equal values may print differently, as a set does that was
//! filled in another order, and a written strategy must know each text that play can meet.

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use outwit_registry::{Datum, Puzzle, Stop};

use super::graph::{Case, Plan};
use crate::Problem;

/// Play is followed through so many states, and no further.
const MOST_FOLLOWED: usize = 200_000;

/// For a view and the decision that it leads to, each text of that view.
pub(super) struct Texts(HashMap<(Datum, usize), IndexSet<String, FixedState>>);

impl Texts {
    pub(super) fn of(plan: &Plan, Problem { cx, start, .. }: &Problem) -> Result<Self, Stop> {
        let (rules, mut texts, mut met) = (cx.rules, Self(HashMap::default()), HashSet::default());
        let starts = outwit_engine::starts(rules, *start).take(MOST_FOLLOWED);
        let mut due: Vec<_> =
            starts.map(|state| (&plan.opening, rules.view(&state), state)).collect();
        while let Some((sequel, view, state)) = due.pop().filter(|_| met.len() < MOST_FOLLOWED) {
            cx.job.check()?;
            let case = sequel.cases.iter().find(|case| case.view == view);
            let Some(case) = case.filter(|_| rules.outcome(&state).is_none()) else { continue };
            texts.0.entry((view.clone(), case.next)).or_default().insert(rules.show_view(&view));
            if met.insert((case.next, rules.show_state(&state), state.clone())) {
                let decision = &plan.decisions[case.next];
                due.extend(rules.replies(&state, &decision.mv).map(|reply| {
                    let after = rules.apply(&state, &decision.mv, &reply);
                    (&decision.sequel, rules.observe(&state, &decision.mv, &reply, &after), after)
                }));
            }
        }
        Ok(texts)
    }

    /// The text that the plan has for a case, and then any others.
    pub(super) fn of_case(&self, own: String, case: &Case) -> Vec<String> {
        let others = self.0.get(&(case.view.clone(), case.next)).into_iter().flatten();
        let others: Vec<_> = others.filter(|text| **text != own).cloned().collect();
        [vec![own], others].concat()
    }
}
