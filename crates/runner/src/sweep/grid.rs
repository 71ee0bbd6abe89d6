//! One question over a grid of parameters.

use outwit_input::same_name;
use outwit_query::flags::{MAX_ROUNDS, OUTCOME_ONLY, SEED};
use outwit_query::{Detail, Error, Given, JSON_VERSION, Param, Request, Result, Setting, apply};
use outwit_registry::Store;
use outwit_system::Supervisor;
use serde_json::{Value, json};

use super::axes::Axis;
use super::row::Row;
use super::table::Layout;
use crate::ask::ask;
use crate::command::{self, OPTION_PREFIX};

/// The most cells that a sweep may have.
const MOST_CELLS: usize = 1_000_000;

/// A question, and the values that its parameters run through. The last given moves fastest.
pub struct Sweep {
    request: Request,
    axes: Vec<Axis>,
}

/// Gives a question one cell's values. `seed` is the question's own, unless a parameter has that name.
fn settle(request: &mut Request, mut settings: Vec<Setting>) -> Result<()> {
    if let Some(index) = settings.iter().position(|it| same_name(&it.key.value, "seed")) {
        let (entry, seed) = (&request.setup.entry, &settings[index..=index]);
        if apply(&mut [&mut *(entry.defaults)(), &mut *request.arguments()?], seed).is_err() {
            let seed = settings.remove(index);
            request.set(&seed.key, Given::Typed(seed.value.into()))?;
        }
    }
    request.setup.settings = settings;
    Ok(())
}

impl Sweep {
    /// Reads `key=values` words for a question that has no parameters yet. A name or a value that
    /// cannot be read is refused here, before any cell is run.
    pub fn new(request: Request, words: &[String]) -> Result<Self> {
        let axes =
            words.iter().map(|word| Axis::parse(word, MOST_CELLS)).collect::<Result<Vec<_>>>()?;
        let cells = axes.iter().try_fold(1usize, |cells, axis| cells.checked_mul(axis.len()));
        if cells.is_none_or(|cells| cells > MOST_CELLS) {
            return Err(Error::input(format!("a sweep may have at most {MOST_CELLS} cells")));
        }
        let sweep = Self { request, axes };
        let entry = &sweep.request.setup.entry;
        let read = |settings: Vec<Setting>| {
            let mut request = sweep.request.clone();
            settle(&mut request, settings)?;
            let mut arguments = request.arguments()?;
            apply(&mut [&mut *(entry.defaults)(), &mut *arguments], &request.setup.settings)
                .map(drop)
        };
        read(sweep.settings(0))?;
        for axis in &sweep.axes {
            (0..axis.len()).try_for_each(|index| read(axis.settings(index)))?;
        }
        sweep.request.check()?;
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
            &self.request,
            moving.clone().map(|axis| (axis.keys(), axis.width())).collect(),
            moving.into_iter().all(Axis::is_consecutive),
        )
    }

    /// One line that names the sweep whole, for checkpoints and shards.
    pub fn identity(&self) -> String {
        let (request, setup) = (&self.request, &self.request.setup);
        let axes: Vec<_> = self.axes.iter().map(Axis::word).collect();
        let fixed = [&setup.start, &setup.engine].map(|text| text.as_ref().map(|it| &it.value));
        let mut words: Vec<_> = request.words().iter().map(command::spell_word).collect();
        if let Some(digest) = request.strategy.as_ref().and_then(|strategy| strategy.digest()) {
            words[0] = digest;
        }
        words.extend(request.has(OUTCOME_ONLY).then(|| "outcome-only".into()));
        let rest =
            json!([words, fixed, setup.side, request.number(SEED), request.number(MAX_ROUNDS)]);
        format!(
            "outwit sweep {} {} {} {rest}",
            request.question.name,
            setup.puzzle.value,
            axes.join(" ")
        )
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

    fn settings(&self, index: usize) -> Vec<Setting> {
        self.coordinates(index).into_iter().flat_map(|(axis, at)| axis.settings(at)).collect()
    }

    /// Whether a saved row has the parameters that its cell has now. A checkpoint of release 0.1
    /// has no other record of a default.
    fn has_params(&self, row: &Row) -> bool {
        let (entry, saved) = (&self.request.setup.entry, row.fields());
        let mut params = (entry.defaults)();
        let is_own =
            |it: &Setting| params.fields().iter().any(|own| same_name(own.name, &it.key.value));
        let settings: Vec<_> = self.settings(row.index).into_iter().filter(is_own).collect();
        let is_same = |it: &Param| saved["params"].get(it.name).is_none_or(|old| *old == it.json);
        apply(&mut [&mut *params], &settings).is_ok_and(|given| {
            (entry.imply)(&mut *params, &given).is_ok()
                && Param::list(&mut *params, &given).iter().filter(|it| !it.given).all(is_same)
        })
    }

    /// Answers one cell, with the whole budget to itself, unless `store` already has its answer.
    pub fn run(
        &self,
        index: usize,
        supervisor: &Supervisor,
        store: Option<&dyn Store>,
    ) -> Result<Row> {
        let name = format!("cell-{index}");
        let mut saved: Option<Row> = None;
        if let Some(store) = store {
            store.restore(&name, &mut |from| {
                saved = Some(serde_json::from_reader(std::io::BufReader::new(from))?);
                Ok(())
            })?;
        }
        let is_brief = matches!(self.request.detail, Detail::Opening(_));
        if let Some(row) =
            saved.filter(|row| (is_brief || !row.is_abridged) && self.has_params(row))
        {
            return Ok(row);
        }
        let mut request = self.request.clone();
        settle(&mut request, self.settings(index))?;
        let given = request.setup.settings.iter();
        let given: Value =
            given.map(|it| (it.key.value.clone(), Value::from(it.value.text()))).collect();
        let (status, answer) = match ask(supervisor, move || Ok(request)) {
            Ok(report) => (report.status(), report.json()),
            Err(error) => {
                let (puzzle, status) = (&self.request.setup.puzzle.value, error.status());
                let why = error.with_option_prefix(OPTION_PREFIX).brief();
                (
                    status,
                    json!({"version": JSON_VERSION, "puzzle": puzzle, "params": given, "error": why}),
                )
            }
        };
        let moving = self.coordinates(index).into_iter().filter(|(axis, _)| axis.moves());
        let row = Row {
            index,
            values: moving.map(|(axis, at)| axis.value(at)).collect(),
            status,
            is_abridged: is_brief && answer["line_complete"] == false,
            answer: serde_json::value::to_raw_value(&answer).expect("JSON can be written"),
        };
        if let Some(store) = store.filter(|_| row.is_answered()) {
            store.save(&name, &mut |to| Ok(serde_json::to_writer(to, &row)?))?;
        }
        Ok(row)
    }
}
