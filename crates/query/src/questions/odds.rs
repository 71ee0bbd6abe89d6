//! `odds`: how often play is won against chance, and how long it takes.

use itertools::Itertools;
use outwit_engine::{Mover, Odds, Outline, Quantity, taken};
use outwit_input::Result;
use outwit_registry::{Answer, Puzzle};
use outwit_search::AnyEngine;
use serde_json::{Value, json};

use super::opening::{OPENING, after_opening, opening, refuse_two_openings};
use super::verify::SLOW_LENGTH;
use crate::incumbent;
use crate::json::extend;
use crate::numbers::{chance_text, counted_number, number_json, number_text};
use crate::question::flags::{MAX_ROUNDS, START, STRATEGY};
use crate::question::{Expected, Question};
use crate::report::{Body, Chart};
use crate::strategy::Player;
use crate::task::Context;

pub(crate) const ODDS: Question = Question {
    flags: &[STRATEGY, OPENING, START, MAX_ROUNDS],
    check: refuse_two_openings,
    columns: &["chance", "mean_length"],
    expects: &[
        ("chance", Expected::Number),
        ("mean_length", Expected::Number),
        ("lengths", Expected::Anything),
    ],
    ..Question::new(
        "odds",
        "How often a strategy, or the best one, wins against chance, and how long it takes",
        answer,
    )
};

/// With more lengths than this, each bar of the chart stands for several.
const MOST_BARS: u64 = 40;
const LONGEST_BAR: f64 = 40.0;

fn answer(context: &Context) -> Result<Body> {
    of_winning(context, &format!("if {} chooses at random, ", context.instance.sides()[1]))
}

/// The chance of a win. The sentence opens with the `setting`.
pub(crate) fn of_winning(context: &Context, setting: &str) -> Result<Body> {
    Ok(Chances::new(context)?.of_winning(context, setting))
}

/// How the request's strategy, or the best one, does against chance.
pub(crate) struct Chances {
    /// What answers call it.
    pub(crate) who: String,
    engine: &'static str,
    pub(crate) answer: Answer<Odds>,
}

impl Chances {
    pub(crate) fn new(context: &Context) -> Result<Self> {
        let (Context { instance, cx, request, .. }, mut ask) = (context, context.ask());
        let spec = request.strategy.as_ref();
        if spec.is_none() {
            context.require_shown_start()?;
        }
        ask.opening = opening(context)?;
        let player = spec.map(|spec| spec.make(instance, cx)).transpose()?;
        let strategy = player.as_ref().map(Player::strategy);
        let mover = match (&player, &strategy) {
            (Some(Player::Random), _) => Mover::Random,
            (_, Some(strategy)) => Mover::Strategy(strategy),
            _ => Mover::Best,
        };
        // A program remembers the whole history, so its loops cannot be seen.
        if let Some(Player::Program(_)) = player {
            ask.max_length = ask.max_length.or(Some(SLOW_LENGTH));
        }
        let generic = |engine: &AnyEngine| match taken(engine.odds(cx, &ask, &mover))? {
            Some(answer) => Ok(answer),
            None if let Some(opening) = &ask.opening => after_opening(cx, &ask, opening.clone()),
            None => outwit_engine::odds(cx, &ask, &mover, &*instance.engines),
        };
        let found = instance.engines.ask(cx, |engine| engine.odds(cx, &ask, &mover), generic);
        let (engine, answer) = found.map_err(|stop| match spec.zip(player.as_ref()) {
            Some((spec, player)) => spec.blame(player, stop),
            None => stop.into(),
        })?;
        let after = ask.opening.map(|mv| format!(" after {}", cx.rules.show_move(&mv)));
        let best = format!("best play{}", after.unwrap_or_default());
        Ok(Self { who: spec.map_or(best, |it| it.label(&instance.entry)), engine, answer })
    }

