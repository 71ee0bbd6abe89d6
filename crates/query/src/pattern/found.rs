//! From answers to a rule.

use itertools::Itertools;
use outwit_input::{Error, Result, Text};
use outwit_kit::counted;
use outwit_pattern::{Case, Claim, Pattern, Table, Value, Verdict, Wording, describe, find};
use outwit_registry::{Job, Puzzle};
use serde_json::Value as Json;

use super::keys::{self, Layout, Parts};
use super::{PatternOptions, field};
use crate::instance::Instance;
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
    pub(super) fn lacks_value(&self, key: &[Value]) -> bool {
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
}
