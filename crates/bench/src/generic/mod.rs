//! The generic engines beside `pathfinding` and `stateright`, all on one move function.

mod contestants;
mod spins;

use std::process::Command;

use anyhow::{Result, ensure};

pub(crate) use self::contestants::Contestant;
use crate::harness::{Bench, Run, measure, median, medians, print_ratio};

fn once(contestant: &str) -> Result<Run> {
    measure(Command::new(std::env::current_exe()?).args(contestant.split(' ')))
}

fn enter(contestant: &str, label: &str) -> Result<Run> {
    median(|| once(contestant)).inspect(|run| run.print(label))
}

fn same_count(ours: &Run, peer: &Run) -> Result<()> {
    ensure!(
        ours.stdout.lines().next() == peer.stdout.lines().next(),
        "the counts of positions differ"
    );
    Ok(())
}

pub(crate) fn run(_: &Bench) -> Result<()> {
    let (ours, threaded) = medians(|| Ok((once("census 2 4 1")?, once("census 2 4 2")?)))?;
    ours.print("census 2x4, no hooks, 1 thread");
    let peer = once("pathfinding 2 4")?;
    peer.print("census 2x4, pathfinding's bfs_reach");
    same_count(&ours, &peer)?;
    print_ratio("CPU time against pathfinding", peer.cpu_seconds / ours.cpu_seconds, 5.0);
    print_ratio("memory against pathfinding", peer.peak_mib / ours.peak_mib, 1.0);

    threaded.print("census 2x4, no hooks, 2 threads");
    ensure!(threaded.stdout == ours.stdout, "two threads give another output");
    print_ratio("two threads against one", ours.wall_seconds / threaded.wall_seconds, 1.6);

    let small = enter("census 1 7 1", "census 1x7, no hooks, 1 thread")?;
    let peer = enter("stateright 1 7", "census 1x7, stateright's breadth-first check")?;
    same_count(&small, &peer)?;
    print_ratio("CPU time against stateright", peer.cpu_seconds / small.cpu_seconds, 10.0);

    let ranked = enter("census 2 4 1 --ranked", "census 2x4, rank hook, 1 thread")?;
    ensure!(ranked.stdout == ours.stdout, "the rank hook gives another output");
    let idle = enter("census 1 2 1 --ranked", "census 1x2, rank hook: the program itself")?;
    let states: f64 = ours.stdout.lines().next().unwrap_or_default().parse()?;
    let bits = (ranked.peak_mib - idle.peak_mib) * f64::from(8 << 20) / states;
    println!("  => memory with the rank hook: {bits:.2} bits a position (target about 2)");

    let shorter = enter("duel 1000000", "duel of 1 million positions, 8 moves each")?;
    let longer = enter("duel 4000000", "duel of 4 million positions, 8 moves each")?;
    println!(
        "  => four times the moves take {:.2}x the time",
        longer.cpu_seconds / shorter.cpu_seconds
    );
    Ok(())
}
