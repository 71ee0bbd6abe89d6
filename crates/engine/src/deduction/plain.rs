//! Confirms what a search with the shortlist has found, by a search with all the questions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outwit_core::{Job, Stop};

use super::questions::{Facts, Questions, Split, Take, Wish};
use super::rules::Rules;
use super::solver::Solver;
use super::work::Work;
use crate::Datum;
use crate::hooks::PLAIN_POSITIONS;
use crate::tables::{Id, Set};

/// The most answers that the table of all the questions may have.
const LARGEST_TABLE: usize = 1 << 21;
/// How many of them its searches may look at in all. A look at a question counts for several.
const MOST_LOOKED_AT: u64 = 1 << 28;
const LOOK_AT_QUESTION: usize = 16;

/// A solver that knows no shortlist, if there are few enough questions.
pub(super) fn solver(
    rules: &dyn Rules,
    job: &Job,
    secrets: &Set<Datum>,
) -> Result<Option<Solver>, Stop> {
    let most = (LARGEST_TABLE / secrets.len()).min(PLAIN_POSITIONS);
    if rules.questions().nth(most).is_some() {
        return Ok(None);
    }
    let mut solver = Solver::new(rules, job, secrets.clone(), false)?;
    solver.allowance = Some(MOST_LOOKED_AT.into());
    Ok(Some(solver))
}

/// The same questions, which decline to be searched once the allowance is spent.
pub(super) struct Rationed<'a> {
    pub(super) questions: &'a dyn Questions,
    /// How many there are.
    pub(super) count: usize,
    pub(super) allowance: &'a AtomicU64,
}

impl Questions for Rationed<'_> {
    fn facts(&self) -> &Facts {
        self.questions.facts()
    }

    fn most_answers(&self) -> u64 {
        self.questions.most_answers()
    }

    fn candidates(&self, job: &Job, set: &[Id], wish: Wish, take: &mut Take) -> Result<(), Stop> {
        let looks = (self.count * set.len().max(LOOK_AT_QUESTION)) as u64;
        let price = looks.max(MOST_LOOKED_AT / PLAIN_POSITIONS as u64);
        let left = self.allowance.load(Relaxed).checked_sub(price);
        self.allowance
            .store(left.ok_or_else(|| Stop::declined("its allowance is spent"))?, Relaxed);
        self.questions.candidates(job, set, wish, take)
    }

    fn answers(&self, set: &[Id], question: Id) -> Vec<u32> {
        self.questions.answers(set, question)
    }

    fn winning_question(&self, secret: Id) -> Option<Id> {
        self.questions.winning_question(secret)
    }

    fn cost(&self, question: Id) -> u32 {
        self.questions.cost(question)
    }

    /// How far the allowance goes must not depend on threads.
    fn may_share(&self) -> bool {
        false
    }
}

/// The error for a set on which the two solvers differ. It names the last set at which they do.
pub(super) fn disagreement(
    rules: &dyn Rules,
    job: &Job,
    [short, plain]: [&mut Solver; 2],
    mut set: Vec<Id>,
) -> Result<Stop, Stop> {
    plain.allowance = None;
    let mut lengths = |plain: &mut Solver, set: &[Id]| {
        let length = &|work: &Work| work.length();
        Ok::<_, Stop>([short.on(rules, job, set, length)?, plain.on(rules, job, set, length)?])
    };
    'descent: loop {
        let length = match lengths(plain, &set)? {
            [listed, Some(length)] if listed.is_none_or(|listed| listed > length) => length,
            _ => {
                let how = "here or after some answer, it does not do as all the questions do";
                return Ok(plain.numbered.breach(rules, &set, how));
            }
        };
        let (question, split) = plain.on(rules, job, &set, &|work| {
            let question = work.best_question(work.node, length)?;
            Ok((question, Split::of(work.search.questions, &set, question)))
        })?;
        for part in split.parts() {
            if let [listed, all] = lengths(plain, part)?
                && listed != all
            {
                set = part.to_vec();
                continue 'descent;
            }
        }
        return Ok(plain.numbered.beaten_by(rules, &set, question));
    }
}
