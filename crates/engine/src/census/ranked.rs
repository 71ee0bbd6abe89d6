//! A census in two bits a rank.
//!
//! While the frontier is small, each of its positions marks its predecessors. Once most positions
//! are seen it is cheaper to go the other way: each unseen position looks for one move into the
//! frontier, and stops at the first.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outwit_core::{Census, Job, Known, Solitaire, Stop};
use rayon::prelude::*;

use super::Check;
use crate::cache::prefetch;
use crate::datum::Lent;

const CHECKPOINT: &str = "ranked-census-v1";
const PER_WORD: u64 = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// The words that a thread takes at a time.
const PIECE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen = 0,
    Frontier = 1,
    Found = 2,
    Done = 3,
}

/// The low bit of each pair in `word` that holds `mark`.
#[inline]
fn pairs_with(word: u64, mark: Mark) -> u64 {
    let differing = word ^ (LOW_BITS * mark as u64);
    !(differing | differing >> 1) & LOW_BITS
}

struct Table {
    words: Vec<AtomicU64>,
    ranks: u64,
}

impl Table {
    #[inline]
    fn word(&self, rank: u64) -> Result<&AtomicU64, Stop> {
        let word = self.words.get((rank / PER_WORD) as usize).filter(|_| rank < self.ranks);
        word.ok_or_else(|| Stop::broken_rules(format!("the rank {rank} is not below `ranks`")))
    }

    #[inline]
    fn has(&self, rank: u64, mark: Mark) -> Result<bool, Stop> {
        Ok(self.word(rank)?.load(Relaxed) >> (rank % PER_WORD * 2) & 3 == mark as u64)
    }

    /// Two threads may both find a rank; they set the same bit.
    #[inline]
    fn find(&self, rank: u64) -> Result<(), Stop> {
        if self.has(rank, Mark::Unseen)? {
            self.word(rank)?.fetch_or((Mark::Found as u64) << (rank % PER_WORD * 2), Relaxed);
        }
        Ok(())
    }

    fn count(&self, mark: Mark) -> u64 {
        let in_word = |word: &AtomicU64| pairs_with(word.load(Relaxed), mark).count_ones();
        self.words.par_iter().with_min_len(1 << 12).map(in_word).map(u64::from).sum()
    }

    /// The frontier is done, and what was found is the frontier.
    fn advance(&mut self) {
        self.words.par_iter_mut().with_min_len(1 << 12).map(AtomicU64::get_mut).for_each(|word| {
            let old = *word & LOW_BITS;
            *word = (old * Mark::Done as u64) | pairs_with(*word, Mark::Found);
        });
    }

    fn pieces(&self) -> usize {
        self.words.len().div_ceil(PIECE)
    }

    fn ranks_in(&self, piece: usize, mark: Mark) -> impl Iterator<Item = u64> {
        let first = piece * PIECE;
        let words = self.words[first..].iter().zip(first as u64..).take(PIECE);
        let ranks = words.flat_map(move |(word, index): (_, u64)| {
            let pairs = Some(pairs_with(word.load(Relaxed), mark)).filter(|&pairs| pairs != 0);
            std::iter::successors(pairs, |pairs| Some(pairs & (pairs - 1)).filter(|&it| it != 0))
                .map(move |pairs| index * PER_WORD + u64::from(pairs.trailing_zeros() / 2))
        });
        ranks.filter(|&rank| rank < self.ranks)
    }
}

/// What a census asks of the rules.
trait Ranked: Sync {
    fn find_goals(&self, table: &Table) -> Result<(), Stop>;
    fn mark_predecessors(&self, table: &Table, piece: usize) -> Result<(), Stop>;
    fn look_for_frontier(&self, table: &Table, piece: usize) -> Result<(), Stop>;
    fn check(&self, rank: u64, check: Check) -> Result<(), Stop>;
    fn show(&self, rank: u64) -> Option<String>;
}

pub(super) fn census<S: Solitaire>(
    rules: &S,
    job: &Job,
    ranks: u64,
    check: Check,
) -> Result<Census, Stop> {
    by_layers(rules, job, ranks, check)
}

