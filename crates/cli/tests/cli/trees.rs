//! Follows every branch of a strategy on the page, and plays the move that it offers. Likewise hints.

use serde_json::{Value, json};

use crate::serve::Server;

/// A line of the tree, as the page has it.
struct Line {
    /// The moves that lead here, each with what came of it.
    rounds: Vec<Value>,
    mv: Option<String>,
    /// The step that it goes on with, from 1.
    step: Option<usize>,
    is_last: bool,
    is_draw: bool,
}

fn between(text: &str, before: &str, after: char) -> Option<String> {
    let inside = text.split_once(before)?.1.split_once(after)?.0;
    let entities = [("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    Some(entities.iter().fold(inside.into(), |text, (entity, sign)| text.replace(entity, sign)))
}

/// The lines of each step.
fn steps(html: &str) -> Vec<Vec<Line>> {
    let data = |text: &str, name| serde_json::from_str(&between(text, name, '"')?).ok();
    let arrivals: Value = data(html, "data-arrivals=\"").unwrap_or_default();
    let line = |text: &str| {
        let (mut round, mut rounds): (Value, _) =
            (data(text, "data-round=\"").unwrap(), Vec::new());
        while let Some(from) = round[0].as_u64() {
            rounds.insert(0, json!([round[1], round[2]]));
            round = arrivals[from as usize].clone();
        }
        let step = between(text, "href=\"#step-", '"').map(|it| it.parse().unwrap());
        let goes_on = step.is_some() || text.contains("</summary>") || text.contains("data-after");
        let mv = between(text, "<button class=\"move\" type=\"button\">", '<');
        Line { rounds, mv, step, is_last: !goes_on, is_draw: text.contains(">a draw<") }
    };
    let tree = html.split("</ol>").next().unwrap().split("<li id=\"step-").skip(1);
    tree.map(|step| step.split("<span class=\"line\"").skip(1).map(line).collect()).collect()
}

/// Returns how many moves were played.
fn follow(server: &Server, puzzle: &str, side: Option<&str>) -> usize {
    let (name, params) = puzzle.split_once(' ').unwrap_or((puzzle, ""));
    let params: Vec<_> = params.split_whitespace().collect();
    let mut call = json!({"puzzle": name, "params": params, "side": side});
    let (status, explained) = server.ask("explain", &call);
    assert_eq!(status, 200, "{puzzle}: {explained}");
    call["side"] = explained["side"].as_str().or(side).into();
    let mut play = |line: &Line, mv: &str| {
        (call["along"], call["next"]) = (line.rounds.clone().into(), mv.into());
        let (status, game) = server.ask("game", &call);
        assert_eq!(status, 200, "{call}: {game}");
        assert_ne!(game["outcome"], "loss", "{call}");
        (game["outcome"].clone(), call.to_string())
    };
    let (steps, mut played) = (steps(explained["html"].as_str().unwrap()), 0);
    for line in steps.iter().flatten() {
        let onward = || steps[line.step? - 1][0].mv.as_ref();
        let Some(mv) = line.mv.as_ref().or_else(onward) else { continue };
        let (outcome, call) = play(line, mv);
        if line.is_last {
            assert_eq!(outcome, if line.is_draw { "draw" } else { "win" }, "{call}");
        }
        played += 1;
    }
    played
}

#[test]
fn every_move_of_a_duel_is_legal_and_keeps_the_promise() {
    let server = Server::start("--timeout 900 --think 5");
    for duel in [
        "tic-tac-toe",
        "nim heaps=1,2,4",
        "chomp rows=3 cols=3",
        "domineering rows=3 cols=3",
        "hex size=3",
        "octal heap=7",
        "calculator",
    ] {
        for side in ["first", "second"] {
            assert!(follow(&server, duel, Some(side)) > 1, "{duel} {side}");
        }
    }
}

#[test]
fn every_move_of_a_puzzle_is_legal_and_keeps_the_promise() {
    let server = Server::start("--timeout 900 --think 5");
    for puzzle in [
        "four-glasses",
        "coins",
        "eggs floors=10",
        "mastermind pegs=2 colours=3",
        "barman glasses=4 sight=Count",
        "hanoi discs=3",
        "bridge",
    ] {
        assert!(follow(&server, puzzle, None) > 1, "{puzzle}");
    }
}

/// Plays the first hint for up to so many rounds, and gives the outcome.
fn follow_hints(server: &Server, puzzle: &str, rounds: usize) -> Value {
    let words: Vec<_> = puzzle.split(' ').collect();
    let mut call = json!({"puzzle": words[0], "params": words[1..]});
    let mut game = server.ask("game", &call).1;
    for _ in 0..rounds {
        if !game["outcome"].is_null() {
            break;
        }
        (call["moves"], call["replies"]) = (game["moves"].take(), game["replies"].take());
        call["next"] = Value::Null;
        call["next"] = server.ask("hint", &call).1["hints"][0][0].take();
        assert!(call["next"].is_string(), "{call}");
        let (status, played) = server.ask("game", &call);
        assert_eq!(status, 200, "{call}: {played}");
        game = played;
    }
    game["outcome"].take()
}

#[test]
fn a_hint_on_a_large_board_is_legal() {
    let server = Server::start("--timeout 900 --think 0.5");
    for puzzle in [
        "connect-four rows=7 cols=8",
        "hex size=7",
        "domineering rows=8 cols=8",
        "mastermind pegs=5 colours=8",
        "dots-and-boxes rows=4 cols=4",
        "queens n=12",
    ] {
        assert_eq!(follow_hints(&server, puzzle, 2), Value::Null, "{puzzle}");
    }
}

#[test]
fn following_the_hints_wins() {
    let server = Server::start("--timeout 900 --think 60");
    for (puzzle, rounds) in
        [("eggs floors=100", 15), ("wordle", 4), ("hanoi discs=5", 31), ("queens", 8)]
    {
        assert_eq!(follow_hints(&server, puzzle, rounds), "win", "{puzzle}");
    }
}
