//! A hash table of frontiers, each with a few words of its own beside it.

/// A record is a frontier and then its payload. A frontier's first word is never 0.
pub(super) struct Table {
    pub(super) records: Vec<u64>,
    words: usize,
    stride: usize,
    slots: usize,
    seed: u64,
    pub(super) len: usize,
}

/// Each layer has its own seed. Filling one table in the order of another with the same hash would
/// crowd its first slots.
#[inline(always)]
pub(super) fn hash(frontier: &[u64], seed: u64) -> u64 {
    frontier.iter().fold(seed, |hash, word| {
        let wide = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        (wide as u64 ^ (wide >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    })
}

impl Table {
    pub(super) fn new(words: usize, payload: usize, expected: usize, seed: u64) -> Self {
        let (stride, slots) = (words + payload, 2 * expected + 8);
        // The zeros are really written. A fresh page that is read first is mapped twice, and the
        // second time interrupts every other thread.
        let mut records = Vec::with_capacity(slots * stride);
        records.resize(slots * stride, std::hint::black_box(0));
        Self { records, words, stride, slots, seed, len: 0 }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        let records = self.records.chunks_exact(self.stride).filter(|record| record[0] != 0);
        records.map(|record| record.split_at(self.words))
    }

    /// The payload of a frontier, which is all 0 if it is new. The caller gives its length again, so
    /// that the compiler can know it.
    #[inline(always)]
    pub(super) fn entry(&mut self, frontier: &[u64], payload: usize) -> &mut [u64] {
        if self.len * 4 >= self.slots * 3 {
            self.grow();
        }
        let (words, stride) = (frontier.len(), frontier.len() + payload);
        let mut slot = (((hash(frontier, self.seed) >> 32) * self.slots as u64) >> 32) as usize;
        loop {
            let key = &mut self.records[slot * stride..][..words];
            if key.iter().zip(frontier).all(|(a, b)| a == b) {
                break;
            } else if key[0] == 0 {
                key.copy_from_slice(frontier);
                self.len += 1;
                break;
            }
            slot = if slot + 1 == self.slots { 0 } else { slot + 1 };
        }
        &mut self.records[slot * stride + words..][..payload]
    }

    #[cold]
    fn grow(&mut self) {
        let payload = self.stride - self.words;
        let mut larger = Self::new(self.words, payload, self.slots, self.seed);
        for (frontier, own) in self.iter() {
            larger.entry(frontier, payload).copy_from_slice(own);
        }
        *self = larger;
    }
}
