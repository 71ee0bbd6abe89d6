//! The loop that asks every question of every secret.

use outwit_core::{Data, Deduction, Job, Stop};
use parking_lot::Mutex;
use pulp::{Arch, Simd, WithSimd};

use super::table::{Block, LANES, WON_BYTE};
use crate::Datum;
use crate::tables::Set;
use crate::threads::each_thread;

/// So many that the answers of a table seldom share one.
const SLOTS: usize = 1 << 12;

/// Numbers answers as bytes. One thread's recent ones are at hand, by their hash.
struct Numbering<'a, T> {
    all: &'a Mutex<Set<T>>,
    recent: Box<[Option<(T, u8)>; SLOTS]>,
}

impl<T: Data> Numbering<'_, T> {
    #[inline(always)]
    fn number(&mut self, answer: T) -> u8 {
        use std::hash::BuildHasher;
        let slot = (foldhash::fast::FixedState::default().hash_one(&answer) >> 24) as usize % SLOTS;
        // Two places for each, so that two answers that share a hash do not keep ousting each other.
        for slot in [slot, slot ^ 1] {
            if let Some((known, number)) = &self.recent[slot]
                && *known == answer
            {
                return *number;
            }
        }
        self.look_up(slot, answer)
    }

    #[cold]
    fn look_up(&mut self, slot: usize, answer: T) -> u8 {
        let number = self.all.lock().insert_full(answer.clone()).0.min(WON_BYTE.into()) as u8;
        self.recent[slot ^ 1] =
            self.recent[slot].replace((answer, number)).or(self.recent[slot ^ 1].take());
        number
    }
}

/// One secret's answers, to be asked for.
struct Row<'a, 'b, D: Deduction> {
    rules: &'a D,
    secret: &'a D::Secret,
    questions: &'a [D::Question],
    numbering: &'a mut Numbering<'b, D::Answer>,
    row: &'a mut [u8],
}

impl<D: Deduction> WithSimd for Row<'_, '_, D> {
    type Output = ();

    // The rules are inlined here, and so get the processor's newer instructions too.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        for (place, question) in self.row.iter_mut().zip(self.questions) {
            *place = self.numbering.number(self.rules.answer(self.secret, question));
        }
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
    let secrets: Vec<&D::Secret> = secrets.iter().map(Datum::get).collect();
    let rows = blocks.chunks_mut(questions.len().div_ceil(LANES));
    if let Some(numbers) = rules.numbered_answers(job, &secrets, questions) {
        for (row, numbers) in rows.zip(numbers.chunks(questions.len())) {
            row.as_flattened_mut()[..numbers.len()].copy_from_slice(numbers);
        }
        return Ok(numbers.iter().max().map(|&most| usize::from(most) + 1));
    }
    let rows = rows.zip(secrets);
    let (all, rows) = (Mutex::new(Set::default()), Mutex::new(rows));
    let fits = || all.lock().len() < WON_BYTE.into();
    each_thread(rayon::current_num_threads(), &|_| {
        let Ok(recent) = vec![None; SLOTS].try_into() else { unreachable!("it has that length") };
        let mut numbering = Numbering { all: &all, recent };
        while let Some((row, secret)) = { rows.lock().next() }
            && job.advance(1).is_ok()
            && fits()
        {
            let (numbering, row) = (&mut numbering, row.as_flattened_mut());
            Arch::new().dispatch(Row { rules, secret, questions, numbering, row });
        }
    });
    job.check().map(|()| fits().then(|| all.lock().len()))
}
