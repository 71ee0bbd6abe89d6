//! The kind of puzzle that has no moves.

use outwit_core::{Scene, Stop};

use crate::problem::Choice;
use crate::{Model, Problem, Value};

/// Things to place, under conditions. Only [`rules`](Self::rules) is required.
///
/// A person plays by giving one unknown after another a value. A [flag](Model::flag) that they
/// leave alone is 0.
#[doc(alias = "constraint satisfaction", alias = "exact cover")]
#[allow(unused_variables)]
pub trait Arrangement: Send + Sync + 'static {
    /// States the unknowns, the clues, and perhaps a goal.
    fn rules(&self, m: &Model);

    /// A solution on one line, where there is a better way than to list the unknowns.
    fn show(&self, assignment: &Assignment) -> Option<String> {
        None
    }

    /// A picture of a solution, or of the part of one that a person has filled in. A cell that they
    /// can pick [means](outwit_core::Cell::means) a [`Fill`].
    fn scene(&self, assignment: &Assignment) -> Option<Scene> {
        None
    }

    /// What a person means by picking these cells of the scene.
    fn select(&self, assignment: &Assignment, cells: &[usize]) -> Option<Fill> {
        self.scene(assignment)?.selected(cells)
    }
}

/// A person's move: to give an unknown a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fill {
    /// The unknown's name.
    pub unknown: String,
    /// Its value.
    pub value: Value,
}

impl Fill {
    /// The move that gives the named unknown this value.
    pub fn new(unknown: impl ToString, value: impl Into<Value>) -> Self {
        Self { unknown: unknown.to_string(), value: value.into() }
    }
}

/// Values for some or all of the unknowns.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    problem: &'a Problem,
    chosen: &'a [Option<usize>],
}

impl<'a> Assignment<'a> {
    /// `chosen` holds the index of each unknown's value.
    #[doc(hidden)]
    pub fn new(problem: &'a Problem, chosen: &'a [Option<usize>]) -> Self {
        Self { problem, chosen }
    }

    /// The value of the named unknown, if it has one yet.
    pub fn get(&self, name: &str) -> Option<Value> {
        let unknown = self.problem.unknowns.get_index_of(name)?;
        Some(self.problem.value(Choice { unknown, value: self.chosen[unknown]? }))
    }

    /// As [`get`](Self::get), for an integer.
    pub fn number(&self, name: &str) -> Option<i64> {
        self.get(name)?.number()
    }

    /// Whether every unknown has a value.
    pub fn is_complete(&self) -> bool {
        self.chosen.iter().all(Option::is_some)
    }

    /// Every unknown's name, with its value if it has one, in the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Option<Value>)> + use<'a> {
        let problem = self.problem;
        self.chosen.iter().enumerate().map(move |(unknown, value)| {
            (problem.name(unknown), value.map(|value| problem.value(Choice { unknown, value })))
        })
    }
}

impl Problem {
    /// The model that these rules state.
    pub fn new(rules: impl FnOnce(&Model)) -> Result<Self, Stop> {
        let model = Model::default();
        rules(&model);
        model.finish()
    }

    /// Whether an unknown's values are just 0 and 1.
    pub fn is_flag(&self, unknown: usize) -> bool {
        self.unknowns[unknown][..] == [0, 1]
    }

    /// A flag that is 0 is something that is not there: no move, and not worth a word.
    pub fn is_idle(&self, choice: Choice) -> bool {
        choice.value == 0 && self.is_flag(choice.unknown)
    }
}
