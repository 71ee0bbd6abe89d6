//! From answers to a rule, and from the rule to words and JSON.

use itertools::Itertools;
use outwit_input::{Error, Result, Status, Text};
use outwit_kit::counted;
use outwit_pattern::{
    Case, Claim, Pattern, Rule, Table, Value, Verdict, Wording, abridged, describe, find,
};
use outwit_registry::{Job, Puzzle};
use serde_json::{Value as Json, json};

use super::keys::{self, Layout, Parts};
use super::{PatternOptions, drawing, field};
use crate::instance::Instance;
use crate::json::{JSON_VERSION, extend};
use crate::words::{capitalised, indented};

/// A longer function is left to the JSON answer.
const MOST_LINES_OF_PYTHON: usize = 30;

/// One case as it comes: what it is about, and the fields of its answer.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What its key is made of.
    pub parts: Parts,
    /// A JSON object.
    pub answer: Json,
}

impl Sample {
    /// One whose key is these texts by name.
    pub fn named<'a>(key: impl IntoIterator<Item = (&'a str, &'a str)>, answer: Json) -> Self {
        Self {
            parts: key.into_iter().flat_map(|(name, text)| keys::named(name, text)).collect(),
            answer,
        }
    }
}

/// What the maker of the samples knows about them.
#[derive(Default)]
pub(super) struct Source<'a> {
    /// The fields to try where the outcome does not vary.
    pub(super) usual: Vec<&'a str>,
    /// How to say each outcome.
    pub(super) outcomes: Vec<(Value, String)>,
    /// The name for a list of numbers that has none.
    pub(super) list: Option<&'a str>,
}

/// A table, and its rule or the verdict on the user's.
pub struct Found {
    pub(super) table: Table,
    pub(super) layout: Layout,
    pub(super) field: String,
    pub(super) pattern: Pattern,
    pub(super) verdict: Option<(String, Verdict)>,
    /// Where some cases have no value, the rule for which have one.
    pub(super) has_value: Option<Pattern>,
    /// What was done beyond the table, in sentences.
    pub(super) checks: Vec<String>,
    /// What was left out, in sentences.
    pub(super) omissions: Vec<String>,
    /// Whether the cases are positions, and not values of parameters.
    pub(super) has_positions: bool,
    pub(super) rests_on: Vec<&'static str>,
}

pub(super) fn wording(layout: &Layout, field: &str, outcomes: &[(Value, String)]) -> Wording {
    let plain = [("win", "it is a win"), ("loss", "it is a loss"), ("draw", "it is a draw")];
    let mut clauses = outcomes
        .iter()
        .cloned()
        .chain(plain.map(|(it, clause)| (it.into(), clause.into())))
        .collect_vec();
    if field == "holds" {
        clauses.extend(
            [(true, "the strategy holds"), (false, "the strategy fails")]
                .map(|(it, clause)| (it.into(), clause.into())),
        );
    }
    Wording {
        clauses,
        is_advice: field::is_advice(field),
        ..Wording::new(layout.names(), &field::subject(field))
    }
}

pub(super) fn table(
    samples: &[Sample],
    layout: &Layout,
    field: &str,
    outcomes: &[(Value, String)],
) -> Result<Table> {
    let case = |it: &Sample| Case::any_of(layout.key(&it.parts)?, field::values(&it.answer, field));
    Ok(Table::new(wording(layout, field, outcomes), samples.iter().filter_map(case).collect())?)
}

pub(super) fn read_claim(text: &Text, names: &[String]) -> Result<Claim> {
    Claim::read(&text.value, names).map_err(|mistake| {
        let rest = &text.value[mistake.at..];
        let place = if rest.is_empty() { text.place.clone() } else { text.place.locate(rest) };
        Error::input(mistake.message).at(&place)
    })
}

/// A threshold for a move may lie anywhere, so no smaller cases foretell it: it is read off them all.
fn found_or_described(table: &Table, job: &Job) -> Result<Pattern> {
    let found = find(table, job)?;
    let exceptions = found.rule.as_ref().map_or(usize::MAX, |rule| rule.exceptions().len());
    let described = (table.wording.is_advice && exceptions > 0).then(|| describe(table, job));
    Ok(match described.transpose()?.flatten().filter(|rule| rule.exceptions().len() < exceptions) {
        Some(rule) => {
            Pattern { rule: Some(rule), fitted: table.cases().len(), ..Pattern::default() }
        }
        None => found,
    })
}

impl Found {
    /// Looks for the rule of the answers to the question with this name, or of plain values.
    pub fn of_samples(
        samples: &[Sample],
        question: Option<&str>,
        options: &PatternOptions,
        job: &Job,
    ) -> Result<Self> {
        let terms = crate::questions()
            .filter(|it| question.is_none_or(|name| name == it.name))
            .flat_map(field::usual);
        let mut usual = terms.collect_vec();
        usual
            .splice(..0, ["grundy", "payoff", "scores"].into_iter().filter(|_| question.is_none()));
        Self::new(samples, &Source { usual, ..Source::default() }, options, job)
    }

