//! The cases of a sweep: one question, answered for each value of some parameters.

use itertools::Itertools;
use outwit_engine::best_effort::Patience;
use outwit_input::{Error, Place, Result, Text, same_name};
use outwit_registry::host::intern;
use outwit_registry::{Job, Limit, Outcome, Stop};
use serde_json::Value as Json;

use super::found::{Found, Sample, Source};
use super::{PatternRequest, beyond, field};
use crate::flags::OUTCOME_ONLY;
use crate::json::outcome_name;
use crate::params::Setting;
use crate::phrase::Word;
use crate::request::{Given, Request};
use crate::story::Detail;
use crate::task::Context;

/// A sweep with no end stops at so many cases, or after so many in a row that are refused.
const MOST_OPEN_CASES: usize = 1000;
const MOST_REFUSED: usize = 6;

/// Parameters that move together, and their values.
#[derive(Clone, Debug)]
pub struct SweptAxis {
    /// Their names.
    pub keys: Vec<Text>,
    /// The values, or the first of them if there is no end.
    pub values: Vec<Place>,
    /// The values as the user wrote them.
    pub text: String,
    /// Whether the user gave no end.
    pub is_open: bool,
}

impl SweptAxis {
    pub(super) fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| same_name(&key.value, name))
    }

    pub(super) fn settings(&self, index: usize) -> impl Iterator<Item = Setting> {
        self.keys.iter().map(move |key| Setting {
            key: key.clone(),
            value: self.values[index].clone(),
            loose: true,
        })
    }

    pub(super) fn word(&self) -> Word {
        Word::Param(intern(&self.keys.iter().map(|key| &key.value).join(",")), self.text.clone())
    }

    /// What a rule calls it.
    fn name(&self) -> &str {
        if let [only] = &self.keys[..] { &only.value } else { "n" }
    }
}

/// Turns `rows=9` into `n=9`, where `rows` moves together with another parameter.
pub(super) fn renamed(at: &Text, axes: &[SweptAxis]) -> Text {
    let renamed = at.value.split_once('=').and_then(|(names, value)| {
        let axis = axes.iter().find(|axis| names.split(',').all(|name| axis.has(name)))?;
        Some(format!("{}={value}", axis.name()))
    });
    Text { value: renamed.unwrap_or_else(|| at.value.clone()), place: at.place.clone() }
}

/// Each case as a place on each axis, in growing boxes, so that the small ones come first.
fn cells(axes: &[SweptAxis]) -> impl Iterator<Item = Vec<usize>> {
    let has_open = axes.iter().any(|axis| axis.is_open);
    let grows = move |axis: &SweptAxis| axis.is_open || !has_open;
    let longest =
        axes.iter().filter(|axis| grows(axis)).map(|axis| axis.values.len()).max().unwrap_or(0);
    // A case of the box with this edge has a first growing axis on which it is at the edge.
    let faces = (0..longest).cartesian_product(axes.iter().positions(grows).collect_vec());
    let cells = faces.flat_map(move |(edge, first)| {
        let range = |(index, axis): (usize, &SweptAxis)| match axis.values.len() {
            all if !grows(axis) => 0..all,
            all if index == first => edge..all.min(edge + 1),
            all => 0..all.min(edge + usize::from(index > first)),
        };
        axes.iter().enumerate().map(range).multi_cartesian_product()
    });
    cells.take(if has_open { MOST_OPEN_CASES } else { usize::MAX })
}

/// The same job, which also stops when the patience runs out.
fn hurried(whole: &Job, patience: Patience) -> Job {
    let (whole, deadline) = (whole.clone(), patience.deadline(1.0));
    let (budget, room) = (whole.budget(), whole.budget().memory.unwrap_or(u64::MAX));
    Job::watched(budget, move |part| {
        part.set_memory_in_use(room.saturating_sub(whole.memory_left()));
        if whole.look().is_err() || (patience.clock)() >= deadline {
            part.halt(Limit::Time);
        }
    })
}

struct Sweeping<'a> {
    context: &'a Context<'a>,
    request: &'a PatternRequest,
    samples: Vec<Sample>,
    rests_on: Vec<&'static str>,
    /// The request of the last case that was answered.
    last: Option<Request>,
    /// Whether the outcome is known to be the field, so that no length is needed.
    is_outcome: bool,
}

