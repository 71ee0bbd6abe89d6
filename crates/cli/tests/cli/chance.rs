//! `odds`, and the commands on a gamble.

use serde_json::json;

use crate::{Desk, outwit};

#[test]
fn a_number_is_exact_or_between_tight_bounds() {
    let answer = outwit("solve pig goal=30 --json")
        .exits(0)
        .has(json!({"question": "solve", "lengths": null}))
        .json();
    let [low, high] = ["low", "high"].map(|end| answer["payoff"][end].as_f64().unwrap());
    assert!(low <= high && high - low < 1e-9 && (low - 0.567_914_7).abs() < 1e-7, "{answer}");
    outwit("odds mastermind --max-rounds 5 --json")
        .has(json!({"mean_length": {"exact": "2813/648"}}));
}

#[test]
fn a_loop_is_solved_and_endless_play_has_no_mean() {
    let odds = |puzzle| outwit(&format!("odds barman {puzzle} --json")).exits(0);
    odds("glasses=2 sight=Blind --strategy random")
        .has(json!({"chance": {"exact": "1"}, "lengths": null}));
    odds("glasses=2 sight=Blind --strategy 'Table({\"*\": \"11\"})'")
        .has(json!({"chance": {"exact": "1/3"}, "mean_length": null}));
    odds("glasses=4 sight=Blind --nodes 500")
        .has(json!({"basis": "bound", "mean_length": {"exact": null}}));
}

#[test]
fn the_distribution_is_drawn() {
    let desk = Desk::new();
    desk.run("odds barman --svg chart.svg").exits(0).says("0.266667  ####");
    assert!(desk.read("chart.svg").contains("0.266667"));
}

#[test]
fn a_gamble_is_hinted_verified_and_played() {
    outwit("hint pig goal=10 --start '0+8 v 9'")
        .exits(0)
        .says("Best is roll")
        .says("hold  pays the player");
    outwit("verify pig goal=12 --strategy optimal --json")
        .exits(0)
        .has(json!({"gives_up": {"exact": "0"}}));
    outwit("verify pig goal=12 --strategy 'Sequence([\"hold\"])'")
        .exits(1)
        .says("illegal move `hold`");
    Desk::new()
        .feed("play pig goal=6", &"roll\n".repeat(40))
        .says("plays roll: a ")
        .says("You win, after");
    for refused in [
        "solve pig --max-rounds 9",
        "solve pig --outcome-only",
        "census pig",
        "solve pig goal=4 --proof p.ron",
    ] {
        outwit(refused).exits(2);
    }
}

#[test]
fn a_sweep_gives_each_trace_its_seed() {
    let trace = "trace pig goal=10 --strategy optimal --json";
    let swept = outwit(&format!("sweep {trace} seed=4..=5")).exits(0).stdout;
    assert_eq!(swept, [4, 5].map(|seed| outwit(&format!("{trace} --seed {seed}")).stdout).concat());
}

#[test]
fn a_contest_gives_each_player_a_score_in_its_own_unit() {
    outwit("solve truel --json")
        .exits(0)
        .has(json!({"score": {"exact": "1/4"}, "depends_on_ties": false}));
    outwit("solve dots-and-boxes rows=1 cols=3")
        .says("gets 1 box and the second player gets 2 boxes.");
    outwit("hint truel --start 'Cy Ann Bob' --after 'at Ann -> a miss'")
        .exits(0)
        .says("Best is at Bob");
    outwit("hint truel --start 'Cy Ann Bob' --after 'at Ann'").exits(2);
    outwit("explain truel --seat 2").exits(0).says("Play wide at:");
    outwit("trace truel --strategy optimal --seed 3").exits(0).says("Cy plays at Bob: a miss");
    outwit("table truel").exits(0).says("15 positions can arise");
    Desk::new().feed("play truel by_lot=false hits=2,2,2", "at Bob\n").says("You lose.");
    for refused in ["verify truel --strategy optimal --seat 3", "solve truel --max-rounds 3"] {
        outwit(refused).exits(2);
    }
}

#[test]
fn a_contest_for_two_has_a_proof_that_cannot_be_forged() {
    let desk = Desk::new();
    desk.run("solve dots-and-boxes rows=1 cols=3 --proof p.ron").exits(0);
    desk.run("check p.ron")
        .exits(0)
        .says("The second player can get 2, and hold the first player to 1");
    let proof = desk.read("p.ron");
    for (true_text, forged) in
        [(r#"["1", "2"]"#, r#"["2", "1"]"#), (r#": "a1-b1""#, r#": "a1-c1""#)]
    {
        assert!(proof.contains(true_text));
        desk.write("forged.ron", proof.replace(true_text, forged));
        desk.run("check forged.ron").exits(1).says("The proof is rejected");
    }
    desk.run("solve truel --proof q.ron").exits(2);
}

#[test]
fn a_process_is_worked_out_or_simulated() {
    let odds = |flags| outwit(&format!("odds chutes squares=3 sides=2 {flags} --json")).exits(0);
    odds("")
        .has(json!({"chance": {"exact": "1"}, "mean_length": {"exact": "3"}, "basis": "search"}));
    odds("--steps 2").has(json!({"chance": {"exact": "1/2"}, "mean": {"exact": "5/2"}}));
    odds("--long-run").has(json!({"mean": {"exact": "3"}}));
    let sampled = odds("--samples 2000").has(json!({"basis": "sample"})).json();
    let [low, high] = ["low", "high"].map(|end| sampled["mean_length"][end].as_f64().unwrap());
    assert!(low < 3.0 && 3.0 < high && high - low < 0.3, "{sampled}");
    outwit("odds chutes --nodes 30 --json")
        .has(json!({"basis": "bound", "mean_length": {"high": null}}));
    outwit("odds chutes --long-run --nodes 30").exits(3).says("--samples 100000");
    outwit("odds chutes --long-run --steps 3").exits(2);
    outwit("trace chutes").exits(0).says("it ends after");
}
