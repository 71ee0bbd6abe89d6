//! The example has the whole command line, and only its own puzzle.

use std::process::Command;

fn fox(args: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_fox")).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn five_holes_take_six_days() {
    assert!(fox("solve fox").starts_with("The farmer wins in 6 days."));
}

#[test]
fn it_conforms_and_is_the_only_puzzle() {
    assert_eq!(fox("conform"), "fox conforms\n");
}
