//! What was found, in words and as JSON.

use itertools::Itertools;
use outwit_input::Status;
use outwit_kit::counted;
use outwit_pattern::{Case, Pattern, Rule, Value, abridged};
use serde_json::{Value as Json, json};

use super::found::Found;
use super::{drawing, field};
use crate::json::{JSON_VERSION, extend};
use crate::words::{capitalised, indented};

/// A longer function is left to the JSON answer.
const MOST_LINES_OF_PYTHON: usize = 30;

impl Found {
    /// The text of a Python function.
    fn python(&self) -> Option<String> {
        self.pattern.rule.as_ref().map(Rule::python)
    }

    fn opening(&self) -> Vec<String> {
        let (cases, wording) =
            (counted(self.table.cases().len(), ["case", "cases"]), &self.table.wording);
        let Some((text, verdict)) = &self.verdict else {
            return match (&self.pattern.rule, &self.pattern.theorem) {
                (Some(rule), Some(_)) => vec![format!("{}.", rule.sentence())],
                (Some(rule), None) if wording.is_advice => {
                    vec![format!("this seems always to be best: {}.", rule.sentence())]
                }
                (Some(rule), None) => vec![format!("it seems that {}.", rule.sentence())],
                (None, _) => {
                    vec![format!("no short rule for {} fits the {cases}.", wording.subject)]
                }
            };
        };
        let sentence = match &verdict.counterexample {
            Some((case, given)) => {
                let (place, truth) = (wording.keys([&case.key[..]]), wording.says(&case.value));
                let given = given.as_ref().map_or_else(
                    |why| format!("has no value, as {why}"),
                    |it| format!("gives {}", abridged(it)),
                );
                let truth =
                    if wording.is_advice { format!("it is best to {truth}") } else { truth };
                format!(
                    "`{text}` fails at {place}: it {given}, but {truth}. It is wrong in {} of the {cases}.",
                    verdict.wrong
                )
            }
            None if self.pattern.rule.is_none() => {
                format!("`{text}` cannot hold beyond the {cases} that it fits.")
            }
            None => format!("`{text}` is right in all {cases}."),
        };
        let meaning = verdict
            .meaning
            .as_ref()
            .map(|it| format!("It was taken for the condition that {}.", wording.says(it)));
        let powers = verdict
            .has_powers
            .then(|| "Its `^` was taken for a power, which Python writes `**`.".to_owned());
        [sentence].into_iter().chain(meaning).chain(powers).collect()
    }

    fn grounds(&self) -> Option<String> {
        self.pattern.rule.as_ref()?;
        let evidence = self.verdict.is_none().then(|| self.pattern.evidence(&self.table));
        let basis = match &self.pattern.theorem {
            Some(theorem) => format!("This is certain: {theorem}."),
            None => "This is a conjecture.".into(),
        };
        Some(evidence.into_iter().chain([basis]).join(" "))
    }

    /// The whole answer, with the rule applied at this key.
    pub fn answer(&self, at: Option<&[Value]>) -> PatternAnswer {
        let Pattern { rule, fitted, confirmed, theorem, remarks, .. } = &self.pattern;
        let (mut notes, wording) = (self.opening(), &self.table.wording);
        let mut sentence = notes.remove(0);
        if let Some(key) = at.filter(|key| self.lacks_value(key)) {
            sentence += &format!(" But for {} there seems to be none.", wording.keys([key]));
        }
        let applied = rule.as_ref().zip(at.filter(|key| !self.lacks_value(key)));
        let applied = applied.map(|(rule, key)| (wording.keys([key]), rule.value(key)));
        match &applied {
            Some((place, Ok(value))) => {
                sentence += &format!(" So for {place}, {}.", wording.says(value))
            }
            Some((place, Err(why))) => {
                sentence += &format!(" For {place} it gives no value here: {why}.")
            }
            None => {}
        }
        let caveat = rule.as_ref().and_then(|_| self.caveat(at));
        notes.extend(
            self.grounds()
                .into_iter()
                .chain(caveat)
                .chain([&self.checks, remarks, &self.omissions].into_iter().flatten().cloned()),
        );
        let exceptions = rule.as_ref().map_or(&[][..], Rule::exceptions);
        let case_json = |case: &Case| json!({"key": field::to_json(&case.key.iter().cloned().collect()), "value": field::to_json(&case.value)});
        let mut fields = json!({
            "field": self.field,
            "names": wording.names,
            "rule": rule.as_ref().map(Rule::sentence),
            "python": self.python(),
            "formula": rule.as_ref().and_then(Rule::formula),
            "cases": self.table.cases().len(),
            "fitted": fitted,
            "confirmed": confirmed,
            "exceptions": exceptions.iter().map(case_json).collect_vec(),
            "at": applied.and_then(|it| it.1.ok()).as_ref().map(field::to_json),
            "basis": if theorem.is_some() { "theorem" } else { "conjecture" },
        });
        extend(&mut fields, theorem.as_ref().map(|it| json!({"theorem": it})).unwrap_or_default());
        let mut status = Status::Answered;
        if let Some((_, verdict)) = &self.verdict {
            let counterexample = verdict.counterexample.as_ref().map(|it| case_json(&it.0));
            extend(&mut fields, json!({"holds": rule.is_some(), "counterexample": counterexample}));
            status = if rule.is_some() { status } else { Status::Refuted };
        }
        let marked = self
            .verdict
            .as_ref()
            .and_then(|it| it.1.counterexample.as_ref())
            .map(|it| std::slice::from_ref(&it.0));
        let python = self
            .python()
            .filter(|it| self.verdict.is_none() && it.lines().count() <= MOST_LINES_OF_PYTHON);
        let details = [
            drawing::draw(&self.table, marked.unwrap_or(exceptions)),
            python.map(|it| indented(&it)),
        ];
        PatternAnswer {
            sentence,
            notes,
            details: details.into_iter().flatten().join("\n\n"),
            fields,
            status,
        }
    }
}

/// The answer to `pattern`.
pub struct PatternAnswer {
    pub(super) sentence: String,
    pub(super) notes: Vec<String>,
    pub(super) details: String,
    pub(super) fields: Json,
    /// Whether the user's rule was refuted.
    pub status: Status,
}

impl PatternAnswer {
    /// As it is printed.
    pub fn text(&self) -> String {
        let opening = [capitalised(&self.sentence)].iter().chain(&self.notes).join("\n");
        format!("{opening}\n\n{}", self.details).trim_end().to_owned()
    }

    /// As one JSON object.
    pub fn json(&self) -> Json {
        let mut object = json!({"version": JSON_VERSION, "question": "pattern"});
        extend(&mut object, self.fields.clone());
        extend(
            &mut object,
            json!({"rests_on": [], "summary": capitalised(&self.sentence), "notes": self.notes}),
        );
        object
    }
}
