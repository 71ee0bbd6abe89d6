//! The frontiers after one step with their counts, and the checkpoint that holds them.

use std::io::{self, Read, Write};

use rayon::prelude::*;

use super::table::{Table, hash};

pub(super) const SHARDS: usize = 32;
/// A layer with fewer frontiers than this has one shard.
const SMALL_LAYER: usize = 8192;

/// Frontiers, each with its count in so many 64-bit limbs.
pub(super) struct Layer {
    pub(super) shards: Vec<Table>,
    pub(super) limbs: usize,
}

pub(super) fn seed(step: usize) -> u64 {
    hash(&[step as u64], 1)
}

impl Layer {
    pub(super) fn new(words: usize, limbs: usize, expected: usize, seed: u64) -> Self {
        let count = if expected < SMALL_LAYER { 1 } else { SHARDS };
        let shards =
            (0..count).into_par_iter().map(|_| Table::new(words, limbs, expected / count, seed));
        Self { shards: shards.collect(), limbs }
    }

    pub(super) fn len(&self) -> usize {
        self.shards.iter().map(|it| it.len).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.shards.iter().map(|it| it.records.len() * 8).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        self.shards.iter().flat_map(Table::iter)
    }

    pub(super) fn write(&self, to: &mut dyn Write, words: usize, step: usize) -> io::Result<()> {
        let head = [step, words, self.limbs, self.len()].map(|it| it as u64);
        let records = self.iter().flat_map(|(frontier, count)| frontier.iter().chain(count));
        head.iter().chain(records).try_for_each(|word| to.write_all(&word.to_le_bytes()))
    }

    /// With its step, for a program whose frontiers have so many words, and that has so many steps.
    pub(super) fn read(
        from: &mut dyn Read,
        words: usize,
        steps: usize,
    ) -> io::Result<(usize, Self)> {
        let mut take = |count: usize| -> io::Result<Vec<u64>> {
            let mut bytes = vec![0; 8 * count];
            from.read_exact(&mut bytes)?;
            Ok(bytes.as_chunks().0.iter().map(|it| u64::from_le_bytes(*it)).collect())
        };
        let head = take(4)?;
        let [step, width, limbs, len] = std::array::from_fn(|index| head[index] as usize);
        if width != words || step > steps {
            return Err(io::Error::other("it was made for another frontier"));
        }
        let mut layer = Self::new(words, limbs, len, seed(step + steps));
        for index in 0..len {
            let (record, shard) = (take(words + limbs)?, index % layer.shards.len());
            layer.shards[shard].entry(&record[..words], limbs).copy_from_slice(&record[words..]);
        }
        Ok((step, layer))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_checkpoint_gives_the_layer_back() {
        let (mut layer, mut bytes) = (Layer::new(2, 3, 1, 7), Vec::new());
        for it in 0..2 * SMALL_LAYER as u64 {
            layer.shards[0].entry(&[2 * it + 1, it % 5], 3).copy_from_slice(&[it, 0, !it]);
        }
        layer.write(&mut bytes, 2, 4).unwrap();
        let (step, read) = Layer::read(&mut &bytes[..], 2, 9).unwrap();
        assert_eq!(step, 4);
        assert!(read.iter().sorted().eq(layer.iter().sorted()));
        assert!(Layer::read(&mut &bytes[..], 1, 9).is_err());
    }
}
