//! A file of terms: a b-file, a table with commas, semicolons or tabs, or a plain list.

use itertools::Itertools;
use outwit_input::same_name;
use outwit_kit::read_number;
use outwit_query::{Error, Place, Result, Sample, Text, parts_of, questions};
use serde_json::{Map, Value};

/// What a list's terms and a b-file's are called.
const TERM: &str = "a(n)";
/// The columns of our own tables that are neither a key nor a question's usual column.
const OTHER_ANSWERS: [&str; 5] = ["best", "grundy", "scores", "remark", "value"];

struct Line<'a> {
    text: &'a str,
    cells: Vec<String>,
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

/// A cell as a plain integer, fraction or decimal, if it is a number.
fn number(cell: &str, separator: u8) -> Option<String> {
    let (sign, size) = match cell.strip_prefix(['-', '−']) {
        Some(size) => ("-", size),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    // Where semicolons part the cells, a comma is the decimal point.
    let (point, marks) = if separator == b';' {
        (',', &[' ', '\u{a0}', '\u{202f}', '_'][..])
    } else {
        ('.', &[',', ' ', '\u{a0}', '\u{202f}', '_'][..])
    };
    let groups = size.split(marks).collect_vec();
    let is_grouped = groups[0].len() <= 3
        && groups[1..].iter().all(|it| it.split(point).next().is_some_and(|it| it.len() == 3));
    let size = if is_grouped { groups.concat() } else { size.into() }.replace(point, ".");
    let parts = size.split(['/', '.']).collect_vec();
    match parts.len() <= 2 && parts.iter().all(|it| is_digits(it)) {
        true => Some(format!("{sign}{size}")),
        false => read_number(cell).filter(|_| !cell.contains('.')).map(|it| it.to_string()),
    }
}

struct Sheet<'a> {
    file: &'a Place,
    lines: Vec<Line<'a>>,
    separator: u8,
}

