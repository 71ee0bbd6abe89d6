//! The kind of puzzle that has no moves.

use outwit_core::{Scene, Stop};

use crate::problem::Choice;
use crate::{Model, Problem, Value};

/// Things to place, under conditions. Only [`rules`](Self::rules) is required.
#[doc(alias = "constraint satisfaction", alias = "exact cover")]
#[allow(unused_variables)]
pub trait Arrangement: Send + Sync + 'static {
    /// States the unknowns, the clues, and perhaps a goal. It is called once.
    fn rules(&self, m: &Model);

    /// A picture of a solution, or of the part of one that a person has filled in.
    fn scene(&self, assignment: &Assignment) -> Option<Scene> {
        None
    }

    /// The name of the unknown and the value that a person means by picking these cells of the
    /// scene.
    fn select(&self, assignment: &Assignment, cells: &[usize]) -> Option<(String, Value)> {
        None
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

    /// Each unknown that has a value, in the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        let problem = self.problem;
        self.chosen.iter().enumerate().filter_map(move |(unknown, value)| {
            Some((problem.name(unknown), problem.value(Choice { unknown, value: (*value)? })))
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
}
