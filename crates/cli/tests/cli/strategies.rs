//! Strategies written as data, and hints.

use serde_json::json;

use crate::outwit;

fn verify(puzzle: &str, strategy: &str) -> crate::Output {
    outwit(&format!("verify {puzzle} --json --strategy '{strategy}'"))
}

#[test]
fn a_case_that_is_not_covered_gives_up_with_the_play_that_reaches_it() {
    verify("barman glasses=2", r#"Table({"11": "11", "10": "10", "01": "01"})"#)
        .exits(0)
        .has(json!({"length": 2}));
    let fields =
        json!({"failure": "gave_up", "start": "10", "line": [{"move": "10", "reply": "1"}]});
    verify("barman glasses=2 --start 10", r#"Table({"10": "10"})"#)
        .exits(1)
        .has(fields)
        .says("on seeing `11`");
    verify("barman glasses=2 sight=Blind", r#"Sequence(["11", "10"])"#)
        .exits(1)
        .says("its moves have run out");
}

#[test]
fn a_graph_remembers() {
    let graph = r#"Graph([{"*": ("11", 1)}, {"*": ("10", 0)}])"#;
    verify("barman glasses=2 sight=Blind", graph).exits(0).has(json!({"length": 3}));
    verify("barman glasses=2", &graph.replace("1)", "7)")).exits(2).says("goes to node 7");
}

#[test]
fn a_repeated_case_is_refused() {
    verify("barman glasses=2", r#"Table({"11": "11", "11": "10"})"#)
        .exits(2)
        .says("`11` is given twice");
}

#[test]
fn the_second_player_lists_only_their_own_moves() {
    let expected = json!({"failure": "illegal_move", "line": [{"move": null, "reply": "1"}, {"move": "5", "reply": null}]});
    verify("calculator --side second", r#"Sequence(["5"])"#).exits(1).has(expected);
}

#[test]
fn hints_rate_each_move() {
    let hint = outwit("hint calculator --json").exits(0).json();
    let lengths: Vec<_> =
        hint["moves"].as_array().unwrap().iter().map(|it| it["length"].clone()).collect();
    assert_eq!(lengths, [6, 12, 13, 11, 11, 7, 7, 7, 7]);
    outwit("hint calculator --after '3, 9'").says("Best is 6: wins");
    outwit("hint calculator --after 9").says("loses in 5 presses");
    outwit("hint calculator --after '9; 1'").exits(2).says("`1` is illegal here");
    outwit("hint barman sight=Count").exits(2).says("say what was seen");
    outwit("hint barman sight=Count --seen 2 --after '1010 -> 4'")
        .says("Best is 1111: wins in 1 round.");
    let many = outwit("hint barman glasses=12 --start 111111111111 --json")
        .has(json!({"moves_complete": false}))
        .json();
    assert_eq!(many["moves"][0], json!({"move": "111111111111", "outcome": "win", "length": 1}));
}
