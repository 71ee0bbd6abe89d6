//! The questions about one set of secrets, in terms of the searches.

use outwit_core::{Answer, Basis, Outcome, Say, Stop};

use super::least_total::{NEVER, UNLIMITED};
use super::length::Length;
use super::priced::Priced;
use super::questions::Split;
use super::rules::Rules;
use super::search::{Node, Search};
use super::solver::Solver;
use crate::Datum;
use crate::tables::{Id, Map};

pub(super) type Move = Say<Datum, Datum>;

/// A secret, and best play against it.
pub(super) struct Line {
    pub(super) secret: Datum,
    pub(super) outcome: Outcome,
    /// Where only the outcome is asked, there is none, and the moves are only a beginning.
    pub(super) length: Option<u64>,
    /// Set where that length is not proved to be the least.
    pub(super) at_least: Option<u64>,
    /// `None` where the questions have costs.
    pub(super) counting_bound: Option<u32>,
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

    pub(super) fn secret(&self, number: Id) -> Datum {
        self.solver.numbered.secrets[number as usize].clone()
    }

    pub(super) fn ask(&self, question: Id) -> Move {
        Say::Question(self.solver.numbered.question(question))
    }

    /// The search by costs, if the questions have any.
    fn by_costs(&self) -> Option<Priced<'_>> {
        self.search
            .questions
            .facts()
            .least_cost
            .map(|_| Priced { search: self.search, weights: None })
    }

    /// The least that is sure to be enough for a set that can be won.
    pub(super) fn least(&self, node: Node) -> Result<u64, Stop> {
        match self.by_costs() {
            Some(priced) => priced.price(node, UNLIMITED, NEVER),
            None => self.search.length(node, &|_| ()).map(u64::from),
        }
    }

    fn is_enough(&self, node: Node, length: u64) -> Result<bool, Stop> {
        match self.by_costs() {
            Some(priced) => Ok(priced.price(node, UNLIMITED, length.min(NEVER - 1) + 1)? <= length),
            None => self.search.is_within(node, length.try_into().unwrap_or(UNLIMITED)),
        }
    }

    /// The least that is sure to be enough, if anything is.
    pub(super) fn length(&self) -> Result<Option<u64>, Stop> {
        self.can_be_won().then(|| self.least(self.node)).transpose()
    }

    pub(super) fn is_within(&self, length: u64) -> Result<bool, Stop> {
        Ok(self.can_be_won() && self.is_enough(self.node, length)?)
    }

    /// The question to ask of a set that needs so much.
    pub(super) fn best_question(&self, node: Node, length: u64) -> Result<Id, Stop> {
        let numbered = &self.solver.numbered;
        let found = match (self.by_costs(), numbered.winning_question(node.set[0])) {
            (Some(priced), _) => priced.best_question(node, UNLIMITED, length)?,
            (None, Some(last)) if length == 1 => Some(last),
            (None, _) => {
                self.search.question_within(node, length as u32, self.solver.is_in_order)?
            }
        };
        found.ok_or_else(|| self.unhelpful(node))
    }

    /// The error for a set that the search has settled, and for which it now finds no question.
    pub(super) fn unhelpful(&self, node: Node) -> Stop {
        self.solver.numbered.breach(self.rules, node.set, "it has no question that helps")
    }

    fn naming(&self, set: &[Id]) -> Option<Move> {
        self.search.questions.facts().is_settled(set).then(|| Say::Verdict(self.secret(set[0])))
    }

    /// `None` where there is no win.
    pub(super) fn best_move(&self) -> Result<Option<Move>, Stop> {
        let best = |length| match self.naming(self.node.set) {
            Some(naming) => Ok(naming),
            None => self.best_question(self.node, length).map(|question| self.ask(question)),
        };
        self.length()?.map(best).transpose()
    }

    /// Adds best play to `moves`, against the first of the worst answers. Returns the secret.
    fn line(&self, node: Node, length: u64, moves: &mut Vec<Move>) -> Result<Id, Stop> {
        if let Some(naming) = self.naming(node.set) {
            moves.push(naming);
            return Ok(node.set[0]);
        }
        let question = self.best_question(node, length)?;
        moves.push(self.ask(question));
        let (split, after) =
            (Split::of(self.search.questions, node.set, question), node.symmetry.after(question));
        let rest = length - u64::from(self.search.questions.cost(question));
        for set in split.parts() {
            let part = Node { set, symmetry: &after, ..node };
            if rest == 0 || !self.is_enough(part, rest - 1)? {
                return self.line(part, rest, moves);
            }
        }
        Ok(node.set[0])
    }

    pub(super) fn solve(
        &self,
        outcome_only: bool,
        max_length: Option<u64>,
    ) -> Result<Answer<Line>, Stop> {
        let (node, bound) = (self.node, self.search.counting_bound(self.node));
        let counting_bound = self.by_costs().is_none().then_some(bound);
        let line = |secret, outcome, length, moves| {
            let secret = self.secret(secret);
            Answer::search(Line { secret, outcome, length, at_least: None, counting_bound, moves })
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
        let (length, mut moves) = match self.answer_length(max_length)? {
            Length::Least(length) => (length, Vec::new()),
            Length::Bounded(tree, least) => {
                let (secret, moves) = self.longest_play(&tree);
                let line = line(secret, Outcome::Win, Some(tree.length), moves).value;
                return Ok(Answer::new(Basis::Bound, Line { at_least: Some(least), ..line }));
            }
        };
        let secret = self.line(node, length, &mut moves)?;
        if counting_bound.is_none() {
            let answer = line(secret, Outcome::Win, Some(length), moves);
            return Ok(answer.note("That length adds up what the questions cost."));
        }
        let (verdicts, answers) = (self.search.questions.facts().count(node.set), node.answers);
        let counting = format!(
            "{verdicts} cases, with at most {answers} answers to go on from each time, need at least {bound}"
        );
        Ok(line(secret, Outcome::Win, Some(length), moves).note(match u64::from(bound) == length {
            true => format!("No fewer will do, by counting: {counting}."),
            false => format!(
                "By counting, {counting}; the search shows that fewer than {length} will not do."
            ),
        }))
    }

    pub(super) fn number(&self, question: &Datum) -> Result<Id, Stop> {
        self.solver.numbered.number(question).ok_or_else(|| Stop::declined("it is no question"))
    }

    /// The least that is sure to be enough if this question is the first.
    pub(super) fn length_after(&self, question: &Datum) -> Result<Option<u64>, Stop> {
        let (node, question) = (self.node, self.number(question)?);
        let (split, after) =
            (Split::of(self.search.questions, node.set, question), node.symmetry.after(question));
        let mut worst = 0;
        for set in split.largest_first() {
            let part = Node { set, symmetry: &after, ..node };
            if self.hopeless_pair(set).is_some() {
                return Ok(None);
            }
            if !self.is_enough(part, worst)? {
                worst = self.least(part)?;
            }
        }
        Ok(Some(worst + u64::from(self.search.questions.cost(question))))
    }
}
