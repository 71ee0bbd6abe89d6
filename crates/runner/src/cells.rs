//! The fields of an answer as the cells of a table, and as comma-separated values.

use itertools::Itertools;
use serde_json::Value;

/// Writes a list of JSON objects as comma-separated values. The first names the columns.
#[derive(Default)]
pub struct Csv {
    columns: Option<Vec<String>>,
}

impl Csv {
    /// The line of a row, after the header if it is the first.
    pub fn lines(&mut self, row: &Value) -> String {
        let names = || row.as_object().into_iter().flat_map(|it| it.keys().cloned()).collect_vec();
        let header = self.columns.is_none().then(|| csv_line(names()));
        let cell = |name: &String| match &row[name] {
            // A move may hold spaces.
            Value::Array(items) => items.iter().map(cell_text).join("; "),
            value => cell_text(value),
        };
        let cells = self.columns.get_or_insert_with(names).iter().map(cell).collect();
        header.into_iter().chain([csv_line(cells)]).join("\n")
    }
}

pub(crate) fn cell_text(value: &Value) -> String {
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

/// A spreadsheet would take such text for a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula && !is_number { format!("'{cell}") } else { cell }
}

pub(crate) fn csv_line(cells: Vec<String>) -> String {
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
    fn rows_share_the_first_ones_columns_and_text_stays_text() {
        let mut csv = Csv::default();
        let first = csv.lines(&json!({"position": "=1,2", "length": 3, "best": ["a b", "c"]}));
        assert_eq!(first, "position,length,best\n\"'=1,2\",3,a b; c");
        assert_eq!(csv.lines(&json!({"best": [], "position": "-1"})), "-1,,");
    }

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
