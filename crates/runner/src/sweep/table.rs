//! A sweep's rows as text, JSON, CSV or an OEIS b-file, one line at a time.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Row;
use crate::{Error, Result, Status};

/// How rows are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Aligned columns.
    Text,
    /// Each answer whole.
    Json,
    /// Comma-separated values.
    Csv,
    /// `n a(n)`, as the OEIS takes it.
    BFile,
}

/// The columns of a sweep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    question: String,
    /// The names on each axis that moves, and the width of its widest value.
    axes: Vec<(Vec<String>, usize)>,
}

impl Layout {
    pub(super) fn new(question: &str, axes: Vec<(Vec<String>, usize)>) -> Self {
        Self { question: question.into(), axes }
    }

    /// The answer's fields that get a column, and the one that is a sequence's term.
    fn fields(&self) -> (&'static [&'static str], Option<&'static str>) {
        match self.question.as_str() {
            "solve" => (&["outcome", "basis", "length"], Some("length")),
            "verify" => (&["holds", "failure", "length"], Some("length")),
            "trace" => (&["outcome", "failure", "length"], Some("length")),
            "census" => (&["diameter", "states", "histogram"], Some("diameter")),
            "count" => (&["count"], Some("count")),
            _ => (&["summary"], None),
        }
    }
}

/// Turns rows into lines.
pub struct Table {
    layout: Layout,
    format: Format,
}

fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell_text).join(" "),
        other => other.to_string(),
    }
}

/// Why a cell has no exact answer.
fn remark(row: &Row) -> String {
    match (row.status(), &row.answer["at_least"]) {
        (Status::BadInput, _) => format!("refused: {}", cell_text(&row.answer["error"])),
        (Status::OverBudget | Status::Interrupted, _) => {
            format!("stopped: {}", cell_text(&row.answer["stopped"]))
        }
        (_, Value::Null) => String::new(),
        (_, at_least) => format!("a bound: at least {}", cell_text(at_least)),
    }
}

impl Table {
    /// Refuses a format that the sweep does not fit.
    pub fn new(layout: Layout, format: Format) -> Result<Self> {
        if format == Format::BFile && (layout.axes.len() != 1 || layout.fields().1.is_none()) {
            return Err(Error::input(
                "a b-file needs one range of whole numbers, and a question that answers with a number",
            ));
        }
        Ok(Self { layout, format })
    }

    /// The line above the rows, if the format has one.
    pub fn header(&self) -> Option<String> {
        let keys = self.layout.axes.iter().flat_map(|(keys, _)| keys.clone());
        let names = keys.chain(self.layout.fields().0.iter().map(|&field| field.into())).collect();
        match self.format {
            Format::Text => Some(self.aligned(names)),
            Format::Csv => Some(csv_line([names, vec!["remark".into()]].concat())),
            Format::Json | Format::BFile => None,
        }
    }

    /// The line of a row.
    pub fn line(&self, row: &Row) -> String {
        let (fields, term) = self.layout.fields();
        let (remark, is_answered) =
            (remark(row), matches!(row.status(), Status::Answered | Status::Refuted));
        let axes = self.layout.axes.iter().zip(&row.values);
        let keys = axes.flat_map(|((keys, _), value)| vec![value.clone(); keys.len()]);
        let answers = fields
            .iter()
            .map(|field| if is_answered { cell_text(&row.answer[field]) } else { String::new() });
        match self.format {
            Format::Json => row.answer.to_string(),
            Format::Csv => csv_line(keys.chain(answers).chain([remark]).collect()),
            Format::Text => {
                let answers = answers
                    .filter(|_| is_answered)
                    .map(|it| if it.is_empty() { "-".into() } else { it });
                self.aligned(keys.chain(answers).chain([remark]).collect())
            }
            Format::BFile => {
                let (n, term) =
                    (row.values.concat(), cell_text(&row.answer[term.unwrap_or_default()]));
                match (term.is_empty(), remark.is_empty() && n.parse::<i128>().is_ok()) {
                    (false, true) => format!("{n} {term}"),
                    (_, true) => format!("# {n}: {}", cell_text(&row.answer["summary"])),
                    (_, false) => {
                        format!("# {n}: {}", if remark.is_empty() { &term } else { &remark })
                    }
                }
            }
        }
    }

    /// Rows are printed before later ones are known, so the answers' columns have a set width.
    fn aligned(&self, cells: Vec<String>) -> String {
        const ANSWER_WIDTH: usize = 12;
        let axes = self
            .layout
            .axes
            .iter()
            .flat_map(|(keys, width)| keys.iter().map(|key| key.len().max(*width)));
        let widths = axes.chain(std::iter::repeat(ANSWER_WIDTH));
        cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:<width$}"))
            .join("  ")
            .trim_end()
            .to_owned()
    }
}

fn csv_line(cells: Vec<String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written");
    let bytes = writer.into_inner().expect("memory can be flushed");
    String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned()
}
