//! Finds the value of a contest for two by asking the duel's search about one threshold after
//! another, which all share its table.

use std::sync::Arc;

use dashu_int::ops::Gcd;
use dashu_ratio::RBig;
use outwit_core::dice::Lister;
use outwit_core::{Cx, Job, Known, Outcome, Rng, Side, Stop, Versus};

use super::answers::Rated;
use super::cache::{Turn, certain, only_result, pair};
use super::rules::{Hooks, Searched};
use super::threshold::{Stake, Threshold};
use crate::number::exact;
use crate::odds::{Payoff, Quantity};
use crate::tables::{Id, Map, Set};
use crate::{Datum, DuelEngine, Engine, Knowledge, Methods, Rating, taken};

/// So many games are played at random, to see whether the search suits the rules.
pub(super) const TRIALS: u64 = 12;
const LONGEST_TRIAL: usize = 500;
/// A position is searched again for each sum of gains that leads to it. With more than this many,
/// listing is as a rule quicker.
const MOST_GAINED: u64 = 64;
const LARGEST_SCALE: u64 = 1 << 10;

/// What random games show of a contest that suits the search.
pub(super) struct Survey {
    scale: u64,
    sum: RBig,
    /// Player 0's score in a middling game.
    typical: RBig,
    /// Whether any scores came as a pair, whose sum might be other somewhere else.
    has_pairs: bool,
    /// Whether each player had a turn.
    pub(super) has_both: bool,
}

/// The position that play starts from, if the dice cannot change it.
pub(super) fn only_start(rules: &dyn Searched) -> Result<Option<Datum>, Stop> {
    certain(&mut Lister::default(), &|| "`start`".into(), &|dice| rules.start(dice))
}

impl Survey {
    /// `None` where the games show dice, a third player, a repeat, or a sum that varies.
    pub(super) fn of(
        rules: &dyn Searched,
        start: &Datum,
        trials: u64,
    ) -> Result<Option<Self>, Stop> {
        let (mut lister, mut scale, mut totals) = (Lister::default(), 1, Vec::new());
        let (mut turns, mut has_pairs) = (Set::default(), false);
        for trial in 0..trials {
            let (mut rng, mut position, mut seen) =
                (Rng::new(trial), start.clone(), Set::default());
            let mut amounts = Vec::new();
            while let Some(mv) = rng.pick(rules.moves(&position)) {
                let is_new = seen.insert(position.clone()) && seen.len() <= LONGEST_TRIAL;
                let turn = rules.turn(&position);
                turns.insert(turn);
                amounts.push(rules.gains(&position, &mv));
                match only_result(rules, &mut lister, &position, &mv)? {
                    Some(after) if is_new && turn < 2 => position = after,
                    _ => return Ok(None),
                }
            }
            amounts.push(rules.scores(&position)?);
            has_pairs |= amounts.iter().any(|it| it.players().is_some());
            let Some(amounts) = amounts.iter().map(pair).collect::<Option<Vec<_>>>() else {
                return Ok(None);
            };
            for denominator in amounts.iter().flatten().map(|it| it.denom().unsigned_abs()) {
                scale = (denominator / scale.gcd(denominator)).saturating_mul(scale);
            }
            let gains = amounts[..amounts.len() - 1].iter();
            let gained: f64 =
                gains.map(|[it, _]| (*it.numer() as f64 / *it.denom() as f64).abs()).sum();
            if scale > LARGEST_SCALE || gained * scale as f64 > MOST_GAINED as f64 {
                return Ok(None);
            }
            let total =
                |player: usize| amounts.iter().fold(RBig::ZERO, |sum, it| sum + exact(it[player]));
            totals.push((total(0), total(0) + total(1)));
        }
        totals.sort();
        let (typical, sum) = totals[totals.len() / 2].clone();
        Ok(totals.iter().all(|it| it.1 == sum).then_some(Self {
            scale,
            sum,
            typical,
            has_pairs,
            has_both: turns.len() == 2,
        }))
    }
}

pub(super) struct Search {
    rules: Arc<dyn Searched>,
    duel: Versus<Threshold>,
    engine: DuelEngine<Threshold>,
    /// By node, what player 0 has still to get.
    values: Map<Id, i64>,
    pub(super) has_pairs: bool,
}

/// Small games have been listed already, and other threads would only wait for the rules' cache.
fn engine() -> DuelEngine<Threshold> {
    DuelEngine::new(Methods::Searching).on_one_thread()
}

impl Search {
    pub(super) fn new(rules: Arc<dyn Searched>, job: &Job, hooks: Hooks, survey: &Survey) -> Self {
        let duel = Threshold::new(rules.clone(), job, survey.scale as i64, hooks);
        let engine = engine();
        Self {
            rules,
            duel: Versus::new(duel, Side::First),
            engine,
            values: Map::default(),
            has_pairs: survey.has_pairs,
        }
    }

