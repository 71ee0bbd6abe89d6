//! A deduction's rules with their secrets and questions numbered, and where it fits their table.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outwit_core::{Job, Rng, Stop};
use parking_lot::RwLock;

use super::questions::{Candidate, Facts, Questions, Seen, Split, Take, WON, Wish};
use super::rules::Rules;
use super::table::{Block, LANES, Table, WON_BYTE};
use crate::Datum;
use crate::cache::table_with_room;
use crate::tables::{Id, Map, Set, make_room};

/// The most answers that a table may hold.
const LARGEST_TABLE: u64 = 1 << 32;
/// How many questions stand for all of them, where they are not listed.
const SAMPLED: usize = 200;

pub(super) struct Numbered {
    pub(super) secrets: Set<Datum>,
    /// All of them where there is a table, and otherwise those that have been candidates.
    questions: RwLock<Set<Datum>>,
    /// The number of each secret's winning question.
    winners: Vec<Id>,
    /// Where there are costs, those of all the questions, if they are listed.
    costs: Vec<u32>,
    source: Source,
    /// Whether the shortlist may be called.
    pub(super) has_shortlist: bool,
}

enum Source {
    Table(Table),
    /// The rules are asked each time. The most answers are those that have been seen.
    Rules(Facts, AtomicU64),
}

pub(super) fn list(
    job: &Job,
    items: impl Iterator<Item = Datum>,
    method: &str,
) -> Result<Set<Datum>, Stop> {
    let mut listed = Set::default();
    for item in items {
        make_room::<[Datum; 3]>(job, listed.len(), listed.capacity())?;
        if let (index, false) = listed.insert_full(item) {
            return Err(Stop::broken_rules(format!("`{method}` lists {:?} twice", listed[index])));
        }
    }
    Ok(listed)
}

impl Numbered {
    pub(super) fn new(
        rules: &dyn Rules,
        job: &Job,
        secrets: Set<Datum>,
        has_shortlist: bool,
    ) -> Result<Self, Stop> {
        /// What a question takes besides its answers.
        const QUESTION_BYTES: u64 = 128;
        let most_questions =
            (job.memory_left() / 2).min(LARGEST_TABLE) / (secrets.len() as u64 + QUESTION_BYTES);
        let mut questions = match has_shortlist {
            false => list(job, rules.questions().take(most_questions as usize + 1), "questions")?,
            true => Set::default(),
        };
        let is_listed = (1..=most_questions).contains(&(questions.len() as u64));
        let winners = winners(rules, &secrets, &mut questions, is_listed)?;
        let has_costs = rules.has_costs();
        let priced = questions.iter().filter(|_| has_costs && is_listed);
        let costs: Vec<_> = priced.map(|question| rules.cost(question)).collect();
        let are_all_1 = is_listed && costs.iter().all(|&cost| cost == 1);
        let least_cost =
            (has_costs && !are_all_1).then(|| costs.iter().copied().min().unwrap_or(0));
        let facts = || Facts { least_cost, ..facts(rules, &secrets, &winners) };
        let table = is_listed
            .then(|| tabulate(rules, job, &secrets, &questions, &winners))
            .transpose()?
            .flatten();
        let source = match table {
            Some((blocks, answers)) => {
                Source::Table(Table::new(facts(), questions.len(), blocks, answers))
            }
            None => Source::Rules(facts(), 0.into()),
        };
        Ok(Self {
            secrets,
            questions: RwLock::new(questions),
            winners,
            costs,
            source,
            has_shortlist,
        })
    }

    pub(super) fn table(&self) -> Option<&Table> {
        if let Source::Table(table) = &self.source { Some(table) } else { None }
    }

    pub(super) fn question(&self, number: Id) -> Datum {
        self.questions.read()[number as usize].clone()
    }

    pub(super) fn number(&self, question: &Datum) -> Option<Id> {
        match self.source {
            Source::Table(_) => self.questions.read().get_index_of(question).map(|it| it as Id),
            Source::Rules(..) => Some(self.questions.write().insert_full(question.clone()).0 as Id),
        }
    }

    pub(super) fn winning_question(&self, secret: Id) -> Option<Id> {
        self.winners.get(secret as usize).copied()
    }

    /// How many questions have numbers.
    pub(super) fn questions(&self) -> usize {
        self.questions.read().len()
    }

