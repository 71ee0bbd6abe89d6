//! One question over a grid of parameters.

mod axes;
mod table;

use outwit_registry::{Budget, Job, Store};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::axes::Axis;
pub use self::table::{Format, Layout, Table};
use crate::input::apply;
use crate::report::JSON_VERSION;
use crate::{Error, Question, Result, Status};

/// The most cells that a sweep may have.
const MOST_CELLS: usize = 1_000_000;

/// A question, and the values that its parameters run through. The last given moves fastest.
pub struct Sweep {
    question: Question,
    axes: Vec<Axis>,
}

/// The answer in one cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// The cell's place in the sweep, from 0.
    pub index: usize,
    /// The value of each parameter that moves.
    pub values: Vec<String>,
    /// The JSON answer, or an object with an `error`.
    pub answer: Value,
}

impl Row {
    /// How the sweep would end if this were its one cell.
    pub fn status(&self) -> Status {
        match (&self.answer["stopped"], &self.answer["error"], &self.answer["holds"]) {
            (Value::String(why), ..) if why == "interrupted" => Status::Interrupted,
            (Value::String(_), ..) => Status::OverBudget,
            (_, Value::String(_), _) => Status::BadInput,
            (.., Value::Bool(false)) => Status::Refuted,
            _ => Status::Answered,
        }
    }
}

impl Sweep {
    /// Reads `key=values` words for a question that has no parameters yet. A name or a value that
    /// cannot be read is refused here, before any cell is run.
    pub fn new(question: Question, words: &[String]) -> Result<Self> {
        let axes =
            words.iter().map(|word| Axis::parse(word, MOST_CELLS)).collect::<Result<Vec<_>>>()?;
        let cells = axes.iter().try_fold(1usize, |cells, axis| cells.checked_mul(axis.len()));
        if cells.is_none_or(|cells| cells > MOST_CELLS) {
            return Err(Error::input(format!("a sweep may have at most {MOST_CELLS} cells")));
        }
        let sweep = Self { question, axes };
        let entry = sweep.question.setup.entry()?;
        apply(&mut *(entry.defaults)(), &sweep.cell(0).setup.settings)?;
        for axis in &sweep.axes {
            (0..axis.len()).try_for_each(|index| {
                apply(&mut *(entry.defaults)(), &axis.settings(index)).map(drop)
            })?;
        }
        sweep.question.query.check_names(entry)?;
        Ok(sweep)
    }

    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    /// What its table looks like.
    pub fn layout(&self) -> Layout {
        let moving = self.axes.iter().filter(|axis| axis.moves());
        Layout::new(
            self.question.query.name(),
            moving.map(|axis| (axis.keys(), axis.width())).collect(),
        )
    }

    /// One line that names the sweep whole, for checkpoints and shards.
    pub fn identity(&self) -> String {
        let Question { setup, query, seed, max_rounds } = &self.question;
        let axes: Vec<_> = self.axes.iter().map(Axis::word).collect();
        let fixed = [&setup.start, &setup.engine].map(|text| text.as_ref().map(|it| &it.value));
        let mut words = query.words();
        if let Some(strategy) = query.strategy() {
            words[0] = strategy.identity();
        }
        let rest = json!([words, fixed, setup.side, seed, max_rounds]);
        format!("outwit sweep {} {} {} {rest}", query.name(), setup.puzzle.value, axes.join(" "))
    }

    /// Each axis with its position in a cell.
    fn coordinates(&self, mut index: usize) -> Vec<(&Axis, usize)> {
        let place = |axis| {
            let position = index % Axis::len(axis);
            index /= Axis::len(axis);
            (axis, position)
        };
        let mut coordinates: Vec<_> = self.axes.iter().rev().map(place).collect();
        coordinates.reverse();
        coordinates
    }

    fn cell(&self, index: usize) -> Question {
        let mut question = self.question.clone();
        let settings = self.coordinates(index).into_iter().flat_map(|(axis, at)| axis.settings(at));
        question.setup.settings = settings.collect();
        question
    }

    /// Answers one cell, with the whole budget to itself, unless `store` already has its answer.
    pub fn run<W: FnMut(std::time::Duration)>(
        &self,
        index: usize,
        budget: Budget,
        store: Option<&dyn Store>,
        watch: impl FnOnce(Job) -> W,
    ) -> Result<Row> {
        let name = format!("cell-{index}");
        let mut saved = None;
        if let Some(store) = store {
            store.restore(&name, &mut |from| {
                saved = Some(serde_json::from_reader(std::io::BufReader::new(from))?);
                Ok(())
            })?;
        }
        if let Some(row) = saved {
            return Ok(row);
        }
        let (job, question) = (Job::new(budget), self.cell(index));
        let answer = match question
            .pose(&job)
            .and_then(|posed| posed.answer(&job, watch(job.clone())))
        {
            Ok(report) => report.json(),
            Err(error) => {
                let given = question
                    .setup
                    .settings
                    .iter()
                    .map(|it| (it.key.value.clone(), Value::from(it.value.text())));
                let puzzle = &question.setup.puzzle.value;
                json!({"version": JSON_VERSION, "puzzle": puzzle, "params": given.collect::<Value>(), "error": error.brief()})
            }
        };
        let moving = self.coordinates(index).into_iter().filter(|(axis, _)| axis.moves());
        let row = Row { index, values: moving.map(|(axis, at)| axis.value(at)).collect(), answer };
        if let Some(store) =
            store.filter(|_| matches!(row.status(), Status::Answered | Status::Refuted))
        {
            store.save(&name, &mut |to| Ok(serde_json::to_writer(to, &row)?))?;
        }
        Ok(row)
    }
}
