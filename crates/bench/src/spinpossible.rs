//! Benchmarks of the spinpossible engines.

use anyhow::Result;

use crate::harness::Bench;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    bench.outwit("describe spinpossible")?.print("start-up");
    Ok(())
}
