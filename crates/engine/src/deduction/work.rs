//! The questions about one set of secrets, in terms of the searches.

use outwit_core::{Answer, Known, Outcome, Say, Stop};

use super::least_total::{NEVER, UNLIMITED};
use super::questions::Split;
use super::rules::Rules;
use super::search::{Node, Search};
use super::solver::Solver;
use crate::tables::{Id, Map};
use crate::{Datum, Odds};

pub(super) type Move = Say<Datum, Datum>;

/// A secret, and best play against it.
pub(super) struct Line {
    pub(super) secret: Datum,
    pub(super) outcome: Outcome,
    /// Where only the outcome is asked, there is none, and the moves are only a beginning.
    pub(super) length: Option<u32>,
    pub(super) counting_bound: u32,
    pub(super) moves: Vec<Move>,
}

pub(super) struct Work<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) solver: &'a Solver,
    pub(super) search: Search<'a>,
    pub(super) node: Node<'a>,
}

impl Work<'_> {
    /// Two secrets with different verdicts that no question tells apart.
    fn hopeless_pair(&self, set: &[Id]) -> Option<[Id; 2]> {
        let (facts, mut firsts) = (self.search.questions.facts(), Map::default());
        let pairs =
            set.iter().map(|&it| [*firsts.entry(self.solver.twins[it as usize]).or_insert(it), it]);
        pairs
            .filter(|_| facts.most_won == 0)
            .find(|pair| pair[0] != pair[1] && facts.count(pair) > 1)
    }

    pub(super) fn can_be_won(&self) -> bool {
        self.hopeless_pair(self.node.set).is_none()
    }

    fn secret(&self, number: Id) -> Datum {
        self.solver.numbered.secrets[number as usize].clone()
    }

    fn ask(&self, question: Id) -> Move {
        Say::Question(self.solver.numbered.question(question))
    }

    /// The fewest questions that are sure to be enough, if any are.
    pub(super) fn length(&self) -> Result<Option<u32>, Stop> {
        self.can_be_won().then(|| self.search.length(self.node, &|_| ())).transpose()
    }

    /// The same, which is the answer to the job's own question.
    pub(super) fn answer_length(&self) -> Result<Option<u32>, Stop> {
        let job = self.search.job;
        let learn = |length: u32| job.learn(Known::at_least(length.into()));
        self.can_be_won().then(|| job.settle(Outcome::Win));
        self.can_be_won().then(|| self.search.length(self.node, &learn)).transpose()
    }

    pub(super) fn is_within(&self, length: u32) -> Result<bool, Stop> {
        Ok(self.can_be_won() && self.search.is_within(self.node, length)?)
    }

    /// The question to ask of a set that needs so many.
    pub(super) fn best_question(&self, node: Node, length: u32) -> Result<Id, Stop> {
        let numbered = &self.solver.numbered;
        let last = numbered.winning_question(node.set[0]).filter(|_| length == 1);
        let found = last.map_or_else(
            || self.search.question_within(node, length, self.solver.is_in_order),
            |it| Ok(Some(it)),
        )?;
        found.ok_or_else(|| numbered.breach(self.rules, node.set, "it has no question that helps"))
    }

    /// `None` where there is no win.
    pub(super) fn best_move(&self) -> Result<Option<Move>, Stop> {
        let best = |length| match length {
            0 => Ok(Say::Verdict(self.secret(self.node.set[0]))),
            _ => self.best_question(self.node, length).map(|question| self.ask(question)),
        };
        self.length()?.map(best).transpose()
    }

    /// Adds best play to `moves`, against the first of the worst answers. Returns the secret.
    fn line(&self, node: Node, length: u32, moves: &mut Vec<Move>) -> Result<Id, Stop> {
        if length == 0 {
            moves.push(Say::Verdict(self.secret(node.set[0])));
            return Ok(node.set[0]);
        }
        let question = self.best_question(node, length)?;
        moves.push(self.ask(question));
        let (split, after) =
            (Split::of(self.search.questions, node.set, question), node.symmetry.after(question));
        for set in split.parts() {
            let part = Node { set, symmetry: &after, ..node };
            if length == 1 || !self.search.is_within(part, length - 2)? {
                return self.line(part, length - 1, moves);
            }
        }
        Ok(node.set[0])
    }

    pub(super) fn solve(&self, outcome_only: bool) -> Result<Answer<Line>, Stop> {
        let (node, bound) = (self.node, self.search.counting_bound(self.node));
        let line = |secret, outcome, length, moves| {
            let secret = self.secret(secret);
            Answer::search(Line { secret, outcome, length, counting_bound: bound, moves })
        };
        if let Some(pair) = self.hopeless_pair(node.set) {
            let [one, other] = pair.map(|it| self.rules.show_secret(&self.secret(it)));
            let note = format!("No question tells `{one}` from `{other}`.");
            return Ok(line(pair[0], Outcome::Loss, None, Vec::new()).note(note));
        }
        if outcome_only && bound > 0 {
            self.search.job.settle(Outcome::Win);
            let question = self.search.question_within(node, node.set.len() as u32, false)?;
            let first = Vec::from_iter(question.map(|it| self.ask(it)));
            return Ok(line(node.set[0], Outcome::Win, None, first));
        }
        let (length, mut moves) = (self.answer_length()?.expect("it can be won"), Vec::new());
        let secret = self.line(node, length, &mut moves)?;
        let (verdicts, answers) = (self.search.questions.facts().count(node.set), node.answers);
        let counting = format!(
            "{verdicts} cases, with at most {answers} answers to go on from each time, need at least {bound}"
        );
        Ok(line(secret, Outcome::Win, Some(length), moves).note(match bound == length {
            true => format!("No fewer will do, by counting: {counting}."),
            false => format!(
                "By counting, {counting}; the search shows that fewer than {length} will not do."
            ),
        }))
    }

    /// The fewest questions that are sure to be enough if this one is the first.
    pub(super) fn length_after(&self, question: &Datum) -> Result<Option<u32>, Stop> {
        let (node, question) = (self.node, self.solver.numbered.number(question));
        let question = question.ok_or_else(|| Stop::declined("it rates only questions"))?;
        let (split, after) =
            (Split::of(self.search.questions, node.set, question), node.symmetry.after(question));
        let mut worst = 0;
        for set in split.largest_first() {
            if self.hopeless_pair(set).is_some() {
                return Ok(None);
            }
            while !self.search.is_within(Node { set, symmetry: &after, ..node }, worst)? {
                worst += 1;
            }
        }
        Ok(Some(worst + 1))
    }

    /// The search for totals, and the most questions that one secret may take, if all can be found so.
    fn totals(&self, max_length: Option<u64>) -> Result<Option<(Search<'_>, u32)>, Stop> {
        let most = max_length.map_or(UNLIMITED, |most| most.min(UNLIMITED.into()) as u32);
        let search = Search { memo: &self.solver.totals, ..self.search };
        Ok(self.is_within(most)?.then_some((search, most)))
    }

    pub(super) fn least_total(&self, max_length: Option<u64>) -> Result<Option<u64>, Stop> {
        let total = |(search, most): (Search, u32)| search.total(self.node, most, NEVER);
        self.totals(max_length)?.map(total).transpose()
    }

    pub(super) fn least_mean(&self, max_length: Option<u64>) -> Result<Answer<Odds>, Stop> {
        let totals = self.totals(max_length)?;
        let (search, most) =
            totals.ok_or_else(|| Stop::declined("not every secret can be found"))?;
        let mut lengths = vec![0; self.node.set.len() + 2];
        search.tally(self.node, most, &mut lengths)?;
        Ok(Answer::search(Odds::of_sure_wins(&lengths)).method("branch-and-bound"))
    }
}
