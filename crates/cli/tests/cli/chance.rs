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
