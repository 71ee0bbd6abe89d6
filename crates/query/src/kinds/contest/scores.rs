//! Scores and players in the contest's own words.

use std::sync::OnceLock;

use outwit_engine::{Payoff, count_players};
use serde_json::{Value, json};

use super::{erased, scored};
use crate::instance::Instance;
use crate::json::extend;
use crate::numbers::{counted_number, number_json, payoff_fields, payoff_text};
use crate::words::in_words;

#[derive(Default)]
struct Players(OnceLock<usize>);

pub(super) struct Scoring<'a>(&'a Instance);

impl<'a> Scoring<'a> {
    pub(super) fn of(instance: &'a Instance) -> Self {
        Self(instance)
    }

    /// How many play.
    pub(super) fn players(&self) -> usize {
        *self.0.kept::<Players>().0.get_or_init(|| count_players(scored(self.0)))
    }

    pub(super) fn name(&self, player: usize) -> String {
        match (erased(self.0).show_player)(&self.0.rules, player) {
            name if name == "player 0" && self.players() == 1 => "the player".into(),
            name => name,
        }
    }

    fn unit(&self) -> Option<[&str; 2]> {
        (erased(self.0).score_unit)(&self.0.rules)
    }

    /// As in "3 boxes".
    pub(super) fn amount(&self, score: &Payoff) -> String {
        match (score, self.unit()) {
            (Payoff::Finite(number), Some(unit)) => counted_number(number, unit),
            _ => payoff_text(score),
        }
    }

    /// As in "gets 3 boxes", or of a score below 0, "takes 12 presses" or "loses 400".
    pub(super) fn gets(&self, score: &Payoff) -> String {
        match score {
            Payoff::Finite(number) if number.high() < 0.0 => {
                let verb = match (self.players(), self.unit()) {
                    (1, Some(_)) => "takes",
                    (1, None) => "pays",
                    _ => "loses",
                };
                format!("{verb} {}", self.amount(&Payoff::Finite(number.negated())))
            }
            _ => format!("gets {}", self.amount(score)),
        }
    }

    /// As in "Ann gets 3 boxes and Bob gets 1 box".
    pub(super) fn each<'s>(&self, scores: impl Iterator<Item = (usize, &'s Payoff)>) -> String {
        in_words(
            scores.map(|(player, score)| format!("{} {}", self.name(player), self.gets(score))),
            "and",
        )
    }
}

pub(super) fn on_average(has_dice: bool) -> &'static str {
    if has_dice { " on average" } else { "" }
}

/// A score with no limit is null.
pub(super) fn scores_json(scores: &[Payoff]) -> Value {
    let json = |score: &Payoff| match score {
        Payoff::Finite(number) => number_json(number),
        _ => Value::Null,
    };
    scores.iter().map(json).collect()
}

/// `scores` has each player's, and `score` that of the one in this seat.
pub(super) fn scores_fields(scores: &[Payoff], seat: usize) -> Value {
    let mut fields = json!({"scores": scores_json(scores)});
    extend(&mut fields, scores.get(seat).map(|it| payoff_fields("score", it)).unwrap_or_default());
    fields
}
