//! The loop that asks every question of every secret.

use outwit_core::{Data, Deduction, Job, Stop};
use parking_lot::Mutex;
use pulp::Arch;

use super::table::{Block, LANES, WON_BYTE};
use crate::Datum;
use crate::tables::Set;
use crate::threads::each_thread;

/// Numbers answers as bytes. One thread's recent ones are at hand, by their hash.
struct Numbering<'a, T> {
    all: &'a Mutex<Set<T>>,
    recent: [Option<(T, u8)>; 256],
}

impl<T: Data> Numbering<'_, T> {
    #[inline(always)]
    fn number(&mut self, answer: T) -> u8 {
        use std::hash::BuildHasher;
        let slot = (foldhash::fast::FixedState::default().hash_one(&answer) >> 24) as u8;
        // Two places for each, so that two answers that share a hash do not keep ousting each other.
        for slot in [slot, slot ^ 1] {
            if let Some((known, number)) = &self.recent[usize::from(slot)]
                && *known == answer
            {
                return *number;
            }
        }
        self.look_up(slot.into(), answer)
    }

    #[cold]
    fn look_up(&mut self, slot: usize, answer: T) -> u8 {
        let number = self.all.lock().insert_full(answer.clone()).0.min(WON_BYTE.into()) as u8;
        self.recent[slot ^ 1] =
            self.recent[slot].replace((answer, number)).or(self.recent[slot ^ 1].take());
        number
    }
}

/// Fills a row of `blocks` for each secret. Returns how many answers there are, if they fit a byte.
pub(super) fn fill<D: Deduction>(
    rules: &D,
    job: &Job,
    secrets: &Set<Datum>,
    questions: &Set<Datum>,
    blocks: &mut [Block],
) -> Result<Option<usize>, Stop> {
    let questions: &Vec<D::Question> = &questions.iter().map(Datum::cloned).collect();
    let rows = blocks.chunks_mut(questions.len().div_ceil(LANES)).zip(secrets);
    let (all, rows) = (Mutex::new(Set::default()), Mutex::new(rows));
    let fits = || all.lock().len() < WON_BYTE.into();
    each_thread(rayon::current_num_threads(), &|_| {
        let mut numbering = Numbering { all: &all, recent: [const { None }; 256] };
        while let Some((row, secret)) = { rows.lock().next() }
            && job.advance(1).is_ok()
            && fits()
        {
            let (row, secret) = (row.as_flattened_mut(), secret.get());
            // The rules are inlined here, and so get the processor's newer instructions too.
            Arch::new().dispatch(
                #[inline(always)]
                || {
                    for (place, question) in row.iter_mut().zip(questions) {
                        *place = numbering.number(rules.answer(secret, question));
                    }
                },
            );
        }
    });
    job.check().map(|()| fits().then(|| all.lock().len()))
}
