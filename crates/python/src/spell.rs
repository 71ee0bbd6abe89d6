//! The questions that an answer suggests, written as calls in Python.

use outwit_query::{Phrase, Word};
use pyo3::prelude::*;

/// Source for what the caller gave as objects, where it gave any.
#[derive(Clone, Default, FromPyObject)]
pub(crate) struct Naming {
    puzzle: Option<String>,
    strategy: Option<String>,
    start: Option<String>,
}

impl Naming {
    pub(crate) fn spell(&self, phrase: &Phrase) -> String {
        if phrase.question.is_empty() {
            return outwit_runner::spell(phrase);
        }
        let mut arguments = vec![self.puzzle.clone().unwrap_or_else(|| quoted(phrase.puzzle))];
        arguments.extend(phrase.words.iter().filter_map(|word| self.argument(word)));
        format!("outwit.{}({})", phrase.question, arguments.join(", "))
    }

    fn argument(&self, word: &Word) -> Option<String> {
        Some(match word {
            Word::Name(name) => quoted(name),
            Word::Param(..) if self.puzzle.is_some() => return None,
            Word::Param(name, value) => format!("{name}={}", number_or_quoted(value)),
            Word::Option(name, None) => format!("{}=True", name.replace('-', "_")),
            Word::Option("strategy-file", Some(path)) => {
                format!("strategy=pathlib.Path({})", quoted(path))
            }
            Word::Option(name, Some(value)) => {
                let value = match *name {
                    "strategy" => self.strategy.clone().unwrap_or_else(|| quoted(value)),
                    "start" => self.start.clone().unwrap_or_else(|| quoted(value)),
                    "after" | "opening" => quoted(value),
                    _ => number_or_quoted(value),
                };
                format!("{}={value}", name.replace('-', "_"))
            }
        })
    }
}

fn quoted(text: &str) -> String {
    let is_plain = !text.contains(|it: char| it == '\'' || it == '\\' || it.is_control());
    match text.contains('"') && is_plain {
        true => format!("'{text}'"),
        false => serde_json::Value::from(text).to_string(),
    }
}

fn number_or_quoted(text: &str) -> String {
    let number = text.parse::<i128>().map(|it| it.to_string());
    number.ok().filter(|it| it == text).unwrap_or_else(|| quoted(text))
}

/// Where the caller gave nothing as an object.
pub(crate) fn spell(phrase: &Phrase) -> String {
    Naming::default().spell(phrase)
}
