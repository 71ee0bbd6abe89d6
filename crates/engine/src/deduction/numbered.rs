//! A deduction's rules with their secrets and questions numbered, and where it fits their table.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outwit_core::{Data, Deduction, Job, Rng, Stop, heeding, hook};
use parking_lot::{Mutex, RwLock};
use pulp::Arch;

use super::questions::{Candidate, Facts, Questions, Split, Take, WON, Wish};
use super::table::{Block, LANES, Table, WON_BYTE};
use crate::cache::table_with_room;
use crate::tables::{Id, Map, Set, make_room};
use crate::threads::each_thread;

/// The most answers that a table may hold.
const LARGEST_TABLE: u64 = 1 << 32;
/// How many questions stand for all of them, where they are not listed.
const SAMPLED: usize = 200;

pub(super) struct Numbered<D: Deduction> {
    pub(super) secrets: Set<D::Secret>,
    /// All of them where there is a table, and otherwise those that have been candidates.
    questions: RwLock<Set<D::Question>>,
    /// The number of each secret's winning question.
    winners: Vec<Id>,
    source: Source,
}

enum Source {
    Table(Table),
    /// The rules are asked each time. The most answers are those that have been seen.
    Rules(Facts, AtomicU64),
}

fn list<T: Data>(job: &Job, items: impl Iterator<Item = T>, method: &str) -> Result<Set<T>, Stop> {
    let mut listed = Set::default();
    for item in items {
        make_room::<T>(job, listed.len(), listed.capacity())?;
        if let (index, false) = listed.insert_full(item) {
            return Err(Stop::broken_rules(format!("`{method}` lists {:?} twice", listed[index])));
        }
    }
    Ok(listed)
}

impl<D: Deduction> Numbered<D> {
    pub(super) fn new(rules: &D, job: &Job) -> Result<Self, Stop> {
        let secrets = list(job, rules.secrets(), "secrets")?;
        let all: Vec<_> = secrets.iter().cloned().collect();
        let most_questions = (job.memory_left() / 2).min(LARGEST_TABLE) / (all.len() as u64 + 64);
        let mut questions = match rules.shortlist(&all) {
            None => list(job, rules.questions().take(most_questions as usize + 1), "questions")?,
            Some(_) => Set::default(),
        };
        let is_listed = (1..=most_questions).contains(&(questions.len() as u64));
        let winners = winners(rules, &all, &mut questions, is_listed)?;
        let facts = || facts(rules, &all, &winners);
        let table = is_listed
            .then(|| tabulate(rules, job, &all, &questions, &winners))
            .transpose()?
            .flatten();
        let source = match table {
            Some((blocks, answers)) => {
                Source::Table(Table::new(facts(), questions.len(), blocks, answers))
            }
            None => Source::Rules(facts(), 0.into()),
        };
        Ok(Self { secrets, questions: RwLock::new(questions), winners, source })
    }

    pub(super) fn table(&self) -> Option<&Table> {
        if let Source::Table(table) = &self.source { Some(table) } else { None }
    }

    pub(super) fn question(&self, number: Id) -> D::Question {
        self.questions.read()[number as usize].clone()
    }

    pub(super) fn number(&self, question: &D::Question) -> Option<Id> {
        match self.source {
            Source::Table(_) => self.questions.read().get_index_of(question).map(|it| it as Id),
            Source::Rules(..) => Some(self.questions.write().insert_full(question.clone()).0 as Id),
        }
    }

    pub(super) fn winning_question(&self, secret: Id) -> Option<Id> {
        self.winners.get(secret as usize).copied()
    }

    pub(super) fn values(&self, set: &[Id]) -> Vec<D::Secret> {
        set.iter().map(|&secret| self.secrets[secret as usize].clone()).collect()
    }
}

