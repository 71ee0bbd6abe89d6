//! The cases of a table of positions.

use foldhash::HashSet;
use itertools::Itertools;
use outwit_input::Result;
use outwit_pattern::Value;
use outwit_registry::{Datum, Job, Puzzle, Stop};
use serde_json::Value as Json;

use super::found::{Found, Sample, Source};
use super::{PatternOptions, beyond, keys};
use crate::instance::Instance;
use crate::questions::table::Rows;

const MOST_POSITIONS: usize = 1_000_000;
/// A table that nobody asked for is made only if so many moves reach all its positions.
const MOST_MOVES: usize = 300_000;

/// The rows of the table, and for each its position.
pub(super) struct Positions {
    pub(super) samples: Vec<Sample>,
    pub(super) states: Vec<Datum>,
    pub(super) rests_on: Vec<&'static str>,
}

impl Positions {
    pub(super) fn of(instance: &Instance, job: &Job) -> Result<Self> {
        let (rules, mut samples, mut states) = (&instance.rules, Vec::new(), Vec::new());
        let rests_on = instance.table(job, Rows::default(), &mut |mut row| {
            if samples.len() == MOST_POSITIONS {
                return Err(Stop::too_large(format!(
                    "a rule is looked for in at most {MOST_POSITIONS} positions"
                )));
            }
            row.value["best"] = row.best.iter().map(|mv| rules.show_move(mv)).collect();
            samples.push(Sample { parts: keys::of_state(rules, &row.position), answer: row.value });
            states.push(row.position);
            Ok(())
        })?;
        Ok(Self { samples, states, rests_on })
    }

    /// The same, if the positions have numbers and are few. With `may_split`, only parts count.
    pub(super) fn if_few(instance: &Instance, may_split: bool, job: &Job) -> Result<Option<Self>> {
        let (rules, turns) = (&instance.rules, instance.kind().turns(instance));
        let mut waiting = instance.starts().take(MOST_MOVES).collect_vec();
        let has_numbers =
            waiting.first().is_some_and(|it| !keys::numbers(&keys::of_state(rules, it)).is_empty());
        if !has_numbers || !instance.shows_all() || !crate::takes(&instance.entry, "table") {
            return Ok(None);
        }
        let (mut seen, mut moves_left) = (HashSet::default(), MOST_MOVES);
        while let Some(state) = waiting.pop() {
            job.check()?;
            let parts = turns.filter(|_| may_split).and_then(|it| (it.parts)(rules, &state));
            for state in parts.unwrap_or(vec![state]) {
                if !seen.insert(state.clone()) || rules.outcome(&state).is_some() {
                    continue;
                }
                for mv in rules.moves(&rules.view(&state)) {
                    let before = waiting.len();
                    match turns {
                        Some(turns) if !rules.show_move(&mv).is_empty() => {
                            waiting.push((turns.play)(rules, &state, &mv))
                        }
                        _ => waiting.extend(
                            rules
                                .replies(&state, &mv)
                                .take(moves_left)
                                .map(|it| rules.apply(&state, &mv, &it)),
                        ),
                    }
                    moves_left = moves_left.saturating_sub(waiting.len() - before);
                    if moves_left == 0 {
                        return Ok(None);
                    }
                }
            }
        }
        Self::of(instance, job).map(Some)
    }
}

/// The parameter that lists the numbers of the start, such as `heaps`.
pub(super) fn list_name(instance: &Instance) -> Option<&'static str> {
    let start = keys::numbers(&keys::of_state(&instance.rules, &instance.starts().next()?));
    let sorted = |numbers: Vec<Option<i64>>| {
        numbers.into_iter().filter(|it| *it != Some(0)).sorted().collect_vec()
    };
    let start = sorted(start.iter().map(Value::small).collect());
    let is_start = |list: &Vec<Json>| sorted(list.iter().map(Json::as_i64).collect()) == start;
    instance
        .params
        .iter()
        .find(|param| param.json.as_array().is_some_and(is_start))
        .map(|param| param.name)
}

impl Found {
    /// Looks for the rule of the positions that can arise: which are lost, or which move is best.
    pub fn of_positions(instance: &Instance, options: &PatternOptions, job: &Job) -> Result<Self> {
        let positions = Positions::of(instance, job)?;
        let mover = if instance.kind().turns(instance).is_some() {
            "the side to move"
        } else {
            instance.sides()[0]
        };
        let says = |(outcome, verb): (&str, &str)| (outcome.into(), format!("{mover} {verb}"));
        let outcomes = [("win", "wins"), ("loss", "loses"), ("draw", "draws")].map(says).into();
        let source = Source {
            usual: vec!["best", "payoff", "scores", "length"],
            outcomes,
            list: list_name(instance),
        };
        let mut found = Self::new(&positions.samples, &source, options, job).map_err(|error| {
            match error.stop() {
                Stop::BadInput(_) if options.field.is_none() && options.rule.is_none() => {
                    error.help("give the rules `features(position)`, with the numbers that matter")
                }
                _ => error,
            }
        })?;
        found.has_positions = true;
        found.rests_on.clone_from(&positions.rests_on);
        if found.rests_on.contains(&"parts") {
            found.checks.push("The cases are the game's parts. A sum of them is worth the XOR of their Grundy values.".into());
        }
        let layout = found.layout.clone();
        beyond::examine(&mut found, instance, &positions, &layout, job)?;
        Ok(found)
    }
}
