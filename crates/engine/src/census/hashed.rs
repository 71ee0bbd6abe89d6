//! A census that needs nothing but the rules.
//!
//! A plain search waits on a cache miss and a page-table walk for every move. Here the positions
//! are split by hash among many small tables. A batch of predecessors is sorted into one bucket a
//! table, and each table then takes its whole bucket at once. No thread waits for a lock.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use outwit_core::{Census, Job, Known, Solitaire, Stop};
use parking_lot::Mutex;

use super::Check;
use super::seen::{Seen, hash};
use crate::datum::Lent;
use crate::threads::each_task;

const SHARD_BITS: u32 = 8;
/// A batch is at least this many bytes of predecessors. It grows with the tables, so that loading a
/// table into the cache pays for itself.
const LEAST_BATCH_BYTES: usize = 4 << 20;

struct Shard<T> {
    seen: Seen<T>,
    /// The layer being built.
    found: Vec<T>,
}

/// One thread's predecessors, by shard.
type Buckets<T> = Vec<Mutex<Vec<T>>>;

fn shard_of(position: &impl std::hash::Hash) -> usize {
    (hash(position) >> (64 - SHARD_BITS)) as usize
}

pub(super) fn census<S: Solitaire>(rules: &S, job: &Job, check: Check) -> Result<Census, Stop> {
    let first_goal = rules.goals().next().expect("the caller found a goal");
    let new_shard = |_| Mutex::new(Shard { seen: Seen::new(&first_goal), found: Vec::new() });
    let mut shards: Vec<_> = (0..1 << SHARD_BITS).map(new_shard).collect();
    for goal in rules.goals() {
        job.check()?;
        let shard = shards[shard_of(&goal)].get_mut();
        shard.seen.insert_all(job, &mut vec![goal], &mut shard.found)?;
    }
    // The tables hold the first goal from the outset, so it was not found above.
    shards[shard_of(&first_goal)].get_mut().found.push(first_goal);

    let new_worker = |_| shards.iter().map(|_| Mutex::new(Vec::new())).collect();
    let workers: Vec<_> = (0..rayon::current_num_threads()).map(new_worker).collect();
    let mut histogram = Vec::new();
    loop {
        let layer: Vec<_> =
            shards.iter_mut().map(|it| std::mem::take(&mut it.get_mut().found)).collect();
        let size = layer.iter().map(Vec::len).sum::<usize>() as u64;
        let _span = tracing::debug_span!("layer", depth = histogram.len(), size).entered();
        job.phase(format!("layer {}", histogram.len()), Some(size));
        histogram.push(size);
        job.learn(Known::layers(&histogram));
        let seen = histogram.iter().sum::<u64>() as usize;
        let batch = (LEAST_BATCH_BYTES / size_of::<S::Position>().max(1)).max(seen / 2);
        expand(rules, job, &layer, batch / workers.len(), &workers, &shards, check)?;
        if shards.iter_mut().all(|shard| shard.get_mut().found.is_empty()) {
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
    workers: &[Buckets<S::Position>],
    shards: &[Mutex<Shard<S::Position>>],
    check: Check,
) -> Result<(), Stop> {
    /// How many positions a thread takes from the layer at a time.
    const PIECE: usize = 256;
    /// The hooks are checked at one position in so many pieces.
    const CHECK_EVERY: usize = 64;
    let pieces: Vec<&[_]> = layer.iter().flat_map(|positions| positions.chunks(PIECE)).collect();
    let next_piece = AtomicUsize::new(0);
    while next_piece.load(Relaxed) < pieces.len() {
        each_task(workers.len(), &|worker| {
            let mut locked: Vec<_> = workers[worker].iter().map(Mutex::lock).collect();
            let mut buckets: Vec<_> =
                locked.iter_mut().map(|it| std::mem::take(&mut **it)).collect();
            while buckets.iter().map(Vec::len).sum::<usize>() < batch
                && let index = next_piece.fetch_add(1, Relaxed)
                && let Some(piece) = pieces.get(index)
            {
                index
                    .is_multiple_of(CHECK_EVERY)
                    .then(|| check(Lent::new(&piece[0])))
                    .transpose()?;
                for position in *piece {
                    rules.predecessors(position).for_each(|it| buckets[shard_of(&it)].push(it));
                }
                job.advance(piece.len() as u64)?;
            }
            locked.iter_mut().zip(buckets).for_each(|(place, bucket)| **place = bucket);
            Ok(())
        })?;
        each_task(shards.len(), &|index| {
            let Shard { seen, found } = &mut *shards[index].lock();
            workers.iter().try_for_each(|it| seen.insert_all(job, &mut it[index].lock(), found))
        })?;
    }
    Ok(())
}