fn winners<D: Deduction>(
    rules: &D,
    secrets: &[D::Secret],
    questions: &mut Set<D::Question>,
    is_listed: bool,
) -> Result<Vec<Id>, Stop> {
    let (mut winners, has_any) = (Vec::new(), rules.winning_question(&secrets[0]).is_some());
    for secret in secrets {
        let wrong = |how| {
            Err(Stop::broken_rules(format!(
                "`winning_question` of `{}` {how}",
                rules.show_secret(secret)
            )))
        };
        match rules.winning_question(secret) {
            winner if winner.is_some() != has_any => {
                return wrong("is unlike the first secret's: all have one, or none");
            }
            Some(winner) if is_listed && !questions.contains(&winner) => {
                return wrong("is not among the `questions`");
            }
            winner => winners.extend(winner.map(|it| questions.insert_full(it).0 as Id)),
        }
    }
    Ok(winners)
}

fn facts<D: Deduction>(rules: &D, secrets: &[D::Secret], winners: &[Id]) -> Facts {
    let (mut numbers, mut won) = (Set::default(), Map::<Id, u64>::default());
    let verdicts: Vec<_> =
        secrets.iter().map(|it| numbers.insert_full(rules.verdict(it)).0 as Id).collect();
    winners.iter().for_each(|&winner| *won.entry(winner).or_default() += 1);
    let are_shared = numbers.len() < secrets.len() && winners.is_empty();
    Facts {
        verdicts: are_shared.then_some(verdicts),
        most_won: won.into_values().max().unwrap_or(0),
    }
}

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

/// Asks the rules once for each secret and question. `None` where the answers do not fit a byte.
fn tabulate<D: Deduction>(
    rules: &D,
    job: &Job,
    secrets: &[D::Secret],
    questions: &Set<D::Question>,
    winners: &[Id],
) -> Result<Option<(Vec<Block>, usize)>, Stop> {
    let _span = tracing::debug_span!("tabulate").entered();
    let (questions, width) =
        (&Vec::from_iter(questions.iter().cloned()), questions.len().div_ceil(LANES));
    job.afford((secrets.len() * width * LANES) as u128, "the table of answers")?;
    job.phase("asking every question of every secret", Some(secrets.len() as u64));
    let mut blocks = table_with_room(secrets.len() * width);
    blocks.resize(secrets.len() * width, [WON_BYTE; LANES]);
    let (all, rows) =
        (Mutex::new(Set::default()), Mutex::new(blocks.chunks_mut(width).enumerate()));
    let fits = || all.lock().len() < WON_BYTE.into();
    each_thread(rayon::current_num_threads(), &|_| {
        let mut numbering = Numbering { all: &all, recent: std::array::from_fn(|_| None) };
        while let Some((index, row)) = { rows.lock().next() }
            && job.advance(1).is_ok()
            && fits()
        {
            let (row, secret) = (row.as_flattened_mut(), &secrets[index]);
            // The rules are inlined here, and so get the processor's newer instructions too.
            Arch::new().dispatch(
                #[inline(always)]
                || {
                    for (place, question) in row.iter_mut().zip(questions) {
                        *place = numbering.number(rules.answer(secret, question));
                    }
                },
            );
            winners.get(index).inspect(|&&winner| row[winner as usize] = WON_BYTE);
        }
    });
    job.check()?;
    let answers = fits().then(|| all.lock().len());
    Ok(answers.map(|answers| (blocks, answers)))
}

/// The numbered rules, as the searches see them.
pub(super) struct Asked<'a, D: Deduction> {
    pub(super) rules: &'a D,
    pub(super) numbered: &'a Numbered<D>,
}

