//! The daily loop: `run-all`, `review` and `ask`. Where one puzzle is named, only that is built.

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Args;

use crate::shelf;
use crate::workspace::Workspace;

#[derive(Args)]
pub(crate) struct RunAll {
    /// A puzzle, or only the scenarios whose path holds this text
    filter: Option<String>,
    /// List the scenarios that pass, too
    #[arg(short, long)]
    verbose: bool,
    /// Write a report to this folder
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Replace files there that Outwit did not write
    #[arg(long)]
    force: bool,
}

#[derive(Args)]
pub(crate) struct Review {
    /// A puzzle, or only the snapshots whose path holds this text
    filter: Option<String>,
    /// Accept without asking each one whose scenario meets its `expect`
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject them all without asking
    #[arg(long)]
    reject: bool,
    /// Delete without asking the snapshots that have no scenario
    #[arg(long)]
    delete_orphans: bool,
}

impl RunAll {
    pub(crate) fn run(&self, workspace: &Workspace) -> Result<ExitCode> {
        on_fixtures(workspace, "run", self.filter.as_deref(), |run| {
            run.args(["--snapshots", "--cover"]).args((!self.verbose).then_some("--quiet"));
            if let Some(folder) = &self.html {
                run.arg("--html").arg(std::path::absolute(folder)?);
            }
            run.args(self.force.then_some("--force"));
            Ok(())
        })
    }
}

impl Review {
    pub(crate) fn run(&self, workspace: &Workspace) -> Result<ExitCode> {
        on_fixtures(workspace, "review", self.filter.as_deref(), |review| {
            review.args(self.accept.then_some("--accept")).args(self.reject.then_some("--reject"));
            review.args(self.delete_orphans.then_some("--delete-orphans"));
            Ok(())
        })
    }
}

/// Runs any command of `outwit`.
pub(crate) fn ask(workspace: &Workspace, args: &[String]) -> Result<ExitCode> {
    let puzzle = args.iter().skip(1).find(|word| shelf::has(&workspace.root, word));
    with_outwit(workspace, puzzle.map(String::as_str), |outwit| {
        outwit.args(args);
        Ok(())
    })
}

fn on_fixtures(
    workspace: &Workspace,
    command: &str,
    filter: Option<&str>,
    add_flags: impl FnOnce(&mut Command) -> Result<()>,
) -> Result<ExitCode> {
    let within = filter.map(|text| text.strip_prefix("fixtures/").unwrap_or(text));
    let named = within.map(|text| text.split_once('/').unwrap_or((text, "")));
    let named = named.filter(|(puzzle, _)| shelf::has(&workspace.root, puzzle));
    let own_folder = named.map(|(puzzle, rest)| format!("fixtures/{puzzle}/{rest}"));
    with_outwit(workspace, named.map(|(puzzle, _)| puzzle), |outwit| {
        outwit.current_dir(&workspace.root).args([command, "fixtures"]);
        outwit.args(own_folder.as_deref().or(filter).map(|text| format!("--filter={text}")));
        add_flags(outwit)
    })
}

/// Builds the command line, for one puzzle or for all, and runs it.
fn with_outwit(
    workspace: &Workspace,
    puzzle: Option<&str>,
    add_args: impl FnOnce(&mut Command) -> Result<()>,
) -> Result<ExitCode> {
    // Cargo settles features over the packages that are named, and builds only what the binary
    // needs. Naming `outwit` in both cases lets them share every crate that is built.
    let mut build = workspace.cargo("build --release --package outwit");
    let program = if puzzle.is_some() { "outwit-workbench" } else { "outwit" };
    if let Some(puzzle) = puzzle {
        build.args(["--package", program, "--bin", program, "--features"]);
        build.arg(format!("{program}/outwit-{puzzle}"));
    }
    let mut status = build.status().context("cannot start cargo")?;
    if status.success() {
        let mut outwit = Command::new(workspace.target.join("release").join(program));
        // The commands that it suggests are then ours.
        add_args(outwit.env("OUTWIT_FROM_XTASK", "1"))?;
        status = outwit.status().with_context(|| format!("cannot start {program}"))?;
    }
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
