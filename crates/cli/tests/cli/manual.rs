//! The manual's `console` blocks run as shown, and its links lead somewhere.
//!
//! The lines after a command are how its output begins. A `…` stands for the rest of a line, or on
//! its own for any lines.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Desk, OUTWIT, repository};

fn pages() -> Vec<PathBuf> {
    let listed = ["", "docs", "docs/puzzles", "seeds"]
        .map(|it| std::fs::read_dir(repository().join(it)).unwrap());
    let files = listed.into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

fn begins_as(output: &[&str], shown: &[&str]) -> bool {
    match (shown, output) {
        ([], _) => true,
        (["…", rest @ ..], _) => {
            (0..=output.len()).any(|skipped| begins_as(&output[skipped..], rest))
        }
        ([line, rest @ ..], [first, others @ ..]) => {
            line.strip_suffix('…').map_or(line == first, |start| first.starts_with(start))
                && begins_as(others, rest)
        }
        _ => false,
    }
}

fn run_page(page: &Path) -> usize {
    let (text, desk) = (std::fs::read_to_string(page).unwrap(), Desk::new());
    for folder in ["docs", "fixtures"] {
        std::os::unix::fs::symlink(repository().join(folder), desk.path(folder)).unwrap();
    }
    let path = format!(
        "{}:{}",
        Path::new(OUTWIT).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let has_python = Command::new("python3").arg("--version").output().is_ok();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let run = |example: &str| {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(&desk.0)
            .env("PATH", &path);
        let done = shell.env_remove("RUST_LOG").output().unwrap();
        let output = String::from_utf8_lossy(&done.stdout);
        let lines = |text| str::lines(text).collect::<Vec<_>>();
        let is_as_shown = begins_as(&lines(&output), &lines(shown.trim_end()))
            && (done.status.success() || !shown.is_empty());
        assert!(is_as_shown, "{}: `{command}` printed:\n{output}", page.display());
    };
    examples.filter(|example| has_python || !example.contains("python3")).map(run).count()
}

#[test]
fn commands_print_what_is_shown() {
    let commands: usize = std::thread::scope(|scope| {
        let runs: Vec<_> =
            pages().into_iter().map(|page| scope.spawn(move || run_page(&page))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).sum()
    });
    assert!(commands > 40, "only {commands} commands were found");
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}
