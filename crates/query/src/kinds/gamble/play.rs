//! A gamble with a person playing it.

use outwit_engine::best_effort::{Manner, Stakes, sample_payoffs};
use outwit_engine::{Scored, earned};
use outwit_input::{Error, Result, Text};
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::kinds::gamble::Erased;
use outwit_registry::{Datum, Job, Outcome, Play, Puzzle};

use super::engine::{best_throws, engine};
use super::{Gamble, paid, prospects, scored};
use crate::game::hosting::{Hosting, Lobby, Playback};
use crate::game::replay::{Due, Game, Standing};
use crate::hint::Hint;
use crate::instance::Instance;
use crate::numbers::{number_text, payoff_text};
use crate::question::flags::{SEED, STRATEGY};
use crate::request::{Given, Request};
use crate::story::Story;
use crate::task::Task;

impl Hosting for Gamble {
    fn lobby(&self) -> Lobby {
        Lobby {
            heading: "Try your luck",
            about: "The dice are fair, and some choices are still better than others.",
            playback: Playback::Narrated,
            ..Lobby::SECRETS
        }
    }

    fn manner(&self, game: &Game, is_easy: bool) -> Manner<AnyPuzzle> {
        manner(game, is_easy, game.instance.entry.kind.erased::<Erased>().scored)
    }

    fn uses_seed(&self, _: &Standing) -> bool {
        true
    }

    fn ending(&self, standing: &Standing) -> Option<String> {
        let instance = &standing.game.instance;
        let payoff = number_text(&paid(instance, standing.referee.play()));
        let length = counted(standing.length(), instance.entry.words.unit);
        // A game that pays 1 for a win and 0 for a loss is simply won or lost.
        let is_won = standing.referee.outcome(&instance.rules) == Some(Outcome::Win);
        let is_plain = payoff == if is_won { "1" } else { "0" };
        (!is_plain)
            .then(|| format!("The game pays {} {payoff}, after {length}.", instance.sides()[0]))
    }

    fn hint(&self, standing: &Standing, job: &Job) -> Result<Hint> {
        hint_in_play(standing, job, scored(&standing.game.instance), prospects)
    }

    fn optimum(&self, standing: &Standing, job: &Job) -> Result<Option<String>> {
        let (instance, start) = (&standing.game.instance, &standing.referee.play().start);
        let prospects = standing
            .attempt(job, 0.8, |job| Ok(engine(instance).prospects(&instance.cx(job), start)?))?;
        let best = prospects.and_then(|all| all.into_iter().next());
        Ok(best.map(|it| format!("best play pays {} on average", payoff_text(&it.scores[0]))))
    }

    fn onward(&self, standing: &Standing, job: &Job) -> Result<(String, Story)> {
        trace_onward(standing, job, "optimal")
    }
}

/// How the opponent plays, in a game with dice.
pub(crate) fn manner(
    game: &Game,
    is_easy: bool,
    scored: fn(&AnyPuzzle) -> &dyn Scored,
) -> Manner<AnyPuzzle> {
    let engines = game.instance.engines.clone();
    let stakes = Stakes {
        paid: Box::new(move |rules, play| roughly_paid(scored(rules), rules, play)),
        best_throws: Box::new(move |cx, state| best_throws(&engines, cx, state)),
    };
    Manner { patience: game.patience, is_easy, payoff: Some(stakes) }
}

fn roughly_paid(scored: &dyn Scored, rules: &AnyPuzzle, play: &Play<AnyPuzzle>) -> f64 {
    earned(scored, rules, play, scored.seat() + 1)[scored.seat()].low()
}

/// The exact `prospects` if those are quick to find, and else what trial games suggest.
pub(crate) fn hint_in_play(
    standing: &Standing,
    job: &Job,
    scored: &dyn Scored,
    prospects: fn(&Instance, &Job, &Datum) -> Result<Hint>,
) -> Result<Hint> {
    let (instance, state) = (&standing.game.instance, standing.referee.state());
    match &standing.turn {
        Due::Reply(mv) if !instance.rules.show_move(mv).is_empty() => {
            return Err(Error::input("only the dice are to choose"));
        }
        Due::Reply(_) => return prospects(instance, job, state),
        _ => {}
    }
    if let Some(exact) = standing.attempt(job, 0.6, |job| prospects(instance, job, state))? {
        return Ok(exact);
    }
    let paid = |play: &Play<AnyPuzzle>| roughly_paid(scored, &instance.rules, play);
    let mut means = standing.guess(job, |cx| sample_payoffs(cx, state, &paid))?;
    means.sort_by(|one, other| other.1.total_cmp(&one.1));
    Ok(Hint::guessed(means.into_iter().map(|((mv, _), mean)| {
        (instance.rules.show_move(&mv), format!("paid {mean:.2} on average in trial games"))
    })))
}

/// One game of a strategy from where this one stands, with the dice of its seed.
pub(crate) fn trace_onward(
    standing: &Standing,
    job: &Job,
    strategy: &str,
) -> Result<(String, Story)> {
    let Game { instance, seed, .. } = &standing.game;
    let request = Request::new(instance.setup.clone(), &Text::argument("trace"))?;
    let request = request.with(STRATEGY, Given::typed(strategy))?.with(SEED, Given::typed(seed))?;
    let instance = Instance { start: standing.shown_position(), ..instance.clone() };
    let report = Task::new(instance, request, |_| String::new())?.answer(job)?;
    Ok((report.sentence(), report.story().cloned().expect("a trace has a play")))
}