fn by_layers(rules: &dyn Ranked, job: &Job, ranks: u64, check: Check) -> Result<Census, Stop> {
    /// The hooks are checked at one position in so many pieces.
    const CHECK_EVERY: usize = 256;
    let words = ranks.div_ceil(PER_WORD);
    job.afford(u128::from(words) * 8, &format!("a census of {ranks} ranks"))?;
    let zero = |_| job.check().map(|()| AtomicU64::new(0));
    let mut table = Table { words: Vec::with_capacity(words as usize), ranks };
    (0..words).map(zero).try_for_each(|word| word.map(|word| table.words.push(word)))?;
    let mut histogram = match job.restore(CHECKPOINT, |from| read(from, &mut table))? {
        Some(histogram) => histogram,
        None => {
            rules.find_goals(&table)?;
            table.advance();
            vec![table.count(Mark::Frontier)]
        }
    };
    loop {
        let (depth, size) = (histogram.len() - 1, histogram[histogram.len() - 1]);
        let _span = tracing::debug_span!("layer", depth, size).entered();
        job.learn(Known::layers(&histogram));
        job.phase(format!("layer {depth}"), Some(table.pieces() as u64));
        let unseen = ranks - histogram.iter().sum::<u64>();
        (0..table.pieces()).into_par_iter().try_for_each(|piece| {
            if piece.is_multiple_of(CHECK_EVERY)
                && let Some(rank) = table.ranks_in(piece, Mark::Frontier).next()
            {
                rules.check(rank, check)?;
            }
            match unseen / 3 < size {
                true => rules.look_for_frontier(&table, piece)?,
                false => rules.mark_predecessors(&table, piece)?,
            }
            job.advance(1)
        })?;
        let found = table.count(Mark::Found);
        if found == 0 {
            let last = (0..table.pieces()).flat_map(|piece| table.ranks_in(piece, Mark::Frontier));
            return Ok(Census::new(histogram, last.filter_map(|rank| rules.show(rank))));
        }
        histogram.push(found);
        table.advance();
        job.save(CHECKPOINT, |to| write(to, &histogram, &table))?;
    }
}

impl<S: Solitaire> Ranked for S {
    fn find_goals(&self, table: &Table) -> Result<(), Stop> {
        self.goals().try_for_each(|goal| table.find(self.rank(&goal)))
    }

    fn check(&self, rank: u64, check: Check) -> Result<(), Stop> {
        self.unrank(rank).map_or(Ok(()), |position| check(Lent::new(&position)))
    }

    fn show(&self, rank: u64) -> Option<String> {
        self.unrank(rank).map(|position| self.show_position(&position))
    }

    fn mark_predecessors(&self, table: &Table, piece: usize) -> Result<(), Stop> {
        /// How many words are prefetched before the first is read.
        const IN_FLIGHT: usize = 64;
        let mut waiting = Vec::new();
        for rank in table.ranks_in(piece, Mark::Frontier) {
            let lost = || Stop::broken_rules(format!("`unrank` refuses {rank}, which `rank` gave"));
            for earlier in self.predecessors(&self.unrank(rank).ok_or_else(lost)?) {
                let rank = self.rank(&earlier);
                prefetch(table.word(rank)?);
                waiting.push(rank);
            }
            if waiting.len() >= IN_FLIGHT {
                waiting.drain(..).try_for_each(|rank| table.find(rank))?;
            }
        }
        waiting.into_iter().try_for_each(|rank| table.find(rank))
    }

    fn look_for_frontier(&self, table: &Table, piece: usize) -> Result<(), Stop> {
        for rank in table.ranks_in(piece, Mark::Unseen) {
            let Some(position) = self.unrank(rank) else { continue };
            for mv in self.moves(&position) {
                if table.has(self.rank(&self.play(&position, &mv)), Mark::Frontier)? {
                    table.find(rank)?;
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Little-endian words: the number of layers, their sizes, and the table.
fn write(to: &mut dyn Write, histogram: &[u64], table: &Table) -> io::Result<()> {
    let mut to = io::BufWriter::with_capacity(1 << 16, to);
    let head = [histogram.len() as u64].into_iter().chain(histogram.iter().copied());
    let mut words = head.chain(table.words.iter().map(|word| word.load(Relaxed)));
    words.try_for_each(|word| to.write_all(&word.to_le_bytes()))?;
    to.flush()
}

fn read(from: &mut dyn Read, table: &mut Table) -> io::Result<Vec<u64>> {
    let mut from = io::BufReader::with_capacity(1 << 16, from);
    let mut word = || {
        let mut bytes = [0; 8];
        from.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    };
    let histogram = (0..word()?.max(1)).map(|_| word()).collect::<io::Result<_>>()?;
    for slot in &mut table.words {
        *slot.get_mut() = word()?;
    }
    Ok(histogram)
}
