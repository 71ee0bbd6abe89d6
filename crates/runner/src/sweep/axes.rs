//! One word of a sweep: `glasses=1..=16`, `sight=Sighted,Blind` or `rows,cols=2..8`.

use outwit_kit::read_number;
use outwit_query::{Error, Place, Result, Setting, Text};

/// Parameters that move together, and their values.
pub(super) struct Axis {
    word: String,
    keys: Vec<Text>,
    values: Vec<Place>,
    moves: bool,
}

/// Splits at the commas that are outside brackets and quotes.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    let is_separator = move |mark| {
        match mark {
            _ if is_escaped => is_escaped = false,
            '\\' if in_string => is_escaped = true,
            '"' => in_string = !in_string,
            '(' | '[' | '{' if !in_string => depth += 1,
            ')' | ']' | '}' if !in_string => depth -= 1,
            _ => {}
        }
        mark == ',' && depth == 0 && !in_string
    };
    text.split(is_separator).map(str::trim)
}

/// The numbers of `a..b` or `a..=b`; `None` if the text is no range.
fn range(text: &str) -> Option<std::ops::Range<i128>> {
    let (first, end) = text.split_once("..")?;
    let end = end
        .strip_prefix('=')
        .map_or_else(|| read_number(end), |last| read_number(last)?.checked_add(1));
    Some(read_number(first)?..end?)
}

impl Axis {
    pub(super) fn parse(word: &str, most_values: usize) -> Result<Self> {
        let Setting { key, value: list, .. } = Setting::argument(word)?;
        let keys =
            key.place.text().split(',').map(|name| key.place.of(name.trim()).into()).collect();
        let (mut values, mut has_range) = (Vec::new(), false);
        for item in split(list.text()).map(|item| list.of(item)) {
            match range(item.text()) {
                Some(numbers) if numbers.is_empty() => {
                    return Err(Error::input("this range is empty")
                        .help("`1..=3` is 1, 2, 3, and `1..3` is 1, 2")
                        .at(&item));
                }
                Some(numbers)
                    if numbers.end.abs_diff(numbers.start)
                        > (most_values - values.len().min(most_values)) as u128 =>
                {
                    return Err(Error::input(format!(
                        "a sweep may have at most {most_values} cells"
                    ))
                    .at(&item));
                }
                Some(numbers) => {
                    has_range = true;
                    values.extend(numbers.map(|number| Place::argument(number.to_string())));
                }
                None => values.push(item),
            }
        }
        Ok(Self {
            word: word.replace('\n', " "),
            keys,
            moves: has_range || values.len() > 1,
            values,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether it has a column in the table.
    pub(super) fn moves(&self) -> bool {
        self.moves
    }

    /// Whether its values are whole numbers that rise by one.
    pub(super) fn is_consecutive(&self) -> bool {
        let numbers: Option<Vec<_>> = self.values.iter().map(|it| read_number(it.text())).collect();
        numbers
            .is_some_and(|all| all.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])))
    }

    pub(super) fn word(&self) -> &str {
        &self.word
    }

    pub(super) fn keys(&self) -> Vec<String> {
        self.keys.iter().map(|key| key.value.clone()).collect()
    }

    pub(super) fn width(&self) -> usize {
        self.values.iter().map(|value| value.text().chars().count()).max().unwrap_or(0)
    }

    pub(super) fn value(&self, index: usize) -> String {
        self.values[index].text().to_owned()
    }

    pub(super) fn settings(&self, index: usize) -> Vec<Setting> {
        let setting = |key: &Text| Setting {
            key: key.clone(),
            value: self.values[index].clone(),
            loose: true,
        };
        self.keys.iter().map(setting).collect()
    }
}
