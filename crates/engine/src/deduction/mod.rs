//! Solves deductions: the rules are asked once for each secret and question, and then that table is
//! searched, with the symmetries that are found in it.

mod audit;
mod automorphism;
mod disguised;
mod hard_sets;
mod incumbent;
mod least_total;
mod length;
mod mean;
mod memo;
mod numbered;
mod plain;
mod priced;
mod questions;
mod rules;
mod scoring;
mod search;
mod solver;
mod symmetry;
mod table;
mod tabulating;
mod work;
mod worst_case;

use std::marker::PhantomData;
use std::ops::ControlFlow::Break;

use outwit_core::{
    Answer, Case, Cx, Deduction, Inquiry, Job, Outcome, Play, Puzzle, Say, Solution, Stop,
};
use parking_lot::Mutex;

pub(crate) use self::disguised::Disguised;
use self::rules::Rules;
use self::solver::{Gist, OnSet, Solvers};
use self::work::{Line, Move};
use crate::hooks::names;
use crate::{Ask, Datum, Engine, Knowledge, Mover, Odds, Rating};

/// The generic engine for one deduction. It keeps its table, and what it has solved.
pub struct DeductionEngine<D: Deduction>(Mutex<Box<Solvers>>, PhantomData<D>);

impl<D: Deduction> Default for DeductionEngine<D> {
    fn default() -> Self {
        Self(Mutex::default(), PhantomData)
    }
}

impl<D: Deduction> DeductionEngine<D> {
    fn starting<'a>(&'a self, cx: &Cx<'a, Inquiry<D>>, start: Option<&Case<D::Secret>>) -> At<'a> {
        let possible = start.map(|case| vec![Datum::new(case.secret.clone())]);
        At { solvers: &self.0, rules: cx.rules.deduction(), job: cx.job, possible }
    }

    fn knowing<'a>(&'a self, cx: &Cx<'a, Inquiry<D>>, known: &Knowledge<Inquiry<D>>) -> At<'a> {
        let possible = known.states().map(|case| Datum::new(case.secret.clone()));
        At { possible: Some(possible.collect()), ..self.starting(cx, None) }
    }
}

/// The engine, and the secrets that it is asked about, unless that is all.
struct At<'a> {
    solvers: &'a Mutex<Box<Solvers>>,
    rules: &'a dyn Rules,
    job: &'a Job,
    possible: Option<Vec<Datum>>,
}

fn rating(length: Option<u64>) -> Rating {
    length.map_or(Rating::NO_WIN, |length| Rating::new(Outcome::Win, length))
}

impl At<'_> {
    fn on<T>(&self, work: OnSet<T>, gist: Gist) -> Result<T, Stop> {
        self.solvers.lock().on(self.rules, self.job, self.possible.as_deref(), work, gist)
    }

    /// Work whose answer is its own gist.
    fn number(&self, work: Gist) -> Result<Option<u64>, Stop> {
        self.on(work, work)
    }

    fn solve(&self, outcome_only: bool, max_length: Option<u64>) -> Result<Answer<Line>, Stop> {
        let answer =
            self.on(&|work| work.solve(outcome_only, max_length), &|work| match outcome_only {
                true => Ok(work.can_be_won().then_some(0)),
                false => work.length(),
            });
        Ok(answer?.method("splitting"))
    }

    fn rate(&self) -> Result<Rating, Stop> {
        self.number(&|work| work.length()).map(rating)
    }

    fn rate_question(&self, question: &Datum) -> Result<Rating, Stop> {
        self.number(&|work| work.length_after(question)).map(rating)
    }

    fn is_within(&self, length: u64) -> Result<bool, Stop> {
        Ok(self.number(&|work| Ok(work.is_within(length)?.then_some(0)))?.is_some())
    }

    fn best_move(&self) -> Result<Option<Move>, Stop> {
        self.on(&|work| work.best_move(), &|work| work.length())
    }

    fn least_mean(&self, most: Option<u64>, opening: Option<&Datum>) -> Result<Answer<Odds>, Stop> {
        self.on(&|work| work.least_mean(most, opening), &|work| work.least_total(most))
    }

    fn has_shortlist(&self) -> bool {
        let some: Vec<_> = self.rules.secrets().take(2).collect();
        self.rules.shortlist(&Vec::from_iter(&some), &mut |_| Break(()))
    }

    /// The shortlist is checked on a sample when the solver is made.
    fn audit(&self) -> Result<(), Stop> {
        self.has_shortlist().then(|| self.number(&|_| Ok(None))).transpose().map(drop)
    }
}

