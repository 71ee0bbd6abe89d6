//! Rules in Python, solved by Outwit and by what a Python programmer would write or install.

use std::process::Command;

use anyhow::Result;

use crate::harness::{Bench, agreeing, measure, median};

/// A puzzle of `contestants.py`, Outwit's question, the peer, and what the peer is.
const RACES: [(&str, &str, &str, &str); 7] = [
    ("domineering", "outcome", "cache", "functools.cache and any"),
    ("chomp", "outcome", "cache", "functools.cache and any"),
    ("kayles", "outcome", "cache", "functools.cache and any"),
    ("connect-four", "outcome", "easyai", "easyAI's Negamax, with its table"),
    ("mastermind", "length", "pairs", "calling `answer` once on each pair"),
    ("mastermind", "mean", "pairs", "calling `answer` once on each pair"),
    ("eight-puzzle", "length", "deque", "a deque and a set"),
];

/// The same for `scored.py`.
const SCORED_RACES: [(&str, &str, &str, &str); 5] = [
    ("euler-227", "mean", "icepool", "icepool"),
    ("euler-298", "mean", "icepool", "icepool"),
    ("euler-298", "mean", "dict", "a dictionary of fractions"),
    ("knights", "score", "minimax", "minimax under functools.cache"),
    ("boxes", "score", "minimax", "minimax under functools.cache"),
];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    if !bench.has_module("outwit") {
        return Ok(());
    }
    let (contestants, scored) = (include_str!("contestants.py"), include_str!("scored.py"));
    let enter = |script, puzzle, way| {
        measure(Command::new(&bench.python).args(["-c", script, puzzle, way]))
    };
    median(|| enter(scored, "five-alike", "score"))?.print("five-alike, score");
    let on = |threads| {
        measure(Command::new(&bench.python).args([
            "-c",
            contestants,
            "mastermind",
            "length",
            threads,
        ]))
    };
    let race = bench
        .race("mastermind, length, on two cores", "on one", || agreeing(on("2")?, on("1")?))?;
    race.print_ratio("as fast by the clock", |run| run.wall_seconds);
    let races = RACES.map(|it| (contestants, it)).into_iter();
    for (script, race) in races.chain(SCORED_RACES.map(|it| (scored, it))) {
        let (puzzle, question, peer, about) = race;
        let module =
            [("easyai", "easyAI"), ("icepool", "icepool")].into_iter().find(|it| it.0 == peer);
        if module.is_some_and(|(_, module)| !bench.has_module(module)) {
            continue;
        }
        let race = bench.compare(&format!("{puzzle}, {question}"), about, || {
            let (ours, theirs) = (enter(script, puzzle, question)?, enter(script, puzzle, peer)?);
            if peer == "pairs" { Ok((ours, theirs)) } else { agreeing(ours, theirs) }
        })?;
        race.print_ratio("less memory", |run| run.peak_mib);
    }
    Ok(())
}
