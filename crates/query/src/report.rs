//! An answer, and its forms: a sentence, text with drawings, and JSON.

use std::sync::Arc;

use itertools::Itertools;
use outwit_input::Status;
use outwit_registry::host::Entry;
use outwit_registry::{Answer, Basis, Known, Limit, Scene};
use serde_json::{Value, json};

use crate::diagnosis::Diagnosis;
use crate::draw::draw;
use crate::json::{extend, stopped_json};
use crate::story::Story;
use crate::tree::Tree;
use crate::words::{capitalised, in_words, indented};

/// A bar for each of some values.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What the values are, as in "moves".
    pub axis: String,
    /// What the bars measure, as in "positions".
    pub measure: &'static str,
    /// Each bar's value, its size, and that size as text.
    pub bars: Vec<(String, f64, String)>,
    /// What of the details the bars leave out.
    pub note: String,
}

/// Who answered, and why that is to be believed.
#[derive(Clone)]
pub(crate) struct Grounds {
    /// `engine` or `study`.
    pub(crate) role: &'static str,
    pub(crate) name: &'static str,
    pub(crate) basis: Basis,
    pub(crate) method: Option<&'static str>,
}

/// The part of a report that depends on the question.
#[derive(Default)]
pub(crate) struct Body {
    /// The answer in one sentence, which need not have its capital.
    pub(crate) sentence: String,
    /// Its own fields in the JSON answer.
    pub(crate) fields: Value,
    /// Sentences that follow the answer.
    pub(crate) notes: Vec<String>,
    /// What is printed under those, as it is.
    pub(crate) details: String,
    /// Whether no empty line comes before that.
    pub(crate) hugs_details: bool,
    /// One picture of the answer, drawn in place of the play.
    pub(crate) picture: Option<Scene>,
    pub(crate) story: Option<Story>,
    /// Whether the play is not worth printing.
    pub(crate) is_story_left_out: bool,
    pub(crate) chart: Option<Chart>,
    pub(crate) tree: Option<Tree>,
    /// The text of a strategy file.
    pub(crate) strategy: Option<String>,
    /// The question that plays a counterexample again.
    pub(crate) replay: Option<String>,
    pub(crate) grounds: Option<Grounds>,
    /// The hooks that it would be wrong without, and that were checked only on a sample.
    pub(crate) rests_on: Vec<&'static str>,
    pub(crate) status: Status,
    pub(crate) is_stopped: bool,
}

impl Body {
    pub(crate) fn new(sentence: impl Into<String>, fields: Value) -> Self {
        Self { sentence: sentence.into(), fields, ..Self::default() }
    }

    /// Takes the basis, the method, the notes and the picture from an engine's answer.
    pub(crate) fn credit<T>(mut self, engine: &'static str, answer: &Answer<T>) -> Self {
        let (basis, method) = (answer.basis.clone(), answer.method);
        self.grounds = Some(Grounds { role: "engine", name: engine, basis, method });
        self.rests_on.extend(&answer.rests_on);
        self.notes.splice(..0, answer.notes.iter().cloned());
        Self { picture: self.picture.or_else(|| answer.picture.clone()), ..self }
    }

    /// Of any question that ran out of budget. `settled` says who wins, if that is known.
    pub(crate) fn stopped(
        limit: &Limit,
        known: &Known,
        settled: Option<String>,
        why: &Diagnosis,
    ) -> Self {
        let sentence = match settled {
            Some(settled) => format!("{settled}. That is all that is known: {limit}."),
            None => format!("no answer: {limit}."),
        };
        let so_far = match known.summary.as_str() {
            _ if known.strategy.is_some() => String::new(),
            "" => String::new(),
            known => format!("Known so far:\n{}", indented(known)),
        };
        let details = [so_far, why.text()].into_iter().filter(|it| !it.is_empty()).join("\n\n");
        let mut fields = json!({"engine": null, "basis": "bound"});
        extend(&mut fields, stopped_json(limit, known));
        extend(&mut fields, why.fields());
        Self {
            details,
            status: Status::of_limit(limit),
            is_stopped: true,
            ..Self::new(sentence, fields)
        }
    }
}

/// The answer to one question.
#[derive(Clone)]
pub struct Report {
    /// The question, as its asker would write it.
    pub command: String,
    /// Sentences that follow the answer.
    pub notes: Vec<String>,
    /// One picture of the answer.
    pub picture: Option<Scene>,
    pub(crate) entry: Arc<Entry>,
    pub(crate) sides: [&'static str; 2],
    /// The JSON fields that say what was asked.
    pub(crate) heading: Value,
    pub(crate) body: Arc<Body>,
}

impl Report {
    /// The puzzle.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// What the player and the adversary are called.
    pub fn sides(&self) -> [&'static str; 2] {
        self.sides
    }

