//! The conformance kit: checks that a puzzle keeps the contract of its traits, with no test written
//! by its author. It plays seeded random games on each of the puzzle's small cases.

mod engines;
mod merge;
mod rules;

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{Ask, Budget, Cx, Job, Outcome, Play, Puzzle};
use outwit_system::supervise;

use crate::engines::GENERIC;
use crate::{Error, FREE_ADVERSARIES, FREE_STRATEGIES, Instance, Setting, Setup, Text};

const GAMES: u64 = 12;
const ROUNDS_PER_GAME: usize = 30;
/// Enough for a slow machine; a case that needs more is not small.
const TIME_PER_CASE: Duration = Duration::from_secs(120);

/// A broken rule, and how to get there.
#[derive(Clone, Debug)]
pub struct Breach {
    /// The puzzle and the parameters of the case.
    pub case: String,
    /// The rule, and how it was broken.
    pub rule: String,
    /// The play that leads there, if the rule is about a position.
    pub play: Option<String>,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.case, self.rule)?;
        self.play.iter().try_for_each(|play| write!(f, "\n{play}"))
    }
}

impl std::error::Error for Breach {}

/// How a rule was broken.
type Broken = String;

fn require(holds: bool, how: impl FnOnce() -> String) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(how()) }
}

/// Checks a puzzle on each of its cases.
pub fn check(entry: &'static Entry, seed: u64) -> Result<(), Breach> {
    let breach = |case: &str, (rule, play)| Breach {
        case: format!("{} {case}", entry.name).trim().to_owned(),
        rule,
        play,
    };
    check_names(entry).map_err(|rule| breach("", (rule, None)))?;
    build(entry, entry.showcase).map_err(|rule| breach(entry.showcase, (rule, None)))?;
    for &case in if entry.cases.is_empty() { &[""] } else { &entry.cases[..] } {
        let mut budget = Budget::default();
        (budget.time, budget.memory) = (Some(TIME_PER_CASE), Some(outwit_system::default_memory()));
        let job = Job::new(budget);
        let shared_job = job.clone();
        supervise(&job, move || check_case(entry, case, &shared_job, seed))
            .unwrap_or_else(|halted| Err((Error::from(halted).brief(), None)))
            .map_err(|found| breach(case, found))?;
    }
    Ok(())
}

fn build(entry: &'static Entry, params: &str) -> Result<Instance, Broken> {
    Setting::words(params)
        .and_then(|settings| Setup::new(Text::argument(entry.name), settings).build_for(entry))
        .map_err(|error| format!("these parameters are refused: {}", error.brief()))
}

fn check_names(entry: &Entry) -> Result<(), Broken> {
    require(!entry.about.is_empty(), || "a puzzle needs an `about`".into())?;
    let strategies =
        entry.strategies.iter().map(|it| it.name).chain(FREE_STRATEGIES.map(|it| it.0));
    let adversaries =
        entry.adversaries.iter().map(|it| it.name).chain(FREE_ADVERSARIES.map(|it| it.0));
    let groups: [Vec<_>; 6] = [
        vec![entry.name],
        strategies.collect(),
        adversaries.collect(),
        entry.engines.iter().map(|it| it.name).chain([GENERIC]).collect(),
        entry.studies.iter().map(|it| it.name).collect(),
        entry.tools.iter().map(|it| it.name).collect(),
    ];
    for names in groups {
        let mut seen = HashSet::new();
        for name in names {
            let is_plain = name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'));
            require(is_plain && !name.is_empty(), || {
                format!("names are lower case with hyphens, and `{name}` is not")
            })?;
            require(seen.insert(name), || format!("the name `{name}` is taken twice"))?;
        }
    }
    Ok(())
}

fn check_case(
    entry: &'static Entry,
    case: &str,
    job: &Job,
    seed: u64,
) -> Result<(), (Broken, Option<String>)> {
    let instance = build(entry, case).map_err(|rule| (rule, None))?;
    let cx = instance.cx(job).seeded(seed);
    let at = |play: &Play<AnyPuzzle>| {
        let story = describe(&instance.rules, play);
        move |rule| (rule, Some(story))
    };
    rules::check_starts(&cx).map_err(|rule| (rule, None))?;
    let (mut inspector, mut games) = (rules::Inspector::default(), Vec::new());
    for game in 0..GAMES {
        let cx = cx.seeded(seed.wrapping_mul(GAMES).wrapping_add(game));
        let start = rules::sample_start(&cx).map_err(|rule| (rule, None))?;
        let mut play = Play::new(start, Vec::new());
        let played = play_out(&instance, &cx, &mut inspector, &mut play);
        played.and_then(|()| check_length(&instance, &cx, &play)).map_err(at(&play))?;
        games.push(play);
    }
    engines::compare(&instance, &cx).map_err(|rule| (rule, None))?;
    for (index, mut play) in games.into_iter().enumerate().filter(|_| instance.rules.shows_all()) {
        play.rounds.truncate(index % 4);
        engines::compare_from(&instance, &cx, play.end(cx.rules).0).map_err(at(&play))?;
    }
    Ok(())
}

/// Plays on at random, checking each position. On a breach, `play` leads to it.
fn play_out(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    inspector: &mut rules::Inspector,
    play: &mut Play<AnyPuzzle>,
) -> Result<(), Broken> {
    let mut rng = cx.rng();
    loop {
        cx.job.check().map_err(|stop| format!("the case is not small: {stop}"))?;
        let (state, view) = play.end(cx.rules);
        let round = inspector.inspect(cx.rules, &state, &view, &mut rng)?;
        merge::check(cx.rules, &state, &view, round.as_ref().map(|(mv, _)| mv))?;
        (instance.engines.generic.audit)(&cx.seeded(rng.bits()), &state)?;
        match round {
            Some(round) if play.rounds.len() < ROUNDS_PER_GAME => play.rounds.push(round),
            _ => return Ok(()),
        }
    }
}

/// Where a puzzle says that its solutions are equally long, a random one must be a shortest.
fn check_length(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    play: &Play<AnyPuzzle>,
) -> Result<(), Broken> {
    let is_solved = || cx.rules.outcome(&play.end(cx.rules).0) == Some(Outcome::Win);
    if !(instance.entry.is_fixed_length && is_solved()) {
        return Ok(());
    }
    let best = instance.engines.generic.engine.solve(cx, &Ask::from_start(play.start.clone()));
    let best = best.map_err(|stop| format!("the generic engine fails to solve: {stop}"))?;
    let (least, length) = (best.value.length.unwrap_or_default(), play.length(cx.rules));
    require(least == length.into(), || {
        format!("`fixed_length` is wrong: this solution has {length} moves, and another {least}")
    })
}

fn describe(rules: &AnyPuzzle, play: &Play<AnyPuzzle>) -> String {
    let states = play.positions(rules).skip(1).map(|(state, _)| rules.show_state(&state));
    let rounds = play.rounds.iter().zip(states).map(|((mv, reply), state)| {
        let choices = [("move", rules.show_move(mv)), ("reply", rules.show_reply(reply))];
        let choices = choices.iter().filter(|(_, text)| !text.is_empty());
        format!(
            "\n  {} -> {state}",
            choices.map(|(kind, text)| format!("{kind} {text}")).join(", ")
        )
    });
    format!("  start {}{}", rules.show_state(&play.start), rounds.format(""))
}
