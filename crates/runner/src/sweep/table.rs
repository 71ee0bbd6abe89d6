//! A sweep's rows as text, JSON, CSV or an OEIS b-file, one line at a time.

use itertools::Itertools;
use outwit_kit::read_number;
use outwit_query::{Error, Request, Result, Status, question_of};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::row::Row;
use crate::cells::{cell_text, csv_line};

/// The OEIS takes no longer term.
const MOST_DIGITS: usize = 1000;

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
    /// Whether the values are whole numbers that rise by one. Release 0.1 did not say, and its
    /// shards give the b-file that it gave.
    is_consecutive: Option<bool>,
    /// The puzzle's kind, which settles the columns. A shard that does not say has those of the
    /// first kind with its question, unless it says `has_payoffs`.
    #[serde(default, alias = "has_payoffs", deserialize_with = "stored_kind")]
    kind: String,
}

fn stored_kind<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(match Value::deserialize(from)? {
        Value::String(kind) => kind,
        has_payoffs => if has_payoffs == true { "gamble" } else { "" }.into(),
    })
}

impl Layout {
    pub(super) fn new(
        request: &Request,
        axes: Vec<(Vec<String>, usize)>,
        is_consecutive: bool,
    ) -> Self {
        Self {
            question: request.question.name.into(),
            kind: request.setup.entry.kind.name.into(),
            axes,
            is_consecutive: Some(is_consecutive),
        }
    }

    /// The answer's fields that get a column, and the one that is a sequence's term.
    fn fields(&self) -> (&'static [&'static str], Option<&'static str>) {
        let form = question_of(&self.kind, &self.question);
        form.map_or((&["summary"], None), |form| (form.columns, form.term))
    }
}

/// Turns rows into lines.
pub struct Table {
    layout: Layout,
    format: Format,
    /// Of a b-file: whether it has a term yet, and whether one has been missed since.
    has_terms: bool,
    has_gap: bool,
}

/// Why a cell has no exact answer.
fn remark(status: Status, answer: &Value) -> String {
    match (status, &answer["at_least"]) {
        (Status::BadInput, _) => format!("refused: {}", cell_text(&answer["error"])),
        (Status::OverBudget | Status::Interrupted, _) => {
            format!("stopped: {}", cell_text(answer.get("stopped").unwrap_or(&answer["error"])))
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
        if format == Format::BFile && layout.is_consecutive == Some(false) {
            let error = Error::input(
                "a b-file's indices are whole numbers, each once, rising, with no gap",
            );
            return Err(error.help("give a range, as in `1..=10`"));
        }
        Ok(Self { layout, format, has_terms: false, has_gap: false })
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
    pub fn line(&mut self, row: &Row) -> String {
        if self.format == Format::Json {
            return row.answer.get().lines().map(str::trim).collect();
        }
        let (answer, is_answered) = (row.fields(), row.is_answered());
        let remark = remark(row.status, &answer);
        let axes = self.layout.axes.iter().zip(&row.values);
        let keys = axes.flat_map(|((keys, _), value)| vec![value.clone(); keys.len()]);
        let answers = self.layout.fields().0.iter();
        let answers = answers
            .map(|field| if is_answered { cell_text(&answer[field]) } else { String::new() });
        match self.format {
            Format::Csv => csv_line(keys.chain(answers).chain([remark]).collect()),
            Format::BFile => self.term_line(&row.values.concat(), &answer, remark),
            _ => {
                let answers = answers
                    .filter(|_| is_answered)
                    .map(|it| if it.is_empty() { "-".into() } else { it });
                self.aligned(keys.chain(answers).chain([remark]).collect())
            }
        }
    }

    /// A term, or a comment on why there is none. A b-file ends at its first gap.
    fn term_line(&mut self, index: &str, answer: &Value, remark: String) -> String {
        let (number, term) =
            (read_number(index), cell_text(&answer[self.layout.fields().1.unwrap_or_default()]));
        let is_unfinished = answer["question"] == "trace" && answer["outcome"] != "win";
        let comment = match number {
            _ if !remark.is_empty() => remark,
            _ if term.is_empty() || is_unfinished => cell_text(&answer["summary"]),
            _ if term.len() > MOST_DIGITS => format!("over {MOST_DIGITS} digits: {term}"),
            Some(_) if self.has_gap && self.layout.is_consecutive.is_some() => {
                format!("after a gap: {term}")
            }
            Some(number) => {
                self.has_terms = true;
                return format!("{number} {term}");
            }
            None => term,
        };
        self.has_gap = self.has_terms;
        format!("# {}: {comment}", number.map_or(index.into(), |it| it.to_string()))
            .replace('\n', " ")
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