impl<'a> Sheet<'a> {
    fn read(file: &'a Place) -> Result<Self> {
        let texts =
            file.text().split(['\n', '\r']).map(|it| it.split(" #").next().unwrap_or(it).trim());
        let texts = texts
            .filter(|it| !it.is_empty() && !it.starts_with('#') && !it.starts_with("sep="))
            .collect_vec();
        let parts = |mark: &u8| {
            2 * texts.iter().filter(|it| it.contains(char::from(*mark))).count() >= texts.len()
        };
        let separator = [b'\t', b';', b','].into_iter().find(parts).unwrap_or(b' ');
        let line = |text: &'a str| {
            let bare = text.trim_matches(['[', ']', '{', '}']);
            let mut reader = csv::ReaderBuilder::new();
            let mut reader =
                reader.has_headers(false).delimiter(separator).from_reader(bare.as_bytes());
            let record = reader.records().next().transpose();
            let record = record.map_err(|why| Error::input(why.to_string()).at(&file.of(text)))?;
            let cells = record
                .iter()
                .flatten()
                .map(|it| it.trim().trim_matches('"').trim_start_matches('\'').to_owned());
            let mut cells = cells.filter(|it| separator != b' ' || !it.is_empty()).collect_vec();
            while cells.last().is_some_and(|it| ["", "...", "…"].contains(&it.as_str())) {
                cells.pop();
            }
            Ok(Line { text, cells })
        };
        let mut lines: Vec<_> = texts.iter().map(|it| line(it)).collect::<Result<_>>()?;
        lines.retain(|it| !it.cells.is_empty());
        Ok(Self { file, lines, separator })
    }

    fn refuse(&self, line: &Line, why: String) -> Error {
        Error::input(why).at(&self.file.of(line.text))
    }

    fn is_number(&self, cell: &str) -> bool {
        number(cell, self.separator).is_some()
    }

    /// Whether the first line names the columns.
    fn has_heading(&self) -> bool {
        let [first, rest @ ..] = &self.lines[..] else { return false };
        let has_numbers = rest.iter().flat_map(|it| &it.cells).any(|it| self.is_number(it));
        let is_repeated = |cell: &String| rest.iter().any(|it| it.cells.contains(cell));
        !rest.is_empty()
            && !first.cells.iter().any(|it| self.is_number(it) || !has_numbers && is_repeated(it))
    }

    /// A cell's value. In a column of numbers, anything else is a mistake.
    fn value(&self, line: &Line, cell: &str, is_numeric: bool) -> Result<Value> {
        let is_rounded = cell.contains(['e', 'E']) && cell.replace(',', ".").parse::<f64>().is_ok();
        let is_grouped = cell.split('.').skip(1).map(str::len).all_equal_value() == Ok(3);
        match number(cell, self.separator) {
            Some(_) if self.separator == b';' && is_grouped => Err(self.refuse(
                line,
                format!("the point in `{cell}` may mark thousands or decimals: drop it, or write a comma"),
            )),
            Some(number) => Ok(number.into()),
            None if cell.is_empty() || cell == "-" => Ok(Value::Null),
            None if is_rounded => {
                Err(self
                    .refuse(line, format!("`{cell}` has lost digits, and a rule needs them all")))
            }
            None if is_numeric => {
                Err(self.refuse(line, format!("`{cell}` is not a number, as the other terms are")))
            }
            None => {
                Ok(cell.to_lowercase().parse::<bool>().map_or_else(|_| cell.into(), Value::from))
            }
        }
    }

    fn is_numeric<'c>(&self, cells: impl Iterator<Item = &'c String>) -> bool {
        let (numbers, others): (Vec<_>, Vec<_>) =
            cells.filter(|it| !it.is_empty()).partition(|it| self.is_number(it));
        numbers.len() > others.len()
    }

    fn list(&self, lines: &[Line], first: i64) -> Result<Vec<Sample>> {
        let is_numeric = self.is_numeric(lines.iter().flat_map(|it| &it.cells));
        let terms = lines.iter().flat_map(|line| line.cells.iter().map(move |cell| (line, cell)));
        let sample = |(index, (line, cell)): (i64, (&Line, &String))| {
            let answer = Value::from_iter([(TERM, self.value(line, cell, is_numeric)?)]);
            Ok(Sample::named([("n", &*index.to_string())], answer))
        };
        (first..).zip(terms).map(sample).collect()
    }

    fn table(&self, lines: &[Line], names: &[String], field: Option<&Text>) -> Result<Vec<Sample>> {
        let is_answer = |name: &String| {
            let mut usual = questions().flat_map(|it| it.columns).chain(&OTHER_ANSWERS);
            usual.any(|it| same_name(it, name))
                || field.is_some_and(|it| same_name(&it.value, name))
        };
        let keys = 1 + names[1..].iter().position(is_answer).unwrap_or(names.len() - 2);
        let is_numeric =
            |column: usize| self.is_numeric(lines.iter().filter_map(|it| it.cells.get(column)));
        let is_numeric = (0..names.len()).map(is_numeric).collect_vec();
        let sample = |line: &Line| {
            if line.cells.len() > names.len() || line.cells.len() < keys {
                return Err(self.refuse(
                    line,
                    format!(
                        "this line has {} cells, and the others {}",
                        line.cells.len(),
                        names.len()
                    ),
                ));
            }
            let mut answer = Map::new();
            for (column, cell) in line.cells.iter().enumerate().skip(keys) {
                let name = &names[column];
                let value = match name.as_str() {
                    "best" => cell.split(';').map(str::trim).filter(|it| !it.is_empty()).collect(),
                    _ => self.value(line, cell, is_numeric[column])?,
                };
                answer.insert(name.to_lowercase(), value);
            }
            if names[0] == "position" && keys == 1 {
                return Ok(Sample { parts: parts_of(&line.cells[0]), answer: answer.into() });
            }
            let key = |column: usize| {
                let value = self.value(line, &line.cells[column], is_numeric[column])?;
                if value.is_null() && is_numeric[column] {
                    return Err(self.refuse(line, format!("this line has no `{}`", names[column])));
                }
                Ok(value.as_str().unwrap_or(&line.cells[column]).to_owned())
            };
            let key: Vec<_> = (0..keys).map(key).collect::<Result<_>>()?;
            Ok(Sample::named(
                names.iter().zip(&key).map(|(name, text)| (&**name, &**text)),
                answer.into(),
            ))
        };
        lines.iter().map(sample).collect()
    }
}

