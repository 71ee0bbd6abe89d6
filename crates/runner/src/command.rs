//! A question as a command line. Snapshots, checkpoints and shards hold this text, so it is part of
//! their formats.

use itertools::Itertools;
use outwit_query::{Phrase, Word};

/// What the name of an option follows.
pub const OPTION_PREFIX: &str = "--";

/// The command that asks a question.
pub fn spell(phrase: &Phrase) -> String {
    let opening = ["outwit", phrase.question].into_iter().filter(|_| !phrase.question.is_empty());
    opening
        .chain([phrase.puzzle])
        .map(str::to_owned)
        .chain(phrase.words.iter().map(spell_word))
        .join(" ")
}

/// One part of such a command.
pub fn spell_word(word: &Word) -> String {
    match word {
        Word::Name(name) => shell_word(name),
        Word::Param(name, value) => format!("{name}={}", shell_word(value)),
        Word::Option(name, Some(value)) => format!("{OPTION_PREFIX}{name} {}", shell_word(value)),
        Word::Option(name, None) => format!("{OPTION_PREFIX}{name}"),
    }
}

/// A word as a shell must be given it. A library might change its quoting, and so every snapshot.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,:/+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
