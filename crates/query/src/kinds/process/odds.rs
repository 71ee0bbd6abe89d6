//! `odds` of a process.

use itertools::Itertools;
use outwit_engine::{Forecast, Horizon, ProcessAsk, Quantity, Share, forecast};
use outwit_input::{Error, Result};
use outwit_kit::counted;
use outwit_registry::{Datum, Job, Puzzle};
use outwit_search::GENERIC;
use serde_json::{Value, json};

use super::chart::{distribution_chart, lengths_chart};
use super::rules;
use crate::diagnosis::with_flag;
use crate::game::replay::Standing;
use crate::hint::{Choice, Hint};
use crate::numbers::{counted_number, decimal, number_json, number_text};
use crate::question::flags::{START, flag};
use crate::question::{Expected, Flag, Question, Takes};
use crate::questions::odds::{self, bars_as_text, lengths_json};
use crate::report::Body;
use crate::request::Request;
use crate::story::Detail;
use crate::task::Context;
use crate::words::{abridged, in_words};

const STEPS: Flag = flag("steps", Takes::Number, "Of a process: where is it after so many steps?");
const LONG_RUN: Flag = flag(
    "long-run",
    Takes::Nothing,
    "Of a process: what share of its time does it spend in each state?",
);
const SAMPLES: Flag = flag("samples", Takes::Number, "Of a process: simulate so many runs instead");

pub(super) const ODDS: Question = Question {
    flags: &[STEPS, LONG_RUN, SAMPLES, START],
    columns: &["chance", "mean", "mean_length"],
    expects: &[
        ("chance", Expected::Number),
        ("mean", Expected::Number),
        ("mean_length", Expected::Number),
        ("distribution", Expected::Anything),
        ("lengths", Expected::Anything),
    ],
    check,
    answer,
    ..odds::ODDS
};

const SUGGESTED_SAMPLES: u64 = 100_000;

/// With more chance than this left out, the bounds are too wide to be of use.
const WIDE: f64 = 1e-6;

pub(super) fn advice(context: &Context) -> Vec<String> {
    let samples = Some(SUGGESTED_SAMPLES.to_string());
    let leaner = "Keep in a state only what the future depends on, and throw few dice in a step, or \
                  many alike with `rolls`.";
    let simulated = with_flag(context, SAMPLES, samples, "A simulation would give an estimate");
    simulated.into_iter().chain([leaner.into()]).collect()
}

fn check(request: &Request) -> Result<()> {
    match request.has(STEPS) && request.has(LONG_RUN) {
        true => Err(Error::input("`steps` and `long-run` are different questions")
            .help("ask one at a time")),
        false => Ok(()),
    }
}

fn answer(context: &Context) -> Result<Body> {
    let Context { instance, request, cx, .. } = context;
    let horizon = match request.number(STEPS) {
        Some(steps) => Horizon::Steps(steps),
        None if request.has(LONG_RUN) => Horizon::LongRun,
        None => Horizon::End,
    };
    let (start, samples) = (instance.start.clone(), request.number(SAMPLES));
    let wants_outline = request.detail == Detail::Pictures;
    let ask = ProcessAsk { start, horizon, samples, seed: cx.seed, wants_outline };
    let answer = forecast(rules(instance), cx.job, &ask)?;
    let (odds, unit) = (&answer.value, instance.entry.words.unit);
    let chart = match horizon {
        Horizon::End if odds.distribution.len() <= 1 => lengths_chart(odds, unit[1]),
        Horizon::End => distribution_chart(odds, "result", "chance"),
        Horizon::Steps(_) => distribution_chart(odds, "state", "chance"),
        Horizon::LongRun => distribution_chart(odds, "state", "share"),
    };
    let is_wide = odds.unlisted.is_some_and(|chance| chance > WIDE);
    let body = Body {
        notes: [notes(odds, horizon, samples), if is_wide { advice(context) } else { Vec::new() }]
            .concat(),
        details: chart.as_ref().map(bars_as_text).unwrap_or_default(),
        chart,
        ..Body::new(format!("{}.", sentence(odds, horizon, unit)), fields(odds, samples))
    };
    Ok(body.credit(GENERIC, &answer))
}

fn is_exactly(number: &Quantity, text: &str) -> bool {
    number.exact().as_deref() == Some(text)
}

/// With no full stop.
fn sentence(odds: &Forecast, horizon: Horizon, unit: [&str; 2]) -> String {
    let (chance, ends) = (number_text(&odds.chance), odds.chance.near() > 0.0);
    // A sample in which every run ended has a mean length.
    let surely_ends = odds.chance.low() > 1.0 - 1e-9 || odds.chance.estimate() == Some(1.0);
    let length = odds.mean_length.as_ref().filter(|length| length.near() != 1.0);
    let lasts = length.map(|it| format!("it takes {} on average", counted_number(it, unit)));
    let clauses = match horizon {
        Horizon::End if is_exactly(&odds.chance, "0") => [Some("it never ends".into()), None],
        Horizon::End if !surely_ends => {
            let result = (odds.distribution.len() > 1)
                .then(|| summary(odds, "result", "likeliest", "chance"));
            [Some(format!("it ends with a chance of {chance}")), result.flatten()]
        }
        Horizon::End if odds.distribution.len() == 1 && lasts.is_some() => [lasts, None],
        Horizon::End => [summary(odds, "result", "likeliest", "chance"), lasts],
        Horizon::Steps(_) => [
            ends.then(|| format!("it has ended with a chance of {chance}")),
            summary(odds, "state", "likeliest", "chance"),
        ],
        Horizon::LongRun => [summary(odds, "state", "commonest", "share"), None],
    };
    let when = match horizon {
        Horizon::End => String::new(),
        Horizon::Steps(steps) => format!("after {}, ", counted(steps, unit)),
        Horizon::LongRun => "in the long run, ".into(),
    };
    format!("{when}{}", clauses.into_iter().flatten().join(", and "))
}

