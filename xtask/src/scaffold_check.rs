//! `cargo xtask check-new-puzzle`: what `new-puzzle` writes, and the tutorial, work with no edit.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::new_puzzle::{Kind, NewPuzzle};
use crate::shelf;
use crate::workspace::{Workspace, succeed};

const FORMAT: &str = "fmt --all --check";
/// These name a test, to have the features of `cargo test --workspace`. What that and
/// `cargo clippy --all-targets` have built then serves again.
const CLIPPY: &str = "clippy --workspace --locked --test scenarios -- -D warnings";
const BUILD: &str = "build --workspace --locked --bin outwit --test scenarios";

/// Generates each kind of puzzle, and the tutorial's, in a copy of the workspace, and removes them.
pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let copy = workspace.copy_to(scratch.path())?;
    let name_of = |kind: &Kind| kind.to_possible_value().map(|it| format!("new-{}", it.get_name()));
    let kinds = Kind::value_variants().iter().filter_map(|kind| Some((name_of(kind)?, *kind)));
    let puzzles: Vec<_> = kinds.chain([("my-nim".into(), Kind::Duel)]).collect();
    for (name, kind) in puzzles.iter().cloned() {
        NewPuzzle { name, kind }.run(&copy)?;
    }
    follow_tutorial(&copy.root)?;
    succeed(&mut copy.cargo(FORMAT))?;
    succeed(&mut copy.cargo(CLIPPY))?;
    succeed(&mut copy.cargo(BUILD))?;
    let outwit = |words: &str| {
        let mut outwit = Command::new(copy.target.join("debug/outwit"));
        outwit.current_dir(&copy.root).args(words.split(' '));
        outwit
    };
    // The tutorial's reader now proposes a snapshot, and accepts it.
    let proposed = outwit("run fixtures --snapshots --filter my-nim").status()?;
    ensure!(proposed.code() == Some(1), "a scenario with no snapshot must fail");
    succeed(&mut outwit("review fixtures --accept"))?;
    for (name, _) in &puzzles {
        succeed(outwit("run fixtures --snapshots --cover --quiet --filter").arg(name))?;
        succeed(outwit("conform").arg(name))?;
    }
    succeed(&mut outwit("explain new-hidden"))?;
    puzzles.iter().try_for_each(|(name, _)| shelf::remove(&copy, name))?;
    for file in ["Cargo.lock", "crates/catalog/src/lib.rs", "xtask/workbench/Cargo.toml"] {
        let is_restored = fs::read(copy.root.join(file))? == fs::read(workspace.root.join(file))?;
        ensure!(is_restored, "`remove-puzzle` leaves {file} changed");
    }
    Ok(())
}

/// Puts the tutorial's first program and first scenario in place of the generated ones.
fn follow_tutorial(root: &Path) -> Result<()> {
    let tutorial = fs::read_to_string(root.join("docs/adding-a-puzzle.md"))?;
    let first_block = |language: &str| {
        let rest = tutorial.split_once(&format!("```{language}\n")).map(|(_, rest)| rest);
        rest.and_then(|rest| rest.split("```").next()).context("the tutorial lacks a block")
    };
    fs::write(root.join("puzzles/my-nim/src/lib.rs"), first_block("rust")?)?;
    fs::write(root.join("fixtures/my-nim/strategy.ron"), first_block("ron")?)?;
    Ok(fs::remove_file(root.join("fixtures/my-nim/strategy.snap"))?)
}
