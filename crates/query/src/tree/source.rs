//! A strategy of either side in the puzzle's own words, a decision at a time.

use foldhash::HashMap;
use itertools::Itertools;
use outwit_proof::Hold;
use outwit_registry::{Datum, Outcome, Puzzle, Scene};
use outwit_search::Refutation;
use outwit_search::plan::{Decision, Plan, Sequel, Symmetry};

use super::nodes::Cases;
use crate::instance::Instance;

/// A scene with more cells is not drawn.
const MOST_CELLS: usize = 150;

/// A decision by its index, or with `None` the beginning, where no move is made.
pub(crate) type Place = Option<usize>;

/// Something that may follow a decision.
pub(crate) struct Link {
    /// What the other side does, or what is seen; empty where there is nothing to say.
    pub(crate) label: String,
    /// The next decision, or `None` for a draw.
    pub(crate) next: Option<usize>,
    /// Whether all that the next decision provides for can happen after this.
    pub(crate) is_exact: bool,
}

impl Link {
    fn exact(label: String, next: Option<usize>) -> Self {
        Self { label, next, is_exact: true }
    }
}

pub(crate) trait Source {
    /// Empty where there is no choice to make.
    fn mv(&self, decision: usize) -> String;

    /// Those on which play is won are left out.
    fn links(&self, place: Place) -> Vec<Link>;

    /// The same for all the decisions that differ only by a symmetry.
    fn class(&self, decision: usize) -> usize {
        decision
    }

    /// The position that the link with this label leads to.
    fn scene(&self, _from: Place, _label: &str, _next: usize) -> Option<Scene> {
        None
    }

    /// What alone settles the move there, where the strategy is best read as a table.
    fn position(&self, _decision: usize) -> Option<String> {
        None
    }
}

/// The player's strategy.
pub(crate) struct Planned<'a> {
    instance: &'a Instance,
    plan: &'a Plan,
    classes: Vec<usize>,
    is_table: bool,
}

impl<'a> Planned<'a> {
    /// With a `symmetry`, the plan must treat symmetric positions alike.
    pub(crate) fn new(
        instance: &'a Instance,
        plan: &'a Plan,
        cases: Cases,
        symmetry: Option<Symmetry>,
    ) -> Self {
        let mut firsts = HashMap::default();
        let class = |(index, it): (usize, &Decision)| match symmetry {
            Some(canonical) => {
                *firsts.entry(canonical(&instance.rules, it.known.view())).or_insert(index)
            }
            None => index,
        };
        let classes = plan.decisions.iter().enumerate().map(class).collect();
        let is_list = cases == Cases::Seen && plan.line().is_some();
        let is_table = instance.shows_all() && !is_list && plan.table().is_some();
        Self { instance, plan, classes, is_table }
    }

    fn sequel(&self, place: Place) -> &Sequel {
        place.map_or(&self.plan.opening, |it| &self.plan.decisions[it].sequel)
    }

    /// Where the view is the state, a case is named by the reply that leads to it.
    fn replies(&self, Decision { known, mv, sequel }: &Decision) -> Vec<Link> {
        let rules = &self.instance.rules;
        let link = |reply: Datum| {
            let after = rules.apply(known.view(), mv, &reply);
            let next = sequel.cases.iter().find(|case| case.view == after).map(|case| case.next);
            let is_drawn = || rules.outcome(&after) == Some(Outcome::Draw);
            (next.is_some() || is_drawn()).then(|| Link::exact(rules.show_reply(&reply), next))
        };
        rules.replies(known.view(), mv).filter_map(link).collect()
    }
}

impl Source for Planned<'_> {
    fn mv(&self, decision: usize) -> String {
        self.instance.rules.show_move(&self.plan.decisions[decision].mv)
    }

    fn links(&self, place: Place) -> Vec<Link> {
        match place {
            Some(index) if self.instance.rules.view_is_state() => {
                self.replies(&self.plan.decisions[index])
            }
            _ => {
                let rules = &self.instance.rules;
                let cases = self.sequel(place).cases.iter();
                cases
                    .map(|it| Link {
                        label: rules.show_view(&it.view),
                        next: Some(it.next),
                        is_exact: it.is_exact,
                    })
                    .collect()
            }
        }
    }

    fn class(&self, decision: usize) -> usize {
        self.classes[decision]
    }

    fn scene(&self, from: Place, label: &str, next: usize) -> Option<Scene> {
        let (rules, decisions) = (&self.instance.rules, &self.plan.decisions);
        let is_named =
            |view: &Datum| self.instance.rules.view_is_state() || rules.show_view(view) == label;
        let cases = self.sequel(from).cases.iter();
        let view = &cases.filter(|it| it.next == next).find_or_first(|it| is_named(&it.view))?.view;
        let seen = from.and_then(|from| rules.seen_scene(&decisions[from].mv, view));
        let scene = seen.or_else(|| {
            rules.view_scene(view).filter(|_| !["", "?"].contains(&label) || rules.shows_all())
        });
        scene.filter(|scene| scene.cells.len() <= MOST_CELLS)
    }

    fn position(&self, decision: usize) -> Option<String> {
        self.is_table
            .then(|| self.instance.rules.show_view(self.plan.decisions[decision].known.view()))
    }
}

impl Source for Refutation<'_> {
    fn mv(&self, decision: usize) -> String {
        const MOST_NAMED: usize = 8;
        let Hold { seen, states, .. } = self.hold(decision).expect("a link leads to it");
        let shows = seen.as_deref().filter(|seen| !["", "?"].contains(seen));
        let shows = shows.map(|seen| format!("show {seen}, and ")).unwrap_or_default();
        let more = states.len().saturating_sub(MOST_NAMED);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let named = states.iter().take(MOST_NAMED).join(" | ");
        match seen {
            Some(_) => format!("{shows}keep possible: {named}{more}"),
            None => format!("make it {named}"),
        }
    }

    fn links(&self, place: Place) -> Vec<Link> {
        match place {
            Some(decision) => {
                self.answers(decision).map(|(label, next)| Link::exact(label, Some(next))).collect()
            }
            None => Vec::from_iter(self.hold(0).map(|_| Link::exact(String::new(), Some(0)))),
        }
    }
}