impl Sweeping<'_> {
    fn key(&self, cell: &[usize]) -> Vec<(&str, &str)> {
        self.request
            .axes
            .iter()
            .zip(cell)
            .map(|(axis, &at)| (axis.name(), axis.values[at].text()))
            .collect()
    }

    fn answer(&mut self, cell: &[usize], job: &Job) -> Result<()> {
        let mut request = self.request.of.clone();
        request.detail = Detail::Opening(0);
        request
            .setup
            .settings
            .extend(self.request.axes.iter().zip(cell).flat_map(|(axis, &at)| axis.settings(at)));
        if self.is_outcome && request.question.takes(OUTCOME_ONLY) {
            request = request.with(OUTCOME_ONLY, Given::On)?;
        }
        job.look()?;
        let report = request.prepare(self.context.spelling())?.answer(job)?;
        let mut answer = report.json();
        if let Json::Object(fields) = &mut answer {
            fields.retain(|name, _| {
                !["version", "question", "puzzle", "params", "summary", "notes", "line"]
                    .contains(&name.as_str())
            });
        }
        self.rests_on.extend(&report.body.rests_on);
        self.samples.push(Sample::named(self.key(cell), answer));
        let ends = self.samples.first().into_iter().chain(self.samples.last()).map(|it| &it.answer);
        self.is_outcome |= self.request.options.field.is_none() && field::varies(ends, "outcome");
        self.last = Some(request);
        Ok(())
    }

    /// Answers all the cases that it can, and says which it could not.
    fn run(&mut self) -> Result<Vec<String>> {
        let (whole, axes) = (self.context.cx.job, &self.request.axes);
        let job = self
            .request
            .patience
            .map_or_else(|| whole.clone(), |patience| hurried(whole, patience));
        let has_open = axes.iter().any(|axis| axis.is_open);
        let (mut refused, mut in_a_row) = (Vec::<(String, Error)>::new(), 0);
        let mut notes = Vec::new();
        for cell in cells(axes) {
            let place =
                self.key(&cell).iter().map(|(name, value)| format!("{name}={value}")).join(" ");
            whole.phase(format!("sweeping, at {place}"), None);
            let Err(error) = self.answer(&cell, &job) else {
                in_a_row = 0;
                continue;
            };
            whole.look()?;
            match error.stop() {
                Stop::Budget(limit)
                    if !self.samples.is_empty() && (*limit == Limit::Time || has_open) =>
                {
                    notes.push(format!("The sweep stopped at {place}: {limit}."));
                    break;
                }
                Stop::Budget(Limit::TooLarge(_)) | Stop::BadInput(_) => {
                    refused.push((place, error))
                }
                _ => return Err(error),
            }
            in_a_row += 1;
            if has_open && in_a_row == MOST_REFUSED {
                break;
            }
        }
        if self.samples.is_empty()
            && let Some((_, error)) = refused.drain(..).next()
        {
            return Err(error);
        }
        if let Some((place, error)) = refused.first() {
            let others = if refused.len() == 1 || has_open {
                String::new()
            } else {
                format!(" and {} more", refused.len() - 1)
            };
            notes.push(format!(
                "There is no answer for {place}{others}: {}.",
                error.brief().lines().next().unwrap_or_default()
            ));
        }
        Ok(notes)
    }
}

pub(super) fn found(context: &Context, request: &PatternRequest) -> Result<Found> {
    let (instance, job) = (context.instance, context.cx.job);
    let is_outcome =
        request.options.field.as_ref().is_some_and(|it| same_name(&it.value, "outcome"));
    let mut sweeping = Sweeping {
        context,
        request,
        samples: Vec::new(),
        rests_on: Vec::new(),
        last: None,
        is_outcome,
    };
    let omissions = sweeping.run()?;
    let says = |outcome| {
        (outcome_name(outcome).into(), instance.kind().who_wins(instance.sides(), outcome))
    };
    let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(says).into();
    let source =
        Source { usual: field::usual(request.of.question).collect(), outcomes, list: None };
    let mut found = Found::new(&sweeping.samples, &source, &request.options, job)?;
    let has_no_rule = found.pattern.rule.is_none() && found.verdict.is_none();
    let is_cut_short = !omissions.is_empty() && instance.kind().turns(instance).is_some();
    found.omissions.extend(omissions);
    found.omissions.extend((has_no_rule && is_cut_short).then(|| {
        "`pattern table` takes its cases from the positions of one large game, which is often far quicker.".into()
    }));
    found.rests_on = sweeping.rests_on;
    if let Some(last) = sweeping
        .last
        .filter(|it| it.question.name == "solve" && it.number(crate::flags::MAX_ROUNDS).is_none())
    {
        beyond::examine_sweep(&mut found, &last.setup.build()?, job)?;
    }
    Ok(found)
}
