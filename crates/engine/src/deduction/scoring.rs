//! The tuned loops that score every question for a set of secrets.
//!
//! A secret's answers stand side by side, so one vector instruction compares those of 64 questions.

use pulp::{Arch, Simd, WithSimd};

use super::table::{Block, LANES, WON_BYTE};
use crate::cache::prefetch;

/// How many answers are counted in one pass over the secrets.
const PER_PASS: usize = 4;
/// With more answers than this, it is quicker to count each question's in a histogram.
pub(super) const MOST_VECTOR_ANSWERS: usize = 64;
/// Likewise with more secrets than this, rather than to compare each pair of them.
const MOST_PAIRED: usize = 160;

/// For a block of questions, what the parts of each come to.
#[derive(Clone)]
pub(super) struct Scores {
    pub(super) largest: [u16; LANES],
    pub(super) keys: [u32; LANES],
    pub(super) parts: [u8; LANES],
}

impl Scores {
    const ZERO: Self = Self { largest: [0; LANES], keys: [0; LANES], parts: [0; LANES] };
}

/// Some secrets' rows, to be scored.
pub(super) struct Scoring<'a> {
    pub(super) rows: &'a [&'a [Block]],
    /// The answers are numbered below this.
    pub(super) answers: usize,
    /// A key adds up by how much each part passes each of these. With none, it is the sum of the
    /// parts' squares.
    pub(super) capacities: &'a [u16],
}

impl Scoring<'_> {
    pub(super) fn scores(self) -> Vec<Scores> {
        Arch::new().dispatch(self)
    }

    /// Counts one more part of each question, which may be empty.
    #[inline(always)]
    fn add(&self, scores: &mut Scores, sizes: &[u16; LANES]) {
        each(&mut scores.largest, sizes, |largest, size| largest.max(size));
        each(&mut scores.parts, sizes, |parts, size| parts + u8::from(size > 0));
        if self.capacities.is_empty() {
            each(&mut scores.keys, sizes, |key, size| key + u32::from(size) * u32::from(size));
        }
        for &capacity in self.capacities {
            each(&mut scores.keys, sizes, |key, size| {
                key + u32::from(size.saturating_sub(capacity))
            });
        }
    }

    /// For few answers: counts the secrets that give each.
    #[inline(always)]
    fn by_answers(&self, block: usize) -> Scores {
        let mut scores = Scores::ZERO;
        for first_answer in (0..self.answers as u8).step_by(PER_PASS) {
            let mut sizes = [[0u16; LANES]; PER_PASS];
            for few_enough in self.rows.chunks(u8::MAX.into()) {
                let mut counts = [[0u8; LANES]; PER_PASS];
                for row in few_enough {
                    for (counts, answer) in counts.iter_mut().zip(first_answer..) {
                        each(counts, &row[block], |count, given| {
                            count.wrapping_add(u8::from(given == answer))
                        });
                    }
                }
                for (sizes, counts) in sizes.iter_mut().zip(&counts) {
                    each(sizes, counts, |size, count| size + u16::from(count));
                }
            }
            for sizes in &sizes {
                self.add(&mut scores, sizes);
            }
        }
        scores
    }

    /// For few secrets: each brings its part to one more than the earlier ones that answer alike.
    #[inline(always)]
    fn by_pairs(&self, column: &[Block]) -> Scores {
        let (mut largest, mut parts, mut keys) = ([0u8; LANES], [0u8; LANES], [0u16; LANES]);
        for (nth, own) in column.iter().enumerate() {
            let mut sizes = [1u8; LANES];
            for earlier in &column[..nth] {
                for lane in 0..LANES {
                    sizes[lane] = sizes[lane].wrapping_add(u8::from(own[lane] == earlier[lane]));
                }
            }
            each(&mut sizes, own, |size, answer| if answer == WON_BYTE { 0 } else { size });
            each(&mut largest, &sizes, |largest, size| largest.max(size));
            each(&mut parts, &sizes, |parts, size| parts.wrapping_add(u8::from(size == 1)));
            if self.capacities.is_empty() {
                each(&mut keys, &sizes, |key, size| {
                    key.wrapping_add((2 * u16::from(size)).saturating_sub(1))
                });
            }
            for &capacity in self.capacities {
                each(&mut keys, &sizes, |key, size| {
                    key.wrapping_add(u16::from(u16::from(size) > capacity))
                });
            }
        }
        let mut scores = Scores { parts, ..Scores::ZERO };
        each(&mut scores.largest, &largest, |_, size| size.into());
        each(&mut scores.keys, &keys, |_, key| key.into());
        scores
    }

    #[inline(always)]
    fn by_histogram(&self, block: usize) -> Scores {
        let (mut scores, mut sizes) = (Scores::ZERO, [[0u16; LANES]; 1 << u8::BITS]);
        for row in self.rows {
            // The rows lie too far apart for the processor to foresee.
            row.get(block + 1).inspect(|&next| prefetch(next));
            for (lane, &answer) in row[block].iter().enumerate() {
                let size = &mut sizes[usize::from(answer)][lane];
                *size = size.wrapping_add(1);
            }
        }
        for sizes in &sizes[..self.answers] {
            self.add(&mut scores, sizes);
        }
        scores
    }
}

