//! RON, read so that every error has its true place.
//!
//! A struct is first split into its fields, each still text. A field is then read as its own type,
//! which for a parameter is not known until the puzzle is.

use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use outwit_registry::host::ron_options;
use ron::error::{Position, SpannedError, SpannedResult};
use ron::value::RawValue;
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::names::same_name;
use super::{Place, Text, unknown};
use crate::{Error, Result};

/// A value as RON on one line.
pub(crate) fn to_ron(value: &impl Serialize) -> String {
    let style =
        ron::ser::PrettyConfig::new().depth_limit(0).compact_arrays(true).escape_strings(false);
    ron_options().to_string_pretty(value, style).expect("our own types can be written")
}

/// A string in RON's quotes.
pub(crate) fn quote(text: &str) -> String {
    to_ron(&text)
}

impl Place {
    /// Reads the RON here.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.read_with(|text| ron_options().from_str(text))
    }

    /// Reads a string.
    pub(crate) fn string(&self) -> Result<Text> {
        Ok(Text { value: self.parse()?, place: self.clone() })
    }

    /// Reads the RON here with `read`, letting variants be written in any case.
    pub(crate) fn read_with<T>(&self, mut read: impl FnMut(&str) -> SpannedResult<T>) -> Result<T> {
        /// Each correction reads the text again, so there must be an end to them.
        const MAX_CORRECTIONS: usize = 100;
        let mut error = match read(self.text()) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let mut text = self.text().to_owned();
        for _ in 0..MAX_CORRECTIONS {
            let ron::Error::NoSuchEnumVariant { expected, found, .. } = &error.code else { break };
            let Some(meant) = expected.iter().find(|name| same_name(name, found)) else { break };
            let start = text[..offset(&text, error.span.end)].rfind(found.as_str());
            let Some(start) = start.filter(|_| meant.len() <= found.len()) else { break };
            // Padding keeps every later position true.
            text.replace_range(start..start + found.len(), &format!("{meant:<0$}", found.len()));
            error = match read(&text) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
        }
        Err(self.explain(&error))
    }

    fn explain(&self, error: &SpannedError) -> Error {
        let text = self.text();
        let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
        if let Some(error) = self.typographic_mark(start.min(end), end) {
            return error;
        }
        let word = |word: &str| match text[..end].rfind(word) {
            Some(start) => self.slice(start..start + word.len()),
            None => self.slice(end..end),
        };
        let message = match &error.code {
            ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                return unknown("value", found, expected).at(&word(found));
            }
            ron::Error::NoSuchStructField { expected, found, .. } => {
                return unknown("field", found, expected).at(&word(found));
            }
            ron::Error::IntegerOutOfBounds => "this number is negative or too large".to_owned(),
            ron::Error::ExpectedInteger | ron::Error::InvalidIntegerDigit { .. } => {
                "expected a whole number".to_owned()
            }
            ron::Error::ExceededRecursionLimit => "the brackets are nested too deeply".to_owned(),
            ron::Error::Eof => "the text ends too soon".to_owned(),
            other => {
                let message = other.to_string();
                let mut letters = message.chars();
                letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
            }
        };
        let marked = text[start.min(end)..end].trim();
        let next_word = text[end..].split(|c: char| !c.is_alphanumeric() && c != '-').next();
        let marked = if marked.is_empty() { next_word.unwrap_or(marked) } else { marked };
        Error::input(message).at(&self.of(marked))
    }

    /// The error for a mark that a word processor put on the lines of an error.
    fn typographic_mark(&self, start: usize, end: usize) -> Option<Error> {
        let text = self.text();
        let from = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let to = text[end..].find('\n').map_or(text.len(), |newline| end + newline);
        let mut in_string = false;
        text[from..to].char_indices().find_map(|(index, mark)| {
            in_string ^= mark == '"';
            let (name, plain) = match mark {
                '“' | '”' | '„' | '‘' | '’' | '«' | '»' if !in_string => {
                    ("a curly quote", "`\"`")
                }
                '\u{a0}' | '\u{202f}' | '\u{2007}' if !in_string => ("a no-break space", "a space"),
                '−' | '–' if !in_string => ("a typographic minus", "`-`"),
                _ => return None,
            };
            let error = Error::input(format!("this is {name}")).help(format!("type {plain} here"));
            Some(error.at(&self.slice(from + index..from + index + mark.len_utf8())))
        })
    }

    /// Splits the struct here into its fields. It may bear the name `name`, or none.
    pub(crate) fn record(&self, name: &'static str) -> Result<Record> {
        let body = without_comments(self.text());
        let named = body.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let body = self.of(if named { &body[name.len()..] } else { body });
        if without_comments(body.text()).is_empty() {
            return Err(
                Error::input(format!("expected `{name}(…)`, but there is nothing")).at(self)
            );
        }
        let fields = ron_options().from_str_seed(body.text(), Fields(name));
        let mut record = Record { place: self.clone(), fields: Vec::new() };
        for (key, value) in fields.map_err(|error| body.explain(&error))? {
            let key = Text::from(body.of(key));
            if record.fields.iter().any(|(known, _)| same_name(&known.value, &key.value)) {
                return Err(Error::input(format!("`{}` is given twice", key.value)).at(&key.place));
            }
            record.fields.push((key, body.of(value.trim().get_ron())));
        }
        Ok(record)
    }

    /// Whether the value here opens with this name, in any case.
    pub(crate) fn opens_with(&self, name: &str) -> bool {
        let start = without_comments(self.text()).get(..name.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(name))
    }
}

