//! What a scene shows beside its cells.

use crate::Side;

/// Some cells with a line round them. Text lists those of a region that has a label.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// What it is called.
    pub label: String,
    /// The numbers of its cells.
    pub cells: Vec<usize>,
}

/// A named number, such as a score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    /// What it counts.
    pub label: String,
    /// Where it stands.
    pub value: String,
    /// What it is to reach. A picture shows a bar that fills.
    pub goal: Option<String>,
    /// The side whose colour it has.
    pub side: Option<Side>,
}

impl Counter {
    /// A counter with no goal.
    pub fn new(label: impl ToString, value: impl ToString) -> Self {
        Self { label: label.to_string(), value: value.to_string(), goal: None, side: None }
    }

    /// Gives it a goal.
    #[must_use]
    pub fn out_of(self, goal: impl ToString) -> Self {
        Self { goal: Some(goal.to_string()), ..self }
    }

    /// Gives it a side's colour.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Its value, as `12` or `12 of 100`.
    pub fn reading(&self) -> String {
        let goal = self.goal.as_ref().map(|goal| format!(" of {goal}"));
        format!("{}{}", self.value, goal.unwrap_or_default())
    }
}
