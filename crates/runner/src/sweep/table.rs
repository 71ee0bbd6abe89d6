//! A sweep's rows as text, JSON, CSV or an OEIS b-file, one line at a time.

use itertools::Itertools;
use outwit_kit::read_number;
use outwit_query::{Error, Request, Result, Status, question_of};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::row::Row;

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

fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell_text).join(" "),
        Value::Object(_) => chance_text(value),
        other => other.to_string(),
    }
}

/// A number that comes from chance, as a decimal: a spreadsheet would take a fraction for a date.
fn chance_text(number: &Value) -> String {
    /// Nine places keep few digits of a smaller number.
    const SMALL: f64 = 1e-4;
    let exact = number["exact"].as_str();
    let [low, high] = ["low", "high"].map(|end| number[end].as_f64().unwrap_or(f64::NAN));
    let (size, places) = (low.abs().max(high.abs()), format!("{low:.9}"));
    let may_be_whole = low.ceil() <= high;
    match exact {
        Some(whole) if !whole.contains('/') => whole.into(),
        // No float tells it from a whole number.
        Some(fraction) if may_be_whole => fraction.into(),
        _ if 0.0 < size && size < SMALL => match high - low > 1e-6 * size {
            true => format!("{low:e} to {high:e}"),
            false => format!("{low:.6e}"),
        },
        _ if high - low > 1e-9 * low.abs().max(1.0) => format!("{low} to {high}"),
        _ if places.ends_with(".000000000") && !may_be_whole => low.to_string(),
        _ => places,
    }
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

/// A spreadsheet would take such text for a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula && !is_number { format!("'{cell}") } else { cell }
}

fn csv_line(cells: Vec<String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(as_text)).expect("memory can be written");
    let bytes = writer.into_inner().expect("memory can be flushed");
    String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_chance_is_never_rounded_to_nothing_or_to_certainty() {
        for (exact, low, high, text) in [
            (Some("1/3"), 1.0 / 3.0, 1.0 / 3.0, "0.333333333"),
            (Some("1/10000000000"), 1e-10, 1e-10, "1.000000e-10"),
            (None, -2.5e-7, -2.5e-7, "-2.500000e-7"),
            (None, 0.0, 1e-10, "0e0 to 1e-10"),
            (None, 0.9999999999, 0.9999999999, "0.9999999999"),
            (None, 0.999999999999, 1.0, "1.000000000"),
            (
                Some("99999999999999999/100000000000000000"),
                1.0,
                1.0,
                "99999999999999999/100000000000000000",
            ),
        ] {
            assert_eq!(cell_text(&json!({"exact": exact, "low": low, "high": high})), text);
        }
    }
}
