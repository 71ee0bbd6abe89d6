//! What is particular to a kind in a game with a person.

use outwit_engine::best_effort::Manner;
use outwit_input::Result;
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{Job, Knowledge, Outcome, Play, Scene};

use super::guesses::Guesses;
use super::replay::{Game, Standing};
use crate::adversary::EASY;
use crate::hint::Hint;
use crate::instance::Instance;
use crate::story::Story;

/// How the page presents a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lobby {
    /// The heading that its puzzles stand under in the gallery.
    pub heading: &'static str,
    /// A line under that.
    pub about: &'static str,
    /// What the choice of adversary is called.
    pub opponent: &'static str,
    /// Each adversary that is offered, and its label. The first, with no name, is the default.
    pub opponents: &'static [(&'static str, &'static str)],
    /// The adversary of a game that has just been dealt.
    pub dealer: &'static str,
    /// The seats that are offered. The first is the default.
    pub seats: &'static [&'static str],
    /// How a round is shown.
    pub playback: Playback,
}

/// How the page shows a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    /// Each of its frames.
    Frames,
    /// Only its result, and the next move need not wait for that.
    Result,
    /// The person's move at once, and the reply when it comes.
    Preview,
    /// Each frame with its words, even for somebody who has asked for less motion.
    Narrated,
}

impl Lobby {
    pub(crate) const SECRETS: Self = Self {
        heading: "Find the secret",
        about: "You cannot see everything, and luck is never on your side.",
        opponent: "Opponent",
        opponents: &[("", "hard"), (EASY, "easy"), ("random", "random")],
        dealer: "worst",
        seats: &[],
        playback: Playback::Frames,
    };

    /// That of a puzzle's kind.
    pub fn of(entry: &Entry) -> Self {
        crate::kinds::of(entry).lobby()
    }
}

/// The defaults suit any `Puzzle`.
#[allow(unused_variables)]
pub(crate) trait Hosting {
    fn lobby(&self) -> Lobby;

    /// Whether the adversary has any say.
    fn has_opponent(&self, instance: &Instance) -> bool {
        true
    }

    /// The player's mark, where the sides have marks.
    fn mark(&self, instance: &Instance) -> Option<&'static str> {
        None
    }

    /// How the opponent that keeps a record plays.
    fn manner(&self, game: &Game, is_easy: bool) -> Manner<AnyPuzzle> {
        Manner { patience: game.patience, is_easy, payoff: None }
    }

    /// Whether the rest of a game against an adversary depends on the seed.
    fn uses_seed(&self, standing: &Standing) -> bool {
        standing.has_random_opponent()
    }

    /// How a finished game has gone for the player, given what the rules' last state says.
    fn outcome(&self, instance: &Instance, play: &Play<AnyPuzzle>, last: Outcome) -> Outcome {
        last
    }

    /// Its own sentence for a game that is over.
    fn ending(&self, standing: &Standing) -> Option<String> {
        None
    }

    /// The picture after this move, to show while the opponent thinks.
    fn preview(&self, standing: &Standing, mv: &str) -> Result<Option<Scene>> {
        Ok(None)
    }

    /// Rates the person's choices, in a game that is not over.
    fn hint(&self, standing: &Standing, job: &Job) -> Result<Hint> {
        standing.rate_choices(job)
    }

    /// The moves that look best, where perfect play is out of reach.
    fn guesses(
        &self,
        standing: &Standing,
        job: &Job,
        known: Option<Knowledge<AnyPuzzle>>,
    ) -> Result<Guesses> {
        if standing.game.instance.shows_all() {
            standing.by_trials(job)
        } else {
            standing.by_narrowing(job, known)
        }
    }

    /// What best play achieves from the game's start, in a few words, if that is quick to find.
    fn optimum(&self, standing: &Standing, job: &Job) -> Result<Option<String>> {
        standing.exact_optimum(job)
    }

    /// Best play from where the game stands, as a sentence and its rounds.
    fn onward(&self, standing: &Standing, job: &Job) -> Result<(String, Story)> {
        standing.best_line(job)
    }
}
