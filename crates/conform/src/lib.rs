//! The conformance kit: checks that a puzzle keeps the contract of its traits, with no test written
//! by its author. It plays seeded random games on each of the puzzle's small cases.
//!
//! This crate is internal to Outwit and may change in any release.

mod breach;
mod engines;
mod rules;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use outwit_engine::{Methods, audit_merge};
use outwit_query::{FREE_ADVERSARIES, FREE_STRATEGIES, Instance, Setting, Setup};
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{Ask, Cx, Engine, Job, Limit, Outcome, Play, Puzzle, Stop};
use outwit_system::{Supervisor, default_memory};

pub use crate::breach::Breach;
use crate::breach::{Broken, require};

const GAMES: u64 = 12;
const ROUNDS_PER_GAME: usize = 30;
/// Enough for a slow machine; a case that needs more is not small.
const TIME_PER_CASE: Duration = Duration::from_secs(120);

/// What is spent on comparing engines where nobody has said that the case is small.
const TIME_TO_TRY: Duration = Duration::from_secs(3);

/// Checks a puzzle on the parameters of `setup` if it has any, and on each of the puzzle's cases.
pub fn check(setup: &Setup, seed: u64, supervisor: &Supervisor) -> Result<(), Breach> {
    let entry = &setup.entry;
    let in_case = |case: &str, checked: Result<(), Breach>| {
        let case = format!("{} {case}", entry.name).trim().to_owned();
        checked.map_err(|breach| Breach { case, ..breach })
    };
    let with = |case: &str| {
        let settings = Setting::words(case).map_err(|error| refusal(&error))?;
        Ok::<_, Breach>(Setup { settings, ..setup.clone() })
    };
    in_case("", check_names(entry).map_err(Breach::from))?;
    let mut cases = &entry.cases[..];
    if setup.settings.is_empty() {
        let build = |setup: Setup| setup.build().map(drop).map_err(|error| refusal(&error));
        in_case(entry.showcase, with(entry.showcase).and_then(build))?;
        cases = if cases.is_empty() { &[""] } else { cases };
    } else {
        let words = setup.settings.iter().map(|it| format!("{}={}", it.key.value, it.value.text()));
        in_case(
            &words.format(" ").to_string(),
            check_case(setup.clone(), false, seed, supervisor),
        )?;
    }
    // The exhaustive engine can answer these, where it may not the user's own.
    cases.iter().try_for_each(|case| {
        in_case(case, with(case).and_then(|setup| check_case(setup, true, seed, supervisor)))
    })
}

fn refusal(error: &outwit_query::Error) -> Breach {
    format!("these parameters are refused: {}", error.brief()).into()
}

/// `None` where this time ran out, which the user's own limit replaces.
fn within<T: Send + 'static>(
    supervisor: &Supervisor,
    time: Duration,
    work: impl FnOnce(&Job) -> Result<T, Breach> + Send + 'static,
) -> Result<Option<T>, Breach> {
    let mut budget = supervisor.budget;
    budget.time = budget.time.or(Some(time));
    budget.memory = budget.memory.or_else(|| Some(default_memory()));
    let job = Job::new(budget);
    // Work that is halted may break in any way.
    match (supervisor.run(&job, move |job| Ok::<_, Stop>(work(job))), job.check()) {
        (Ok(Ok(done)), _) => Ok(Some(done)),
        (_, Err(Stop::Budget(Limit::Time))) if supervisor.budget.time.is_none() => Ok(None),
        (_, Err(Stop::Budget(limit))) => Err(Breach::stopped(limit)),
        (Ok(Err(breach)), _) => Err(breach),
        (Err(stop), _) => Err(stop.to_string().into()),
    }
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
        entry.engines.iter().map(|it| it.name).chain(["generic"]).collect(),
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
    setup: Setup,
    is_small: bool,
    seed: u64,
    supervisor: &Supervisor,
) -> Result<(), Breach> {
    let not_small = || Breach::from("the case is not small: the budget ran out".to_owned());
    let played = within(supervisor, TIME_PER_CASE, move |job| {
        let instance = setup.build().map_err(|error| refusal(&error))?;
        play_games(&instance, &instance.cx(job).seeded(seed))
            .map(|games| Arc::new((instance, games)))
    });
    let played = played?.ok_or_else(not_small)?;
    let compare = |compared, time| {
        let played = played.clone();
        within(supervisor, time, move |job| {
            let (instance, games) = &*played;
            engines::compare(instance, &instance.cx(job).seeded(seed), compared, games).map_err(
                |(rule, play)| Breach::at(rule, play.map(|play| describe(&instance.rules, &play))),
            )
        })
    };
    if compare(engines::Compared::Own, if is_small { TIME_PER_CASE } else { TIME_TO_TRY })?
        .is_none()
        && is_small
    {
        return Err(not_small());
    }
    compare(engines::Compared::Generic, TIME_TO_TRY).map(drop)
}

fn play_games(instance: &Instance, cx: &Cx<AnyPuzzle>) -> Result<Vec<Play<AnyPuzzle>>, Breach> {
    rules::check_starts(cx)?;
    let generic = instance.entry.generic(Methods::Fastest);
    let (mut inspector, mut games) = (rules::Inspector::default(), Vec::new());
    for game in 0..GAMES {
        let cx = cx.seeded(cx.seed.wrapping_mul(GAMES).wrapping_add(game));
        let start = rules::sample_start(&cx)?;
        let mut play = Play::new(start, Vec::new());
        let played = play_out(&*generic, &cx, &mut inspector, &mut play);
        let checked = played.and_then(|()| check_length(instance, &cx, &play));
        checked.map_err(|rule| Breach::at(rule, Some(describe(cx.rules, &play))))?;
        games.push(play);
    }
    Ok(games)
}

/// Plays on at random, checking each position. On a breach, `play` leads to it.
fn play_out(
    generic: &dyn Engine<AnyPuzzle>,
    cx: &Cx<AnyPuzzle>,
    inspector: &mut rules::Inspector,
    play: &mut Play<AnyPuzzle>,
) -> Result<(), Broken> {
    let mut rng = cx.rng();
    loop {
        cx.job.check().map_err(|stop| format!("the case is not small: {stop}"))?;
        let (state, view) = play.end(cx.rules);
        let round = inspector.inspect(cx.rules, &state, &view, &mut rng)?;
        let audited = audit_merge(cx.rules, &state, &view, round.as_ref().map(|(mv, _)| mv));
        audited.and_then(|()| generic.audit(&cx.seeded(rng.bits()), &state)).map_err(|stop| {
            match stop {
                Stop::BrokenRules(how) => how,
                other => other.to_string(),
            }
        })?;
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
    let exhaustive = instance.entry.generic(Methods::Exhaustive);
    let best = exhaustive.solve(cx, &Ask::from_start(play.start.clone()));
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
