//! A `Gamble`: dice decide, so it is worth a mean payoff and not an outcome.

mod engine;
mod play;
mod verify;

use outwit_engine::{Payoff, Prospect, Quantity, Scored, earned};
use outwit_input::{Error, Result};
use outwit_proof::Proof;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::kinds::gamble::{Erased, NAME};
use outwit_registry::{Adversary, Answer, Cx, Datum, Failure, Job, Play};
use outwit_search::{Call, GENERIC, plan};

pub(super) use self::engine::{BestOpponent, engine, of_opening, rated, table, with_engine};
pub(super) use self::play::{hint_in_play, manner, trace_onward};
pub(super) use self::verify::{VERIFY, Wording, verify};
use super::Kind;
use crate::hint::{Choice, Hint};
use crate::instance::Instance;
use crate::json::extend;
use crate::numbers::{number_json, number_text, payoff_fields, payoff_text};
use crate::question::flags::{MAX_ROUNDS, OUTCOME_ONLY};
use crate::question::{Expected, Question};
use crate::questions::explain::{self, Explanation, MOST_DECISIONS};
use crate::questions::odds::{self, Chances};
use crate::questions::opening::refuse_two_openings;
use crate::questions::table::{Rows, TABLE, TellRow};
use crate::questions::verify::{Played, TRACE};
use crate::questions::{hint, solve, study};
use crate::report::Body;
use crate::request::Request;
use crate::story::Narration;
use crate::task::Context;
use crate::words::abridged;

pub(super) struct Gamble;

const ODDS: Question = Question {
    columns: &["payoff", "mean_length"],
    expects: &[
        ("payoff", Expected::Number),
        ("payoff_limit", Expected::Text),
        ("chance", Expected::Number),
        ("mean_length", Expected::Number),
        ("lengths", Expected::Anything),
    ],
    check: |request| refuse_limits(request).and(refuse_two_openings(request)),
    answer: odds,
    ..odds::ODDS
};

impl Kind for Gamble {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a gamble"
    }

    fn questions(&self) -> &'static [Question] {
        const QUESTIONS: &[Question] = &[
            Question {
                name: "solve",
                about: solve::SOLVE.about,
                flags: solve::SOLVE.flags,
                ..ODDS
            },
            Question {
                check: |request| refuse_limits(request).and((explain::EXPLAIN.check)(request)),
                answer: |context| {
                    explain(context, "pays", |_, _| {
                        format!("{} gets the best payoff", context.instance.sides()[0])
                    })
                },
                ..explain::EXPLAIN
            },
            VERIFY,
            Question {
                columns: &["payoff", "length"],
                expects: &[
                    ("payoff", Expected::Number),
                    ("outcome", Expected::Outcome),
                    ("failure", Expected::Failure),
                ],
                answer: trace,
                ..TRACE
            },
            ODDS,
            Question { answer: hint, ..hint::HINT },
            TABLE,
            study::STUDY,
        ];
        QUESTIONS
    }

    /// A reply to a move is what the dice did.
    fn narration(&self) -> Narration {
        |step, [player, _]| {
            let is_throw = !step.mv.is_empty() && !step.reply.is_empty();
            is_throw.then(|| {
                format!("{player} plays {}: {}", abridged(&step.mv), abridged(&step.reply))
            })
        }
    }

    fn worst(&self, instance: &Instance, cx: &Cx<AnyPuzzle>) -> Box<dyn Adversary<AnyPuzzle>> {
        Box::new(BestOpponent::new(instance, cx))
    }

    fn method(&self, call: Call) -> &'static str {
        match call {
            Call::Moves => "moves",
            Call::Outcome => "payoff",
            _ => "results",
        }
    }

    fn table(
        &self,
        instance: &Instance,
        job: &Job,
        rows: Rows,
        tell: TellRow,
    ) -> Result<Vec<&'static str>> {
        table(instance, job, rows, tell, |scores| payoff_fields("payoff", &scores[0]))
    }

    fn prove(&self, _: &Context) -> Result<Proof> {
        Err(Error::input("a gamble has no proof")
            .help("`verify` measures a strategy against best play"))
    }
}