    /// Does work that leaves no question numbered. With no table, numbers settle ties, and work that
    /// is only for the record must not change a line.
    pub(super) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let (count, done) = (self.questions(), work());
        self.questions.write().truncate(count);
        done
    }

    pub(super) fn values(&self, set: &[Id]) -> Vec<&Datum> {
        set.iter().map(|&secret| &self.secrets[secret as usize]).collect()
    }

    /// The error for a set at which the shortlist is wrong.
    pub(super) fn breach(&self, rules: &dyn Rules, set: &[Id], how: &str) -> Stop {
        const NAMED: usize = 12;
        let named = self.values(set).into_iter().take(NAMED).map(|it| rules.show_secret(it));
        let (named, others) = (Vec::from_iter(named).join("`, `"), set.len().saturating_sub(NAMED));
        let others = if others > 0 { format!(" and {others} more") } else { String::new() };
        Stop::broken_rules(format!(
            "`shortlist` is wrong where `{named}`{others} are possible: {how}"
        ))
    }

    /// The same, where this question is better than any on the shortlist.
    pub(super) fn beaten_by(&self, rules: &dyn Rules, set: &[Id], question: Id) -> Stop {
        let question = rules.show_question(&self.question(question));
        self.breach(rules, set, &format!("`{question}` does better than all of it"))
    }
}

fn winners(
    rules: &dyn Rules,
    secrets: &Set<Datum>,
    questions: &mut Set<Datum>,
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

fn facts(rules: &dyn Rules, secrets: &Set<Datum>, winners: &[Id]) -> Facts {
    let (mut numbers, mut won) = (Set::default(), Map::<Id, u64>::default());
    let verdicts: Vec<_> =
        secrets.iter().map(|it| numbers.insert_full(rules.verdict(it)).0 as Id).collect();
    winners.iter().for_each(|&winner| *won.entry(winner).or_default() += 1);
    let are_shared = numbers.len() < secrets.len() && winners.is_empty();
    Facts {
        verdicts: are_shared.then_some(verdicts),
        most_won: won.into_values().max().unwrap_or(0),
        least_cost: None,
    }
}

/// Asks the rules once for each secret and question. `None` where the answers do not fit a byte.
fn tabulate(
    rules: &dyn Rules,
    job: &Job,
    secrets: &Set<Datum>,
    questions: &Set<Datum>,
    winners: &[Id],
) -> Result<Option<(Vec<Block>, usize)>, Stop> {
    let _span = tracing::debug_span!("tabulate").entered();
    let width = questions.len().div_ceil(LANES);
    job.afford((secrets.len() * width * LANES) as u128, "the table of answers")?;
    job.phase("asking every question of every secret", Some(secrets.len() as u64));
    let mut blocks = table_with_room(secrets.len() * width);
    blocks.resize(secrets.len() * width, [WON_BYTE; LANES]);
    let answers = rules.tabulate(job, secrets, questions, &mut blocks)?;
    for (row, &winner) in blocks.chunks_mut(width).zip(winners) {
        row.as_flattened_mut()[winner as usize] = WON_BYTE;
    }
    Ok(answers.map(|answers| (blocks, answers)))
}

/// The numbered rules, as the searches see them.
pub(super) struct Asked<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) numbered: &'a Numbered,
}

impl Asked<'_> {
    fn answers_to(&self, set: &[Id], question: &Datum) -> Vec<u32> {
        let Numbered { secrets, questions, winners, .. } = self.numbered;
        let mut answers = self.rules.answers(secrets, set, question);
        let number = (!winners.is_empty()).then(|| questions.read().get_index_of(question));
        if let Some(number) = number.flatten() {
            let won = answers
                .iter_mut()
                .zip(set)
                .filter(|(_, it)| winners[**it as usize] as usize == number);
            won.for_each(|(answer, _)| *answer = WON);
        }
        answers
    }

    fn split(&self, set: &[Id], question: &Datum) -> Split {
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
        visit: &mut dyn FnMut(Datum) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut broke = None;
        let mut keep = |question| visit(question).map_break(|value| broke = Some(value));
        if self.numbered.has_shortlist
            && self.rules.shortlist(&self.numbered.values(set), &mut keep)
        {
            return broke.map_or(Continue(()), Break);
        }
        self.rules.questions().try_for_each(visit)
    }

    /// Some of all the questions, whatever the shortlist says.
    pub(super) fn sample(&self) -> Vec<Datum> {
        let (rules, mut rng) = (self.rules, Rng::new(0));
        let mut sample: Vec<_> = rules.questions().take(10 * SAMPLED).collect();
        if sample.len() == 10 * SAMPLED {
            sample.truncate(SAMPLED);
            sample.extend((0..SAMPLED).map_while(|_| rules.own_sample(&mut rng)));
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

impl Questions for Asked<'_> {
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
            match take(std::mem::take(&mut batch), Seen::only(wish.answers)) {
                Ok(Continue(())) => Continue(()),
                done => Break(done),
            }
        });
        flow.break_value().unwrap_or_else(|| take(batch, Seen::only(wish.answers))).map(drop)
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

    fn table(&self) -> Option<&Table> {
        self.numbered.table()
    }

    fn cost(&self, question: Id) -> u32 {
        let listed = self.numbered.costs.get(question as usize).copied();
        let own = || listed.unwrap_or_else(|| self.rules.cost(&self.numbered.question(question)));
        self.facts().least_cost.map_or(1, |_| own())
    }
}