/// The one thing most worth saying of a distribution.
fn summary(odds: &Forecast, noun: &str, most: &str, measure: &str) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let top = odds
        .distribution
        .iter()
        .rev()
        .max_by(|one, other| one.chance.near().total_cmp(&other.chance.near()))?;
    let is_known = |mean: &&Quantity| mean.low().is_finite() || mean.estimate().is_some();
    let mean = odds.mean.as_ref().filter(is_known);
    if is_exactly(&top.chance, "1") {
        return Some(match top.text.as_str() {
            "" => "it surely ends".into(),
            text => format!("the {noun} is always {}", abridged(text)),
        });
    }
    let truth = odds
        .distribution
        .last()
        .filter(|it| odds.is_of_truth && it.text.eq_ignore_ascii_case("true"));
    Some(match (truth, mean) {
        (Some(truth), _) => format!(
            "the {noun} is {} with a {measure} of {}",
            truth.text,
            number_text(&truth.chance)
        ),
        (None, Some(mean)) if !odds.is_of_truth && measure == "chance" => {
            format!("the {noun} is {} on average", number_text(mean))
        }
        _ => {
            let tied = odds.distribution.iter().filter(|it| it.chance == top.chance).collect_vec();
            let names = in_words(tied.iter().map(|it| abridged(&it.text)), "and");
            let chance = number_text(&top.chance);
            match tied.len() {
                1 => format!("the {most} {noun} is {names}, with a {measure} of {chance}"),
                ..=MOST_NAMED => {
                    format!("the {most} {noun}s are {names}, each with a {measure} of {chance}")
                }
                count => format!("the {count} {most} {noun}s each have a {measure} of {chance}"),
            }
        }
    })
}

fn notes(odds: &Forecast, horizon: Horizon, samples: Option<u64>) -> Vec<String> {
    let what = if horizon == Horizon::LongRun { ["step", "steps"] } else { ["run", "runs"] };
    let sampled = samples.map(|samples| {
        format!(
            "This is from {}. Each range holds the truth about 99 times in 100.",
            counted(samples, what)
        )
    });
    let unlisted = odds.unlisted.map(|chance| {
        let most = if chance < 1e-15 { "1e-15".into() } else { decimal((chance * (1.0 + 1e-6)).min(1.0)) };
        format!("There are too many cases to list. Those that are left out have a chance of at most {most}.")
    });
    let unbounded =
        odds.mean.as_ref().filter(|mean| odds.unlisted.is_some() && !mean.low().is_finite());
    let unbounded =
        unbounded.map(|_| "They could be of any size, so the mean has no bounds.".into());
    let endless = horizon == Horizon::End && is_exactly(&odds.chance, "0");
    let endless =
        endless.then(|| "Ask with `steps` where it is after so many, or with `long-run`.".into());
    [sampled, unlisted, unbounded, endless].into_iter().flatten().collect()
}

fn fields(odds: &Forecast, samples: Option<u64>) -> Value {
    let share = |share: &Share| json!({"result": share.text, "chance": number_json(&share.chance)});
    json!({
        "chance": number_json(&odds.chance),
        "mean": odds.mean.as_ref().map(number_json),
        "mean_length": odds.mean_length.as_ref().map(number_json),
        "distribution": odds.distribution.iter().map(share).collect_vec(),
        "lengths": lengths_json(odds.lengths.as_deref()),
        "unlisted": odds.unlisted,
        "samples": samples,
    })
}

/// The odds from a state in a few words, if they are quick to find.
pub(super) fn outlook(standing: &Standing, job: &Job, state: &Datum) -> Result<Option<String>> {
    let instance = &standing.game.instance;
    let asked = ProcessAsk { start: Some(state.clone()), ..ProcessAsk::default() };
    let odds = standing.attempt(job, 0.8, |job| Ok(forecast(rules(instance), job, &asked)?))?;
    Ok(odds.map(|odds| sentence(&odds.value, Horizon::End, instance.entry.words.unit)))
}

/// The one move, with the odds from here.
pub(super) fn hint(standing: &Standing, job: &Job) -> Result<Hint> {
    let (rules, state) = (&standing.game.instance.rules, standing.referee.state());
    let worth = outlook(standing, job, state)?
        .map_or("there is no other".into(), |it| format!("from here, {it}"));
    let choice =
        |mv| Choice { text: rules.show_move(&mv), worth: worth.clone(), fields: json!({}) };
    Ok(Hint::new(rules.moves(state).map(choice).collect()))
}
