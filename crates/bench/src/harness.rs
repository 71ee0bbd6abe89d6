//! Runs each contestant as a process of its own, so that its time and memory are its own.

use std::io::Read;
use std::iter::repeat_with;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use outwit_registry::{Budget, Job};
use serde_json::Value;
use wait4::Wait4;

/// The peers, and how much to run.
#[derive(Args)]
pub(crate) struct Bench {
    /// A twsearch binary to compare with.
    #[arg(long, value_name = "PATH")]
    pub(crate) twsearch: Option<PathBuf>,
    /// Pascal Pons's Connect Four solver, built for a board: `5x6=PATH`, rows first. May be repeated.
    #[arg(long, value_name = "SIZE=PATH")]
    pub(crate) pons: Vec<String>,
    /// The `c4` binary of ChristopheSteininger/c4, built for one thread.
    #[arg(long, value_name = "PATH")]
    pub(crate) c4: Option<PathBuf>,
    /// Wordle's original lists: the 2,315 secrets, and then the 12,972 guesses.
    #[arg(long, num_args = 2, value_names = ["SECRETS", "GUESSES"])]
    pub(crate) words: Vec<String>,
    /// The `wordle` binary of alex1770/wordle.
    #[arg(long, value_name = "PATH", requires = "words")]
    pub(crate) wordle: Option<PathBuf>,
    /// The `mmstrat` binary of widmaN/mastermind-strategy.
    #[arg(long, value_name = "PATH")]
    pub(crate) mmstrat: Option<PathBuf>,
    /// How many pairs of runs make a ratio. Pairs stop after a minute, or with --full after ten.
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    pub(crate) pairs: u8,
    /// A Python that can import Graphillion, stormpy 2, or outwit and easyAI.
    #[arg(long, value_name = "PATH", default_value = "python3")]
    pub(crate) python: PathBuf,
    /// Also run the cases that take minutes.
    #[arg(long)]
    pub(crate) full: bool,
}

/// What one process cost, and what it printed.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) cpu_seconds: f64,
    pub(crate) wall_seconds: f64,
    pub(crate) peak_mib: f64,
    pub(crate) stdout: String,
}

impl Run {
    /// The first line of the output, as JSON.
    pub(crate) fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(self.stdout.lines().next().unwrap_or_default())?)
    }

    /// Prints what the run cost.
    pub(crate) fn print(&self, label: &str) {
        let Self { cpu_seconds, wall_seconds, peak_mib, .. } = self;
        println!(
            "  {label:<64} {cpu_seconds:>8.3} s CPU {wall_seconds:>8.3} s wall {peak_mib:>7.0} MiB"
        );
    }
}

impl Bench {
    /// Runs the `outwit` built beside this binary, with arguments quoted as for a shell.
    pub(crate) fn outwit(&self, args: &str) -> Result<Run> {
        measure(&mut outwit_command(args)?)
    }

    /// Asks a question on one thread, checks a field of the answer, and prints what it cost.
    pub(crate) fn alone(
        &self,
        question: &str,
        field: &str,
        expected: impl Into<Value>,
    ) -> Result<()> {
        self.checked(question, field, &expected.into()).map(|run| run.print(question))
    }

    /// The same without printing. `field` is a JSON pointer.
    pub(crate) fn checked(&self, question: &str, field: &str, expected: &Value) -> Result<Run> {
        let run = self.outwit(&format!("{question} --json --threads 1"))?;
        let found = run.json()?.pointer(field).cloned().unwrap_or_default();
        ensure!(found == *expected, "`{question}` gave {found}, not {expected}");
        Ok(run)
    }

    /// Whether the Python can import a peer. If not, it says that the peer is left out.
    pub(crate) fn has_module(&self, module: &str) -> bool {
        let mut import = Command::new(&self.python);
        let has_it =
            measure(import.args(["-c", &format!("import {module}")]).stderr(Stdio::null())).is_ok();
        if !has_it {
            println!("  {module} is left out: name a Python that can import it with --python");
        }
        has_it
    }

