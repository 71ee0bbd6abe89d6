//! The commands, JSON fields and exit codes that scripts are written against.

use serde_json::json;

use crate::outwit;

#[test]
fn solve_gives_the_outcome_the_length_and_a_line() {
    let params =
        json!({"glasses": 4, "sight": "Count", "first_look": true, "tray": "Rotating", "faces": 2});
    let expected = json!({"version": 1, "puzzle": "barman", "params": params, "basis": "search", "outcome": "win", "length": 5});
    let answer = outwit("solve barman sight=Count --json").exits(0).has(expected).json();
    assert_eq!(answer["line"].as_array().unwrap().len(), 5);
    outwit("solve barman glasses=6 --json")
        .exits(0)
        .has(json!({"outcome": "loss", "length": null}));
    outwit("solve tic-tac-toe --json").exits(0).has(json!({"outcome": "draw", "length": null}));
}

#[test]
fn a_duel_has_winning_moves_and_two_sides() {
    outwit("solve calculator")
        .says("The first player wins in 6 presses, opening 9; 3 also wins, in 12.\n");
    outwit("solve calculator --json").has(json!({"winning_moves": ["3", "9"], "length": 6}));
    let second = outwit("solve calculator --side second --json")
        .has(json!({"outcome": "loss", "length": 6}))
        .json();
    assert_eq!(second["line"][0], json!({"move": null, "reply": "9"}));
}

#[test]
fn big_numbers_are_strings() {
    outwit("count pebbles rows=2 cols=2 --json").has(json!({"count": "4"}));
    let length = u64::MAX.to_string();
    outwit("solve barman glasses=64 sight=Blind --json")
        .has(json!({"length": length, "line_complete": false, "basis": "theorem"}));
    assert_eq!(
        outwit("solve calculator limit=1e18 --json").json()["params"]["limit"],
        "1000000000000000000"
    );
}

#[test]
fn a_census_has_its_histogram() {
    let fields = json!({"histogram": [1, 3, 3, 1], "states": 8, "diameter": 3, "hardest": ["2 1"]});
    outwit("census spinpossible rows=1 cols=2 --json").exits(0).has(fields);
}

#[test]
fn a_refuted_strategy_exits_1_and_its_replay_fails_the_same_way() {
    for (args, failure) in [
        ("barman glasses=3 --strategy flip-wrong", "loop"),
        ("barman sight=Blind --strategy sierpinski-reversed", "gave_up"),
        ("barman --strategy flip-wrong --max-rounds 3", "too_long"),
        ("calculator --strategy complement", "illegal_move"),
        ("calculator pressed=[7] --strategy complement --side first", "illegal_move"),
        ("nim --strategy xor", "loss"),
        ("tic-tac-toe --strategy optimal", "draw"),
    ] {
        let verdict = outwit(&format!("verify {args} --json"))
            .exits(1)
            .has(json!({"holds": false, "failure": failure}))
            .json();
        let replay = verdict["replay"].as_str().unwrap().strip_prefix("outwit ").unwrap();
        let same = json!({"failure": failure, "start": verdict["start"], "line": verdict["line"]});
        outwit(&format!("{replay} --json")).exits(0).has(same);
    }
}

#[test]
fn max_rounds_asks_within_so_many() {
    for engine in ["", "--engine generic"] {
        outwit(&format!("solve barman --max-rounds 4 --json {engine}"))
            .has(json!({"outcome": "win"}));
        outwit(&format!("solve barman --max-rounds 3 --json {engine}"))
            .has(json!({"outcome": "loss", "length": null}));
        outwit(&format!("count spinpossible board='2 1' --max-rounds 2 --json {engine}"))
            .has(json!({"count": "0"}));
    }
    outwit("verify barman --strategy flip-wrong --max-rounds 4").exits(0);
    outwit("solve calculator --max-rounds 6 --json").has(json!({"winning_moves": ["9"]}));
}

#[test]
fn a_start_is_solved_only_where_it_is_shown() {
    outwit("solve barman --start 1010 --json").has(json!({"length": 2, "start": "1010"}));
    outwit("solve barman sight=Blind --start 1010").exits(2).says("only where the player sees all");
    outwit("verify barman sight=Blind --start 1111 --strategy sierpinski --json")
        .has(json!({"length": 1}));
}

#[test]
fn threads_never_change_the_output() {
    for args in [
        "census sliding rows=2 cols=4",
        "census spinpossible rows=2 cols=3 --engine generic",
        "count pebbles steps=King rows=8 cols=8",
    ] {
        let on = |threads| outwit(&format!("{args} --threads {threads}")).exits(0).stdout;
        assert_eq!(on(1), on(3));
    }
}

#[test]
fn a_seed_fixes_a_random_game() {
    let game = |seed| {
        outwit(&format!("trace barman --strategy random --adversary random --seed {seed} --json"))
            .json()
    };
    assert_eq!((game(1), &game(1)["basis"]), (game(1), &json!("sample")));
    assert_ne!(game(1)["line"], game(2)["line"]);
}

#[test]
fn logs_go_to_stderr_and_only_when_asked() {
    assert_eq!(outwit("solve nim --json").stderr, "");
    let verbose = outwit("solve nim --json -v").has(json!({"outcome": "loss"}));
    assert!(verbose.stderr.contains("list positions"), "{}", verbose.stderr);
}

#[test]
fn every_example_that_describe_offers_runs() {
    for line in outwit("list --json").exits(0).stdout.lines() {
        let puzzle: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = outwit(&format!("describe {}", puzzle["puzzle"])).exits(0).stdout;
        for example in puzzle["examples"].as_array().unwrap().iter().map(|it| it.as_str().unwrap())
        {
            let output = outwit(example.strip_prefix("outwit ").unwrap());
            assert!(text.contains(example) && output.code <= 1, "{example}: {output:?}");
        }
    }
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish"] {
        outwit(&format!("completions {shell}")).exits(0).says("max-rounds");
    }
}

#[test]
fn a_start_that_the_first_view_gives_away_is_solved_and_proved() {
    let desk = crate::Desk::new();
    for sight in ["sight=Count", "glasses=2 sight=Parity"] {
        let start = if sight == "sight=Count" { "1111" } else { "11" };
        let solve = format!("solve barman {sight} --start {start} --json --proof p.ron");
        desk.run(&solve).exits(0).has(json!({"length": 1, "start": start}));
        desk.run("check p.ron").exits(0).says("exactly 1 round");
    }
}

#[test]
fn a_limit_between_two_bounds_is_unsettled_and_one_below_is_too_long() {
    let within = |most, flags| {
        outwit(&format!(
            "solve spinpossible board='-13 5 8 -3/-4 -6 -2 -16/-14 -9 -15 -11/-1 -10 -7 12' --json --max-rounds {most} {flags}"
        ))
    };
    within(10, "--nodes 0")
        .exits(0)
        .has(json!({"outcome": null, "basis": "bound"}))
        .says("not settled");
    within(40, "--nodes 0").has(json!({"outcome": "win"}));
    for flags in ["--nodes 0", "--engine generic"] {
        within(1, flags).has(json!({"outcome": "loss", "failure": "too_long"}));
    }
    assert!(
        outwit("solve pebbles rows=1 cols=3 --max-rounds 9 --engine generic --json")
            .json()
            .get("failure")
            .is_none()
    );
}
