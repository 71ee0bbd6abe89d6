//! Proofs are confirmed, and no false claim survives `check`.

use outwit_query::{Place, Request, Setting, Setup, Text, check_proof};
use outwit_registry::{Job, Rng};
use outwit_runner::spell;
use serde_json::json;

use crate::{Desk, registry};

fn proved(puzzle: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("solve {puzzle} --proof p.ron")).exits(0);
    desk
}

#[test]
fn whole_proofs_are_confirmed_and_their_first_half_is_a_strategy() {
    for (puzzle, outcome, length) in [
        ("barman glasses=8 sight=Count first_look=false", "win", Some(13)),
        ("barman glasses=8 sight=Blind", "win", Some(255)),
        ("barman glasses=6", "loss", None),
        ("barman --start 1010", "win", Some(2)),
        ("calculator", "win", Some(6)),
        ("calculator --side second", "loss", Some(6)),
        ("tic-tac-toe", "draw", None),
        ("four-glasses", "win", Some(5)),
        ("pebbles rows=3 cols=3", "loss", None),
        ("pebbles", "loss", None),
        ("spinpossible rows=1 cols=3", "win", Some(3)),
        ("connect-four rows=4 cols=5", "draw", None),
        ("mastermind", "win", Some(5)),
        ("coins coins=9", "win", Some(3)),
    ] {
        let desk = proved(puzzle);
        let claim = json!({"holds": true, "complete": true, "outcome": outcome, "length": length});
        desk.run("check p.ron --json").exits(0).has(claim);
        if outcome == "win" {
            desk.run(&format!("verify {puzzle} --strategy-file p.ron --json"))
                .has(json!({"length": length}));
        }
    }
}

#[test]
fn a_half_that_is_too_large_is_said_to_be_left_out() {
    let desk = proved("spinpossible board='5 2 -7 / 4 -6 -1 / -3 -9 8'");
    let proof = desk.read("p.ron");
    assert!(proof.contains("The adversary's half is left out"));
    desk.run("check p.ron")
        .exits(0)
        .says("confirmed: The player wins within 7")
        .says("left out, so not confirmed");
    for claim in ["length: 6", "length: 8"] {
        desk.write("p.ron", proof.replace("length: 7", claim));
        desk.run("check p.ron").exits(1);
    }
}

#[test]
fn an_altered_claim_or_parameter_is_rejected() {
    for (puzzle, from, to) in [
        ("calculator", "length: 6", "length: 4"),
        ("calculator", "outcome: Win", "outcome: Loss"),
        ("calculator", "outcome: Win, length: 6", "outcome: Draw"),
        ("calculator limit=31", "limit: 31", "limit: 28"),
        ("calculator --side second", "length: 6", "length: 8"),
        ("barman glasses=6", "glasses: 6", "glasses: 4"),
        ("barman glasses=6", "outcome: Loss", "outcome: Win, length: 6"),
        ("barman sight=Count", "sight: Count", "sight: Blind"),
        ("barman sight=Blind", "sight: Blind", "sight: Count"),
        ("pebbles rows=5 cols=5", "rows: 5", "rows: 6"),
        ("pebbles steps=Orthogonal", "steps: Orthogonal", "steps: King"),
        ("pebbles stay=Nobody", "stay: Nobody", "stay: One"),
        ("pebbles", "r1c1\": 1", "r1c1\": 2"),
        ("pebbles", "r1c2\": -1", "r1c2\": 0"),
        ("pebbles", "outcome: Loss", "outcome: Win, length: 25"),
        ("mastermind pegs=3 colours=4", "length: 4", "length: 5"),
        ("mastermind pegs=3 colours=4", "reason: Counting,", ""),
        ("barman sight=Count", "adversary: [", "reason: Counting, adversary: ["),
        ("tic-tac-toe", "outcome: Draw", "outcome: Win, length: 9"),
    ] {
        let desk = proved(puzzle);
        assert!(desk.read("p.ron").contains(from), "{from}");
        desk.write("p.ron", desk.read("p.ron").replacen(from, to, 1));
        desk.run("check p.ron").exits(1).says("rejected");
    }
}

/// Changes a few digits, or drops a line.
fn mutated(proof: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = proof.lines().map(str::to_owned).collect();
    for _ in 0..=rng.below(2) {
        let anywhere = rng.below(lines.len());
        let line = &mut lines[if rng.below(2) == 0 { 3 + rng.below(2) } else { anywhere }];
        match rng.pick(line.match_indices(|c: char| c.is_ascii_digit()).map(|(index, _)| index)) {
            Some(index) if rng.below(8) > 0 => {
                line.replace_range(index..=index, &rng.below(6).to_string())
            }
            _ => line.clear(),
        }
    }
    lines.join("\n")
}

/// A mutant may still be a proof, but only of something that the solver agrees with.
#[test]
fn seeded_mutants_prove_nothing_false() {
    let job = Job::default();
    for puzzle in [
        "barman glasses=4 sight=Count",
        "barman glasses=3",
        "calculator limit=25",
        "nim heaps=1,2,3",
        "pebbles rows=3 cols=3",
        "mastermind pegs=2 colours=4",
    ] {
        let (proof, mut rejected) = (proved(puzzle).read("p.ron"), 0);
        for seed in 0..150 {
            let text = mutated(&proof, &mut Rng::new(seed));
            let Ok(found) = check_proof(&registry(), &Place::new("mutant", &text), &job, spell)
            else {
                continue;
            };
            let found = found.json();
            if found["holds"] == false {
                rejected += 1;
                continue;
            }
            let params = found["params"].as_object().unwrap().iter();
            let settings = params.map(|(key, value)| {
                Setting::argument(&format!("{key}={value}").replace('"', "")).unwrap()
            });
            let setup = Setup::new(
                &registry(),
                Text::argument(found["puzzle"].as_str().unwrap()),
                settings.collect(),
            );
            let truth = Request::new(setup.unwrap(), &Text::argument("solve"))
                .unwrap()
                .prepare(spell)
                .unwrap()
                .answer(&job)
                .unwrap()
                .json();
            assert_eq!(
                (&found["outcome"], &found["length"]),
                (&truth["outcome"], &truth["length"]),
                "{text}"
            );
        }
        assert!(rejected >= 20, "{puzzle}: only {rejected} mutants were rejected");
    }
}
