//! Wordle, a fixed opening, and the strategy that a stopped deduction gives.

use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::{Desk, outwit};

/// Wordle's rule as it is usually told.
fn colours(secret: &str, guess: &str) -> String {
    let pairs = || secret.chars().zip(guess.chars());
    let mut spare = pairs().filter(|(one, other)| one != other).map(|it| it.0).collect_vec();
    let colour = |(own, letter)| match spare.iter().position(|&it| it == letter) {
        _ if own == letter => 'G',
        Some(place) => (spare.remove(place), 'Y').1,
        None => '-',
    };
    pairs().map(colour).collect()
}

#[test]
fn a_letter_counts_only_as_often_as_the_word_has_it() {
    let words = ["abbey", "babes", "kebab", "eerie", "geese"];
    for (secret, guess) in iproduct!(words, words).filter(|(one, other)| one != other) {
        let lists = format!("wordle secrets={}", words.join(","));
        let strategy = format!("'Sequence([\"{guess}\", \"{secret}\"])'");
        outwit(&format!("trace {lists} --start {secret} --strategy {strategy}"))
            .says(&format!("sees {}\n", colours(secret, guess)));
    }
}

#[test]
fn lists_and_colours_are_read_as_people_write_them() {
    let desk = Desk::new();
    desk.write("words.txt", "\u{feff}BATCH\r\ncatch\r\n\r\nhatch\r\ncatch\r\nmatch \r\n");
    desk.run("solve wordle secrets=@words.txt --json").has(json!({"length": 4}));
    desk.run("solve wordle secrets=@words.txt guesses=chomb --json").has(json!({"length": 2}));
    for seen in ["-GGGG", "bgggg", "02222", "⬛🟩🟩🟩🟩"] {
        let hint = format!("hint wordle secrets=@words.txt --after 'BATCH -> {seen}'");
        desk.run(&hint).exits(0).says("wins in 3 guesses");
    }
    desk.write("empty.txt", "\n");
    desk.run("solve wordle secrets=@empty.txt").exits(2).says("this file is empty");
    outwit("solve wordle secrets=cat,dog guesses=goat").exits(2).says("`goat` does not have 3");
    outwit("odds wordle --opening stray").exits(2).says("it is not in the lists");
}

#[test]
fn an_opening_is_fixed_in_any_kind() {
    let mean = |exact| json!({"mean_length": {"exact": exact}});
    // Koyama and Lai's totals are 5625 after 1123, and 5702 after 1122.
    outwit("odds mastermind --opening 1123 --json").has(mean("625/144"));
    outwit("odds mastermind --opening 1122 --json").has(mean("2851/648"));
    // With one of two counters taken, the other player must take the last.
    let chance = |exact| json!({"chance": {"exact": exact}});
    outwit("odds nim heaps=2 --opening '1 from heap 1' --json").has(chance("0"));
    outwit("odds nim heaps=2 --opening '2 from heap 1' --json").has(chance("1"));
    outwit("odds truel --start 'Cy Ann Bob' --seat 2 --opening wide --json")
        .has(json!({"score": {"exact": "1/2"}}));
    outwit("odds pig goal=10 --opening roll --json")
        .has(json!({"payoff": {"exact": "7776/10961"}}));
    outwit("odds mastermind --opening 1122 --strategy knuth").exits(2).says("of its own");
}

#[test]
fn a_stopped_search_gives_a_strategy_that_does_what_it_says() {
    let (desk, puzzle) = (Desk::new(), "mastermind pegs=3 colours=10");
    // However slow the machine, some budget is enough for the first strategy and not for the proof.
    let stopped = (0..12).map(|doubling| format!("--timeout {}", 0.02 * f64::from(1 << doubling)));
    let stopped =
        stopped.map(|timeout| desk.run(&format!("odds {puzzle} {timeout} --json")).exits(3));
    let answer = stopped.map(|it| it.json()).find(|it| it["strategy"].is_string()).unwrap();
    assert!(answer["mean_length"]["low"].as_f64() < answer["mean_length"]["high"].as_f64());
    assert_eq!([&answer["basis"], &answer["stopped"]], ["bound", "time"]);
    desk.write("best.ron", answer["strategy"].as_str().unwrap());
    desk.run(&format!("odds {puzzle} --strategy-file best.ron --json"))
        .has(json!({"chance": {"exact": "1"}, "mean_length": answer["strategy_mean"]}));
    desk.run(&format!("explain {puzzle} --strategy-file best.ron"))
        .exits(0)
        .says("wins in at most");
}

#[test]
fn the_strategy_with_the_least_mean_can_be_saved() {
    let desk = Desk::new();
    desk.write("best.ron", desk.run("odds coins coins=4 --format ron").exits(0).stdout);
    let best = desk.run("odds coins coins=4 --json").json();
    desk.run("odds coins coins=4 --strategy-file best.ron --json")
        .has(json!({"mean_length": best["mean_length"]}));
}
