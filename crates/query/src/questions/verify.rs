//! `verify` and `trace`: a strategy's worst game, or one game.

use outwit_engine::{Ending, confirm_verdict, cut_short, verify_depth_first};
use outwit_input::{Error, Result, Status};
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{
    Answer, Basis, BigUint, Failure, Outcome, Play, Puzzle, Stop, Strategy, Verdict,
};
use outwit_search::{Blunder, Credited, GENERIC, blunder};
use serde_json::{Value, json};

use crate::adversary::{AdversarySpec, WrittenAdversary};
use crate::json::{extend, failure_name, integer, outcome_name};
use crate::question::flags::{ADVERSARY, MAX_ROUNDS, START, STRATEGY, flag};
use crate::question::{Expected, Flag, Question, Takes};
use crate::report::Body;
use crate::request::Request;
use crate::story::Story;
use crate::strategy::{Player, StrategySpec};
use crate::task::Context;
use crate::words::abridged;

const SHOW_MEMORY: Flag =
    flag("show-memory", Takes::Nothing, "Show what the strategy remembers after each move");

pub(crate) const VERIFY: Question = Question {
    flags: &[STRATEGY, SHOW_MEMORY, START, MAX_ROUNDS],
    columns: &["holds", "failure", "length"],
    term: Some("length"),
    expects: &[
        ("holds", Expected::Flag),
        ("failure", Expected::Failure),
        ("loop_from", Expected::Integer),
        ("blunder", Expected::Anything),
    ],
    has_play: true,
    check: |request| request.required_strategy().and(refuse_random(request)),
    ..Question::new("verify", "Does a strategy win against every adversary?", verify)
};

pub(crate) const TRACE: Question = Question {
    name: "trace",
    about: "Play one game of a strategy against an adversary",
    flags: &[STRATEGY, ADVERSARY, SHOW_MEMORY, START, MAX_ROUNDS],
    columns: &["outcome", "failure", "length"],
    expects: &[
        ("outcome", Expected::Outcome),
        ("failure", Expected::Failure),
        ("loop_from", Expected::Integer),
    ],
    check: |request| request.required_strategy().map(drop),
    answer: trace,
    ..VERIFY
};

/// The default limit on the length of a trace.
const TRACE_LENGTH: u64 = 100_000;
/// The same where each round is slow: against a program, or an adversary that rewrites the past.
pub(crate) const SLOW_LENGTH: u64 = 1_000;

const ROUNDS: [&str; 2] = ["round", "rounds"];

pub(crate) fn refuse_random(request: &Request) -> Result<()> {
    match &request.strategy {
        Some(spec) if spec.is_random(&request.setup.entry)? => {
            let error =
                Error::input("`random` cannot be verified: it has no one answer to a position");
            Err(error.help("watch it play with `trace`, or ask its `odds`").at(spec.place()))
        }
        _ => Ok(()),
    }
}

fn verify(context: &Context) -> Result<Body> {
    let spec = context.request.required_strategy()?;
    let played = Played::at_worst(context, &spec.make(context.instance, &context.cx)?)?;
    let replay = played.verdict.failure.map(|_| replay(context, spec, &played.verdict.play));
    let status = if replay.is_some() { Status::Refuted } else { Status::Answered };
    let mut body = played.body(context);
    if replay.is_some() {
        mark_blunder(context, &played.verdict, &mut body)?;
    }
    extend(&mut body.fields, replay.as_ref().map(|it| json!({"replay": it})).unwrap_or_default());
    Ok(Body { replay, status, ..body })
}

/// Says where a counterexample threw the win away, if that is quick to tell.
fn mark_blunder(context: &Context, verdict: &Verdict<AnyPuzzle>, body: &mut Body) -> Result<()> {
    let Some(Blunder { round, better }) =
        blunder(&context.cx, &verdict.play, context.max_rounds())?
    else {
        return Ok(());
    };
    let (rules, story) = (context.cx.rules, body.story.as_ref().expect("a verdict has a play"));
    let played = verdict.play.rounds.get(round).map(|(mv, _)| rules.show_move(mv));
    // A loop, or a play that is only cut short, has thrown nothing away.
    if played.is_none() && !matches!(verdict.failure, Some(Failure::IllegalMove | Failure::GaveUp))
    {
        return Ok(());
    }
    let (round, better) = (story.number(round + 1), rules.show_move(&better));
    let played = played.or_else(|| verdict.illegal_move.clone());
    let by = played.as_ref().map(|mv| format!(", by `{}`", abridged(mv))).unwrap_or_default();
    body.notes.push(format!(
        "The win is thrown away in round {round}{by}: `{}` keeps it.",
        abridged(&better)
    ));
    body.fields["blunder"] = json!({"round": round, "move": played, "better": better});
    Ok(())
}

