//! `cargo xtask ci`: every check, and the two that need a copy of the workspace.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::new_puzzle::{Kind, NewPuzzle};
use crate::workspace::{Workspace, succeed};

const FORMAT: &str = "fmt --all --check";
const CLIPPY: &str = "clippy --workspace --all-targets --locked -- -D warnings";
const RUN_ALL: &str = "run --release --locked --package outwit -- run fixtures --snapshots --cover";

pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    succeed(&mut workspace.cargo(FORMAT))?;
    succeed(&mut workspace.cargo(CLIPPY))?;
    succeed(
        workspace.cargo("doc --workspace --no-deps --locked").env("RUSTDOCFLAGS", "-D warnings"),
    )?;
    succeed(&mut workspace.cargo("test --workspace --locked"))?;
    succeed(&mut workspace.cargo(RUN_ALL))?;
    check_new_puzzles(workspace)?;
    crate::install::check(workspace)
}

/// Generates each kind of puzzle, and the tutorial's, in a copy of the workspace.
pub(crate) fn check_new_puzzles(workspace: &Workspace) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let copy = workspace.copy_to(scratch.path())?;
    let kinds = [
        ("new-solitaire", Kind::Solitaire),
        ("new-duel", Kind::Duel),
        ("new-hidden", Kind::Hidden),
    ];
    for (name, kind) in kinds.into_iter().chain([("my-nim", Kind::Duel)]) {
        NewPuzzle { name: name.into(), kind }.run(&copy)?;
    }
    follow_tutorial(&copy.root)?;
    succeed(&mut copy.cargo(FORMAT))?;
    succeed(&mut copy.cargo(CLIPPY))?;
    // The tutorial's reader now proposes a snapshot, and accepts it.
    let proposed = copy.cargo(RUN_ALL).args(["--filter", "my-nim"]).status()?;
    ensure!(proposed.code() == Some(1), "a scenario with no snapshot must fail");
    crate::review::Review::accepting_all().run(&copy)?;
    succeed(&mut copy.cargo(RUN_ALL))?;
    for (name, _) in kinds {
        succeed(copy.cargo("outwit solve").arg(name))?;
    }
    succeed(&mut copy.cargo("test --locked --package outwit-fixtures --test scenarios"))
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

impl Workspace {
    /// Copies the files that git does not ignore. The copy builds in a folder of its own under
    /// this workspace's, so that a second run need not compile the dependencies again.
    pub(crate) fn copy_to(&self, folder: &Path) -> Result<Self> {
        let mut git = Command::new("git");
        git.current_dir(&self.root).args([
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ]);
        let listed = git.output().context("cannot start git")?;
        ensure!(listed.status.success(), "{} is not a git checkout", self.root.display());
        for file in String::from_utf8(listed.stdout)?.split_terminator('\0') {
            let (from, to) = (self.root.join(file), folder.join(file));
            if from.is_file() {
                to.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(to, fs::read(from)?)?;
            }
        }
        Ok(Self { root: folder.into(), target: self.target.join("copy") })
    }
}
