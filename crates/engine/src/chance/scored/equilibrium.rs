//! Solves a contest in which interests are not simply opposed, in exact fractions.
//!
//! Where no position comes back, each player takes the first of the moves that are best for them,
//! given what follows (backward induction). Where positions repeat, the players take turns to adopt
//! their best response to the others. Once nobody can gain from any position, that is an
//! equilibrium, and the last round has checked it. None need exist.

use outwit_core::{Job, Rng, Stop};

use crate::chance::exactly::{Worth, solve_part, worth_of};
use crate::chance::graph::{Components, is_passed_once};
use crate::chance::linear::Allowance;
use crate::chance::model::{Aim, Model, Problem, ROOT};
use crate::chance::part::{OUTSIDE, Part};
use crate::chance::values::Values;
use crate::tables::{Id, Set};

/// How many ways of playing the responses set out from, and how many rounds each may take.
const ATTEMPTS: u64 = 24;
const MOST_ROUNDS: usize = 200;

pub(super) struct Equilibrium {
    /// By player. All have the same policy.
    pub(super) values: Vec<Values>,
    /// The nodes at which the chooser is indifferent and another player is not.
    pub(super) ties: Set<Id>,
    /// Whether anybody has a choice among positions that repeat.
    pub(super) has_cycles: bool,
}

struct Solver<'a> {
    model: &'a Model,
    job: &'a Job,
    turns: &'a [usize],
    rewards: &'a [Vec<Id>],
    /// By player and node.
    worths: Vec<Vec<Worth>>,
    policy: Vec<Id>,
    is_allowed: Vec<bool>,
    places: Vec<Id>,
}

pub(super) fn solve(
    model: &Model,
    job: &Job,
    turns: &[usize],
    rewards: &[Vec<Id>],
    show: &dyn Fn(&[Id]) -> String,
) -> Result<Equilibrium, Stop> {
    job.phase("working out the scores", Some(model.len() as u64));
    job.afford((rewards.len() * model.len()) as u128 * size_of::<Worth>() as u128, "the scores")?;
    let all = vec![true; model.rewards.len()];
    let whole = Problem::new(model, Aim::Payoff, &all);
    let mut solver = Solver {
        model,
        job,
        turns,
        rewards,
        worths: vec![vec![Worth::default(); model.len()]; rewards.len()],
        policy: vec![Id::MAX; model.len()],
        is_allowed: all.clone(),
        places: vec![OUTSIDE; model.len()],
    };
    let (mut ties, mut has_cycles) = (Set::default(), false);
    for nodes in Components::of(whole).iter().filter(|nodes| nodes[0] >= ROOT) {
        job.advance(nodes.len() as u64)?;
        let is_cycle = !is_passed_once(whole, nodes);
        has_cycles |= is_cycle && nodes.iter().any(|&node| model.choices(node).len() > 1);
        if is_cycle && !solver.solve_cycle(nodes)? {
            return Err(Stop::too_large(format!(
                "no equilibrium was found among the positions that lead back to `{}`. Each way to \
                 play that was tried left somebody a better move, so the players may have to choose \
                 at random",
                show(nodes)
            )));
        }
        for &node in nodes {
            let best = solver.best_choices(node);
            if !is_cycle {
                solver.choose(node, best[0]);
            }
            if best.len() > 1 && best.iter().any(|&choice| solver.changes_a_score(node, choice)) {
                ties.insert(node);
            }
        }
    }
    let values = solver.worths.into_iter().zip(rewards).map(|(worths, rewards)| {
        Values::of_worths(
            Problem { rewards: Some(rewards), ..whole },
            worths,
            solver.policy.clone(),
        )
    });
    Ok(Equilibrium { values: values.collect(), ties, has_cycles })
}

