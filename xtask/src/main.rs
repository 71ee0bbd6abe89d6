//! `cargo xtask`: the workspace's own commands. It depends on no crate of the workspace, so it
//! still runs when they do not compile.

mod daily;
mod install;
mod new_puzzle;
mod scaffold_check;
mod shelf;
mod site;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::workspace::Workspace;

/// Outwit's development tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every scenario under fixtures/, and check its expectations and its snapshot
    RunAll(daily::RunAll),
    /// Accept or reject the snapshots that are new or changed
    Review(daily::Review),
    /// Run a command of `outwit`, as in `ask solve nim`, and build only the puzzle that it names
    #[command(disable_help_flag = true)]
    Ask {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Write a small working puzzle crate, with a strategy and a scenario
    NewPuzzle(new_puzzle::NewPuzzle),
    /// Take a puzzle's crate and its scenarios out of the workspace
    RemovePuzzle {
        /// Its folder under puzzles/
        name: String,
    },
    /// Write the page as files that need no server, with the puzzles in WebAssembly
    Site(site::Site),
    /// Run every check, as .ci/run does
    Ci,
    /// Generate each kind of puzzle in a copy of the workspace, and run it
    CheckNewPuzzle,
    /// Package the crates, install the binary from git, and use it outside the checkout
    CheckInstall,
    /// Build and run a program that was written against release 0.1
    CheckReleased,
    /// Measure Outwit beside its peers (see `cargo xtask bench --help`)
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    match task {
        Task::RunAll(run_all) => return run_all.run(&workspace),
        Task::Review(review) => return review.run(&workspace),
        Task::Ask { args } => return daily::ask(&workspace, &args),
        Task::RemovePuzzle { name } => shelf::remove(&workspace, &name)?,
        Task::NewPuzzle(new_puzzle) => new_puzzle.run(&workspace)?,
        Task::Site(site) => site.run(&workspace)?,
        Task::Ci => workspace.ci()?,
        Task::CheckNewPuzzle => scaffold_check::check(&workspace)?,
        Task::CheckInstall => install::check(&workspace)?,
        Task::CheckReleased => install::check_released(&workspace)?,
        Task::Bench { args } => workspace.bench(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}
