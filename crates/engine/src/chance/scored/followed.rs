//! The game that is left when the player follows a strategy, and what the strategy gives up.

use std::cmp::Ordering;

use dashu_ratio::RBig;
use outwit_core::{Job, Scores, Stop};

use super::interests::share;
use super::listed::Listed;
use super::rules::{Builder, Scored};
use crate::Datum;
use crate::chance::best::odds_of_values;
use crate::chance::graph::Components;
use crate::chance::model::{Aim, LOST, Model, NOTHING, Problem, ROOT, UNIT, WON};
use crate::chance::values::Values;
use crate::odds::{Appraisal, Odds, Payoff, Slip};
use crate::tables::{Id, Map, Set, make_room};

/// How many of a strategy's slips are named.
const SLIPS_NAMED: usize = 5;

/// Given a memory and a position, the move.
type Choose<'a> = &'a dyn Fn(&mut Datum, &Datum) -> Result<Datum, Stop>;

/// A strategy.
pub(super) struct Follower<'a> {
    pub(super) memory: Datum,
    pub(super) choose: Choose<'a>,
}

/// How the other players choose.
#[derive(Clone, Copy)]
pub(super) enum Others<'a> {
    AtRandom,
    /// To make the player's score small.
    Against,
    /// This move, at each position.
    Fixed(&'a dyn Fn(&Datum) -> Result<Option<Datum>, Stop>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    /// `None` before the start.
    position: Option<Datum>,
    /// The number of the strategy's memory.
    memory: Id,
    /// The move that a side has picked at random.
    picked: Option<Datum>,
}

pub(super) struct Followed {
    nodes: Set<Node>,
    /// By node, the strategy's move.
    played: Map<Id, Datum>,
    model: Model,
    all: Vec<bool>,
    values: Values,
}

impl Followed {
    /// With no strategy the player picks at random. The rewards are the player's.
    pub(super) fn new(
        rules: &dyn Scored,
        job: &Job,
        start: Option<&Datum>,
        strategy: Option<&Follower>,
        others: Others,
    ) -> Result<Self, Stop> {
        job.phase("listing what may happen", None);
        let mut memories = Set::from_iter(strategy.map(|it| it.memory.clone()));
        let mut nodes =
            Set::from_iter([Node { position: start.cloned(), memory: 0, picked: None }]);
        let (mut builder, mut played) = (Builder::new(job), Map::default());
        let reward = |model: &mut Model, scores: Scores| match (rules.seat(), scores.numbers()) {
            (0, &[first, ..]) => model.number_of(first),
            (seat, _) => model.number(share(&scores, seat)),
        };
        while let Some(node) = nodes.get_index(builder.model.len() - ROOT as usize).cloned() {
            make_room::<(Node, [u64; 8])>(job, nodes.len(), nodes.capacity())?;
            let Node { position, mut memory, picked } = node;
            let mut number = |position, memory, picked| {
                nodes.insert_full(Node { position: Some(position), memory, picked }).0 as Id
            };
            let Some(position) = position else {
                rules.add_starts(&mut builder, &mut |start| number(start, memory, None))?;
                builder.model.end_choice(NOTHING);
                builder.model.end_node(job, false)?;
                continue;
            };
            let mut moves = picked.map_or_else(|| rules.moves(&position), |mv| vec![mv]);
            if moves.is_empty() {
                let reward = reward(&mut builder.model, rules.scores(&position)?);
                let is_won = builder.model.constant(reward).exact > RBig::ZERO;
                builder.model.add_sure_choice(if is_won { WON } else { LOST }, reward);
                builder.model.end_node(job, false)?;
                continue;
            }
            let is_others = rules.turn(&position) != rules.seat();
            match (is_others, strategy, others) {
                (false, Some(strategy), _) => {
                    let mut remembered = memories[memory as usize].clone();
                    moves = vec![(strategy.choose)(&mut remembered, &position)?];
                    memory = memories.insert_full(remembered).0 as Id;
                    played.insert(builder.model.len() as Id, moves[0].clone());
                }
                (true, _, Others::Against) => {}
                _ if moves.len() == 1 => {}
                (true, _, Others::Fixed(choose)) => moves = Vec::from_iter(choose(&position)?),
                _ => {
                    for mv in moves.drain(..) {
                        let to = ROOT + number(position.clone(), memory, Some(mv));
                        builder.model.add_edge(to, UNIT, 0);
                    }
                    builder.model.end_choice(NOTHING);
                }
            }
            for mv in &moves {
                rules
                    .add_results(&mut builder, &position, mv, &mut |it| number(it, memory, None))?;
                let reward = reward(&mut builder.model, rules.gains(&position, mv));
                builder.model.end_choice(reward);
            }
            builder.model.end_node(job, is_others)?;
        }
        let (all, model) = (vec![true; builder.model.rewards.len()], builder.model);
        let values = Values::find(Problem::new(&model, Aim::Payoff, &all), job)?;
        Ok(Self { nodes, played, model, all, values })
    }

