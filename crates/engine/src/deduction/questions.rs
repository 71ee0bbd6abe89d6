//! What the searches know of a deduction: how its questions split a set of numbered secrets.

use std::ops::ControlFlow;

use outwit_core::{Job, Stop};

use super::table::Table;
use crate::tables::Id;

/// In place of an answer, where the question wins.
pub(super) const WON: u32 = u32::MAX;

/// What holds of all the secrets and questions.
pub(super) struct Facts {
    /// The number of each secret's verdict; `None` where all differ.
    pub(super) verdicts: Option<Vec<Id>>,
    /// The most secrets that one question wins; 0 where the verdict is named.
    pub(super) most_won: u64,
    /// Where questions have costs, one that none is below.
    pub(super) least_cost: Option<u32>,
}

/// What a pass over all the questions has shown of a set.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// No question has more answers for it.
    pub(super) answers: u64,
    /// No question rules out more of its secrets at worst. So it is for any part of the set too, and
    /// an adversary who keeps to the largest parts loses no more than these each time.
    pub(super) ruled_out: u64,
}

impl Seen {
    /// With nothing learnt of what is ruled out.
    pub(super) fn only(answers: u64) -> Self {
        Self { answers, ruled_out: u64::MAX }
    }
}

impl Facts {
    /// Whether the verdict of these secrets can be named.
    pub(super) fn is_settled(&self, secrets: &[Id]) -> bool {
        self.most_won == 0 && self.count(secrets) == 1
    }

    /// As [`capacity`](Self::capacity), within a set of which this was seen.
    pub(super) fn capacity_within(&self, seen: Seen, questions: u32) -> u64 {
        (0..questions).fold(self.capacity(seen.answers, 0), |fewer, _| {
            let by_counting = fewer.saturating_mul(seen.answers).saturating_add(self.most_won);
            by_counting.min(fewer.saturating_add(seen.ruled_out))
        })
    }

    /// The fewest questions in total that the secrets in the largest parts take, in a set of this size.
    pub(super) fn floor_within(&self, seen: Seen, size: u64) -> u64 {
        let left =
            std::iter::successors(Some(size), |left| left.checked_sub(seen.ruled_out.max(1)));
        left.take_while(|&left| left > self.capacity(seen.answers, 0)).sum()
    }

    /// How many verdicts these secrets have.
    pub(super) fn count(&self, secrets: &[Id]) -> usize {
        let Some(verdicts) = &self.verdicts else { return secrets.len() };
        let mut all: Vec<_> = secrets.iter().map(|&secret| verdicts[secret as usize]).collect();
        all.sort_unstable();
        all.dedup();
        all.len()
    }

    /// The most verdicts that so many questions can settle, if each has at most so many answers.
    pub(super) fn capacity(&self, answers: u64, questions: u32) -> u64 {
        let by_none = u64::from(self.most_won == 0);
        (0..questions)
            .fold(by_none, |fewer, _| fewer.saturating_mul(answers).saturating_add(self.most_won))
    }

    /// The fewest questions, in total over so many verdicts, that counting allows.
    pub(super) fn floor(&self, answers: u64, verdicts: u64) -> u64 {
        let answers = answers.max(2);
        if self.most_won > 0 {
            let capacities = (0..).map(|questions| self.capacity(answers, questions));
            return capacities
                .take_while(|&settled| settled < verdicts)
                .map(|settled| verdicts - settled)
                .sum();
        }
        // The leaves of a tree that is as full as it can be.
        let height = verdicts.max(1).ilog(answers);
        let extra = verdicts.saturating_sub(answers.pow(height));
        verdicts * u64::from(height) + extra + extra.div_ceil(answers - 1)
    }
}

/// Which questions are of use for a set, and what orders them.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// How many questions may follow this one.
    pub(super) rest: u32,
    /// No question has more answers for this set.
    pub(super) answers: u64,
    /// Where the total is sought, what the parts' floors must add up to less than.
    pub(super) total_below: Option<u64>,
    /// Whether any candidate may be left out that is no better than an earlier one.
    pub(super) is_only_best: bool,
}

impl Wish {
    pub(super) fn within(rest: u32, answers: u64) -> Self {
        Self { rest, answers, total_below: None, is_only_best: false }
    }

    pub(super) fn total_below(self, limit: u64) -> Self {
        Self { total_below: Some(limit), ..self }
    }

