//! The builder that an author fills with unknowns and clues.

use outwit_core::Stop;
use parking_lot::{Mutex, MutexGuard};

use crate::draft::{Draft, within};
use crate::node::Op;
use crate::problem::{Clue, Demand, Goal, Problem};
use crate::{IntoTerm, Term, Value};

/// The most values that one unknown may have.
pub const MOST_VALUES: usize = 1 << 20;

/// The unknowns and clues of an [`Arrangement`](crate::Arrangement).
///
/// Its methods do not fail. The first mistake, or the first limit that is passed, is reported with
/// the clue's name once the rules have been stated.
#[derive(Debug, Default)]
pub struct Model(Mutex<Draft>);

/// A clue that has just been added.
pub struct ClueRef<'m>(&'m Model, usize);

impl ClueRef<'_> {
    /// Names the clue, for conflicts and explanations. Clues with the same label count as one.
    pub fn label(self, label: impl ToString) {
        self.0.draft().problem.clues[self.1].label = Some(label.to_string());
    }
}

impl Model {
    pub(crate) fn draft(&self) -> MutexGuard<'_, Draft> {
        self.0.lock()
    }

    /// An unknown that takes one of these values: at most [`MOST_VALUES`]. Its name must be new.
    #[doc(alias = "variable")]
    pub fn unknown(
        &self,
        name: impl ToString,
        values: impl IntoIterator<Item: Into<Value>>,
    ) -> Term<'_> {
        let values = values.into_iter().take(MOST_VALUES + 1).map(Into::into).collect();
        let node = self.draft().unknown(name.to_string(), values);
        self.term(node)
    }

    /// An unknown that is 0 or 1, and so is a condition too.
    pub fn flag(&self, name: impl ToString) -> Term<'_> {
        self.unknown(name, 0..=1)
    }

    /// A value as a term.
    pub fn constant(&self, value: impl Into<Value>) -> Term<'_> {
        let value = value.into();
        let node = self.draft().constant(&value);
        self.term(node)
    }

    /// The sum of the terms. A condition counts as 0 or 1.
    pub fn sum<'m>(&'m self, terms: impl IntoIterator<Item: IntoTerm<'m>>) -> Term<'m> {
        self.fold(Op::Add, 0, self.nodes(terms))
    }

    /// The condition that all of these hold.
    pub fn all<'m>(&'m self, conditions: impl IntoIterator<Item: IntoTerm<'m>>) -> Term<'m> {
        self.fold(Op::And, 1, self.nodes(conditions))
    }

    /// The condition that at least one of these holds.
    pub fn any<'m>(&'m self, conditions: impl IntoIterator<Item: IntoTerm<'m>>) -> Term<'m> {
        self.fold(Op::Or, 0, self.nodes(conditions))
    }

    fn fold(&self, op: Op, if_none: i64, nodes: Vec<usize>) -> Term<'_> {
        let mut draft = self.draft();
        let folded = nodes.into_iter().reduce(|a, b| draft.binary(op, a, b));
        self.term(folded.unwrap_or_else(|| draft.constant(&if_none.into())))
    }

    pub(crate) fn nodes<'m>(&'m self, terms: impl IntoIterator<Item: IntoTerm<'m>>) -> Vec<usize> {
        terms.into_iter().map(|term| term.into_term(self).node()).collect()
    }

    /// The clue that this condition holds.
    #[doc(alias = "constraint")]
    pub fn require<'m>(&'m self, condition: impl IntoTerm<'m>) -> ClueRef<'m> {
        let node = condition.into_term(self).node();
        let is_condition = self.draft().problem.is_condition(node);
        let node = self.draft().guarded(node, &[node], is_condition);
        self.clue(Demand::True(node))
    }

    /// The clue that no two of these terms are equal.
    #[doc(alias = "all_different", alias = "distinct")]
    pub fn different<'m>(&'m self, terms: impl IntoIterator<Item: IntoTerm<'m>>) -> ClueRef<'m> {
        let members = self.nodes(terms);
        let defined = self.draft().guard_of(&members);
        defined.map(|defined| self.clue(Demand::True(defined)));
        self.clue(Demand::Different(members))
    }

    /// The clue that those of the conditions which hold are all in one piece, or that none holds.
    /// Each link joins two of them, by their places in the list.
    pub fn connected<'m>(
        &'m self,
        conditions: impl IntoIterator<Item: IntoTerm<'m>>,
        links: impl IntoIterator<Item = (usize, usize)>,
    ) -> ClueRef<'m> {
        let (members, links) = (self.nodes(conditions), links.into_iter().collect());
        self.clue(Demand::Connected { members, links })
    }

    fn clue(&self, demand: Demand) -> ClueRef<'_> {
        let clues = &mut self.draft().problem.clues;
        clues.push(Clue { label: None, demand });
        ClueRef(self, clues.len() - 1)
    }

    /// Asks for the solutions in which this term is greatest.
    pub fn maximize<'m>(&'m self, term: impl IntoTerm<'m>) {
        self.aim(Goal { node: term.into_term(self).node(), is_maximum: true });
    }

    /// Asks for the solutions in which this term is least.
    pub fn minimize<'m>(&'m self, term: impl IntoTerm<'m>) {
        self.aim(Goal { node: term.into_term(self).node(), is_maximum: false });
    }

    fn aim(&self, goal: Goal) {
        let defined = self.draft().guard_of(&[goal.node]);
        defined.map(|defined| self.clue(Demand::True(defined)));
        let mut draft = self.draft();
        if let Some(why) = draft.refusal(&[goal.node]).or_else(|| draft.no_number(goal.node)) {
            draft.fail(within("the goal", why));
        }
        if draft.problem.goal.replace(goal).is_some() {
            draft.fail(Stop::broken_rules("a model has one goal at most, and this has two"));
        }
    }

    /// The term with this node.
    #[doc(hidden)]
    pub fn term(&self, node: usize) -> Term<'_> {
        Term { model: self, node }
    }

    /// Fails if there is a mistake outside the clues, or in the last of them.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Stop> {
        let draft = self.draft();
        draft.check(draft.problem.clues.len().saturating_sub(1))
    }

    /// Takes over all that another model has stated.
    #[doc(hidden)]
    pub fn take_from(&self, other: &Self) {
        *self.draft() = std::mem::take(&mut *other.draft());
    }

    /// Takes out what has been stated.
    #[doc(hidden)]
    pub fn finish(&self) -> Result<Problem, Stop> {
        let draft = std::mem::take(&mut *self.draft());
        draft.check(0).map(|()| draft.problem)
    }
}
