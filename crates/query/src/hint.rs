//! The choices at a position, each with its worth.

use std::cmp::Reverse;

use itertools::Itertools;
use outwit_engine::rate_move;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Engine, Job, Knowledge, Outcome, Puzzle, Rating};
use serde_json::{Value, json};

use crate::instance::Instance;
use crate::json::{exact_json, extend, outcome_name};
use crate::report::Body;

/// With more choices than this, only one best is rated.
pub(crate) const MOST_RATED: usize = 1 << 16;
/// Likewise with more pairs of a choice and a state that may be true.
const MOST_PAIRS: usize = 1 << 24;
/// With more choices than this, only the best few are listed.
const MOST_LISTED: usize = 256;
const BEST_FEW: usize = 10;

/// A choice, and what it is worth.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) text: String,
    /// In words.
    pub(crate) worth: String,
    /// As fields of JSON.
    pub(crate) fields: Value,
}

/// The choices at a position, the best first.
#[derive(Clone)]
pub struct Hint {
    choices: Vec<Choice>,
    is_complete: bool,
    /// Whether they come from a search that was cut short.
    is_guess: bool,
}

impl Hint {
    /// From all the choices, the best first.
    pub(crate) fn new(mut choices: Vec<Choice>) -> Self {
        let is_complete = choices.len() <= MOST_LISTED;
        choices.truncate(if is_complete { MOST_LISTED } else { BEST_FEW });
        Self { choices, is_complete, is_guess: false }
    }

    /// From what each choice is worth to the player, whichever side is to make it.
    pub(crate) fn of_ratings(
        instance: &Instance,
        mut rated: Vec<(String, Rating)>,
        for_adversary: bool,
    ) -> Self {
        let (kind, sides) = (instance.kind(), instance.sides());
        rated.iter_mut().for_each(|(_, rating)| *rating = kind.worth(*rating));
        match for_adversary {
            true => rated.sort_by_key(|(_, rating)| *rating),
            false => rated.sort_by_key(|(_, rating)| Reverse(*rating)),
        }
        let choice = |(text, Rating { outcome, length, .. })| {
            let fields = json!({"outcome": outcome_name(outcome), "length": length});
            let length = length.map(|it| format!(" in {}", counted(it, instance.entry.words.unit)));
            let worth = match (outcome, kind.winner(sides, outcome), length.unwrap_or_default()) {
                (Outcome::Draw, ..) => "draws".to_owned(),
                (_, None, _) => "no forced win".to_owned(),
                (_, Some(winner), length) if for_adversary => format!("{winner} wins{length}"),
                (Outcome::Win, _, length) => format!("wins{length}"),
                (Outcome::Loss, _, length) => format!("loses{length}"),
            };
            Choice { text, worth, fields }
        };
        Self::new(rated.into_iter().take(MOST_LISTED + 1).map(choice).collect())
    }

    /// The choices that a search had found best when it was cut short, each with its worth in words.
    pub(crate) fn guessed(rated: impl Iterator<Item = (String, String)>) -> Self {
        let choice =
            |(text, worth): (_, String)| Choice { text, fields: json!({"guess": worth}), worth };
        Self {
            choices: rated.take(BEST_FEW).map(choice).collect(),
            is_complete: false,
            is_guess: true,
        }
    }

    /// Rates only one best move.
    pub(crate) fn of_best_move(
        instance: &Instance,
        job: &Job,
        known: &Knowledge<AnyPuzzle>,
    ) -> Result<Self> {
        let (cx, engines) = (instance.cx(job), &*instance.engines);
        let (rating, best) = (engines.rate(&cx, known)?, engines.best_move(&cx, known)?);
        let rated = best.map(|mv| (instance.rules.show_move(&mv), rating)).into_iter().collect();
        Ok(Self { is_complete: false, ..Self::of_ratings(instance, rated, false) })
    }

    /// Rates the player's moves.
    pub(crate) fn of_moves(
        instance: &Instance,
        job: &Job,
        known: &Knowledge<AnyPuzzle>,
    ) -> Result<Self> {
        let (cx, rules, engines) = (instance.cx(job), &instance.rules, &*instance.engines);
        let most = MOST_RATED.min(MOST_PAIRS / known.states().len().max(1));
        if rules.moves(known.view()).nth(most).is_some() {
            return Self::of_best_move(instance, job, known);
        }
        let rate = |mv| Ok((rules.show_move(&mv), rate_move(&cx, engines, known, &mv)?));
        let rated = rules.moves(known.view()).map(rate).collect::<Result<_>>()?;
        Ok(Self::of_ratings(instance, rated, false))
    }

    /// Each choice that is listed, and its worth in words.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str)> {
        self.choices.iter().map(|choice| (&*choice.text, &*choice.worth))
    }

    /// Says that it is not perfect, where it is not.
    pub fn caveat(&self) -> Option<&'static str> {
        self.is_guess.then_some(match self.choices.is_empty() {
            true => "A short search found no way on from here.",
            false => {
                "Perfect play is out of reach here, so this is the best that a short search found."
            }
        })
    }

    /// A sentence that names a best choice.
    pub fn sentence(&self) -> String {
        match (self.rows().next(), self.caveat()) {
            (Some((choice, worth)), Some(caveat)) => format!("Try {choice}: {worth}. {caveat}"),
            (Some((choice, worth)), None) => format!("Best is {choice}: {worth}."),
            (None, caveat) => caveat.unwrap_or("There is no legal move.").into(),
        }
    }

    /// The lines of a table of at most so many rows.
    fn table(&self, most_rows: usize) -> Vec<String> {
        let rows = || self.rows().take(most_rows);
        let width = rows().map(|(choice, _)| choice.chars().count()).max().unwrap_or(0);
        let is_whole = self.is_complete && self.choices.len() <= most_rows;
        let rest =
            (!is_whole && !self.is_guess).then(|| "  The other choices are no better.".into());
        rows().map(|(choice, worth)| format!("  {choice:<width$}  {worth}")).chain(rest).collect()
    }

    /// The sentence and that table.
    pub fn text(&self, most_rows: usize) -> String {
        [self.sentence()].into_iter().chain(self.table(most_rows)).join("\n")
    }

    /// The same as the answer to `hint`.
    pub(crate) fn body(self) -> Body {
        let (sentence, table) = (self.sentence(), self.table(usize::MAX));
        let row = |choice: Choice| {
            let mut fields = json!({"move": choice.text});
            extend(&mut fields, choice.fields);
            fields
        };
        let moves = self.choices.into_iter().map(row).collect_vec();
        let fields = json!({"moves": moves, "moves_complete": self.is_complete});
        Body {
            details: table.join("\n"),
            hugs_details: true,
            ..Body::new(sentence, exact_json(fields))
        }
    }
}
