//! The workspace that the tasks act on, and cargo run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// Where cargo builds.
    pub(crate) target: PathBuf,
}

/// Runs a command, which must succeed.
pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

impl Workspace {
    /// Asks cargo at run time: a path compiled in is wrong when checkouts share a target folder.
    pub(crate) fn find() -> Result<Self> {
        let xtask = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root = Path::new(&xtask).parent().context("xtask has no parent")?.into();
        // This program is TARGET/debug/xtask, however the user chose the target folder.
        let program = std::env::current_exe()?;
        Ok(Self {
            root,
            target: program.ancestors().nth(2).context("xtask is not in a target folder")?.into(),
        })
    }

    /// Cargo with these words as arguments, at the workspace's root.
    pub(crate) fn cargo(&self, words: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.current_dir(&self.root).args(words.split_whitespace());
        command.env("CARGO_TARGET_DIR", &self.target);
        command
    }

    pub(crate) fn ci(&self) -> Result<()> {
        succeed(Command::new("bash").arg(self.root.join(".ci/run")))
    }

    pub(crate) fn bench(&self, args: &[String]) -> Result<()> {
        succeed(&mut self.cargo("build --release --package outwit"))?;
        let mut bench = self.cargo("run --release --package outwit-bench --");
        succeed(bench.current_dir(std::env::current_dir()?).args(args))
    }

    /// Copies the files that git does not ignore. They keep their times, and the copy shares this
    /// workspace's target folder, so that only what it changes is compiled again.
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
                fs::copy(&from, &to)?;
                fs::File::options()
                    .write(true)
                    .open(to)?
                    .set_modified(from.metadata()?.modified()?)?;
            }
        }
        Ok(Self { root: folder.into(), target: self.target.clone() })
    }
}