    /// How the work ended.
    pub fn status(&self) -> Status {
        self.body.status
    }

    /// Whether the budget ran out before there was an answer.
    pub fn is_stopped(&self) -> bool {
        self.body.is_stopped
    }

    /// The play that goes with the answer.
    pub fn story(&self) -> Option<&Story> {
        self.body.story.as_ref()
    }

    /// The whole strategy that goes with the answer.
    pub fn tree(&self) -> Option<&Tree> {
        self.body.tree.as_ref()
    }

    /// The same as the text of a strategy file.
    pub fn strategy(&self) -> Option<&str> {
        self.body.strategy.as_deref()
    }

    /// The chart that goes with the answer.
    pub fn chart(&self) -> Option<&Chart> {
        self.body.chart.as_ref()
    }

    /// The text that goes with the answer, for a reader who is shown its chart and its play.
    pub fn details(&self) -> String {
        self.chart().map_or(&self.body.details, |chart| &chart.note).clone()
    }

    /// The question that plays a counterexample again.
    pub fn replay(&self) -> Option<&str> {
        self.body.replay.as_deref()
    }

    /// One of the question's own fields in the JSON answer.
    pub fn field(&self, name: &str) -> &Value {
        &self.body.fields[name]
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        capitalised(&self.body.sentence)
    }

    /// Which engine answered, on what basis, and with which hooks taken on trust.
    pub fn grounds(&self) -> Option<String> {
        let basis = self.body.grounds.as_ref().map(|Grounds { role, name, basis, .. }| {
            let (basis, theorem) = match basis {
                Basis::Search => ("exhaustive search", String::new()),
                Basis::Theorem(name) => ("a theorem", format!(": {name}")),
                Basis::Bound => ("a bound, not proved best", String::new()),
                _ => (if self.story().is_some() { "one play" } else { "a sample" }, String::new()),
            };
            format!("Basis: {basis} ({role} `{name}`){theorem}.")
        });
        let hooks = in_words(self.body.rests_on.iter().map(|hook| format!("`{hook}`")), "and");
        let trust = match self.body.rests_on.len() {
            0 => None,
            1 => Some(format!("It leans on the hook {hooks}, which was checked only on a sample.")),
            _ => {
                Some(format!("It leans on the hooks {hooks}, which were checked only on a sample."))
            }
        };
        Some(basis.into_iter().chain(trust).join("\n")).filter(|text| !text.is_empty())
    }

    /// The whole answer. It holds no time, path or thread count, so it serves as a snapshot.
    pub fn text(&self) -> String {
        let Body { details, hugs_details, .. } = &*self.body;
        let hugged = Some(details).filter(|it| *hugs_details && !it.is_empty());
        let opening = [self.sentence()].iter().chain(&self.notes).chain(hugged).join("\n");
        let picture = self.picture.as_ref().map(|scene| indented(&draw(scene)));
        let story = self.story().filter(|_| picture.is_none() && !self.body.is_story_left_out);
        let story = story.map(|story| story.text(self.sides()));
        let replay = self.replay().map(|command| format!("Play it again with:\n    {command}"));
        let details = (!hugs_details).then(|| details.clone());
        let blocks = [Some(opening), picture, details, story, replay, self.grounds()];
        blocks.into_iter().flatten().filter(|block| !block.is_empty()).join("\n\n")
    }

    /// The answer as one JSON object.
    pub fn json(&self) -> Value {
        let mut object = self.heading.clone();
        if let Some(Grounds { name, basis, method, .. }) = &self.body.grounds {
            object["engine"] = (*name).into();
            extend(&mut object, method.map(|it| json!({"method": it})).unwrap_or_default());
            let basis = match basis {
                Basis::Search => json!({"basis": "search"}),
                Basis::Theorem(name) => json!({"basis": "theorem", "theorem": name}),
                Basis::Bound => json!({"basis": "bound"}),
                _ => json!({"basis": "sample"}),
            };
            extend(&mut object, basis);
        }
        extend(&mut object, self.body.fields.clone());
        extend(&mut object, self.story().map(Story::fields).unwrap_or_default());
        let closing = json!({"rests_on": self.body.rests_on, "summary": self.sentence(), "notes": self.notes});
        extend(&mut object, closing);
        object
    }
}