/// What the request's strategy remembers after each move of a play.
fn memories(
    context: &Context,
    player: &Player,
    play: &Play<AnyPuzzle>,
) -> Result<Vec<String>, Stop> {
    let (cx, strategy) = (&context.cx, player.strategy());
    let mut memory = strategy.begin(cx);
    let views = play.positions(cx.rules).take(play.rounds.len());
    views
        .map(|(_, view)| strategy.choose(cx, &mut memory, &view).map(|_| format!("{memory:?}")))
        .collect()
}

fn trace(context: &Context) -> Result<Body> {
    let Context { instance, cx, request, .. } = context;
    let player = request.required_strategy()?.make(instance, cx)?;
    let name = request.opponent().map(|it| it.name(&instance.entry)).transpose()?.flatten();
    let played = match player.is_foreseeable() && name == Some("worst") {
        true => Played::at_worst(context, &player)?,
        false => Played::sampled(context, &player)?,
    };
    Ok(played.body(context))
}

fn verdict(
    context: &Context,
    player: &Player,
) -> Result<Credited<Answer<Verdict<AnyPuzzle>>>, Stop> {
    let (cx, ask, strategy) = (&context.cx, context.ask(), player.strategy());
    let (start, limit) = (ask.start.as_ref(), ask.max_length);
    let (engine, answer) = match player {
        Player::Program(program) => {
            let answer = verify_depth_first(cx, program, start, limit.unwrap_or(SLOW_LENGTH))?;
            program.ask_again(cx.job)?;
            (GENERIC, answer)
        }
        _ => context.instance.engines.ask(
            cx,
            |engine| engine.verify(cx, &ask, &strategy),
            |_| outwit_engine::verify(cx, &strategy, start, limit),
        )?,
    };
    let answer = answer.map(|verdict| cut_short(cx.rules, verdict, limit.unwrap_or(u64::MAX)));
    context.confirm_start(&answer.value.play)?;
    confirm_verdict(cx, &strategy, &answer.value)?;
    Ok((engine, answer))
}

/// The question that plays a counterexample again.
fn replay(context: &Context, strategy: &StrategySpec, play: &Play<AnyPuzzle>) -> String {
    /// In place of an empty script or a longer one, `worst` plays the same game.
    const LONGEST_SCRIPT: usize = 100;
    let rules = context.cx.rules;
    let replies = play.rounds.iter().map(|(_, reply)| rules.show_reply(reply));
    let replies: Vec<_> = replies.filter(|reply| !reply.is_empty()).collect();
    let written = match replies.len() {
        1..=LONGEST_SCRIPT => WrittenAdversary::Script(replies),
        _ => WrittenAdversary::Named("worst".into()),
    };
    let adversary = AdversarySpec { written, place: strategy.place().clone() };
    let start = context.instance.needs_start().then(|| rules.show_state(&play.start));
    context.spell(TRACE.name, [strategy.words(), vec![adversary.word()]].concat(), start)
}

/// One game of a strategy's: its worst, its counterexample, or a trace.
pub(crate) struct Played {
    /// What answers call the strategy, and the adversary of a trace.
    strategy: String,
    against: Option<String>,
    pub(crate) verdict: Verdict<AnyPuzzle>,
    /// False where a script ended first.
    pub(crate) is_finished: bool,
    credit: Credited<Answer<()>>,
    /// What the strategy remembers after each move, if the user asked.
    memories: Option<Vec<String>>,
}

impl Played {
    fn new(
        context: &Context,
        player: &Player,
        engine: &'static str,
        answer: Answer<Ending<AnyPuzzle>>,
    ) -> Result<Self> {
        let Context { instance, request, .. } = context;
        let name = request.opponent().map(|it| it.name(&instance.entry)).transpose()?;
        let mut ending = None;
        let credit = (engine, answer.map(|value| ending = Some(value)));
        let (is_finished, verdict) = match ending.expect("it was just taken") {
            Ending::Decided(verdict) => (true, verdict),
            Ending::Unfinished(play) => (false, Verdict::holds(play.length(&instance.rules), play)),
        };
        let memories = request.has(SHOW_MEMORY).then(|| memories(context, player, &verdict.play));
        Ok(Self {
            memories: memories.transpose()?,
            strategy: request.required_strategy()?.label(&instance.entry),
            against: name.map(|name| name.map_or("the script".into(), |name| format!("`{name}`"))),
            verdict,
            is_finished,
            credit,
        })
    }

    /// The game against an adversary who knows the strategy.
    fn at_worst(context: &Context, player: &Player) -> Result<Self> {
        let spec = context.request.required_strategy()?;
        let (engine, answer) = verdict(context, player).map_err(|stop| spec.blame(player, stop))?;
        Self::new(context, player, engine, answer.map(Ending::Decided))
    }

    /// One game between the request's two sides.
    pub(crate) fn by_sampling(context: &Context) -> Result<Self> {
        Self::sampled(
            context,
            &context.request.required_strategy()?.make(context.instance, &context.cx)?,
        )
    }

