//! Every answer to every question, and the tuned loop that scores all the questions for a set.
//!
//! A secret's answers stand side by side, so one vector instruction compares those of 64 questions.

use std::sync::OnceLock;

use outwit_core::{Job, Stop};
use pulp::{Arch, Simd, WithSimd};

use super::questions::{Candidate, Facts, Seen, Split, Take, WON, Wish};
use crate::tables::{Id, Map};

pub(super) const LANES: usize = 64;
/// The byte for a question that wins, and for the places after the last question.
pub(super) const WON_BYTE: u8 = u8::MAX;
/// How many answers are counted in one pass over the secrets.
const PER_PASS: usize = 4;
/// With more answers than this, it is quicker to count one question at a time.
const MOST_VECTOR_ANSWERS: usize = 64;

pub(super) type Block = [u8; LANES];

pub(super) struct Table {
    pub(super) facts: Facts,
    pub(super) secrets: usize,
    pub(super) questions: usize,
    /// Each secret's row is a whole number of blocks.
    blocks: Vec<Block>,
    /// The answers are numbered below this.
    answers: usize,
    most_answers: OnceLock<u64>,
}

/// For each question, what its parts come to.
struct Scores {
    largest: Vec<[u16; LANES]>,
    keys: Vec<[u32; LANES]>,
    most_parts: u8,
}

impl Table {
    pub(super) fn new(facts: Facts, questions: usize, blocks: Vec<Block>, answers: usize) -> Self {
        let secrets = blocks.len() / questions.div_ceil(LANES);
        Self { facts, secrets, questions, blocks, answers, most_answers: OnceLock::new() }
    }

    #[inline]
    fn blocks_of(&self, secret: usize) -> &[Block] {
        let width = self.questions.div_ceil(LANES);
        &self.blocks[secret * width..][..width]
    }

    /// A secret's answer to each question.
    #[inline]
    pub(super) fn row(&self, secret: usize) -> &[u8] {
        &self.blocks_of(secret).as_flattened()[..self.questions]
    }

    /// For each secret, the first that answers every question as it does.
    pub(super) fn first_twins(&self) -> Vec<Id> {
        let mut firsts = Map::default();
        (0..self.secrets)
            .map(|secret| *firsts.entry(self.row(secret)).or_insert(secret as Id))
            .collect()
    }

    fn can_score(&self, set: &[Id]) -> bool {
        self.answers <= MOST_VECTOR_ANSWERS && set.len() <= usize::from(u16::MAX)
    }

    /// With `capacities`, a key adds up by how much each part passes each of them. Otherwise it is
    /// the sum of the parts' squares.
    fn score(&self, set: &[Id], capacities: &[u16]) -> Scores {
        let rows: Vec<_> = set.iter().map(|&secret| self.blocks_of(secret as usize)).collect();
        Arch::new().dispatch(Scoring { rows: &rows, answers: self.answers, capacities })
    }
}

struct Scoring<'a> {
    rows: &'a [&'a [Block]],
    answers: usize,
    capacities: &'a [u16],
}

impl WithSimd for Scoring<'_> {
    type Output = Scores;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Scores {
        let width = self.rows[0].len();
        let mut scores = Scores {
            largest: vec![[0; LANES]; width],
            keys: vec![[0; LANES]; width],
            most_parts: 0,
        };
        let mut most_parts = [0u8; LANES];
        for (block, (largest, keys)) in scores.largest.iter_mut().zip(&mut scores.keys).enumerate()
        {
            let mut parts = [0u8; LANES];
            for first in (0..self.answers).step_by(PER_PASS) {
                for sizes in &count(self.rows, block, first as u8) {
                    each(largest, sizes, |largest, size| largest.max(size));
                    each(&mut parts, sizes, |parts, size| parts + u8::from(size > 0));
                    if self.capacities.is_empty() {
                        each(keys, sizes, |key, size| key + u32::from(size) * u32::from(size));
                    }
                    for &capacity in self.capacities {
                        each(keys, sizes, |key, size| {
                            key + u32::from(size.saturating_sub(capacity))
                        });
                    }
                }
            }
            each(&mut most_parts, &parts, |most, parts| most.max(parts));
        }
        scores.most_parts = most_parts.into_iter().max().unwrap_or(0);
        scores
    }
}