    pub(super) fn rests_on(&self) -> Vec<&'static str> {
        self.engine.rests_on()
    }

    /// Does work from a position's node and its value. `None` where the rules turn out not to suit.
    fn from<T>(
        &mut self,
        job: &Job,
        position: &Datum,
        work: impl FnOnce(&mut Self, Id, i64) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut graph = self.duel.graph.lock();
        graph.job = job.clone();
        let Some(survey) = Survey::of(&*self.rules, position, 3)? else { return Ok(None) };
        let whole = |it: RBig| i64::try_from((it * RBig::from(graph.scale)).floor()).unwrap_or(0);
        let (sum, guess) = (whole(survey.sum), whole(survey.typical));
        let node = graph.node(position.clone(), sum);
        drop(graph);
        taken(node.and_then(|node| {
            let value = self.value(job, node, guess)?;
            work(self, node, value)
        }))
    }

    /// Whether the duel for this threshold is at least so good for player 0.
    fn achieves(
        &mut self,
        job: &Job,
        node: Id,
        needs: i64,
        outcome: Outcome,
    ) -> Result<bool, Stop> {
        let turn = outwit_core::Turn { position: Stake::new(node, needs), players_move: true };
        let known = Knowledge::new(turn.clone(), [turn]);
        let found = self.engine.reaches(
            &Cx::new(&self.duel, job),
            &known,
            None,
            Rating::unmeasured(outcome),
        );
        // After a fault, the table holds false draws.
        let Some(fault) = self.duel.graph.lock().fault.take() else { return found };
        self.engine = engine();
        Err(fault)
    }

    fn value(&mut self, job: &Job, node: Id, guess: i64) -> Result<i64, Stop> {
        if let Turn::Over(score) = self.duel.graph.lock().turn(node) {
            return Ok(score);
        }
        if let Some(&value) = self.values.get(&node) {
            return Ok(value);
        }
        let (mut reached, mut missed, mut stride) = (None, None, 1i64);
        let value = loop {
            let needs = match (reached, missed) {
                (Some(low), Some(high)) if high - low == 1 => break low,
                (Some(low), Some(high)) => i64::midpoint(low, high),
                _ if stride > 1 << 50 => return Err(Stop::declined("play need not end")),
                (Some(low), None) => low + stride / 2,
                (None, Some(high)) => high - stride / 2,
                (None, None) => guess,
            };
            let is_reached = self.achieves(job, node, needs, Outcome::Win)?;
            *if is_reached { &mut reached } else { &mut missed } = Some(needs);
            stride = stride.saturating_mul(2);
            if self.values.is_empty() {
                job.learn(self.known(reached, missed));
            }
        };
        if self.achieves(job, node, value + 1, Outcome::Draw)? {
            return Err(Stop::declined("play need not end"));
        }
        self.values.insert(node, value);
        Ok(value)
    }

    fn known(&self, reached: Option<i64>, missed: Option<i64>) -> Known {
        let least = reached.map(|it| format!("at least {}", self.unscaled(it)));
        let most = missed.map(|it| format!("less than {}", self.unscaled(it)));
        let bounds: Vec<_> = least.into_iter().chain(most).collect();
        Known::that(format!("With best play, player 0 gets {}.", bounds.join(" and ")))
    }

    fn unscaled(&self, score: i64) -> RBig {
        RBig::from(score) / RBig::from(self.duel.graph.lock().scale)
    }

    fn scores_of(&self, node: Id, value: i64) -> Vec<Payoff> {
        let sum = self.duel.graph.lock().sum(node);
        [value, sum - value].map(|it| Payoff::Finite(Quantity::exactly(self.unscaled(it)))).into()
    }

    pub(super) fn scores(
        &mut self,
        job: &Job,
        position: &Datum,
    ) -> Result<Option<Vec<Payoff>>, Stop> {
        self.from(job, position, |search, node, value| Ok(search.scores_of(node, value)))
    }

    /// Whether it is player 0's turn, and the moves.
    fn moves(&self, node: Id) -> (bool, Vec<Id>) {
        let mut graph = self.duel.graph.lock();
        (graph.turn(node) == Turn::First, graph.list(node, false))
    }

    fn mv(&self, name: Id) -> Datum {
        self.duel.graph.lock().moves[name as usize].clone()
    }

    /// The first of the best, if the game is not over.
    pub(super) fn best_move(
        &mut self,
        job: &Job,
        position: &Datum,
    ) -> Result<Option<Option<Datum>>, Stop> {
        self.from(job, position, |search, node, value| {
            let (is_firsts, moves) = search.moves(node);
            for name in moves {
                let (after, gain) = search.duel.graph.lock().link(node, name)?;
                let is_best = match is_firsts {
                    true => search.achieves(job, after, value - gain, Outcome::Win)?,
                    false => !search.achieves(job, after, value - gain + 1, Outcome::Draw)?,
                };
                if is_best {
                    search.values.insert(after, value - gain);
                    return Ok(Some(search.mv(name)));
                }
            }
            Ok(None)
        })
    }

    /// The best first.
    pub(super) fn rate(&mut self, job: &Job, position: &Datum) -> Result<Option<Vec<Rated>>, Stop> {
        self.from(job, position, |search, node, value| {
            let ((is_firsts, moves), mut worths) = (search.moves(node), Vec::new());
            for name in moves {
                let (after, gain) = search.duel.graph.lock().link(node, name)?;
                worths.push((name, gain + search.value(job, after, value - gain)?));
            }
            worths.sort_by_key(|&(_, worth)| if is_firsts { -worth } else { worth });
            let rated = |(name, worth)| Rated {
                mv: search.mv(name),
                scores: search.scores_of(node, worth),
                is_too_close: false,
            };
            Ok(worths.into_iter().map(rated).collect())
        })
    }
}
