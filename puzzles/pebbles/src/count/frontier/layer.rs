//! One layer of the sweep: the number of ways to reach each set of claimed items.
//!
//! A layer is kept in order. A choice adds one constant to every set that it suits, so what it
//! makes is in order too, and the next layer is a merge that reads memory straight through.

use std::array;

use itertools::Itertools;
use outwit_registry::{Job, Stop};
use rayon::prelude::*;

use super::plan::{Choice, Step};
use crate::count::prime::Prime;

/// How many primes share one sweep.
pub(super) const PRIMES: usize = 4;

/// A piece of the merge reads at most this many entries for each choice.
const PIECE: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    claimed: u64,
    ways: [u64; PRIMES],
}

/// The number of exact covers, modulo each prime.
pub(super) fn sweep(
    job: &Job,
    steps: &[Step],
    primes: [Prime; PRIMES],
) -> Result<[u64; PRIMES], Stop> {
    let mut layer = vec![Entry { claimed: 0, ways: [1; PRIMES] }];
    for step in steps {
        let pieces = step.merge(job, &layer, primes)?;
        let length: usize = pieces.iter().map(Vec::len).sum();
        layer.clear();
        if length > layer.capacity() {
            layer = Vec::new();
            job.afford((length * size_of::<Entry>()) as u128, "the next layer of the count")?;
            layer.reserve_exact(length);
        }
        for piece in pieces {
            job.check()?;
            layer.extend(piece);
        }
        job.advance(1)?;
    }
    Ok(layer.first().map_or([0; PRIMES], |entry| entry.ways))
}

impl Step {
    /// What a choice adds to a set that it suits.
    fn shift(&self, choice: &Choice<u64>) -> i128 {
        i128::from(choice.claims) - i128::from(self.due)
    }

    /// The next layer, in pieces.
    fn merge(
        &self,
        job: &Job,
        layer: &[Entry],
        primes: [Prime; PRIMES],
    ) -> Result<Vec<Vec<Entry>>, Stop> {
        if layer.len() <= PIECE {
            return Ok(vec![self.merge_piece(|_| layer, primes)]);
        }
        let samples = self.choices.iter().cartesian_product(layer.iter().step_by(PIECE));
        let cuts = samples.map(|(choice, entry)| i128::from(entry.claimed) + self.shift(choice));
        let cuts = cuts.chain([1 << u64::BITS]).sorted_unstable().dedup().collect_vec();
        let pieces = cuts.par_windows(2).map(|ends| {
            job.check()?;
            let sources = |choice: &Choice<u64>| {
                let place = |end| {
                    layer.partition_point(|e| i128::from(e.claimed) + self.shift(choice) < end)
                };
                &layer[place(ends[0])..place(ends[1])]
            };
            Ok(self.merge_piece(sources, primes))
        });
        pieces.collect()
    }

    fn merge_piece<'a>(
        &self,
        sources: impl Fn(&Choice<u64>) -> &'a [Entry],
        primes: [Prime; PRIMES],
    ) -> Vec<Entry> {
        let mut arrivals = Vec::new();
        for choice in &self.choices {
            let (looked_at, wanted) = (choice.claims | self.due, self.due & !choice.claims);
            let suited = sources(choice).iter().filter(|entry| entry.claimed & looked_at == wanted);
            let after = |entry: &Entry| (entry.claimed | choice.claims) & !self.due;
            arrivals.extend(suited.map(|entry| (after(entry), &entry.ways, choice.is_negative)));
        }
        // The stable sort finds the runs, and only merges them.
        arrivals.sort_by_key(|&(claimed, ..)| claimed);
        let sums = arrivals.chunk_by(|a, b| a.0 == b.0).map(|same| {
            let ways =
                same.iter().fold([0; PRIMES], |sum, &(_, ways, is_negative)| match is_negative {
                    true => array::from_fn(|i| primes[i].sub(sum[i], ways[i])),
                    false => array::from_fn(|i| primes[i].add(sum[i], ways[i])),
                });
            Entry { claimed: same[0].0, ways }
        });
        let mut piece = sums.filter(|entry| entry.ways != [0; PRIMES]).collect_vec();
        piece.shrink_to_fit();
        piece
    }
}
