//! What `run` says of a change, `review`, and the snapshots of earlier releases.

use crate::Desk;

fn hanoi(discs: u8, rest: &str) -> String {
    format!(r#"(puzzle: "hanoi", params: (discs: {discs}), ask: Solve, {rest})"#)
}

fn accepted(scenarios: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    scenarios.iter().for_each(|(name, text)| desk.write(name, text));
    desk.run("run . --snapshots").exits(1);
    desk.run("review . --accept").exits(0);
    desk
}

#[test]
fn a_quiet_run_ends_with_each_failure_and_a_command_that_runs() {
    let desk = accepted(&[("good.ron", &hanoi(2, "")), ("my game.ron", &hanoi(3, ""))]);
    assert_eq!(desk.run("run . -q").exits(0).stdout.lines().count(), 1);
    desk.write("my game.ron", hanoi(4, ""));
    let printed = desk.run("run . -q").exits(1).says("The play first differs at round 1:").stdout;
    assert!(!printed.contains("good.ron") && printed.lines().count() < 24, "{printed}");
    let (_, next) =
        printed.split_once("my game.ron: its snapshot differs\n     next: outwit ").unwrap();
    desk.feed(next, "d\na\n").exits(0).says("@@").says("1 reviewed, 0 waiting");
    desk.run("run . --snapshots").exits(0);
}

#[test]
fn a_broken_expect_is_shown_and_not_accepted_in_bulk() {
    let expect = "expect: (length: 7)";
    let desk = accepted(&[("a.ron", &hanoi(3, expect)), ("b.ron", &hanoi(3, ""))]);
    let before = desk.read("a.snap");
    desk.write("a.ron", hanoi(2, expect));
    desk.write("b.ron", hanoi(2, ""));
    desk.run("run .").exits(1).says("To review all 2 snapshots: outwit review .");
    desk.run("review . --accept").exits(1).says("held back ./a.snap").says("accepted ./b.snap");
    desk.feed("review .", "").exits(0).says("is broken: expected `length` to be 7, but it is 3");
    assert_eq!(desk.read("a.snap"), before);
    desk.run("review . --reject").exits(0);
    assert!(!desk.path("a.snap.new").exists());
}

#[test]
fn orphans_are_deleted_only_on_request() {
    let desk = accepted(&[("a.ron", &hanoi(1, "")), ("b.ron", &hanoi(1, ""))]);
    ["a.ron", "b.ron"].iter().for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    desk.write("theirs.snap", "---\nsource: src/lib.rs\n---\n");
    desk.run("review . --accept").exits(0).says("0 reviewed, 3 waiting");
    desk.feed("review .", "d\ns\n").says("deleted ./a.snap");
    desk.run("review . --delete-orphans").says("deleted ./b.snap");
    assert!(desk.path("theirs.snap").exists() && !desk.path("a.snap").exists());
}

#[test]
fn a_long_play_keeps_every_move_and_a_change_in_its_middle_is_found() {
    let desk = accepted(&[("x.ron", &hanoi(7, ""))]);
    let (snapshot, answer) = (desk.read("x.snap"), desk.run("run x.ron --json").json());
    let svg = desk.run("solve hanoi discs=7 --svg /dev/stdout").stdout;
    for round in 9..=123 {
        let listed = format!(" {round}: {}", answer["line"][round - 1]["move"].as_str().unwrap());
        assert!(snapshot.contains(&listed), "{listed} is not in {snapshot}");
        assert!(svg.contains(&format!("{round}:")), "round {round} is not in the picture");
    }
    desk.write("x.snap", snapshot.replace(" 70: ", " 70: not "));
    desk.run("run .").exits(1).says("first differs at round 70:").says("accepted: 67: ");
}

/// Each is a scenario, and its snapshot as release 0.1 wrote it.
#[test]
fn snapshots_in_former_words_match_only_where_the_answer_does() {
    let samples = crate::repository().join("crates/cli/tests/former");
    for (name, right, wrong) in
        [("long", "play: ", "play: 1"), ("seats", "second player wins", "first player wins")]
    {
        let (desk, file) = (Desk::new(), samples.join(name));
        let read = |extension| std::fs::read_to_string(file.with_extension(extension)).unwrap();
        desk.write("x.ron", read("ron"));
        desk.write("x.snap", read("snap"));
        desk.run("run . --snapshots").exits(0);
        assert!(read("snap").contains(right));
        desk.write("x.snap", read("snap").replace(right, wrong));
        desk.run("run . --snapshots").exits(1);
    }
}
