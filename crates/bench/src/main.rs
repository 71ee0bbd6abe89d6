//! `cargo xtask bench`: Outwit and its peers on the same problems, in one run.

mod barman;
mod generic;
mod harness;
mod pebbles;
mod spinpossible;

use clap::Parser;

use crate::harness::Bench;

type Suite = fn(&Bench) -> anyhow::Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("generic", generic::run),
    ("barman", barman::run),
    ("spinpossible", spinpossible::run),
    ("pebbles", pebbles::run),
];

fn main() -> anyhow::Result<()> {
    let bench = Bench::parse();
    if let Some(contestant) = &bench.contestant {
        return contestant.run();
    }
    for (name, suite) in SUITES {
        if bench.suite.as_deref().is_none_or(|wanted| wanted == *name) {
            println!("\n{name}");
            suite(&bench)?;
        }
    }
    Ok(())
}
