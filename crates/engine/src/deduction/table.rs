//! Every answer to every question, and which questions are of use for a set.

use std::sync::OnceLock;

use outwit_core::{Job, Stop};

use super::hard_sets::HardSets;
use super::questions::{Candidate, Facts, Seen, Split, Take, WON, Wish};
use super::scoring::{Fitting, MOST_VECTOR_ANSWERS, Scores, Scoring, Separating};
use crate::tables::{Id, Map};

pub(super) const LANES: usize = 64;
/// The byte for a question that wins, and for the places after the last question.
pub(super) const WON_BYTE: u8 = u8::MAX;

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
    /// The scores of all the secrets, by the squares of the parts.
    whole: OnceLock<Vec<Scores>>,
    pub(super) hard_sets: HardSets,
}

impl Table {
    pub(super) fn new(facts: Facts, questions: usize, blocks: Vec<Block>, answers: usize) -> Self {
        let secrets = blocks.len() / questions.div_ceil(LANES);
        let (most_answers, whole, hard_sets) = Default::default();
        Self { facts, secrets, questions, blocks, answers, most_answers, whole, hard_sets }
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

    fn rows(&self, set: &[Id]) -> Vec<&[Block]> {
        set.iter().map(|&secret| self.blocks_of(secret as usize)).collect()
    }

    /// `None` where the set is too large for the tuned loops.
    fn score(&self, set: &[Id], capacities: &[u16]) -> Option<Vec<Scores>> {
        let scores =
            || Scoring { rows: &self.rows(set), answers: self.answers, capacities }.scores();
        let is_whole = set.len() == self.secrets && capacities.is_empty();
        (set.len() <= usize::from(u16::MAX))
            .then(|| if is_whole { self.whole.get_or_init(scores).clone() } else { scores() })
    }

    /// How many questions settle a set that one of them tells all apart, where that is what it takes.
    pub(super) fn last_length(&self) -> Option<u32> {
        let Facts { verdicts, most_won, least_cost } = &self.facts;
        (verdicts.is_none() && least_cost.is_none() && *most_won <= 1).then(|| 1 + *most_won as u32)
    }

    /// `None` if one question tells all these apart. Otherwise how many of the first are too many.
    pub(super) fn too_many_to_separate(&self, set: &[Id]) -> Option<usize> {
        (set.len() > 1).then(|| Separating(&self.rows(set)).too_many())?
    }

    /// A bit for each question that does not give all these the same answer.
    pub(super) fn splitting(&self, set: &[Id]) -> Box<[u64]> {
        let rows = self.rows(set);
        let bits = |(block, first): (usize, &Block)| {
            let mut differences = [0u8; LANES];
            for row in &rows[1..] {
                (0..LANES).for_each(|lane| differences[lane] |= first[lane] ^ row[block][lane]);
            }
            differences.iter().rev().fold(0, |bits, &it| bits << 1 | u64::from(it != 0))
        };
        rows[0].iter().enumerate().map(bits).collect()
    }

    /// For each question, whether it leaves so few verdicts in each part that counting allows it.
    /// `None` where secrets share no verdicts, or the tuned loop would not pay.
    fn fitting(&self, set: &[Id], wish: Wish) -> Option<Vec<bool>> {
        let verdicts = self.facts.verdicts.as_ref().filter(|_| wish.rest <= 64)?;
        let capacity = u8::try_from(self.facts.capacity(wish.answers, wish.rest)).ok()?;
        let mut rows = Map::<Id, Vec<_>>::default();
        for secret in set.iter().map(|&secret| secret as usize) {
            rows.entry(verdicts[secret]).or_default().push(self.blocks_of(secret));
        }
        let (verdicts, answers) = (&Vec::from_iter(rows.into_values()), self.answers);
        (usize::from(capacity) < verdicts.len() && answers <= MOST_VECTOR_ANSWERS)
            .then(|| Fitting { verdicts, answers, capacity }.questions())
    }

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
                _ if let Some(scores) = self.score(&all, &[]) => most_parts(&scores),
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
        let capacities = (0..).map(|questions| facts.capacity(wish.answers.max(2), questions));
        let capacities =
            capacities.take_while(|&it| wish.total_below.is_some() && it < set.len() as u64);
        let capacities: Vec<_> = capacities.map(|it| it as u16).collect();
        let Some(mut scores) = has_plain_keys.then(|| self.score(set, &capacities)).flatten()
        else {
            let mut least_largest = set.len();
            let mut key = |question| {
                let split = self.split(set, question);
                least_largest = least_largest.min(split.parts().map(<[_]>::len).max().unwrap_or(0));
                split.key(facts, set.len(), wish)
            };
            let fitting = self.fitting(set, wish);
            let candidates = (0..self.questions as Id)
                .filter(|&question| fitting.as_ref().is_none_or(|fits| fits[question as usize]))
                .take_while(|_| job.check().is_ok())
                .filter_map(|question| Some(Candidate { key: key(question)?, question }))
                .collect();
            let seen = match facts.verdicts {
                None => {
                    Seen { answers: wish.answers, ruled_out: (set.len() - least_largest) as u64 }
                }
                Some(_) => Seen::only(wish.answers),
            };
            return job.check().and_then(|()| take(candidates, seen)).map(drop);
        };
        // The places after the last question are no questions.
        scores[(self.questions - 1) / LANES].largest[(self.questions - 1) % LANES + 1..]
            .fill(u16::MAX);
        let least =
            |block: &Scores| block.largest.iter().fold(u16::MAX, |least, &it| least.min(it));
        let ruled_out = set.len() as u64 - u64::from(scores.iter().map(least).min().unwrap_or(0));
        let seen = Seen { answers: most_parts(&scores), ruled_out };
        let capacity = facts.capacity_within(seen, wish.rest.min(set.len() as u32));
        let fitting = capacity.min(set.len() as u64 - 1) as u16;
        let mut below =
            wish.total_below.map_or(u32::MAX, |limit| limit.min(u32::MAX.into()) as u32);
        let mut candidates = Vec::new();
        for (first, Scores { largest, keys, .. }) in (0..).step_by(LANES).zip(&scores) {
            let is_kept = |lane: usize, below| (largest[lane] <= fitting) & (keys[lane] < below);
            if (0..LANES).fold(false, |any, lane| any | is_kept(lane, below)) {
                for (lane, &key) in keys.iter().enumerate() {
                    if is_kept(lane, below) {
                        candidates
                            .push(Candidate { key: key.into(), question: first + lane as Id });
                        below = if wish.is_only_best { key } else { below };
                    }
                }
            }
        }
        take(candidates, seen).map(drop)
    }

    pub(super) fn answers(&self, set: &[Id], question: Id) -> Vec<u32> {
        let answer = |&secret: &Id| match self.row(secret as usize)[question as usize] {
            WON_BYTE => WON,
            answer => answer.into(),
        };
        set.iter().map(answer).collect()
    }
}

fn most_parts(scores: &[Scores]) -> u64 {
    let most = |block: &Scores| block.parts.iter().fold(0, |most, &parts| most.max(parts));
    scores.iter().map(most).max().unwrap_or(0).into()
}
