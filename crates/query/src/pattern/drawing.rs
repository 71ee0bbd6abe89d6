//! The cases of a table as text, with some of them marked.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use outwit_pattern::{Case, Table, Value, abridged, key_text};

use crate::words::indented;

const LINE: usize = 92;
const MOST_LINES: usize = 40;
const MARKS_A_LINE: i64 = 40;
/// The signs for values that are not numbers, from the commonest.
const SIGNS: [char; 6] = ['.', '#', '=', '+', 'o', 'x'];
const STAR: char = '*';

struct Drawing<'a> {
    table: &'a Table,
    marked: &'a [Case],
    signs: Vec<(&'a Value, char)>,
}

impl Drawing<'_> {
    fn cell(&self, case: &Case) -> String {
        let sign = self.signs.iter().find(|it| *it.0 == case.value);
        let mut text = sign.map_or_else(|| abridged(&case.value), |it| it.1.into());
        text.push(if self.marked.iter().any(|it| it.key == case.key) { STAR } else { ' ' });
        text
    }

    /// Rows and columns, with their headings.
    fn grid(&self, cells: BTreeMap<(i64, i64), &Case>) -> String {
        let columns: BTreeSet<_> = cells.keys().map(|it| it.1).collect();
        let rows = cells.keys().map(|it| it.0).dedup().take(MOST_LINES).collect_vec();
        let is_signs = !self.signs.is_empty();
        let cell = |row: i64, column: i64| {
            cells.get(&(row, column)).map(|it| self.cell(it)).unwrap_or_default()
        };
        let heading = |column: i64| {
            if is_signs { format!("{} ", column.rem_euclid(10)) } else { format!("{column} ") }
        };
        let mut lines =
            rows.iter().map(|row| format!("{row} ")).chain([String::new()]).collect_vec();
        let margin = lines.iter().map(String::len).max().unwrap_or(0);
        lines.iter_mut().for_each(|line| *line = format!("{line:>margin$} "));
        for column in columns {
            let texts =
                rows.iter().map(|&row| cell(row, column)).chain([heading(column)]).collect_vec();
            let width = texts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
            if lines[0].chars().count() + width > LINE {
                break;
            }
            lines
                .iter_mut()
                .zip(texts)
                .for_each(|(line, text)| *line += &format!("{text:>width$}"));
        }
        lines.rotate_right(1);
        lines.join("\n")
    }

    /// The smallest keys that have the rarest value.
    fn rarest(&self) -> Option<String> {
        const MOST_LISTED: usize = 40;
        let (rarest, wording) = (self.signs.last()?.0, &self.table.wording);
        let cases = self.table.cases().iter().filter(|case| case.value == *rarest);
        let star = |case: &Case| self.marked.iter().any(|it| it.key == case.key).then_some(STAR);
        let keys = cases
            .take(MOST_LISTED)
            .map(|case| key_text(&case.key) + &String::from_iter(star(case)));
        let list = indented(&outwit_kit::listed(keys, LINE));
        Some(format!("The smallest cases in which {}:\n\n{list}", wording.says(rarest)))
            .filter(|_| !wording.is_advice)
    }

    /// Keys over their values, as many as fit a few lines.
    fn pairs(&self) -> String {
        const MOST_BLOCKS: usize = 4;
        let mut blocks = vec![[String::new(), String::new()]];
        for case in self.table.cases() {
            let texts = [key_text(&case.key) + " ", self.cell(case)];
            let width = 1 + texts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
            let used = blocks[blocks.len() - 1][0].chars().count();
            if used > 0 && used + width > LINE {
                if blocks.len() == MOST_BLOCKS {
                    blocks[MOST_BLOCKS - 1].iter_mut().for_each(|line| line.push('…'));
                    break;
                }
                blocks.push(Default::default());
            }
            blocks
                .last_mut()
                .into_iter()
                .flatten()
                .zip(texts)
                .for_each(|(line, text)| *line += &format!("{text:>width$}"));
        }
        blocks.into_iter().map(|block| block.join("\n")).join("\n\n")
    }
}

pub(super) fn draw(table: &Table, marked: &[Case]) -> Option<String> {
    let (cases, names) = (table.cases(), &table.wording.names);
    let counts = cases.iter().map(|case| &case.value).counts().into_iter();
    let values = counts
        .sorted_by(|one, other| other.1.cmp(&one.1).then(one.0.compare(other.0)))
        .map(|it| it.0)
        .collect_vec();
    let is_signs = values.len() <= SIGNS.len() && !values.iter().any(|it| it.is_number());
    let signs = values.into_iter().zip(SIGNS).filter(|_| is_signs).collect();
    let drawing = Drawing { table, marked, signs };
    let pair =
        |case: &Case| case.key.iter().map(Value::small).collect_tuple().and_then(|(a, b)| a.zip(b));
    let span =
        cases.last()?.index().zip(cases[0].index()).map(|(last, first)| last.abs_diff(first));
    let (what, lines) = match cases.iter().map(|case| Some((pair(case)?, case))).collect() {
        Some(cells) => {
            (format!("`{}` goes down and `{}` across", names[0], names[1]), drawing.grid(cells))
        }
        None if is_signs
            && cases.len() > 20
            && span.is_some_and(|it| it < 2 * cases.len() as u64) =>
        {
            let place = |index: i64| {
                (index - index.rem_euclid(MARKS_A_LINE), index.rem_euclid(MARKS_A_LINE))
            };
            let cells = cases
                .iter()
                .filter_map(|case| Some((place(case.index()?), case)))
                .take(10 * MARKS_A_LINE as usize);
            (
                format!("`{}` goes across, {MARKS_A_LINE} to a line", names[0]),
                drawing.grid(cells.collect()),
            )
        }
        None if is_signs && span.is_none() => return drawing.rarest(),
        None => (
            format!("`{}` is above and {} below", names.join("`, `"), table.wording.subject),
            drawing.pairs(),
        ),
    };
    let legend = drawing.signs.iter().map(|(value, sign)| format!("{sign} is {value}"));
    let star = (!marked.is_empty()).then(|| format!("{STAR} marks an exception"));
    Some(format!(
        "Here {}.\n\n{}",
        [what].into_iter().chain(legend).chain(star).join("; "),
        indented(&lines)
    ))
}
