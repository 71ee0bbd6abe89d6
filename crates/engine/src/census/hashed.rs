//! A census that needs nothing but the rules.
//!
//! A plain search waits on a cache miss and a page-table walk for every move. Here the positions
//! are split by hash among many small tables. A batch of predecessors is sorted into one bucket a
//! table, and each table then takes its whole bucket at once. Threads share no table and no lock.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use outwit_core::{Census, Job, Known, Solitaire, Stop};
use rayon::prelude::*;

use super::seen::{Seen, hash};

const SHARD_BITS: u32 = 8;
/// A batch is at least this many bytes of predecessors. It grows with the tables, so that loading a
/// table into the cache pays for itself.
const LEAST_BATCH_BYTES: usize = 4 << 20;

struct Shard<T> {
    seen: Seen<T>,
    /// The layer being built.
    found: Vec<T>,
}

fn shard_of(position: &impl std::hash::Hash) -> usize {
    (hash(position) >> (64 - SHARD_BITS)) as usize
}

pub(super) fn census<S: Solitaire>(rules: &S, job: &Job) -> Result<Census, Stop> {
    let first_goal = rules.goals().next().expect("the caller found a goal");
    let new_shard = |_| Shard { seen: Seen::new(&first_goal), found: Vec::new() };
    let mut shards: Vec<_> = (0..1 << SHARD_BITS).map(new_shard).collect();
    for goal in rules.goals() {
        job.check()?;
        let shard = &mut shards[shard_of(&goal)];
        shard.seen.insert_all(job, &mut vec![goal], &mut shard.found)?;
    }
    // The tables hold the first goal from the outset, so it was not found above.
    shards[shard_of(&first_goal)].found.push(first_goal);

    let mut workers = vec![vec![Vec::new(); shards.len()]; rayon::current_num_threads()];
    let mut histogram = Vec::new();
    loop {
        let layer: Vec<_> = shards.iter_mut().map(|it| std::mem::take(&mut it.found)).collect();
        let size = layer.iter().map(Vec::len).sum::<usize>() as u64;
        let _span = tracing::debug_span!("layer", depth = histogram.len(), size).entered();
        job.phase(format!("layer {}", histogram.len()), Some(size));
        histogram.push(size);
        job.learn(Known::layers(&histogram));
        let seen = histogram.iter().sum::<u64>() as usize;
        let batch = (LEAST_BATCH_BYTES / size_of::<S::Position>().max(1)).max(seen / 2);
        expand(rules, job, &layer, batch / workers.len(), &mut workers, &mut shards)?;
        if shards.iter().all(|shard| shard.found.is_empty()) {
            let hardest = layer.iter().flatten().map(|position| rules.show_position(position));
            return Ok(Census::new(histogram, hardest));
        }
    }
}

/// Finds the next layer. Each worker is one thread's buckets, which take `batch` positions.
fn expand<S: Solitaire>(
    rules: &S,
    job: &Job,
    layer: &[Vec<S::Position>],
    batch: usize,
    workers: &mut [Vec<Vec<S::Position>>],
    shards: &mut [Shard<S::Position>],
) -> Result<(), Stop> {
    /// How many positions a thread takes from the layer at a time.
    const PIECE: usize = 256;
    let pieces: Vec<&[_]> = layer.iter().flat_map(|positions| positions.chunks(PIECE)).collect();
    let next_piece = AtomicUsize::new(0);
    while next_piece.load(Relaxed) < pieces.len() {
        workers.par_iter_mut().try_for_each(|buckets| {
            while buckets.iter().map(Vec::len).sum::<usize>() < batch
                && let Some(piece) = pieces.get(next_piece.fetch_add(1, Relaxed))
            {
                for position in *piece {
                    rules.predecessors(position).for_each(|it| buckets[shard_of(&it)].push(it));
                }
                job.advance(piece.len() as u64)?;
            }
            Ok(())
        })?;
        let mut by_shard: Vec<Vec<_>> = shards.iter().map(|_| Vec::new()).collect();
        for buckets in &mut *workers {
            by_shard.iter_mut().zip(buckets).for_each(|(all, bucket)| all.push(bucket));
        }
        // A table at a time, or one thread ends each batch alone with a long run of them.
        shards.par_iter_mut().zip(by_shard).with_max_len(1).try_for_each(|(shard, buckets)| {
            buckets.into_iter().try_for_each(|it| shard.seen.insert_all(job, it, &mut shard.found))
        })?;
    }
    Ok(())
}