    pub(super) fn odds(&mut self, job: &Job) -> Result<Odds, Stop> {
        odds_of_values(Problem::new(&self.model, Aim::Payoff, &self.all), job, &mut self.values)
    }

    /// Against the best play of `listed`, which is from the same start.
    pub(super) fn appraise(
        mut self,
        rules: &dyn Scored,
        job: &Job,
        listed: &mut Listed,
    ) -> Result<Appraisal, Stop> {
        listed.settle(job, &[ROOT])?;
        let best = listed.of_node(ROOT, rules.seat(), true);
        let payoff = self.values.root(Problem::new(&self.model, Aim::Payoff, &self.all), job)?;
        let gives_up = match (&best, &payoff) {
            (Payoff::Finite(best), Payoff::Finite(payoff)) => Some(best.minus(payoff)),
            _ => None,
        };
        // A slip costs nothing if the opponent must first give away as much to come to it.
        let policy = match payoff.compare(&best) {
            Some(Ordering::Less) => Some(self.values.policy.clone()),
            None => Some(self.best_replies(rules, listed)),
            _ => None,
        };
        let slips = policy.map(|policy| self.slips(rules, job, listed, &policy)).transpose()?;
        let (slips, slip_count) = slips.unwrap_or_default();
        Ok(Appraisal { slips, slip_count, payoff, best, gives_up })
    }

    /// The policy in which the opponent plays as against best play.
    fn best_replies(&self, rules: &dyn Scored, listed: &Listed) -> Vec<Id> {
        let choice = |node: Id| {
            let choices = Some(self.model.choices(node)).filter(|choices| choices.len() > 1)?;
            let position = self.nodes[(node - ROOT) as usize].position.as_ref()?;
            let there = listed.node(position)?;
            let mut moves = listed.moves(rules, there).into_iter();
            let (_, best) = moves.find(|(choice, _)| *choice == listed.best_choice(there))?;
            choices.zip(rules.moves(position)).find(|(_, mv)| *mv == best).map(|(choice, _)| choice)
        };
        self.model.nodes().map(|it| choice(it).unwrap_or(self.values.policy[it as usize])).collect()
    }

    /// The dearest of the slips that this policy comes to, and how many there are.
    fn slips(
        &self,
        rules: &dyn Scored,
        job: &Job,
        listed: &mut Listed,
        policy: &[Id],
    ) -> Result<(Vec<Slip>, usize), Stop> {
        let met = Components::of(Problem::new(&self.model, Aim::Payoff, &self.model.only(policy)));
        let differing = |node: &Id| {
            let played = self.played.get(node)?;
            let node = listed.node(self.nodes[(node - ROOT) as usize].position.as_ref()?)?;
            let (choice, _) = listed.moves(rules, node).into_iter().find(|(_, mv)| mv == played)?;
            Some((node, choice))
        };
        let made: Set<_> = met.nodes.iter().rev().filter_map(differing).collect();
        let cost = |listed: &Listed, (node, choice), is_sharp| {
            let best = listed.of_node(node, rules.seat(), is_sharp);
            shortfall(&listed.of_choice(node, choice, rules.seat(), is_sharp), &best)
        };
        let doubts = made.iter().filter(|&&(node, choice)| {
            listed.is_in_doubt(node) || choice != listed.best_choice(node)
        });
        let doubts = doubts.filter(|&&made| cost(listed, made, false).is_none());
        let doubts: Vec<_> = doubts.flat_map(|it| listed.leads_to(it.1).chain([it.0])).collect();
        listed.settle(job, &doubts)?;
        let priced =
            |made| Some((made, cost(listed, made, false).or_else(|| cost(listed, made, true))?));
        let mut slips: Vec<_> = made.into_iter().filter_map(priced).collect();
        slips.sort_by(|one, other| other.1.total_cmp(&one.1));
        let named = slips.iter().take(SLIPS_NAMED).map(|&((node, choice), cost)| {
            let moves = listed.moves(rules, node);
            let text =
                |choice| moves.iter().find(|it| it.0 == choice).map(|it| rules.show_move(&it.1));
            Slip {
                position: listed
                    .position(node)
                    .map(|it| rules.show_position(&it))
                    .unwrap_or_default(),
                played: text(choice).unwrap_or_default(),
                best: text(listed.best_choice(node)).unwrap_or_default(),
                cost,
            }
        });
        Ok((named.collect(), slips.len()))
    }
}

/// How much less one payoff surely is than another, if it is.
fn shortfall(payoff: &Payoff, best: &Payoff) -> Option<f64> {
    match (payoff, best) {
        (Payoff::Finite(payoff), Payoff::Finite(best)) => (payoff.compare(best)
            == Some(Ordering::Less))
        .then(|| best.minus(payoff).low().max(0.0)),
        (Payoff::Falls, Payoff::Falls) | (Payoff::Rises, _) | (_, Payoff::NoLimit) => None,
        _ => Some(f64::INFINITY),
    }
}
