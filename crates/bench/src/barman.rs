//! Benchmarks of the barman engines.

use anyhow::Result;

use crate::harness::Bench;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    bench.outwit("describe barman")?.print("start-up");
    Ok(())
}
