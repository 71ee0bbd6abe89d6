//! `NAME=@FILE`.

use serde_json::json;

use crate::Desk;

#[test]
fn a_list_is_read_an_item_a_line_however_the_file_was_saved() {
    let desk = Desk::new();
    for text in ["1\n2\n4\n", "\u{feff}1\r\n\r\n 2 \r\n4", "1,\n2,\n4,\n"] {
        desk.write("my heaps.txt", text);
        desk.run("solve nim 'heaps=@my heaps.txt' --json")
            .has(json!({"params": {"heaps": [1, 2, 4]}, "outcome": "win"}));
    }
    desk.write("holes.txt", "1 1\n2, 2\n");
    desk.run("count pebbles rows=2 cols=2 holes=@holes.txt --json")
        .has(json!({"params": {"holes": [[1, 1], [2, 2]]}}));
}

#[test]
fn a_bad_line_is_pointed_at() {
    let desk = Desk::new();
    desk.write("heaps.txt", "1\ntwo\n3\n");
    desk.run("solve nim heaps=@heaps.txt").exits(2).says("heaps.txt:2:1");
    desk.run("solve nim heaps=@gone.txt").exits(2).says("cannot read gone.txt");
}

#[test]
fn a_checkpoint_is_tied_to_what_the_file_holds() {
    let (desk, sweep) = (Desk::new(), "sweep solve nim heaps=@heaps.txt --checkpoint saved");
    desk.write("heaps.txt", "1\n1\n");
    desk.run(sweep).exits(0).says("loss");
    desk.write("heaps.txt", "1\n2\n");
    desk.run(sweep).exits(2).says("another question");
}

#[test]
fn a_scenario_names_no_file() {
    let desk = Desk::new();
    desk.write("heaps.txt", "1\n");
    desk.write("x.ron", r#"(puzzle: "nim", params: (heaps: "@heaps.txt"), ask: Solve)"#);
    desk.run("run x.ron").exits(2);
}

#[test]
fn a_suggested_command_names_the_file() {
    let desk = Desk::new();
    desk.write("my heaps.txt", "1\n1\n");
    let refuted =
        desk.run("verify nim 'heaps=@my heaps.txt' --strategy xor --json").exits(1).json();
    let replay = refuted["replay"].as_str().unwrap();
    assert!(replay.contains("heaps='@my heaps.txt'"), "{replay}");
    desk.run(&format!("{} --json", &replay["outwit ".len()..])).has(json!({"outcome": "loss"}));
}
