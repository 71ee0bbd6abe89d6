//! Chance: how often play is won, how long it takes and what it pays.
//!
//! The rules become a model of numbered nodes, whose strongly connected parts are solved one at a
//! time, last first. Every number is an exact fraction, or lies between bounds that are proved.

mod beliefs;
mod best;
mod exactly;
mod graph;
mod lengths;
mod linear;
mod model;
mod outline;
mod part;
mod plays;
mod process;
mod roughly;
mod scored;
mod values;

use outwit_core::{Adversary, Answer, Cx, Puzzle, Rng, Stop};

pub use self::process::*;
pub use self::scored::*;
use crate::rules::{no_replies, no_starts};
use crate::{Ask, Engine, Mover, Odds};

/// The odds of any puzzle against an adversary who chooses at random. Where something is hidden,
/// `engine` says how to be sure of a win.
pub fn odds<P: Puzzle>(
    cx: &Cx<P>,
    ask: &Ask<P>,
    mover: &Mover<P>,
    engine: &dyn Engine<P>,
) -> Result<Answer<Odds>, Stop> {
    let is_free = matches!(mover, Mover::Best);
    if is_free && !cx.rules.shows_all() {
        return beliefs::best(cx, ask, engine, true);
    }
    let model = plays::model(cx, mover, ask.start.as_ref(), ask.max_length)?;
    Ok(match is_free {
        true => Answer::search(best::best_odds(&model, cx.job)?).method("strategy-iteration"),
        false => Answer::search(best::odds_of_chain(&model, cx.job)?).method("markov-chain"),
    })
}

/// The adversary of a gamble who makes the best moves, and throws fair dice.
pub struct BestOpponent<P> {
    /// Knows what the moves are worth.
    pub engine: std::sync::Arc<dyn Engine<P>>,
    /// The dice.
    pub rng: Rng,
}

impl<P: Puzzle> Adversary<P> for BestOpponent<P> {
    fn start(&mut self, cx: &Cx<P>) -> Result<P::State, Stop> {
        cx.rules.starts().next().ok_or_else(no_starts)
    }

    fn reply(&mut self, cx: &Cx<P>, state: &P::State, mv: &P::Move) -> Result<P::Reply, Stop> {
        let rules = cx.rules;
        let replies = match rules.show_move(mv).is_empty() {
            true => self
                .engine
                .prospects(cx, state)?
                .into_iter()
                .next()
                .map(|best| best.replies)
                .unwrap_or_default(),
            false => rules.replies(state, mv).collect(),
        };
        let thrown = self.rng.pick_weighted(replies, |reply| rules.reply_weight(state, mv, reply));
        thrown.ok_or_else(|| no_replies(rules, state, mv))
    }
}