    /// Runs Outwit and a peer in turn, so that a slow spell falls on both.
    pub(crate) fn race(
        &self,
        work: &str,
        peer: &str,
        mut pair: impl FnMut() -> Result<(Run, Run)>,
    ) -> Result<Race> {
        let (began, patience) = (Instant::now(), if self.full { 600 } else { 60 });
        let mut race = Race(vec![pair()?]);
        while race.0.len() < self.pairs.into() && began.elapsed().as_secs() < patience {
            race.0.push(pair()?);
        }
        race.ours().print(work);
        middle(race.0.iter().map(|(_, theirs)| theirs)).print(&format!("  {peer}"));
        Ok(race)
    }

    /// A race on CPU time.
    pub(crate) fn compare(
        &self,
        work: &str,
        peer: &str,
        pair: impl FnMut() -> Result<(Run, Run)>,
    ) -> Result<Race> {
        self.race(work, peer, pair)
            .inspect(|race| race.print_ratio("as fast", |run| run.cpu_seconds))
    }
}

/// Pairs of runs: Outwit's, and a peer's.
pub(crate) struct Race(Vec<(Run, Run)>);

impl Race {
    pub(crate) fn ours(&self) -> &Run {
        middle(self.0.iter().map(|(ours, _)| ours))
    }

    /// Prints the median, over the pairs, of the peer's cost over ours, with the range.
    pub(crate) fn print_ratio(&self, what: &str, cost: impl Fn(&Run) -> f64) {
        let mut ratios: Vec<_> =
            self.0.iter().map(|(ours, theirs)| cost(theirs) / cost(ours)).collect();
        ratios.sort_by(f64::total_cmp);
        let count = ratios.len();
        let median = ratios[count / 2].midpoint(ratios[(count - 1) / 2]);
        println!(
            "  => {median:.2}x {what} ({:.2} to {:.2}; pairs: {count})",
            ratios[0],
            ratios[count - 1]
        );
    }
}

pub(crate) fn outwit_command(args: &str) -> Result<Command> {
    let binary = format!("outwit{}", std::env::consts::EXE_SUFFIX);
    let mut command = Command::new(std::env::current_exe()?.with_file_name(binary));
    command.args(shlex::split(args).context("unbalanced quotes")?);
    Ok(command)
}

/// Runs one of this program's own contestants.
pub(crate) fn enter(contestant: &str) -> Result<Run> {
    measure(Command::new(std::env::current_exe()?).args(contestant.split(' ')))
}

/// A pair whose outputs begin with the same line.
pub(crate) fn agreeing(ours: Run, theirs: Run) -> Result<(Run, Run)> {
    let [one, other] = [&ours, &theirs].map(|run| run.stdout.lines().next());
    ensure!(one == other, "the answers differ: {one:?} and {other:?}");
    Ok((ours, theirs))
}

/// Runs a command to its end. Anything but success is an error.
pub(crate) fn measure(command: &mut Command) -> Result<Run> {
    measure_reading(command, Stdio::null())
}

pub(crate) fn measure_reading(command: &mut Command, input: impl Into<Stdio>) -> Result<Run> {
    // On Linux a child's peak memory starts from its parent's, which a long output has raised.
    let _only_on_linux = std::fs::write("/proc/self/clear_refs", "5");
    let began = Instant::now();
    let spawned = command.stdin(input).stdout(Stdio::piped()).spawn();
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

/// The middle one of five runs, for a command short enough to be at the mercy of the machine.
pub(crate) fn median(once: impl FnMut() -> Result<Run>) -> Result<Run> {
    let runs: Vec<_> = repeat_with(once).take(5).collect::<Result<_>>()?;
    Ok(middle(runs.iter()).clone())
}

fn middle<'a>(runs: impl Iterator<Item = &'a Run>) -> &'a Run {
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    runs[runs.len() / 2]
}

/// What a contestant has to work in: 2 GiB.
pub(crate) fn job() -> Job {
    let mut budget = Budget::default();
    budget.memory = Some(2 << 30);
    Job::new(budget)
}
