//! `cargo xtask new-puzzle`: writes a working puzzle crate and links it into the catalog.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};

use crate::shelf;
use crate::workspace::Workspace;

#[derive(Args)]
pub(crate) struct NewPuzzle {
    /// Its name: lower-case words joined by hyphens
    pub(crate) name: String,
    /// Which trait its rules implement
    #[arg(long, default_value = "duel")]
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Kind {
    /// One player, nothing hidden
    Solitaire,
    /// Two players in turn, nothing hidden
    Duel,
    /// Find a secret by asking
    Deduction,
    /// Dice or cards, alone or against an opponent
    Gamble,
    /// A player against an adversary who knows more
    Hidden,
    /// Play for a score, with any number of players
    Contest,
    /// Chance alone
    Process,
    /// Things to place, under conditions
    Arrangement,
}

/// The files under `templates/` that a kind is made of: its source, and each scenario that is
/// named with its snapshot.
macro_rules! templates {
    ($kind:literal: $($scenario:literal),+) => {
        &[
            ("puzzles/@NAME@/Cargo.toml", include_str!("../templates/Cargo.toml.in")),
            ("puzzles/@NAME@/src/lib.rs", include_str!(concat!("../templates/", $kind, "/lib.rs.in"))),
            $(
                (
                    concat!("fixtures/@NAME@/", $scenario, ".ron"),
                    include_str!(concat!("../templates/", $kind, "/", $scenario, ".ron.in")),
                ),
                (
                    concat!("fixtures/@NAME@/", $scenario, ".snap"),
                    include_str!(concat!("../templates/", $kind, "/", $scenario, ".snap.in")),
                ),
            )+
        ]
    };
}

impl Kind {
    /// The path and the text of each file.
    fn templates(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Solitaire => templates!("solitaire": "strategy"),
            Self::Duel => templates!("duel": "strategy"),
            Self::Deduction => templates!("deduction": "strategy"),
            Self::Gamble => templates!("gamble": "strategy"),
            Self::Hidden => templates!("hidden": "strategy", "adversary"),
            Self::Contest => templates!("contest": "answer"),
            Self::Process => templates!("process": "answer"),
            Self::Arrangement => templates!("arrangement": "answer"),
        }
    }
}

impl NewPuzzle {
    pub(crate) fn run(&self, workspace: &Workspace) -> Result<()> {
        let (name, root) = (&self.name, &workspace.root);
        check_name(name, root)?;
        let files = self.files(root)?;
        let folders = ["puzzles", "fixtures"].map(|folder| root.join(folder).join(name));
        let edited = files.iter().map(|(path, _)| path.clone()).chain([root.join("Cargo.lock")]);
        let originals: Vec<_> =
            edited.filter_map(|path| Some((fs::read(&path).ok()?, path))).collect();
        if let Err(error) = write_all(&files).and_then(|()| shelf::update_lock(workspace)) {
            folders.iter().for_each(|folder| _ = fs::remove_dir_all(folder));
            originals.iter().for_each(|(bytes, path)| _ = fs::write(path, bytes));
            return Err(error.context("nothing was changed"));
        }
        println!(
            "Wrote puzzles/{name}/src/lib.rs and the scenarios in fixtures/{name}. Next:\n\n    \
             cargo xtask ask solve {name}\n    cargo xtask run-all {name}"
        );
        Ok(())
    }

    /// Every file to write, with its new text.
    fn files(&self, root: &Path) -> Result<Vec<(PathBuf, String)>> {
        let named = |text: &str| text.replace("@NAME@", &self.name);
        let new =
            self.kind.templates().iter().map(|(path, text)| (root.join(named(path)), named(text)));
        Ok(new.chain(shelf::lists_with(root, &self.name)?).collect())
    }
}

fn check_name(name: &str, root: &Path) -> Result<()> {
    const LONGEST: usize = 32;
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'))
    };
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.split('-').all(is_word)
            && name.len() <= LONGEST,
        "`{name}` is no good as a name: begin with a letter, and use up to {LONGEST} lower-case \
         letters, digits and single hyphens, as in `my-nim`"
    );
    ensure!(
        !["fixtures", "workbench"].contains(&name),
        "the name `{name}` is taken by the package `outwit-{name}`"
    );
    // The command line reads names with or without their hyphens.
    let bare = |name: &str| name.replace('-', "");
    for folder in ["puzzles", "crates", "fixtures"] {
        for entry in fs::read_dir(root.join(folder))? {
            let taken = entry?.file_name().to_string_lossy().into_owned();
            if bare(&taken) == bare(name) {
                bail!("the name `{name}` is taken by {folder}/{taken}");
            }
        }
    }
    Ok(())
}

fn write_all(files: &[(PathBuf, String)]) -> Result<()> {
    files.iter().try_for_each(|(path, text)| {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn root() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
    }

    #[test]
    fn bad_and_taken_names_are_refused() {
        for name in
            ["", "Nim", "9lives", "a--b", "a-", "../x", "a b", "é", "barman", "bar-man", "core"]
        {
            assert!(check_name(name, &root()).is_err(), "{name}");
        }
        assert!(check_name("a-name-2-spare", &root()).is_ok());
    }
}
