//! The values that each variable may still have, as bit sets, with a trail for undoing changes.

use std::sync::Arc;

use outwit_kit::bits;
use outwit_model::problem::Choice;

/// A variable has no value left, or a constraint cannot hold.
#[derive(Debug)]
pub(crate) struct Dead;

#[derive(Clone)]
pub(crate) struct Domains {
    /// Where each variable's words begin, and last where they all end.
    starts: Arc<[usize]>,
    words: Vec<u64>,
    sizes: Vec<u32>,
    trail: Vec<Change>,
}

#[derive(Clone, Copy)]
struct Change {
    variable: u32,
    word: u32,
    removed: u64,
}

impl Domains {
    pub(crate) fn full(sizes: &[usize]) -> Self {
        let (mut starts, mut words) = (vec![0], Vec::new());
        for &size in sizes {
            words
                .extend((0..size).step_by(64).map(|from| u64::MAX >> (64 - (size - from).min(64))));
            starts.push(words.len());
        }
        let sizes = sizes.iter().map(|&size| size as u32).collect();
        Self { starts: starts.into(), words, sizes, trail: Vec::new() }
    }

    #[inline]
    pub(crate) fn size(&self, variable: usize) -> usize {
        self.sizes[variable] as usize
    }

    #[inline]
    pub(crate) fn is_open(&self, variable: usize) -> bool {
        self.sizes[variable] > 1
    }

    #[inline]
    pub(crate) fn words(&self, variable: usize) -> &[u64] {
        &self.words[self.starts[variable]..self.starts[variable + 1]]
    }

    #[inline]
    pub(crate) fn has(&self, choice: Choice) -> bool {
        self.words[self.starts[choice.unknown] + choice.value / 64] >> (choice.value % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn values(&self, variable: usize) -> impl Iterator<Item = usize> {
        let words = self.words(variable).iter().enumerate();
        words.flat_map(|(index, &word)| bits(word).map(move |bit| index * 64 + bit))
    }

    pub(crate) fn choices(&self, unknown: usize) -> impl Iterator<Item = Choice> {
        self.values(unknown).map(move |value| Choice { unknown, value })
    }

    /// The least value.
    #[inline]
    pub(crate) fn first(&self, variable: usize) -> usize {
        let words = self.words(variable);
        let index = words.iter().position(|&word| word != 0).unwrap_or(0);
        index * 64 + words[index].trailing_zeros() as usize
    }

    /// The least value and the greatest.
    #[inline]
    pub(crate) fn ends(&self, variable: usize) -> [usize; 2] {
        let words = self.words(variable);
        let index = words.iter().rposition(|&word| word != 0).unwrap_or(0);
        [self.first(variable), index * 64 + words[index].ilog2() as usize]
    }

    /// The least value of each variable.
    pub(crate) fn firsts(&self) -> Vec<usize> {
        (0..self.sizes.len()).map(|variable| self.first(variable)).collect()
    }

    /// Keeps only these bits of one of a variable's words. The last value is never taken.
    #[inline]
    pub(crate) fn mask(&mut self, variable: usize, index: usize, kept: u64) -> Result<(), Dead> {
        let word = self.starts[variable] + index;
        let removed = self.words[word] & !kept;
        if removed != 0 {
            if self.sizes[variable] == removed.count_ones() {
                return Err(Dead);
            }
            self.words[word] ^= removed;
            self.sizes[variable] -= removed.count_ones();
            self.trail.push(Change { variable: variable as u32, word: word as u32, removed });
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn remove(&mut self, choice: Choice) -> Result<(), Dead> {
        self.mask(choice.unknown, choice.value / 64, !(1 << (choice.value % 64)))
    }

    pub(crate) fn fix(&mut self, choice: Choice) -> Result<(), Dead> {
        self.clamp(choice.unknown, choice.value, choice.value + 1)
    }

    /// Keeps the values from `from` up to but not including `to`.
    #[inline]
    pub(crate) fn clamp(&mut self, variable: usize, from: usize, to: usize) -> Result<(), Dead> {
        let below = |end: usize, index: usize| match end.saturating_sub(index * 64) {
            count @ ..64 => (1 << count) - 1,
            _ => u64::MAX,
        };
        (0..self.words(variable).len()).try_for_each(|index| {
            self.mask(variable, index, below(to, index) & !below(from, index))
        })
    }

    #[inline]
    pub(crate) fn retain(
        &mut self,
        variable: usize,
        mut is_kept: impl FnMut(usize) -> bool,
    ) -> Result<(), Dead> {
        for index in 0..self.words(variable).len() {
            let kept = bits(self.words(variable)[index]).filter(|bit| is_kept(index * 64 + bit));
            self.mask(variable, index, kept.fold(0, |word, bit| word | 1 << bit))?;
        }
        Ok(())
    }

    /// How many changes have been made.
    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The variable of the change with this number.
    #[inline]
    pub(crate) fn changed(&self, change: usize) -> usize {
        self.trail[change].variable as usize
    }

    /// False only if that change took neither the least value nor the greatest.
    #[inline]
    pub(crate) fn moved_an_end(&self, change: usize) -> bool {
        let Change { word, removed, .. } = self.trail[change];
        let left = self.words[word as usize];
        removed > left || removed.trailing_zeros() < left.trailing_zeros()
    }

    pub(crate) fn undo(&mut self, mark: usize) {
        for change in self.trail.drain(mark..) {
            self.words[change.word as usize] |= change.removed;
            self.sizes[change.variable as usize] += change.removed.count_ones();
        }
    }

    /// A copy whose changes cannot be undone.
    pub(crate) fn settled(&self) -> Self {
        let (starts, words, sizes) = (self.starts.clone(), self.words.clone(), self.sizes.clone());
        Self { starts, words, sizes, trail: Vec::new() }
    }
}
