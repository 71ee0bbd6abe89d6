//! A puzzle's parameters, from `key=value` words or a scenario's `params`.

use itertools::Itertools;
use outwit_input::{Error, Place, Result, Text, quote};
use outwit_kit::{read_number, read_rows};
use outwit_registry::Params;
use outwit_registry::host::{Field, FieldKind};
use serde_json::Value;

use crate::json::exact_json;

/// The most items in a list that is not written in RON.
const MOST_ITEMS: usize = 1 << 20;

/// One parameter as the user gave it.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Its name.
    pub key: Text,
    /// Its value.
    pub value: Place,
    /// Whether the quotes of a string may be left out, as a shell makes them awkward.
    pub loose: bool,
}

impl Setting {
    /// Reads `key=value`.
    pub fn argument(word: &str) -> Result<Self> {
        let place = Place::argument(word);
        let Some((key, value)) = place.text().split_once('=') else {
            let error = Error::input(format!("expected `key=value`, but found `{word}`"));
            return Err(error.help("put a value with spaces in quotes").at(&place));
        };
        Ok(Self { key: place.of(key).into(), value: place.of(value.trim()), loose: true })
    }

    /// Reads `key=value` words, quoted as for a shell.
    pub fn words(line: &str) -> Result<Vec<Self>> {
        let words = shlex::split(line);
        let unclosed = || Error::input("a quote is not closed").at(&Place::argument(line));
        words.ok_or_else(unclosed)?.iter().map(|word| Self::argument(word)).collect()
    }

    /// Reads the struct of a file's `params`.
    pub(crate) fn record(params: Option<&Place>) -> Result<Vec<Self>> {
        let fields = params.map(|params| params.record("Params")).transpose()?;
        let fields = fields.into_iter().flat_map(|record| record.fields);
        Ok(fields.map(|(key, value)| Self { key, value, loose: false }).collect())
    }

    fn store(&self, field: &mut Field) -> Result<()> {
        let (options, kind) = (self.value.ron_options(), field.kind());
        let mut set = |ron: &str| field.set(&options, ron);
        let text = self.value.text();
        if self.loose && kind == FieldKind::Text && !text.starts_with('"') {
            let stored = set(&quote(text.trim_matches(['“', '”'])));
            return stored.map_err(|error| Error::input(error.code.to_string()).at(&self.value));
        }
        let strict = self.value.read_with(&mut set);
        if strict.is_ok() {
            return strict;
        }
        let plain = self.value.without_some();
        let plain = plain.parse().unwrap_or_else(|_| plain.text().to_owned());
        let readings = match kind {
            FieldKind::Number => read_number(&plain).iter().map(i128::to_string).collect(),
            FieldKind::Text if text.starts_with(['[', '(']) => vec![quote(text)],
            FieldKind::Other => lists(&plain).map_err(|why| Error::input(why).at(&self.value))?,
            _ => Vec::new(),
        };
        let mut is_out_of_bounds = false;
        for reading in readings {
            match Place::argument(reading).read_with(|ron| {
                set(ron)
                    .inspect_err(|it| is_out_of_bounds |= it.code == ron::Error::IntegerOutOfBounds)
            }) {
                Ok(()) => return Ok(()),
                Err(_) if is_out_of_bounds => {
                    let which =
                        if kind == FieldKind::Number { "this number" } else { "a number here" };
                    return Err(
                        Error::input(format!("{which} is negative or too large")).at(&self.value)
                    );
                }
                Err(_) => {}
            }
        }
        match kind {
            FieldKind::Number if read_number(&plain).is_none() => {
                Err(Error::input(format!("`{}` takes a whole number", field.name)).at(&self.value))
            }
            _ => strict,
        }
    }
}

/// What a list that is not RON may mean, as RON: a flat list, a list of rows, a tuple, or strings.
fn lists(text: &str) -> Result<Vec<String>, String> {
    let rows = read_rows(text, MOST_ITEMS)?;
    let is_thousands = |word: &&&str| {
        word.len() == 3 && word.starts_with('0') && text.contains(&format!(",{word}"))
    };
    if let Some(group) = rows.iter().flatten().skip(1).find(is_thousands) {
        return Err(format!(
            "`,{group}` may end one number or be the next in the list\nleave out the comma, or the leading zeros"
        ));
    }
    let item =
        |word: &&str| read_number(word).map_or_else(|| (*word).to_owned(), |it| it.to_string());
    let items = |words: &[&str]| words.iter().map(item).join(", ");
    let mut readings = vec![format!("[{text}]")];
    if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
        let flat = items(&rows.concat());
        readings.extend([format!("[{flat}]"), format!("({flat})")]);
    }
    for [open, close] in [["[", "]"], ["(", ")"]] {
        let each = rows.iter().map(|row| format!("{open}{}{close}", items(row)));
        readings.push(format!("[{}]", each.format(", ")));
    }
    let bare = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
    let strings = bare.split(',').map(|item| quote(item.trim().trim_matches('\'')));
    readings.push(format!("[{}]", strings.format(", ")));
    Ok(if rows.is_empty() { Vec::new() } else { readings })
}

/// Stores the settings in the fields of their names, and returns the name of each in turn.
pub fn apply(targets: &mut [&mut dyn Params], settings: &[Setting]) -> Result<Vec<&'static str>> {
    let mut given = Vec::new();
    for setting in settings {
        let fields = targets.iter_mut().flat_map(|it| it.fields()).map(|field| (field.name, field));
        let mut field = setting.key.choose("parameter", fields)?;
        if given.contains(&field.name) {
            let twice = Error::input(format!("`{}` is given twice", field.name));
            return Err(twice.at(&setting.key.place));
        }
        setting.store(&mut field)?;
        given.push(field.name);
    }
    Ok(given)
}

/// One parameter with its value.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name.
    pub name: &'static str,
    /// What it means.
    pub about: &'static str,
    /// What sort of value it takes.
    pub kind: FieldKind,
    /// The value as RON.
    pub ron: String,
    /// The value for the JSON output.
    pub json: Value,
    /// Whether the user gave it.
    pub given: bool,
}

impl Param {
    /// Each of `params`, of which the user gave those named.
    pub fn list(params: &mut dyn Params, given: &[&str]) -> Vec<Self> {
        let describe = |field: Field| {
            let (name, about, kind, ron) = (field.name, field.about, field.kind(), field.ron());
            // A variant with data is given as it is typed, as a variant without is.
            let json = match field.json() {
                Value::Object(_) => ron.clone().into(),
                plain => exact_json(plain),
            };
            Self { name, about, kind, ron, json, given: given.contains(&name) }
        };
        params.fields().into_iter().map(describe).collect()
    }

    /// The value as it is typed after `key=`.
    pub fn typed(&self) -> &str {
        let is_plain = |text: &str| {
            let is_marked = |it: char| it == '"' || it.is_control();
            !text.is_empty()
                && !text.contains(is_marked)
                && text == text.trim().trim_matches(['“', '”'])
        };
        match (&self.json, self.kind) {
            (Value::String(text), FieldKind::Text) if is_plain(text) => text,
            _ => &self.ron,
        }
    }
}