    pub(super) fn new(
        samples: &[Sample],
        source: &Source,
        options: &PatternOptions,
        job: &Job,
    ) -> Result<Self> {
        if samples.is_empty() {
            return Err(Error::input("there are no cases to look for a rule in"));
        }
        let field = field::choose(
            samples.iter().map(|it| &it.answer),
            options.field.as_ref(),
            &source.usual,
        )?;
        let layouts = Layout::all(samples.iter().map(|it| &it.parts), source.list);
        let mut first = None;
        job.phase("looking for a rule", None);
        for layout in layouts {
            let table = table(samples, &layout, &field, &source.outcomes);
            match table.and_then(|table| Self::in_table(table, layout, &field, options, job)) {
                Ok(found) if found.pattern.rule.is_some() || found.verdict.is_some() => {
                    first = Some(Ok(found));
                    break;
                }
                other => drop(job.check().map(|()| first.get_or_insert(other))?),
            }
        }
        let mut found =
            first.ok_or_else(|| Error::input("the cases have no numbers that differ"))??;
        let misfits = samples.iter().filter(|it| found.layout.key(&it.parts).is_none()).count();
        let blanks =
            samples.iter().filter(|it| field::values(&it.answer, &field).is_empty()).count();
        let known = samples.iter().filter(|it| it.answer["basis"] != "bound");
        let has_value = |it: &Sample| {
            Some(Case::new(found.layout.key(&it.parts)?, !field::lacks(&it.answer, &field)))
        };
        if !field::is_advice(&field)
            && found.pattern.rule.is_some()
            && known.clone().any(|it| field::lacks(&it.answer, &field))
            && let Ok(table) =
                Table::new(found.table.wording.clone(), known.filter_map(has_value).collect())
        {
            found.has_value = Some(find(&table, job)?);
        }
        let reasons = [
            (misfits, "with other numbers than the rest".into()),
            (blanks, format!("with no exact `{field}`")),
        ];
        let left_out = |(count, why): (usize, String)| {
            format!("Left out: {} {why}.", counted(count, ["case", "cases"]))
        };
        found.omissions = reasons.into_iter().filter(|it| it.0 > 0).map(left_out).collect();
        Ok(found)
    }

    fn in_table(
        table: Table,
        layout: Layout,
        field: &str,
        options: &PatternOptions,
        job: &Job,
    ) -> Result<Self> {
        let check = |text: &Text| {
            Ok::<_, Error>((
                text.value.clone(),
                read_claim(text, &table.wording.names)?.check(&table, job)?,
            ))
        };
        let verdict = options.rule.as_ref().map(check).transpose()?;
        let pattern = match &verdict {
            None => found_or_described(&table, job)?,
            Some((_, verdict)) if verdict.wrong == 0 && !table.cases().is_empty() => Pattern {
                rule: Some(verdict.rule.clone()),
                confirmed: table.cases().len(),
                ..Pattern::default()
            },
            Some(_) => Pattern::default(),
        };
        let (checks, omissions, has_positions, rests_on) = Default::default();
        Ok(Self {
            table,
            layout,
            field: field.into(),
            pattern,
            verdict,
            has_value: None,
            checks,
            omissions,
            has_positions,
            rests_on,
        })
    }

    /// The key that the user means by these words, if there are any.
    pub fn key_at(&self, at: &[Text], instance: Option<&Instance>) -> Result<Option<Vec<Value>>> {
        let Some(first) = at.first() else { return Ok(None) };
        let text = at.iter().map(|it| &it.value).join(", ");
        let parsed =
            instance.filter(|_| self.has_positions).and_then(|Instance { rules, .. }| {
                let parts = keys::of_state(rules, &rules.parse_start(&text).ok()?);
                self.layout
                    .key(&parts)
                    .filter(|_| self.layout.fixed.iter().all(|it| parts.contains(it)))
            });
        parsed.or_else(|| self.layout.read(&text)).map(Some).ok_or_else(|| {
            let largest = self.table.cases().last().into_iter().flat_map(|case| &case.key);
            let example = self
                .layout
                .names()
                .iter()
                .zip(largest)
                .map(|(name, value)| format!("{name}={value}"))
                .join(", ");
            Error::input(format!("`{text}` is not like the cases that the rule is about"))
                .help(format!("write it as in `{example}`"))
                .at(&first.place)
        })
    }

    /// Why the cases may say nothing of this key, or with none of some keys.
    pub fn caveat(&self, key: Option<&[Value]>) -> Option<String> {
        let is_unsure =
            key.is_some() && self.has_value.as_ref().is_some_and(|it| it.rule.is_none());
        let unsure = || "But no rule was found for which cases have a value at all.".to_owned();
        self.table.caveat(key).or(is_unsure.then(unsure))
    }

    /// Whether a key is like the cases that have no value, as a lost game has no length.
    fn lacks_value(&self, key: &[Value]) -> bool {
        let rule = self.has_value.as_ref().and_then(|pattern| pattern.rule.as_ref());
        rule.is_some_and(|rule| rule.value(key).is_ok_and(|it| it == false.into()))
    }

    /// What the rule gives for a key, as JSON.
    pub fn predict(&self, key: &[Value]) -> Result<Json> {
        let rule = self
            .pattern
            .rule
            .as_ref()
            .ok_or_else(|| Error::input("no rule was found, so there is none to apply"))?;
        let refuse = |why| {
            Error::input(format!(
                "the rule gives no value for {}: {why}",
                self.table.wording.keys([key])
            ))
        };
        match self.lacks_value(key) {
            true => Ok(Json::Null),
            false => rule.value(key).map(|it| field::to_json(&it)).map_err(refuse),
        }
    }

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
