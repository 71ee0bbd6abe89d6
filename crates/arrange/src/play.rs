//! An arrangement as a solitaire, whose move gives an unknown a value.
//!
//! A move is legal unless it plainly breaks a clue. The puzzle is solved once every unknown but the
//! flags has a value, and all the clues hold with the other flags at 0.

use std::sync::OnceLock;

use itertools::Itertools;
use outwit_core::{Budget, Job, Scene, Solitaire, Stop, find_by_text};
use outwit_model::partial::Referee;
use outwit_model::problem::Choice;
use outwit_model::{Arrangement, Assignment, Fill, Problem, Value};

use crate::network::Network;
use crate::solve::Wanted;

/// The nodes that finding the goal's best value gets in a game.
const NODES_FOR_THE_GOAL: u64 = 1_000_000;

/// An [`Arrangement`] with its model.
pub struct Filling {
    /// The author's rules.
    pub rules: Box<dyn Arrangement>,
    /// What they state.
    pub problem: Problem,
    referee: OnceLock<(Referee, Vec<Option<usize>>)>,
    /// The best value of the goal that a short search finds.
    target: OnceLock<Option<i64>>,
}

impl Filling {
    /// Has the rules state their model.
    pub fn new(rules: Box<dyn Arrangement>) -> Result<Self, Stop> {
        let problem = Problem::new(|m| rules.rules(m))?;
        Ok(Self { rules, problem, referee: OnceLock::new(), target: OnceLock::new() })
    }

    /// With the values that are given from the start.
    fn referee(&self) -> &(Referee, Vec<Option<usize>>) {
        self.referee.get_or_init(|| {
            let referee = Referee::new(&self.problem);
            let givens = referee.givens(&self.problem);
            (referee, givens)
        })
    }

    /// The index of each unknown's value, if it is given or chosen.
    pub fn chosen(&self, position: &[Choice]) -> Vec<Option<usize>> {
        let mut chosen = self.referee().1.clone();
        position.iter().for_each(|it| chosen[it.unknown] = Some(it.value));
        chosen
    }

    /// The move that makes a choice.
    pub fn fill(&self, choice: Choice) -> Fill {
        Fill::new(self.problem.name(choice.unknown), self.problem.value(choice))
    }

    /// The moves that lead from a position to a solution that has its choices.
    pub fn line(&self, position: &[Choice], solution: &[usize]) -> Vec<Fill> {
        let (chosen, mut position, mut line) =
            (self.chosen(position), position.to_vec(), Vec::new());
        for (unknown, &value) in solution.iter().enumerate() {
            let choice = Choice { unknown, value };
            if chosen[unknown].is_none()
                && !self.problem.is_idle(choice)
                && !self.is_solved(&position)
            {
                position.push(choice);
                line.push(self.fill(choice));
            }
        }
        line
    }

    /// The picture of a solution.
    pub fn picture(&self, solution: &[usize]) -> Option<Scene> {
        let chosen = solution.iter().copied().map(Some).collect_vec();
        self.rules.scene(&Assignment::new(&self.problem, &chosen))
    }

    /// A solution in the author's own words, if they have any.
    pub fn shown(&self, solution: &[usize]) -> Option<String> {
        let chosen = solution.iter().copied().map(Some).collect_vec();
        self.rules.show(&Assignment::new(&self.problem, &chosen))
    }

    /// Every choice that could ever be a move.
    fn choices(&self) -> impl Iterator<Item = Choice> {
        let of_unknown = |(unknown, codes): (usize, &Vec<i64>)| {
            (0..codes.len()).map(move |value| Choice { unknown, value })
        };
        let all = self.problem.unknowns.values().enumerate().flat_map(of_unknown);
        all.filter(|&it| !self.problem.is_idle(it))
    }

    /// The solution that these values make, if they make one that is good enough.
    fn solution(&self, chosen: &[Option<usize>]) -> Option<Vec<usize>> {
        let value = |(unknown, value): (usize, &Option<usize>)| {
            value.or(self.problem.is_flag(unknown).then_some(0))
        };
        let solution: Vec<_> = chosen.iter().enumerate().map(value).collect::<Option<_>>()?;
        let is_good = self.problem.broken_clue(&solution).is_none()
            && self.problem.goal.is_none_or(|goal| {
                let (score, target) = (self.problem.score(&solution), self.target());
                if goal.is_maximum { score >= target } else { score <= target.or(score) }
            });
        is_good.then_some(solution)
    }

