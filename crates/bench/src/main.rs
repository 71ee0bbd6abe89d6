//! `cargo xtask bench`: Outwit and its peers on the same problems, in one run.

mod arrangements;
mod barman;
mod chance;
mod deductions;
mod duels;
mod generic;
mod harness;
mod patterns;
mod pebbles;
mod python;
mod solitaires;
mod spinpossible;

use clap::{Parser, Subcommand};

use crate::harness::Bench;

type Suite = fn(&Bench) -> anyhow::Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("duels", duels::run),
    ("solitaires", solitaires::run),
    ("deductions", deductions::run),
    ("wordle", deductions::wordle::run),
    ("chance", chance::run),
    ("patterns", patterns::run),
    ("arrangements", arrangements::run),
    ("python", python::run),
    ("generic", generic::run),
    ("barman", barman::run),
    ("spinpossible", spinpossible::run),
    ("pebbles", pebbles::run),
];

/// Measures Outwit beside its peers. Keep the machine quiet.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    contestant: Option<Contestant>,
    /// Run only this suite.
    #[arg(value_parser = SUITES.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
    suite: Option<String>,
    #[command(flatten)]
    bench: Bench,
}

/// What a suite runs in a process of its own.
#[derive(Subcommand)]
enum Contestant {
    #[command(flatten)]
    Duels(duels::Contestant),
    #[command(flatten)]
    Solitaires(solitaires::Contestant),
    #[command(flatten)]
    Deductions(deductions::Contestant),
    #[command(flatten)]
    Chance(chance::Contestant),
    #[command(flatten)]
    Arrangements(arrangements::Contestant),
    #[command(flatten)]
    Generic(generic::Contestant),
}

fn main() -> anyhow::Result<()> {
    let cli = Cli::parse();
    let Some(contestant) = cli.contestant else {
        for (name, suite) in
            SUITES.iter().filter(|(name, _)| cli.suite.as_deref().is_none_or(|it| it == *name))
        {
            println!("\n{name}");
            suite(&cli.bench)?;
        }
        return Ok(());
    };
    let threads = if let Contestant::Duels(duel) = &contestant { duel.threads() } else { 1 };
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    match contestant {
        Contestant::Duels(it) => it.run(),
        Contestant::Solitaires(it) => it.run(),
        Contestant::Deductions(it) => it.run(),
        Contestant::Chance(it) => it.run(),
        Contestant::Arrangements(it) => it.run(),
        Contestant::Generic(it) => it.run(),
    }
}