/// `None` for a verdict, where the game ends by a winning question.
fn typed<D: Deduction>(rules: &Inquiry<D>, mv: &Move) -> Option<Say<D::Question, D::Secret>> {
    match mv {
        Say::Question(question) => Some(Say::Question(question.cloned())),
        Say::Verdict(secret) => rules.naming(secret.get()),
    }
}

impl<D: Deduction> Engine<Inquiry<D>> for DeductionEngine<D> {
    fn solve(
        &self,
        cx: &Cx<Inquiry<D>>,
        ask: &Ask<Inquiry<D>>,
    ) -> Result<Answer<Solution<Inquiry<D>>>, Stop> {
        Ok(self.starting(cx, ask.start.as_ref()).solve(ask.outcome_only, ask.max_length)?.map(
            |line| {
                let moves = line.moves.iter().filter_map(|mv| typed(cx.rules, mv));
                let mut play = Play::of_moves(Case::new(line.secret.cloned()), moves);
                play.complete = line.length.is_some() || line.outcome == Outcome::Loss;
                let mut solution = Solution::new(line.outcome, line.length.map(Into::into), play);
                solution.at_least = line.at_least.map(Into::into);
                solution.counting_bound = line.length.and(line.counting_bound).map(u64::from);
                solution
            },
        ))
    }

    fn rate(&self, cx: &Cx<Inquiry<D>>, known: &Knowledge<Inquiry<D>>) -> Result<Rating, Stop> {
        self.knowing(cx, known).rate()
    }

    fn rate_move(
        &self,
        cx: &Cx<Inquiry<D>>,
        known: &Knowledge<Inquiry<D>>,
        mv: &Say<D::Question, D::Secret>,
    ) -> Result<Rating, Stop> {
        let Say::Question(question) = mv else {
            return Err(Stop::declined("it rates only questions"));
        };
        self.knowing(cx, known).rate_question(&Datum::new(question.clone()))
    }

    fn reaches(
        &self,
        cx: &Cx<Inquiry<D>>,
        known: &Knowledge<Inquiry<D>>,
        mv: Option<&Say<D::Question, D::Secret>>,
        target: Rating,
    ) -> Result<bool, Stop> {
        let (None, Outcome::Win, Some(length)) = (mv, target.outcome, target.length) else {
            return Err(Stop::declined("it tests only the lengths of positions"));
        };
        self.knowing(cx, known).is_within(length)
    }

    fn best_move(
        &self,
        cx: &Cx<Inquiry<D>>,
        known: &Knowledge<Inquiry<D>>,
    ) -> Result<Option<Say<D::Question, D::Secret>>, Stop> {
        Ok(match self.knowing(cx, known).best_move()? {
            Some(mv) => typed(cx.rules, &mv),
            None => cx.rules.moves(known.view()).next(),
        })
    }

    fn odds(
        &self,
        cx: &Cx<Inquiry<D>>,
        ask: &Ask<Inquiry<D>>,
        mover: &Mover<Inquiry<D>>,
    ) -> Result<Answer<Odds>, Stop> {
        if !matches!(mover, Mover::Best) {
            return Err(Stop::declined("it gives only the best odds"));
        }
        let opening = match &ask.opening {
            Some(Say::Verdict(_)) => return Err(Stop::declined("it opens only with questions")),
            Some(Say::Question(question)) => Some(Datum::new(question.clone())),
            None => None,
        };
        self.starting(cx, ask.start.as_ref()).least_mean(ask.max_length, opening.as_ref())
    }

    fn rests_on(&self) -> Vec<&'static str> {
        names(&[("shortlist", self.0.lock().rests_on_shortlist)])
    }

    fn written_hooks(&self, cx: &Cx<Inquiry<D>>) -> Vec<&'static str> {
        names(&[("shortlist", self.starting(cx, None).has_shortlist())])
    }

    fn audit(&self, cx: &Cx<Inquiry<D>>, _: &Case<D::Secret>) -> Result<(), Stop> {
        self.starting(cx, None).audit()
    }
}
