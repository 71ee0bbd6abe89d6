//! Benchmarks of the pebbles engines.

use anyhow::Result;

use crate::harness::Bench;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    bench.outwit("describe pebbles")?.print("start-up");
    Ok(())
}