impl WithSimd for Scoring<'_> {
    type Output = Vec<Scores>;

    // Closures would be compiled without the newer instructions.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Vec<Scores> {
        let width = self.rows[0].len();
        let (mut scores, mut column) = (Vec::with_capacity(width), Vec::new());
        for block in 0..width {
            scores.push(if self.rows.len() <= MOST_PAIRED.min(2 * self.answers) {
                column.clear();
                column.extend(self.rows.iter().map(|row| row[block]));
                self.by_pairs(&column)
            } else if self.answers <= MOST_VECTOR_ANSWERS {
                self.by_answers(block)
            } else {
                self.by_histogram(block)
            });
        }
        scores
    }
}

#[inline(always)]
fn each<T: Copy, U: Copy>(lanes: &mut [T; LANES], others: &[U; LANES], step: impl Fn(T, U) -> T) {
    for (lane, &other) in lanes.iter_mut().zip(others) {
        *lane = step(*lane, other);
    }
}

/// Looks for a question that gives each of some secrets another answer.
pub(super) struct Separating<'a>(pub(super) &'a [&'a [Block]]);

impl Separating<'_> {
    /// `None` if there is one. Otherwise how many of the first secrets are already too many.
    pub(super) fn too_many(self) -> Option<usize> {
        Arch::new().dispatch(self)
    }
}

impl WithSimd for Separating<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Option<usize> {
        let (rows, mut most) = (self.0, 0);
        'blocks: for block in 0..rows[0].len() {
            let mut clashes = [0u8; LANES];
            for (nth, own) in rows.iter().enumerate().skip(1) {
                let own = &own[block];
                for earlier in &rows[..nth] {
                    let earlier = &earlier[block];
                    for lane in 0..LANES {
                        clashes[lane] |= 0u8.wrapping_sub(u8::from(own[lane] == earlier[lane]));
                    }
                }
                if clashes == [u8::MAX; LANES] {
                    most = most.max(nth + 1);
                    continue 'blocks;
                }
            }
            return None;
        }
        Some(most)
    }
}

/// Finds the questions that leave few enough verdicts in each part, where secrets share verdicts.
pub(super) struct Fitting<'a> {
    /// The rows of each verdict's secrets.
    pub(super) verdicts: &'a [Vec<&'a [Block]>],
    /// The answers are numbered below this.
    pub(super) answers: usize,
    pub(super) capacity: u8,
}

impl Fitting<'_> {
    /// For each question, whether it fits.
    pub(super) fn questions(self) -> Vec<bool> {
        Arch::new().dispatch(self)
    }
}

impl WithSimd for Fitting<'_> {
    type Output = Vec<bool>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Vec<bool> {
        let width = self.verdicts[0][0].len();
        let mut fits = Vec::with_capacity(width * LANES);
        for block in 0..width {
            let mut most = [0u8; LANES];
            for answer in 0..self.answers as u8 {
                let mut counts = [0u8; LANES];
                for rows in self.verdicts {
                    let mut gives = [0u8; LANES];
                    for row in rows {
                        each(&mut gives, &row[block], |any, given| any | u8::from(given == answer));
                    }
                    each(&mut counts, &gives, u8::saturating_add);
                }
                each(&mut most, &counts, u8::max);
            }
            fits.extend(most.map(|most| most <= self.capacity));
        }
        fits
    }
}