    pub(crate) fn of_winning(&self, context: &Context, setting: &str) -> Body {
        let (chance, within) = (&self.answer.value.chance, context.within());
        let wins = match chance.exact().as_deref() {
            Some("1") => format!("surely wins{within}"),
            Some("0") => format!("never wins{within}"),
            _ => format!("wins{within} with a chance of {}", number_text(chance)),
        };
        let sentence = format!("{setting}{} {wins}, and {}.", self.who, self.how_long(context));
        self.body(context, sentence, json!({}))
    }

    /// As in "play lasts 3 moves on average".
    pub(crate) fn how_long(&self, context: &Context) -> String {
        let Odds { chance, mean_length, .. } = &self.answer.value;
        let unit = context.instance.entry.words.unit;
        match mean_length {
            Some(mean) => format!("play lasts {} on average", counted_number(mean, unit)),
            None if chance.is_tight() => "play may go on for ever".into(),
            None => "play is not known to end".into(),
        }
    }

    /// The answer with this sentence, and these fields before its own.
    pub(crate) fn body(&self, context: &Context, sentence: String, mut fields: Value) -> Body {
        let Odds { chance, mean_length, lengths, .. } = &self.answer.value;
        let own = json!({
            "chance": number_json(chance),
            "mean_length": mean_length.as_ref().map(number_json),
            "lengths": lengths_json(lengths.as_deref()),
        });
        extend(&mut fields, own);
        let chart = chart(&self.answer.value, context.instance.entry.words.unit[1]);
        let details = chart.as_ref().map(bars_as_text).unwrap_or_default();
        let known = context.cx.job.known();
        let strategy = known.total_at_least.and_then(|_| incumbent::file(&known));
        Body { chart, details, strategy, ..Body::new(sentence, fields) }
            .credit(self.engine, &self.answer)
    }
}

pub(crate) fn lengths_json(lengths: Option<&[(u64, Quantity)]>) -> Value {
    let each =
        |(length, chance): &(u64, _)| json!({"length": length, "chance": number_json(chance)});
    lengths.map(|all| all.iter().map(each).collect_vec()).into()
}

fn chart(Odds { outline, lengths, .. }: &Odds, unit: &str) -> Option<Chart> {
    let Outline { chances: outline, samples } = outline;
    let (first, last) = (outline.first()?.0, outline.last()?.0);
    let width =
        if outline.len() as u64 <= MOST_BARS { 1 } else { (last - first + 1).div_ceil(MOST_BARS) };
    let groups = outline.iter().chunk_by(|(length, _)| first + (length - first) / width * width);
    let bars = groups.into_iter().map(|(length, group)| {
        let chance: f64 = group.map(|(_, chance)| chance).sum();
        (length.to_string(), chance, chance_text(chance))
    });
    let grouped = (width > 1)
        .then(|| format!("Each bar is for {width} lengths, from the one that it names."));
    let left = 1.0 - outline.iter().map(|(_, chance)| chance).sum::<f64>();
    let tail = match samples {
        Some(plays) => Some(format!("The chart is from {plays} simulated plays.")),
        None => {
            lengths.is_none().then(|| format!("Longer plays have a chance of about {left:.4}."))
        }
    };
    let note = grouped.into_iter().chain(tail).join("\n");
    Some(Chart { axis: unit.into(), measure: "chance", bars: bars.collect(), note })
}

/// A chart in plain text, with its note.
pub(crate) fn bars_as_text(Chart { axis, measure, bars, note }: &Chart) -> String {
    let largest = bars.iter().map(|(_, size, _)| *size).fold(f64::MIN_POSITIVE, f64::max);
    let left = bars
        .iter()
        .map(|(value, ..)| value)
        .chain([axis])
        .map(|it| it.chars().count())
        .max()
        .unwrap_or(0);
    let right = bars.iter().map(|(.., label)| label.len()).max().unwrap_or(0);
    let rows = bars.iter().map(|(value, size, label)| {
        let bar = "#".repeat((size / largest * LONGEST_BAR).ceil() as usize);
        format!("{value:>left$}  {label:<right$}  {bar}")
    });
    format!("{axis:>left$}  {measure}\n{}\n{note}", rows.format("\n")).trim_end().into()
}
