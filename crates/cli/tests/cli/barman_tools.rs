//! The barman's contestant and judge, as real processes joined by pipes.

use std::process::Command;

use serde_json::{Value, json};

use crate::OUTWIT;

/// The judge's exit code and report.
fn judge(options: &[&str], solution: &[&str]) -> (Option<i32>, Value) {
    let mut judge = Command::new(OUTWIT);
    judge.args(["tool", "barman", "judge", "--json"]).args(options).arg("--").args(solution);
    let output = judge.output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn the_judge_accepts_the_contestant() {
    let (code, report) = judge(&[], &[OUTWIT, "tool", "barman", "contestant"]);
    assert_eq!((code, &report["verdict"]), (Some(0), &json!("accepted")));
    assert_eq!(report["exchanges"], json!(vec![13; 100]));
}

#[test]
fn the_judge_rejects_a_program_that_prints_something_else() {
    let (code, report) = judge(&["--cases", "1"], &[OUTWIT, "list"]);
    assert_eq!((code, &report["verdict"]), (Some(1), &json!("wrong answer")));
}

#[test]
fn a_bad_option_or_a_missing_program_is_bad_input() {
    assert_eq!(judge(&["--cases", "101"], &[OUTWIT]).0, Some(2));
    assert_eq!(judge(&[], &["./no-such-solution"]).0, Some(2));
}
