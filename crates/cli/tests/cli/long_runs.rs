//! Checkpoints and shards.

use std::path::PathBuf;

use crate::{Desk, outwit, wait_until};

fn checkpoints(desk: &Desk) -> Vec<PathBuf> {
    let files =
        std::fs::read_dir(desk.path("saved")).into_iter().flatten().map(|it| it.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "checkpoint")).collect()
}

#[test]
fn a_killed_run_goes_on_to_the_same_answer() {
    for question in [
        "census spinpossible",
        "census sliding",
        "count pebbles steps=King rows=10 cols=10",
        "sweep count pebbles rows,cols=1..=9 steps=King",
    ] {
        let (desk, command) = (Desk::new(), format!("{question} --checkpoint saved"));
        let mut child = desk.command(&command).spawn().unwrap();
        wait_until(|| !checkpoints(&desk).is_empty());
        child.kill().and_then(|()| child.wait()).unwrap();
        let resumed = desk.run(&format!("{command} -v")).exits(0).says("resumed from a checkpoint");
        assert_eq!(resumed.stdout, outwit(question).stdout);
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused() {
    let (desk, command) = (Desk::new(), "census sliding rows=2 --checkpoint saved");
    desk.run(command).exits(0);
    desk.run("census sliding rows=2 cols=2 --checkpoint saved")
        .exits(2)
        .says("belongs to another question");
    let (path, whole) =
        checkpoints(&desk).pop().map(|path| (path.clone(), std::fs::read(path).unwrap())).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 20] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() - 1], &whole[..10], &[]] {
        std::fs::write(&path, damaged).unwrap();
        desk.run(command).exits(2).says("damaged");
    }
}

fn shard(desk: &Desk, question: &str, number: usize, name: &str) {
    desk.write(name, desk.run(&format!("{question} --shard {number}/3")).exits(0).stdout);
}

#[test]
fn merged_shards_give_the_answer_of_one_run() {
    for question in [
        "count pebbles rows=20 cols=20",
        "count spinpossible board='2 1'",
        "sweep solve barman glasses=1..=8",
    ] {
        let desk = Desk::new();
        ["a", "b", "c"]
            .iter()
            .zip(1..)
            .for_each(|(name, number)| shard(&desk, question, number, name));
        assert_eq!(
            desk.run("merge c a b --json").exits(0).stdout,
            outwit(&format!("{question} --json")).stdout
        );
    }
}

#[test]
fn merge_refuses_a_missing_repeated_foreign_or_damaged_shard() {
    let (desk, question) = (Desk::new(), "count pebbles rows=20 cols=20");
    shard(&desk, question, 1, "a");
    shard(&desk, question, 2, "b");
    shard(&desk, "count pebbles rows=20 cols=22", 3, "other");
    desk.write("edited", desk.read("b").replace("\"shard\":2", "\"shard\":3"));
    desk.write("cut", &desk.read("b")[..50]);
    for (files, words) in [
        ("a b", "missing: 3/3"),
        ("a b b", "repeated"),
        ("a b other", "foreign"),
        ("a b edited", "damaged"),
        ("a b cut", "not a whole shard"),
    ] {
        desk.run(&format!("merge {files}")).exits(2).says(words);
    }
}

#[test]
fn a_sweep_is_tied_to_what_its_strategy_file_holds() {
    let (desk, sweep) =
        (Desk::new(), "sweep verify barman glasses=2..=2 --strategy-file s.ron --checkpoint saved");
    desk.write("s.ron", r#"Sequence(["11", "10", "11"])"#);
    desk.run(sweep).exits(0);
    desk.write("s.ron", r#"Sequence(["11"])"#);
    desk.run(sweep).exits(2).says("another question");
}

#[test]
fn work_saved_with_other_nodes_is_refused_unless_forced() {
    let (desk, sweep) = (Desk::new(), "sweep solve nim heaps=[1],[2],[3]");
    desk.run(&format!("{sweep} --checkpoint saved --nodes 10")).exits(0);
    let again = format!("{sweep} --checkpoint saved -v");
    desk.run(&again).exits(2).says("`--nodes` changed");
    desk.run(&format!("{again} --force")).exits(0).says("resumed from a checkpoint");

    shard(&desk, sweep, 1, "a");
    shard(&desk, sweep, 2, "b");
    shard(&desk, &format!("{sweep} --nodes 10"), 3, "c");
    desk.run("merge a b c").exits(2).says("`--nodes` changed between a and it");
    desk.run("merge a b c --force").exits(0);
}

#[cfg(unix)]
#[test]
fn a_sweep_is_tied_to_its_program_and_to_what_that_includes() {
    let desk = Desk::new();
    let sweep = "sweep trace nim heaps=[1] --program 'sh bot.sh' --checkpoint saved -v";
    desk.write("bot.sh", ". ./helper.sh\nwhile read seen; do play; done\n");
    desk.write("helper.sh", "play() { echo 1 from heap 1; }\n");
    desk.run(sweep).exits(0);
    desk.write("unrelated.sh", "");
    desk.run(sweep).exits(0).says("resumed from a checkpoint");
    desk.write("helper.sh", "play() { echo 2 from heap 1; }\n");
    desk.run(sweep).exits(2).says("helper.sh changed");
}

#[test]
fn the_origin_of_a_linked_puzzle_follows_its_source() {
    use outwit_registry::host::{Entry, Registration, inventory};
    let nim = || {
        let mut entries = inventory::iter::<Registration>().map(|it| (it.0)());
        entries.find(|entry| entry.name == "nim").unwrap()
    };
    let origin = |entry: &Entry| outwit_runner::origin_of(entry, &[]);
    let linked = crate::registry();
    let named = |name| linked.entries().find(|entry| entry.name == name).unwrap();
    let built_from = |name| origin(&Entry { source_digest: named(name).source_digest, ..nim() });
    let saved = origin(named("nim"));
    assert_eq!(saved.difference(&built_from("nim")), None);
    assert!(saved.difference(&built_from("hanoi")).unwrap().contains("source"));
    assert_eq!(
        saved.difference(&origin(&Entry { source_digest: None, ..nim() })),
        Some("the rules")
    );
}