    fn sampled(context: &Context, player: &Player) -> Result<Self> {
        let Context { instance, cx, request, .. } = context;
        let (spec, opponent) =
            (request.required_strategy()?, request.opponent().expect("a trace has one"));
        let mut adversary = opponent.make(instance, cx)?;
        let is_slow = adversary.reconsiders() || matches!(player, Player::Program(_));
        let limit =
            context.max_rounds().unwrap_or(if is_slow { SLOW_LENGTH } else { TRACE_LENGTH });
        let ending = outwit_engine::trace(
            cx,
            &player.strategy(),
            &mut *adversary,
            instance.start.clone(),
            limit,
        );
        let blame = |stop| match stop {
            Stop::Illegal(..) => opponent.blame(stop.into()),
            _ => opponent.blame(spec.blame(player, stop)),
        };
        Self::new(context, player, GENERIC, Answer::new(Basis::Sample, ending.map_err(blame)?))
    }

    /// The length of a game that was won, or else of the play so far.
    pub(crate) fn length(&self, context: &Context) -> BigUint {
        self.verdict
            .length
            .clone()
            .unwrap_or_else(|| self.verdict.play.length(context.cx.rules).into())
    }

    /// The sentence in which the strategy does this.
    pub(crate) fn opening(&self, does: &str) -> String {
        let against = self.against.as_ref().map(|it| format!("against {it}, ")).unwrap_or_default();
        format!("{against}{} {does}.", self.strategy)
    }

    pub(crate) fn body(&self, context: &Context) -> Body {
        let mut story = context.story(&self.verdict.play, self.verdict.illegal_move.clone());
        story.loop_from = self.verdict.loop_from;
        for step in story.steps.iter_mut().skip(1) {
            step.memory = self.memories.as_ref().map(|all| all[step.round - 1].clone());
        }
        let length = context.length(self.length(context));
        let is_best_play = context
            .request
            .strategy
            .as_ref()
            .is_some_and(|it| it.is_optimal(&context.instance.entry));
        let does = match (&self.against, self.verdict.failure) {
            (None, None) => format!("holds: it wins against every adversary, in at most {length}"),
            (None, Some(failure)) if is_best_play => {
                format!("has no win to find: it {}", self.failing(context, &story, failure))
            }
            (None, Some(failure)) => {
                format!("is refuted: it {}", self.failing(context, &story, failure))
            }
            (Some(_), None) if self.is_finished => format!("wins in {length}"),
            (Some(_), None) => format!("is still playing when the script ends, after {length}"),
            (Some(_), Some(failure)) => self.failing(context, &story, failure),
        };
        let body =
            Body { story: Some(story), ..Body::new(self.opening(&does), self.fields(context)) };
        body.credit(self.credit.0, &self.credit.1)
    }

    fn fields(&self, context: &Context) -> Value {
        let Verdict { failure, loop_from, reason, .. } = &self.verdict;
        let outcome = match failure {
            None => Outcome::Win,
            Some(Failure::Draw) => Outcome::Draw,
            Some(Failure::Loop | Failure::TooLong) => context.instance.kind().unending(),
            Some(_) => Outcome::Loss,
        };
        let (holds, length) = (failure.is_none(), integer(&self.length(context)));
        let mut fields = match self.against {
            None => json!({"holds": holds, "length": holds.then_some(length)}),
            Some(_) => {
                json!({"outcome": self.is_finished.then(|| outcome_name(outcome)), "length": length})
            }
        };
        let optional = [
            ("failure", failure.map(|failure| failure_name(failure).into())),
            ("loop_from", loop_from.map(Value::from)),
            ("reason", reason.clone().map(Value::from)),
            ("memories", self.memories.clone().map(Value::from)),
        ];
        extend(
            &mut fields,
            optional.into_iter().filter_map(|(key, it)| Some((key, it?))).collect(),
        );
        fields
    }

    /// What a failing strategy does in a trace, or else can be made to do.
    fn failing(&self, context: &Context, story: &Story, failure: Failure) -> String {
        let verb = |does: &str, can: &str| {
            self.against.as_ref().map_or(format!("can {can}"), |_| does.into())
        };
        let (round, length) =
            (story.number(story.rounds + 1), context.length(self.length(context)));
        let reason = self.verdict.reason.as_deref().unwrap_or_default().trim_end_matches('.');
        match failure {
            Failure::IllegalMove => {
                let mv = abridged(story.illegal_move.as_deref().unwrap_or_default());
                format!("makes the illegal move `{mv}` in round {round} ({})", abridged(reason))
            }
            Failure::GaveUp => format!("gives up in round {round} ({reason})"),
            Failure::Loop => {
                let cycle = counted(story.rounds - story.loop_from.unwrap_or(0), ROUNDS);
                format!("{} round a loop of {cycle} for ever", verb("goes", "be kept going"))
            }
            Failure::Loss => format!("{} after {length}", verb("loses", "lose")),
            Failure::Draw => format!("{} a draw after {length}", verb("ends in", "be held to")),
            _ => {
                let most = context.max_rounds().map_or(length, |most| context.length(most));
                format!("{} within {most}", verb("does not win", "fail to win"))
            }
        }
    }
}
