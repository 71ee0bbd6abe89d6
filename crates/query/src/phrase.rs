//! A question in a standard order of words, which a front end spells in its own way.

/// A part of a question.
#[derive(Clone, Debug)]
pub enum Word {
    /// The name of a study.
    Name(String),
    /// A parameter and its value.
    Param(&'static str, String),
    /// An option, with its value unless it is only on or off.
    Option(&'static str, Option<String>),
}

impl Word {
    /// An option with a value.
    pub fn option(name: &'static str, value: impl ToString) -> Self {
        Self::Option(name, Some(value.to_string()))
    }
}

/// A whole question.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// What is asked, as in `solve`; empty where only the puzzle is meant.
    pub question: &'static str,
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The rest.
    pub words: Vec<Word>,
}

/// How a front end's users would write a question.
pub trait Spell: Fn(&Phrase) -> String + Send + Sync + 'static {}

impl<F: Fn(&Phrase) -> String + Send + Sync + 'static> Spell for F {}