#[inline(always)]
fn each<T: Copy, U: Copy>(lanes: &mut [T; LANES], others: &[U; LANES], step: impl Fn(T, U) -> T) {
    for (lane, &other) in lanes.iter_mut().zip(others) {
        *lane = step(*lane, other);
    }
}

/// For a block of questions, how many of the secrets give each of a few answers.
#[inline(always)]
fn count(rows: &[&[Block]], block: usize, first_answer: u8) -> [[u16; LANES]; PER_PASS] {
    let mut sizes = [[0u16; LANES]; PER_PASS];
    for few_enough in rows.chunks(u8::MAX.into()) {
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
    sizes
}

impl Table {
    fn split(&self, set: &[Id], question: Id) -> Split {
        Split::new(set, &mut self.answers(set, question))
    }

    pub(super) fn most_answers(&self) -> u64 {
        *self.most_answers.get_or_init(|| {
            let all: Vec<_> = (0..self.secrets as Id).collect();
            let parts = |question| self.split(&all, question).parts().count() as u64;
            // As a rule some question gives every answer, and a few tries find one.
            let tried = (0..self.questions as Id).step_by(self.questions.div_ceil(16));
            match tried.map(parts).max() {
                Some(most) if most == self.answers as u64 => most,
                _ if self.can_score(&all) => self.score(&all, &[]).most_parts.into(),
                _ => (0..self.questions as Id).map(parts).max().unwrap_or(0),
            }
        })
    }

    pub(super) fn candidates(
        &self,
        job: &Job,
        set: &[Id],
        wish: Wish,
        take: &mut Take,
    ) -> Result<(), Stop> {
        job.advance(1)?;
        let facts = &self.facts;
        let has_plain_keys =
            facts.verdicts.is_none() && (wish.total_below.is_none() || facts.most_won > 0);
        if !has_plain_keys || !self.can_score(set) {
            let mut least_largest = set.len();
            let mut key = |question| {
                let split = self.split(set, question);
                least_largest = least_largest.min(split.parts().map(<[_]>::len).max().unwrap_or(0));
                split.key(facts, set.len(), wish)
            };
            let all = (0..self.questions as Id).take_while(|_| job.check().is_ok());
            let candidates = all
                .filter_map(|question| Some(Candidate { key: key(question)?, question }))
                .collect();
            let seen = match facts.verdicts {
                None => {
                    Seen { answers: wish.answers, ruled_out: (set.len() - least_largest) as u64 }
                }
                Some(_) => Seen::only(wish.answers),
            };
            return job.check().and_then(|()| take(candidates, seen)).map(drop);
        }
        let capacities = (0..).map(|questions| facts.capacity(wish.answers.max(2), questions));
        let capacities =
            capacities.take_while(|&it| wish.total_below.is_some() && it < set.len() as u64);
        let scores = self.score(set, &capacities.map(|it| it as u16).collect::<Vec<_>>());
        let least_largest = scores.largest.as_flattened()[..self.questions].iter().copied().min();
        let ruled_out = set.len() as u64 - u64::from(least_largest.unwrap_or(0));
        let seen = Seen { answers: scores.most_parts.into(), ruled_out };
        let capacity = facts.capacity_within(seen, wish.rest.min(set.len() as u32));
        let fitting = capacity.min(set.len() as u64 - 1) as u16;
        let below = wish.total_below.map_or(u32::MAX, |limit| limit.min(u32::MAX.into()) as u32);
        let scored = scores.largest.as_flattened().iter().zip(scores.keys.as_flattened());
        let kept = (0..self.questions as Id)
            .zip(scored)
            .filter(|(_, (largest, key))| (**largest <= fitting) & (**key < below));
        take(
            kept.map(|(question, (_, &key))| Candidate { key: key.into(), question }).collect(),
            seen,
        )
        .map(drop)
    }

    pub(super) fn answers(&self, set: &[Id], question: Id) -> Vec<u32> {
        let answer = |&secret: &Id| match self.row(secret as usize)[question as usize] {
            WON_BYTE => WON,
            answer => answer.into(),
        };
        set.iter().map(answer).collect()
    }
}
