//! Runs each contestant as a process of its own, so that its time and memory are its own.

use std::io::Read;
use std::iter::repeat_with;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use wait4::Wait4;

/// Measures Outwit beside its peers. Keep the machine quiet.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", disable_help_subcommand = true)]
pub(crate) struct Bench {
    #[command(subcommand)]
    pub(crate) contestant: Option<crate::generic::Contestant>,
    /// Run only this suite.
    #[arg(value_parser = crate::SUITES.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
    pub(crate) suite: Option<String>,
    /// A twsearch binary to compare with.
    #[arg(long, value_name = "PATH")]
    pub(crate) twsearch: Option<PathBuf>,
    /// A Python that can import Graphillion.
    #[arg(long, value_name = "PATH", default_value = "python3")]
    pub(crate) python: PathBuf,
    /// Also run the cases that take minutes.
    #[arg(long)]
    pub(crate) full: bool,
}

/// What one process cost, and what it printed.
pub(crate) struct Run {
    pub(crate) cpu_seconds: f64,
    pub(crate) wall_seconds: f64,
    pub(crate) peak_mib: f64,
    pub(crate) stdout: String,
}

impl Run {
    /// The first line of the output, as JSON.
    pub(crate) fn json(&self) -> Result<serde_json::Value> {
        Ok(serde_json::from_str(self.stdout.lines().next().unwrap_or_default())?)
    }

    /// Prints what the run cost.
    pub(crate) fn print(&self, label: &str) {
        let Self { cpu_seconds, wall_seconds, peak_mib, .. } = self;
        println!(
            "  {label:<52} {cpu_seconds:>8.3} s CPU {wall_seconds:>8.3} s wall {peak_mib:>7.0} MiB"
        );
    }
}

impl Bench {
    /// Runs the `outwit` built beside this binary, with arguments quoted as for a shell.
    pub(crate) fn outwit(&self, args: &str) -> Result<Run> {
        let binary = format!("outwit{}", std::env::consts::EXE_SUFFIX);
        let mut command = Command::new(std::env::current_exe()?.with_file_name(binary));
        measure(command.args(shlex::split(args).context("unbalanced quotes")?))
    }
}

/// Runs a command to its end. Anything but success is an error.
pub(crate) fn measure(command: &mut Command) -> Result<Run> {
    // On Linux a child's peak memory starts from its parent's, which a long output has raised.
    let _only_on_linux = std::fs::write("/proc/self/clear_refs", "5");
    let began = Instant::now();
    let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot start {command:?}"))?;
    let mut stdout = String::new();
    child.stdout.take().context("stdout is piped")?.read_to_string(&mut stdout)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} ended with {}", ended.status);
    Ok(Run {
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall_seconds: began.elapsed().as_secs_f64(),
        peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        stdout,
    })
}

const REPEATS: usize = 5;

/// The middle one of five runs, for a command short enough to be at the mercy of the machine.
pub(crate) fn median(once: impl FnMut() -> Result<Run>) -> Result<Run> {
    repeat_with(once).take(REPEATS).collect::<Result<_>>().map(middle)
}

/// As [`median`] for two commands, which take turns so that a slow spell falls on both.
pub(crate) fn medians(each_once: impl FnMut() -> Result<(Run, Run)>) -> Result<(Run, Run)> {
    let (firsts, seconds) = repeat_with(each_once).take(REPEATS).collect::<Result<_>>()?;
    Ok((middle(firsts), middle(seconds)))
}

fn middle(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    runs.swap_remove(runs.len() / 2)
}

/// Prints a ratio beside the least that it should be.
pub(crate) fn print_ratio(label: &str, ratio: f64, target: f64) {
    let verdict = if ratio >= target { "met" } else { "NOT MET" };
    println!("  => {label}: {ratio:.2}x (target {target}x: {verdict})");
}