/// The text from its first character that is not white space, a comment or an attribute.
fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let ends = [("//", "\n"), ("/*", "*/"), ("#![", "]")];
        let Some((_, end)) = ends.iter().find(|(start, _)| text.starts_with(start)) else {
            return text;
        };
        text = text.split_once(end).map_or(&text[text.len()..], |(_, rest)| rest);
    }
}

/// The byte at a line and a column, which count characters from 1.
fn offset(text: &str, position: Position) -> usize {
    let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let column = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(index, _)| line_start + index)
}

/// A struct whose fields are still text.
pub(crate) struct Record {
    place: Place,
    pub(crate) fields: Vec<(Text, Place)>,
}

impl Record {
    /// Refuses any field but these.
    pub(crate) fn only(self, kind: &str, names: &[&'static str]) -> Result<Self> {
        for (key, _) in &self.fields {
            key.choose(kind, names.iter().map(|&name| (name, ())))?;
        }
        Ok(self)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Place> {
        self.fields.iter().find(|(key, _)| same_name(&key.value, name)).map(|(_, value)| value)
    }

    pub(crate) fn require(&self, name: &str) -> Result<&Place> {
        let opening = self.place.of(without_comments(self.place.text()));
        self.get(name).ok_or_else(|| Error::input(format!("`{name}` is missing")).at(&opening))
    }

    /// A field that may be absent or `None`.
    pub(crate) fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.get(name).map_or(Ok(None), Place::parse)
    }

    pub(crate) fn optional_text(&self, name: &str) -> Result<Option<Text>> {
        let text = self.optional(name)?.zip(self.get(name));
        Ok(text.map(|(value, place)| Text { value, place: place.clone() }))
    }

    /// Refuses a file from a later release. One with no `version` is of the first.
    pub(crate) fn version_at_most(self, latest: u32) -> Result<Self> {
        match self.optional::<u32>("version")?.zip(self.get("version")) {
            Some((version, place)) if !(1..=latest).contains(&version) => {
                let message = format!("this release reads version {latest}, not version {version}");
                Err(Error::input(message).at(place))
            }
            _ => Ok(self),
        }
    }
}

struct Fields(&'static str);

impl<'de> DeserializeSeed<'de> for Fields {
    type Value = Vec<(&'de str, &'de RawValue)>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_struct(self.0, &[], self)
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Vec<(&'de str, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in brackets, as in `(name: value)`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        const MAX_FIELDS: usize = 1000;
        let mut fields = Vec::new();
        while let Some(field) = map.next_entry()? {
            fields.push(field);
            if fields.len() > MAX_FIELDS {
                return Err(de::Error::custom(format!("there are over {MAX_FIELDS} fields")));
            }
        }
        Ok(fields)
    }
}

/// A map that refuses a repeated key, where RON would silently keep the last.
#[derive(Clone, Debug)]
pub(crate) struct UniqueMap<V>(pub(crate) IndexMap<String, V>);

impl<V: Serialize> Serialize for UniqueMap<V> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(&self.0)
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for UniqueMap<V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = UniqueMap<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map, as in `{\"seen\": …}`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = IndexMap::new();
        while let Some(key) = map.next_key::<String>()? {
            if entries.contains_key(key.trim()) {
                return Err(de::Error::custom(format!("`{key}` is given twice")));
            }
            entries.insert(key.trim().to_owned(), map.next_value()?);
        }
        Ok(UniqueMap(entries))
    }
}
