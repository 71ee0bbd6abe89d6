//! A deduction with its types erased. Only the loops that ask for answers are compiled for each.

use std::ops::ControlFlow;

use outwit_core::{Deduction, Fraction, Inquiry, Job, Rng, Say, Stop, heeding, hook};

use super::table::Block;
use super::tabulating;
use super::work::Move;
use crate::Datum;
use crate::hooks::Items;
use crate::tables::{Id, Set};

/// Takes questions, until it breaks.
pub(super) type Visit<'a> = dyn FnMut(Datum) -> ControlFlow<()> + 'a;

pub(super) trait Rules: Sync {
    fn secrets(&self) -> Items<'_>;
    fn questions(&self) -> Items<'_>;
    fn verdict(&self, secret: &Datum) -> Datum;
    fn winning_question(&self, secret: &Datum) -> Option<Datum>;
    fn cost(&self, question: &Datum) -> u32;
    /// Whether the rules give questions costs of their own.
    fn has_costs(&self) -> bool;
    fn weight(&self, secret: &Datum) -> Fraction;
    fn show_secret(&self, secret: &Datum) -> String;
    fn show_question(&self, question: &Datum) -> String;
    fn show_move(&self, mv: &Move) -> String;
    /// The text of a secret's answer to a question.
    fn show_answer(&self, secret: &Datum, question: &Datum) -> String;
    fn is_question(&self, question: &Datum) -> bool;

    /// A random question, if the rules have a way of their own to draw one.
    fn own_sample(&self, rng: &mut Rng) -> Option<Datum>;

    /// Visits the shortlist for these secrets, and says whether there is one.
    fn shortlist(&self, possible: &[&Datum], visit: &mut Visit) -> bool;

    /// For each of these secrets, the number of its answer, in the order in which they first come.
    fn answers(&self, secrets: &Set<Datum>, set: &[Id], question: &Datum) -> Vec<u32>;

    /// Fills a row of `blocks` for each secret. Returns how many answers there are, if they fit.
    fn tabulate(
        &self,
        job: &Job,
        secrets: &Set<Datum>,
        questions: &Set<Datum>,
        blocks: &mut [Block],
    ) -> Result<Option<usize>, Stop>;
}

impl<D: Deduction> Rules for D {
    fn secrets(&self) -> Items<'_> {
        Datum::each(Deduction::secrets(self))
    }

    fn questions(&self) -> Items<'_> {
        Datum::each(heeding(Deduction::questions(self)))
    }

    fn verdict(&self, secret: &Datum) -> Datum {
        Datum::new(Deduction::verdict(self, secret.get()))
    }

    fn winning_question(&self, secret: &Datum) -> Option<Datum> {
        Deduction::winning_question(self, secret.get()).map(Datum::new)
    }

    fn cost(&self, question: &Datum) -> u32 {
        Deduction::cost(self, question.get())
    }

    fn has_costs(&self) -> bool {
        let first = Rules::questions(self).next();
        first.is_some_and(|first| hook::is_written(self, "cost", || Rules::cost(self, &first)))
    }

    fn weight(&self, secret: &Datum) -> Fraction {
        Deduction::weight(self, secret.get())
    }

    fn show_secret(&self, secret: &Datum) -> String {
        Deduction::show_secret(self, secret.get())
    }

    fn show_question(&self, question: &Datum) -> String {
        Deduction::show_question(self, question.get())
    }

    fn show_move(&self, mv: &Move) -> String {
        match mv {
            Say::Question(question) => Rules::show_question(self, question),
            Say::Verdict(secret) => Inquiry::show_naming(self, secret.get()),
        }
    }

    fn show_answer(&self, secret: &Datum, question: &Datum) -> String {
        Deduction::show_answer(self, &self.answer(secret.get(), question.get()))
    }

    fn is_question(&self, question: &Datum) -> bool {
        self.check_question(question.get()).is_ok()
    }

    fn own_sample(&self, rng: &mut Rng) -> Option<Datum> {
        let mut drawn = None;
        let is_own =
            hook::is_written(self, "sample_question", || drawn = self.sample_question(rng));
        drawn.filter(|_| is_own).map(Datum::new)
    }

    fn shortlist(&self, possible: &[&Datum], visit: &mut Visit) -> bool {
        let possible: Vec<D::Secret> = possible.iter().map(|secret| secret.cloned()).collect();
        let listed = Deduction::shortlist(self, &possible);
        listed.map(|listed| heeding(listed).map(Datum::new).try_for_each(visit)).is_some()
    }

    fn answers(&self, secrets: &Set<Datum>, set: &[Id], question: &Datum) -> Vec<u32> {
        let (mut seen, question) = (Set::default(), question.get());
        let answer = |&secret: &Id| self.answer(secrets[secret as usize].get(), question);
        set.iter().map(answer).map(|answer| seen.insert_full(answer).0 as u32).collect()
    }

    fn tabulate(
        &self,
        job: &Job,
        secrets: &Set<Datum>,
        questions: &Set<Datum>,
        blocks: &mut [Block],
    ) -> Result<Option<usize>, Stop> {
        tabulating::fill(self, job, secrets, questions, blocks)
    }
}
