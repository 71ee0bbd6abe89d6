//! Keeps a deduction's table and what has been solved, and sees that a shortlist changes no answer.

use std::sync::atomic::AtomicU64;

use outwit_core::{Job, Stop};

use super::audit;
use super::memo::Memo;
use super::numbered::{Asked, Numbered, list};
use super::plain::{self, Rationed};
use super::questions::Questions;
use super::rules::Rules;
use super::search::{Node, Search};
use super::symmetry::Symmetry;
use super::work::Work;
use crate::tables::{Id, Set};
use crate::{Datum, taken};

/// With up to this many secrets, the first best question in the rules' order is played, as the
/// exhaustive engine plays it. With more, refuting the earlier ones would be most of the work.
const IN_ORDER: usize = 300;

/// Work on the secrets that may be true.
pub(super) type OnSet<'a, T> = &'a dyn Fn(&Work) -> Result<T, Stop>;

/// Solves sets of some secrets, with the shortlist or without.
pub(super) struct Solver {
    pub(super) numbered: Numbered,
    /// For each secret, the first that no question tells from it.
    pub(super) twins: Vec<Id>,
    pub(super) is_in_order: bool,
    lengths: Memo,
    pub(super) totals: Memo,
    /// How much more it may search, if that is limited.
    pub(super) allowance: Option<AtomicU64>,
}

impl Solver {
    pub(super) fn new(
        rules: &dyn Rules,
        job: &Job,
        secrets: Set<Datum>,
        has_shortlist: bool,
    ) -> Result<Self, Stop> {
        let numbered = Numbered::new(rules, job, secrets, has_shortlist)?;
        let asked = Asked { rules, numbered: &numbered };
        let twins = asked.first_twins(job)?;
        if has_shortlist && asked.facts().least_cost.is_none() {
            audit::shortlist(
                &asked,
                &Search { questions: &asked, job, memo: &Memo::default() },
                &twins,
            )?;
        }
        let (lengths, totals) = Default::default();
        Ok(Self { numbered, twins, is_in_order: false, lengths, totals, allowance: None })
    }

    pub(super) fn on<T>(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        set: &[Id],
        work: OnSet<T>,
    ) -> Result<T, Stop> {
        job.phase("searching", None);
        loop {
            let asked = Asked { rules, numbered: &self.numbered };
            let table = self.numbered.table().filter(|table| table.facts.least_cost.is_none());
            let (answers, symmetry) = (asked.most_answers(), Symmetry::of(table, set));
            let count = self.numbered.questions();
            let rationed = self.allowance.as_ref().map(|allowance| Rationed {
                questions: &asked,
                count,
                allowance,
            });
            let questions = rationed.as_ref().map_or(&asked as &dyn Questions, |it| it);
            let (search, node) = (
                Search { questions, job, memo: &self.lengths },
                Node { set, answers, symmetry: &symmetry },
            );
            let done = work(&Work { rules, solver: self, search, node });
            // A shortlist may offer a question with more answers than any before, which voids the counting.
            if asked.most_answers() == answers {
                return done;
            }
            (self.lengths, self.totals) = Default::default();
        }
    }

    /// The numbers of these secrets in order, if it has them all.
    fn numbers(&self, secrets: &[Datum]) -> Option<Vec<Id>> {
        let number = |secret| self.numbered.secrets.get_index_of(secret).map(|it| it as Id);
        let mut set: Vec<_> = secrets.iter().map(number).collect::<Option<_>>()?;
        set.sort_unstable();
        Some(set)
    }
}

/// A number that sums up an answer, by which two solvers are compared.
pub(super) type Gist<'a> = OnSet<'a, Option<u64>>;

#[derive(Default)]
pub(super) struct Solvers {
    main: Option<Solver>,
    /// Whether it has every secret, and not only those that were still possible.
    has_all: bool,
    /// Beside one that has a shortlist, for as long as it can keep up.
    plain: Option<Solver>,
    pub(super) rests_on_shortlist: bool,
}

impl Solvers {
    /// Makes the solvers: the first time only for these secrets, which in mid-game may be few.
    fn begin(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        possible: Option<&[Datum]>,
    ) -> Result<(), Stop> {
        let mut secrets = list(job, rules.secrets(), "secrets")?;
        let (all, listed) = (secrets.len(), Vec::from_iter(&secrets));
        let has_shortlist = rules.shortlist(&listed, &mut |_| std::ops::ControlFlow::Break(()));
        // Without a table, the count of a question's answers is sure only for all the secrets.
        if let Some(possible) = possible.filter(|_| self.main.is_none() && !has_shortlist) {
            let possible: Set<_> = possible.iter().collect();
            secrets.retain(|secret| possible.contains(secret));
        }
        let mut main = Solver::new(rules, job, secrets, has_shortlist)?;
        main.is_in_order = all <= IN_ORDER && main.numbered.table().is_some();
        let secrets = &main.numbered.secrets;
        self.plain = if has_shortlist { plain::solver(rules, job, secrets)? } else { None };
        (self.has_all, self.main) = (secrets.len() == all, Some(main));
        Ok(())
    }

    /// Does work on the secrets that are possible, or else on all.
    pub(super) fn on<T>(
        &mut self,
        rules: &dyn Rules,
        job: &Job,
        possible: Option<&[Datum]>,
        work: OnSet<T>,
        gist: Gist,
    ) -> Result<T, Stop> {
        let set = loop {
            let numbers = self.main.as_ref().and_then(|main| match possible {
                Some(possible) => main.numbers(possible),
                None => self.has_all.then(|| (0..main.numbered.secrets.len() as Id).collect()),
            });
            match numbers {
                Some(set) => break set,
                None if self.has_all => {
                    return Err(Stop::broken_rules("a secret is not among the `secrets`"));
                }
                None => self.begin(rules, job, possible)?,
            }
        };
        let main = self.main.as_mut().expect("it has numbered the secrets");
        if let Some(plain) = &mut self.plain {
            let found = main.on(rules, job, &set, gist)?;
            match taken(plain.on(rules, job, &set, gist))? {
                Some(truth) if truth == found => return main.on(rules, job, &set, work),
                Some(_) => return Err(plain::disagreement(rules, job, [main, plain], set)?),
                None => self.plain = None,
            }
        }
        self.rests_on_shortlist |= main.numbered.has_shortlist;
        main.on(rules, job, &set, work)
    }
}
