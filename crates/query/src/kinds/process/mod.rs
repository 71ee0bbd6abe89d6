//! A `Process`: chance alone, with nobody to choose.

mod chart;
mod odds;

use itertools::Itertools;
use outwit_engine::best_effort::{Manner, Stakes};
use outwit_engine::{AnyProcess, RandomAdversary};
use outwit_input::{Error, Result};
use outwit_kit::counted;
use outwit_proof::Proof;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::kinds::process::{Erased, NAME};
use outwit_registry::{Adversary, Cx, Job, Play, Puzzle};
use outwit_search::Call;

use super::Kind;
use crate::game::hosting::{Hosting, Lobby, Playback};
use crate::game::replay::{Game, Standing};
use crate::hint::Hint;
use crate::instance::Instance;
use crate::question::flags::STRATEGY;
use crate::question::{Expected, Question};
use crate::questions::verify::{Played, TRACE};
use crate::questions::{solve, study};
use crate::report::Body;
use crate::request::Given;
use crate::story::{Narration, Step, Story};
use crate::task::Context;
use crate::words::{abridged, capitalised};

pub(super) struct Process;

impl Kind for Process {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a process"
    }

    fn questions(&self) -> &'static [Question] {
        const QUESTIONS: &[Question] = &[
            odds::ODDS,
            Question { name: solve::SOLVE.name, about: solve::SOLVE.about, ..odds::ODDS },
            Question {
                columns: &["result", "length"],
                expects: &[("result", Expected::Text), ("outcome", Expected::Outcome)],
                check: |_| Ok(()),
                answer: trace,
                ..TRACE
            },
            study::STUDY,
        ];
        QUESTIONS
    }

    fn narration(&self) -> Narration {
        |step, _| Some(format!("the dice lead to {}", abridged(&step.reply)))
    }

    fn worst(&self, _: &Instance, cx: &Cx<AnyPuzzle>) -> Box<dyn Adversary<AnyPuzzle>> {
        Box::new(RandomAdversary(cx.rng()))
    }

    fn method(&self, call: Call) -> &'static str {
        if call == Call::Outcome { "result" } else { "step" }
    }

    fn usual_advice(&self, context: &Context) -> Vec<String> {
        odds::advice(context)
    }

    fn prove(&self, _: &Context) -> Result<Proof> {
        Err(Error::input("a process has no proof")
            .help("`odds --samples N` checks it by simulation"))
    }
}

fn rules(instance: &Instance) -> &dyn AnyProcess {
    (instance.entry.kind.erased::<Erased>().process)(&instance.rules)
}

/// The text of a play's result, if it has one.
fn result(instance: &Instance, play: &Play<AnyPuzzle>) -> Option<String> {
    let (rules, (state, _)) = (rules(instance), play.end(&instance.rules));
    rules.result(&state).map(|result| rules.show_result(&result))
}

/// How a play stands, with no full stop.
fn ending(instance: &Instance, play: &Play<AnyPuzzle>) -> String {
    let length = counted(play.rounds.len(), instance.entry.words.unit);
    match result(instance, play).as_deref() {
        None => format!("it has not ended after {length}"),
        Some("") => format!("it ends after {length}"),
        Some(result) => format!("the result is {}, after {length}", abridged(result)),
    }
}

/// One run. There is never more than one move, so it needs no strategy.
fn trace(context: &Context) -> Result<Body> {
    if context.request.strategy.is_none() {
        return context.answer(&context.request.clone().with(STRATEGY, Given::typed("random"))?);
    }
    let played = Played::by_sampling(context)?;
    let (instance, play, mut body) = (context.instance, &played.verdict.play, played.body(context));
    body.fields["result"] = result(instance, play).into();
    // With no pictures, a list of the states says it all.
    if let Some(story) =
        body.story.as_ref().filter(|it| !it.steps.iter().any(Step::is_drawn_in_text))
    {
        const MOST_LISTED: usize = 500;
        let states = play
            .positions(&instance.rules)
            .map(|(it, _)| abridged(&instance.rules.show_state(&it)));
        let more = (story.rounds > MOST_LISTED).then(|| "…".into());
        body.details = Story::list(states.enumerate().take(MOST_LISTED + 1))
            .into_iter()
            .chain(more)
            .join("\n");
        body.is_story_left_out = true;
    }
    Ok(Body { sentence: format!("in this run, {}.", ending(instance, play)), ..body })
}

impl Hosting for Process {
    fn lobby(&self) -> Lobby {
        Lobby {
            heading: "Leave it to chance",
            about: "There is nothing to choose, and still the odds can surprise.",
            opponents: &[("", "fair dice")],
            playback: Playback::Narrated,
            ..Lobby::SECRETS
        }
    }

    fn has_opponent(&self, _: &Instance) -> bool {
        false
    }

    fn manner(&self, game: &Game, _: bool) -> Manner<AnyPuzzle> {
        let stakes =
            Stakes { paid: Box::new(|_, _| 0.0), best_throws: Box::new(|_, _| Ok(Vec::new())) };
        Manner { patience: game.patience, is_easy: false, payoff: Some(stakes) }
    }

    fn uses_seed(&self, _: &Standing) -> bool {
        true
    }

    fn ending(&self, standing: &Standing) -> Option<String> {
        Some(format!("{}.", capitalised(&ending(&standing.game.instance, standing.referee.play()))))
    }

    fn hint(&self, standing: &Standing, job: &Job) -> Result<Hint> {
        odds::hint(standing, job)
    }

    fn optimum(&self, standing: &Standing, job: &Job) -> Result<Option<String>> {
        odds::outlook(standing, job, &standing.referee.play().start)
    }

    /// The rest of a run, with the dice of this game's seed.
    fn onward(&self, standing: &Standing, job: &Job) -> Result<(String, Story)> {
        super::gamble::trace_onward(standing, job, "random")
    }
}
