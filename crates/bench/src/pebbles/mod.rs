//! Benchmarks of the pebbles engines: king steps beside Graphillion and beside a plain scalar
//! method, and the sizes that should take only seconds.

mod scalar;

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::harness::{Bench, Run, measure, print_ratio};

/// Set to a side, this makes the suite print only the scalar method's count, so that the method
/// can be measured as a process of its own.
const SCALAR_SIDE: &str = "OUTWIT_BENCH_SCALAR_KINGS";

const LARGE_BOARDS: &[&str] = &[
    "solve pebbles rows=1000 cols=1000",
    "solve pebbles rows=999 cols=999",
    "solve pebbles rows=999 cols=999 steps=King swaps=false",
    "count pebbles rows=100 cols=100",
    "count pebbles rows=31 cols=31 stay=One",
];

pub(crate) fn run(bench: &Bench) -> Result<()> {
    if let Ok(side) = env::var(SCALAR_SIDE) {
        println!("{}", scalar::count(side.parse()?));
        return Ok(());
    }
    for question in LARGE_BOARDS {
        bench.outwit(question)?.print(&question.replace(" pebbles", ""));
    }

    let mut import = Command::new(&bench.python);
    import.args(["-c", "import graphillion"]).stderr(Stdio::null());
    if measure(&mut import).is_ok() {
        let script = include_str!("graphillion_kings.py");
        // One thread for both sides, so that no CPU time goes on waiting.
        let mut python = Command::new(&bench.python);
        let peer = measure(python.args(["-c", script, "9"]).env("OMP_NUM_THREADS", "1"))?;
        compare(bench, 9, "Graphillion", &peer, 1000.0)?;
    } else {
        println!("  Graphillion is left out: name a Python that can import it with --python");
    }

    let sides = if bench.full { 12..=13 } else { 12..=12 };
    for side in sides {
        let mut this_suite = Command::new(env::current_exe()?);
        let peer = measure(this_suite.arg("pebbles").env(SCALAR_SIDE, side.to_string()))?;
        compare(bench, side, "the scalar method", &peer, 2.0)?;
    }
    Ok(())
}

/// Counts king steps on one thread, beside a peer whose last line is its count.
fn compare(bench: &Bench, side: u32, name: &str, peer: &Run, target: f64) -> Result<()> {
    let question = format!("count pebbles steps=King rows={side} cols={side} --threads 1 --json");
    let ours = bench.outwit(&question)?;
    ensure!(
        ours.json()?["count"].as_str() == peer.stdout.lines().last(),
        "{name} counts king {side}x{side} differently"
    );
    peer.print(&format!("king {side}x{side}, {name}"));
    ours.print(&format!("king {side}x{side}, Outwit"));
    print_ratio(&format!("CPU time beside {name}"), peer.cpu_seconds / ours.cpu_seconds, target);
    Ok(())
}