    pub(super) fn only_best(self) -> Self {
        Self { is_only_best: true, ..self }
    }
}

/// A question that splits a set, and may leave parts that can be won in time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// The sum of the parts' floors, or else of their squares.
    pub(super) key: u64,
    pub(super) question: Id,
}

/// Takes some candidates in the order of the questions, and what was seen of the set.
pub(super) type Take<'a> = dyn FnMut(Vec<Candidate>, Seen) -> Result<ControlFlow<()>, Stop> + 'a;

/// A deduction's questions: all in a table, or asked of the rules as they are needed.
pub(super) trait Questions: Sync {
    fn facts(&self) -> &Facts;

    /// The most answers that a question has.
    fn most_answers(&self) -> u64;

    /// Hands the candidates to `take`, a batch at a time.
    fn candidates(&self, job: &Job, set: &[Id], wish: Wish, take: &mut Take) -> Result<(), Stop>;

    /// A small number for each secret's answer, or [`WON`].
    fn answers(&self, set: &[Id], question: Id) -> Vec<u32>;

    fn winning_question(&self, secret: Id) -> Option<Id>;

    fn cost(&self, question: Id) -> u32;

    /// The table, if a search may read it without asking for candidates.
    fn table(&self) -> Option<&Table> {
        None
    }

    /// Whether several threads may search at once.
    fn may_share(&self) -> bool {
        true
    }
}

/// A set, split by a question. The secrets that it wins are left out.
pub(super) struct Split {
    secrets: Vec<Id>,
    /// The start and the length of each part, in the order of their first secrets.
    parts: Vec<(u32, u32)>,
}

impl Split {
    /// Renumbers the answers in the order in which they first come, so that two questions which
    /// split a set alike then have the same.
    pub(super) fn new(set: &[Id], answers: &mut [u32]) -> Self {
        let most =
            answers.iter().filter(|&&answer| answer != WON).max().map_or(0, |&it| it as usize + 1);
        let (mut numbers, mut parts) = (vec![WON; most], Vec::<(u32, u32)>::with_capacity(most));
        for answer in answers.iter_mut().filter(|answer| **answer != WON) {
            let number = &mut numbers[*answer as usize];
            if *number == WON {
                *number = parts.len() as u32;
                parts.push((0, 0));
            }
            *answer = *number;
            parts[*number as usize].1 += 1;
        }
        let mut total = 0;
        for (start, length) in &mut parts {
            (*start, total, *length) = (total, total + *length, 0);
        }
        let mut secrets = vec![0; total as usize];
        for (&secret, &part) in set.iter().zip(&*answers).filter(|(_, answer)| **answer != WON) {
            let (start, length) = &mut parts[part as usize];
            secrets[(*start + *length) as usize] = secret;
            *length += 1;
        }
        Self { secrets, parts }
    }

    pub(super) fn of(questions: &dyn Questions, set: &[Id], question: Id) -> Self {
        Self::new(set, &mut questions.answers(set, question))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &[Id]> {
        self.parts.iter().map(|&(start, length)| &self.secrets[start as usize..][..length as usize])
    }

    pub(super) fn largest_first(&self) -> Vec<&[Id]> {
        let mut parts: Vec<_> = self.parts().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        parts
    }

    /// The key of a candidate that splits a set of `size` so, if it is one.
    pub(super) fn key(&self, facts: &Facts, size: usize, wish: Wish) -> Option<u64> {
        let (capacity, mut key) = (facts.capacity(wish.answers, wish.rest.min(64)), 0);
        for part in self.parts() {
            let (secrets, verdicts) = (part.len() as u64, facts.count(part) as u64);
            if part.len() == size || verdicts > capacity && wish.rest <= 64 {
                return None;
            }
            key += match wish.total_below {
                Some(_) => floor_of(facts, wish.answers, secrets, verdicts),
                None => secrets * verdicts,
            };
        }
        wish.total_below.is_none_or(|limit| key < limit).then_some(key)
    }
}

/// The least total that counting allows for a set. Secrets that share a verdict each take a question too.
pub(super) fn floor_of(facts: &Facts, answers: u64, secrets: u64, verdicts: u64) -> u64 {
    facts.floor(answers, verdicts) + if verdicts > 1 { secrets - verdicts } else { 0 }
}