/// The cases in a file. A list with no keys begins at n = `first`.
pub fn read_terms(file: &Place, first: i64, field: Option<&Text>) -> Result<Vec<Sample>> {
    const KEYS: [&[&str]; 3] = [&["n"], &["a", "b"], &["a", "b", "c"]];
    let sheet = Sheet::read(file)?;
    let (heading, lines) = sheet.lines.split_at(usize::from(sheet.has_heading()));
    if lines.is_empty() {
        return Err(Error::input("this file has no terms").at(file));
    }
    let widths = lines.iter().map(|it| it.cells.len()).sorted().collect_vec();
    // The lines of a list that goes on over several end with its separator.
    let is_wrapped = lines.iter().rev().skip(1).all(|it| it.text.ends_with(','));
    let keys = widths[widths.len() / 2].checked_sub(2).and_then(|it| KEYS.get(it));
    match (heading, keys) {
        ([heading], _)
            if heading.cells.len() > 1
                && (sheet.separator != b' ' || heading.cells.len() == widths[widths.len() / 2]) =>
        {
            sheet.table(lines, &heading.cells, field)
        }
        (_, Some(keys)) if lines.len() > 2 && !is_wrapped => sheet.table(
            lines,
            &keys.iter().chain([&TERM]).map(|&it| it.to_owned()).collect_vec(),
            None,
        ),
        _ => sheet.list(lines, first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String> {
        let samples = read_terms(&Place::argument(text), 1, None)?;
        let case = |it: &Sample| {
            let key = it.parts.iter().map(|(name, value)| format!("{name}{value}")).join("");
            format!(
                "{key}:{}",
                it.answer.as_object().into_iter().flatten().map(|it| it.1).join(",")
            )
        };
        Ok(samples.iter().map(case).join(" ").replace('"', ""))
    }

    #[test]
    fn terms_are_read_as_people_save_them() {
        for text in [
            "1 -3 1024",
            "[1, −3, 1024, ...]",
            "1, -3,\r\n1024\r\n",
            "terms\n1\n-3\n1024",
            "# A000000\n1 1\n2  -3 # odd\n\n3 1024\n",
            "n,value\n1,1\n2,-3\n3,\"1,024\"\n,\n",
            "n;value\n1;1\n2;-3\n3;1 024\n",
            "1\t1\n2\t-3\n3\t1024",
        ] {
            assert_eq!(read(text).unwrap(), "n(1):1 n(2):-3 n(3):1024", "{text}");
        }
    }

    #[test]
    fn a_sweeps_own_table_is_read() {
        let text = "rows,cols,outcome,basis,length,remark\n1,2,win,search,3,\n2,2,loss,search,,\n";
        assert_eq!(read(text).unwrap(), "rows(1)cols(2):win,search,3 rows(2)cols(2):loss,search");
    }

    #[test]
    fn a_slip_is_named() {
        for (text, why) in [
            ("1, 2, 4x, 8", "`4x` is not a number"),
            ("1 1\n2 2\n3 1.23E+15", "has lost digits"),
            ("1 1\n2 2 2\n3 3\n4 4", "this line has 3 cells"),
            ("n;count\n1;1.001\n2;1.008", "may mark thousands"),
            ("n,count\n,1\n2,8\n3,27", "has no `n`"),
            ("# nothing", "has no terms"),
        ] {
            assert!(read(text).unwrap_err().brief().contains(why), "{text}");
        }
    }
}
