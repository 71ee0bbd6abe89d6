//! Time, memory, Ctrl-C and closed pipes.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{Desk, finish, outwit};

/// A question for each engine that no machine finishes soon.
const ENDLESS: [&str; 9] = [
    "census spinpossible --engine generic",
    "census sliding rows=3 cols=4",
    "solve spinpossible rows=4 cols=4 --engine generic",
    "solve calculator limit=1e18 --engine generic",
    "solve barman glasses=16 sight=Count --engine generic",
    "verify barman glasses=32 sight=Blind --strategy sierpinski --engine generic",
    "count pebbles steps=King rows=30 cols=30 --engine generic",
    "count pebbles steps=King rows=13 cols=13",
    "census spinpossible rows=2 cols=5",
];

#[test]
fn every_engine_stops_at_its_time() {
    for question in ENDLESS {
        let answer = outwit(&format!("{question} --timeout 0.2 --json")).exits(3).json();
        assert!(answer["stopped"].is_string(), "{answer}");
    }
}

#[test]
fn every_engine_stops_at_its_memory() {
    for question in ENDLESS {
        let answer = outwit(&format!("{question} --memory 20M --json")).exits(3).json();
        assert!(answer["stopped"] == "memory" || answer["stopped"] == "too_large", "{answer}");
    }
}

#[test]
fn what_is_known_so_far_is_printed() {
    outwit(&format!("{} --memory 50M", ENDLESS[3]))
        .exits(3)
        .says("Known so far:\n    There are at least");
}

#[test]
fn a_job_of_known_size_is_refused_with_what_it_needs() {
    for question in [
        "census spinpossible rows=4 cols=4",
        "count pebbles steps=King rows=40 cols=40",
        "solve sliding rows=4 cols=4",
    ] {
        outwit(&format!("{question} --json"))
            .exits(3)
            .has(json!({"stopped": "too_large"}))
            .says("would need");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_and_exits_130() {
    let mut child =
        Desk::new().command(&format!("{} -v", ENDLESS[0])).current_dir(".").spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("depth=2")));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    finish(child).exits(130).says("interrupted").says("The histogram begins");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let mut child = desk.command("sweep solve calculator limit=1..=100000 --json").spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    assert_eq!(finish(child).exits(0).stderr, "");
}

#[test]
fn a_stopped_hint_is_json_too() {
    outwit("hint barman glasses=16 sight=Count --seen 8 --timeout 0.1 --json")
        .exits(3)
        .has(json!({"stopped": "time"}));
}
