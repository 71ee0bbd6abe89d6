//! A contest with a person playing it.

use outwit_engine::Payoff;
use outwit_engine::best_effort::Manner;
use outwit_input::Result;
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Job, Outcome, Play};

use super::hint::prospects;
use super::scores::{Scoring, on_average};
use super::{Contest, erased, outcome, scored, totals};
use crate::game::hosting::{Hosting, Lobby, Playback};
use crate::game::replay::{Game, Standing};
use crate::hint::Hint;
use crate::instance::Instance;
use crate::kinds::gamble::{self, Gamble, engine};
use crate::story::Story;
use crate::words::capitalised;

impl Hosting for Contest {
    fn lobby(&self) -> Lobby {
        Lobby {
            heading: "Play for a score",
            about: "Everybody wants as much as they can get.",
            seats: &["first", "second"],
            playback: Playback::Narrated,
            ..Lobby::SECRETS
        }
    }

    fn has_opponent(&self, instance: &Instance) -> bool {
        Scoring::of(instance).players() > 1
    }

    fn manner(&self, game: &Game, is_easy: bool) -> Manner<AnyPuzzle> {
        gamble::manner(game, is_easy, erased(&game.instance).scored)
    }

    fn uses_seed(&self, _: &Standing) -> bool {
        true
    }

    fn outcome(&self, instance: &Instance, play: &Play<AnyPuzzle>, _: Outcome) -> Outcome {
        outcome(instance, play)
    }

    fn ending(&self, standing: &Standing) -> Option<String> {
        let instance = &standing.game.instance;
        let scores: Vec<_> =
            totals(instance, standing.referee.play()).into_iter().map(Payoff::Finite).collect();
        let scores = Scoring::of(instance).each(scores.iter().enumerate());
        let length = counted(standing.length(), instance.entry.words.unit);
        let verdict = match standing.outcome().filter(|_| self.has_opponent(instance)) {
            Some(Outcome::Win) => "You win. ",
            Some(Outcome::Loss) => "You lose. ",
            Some(Outcome::Draw) => "It is a tie. ",
            None => "",
        };
        Some(format!("{verdict}{}, after {length}.", capitalised(&scores)))
    }

    fn hint(&self, standing: &Standing, job: &Job) -> Result<Hint> {
        gamble::hint_in_play(standing, job, scored(&standing.game.instance), prospects)
    }

    fn optimum(&self, standing: &Standing, job: &Job) -> Result<Option<String>> {
        let (instance, start) = (&standing.game.instance, &standing.referee.play().start);
        let best = standing.attempt(job, 0.8, |job| {
            Ok(engine(instance).standings(&instance.cx(job), Some(start))?)
        })?;
        Ok(best.map(|best| {
            let (seat, on_average) = (scored(instance).seat(), on_average(best.value.has_dice));
            format!(
                "best play {}{on_average}",
                Scoring::of(instance).gets(&best.value.scores[seat])
            )
        }))
    }

    fn onward(&self, standing: &Standing, job: &Job) -> Result<(String, Story)> {
        Gamble.onward(standing, job)
    }
}
