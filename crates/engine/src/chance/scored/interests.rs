//! How many play a contest, and whether what one gets the other loses.

use dashu_ratio::RBig;
use outwit_core::{Job, Scores, Stop};

use crate::chance::graph::Backwards;
use crate::chance::model::{LOST, Model, NOTHING, ROOT};
use crate::number::exact;
use crate::tables::{Id, Set};

/// What the players want.
pub(super) enum Interests {
    /// Player 1, if there is one, wants player 0's score small.
    Opposed {
        players: usize,
        /// By node, the sum that the two have still to get. It is empty where that is always 0.
        sums: Vec<RBig>,
    },
    /// Each wants only their own score large.
    Mixed {
        /// By node, who chooses.
        turns: Vec<usize>,
        /// By player and choice.
        rewards: Vec<Vec<Id>>,
    },
}

impl Interests {
    pub(super) fn of_gamble() -> Self {
        Self::Opposed { players: 2, sums: Vec::new() }
    }

    pub(super) fn players(&self) -> usize {
        match self {
            Self::Opposed { players, .. } => *players,
            Self::Mixed { rewards, .. } => rewards.len(),
        }
    }
}

/// One player's part of some scores, which is 0 if they have none.
pub(super) fn share(scores: &Scores, player: usize) -> RBig {
    match scores.numbers() {
        &[single] if scores.is_single() && player == 1 => -exact(single),
        numbers => numbers.get(player).copied().map(exact).unwrap_or_default(),
    }
}

/// The turns and the scores, as a model is built.
#[derive(Default)]
pub(super) struct Ledger {
    scores: Set<Scores>,
    /// By choice, the number of its scores.
    given: Vec<Id>,
    /// By node, from the root.
    turns: Vec<usize>,
}

impl Ledger {
    pub(super) fn end_choice(&mut self, model: &mut Model, scores: Scores) {
        let last = self.given.last().copied().filter(|&it| self.scores[it as usize] == scores);
        self.given.push(last.unwrap_or_else(|| self.scores.insert_full(scores).0 as Id));
        model.end_choice(NOTHING);
    }

    pub(super) fn end_node(&mut self, turn: usize) {
        self.turns.push(turn);
    }

    /// Checks it all, and gives the model player 0's rewards.
    pub(super) fn close(
        self,
        model: &mut Model,
        job: &Job,
        show: &dyn Fn(Id) -> String,
    ) -> Result<Interests, Stop> {
        let players = self.players(model, show)?;
        let mut rewards_of = |player| {
            let numbers = self.scores.iter().map(|scores| model.number(share(scores, player)));
            let numbers: Vec<_> = numbers.collect();
            self.given.iter().map(|&given| numbers[given as usize]).collect::<Vec<_>>()
        };
        let rewards: Vec<_> = (0..players).map(&mut rewards_of).collect();
        model.rewards.clone_from(&rewards[0]);
        if players <= 2
            && let Some(sums) = self.sums(model, job, players)?
        {
            return Ok(Interests::Opposed { players, sums });
        }
        model.is_opponents.fill(false);
        Ok(Interests::Mixed { turns: [vec![0; ROOT as usize], self.turns].concat(), rewards })
    }

    /// As many as the lists of scores are long, or with single numbers, as many as move.
    fn players(&self, model: &Model, show: &dyn Fn(Id) -> String) -> Result<usize, Stop> {
        let origin = |number: usize| {
            let gives = |choice: &Id| self.given[*choice as usize] as usize == number;
            let found =
                model.nodes().find_map(|node| Some((node, model.choices(node).find(gives)?)));
            let (node, choice) = found.unwrap_or_default();
            let method = if model.edges(choice)[0].to == LOST { "scores" } else { "gains" };
            let size = match self.scores[number].players() {
                None => "a single number".into(),
                Some(1) => "1 number".into(),
                Some(count) => format!("{count} numbers"),
            };
            format!("`{method}` gives {size} at `{}`", show(node))
        };
        let first_list = self.scores.iter().position(|scores| scores.players().is_some());
        let listed = first_list.and_then(|number| self.scores[number].players());
        let players = listed.unwrap_or(if self.turns.iter().any(|&it| it > 0) { 2 } else { 1 });
        if let Some(first) = first_list {
            let is_odd = |scores: &Scores| match scores.players() {
                Some(count) => count != players,
                None => players > 2 && !share(scores, 0).is_zero(),
            };
            let odd = self.scores.iter().position(is_odd);
            if players == 0 || odd.is_some() {
                let other = odd.map(|odd| format!(", and {}", origin(odd))).unwrap_or_default();
                let fault = format!("{}{other}\ngive one number for each player", origin(first));
                return Err(Stop::broken_rules(fault));
            }
        }
        let Some((node, turn)) = (ROOT..).zip(&self.turns).find(|(_, turn)| **turn >= players)
        else {
            return Ok(players);
        };
        let why = first_list.map_or("a single score is for two players at most".into(), origin);
        Err(Stop::broken_rules(format!(
            "`turn` is {turn} at `{}`, but {why}\nplayers are numbered from 0, and each needs a score",
            show(node)
        )))
    }

    /// What two players have still to get in all at each node, if play cannot change that.
    fn sums(&self, model: &Model, job: &Job, players: usize) -> Result<Option<Vec<RBig>>, Stop> {
        let sums: Vec<_> = self.scores.iter().map(|it| share(it, 0) + share(it, 1)).collect();
        if players == 1 || sums.iter().all(RBig::is_zero) {
            return Ok(Some(Vec::new()));
        }
        // Each node is first reached from an earlier one.
        let mut so_far = vec![None; model.len()];
        so_far[ROOT as usize] = Some(RBig::ZERO);
        for node in model.nodes() {
            job.check()?;
            for choice in model.choices(node) {
                let before = so_far[node as usize].clone().unwrap_or_default();
                let after = before + &sums[self.given[choice as usize] as usize];
                for edge in model.edges(choice) {
                    if *so_far[edge.to as usize].get_or_insert_with(|| after.clone()) != after {
                        return Ok(None);
                    }
                }
            }
        }
        // Endless play would fall short of the sum.
        let must_end = Backwards::new(job, model, &vec![true; self.given.len()])?.must_end();
        let total = so_far[LOST as usize].clone().filter(|_| must_end);
        Ok(total
            .map(|total| so_far.into_iter().map(|it| &total - it.unwrap_or_default()).collect()))
    }
}
