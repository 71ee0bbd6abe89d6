//! Says why a question was too slow, and what to try. All of it comes from measuring the rules.

use std::time::Duration;

use itertools::Itertools;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::{Engine, Job};
use outwit_search::{Call, Probe};
use serde_json::{Value, json};

use crate::incumbent;
use crate::phrase::Word;
use crate::question::Flag;
use crate::task::{Context, Task};
use crate::words::{abridged, indented};

/// More advice than this would not be read.
const MOST_ADVICE: usize = 2;
/// A call that takes less is as quick as rules get.
const SLOW_CALL: Duration = Duration::from_nanos(2000);

/// What was found of the rules of a stopped job.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    findings: Vec<String>,
    advice: Vec<String>,
}

impl Diagnosis {
    pub(crate) fn text(&self) -> String {
        let block = |(title, lines): (&str, &[String])| {
            (!lines.is_empty()).then(|| format!("{title}:\n{}", indented(&lines.join("\n"))))
        };
        [("Why", &self.findings[..]), ("Try", &self.advice[..])]
            .into_iter()
            .filter_map(block)
            .join("\n\n")
    }

    pub(crate) fn fields(&self) -> Value {
        json!({"findings": self.findings, "advice": self.advice})
    }
}

/// What a kind's advice is drawn from.
pub(crate) struct Symptoms<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) probe: Probe,
    /// The hooks that the rules have.
    written: Vec<&'static str>,
}

impl Symptoms<'_> {
    /// The advice, unless the rules have this hook.
    pub(crate) fn hook(&self, name: &str, advice: &str) -> Option<String> {
        (!self.written.contains(&name)).then(|| format!("Write `{name}`: {advice}"))
    }

    /// The same question with this flag, if it takes that and it was not given.
    pub(crate) fn flag(&self, flag: Flag, value: Option<u64>, advice: &str) -> Option<String> {
        with_flag(self.context, flag, value.map(|it| it.to_string()), advice)
    }

    /// The time of one call of this sort.
    pub(crate) fn time_of(&self, call: Call) -> Duration {
        let timing = self.probe.timings.iter().find(|timing| timing.call == call);
        timing.map_or(Duration::ZERO, |timing| timing.time / timing.count)
    }

    fn growth(&self) -> Option<String> {
        let (layers, unit) = (&self.probe.layers, self.context.instance.entry.words.unit);
        let [.., before, last] = layers[..] else { return None };
        let rate = match last as f64 / before as f64 {
            rate if rate >= 1.15 => format!(", {rate:.1} times as many as one {} before", unit[0]),
            _ => String::new(),
        };
        let (all, far) = (layers.iter().sum::<usize>(), counted(layers.len() - 1, unit));
        self.probe.changes_state.then(|| {
            format!(
                "{all} positions lie within {far} of the start. {last} of them lie that far{rate}."
            )
        })
    }

    /// Which of the rules' methods takes the time, and the advice if that is slow.
    fn dearest_call(&self) -> Option<(String, Option<String>)> {
        let (dearest, all) =
            (self.probe.timings.first()?, self.probe.timings.iter().map(|it| it.time));
        let each = self.time_of(dearest.call);
        if each < SLOW_CALL {
            return Some((
                "The rules are quick, so the time goes to the number of positions.".into(),
                None,
            ));
        }
        let share = 100.0 * dearest.time.div_duration_f64(all.sum());
        let (what, cure) = match dearest.call {
            Call::Compare => (
                "comparing positions".into(),
                "Make a position smaller, as a number or a short tuple.".into(),
            ),
            call => {
                let name = format!("`{}`", self.context.instance.kind().method(call));
                (
                    name.clone(),
                    format!(
                        "Make {name} cheaper: work out beforehand whatever no position changes."
                    ),
                )
            }
        };
        // Rules in an interpreter take microseconds over anything.
        let stands_out = share >= 70.0 && each >= 20 * SLOW_CALL;
        Some((
            format!("{share:.0}% of the rules' time goes to {what}, at {each:.0?} a call."),
            stands_out.then_some(cure),
        ))
    }

    fn of_positions(&self) -> impl Iterator<Item = String> {
        let unit = self.context.instance.entry.words.unit;
        let endless = self.probe.growth.as_ref().map(|(state, moves)| {
            format!(
                "A position seems to grow without end: after {} at random it is `{}`. Leave out of it \
                 what only counts or records the moves, and put a bound on the rest.",
                counted(moves, unit),
                abridged(state)
            )
        });
        let reordered = self.probe.reordered.as_ref().map(|[one, other]| {
            format!(
                "`{}` and `{}` count as two positions. If the order makes no difference, keep a \
                 position sorted.",
                abridged(one),
                abridged(other)
            )
        });
        endless.into_iter().chain(reordered)
    }
}

/// As [`Symptoms::flag`], with any value.
pub(crate) fn with_flag(
    context: &Context,
    flag: Flag,
    value: Option<String>,
    advice: &str,
) -> Option<String> {
    let Context { instance, request, .. } = context;
    (request.question.takes(flag) && !request.has(flag)).then(|| {
        let words = [request.words(), vec![Word::Option(flag.name, value)]].concat();
        format!("{advice}: {}", context.spell(request.question.name, words, instance.start_text()))
    })
}

impl Task {
    /// Measures the rules for a moment, on a new job, after another was `stopped`. With no
    /// clock, it calls no rule.
    pub fn diagnose(
        &self,
        job: &Job,
        stopped: &Job,
        clock: Option<fn() -> Duration>,
    ) -> Result<Diagnosis> {
        self.in_context(job, |context| {
            let (instance, kind) = (context.instance, context.instance.kind());
            if stopped.known().strategy.is_some() {
                let findings =
                    vec!["To prove a strategy best takes far longer than to find it.".into()];
                return Ok(Diagnosis {
                    findings,
                    advice: incumbent::advice(context, &stopped.known()),
                });
            }
            let progress = stopped.progress();
            let done = (progress.done > 0 && !progress.phase.is_empty()).then(|| {
                let total = progress.total.map(|total| format!(" of {total}")).unwrap_or_default();
                format!("It was {}, and had come to {}{total}.", progress.phase, progress.done)
            });
            let Some(probe) = clock.and_then(|clock| kind.probe(context, clock)) else {
                return Ok(Diagnosis {
                    findings: Vec::from_iter(done),
                    advice: kind.usual_advice(context),
                });
            };
            let symptoms =
                Symptoms { context, probe, written: instance.engines.written_hooks(&context.cx) };
            let (time, cure) = symptoms.dearest_call().unzip();
            // Of a puzzle with engines of its own, the author knows more than a probe does.
            let for_author = instance.entry.engines.is_empty().then(|| {
                symptoms
                    .of_positions()
                    .chain(cure.flatten())
                    .chain(kind.advice(&symptoms))
                    .chain(kind.usual_advice(context))
                    .take(MOST_ADVICE)
            });
            Ok(Diagnosis {
                findings: [done, symptoms.growth(), time].into_iter().flatten().collect(),
                advice: for_author.into_iter().flatten().collect(),
            })
        })
    }
}
