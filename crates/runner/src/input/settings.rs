//! A puzzle's parameters, from `key=value` words or a scenario's `params`.

use itertools::Itertools;
use outwit_registry::Params;
use outwit_registry::host::{Field, FieldKind};
use serde_json::Value;

use super::{Place, Text, quote};
use crate::report::exact_json;
use crate::{Error, Result};

/// One parameter as the user gave it.
#[derive(Clone, Debug)]
pub struct Setting {
    pub(crate) key: Text,
    pub(crate) value: Place,
    /// Whether quotes and brackets may be left out, as a shell makes them awkward.
    pub(crate) loose: bool,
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
        let text = self.value.text();
        if self.loose && field.kind() == FieldKind::Text && !text.starts_with('"') {
            let unquoted = text.trim_matches(['“', '”']);
            let stored = field.set(&quote(unquoted));
            return stored.map_err(|error| Error::input(error.code.to_string()).at(&self.value));
        }
        if self.loose
            && field.kind() == FieldKind::Number
            && power(text).is_some_and(|it| field.set(&it.to_string()).is_ok())
        {
            return Ok(());
        }
        let strict = self.value.read_with(|text| field.set(text));
        if strict.is_err() && self.loose && field.kind() == FieldKind::Other {
            let items = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
            let quoted = items.split(',').map(|item| quote(item.trim())).join(", ");
            let bracketed = field.set(&format!("[{text}]")).map_err(|error| error.code);
            if !text.is_empty() && (bracketed.is_ok() || field.set(&format!("[{quoted}]")).is_ok())
            {
                return Ok(());
            }
            if bracketed == Err(ron::Error::IntegerOutOfBounds) {
                return Err(Error::input("a number here is negative or too large").at(&self.value));
            }
        }
        strict
    }
}

/// A number written as `1e18` or `2^10`.
fn power(text: &str) -> Option<u128> {
    let parts =
        |mark| text.split_once(mark).and_then(|(a, b)| a.parse::<u128>().ok().zip(b.parse().ok()));
    match parts('^') {
        Some((base, exponent)) => base.checked_pow(exponent),
        None => parts('e')
            .and_then(|(digits, exponent)| digits.checked_mul(10u128.checked_pow(exponent)?)),
    }
}

/// Stores the settings in `params`, and returns the name of each in turn.
pub(crate) fn apply(params: &mut dyn Params, settings: &[Setting]) -> Result<Vec<&'static str>> {
    let mut given = Vec::new();
    for setting in settings {
        let fields = params.fields().into_iter().map(|field| (field.name, field));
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
        match (&self.json, self.kind) {
            (Value::String(text), FieldKind::Text) if !text.contains(['"', '\n']) => text,
            _ => &self.ron,
        }
    }
}
