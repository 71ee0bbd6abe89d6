//! Seeded mutations of good input, thrown at every parser: each is read or refused, never a panic.
//! `OUTWIT_FUZZ_ROUNDS` raises their number.

use std::time::Duration;

use outwit_query::flags::{AFTER, STRATEGY};
use outwit_query::{
    AdversarySpec, Given, Place, Request, Result, Setting, Setup, Text, check_proof,
};
use outwit_registry::{Budget, Job, Puzzle, Rng, Stop};
use outwit_runner::{Scenario, Sweep, spell};

use crate::registry;

const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "\\",
    ",",
    ":",
    ";",
    "=",
    "/",
    "*",
    "-",
    "+",
    ".",
    "..",
    "..=",
    "->",
    " ",
    "\n",
    "\t",
    "\0",
    "//",
    "/*",
    "#![",
    "r#\"",
    "0",
    "1",
    "9",
    "256",
    "65536",
    "4294967296",
    "18446744073709551615",
    "1e99",
    "^",
    "r",
    "c",
    "x",
    "None",
    "Some(",
    "win",
    "é",
    "İ",
    "ß",
    "−",
    "“",
    "\u{a0}",
    "\u{feff}",
    "🙂",
];

fn mutants(text: &str) -> impl Iterator<Item = String> {
    let rounds =
        std::env::var("OUTWIT_FUZZ_ROUNDS").ok().and_then(|it| it.parse().ok()).unwrap_or(200);
    (0..rounds).map(move |seed| {
        let (mut rng, mut letters) = (Rng::new(seed), text.chars().collect::<Vec<_>>());
        for _ in 0..=rng.below(3) {
            let start = rng.below(letters.len() + 1);
            let end = (start + [0, 0, 1, 1, 3, 1000][rng.below(6)]).min(letters.len());
            letters
                .splice(start..end, PIECES.get(rng.below(PIECES.len() + 8)).unwrap_or(&"").chars());
        }
        letters.into_iter().collect()
    })
}

/// Throws mutants of `text` at `read`, which must accept `text` itself.
fn fuzz<T>(text: &str, read: impl Fn(&str) -> Result<T>) {
    read(text).unwrap();
    for mutant in mutants(text) {
        let attempt =
            std::panic::AssertUnwindSafe(|| read(&mutant).err().map(|it| (it.to_string(), it)));
        let error =
            std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("reading {mutant:?}"));
        assert!(
            !error.as_ref().is_some_and(|(_, it)| matches!(it.stop(), Stop::BrokenRules(_))),
            "{mutant:?}: {error:?}"
        );
    }
}

fn brief_job() -> Job {
    let mut budget = Budget::default();
    (budget.time, budget.memory, budget.threads) =
        (Some(Duration::from_secs(3)), Some(1 << 30), Some(1));
    Job::new(budget)
}

fn setup(puzzle: &str, params: &str) -> Result<Setup> {
    Setup::new(&registry(), Text::argument(puzzle), Setting::words(params)?)
}

#[test]
fn scenarios_strategies_and_proofs() {
    for text in
        [include_str!("../frozen/scenario-1.ron"), include_str!("../frozen/saved-game-1.ron")]
    {
        fuzz(text, |text| {
            Scenario::parse(&registry(), &Place::new("x", text))?.request.prepare(spell)
        });
    }
    fuzz(include_str!("../frozen/proof-hidden-1.ron"), |text| {
        check_proof(&registry(), &Place::new("x", text), &brief_job(), spell)
    });
    fuzz(include_str!("../frozen/graph-1.ron"), |text| {
        Request::new(setup("barman", "glasses=2")?, &Text::argument("verify"))?
            .with(STRATEGY, Given::typed(text))?
            .prepare(spell)?
            .answer(&brief_job())
    });
    fuzz("Script([\"1\", \"2\"])", AdversarySpec::argument);
}

#[test]
fn parameters_sweeps_and_lists_of_moves() {
    for entry in registry().entries() {
        for case in entry.cases.iter().take(4).chain([&entry.showcase]) {
            fuzz(case, |text| setup(entry.name, text)?.build());
        }
    }
    for word in ["rows,cols=1..=3,7", "holes=[(1, 1)],[]"] {
        fuzz(word, |text| {
            Sweep::new(
                Request::new(setup("pebbles", "")?, &Text::argument("count"))?,
                &[text.into()],
            )
        });
    }
    for (puzzle, params, moves) in [
        ("calculator", "", "9; 3 6"),
        ("barman", "sight=Count first_look=false", "1111 -> 2; 1010 -> 4"),
    ] {
        fuzz(moves, |text| {
            let request = Request::new(setup(puzzle, params)?, &Text::argument("hint"))?;
            request.with(AFTER, Given::typed(text))?.prepare(spell)?.answer(&Job::default())
        });
    }
}

/// Programs and people speak through these same parsers.
#[test]
fn starts_moves_and_replies() {
    for entry in registry().entries() {
        for case in entry.cases.iter().take(4).chain([&entry.showcase]) {
            let (rules, mut rng) =
                (setup(entry.name, case).unwrap().build().unwrap().rules, Rng::new(0));
            let state = rules.sample_start(&mut rng).unwrap();
            fuzz(&rules.show_state(&state), |text| Ok(rules.scene(&rules.parse_start(text)?)));
            let view = rules.view(&state);
            let Some(mv) =
                rules.sample_move(&view, &mut rng).filter(|_| rules.outcome(&state).is_none())
            else {
                continue;
            };
            fuzz(&rules.show_move(&mv), |text| {
                Ok(rules.check_move(&view, &rules.parse_move(&view, text)?))
            });
            let reply = rules.show_reply(&rules.sample_reply(&state, &mv, &mut rng).unwrap());
            fuzz(&reply, |text| {
                Ok(rules.check_reply(&state, &mv, &rules.parse_reply(&state, &mv, text)?))
            });
        }
    }
}
