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

use outwit_core::{Answer, Cx, Puzzle, Stop};

pub use self::process::*;
pub use self::scored::*;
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