impl<D: Deduction> Asked<'_, D> {
    fn answers_to(&self, set: &[Id], question: &D::Question) -> Vec<u32> {
        let mut seen = Set::default();
        let answer = |&secret: &Id| {
            let secret = &self.numbered.secrets[secret as usize];
            match self.rules.winning_question(secret) {
                Some(winner) if winner == *question => WON,
                _ => seen.insert_full(self.rules.answer(secret, question)).0 as u32,
            }
        };
        set.iter().map(answer).collect()
    }

    fn split(&self, set: &[Id], question: &D::Question) -> Split {
        let split = Split::new(set, &mut self.answers_to(set, question));
        if let Source::Rules(_, most_answers) = &self.numbered.source {
            most_answers.fetch_max(split.parts().count() as u64, Relaxed);
        }
        split
    }

    /// Calls `visit` with the shortlist for a set, or else with every question, until it breaks.
    fn each_question<B>(
        &self,
        set: &[Id],
        visit: &mut dyn FnMut(D::Question) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.rules.shortlist(&self.numbered.values(set)) {
            Some(shortlist) => heeding(shortlist).try_for_each(visit),
            None => heeding(self.rules.questions()).try_for_each(visit),
        }
    }

    /// Some of all the questions, whatever the shortlist says.
    pub(super) fn sample(&self) -> Vec<D::Question> {
        let (rules, mut rng) = (self.rules, Rng::new(0));
        let mut sample: Vec<_> = rules.questions().take(10 * SAMPLED).collect();
        if sample.len() == 10 * SAMPLED {
            sample.truncate(SAMPLED);
            let is_cheap = hook::is_written(rules, "sample_question", || {
                rules.sample_question(&mut Rng::new(0))
            });
            sample.extend(
                (0..SAMPLED).filter(|_| is_cheap).filter_map(|_| rules.sample_question(&mut rng)),
            );
        }
        sample
    }

    /// For each secret, the first that no question tells from it. Without a table, finding them
    /// also shows how many answers a question can have.
    pub(super) fn first_twins(&self, job: &Job) -> Result<Vec<Id>, Stop> {
        if let Some(table) = self.numbered.table() {
            return Ok(table.first_twins());
        }
        let all: Vec<_> = (0..self.numbered.secrets.len() as Id).collect();
        let split = |set: &[Id], question| job.check().map(|()| self.split(set, &question));
        self.sample().into_iter().try_for_each(|question| split(&all, question).map(drop))?;
        let counting = &mut |question| split(&all, question).err().map_or(Continue(()), Break);
        self.each_question(&all, counting).break_value().map_or(Ok(()), Err)?;
        let (mut twins, mut sets) = (all.clone(), vec![all]);
        while let Some(set) = sets.pop() {
            let splitting = &mut |question| match split(&set, question) {
                Ok(split) if split.parts().any(|part| part.len() == set.len()) => Continue(()),
                split => Break(split),
            };
            match (self.facts().count(&set) > 1).then(|| self.each_question(&set, splitting)) {
                Some(Break(split)) => sets.extend(split?.parts().map(<[_]>::to_vec)),
                _ => set.iter().for_each(|&secret| twins[secret as usize] = set[0]),
            }
        }
        Ok(twins)
    }
}

impl<D: Deduction> Questions for Asked<'_, D> {
    fn facts(&self) -> &Facts {
        match &self.numbered.source {
            Source::Table(table) => &table.facts,
            Source::Rules(facts, _) => facts,
        }
    }

    fn most_answers(&self) -> u64 {
        match &self.numbered.source {
            Source::Table(table) => table.most_answers(),
            Source::Rules(_, seen) => seen.load(Relaxed),
        }
    }

    /// The batches double, so that a list which has a good question early is not read to its end.
    fn candidates(&self, job: &Job, set: &[Id], wish: Wish, take: &mut Take) -> Result<(), Stop> {
        if let Some(table) = self.numbered.table() {
            return table.candidates(job, set, wish, take);
        }
        job.advance(1)?;
        let (mut batch, mut read) = (Vec::new(), 0usize);
        let flow = self.each_question(set, &mut |question| {
            if let Some(key) = self.split(set, &question).key(self.facts(), set.len(), wish) {
                batch.extend(
                    self.numbered.number(&question).map(|question| Candidate { key, question }),
                );
            }
            read += 1;
            if read < 64 || !read.is_power_of_two() {
                return Continue(());
            }
            match take(std::mem::take(&mut batch), wish.answers) {
                Ok(Continue(())) => Continue(()),
                done => Break(done),
            }
        });
        flow.break_value().unwrap_or_else(|| take(batch, wish.answers)).map(drop)
    }

    fn answers(&self, set: &[Id], question: Id) -> Vec<u32> {
        match self.numbered.table() {
            Some(table) => table.answers(set, question),
            None => self.answers_to(set, &self.numbered.question(question)),
        }
    }

    fn winning_question(&self, secret: Id) -> Option<Id> {
        self.numbered.winning_question(secret)
    }
}