    /// The value of the goal that solves the puzzle.
    pub fn target(&self) -> Option<i64> {
        *self.target.get_or_init(|| {
            let mut budget = Budget::default();
            budget.nodes = Some(NODES_FOR_THE_GOAL);
            let job = Job::new(budget);
            let network = self.problem.goal.and_then(|_| Network::new(&self.problem, &job).ok())?;
            let best = Wanted::new(&self.problem, &network, u64::MAX, &job).ok()?.first?;
            self.problem.score(&best)
        })
    }
}

impl Solitaire for Filling {
    /// The choices that were made, in the order of their unknowns.
    type Position = Vec<Choice>;
    type Move = Fill;

    fn starts(&self) -> impl Iterator<Item = Vec<Choice>> {
        [Vec::new()].into_iter()
    }

    fn moves(&self, position: &Vec<Choice>) -> impl Iterator<Item = Fill> {
        let (chosen, referee, mut bounds) = (self.chosen(position), &self.referee().0, Vec::new());
        let is_legal = move |&it: &Choice| {
            chosen[it.unknown].is_none()
                && referee.clash(&self.problem, &chosen, it, &mut bounds).is_none()
        };
        self.choices().filter(is_legal).map(|it| self.fill(it))
    }

    fn play(&self, position: &Vec<Choice>, fill: &Fill) -> Vec<Choice> {
        let choice = self.problem.choice(&fill.unknown, &fill.value);
        position.iter().copied().merge(choice).collect()
    }

    fn is_solved(&self, position: &Vec<Choice>) -> bool {
        self.solution(&self.chosen(position)).is_some()
    }

    fn check_move(
        &self,
        position: &Vec<Choice>,
        Fill { unknown, value }: &Fill,
    ) -> Result<(), String> {
        let (problem, chosen) = (&self.problem, self.chosen(position));
        let Some(choice) = problem.choice(unknown, value) else {
            return Err(match problem.unknowns.contains_key(unknown) {
                true => format!("`{unknown}` cannot be {value}"),
                false => format!("there is no unknown `{unknown}`"),
            });
        };
        if let Some(value) = chosen[choice.unknown] {
            Err(format!("`{unknown}` is {} already", problem.value(Choice { value, ..choice })))
        } else if problem.is_idle(choice) {
            Err(format!("`{unknown}` is 0 unless it is made 1"))
        } else if let Some(clue) = self.referee().0.clash(problem, &chosen, choice, &mut Vec::new())
        {
            Err(format!("it breaks the clue `{}`", problem.clue_name(clue)))
        } else {
            Ok(())
        }
    }

    fn show_position(&self, position: &Vec<Choice>) -> String {
        let mut moves = position.iter().map(|&it| self.show_move(&self.fill(it)));
        if position.is_empty() { "nothing yet".into() } else { moves.join("; ") }
    }

    fn show_move(&self, Fill { unknown, value }: &Fill) -> String {
        let is_flag =
            self.problem.unknowns.get_index_of(unknown).is_some_and(|it| self.problem.is_flag(it));
        match is_flag && *value == Value::Number(1) {
            true => unknown.clone(),
            false => format!("{unknown} = {value}"),
        }
    }

    /// A move that breaks a clue is read too, so that its player is told which.
    fn parse_move(&self, _: &Vec<Choice>, text: &str) -> Result<Fill, Stop> {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        let (name, value) = (name.trim(), value.trim_start_matches('=').trim());
        let values = value.parse().map(Value::Number).into_iter().chain([value.into()]);
        if let Some(choice) = { values }.find_map(|it| self.problem.choice(name, &it)) {
            return Ok(self.fill(choice));
        }
        let spaced = if text.contains('=') { format!("{name} = {value}") } else { text.into() };
        find_by_text(self.choices().map(|it| self.fill(it)), &spaced, |it| self.show_move(it))
    }

    fn scene(&self, position: &Vec<Choice>) -> Option<Scene> {
        let chosen = self.chosen(position);
        match self.solution(&chosen) {
            Some(solution) => self.picture(&solution),
            None => self.rules.scene(&Assignment::new(&self.problem, &chosen)),
        }
    }

    fn select(&self, position: &Vec<Choice>, cells: &[usize]) -> Option<Fill> {
        self.rules.select(&Assignment::new(&self.problem, &self.chosen(position)), cells)
    }
}