fn refuse_limits(request: &Request) -> Result<()> {
    if request.has(OUTCOME_ONLY) {
        Err(Error::input("a gamble has a payoff, and no one outcome").help("ask `solve` or `odds`"))
    } else if request.has(MAX_ROUNDS) {
        let error = Error::input("a gamble that is cut short has no payoff");
        Err(error.help("count the moves in its position, and end it there"))
    } else {
        Ok(())
    }
}

fn scored(instance: &Instance) -> &dyn Scored {
    (instance.entry.kind.erased::<Erased>().scored)(&instance.rules)
}

/// What a play has paid so far.
fn paid(instance: &Instance, play: &Play<AnyPuzzle>) -> Quantity {
    earned(scored(instance), &instance.rules, play, 1).remove(0)
}

fn odds(context: &Context) -> Result<Body> {
    if let Some(body) = of_opening(context, |prospect| choice(context.instance, prospect))? {
        return Ok(body);
    }
    let (chances, player) = (Chances::new(context)?, context.instance.sides()[0]);
    let Some(payoff) = &chances.answer.value.payoff else {
        return Ok(chances.of_winning(context, ""));
    };
    let (who, lasts) = (&chances.who, chances.how_long(context));
    let sentence = format!("{who} pays {player} {} on average, and {lasts}.", payoff_text(payoff));
    Ok(chances.body(context, sentence, payoff_fields("payoff", payoff)))
}

/// With dice, no game is fixed by the two sides alone.
fn trace(context: &Context) -> Result<Body> {
    let played = Played::by_sampling(context)?;
    let payoff = paid(context.instance, &played.verdict.play);
    let is_paid =
        played.is_finished && matches!(played.verdict.failure, None | Some(Failure::Loss));
    let length = context.length(played.length(context));
    let sentence = played.opening(&format!("is paid {}, after {length}", number_text(&payoff)));
    let mut body = played.body(context);
    extend(&mut body.fields, serde_json::json!({"payoff": number_json(&payoff)}));
    Ok(if is_paid { Body { sentence, ..body } } else { body })
}

/// `does_best` says what the best strategy achieves, given the player's part of the scores and
/// whether the dice can change it.
pub(super) fn explain(
    context: &Context,
    verb: &str,
    does_best: impl Fn(&Payoff, bool) -> String,
) -> Result<Body> {
    let Context { instance, cx, .. } = context;
    let explained = |verdict| Explanation::new(verdict, None, None);
    let given = explain::given_as(context, |label, _| {
        explained(format!("{label} {verb} as much as best play"))
    })?;
    if let Some(given) = given {
        return Ok(given);
    }
    let (best, has_dice) = engine(instance).best_payoff(cx, instance.start.as_ref())?;
    let verdict = does_best(&best, has_dice);
    let mut body =
        explained(verdict).of_plan(context, &plan::best(&context.problem(), MOST_DECISIONS)?)?;
    extend(&mut body.fields, payoff_fields("payoff", &best));
    Ok(body.credit(GENERIC, &Answer::search(())))
}

fn hint(context: &Context) -> Result<Body> {
    Ok(prospects(context.instance, context.cx.job, hint::knowledge(context)?.view())?.body())
}

/// What each move pays, whichever side is to make it.
fn prospects(instance: &Instance, job: &Job, state: &Datum) -> Result<Hint> {
    Ok(rated(engine(instance).prospects(&instance.cx(job), state)?, |it| choice(instance, it)))
}

fn choice(instance: &Instance, prospect: &Prospect) -> Choice {
    Choice {
        text: prospect.text.clone(),
        worth: format!("pays {} {}", instance.sides()[0], payoff_text(&prospect.scores[0])),
        fields: payoff_fields("payoff", &prospect.scores[0]),
    }
}