impl Solver<'_> {
    fn problem(&self, player: usize) -> Problem<'_> {
        let rewards = Some(&self.rewards[player][..]);
        Problem { model: self.model, aim: Aim::Payoff, is_allowed: &self.is_allowed, rewards }
    }

    fn worth(&self, player: usize, choice: Id) -> Worth {
        let known = |node: Id| Some(self.worths[player][node as usize].clone());
        worth_of(self.problem(player), choice, &known)
    }

    /// For whoever chooses.
    fn best_choices(&self, node: Id) -> Vec<Id> {
        let choices = self.model.choices(node);
        if choices.len() == 1 {
            return choices.collect();
        }
        let worths: Vec<_> =
            choices.map(|it| (self.worth(self.turns[node as usize], it), it)).collect();
        let best =
            worths.iter().fold(&worths[0].0, |best, (it, _)| if it > best { it } else { best });
        worths.iter().filter(|(worth, _)| worth == best).map(|&(_, choice)| choice).collect()
    }

    fn choose(&mut self, node: Id, choice: Id) {
        self.policy[node as usize] = choice;
        for player in 0..self.rewards.len() {
            self.worths[player][node as usize] = self.worth(player, choice);
        }
    }

    fn changes_a_score(&self, node: Id, choice: Id) -> bool {
        let made = self.policy[node as usize];
        (0..self.rewards.len()).any(|player| self.worth(player, choice) != self.worth(player, made))
    }

    /// Says whether it found an equilibrium.
    fn solve_cycle(&mut self, nodes: &[Id]) -> Result<bool, Stop> {
        (0..).zip(nodes).for_each(|(place, &node)| self.places[node as usize] = place);
        let (mut tried, mut found) = (Set::default(), None);
        for attempt in 0..ATTEMPTS {
            let mut rng = Rng::new(attempt);
            let pick = |&node: &Id| {
                let choices = self.model.choices(node);
                choices.start + if attempt == 0 { 0 } else { rng.below(choices.len()) as Id }
            };
            found = self.converge(nodes, nodes.iter().map(pick).collect(), &mut tried)?;
            if found.is_some() {
                break;
            }
        }
        let Some(profile) = found else { return Ok(false) };
        self.adopt(nodes, &profile)?;
        let firsts: Vec<_> = nodes.iter().map(|&node| self.best_choices(node)[0]).collect();
        if firsts != profile && self.respond_in_turn(nodes, &firsts)? == firsts {
            self.adopt(nodes, &firsts)?;
        }
        nodes.iter().for_each(|&node| self.places[node as usize] = OUTSIDE);
        Ok(true)
    }

    /// A profile is the choice at each of the nodes.
    fn converge(
        &mut self,
        nodes: &[Id],
        mut profile: Vec<Id>,
        tried: &mut Set<Vec<Id>>,
    ) -> Result<Option<Vec<Id>>, Stop> {
        for _ in 0..MOST_ROUNDS {
            if !tried.insert(profile.clone()) {
                break;
            }
            let next = self.respond_in_turn(nodes, &profile)?;
            if next == profile {
                return Ok(Some(profile));
            }
            profile = next;
        }
        Ok(None)
    }

    /// Lets each player change, if that gains them something.
    fn respond_in_turn(&mut self, nodes: &[Id], profile: &[Id]) -> Result<Vec<Id>, Stop> {
        let mut profile = profile.to_vec();
        for player in 0..self.rewards.len() {
            let has_choice = |&node: &Id| {
                self.turns[node as usize] == player && self.model.choices(node).len() > 1
            };
            if nodes.iter().any(has_choice) {
                let (best, response) = self.respond(nodes, &profile, player, true)?;
                if response != profile && best != self.respond(nodes, &profile, player, false)?.0 {
                    profile = response;
                }
            }
        }
        Ok(profile)
    }

    /// A player's worths at the nodes, and the profile, where they are free to choose or are not.
    fn respond(
        &mut self,
        nodes: &[Id],
        profile: &[Id],
        player: usize,
        is_free: bool,
    ) -> Result<(Vec<Worth>, Vec<Id>), Stop> {
        for (&node, &made) in nodes.iter().zip(profile) {
            let is_open = is_free && self.turns[node as usize] == player;
            for choice in self.model.choices(node) {
                self.is_allowed[choice as usize] = is_open || choice == made;
            }
        }
        let part = Part::new(self.problem(player), nodes, &self.places);
        let play = |(place, &made)| part.plays_of(place).find(|&it| part.plays[it].choice == made);
        let mut plays: Vec<_> = profile.iter().enumerate().filter_map(play).collect();
        let outside = |node: Id| self.worths[player][node as usize].clone();
        let allowance = &mut Allowance { left: u64::MAX, job: self.job };
        let worths = solve_part(&part, &outside, &mut plays, allowance);
        self.job.check()?;
        let profile = plays.iter().map(|&play| part.plays[play].choice).collect();
        Ok((worths.expect("only the job limits it"), profile))
    }

    fn adopt(&mut self, nodes: &[Id], profile: &[Id]) -> Result<(), Stop> {
        for player in 0..self.rewards.len() {
            let (worths, _) = self.respond(nodes, profile, player, false)?;
            for ((&node, worth), &choice) in nodes.iter().zip(worths).zip(profile) {
                (self.worths[player][node as usize], self.policy[node as usize]) = (worth, choice);
            }
        }
        Ok(())
    }
}
