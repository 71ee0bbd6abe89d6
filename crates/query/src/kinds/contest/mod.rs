//! A `Contest`: any number of players, each of whom wants their own score large.

mod hint;
mod play;
mod proof;
mod scores;
mod solve;

use outwit_engine::{Payoff, Quantity, Scored, earned};
use outwit_input::{Error, Record, Result};
use outwit_proof::Claim;
use outwit_registry::host::{AnyPuzzle, intern};
use outwit_registry::kinds::contest::{Erased, NAME};
use outwit_registry::{Adversary, Cx, Datum, Failure, Job, Outcome, Play, Side};
use outwit_search::Call;
use serde_json::json;

use self::scores::{Scoring, on_average, scores_fields, scores_json};
use super::Kind;
use super::gamble::{self, BestOpponent, Wording};
use crate::checking::{Claims, ProofReport};
use crate::instance::Instance;
use crate::json::{extend, outcome_name};
use crate::question::flags::{ADVERSARY, AFTER, MAX_ROUNDS, OUTCOME_ONLY, START, STRATEGY, flag};
use crate::question::{Expected, Flag, Question, Takes};
use crate::questions::opening::{OPENING, refuse_two_openings};
use crate::questions::table::{Rows, TABLE, TellRow};
use crate::questions::verify::{Played, TRACE};
use crate::questions::{explain, odds, study};
use crate::report::Body;
use crate::request::Request;
use crate::story::Narration;
use crate::task::Context;

pub(super) struct Contest;

const SEAT: Flag =
    flag("seat", Takes::Number, "The player's seat in a contest, from 0 [default: 0]");

impl Kind for Contest {
    fn name(&self) -> &'static str {
        NAME
    }

    fn noun(&self) -> &'static str {
        "a contest"
    }

    fn questions(&self) -> &'static [Question] {
        const QUESTIONS: &[Question] = &[
            solve::SOLVE,
            Question {
                flags: &[STRATEGY, SEAT, AFTER, START],
                answer: |context| seated(context, explain),
                ..explain::EXPLAIN
            },
            Question {
                flags: &[STRATEGY, SEAT, START],
                answer: |context| seated(context, verify),
                ..gamble::VERIFY
            },
            Question {
                flags: &[STRATEGY, ADVERSARY, SEAT, START, MAX_ROUNDS],
                columns: &["score", "length"],
                expects: &[
                    ("score", Expected::Number),
                    ("scores", Expected::Anything),
                    ("outcome", Expected::Outcome),
                    ("failure", Expected::Failure),
                ],
                answer: |context| seated(context, trace),
                ..TRACE
            },
            Question {
                name: odds::ODDS.name,
                about: odds::ODDS.about,
                flags: &[STRATEGY, OPENING, SEAT, START],
                check: refuse_two_openings,
                answer: |context| seated(context, solve::odds),
                ..solve::SOLVE
            },
            hint::HINT,
            TABLE,
            study::STUDY,
        ];
        QUESTIONS
    }

    fn seat(&self, asked: Option<Side>) -> Option<Side> {
        Some(asked.unwrap_or_default())
    }

    fn sides(&self, instance: &Instance) -> [&'static str; 2] {
        let (scoring, seat) = (Scoring::of(instance), scored(instance).seat());
        let others = match scoring.players() {
            1 => "chance".into(),
            2 => scoring.name(usize::from(seat == 0)),
            _ => "the others".into(),
        };
        [scoring.name(seat), others].map(|name| intern(&name))
    }

    fn sides_at(&self, instance: &Instance, state: &Datum) -> Option<[&'static str; 2]> {
        Some([intern(&Scoring::of(instance).name(scored(instance).turn(state))); 2])
    }

    fn narration(&self) -> Narration {
        gamble::Gamble.narration()
    }

    fn worst(&self, instance: &Instance, cx: &Cx<AnyPuzzle>) -> Box<dyn Adversary<AnyPuzzle>> {
        Box::new(BestOpponent::new(instance, cx))
    }

    fn method(&self, call: Call) -> &'static str {
        if matches!(call, Call::Moves | Call::Outcome) { "moves" } else { "play" }
    }

    fn usual_advice(&self, _: &Context) -> Vec<String> {
        let leaner = "Keep in a position only what the future depends on, with any points that are \
                      already won in `gains`. If a number in it can grow without end, put a bound on that.";
        vec![leaner.into(), "`canonical` can merge positions that are alike.".into()]
    }

    fn table(
        &self,
        instance: &Instance,
        job: &Job,
        rows: Rows,
        tell: TellRow,
    ) -> Result<Vec<&'static str>> {
        gamble::table(instance, job, rows, tell, |scores| json!({"scores": scores_json(scores)}))
    }

    fn write_proof(&self, context: &Context) -> Result<(String, Vec<String>)> {
        Ok((proof::write(context)?, Vec::new()))
    }

    fn check_own_proof(
        &self,
        instance: &Instance,
        job: &Job,
        record: Record,
        puzzle: &str,
    ) -> Option<Result<ProofReport>> {
        Some(proof::check(instance, job, record, puzzle))
    }

    /// A contest is not won or lost.
    fn claims(&self, _: &Instance, _: Claim) -> Option<Claims> {
        None
    }
}

fn erased(instance: &Instance) -> &Erased {
    instance.entry.kind.erased()
}

fn scored(instance: &Instance) -> &dyn Scored {
    (erased(instance).scored)(&instance.rules)
}

/// The same contest from another seat, with the same tables.
fn in_seat(instance: &Instance, seat: usize) -> Instance {
    Instance { rules: (erased(instance).seated)(&instance.rules, seat), ..instance.clone() }
}

/// Answers from the seat that the request names.
fn seated(context: &Context, answer: fn(&Context) -> Result<Body>) -> Result<Body> {
    let asked = context.request.number(SEAT).map(|seat| seat.try_into().unwrap_or(usize::MAX));
    let instance = &in_seat(context.instance, asked.unwrap_or(scored(context.instance).seat()));
    let (seat, players) = (scored(instance).seat(), Scoring::of(instance).players());
    if seat >= players {
        let error = Error::input(format!("there is no player {seat}"));
        return Err(
            error.help(format!("players are numbered from 0, and the last is {}", players - 1))
        );
    }
    let mut body = answer(&context.about(instance))?;
    extend(&mut body.fields, json!({"seat": seat}));
    Ok(body)
}

fn refuse_limits(request: &Request) -> Result<()> {
    if request.has(OUTCOME_ONLY) {
        Err(Error::input("a contest has scores, and no one outcome").help("ask `solve` alone"))
    } else if request.has(MAX_ROUNDS) {
        let error = Error::input("a contest that is cut short has no scores");
        Err(error.help("count the moves in its position, and end it there"))
    } else {
        Ok(())
    }
}

/// What a play has given each player so far.
fn totals(instance: &Instance, play: &Play<AnyPuzzle>) -> Vec<Quantity> {
    earned(scored(instance), &instance.rules, play, Scoring::of(instance).players())
}

/// A win is a score above every other player's.
fn outcome(instance: &Instance, play: &Play<AnyPuzzle>) -> Outcome {
    let mut others = totals(instance, play);
    let own = others.remove(scored(instance).seat());
    match others.iter().filter_map(|other| own.compare(other)).min() {
        Some(std::cmp::Ordering::Less) => Outcome::Loss,
        Some(std::cmp::Ordering::Equal) => Outcome::Draw,
        _ => Outcome::Win,
    }
}

fn verify(context: &Context) -> Result<Body> {
    let scoring = Scoring::of(context.instance);
    gamble::verify(context, &Wording { verb: "gets", amount: &|payoff| scoring.amount(payoff) })
}

fn explain(context: &Context) -> Result<Body> {
    let (scoring, seat) = (Scoring::of(context.instance), scored(context.instance).seat());
    let does_best = |best: &Payoff, has_dice| {
        format!("{} {}{}", scoring.name(seat), scoring.gets(best), on_average(has_dice))
    };
    gamble::explain(context, "gets", does_best)
}

fn trace(context: &Context) -> Result<Body> {
    let (instance, played) = (context.instance, Played::by_sampling(context)?);
    let (play, mut body) = (&played.verdict.play, played.body(context));
    let scores: Vec<_> = totals(instance, play).into_iter().map(Payoff::Finite).collect();
    extend(&mut body.fields, scores_fields(&scores, scored(instance).seat()));
    let length = context.length(played.length(context));
    match played.verdict.failure {
        None if played.is_finished => {
            let (scoring, seat) = (Scoring::of(instance), scored(instance).seat());
            let others = (0..scores.len()).filter(|&player| player != seat);
            let others = scoring.each(others.map(|player| (player, &scores[player])));
            let others = if others.is_empty() { others } else { format!("; {others}") };
            body.sentence =
                played.opening(&format!("{} in {length}{others}", scoring.gets(&scores[seat])));
            body.fields["outcome"] = outcome_name(outcome(instance, play)).into();
        }
        Some(Failure::TooLong) => {
            body.sentence = played.opening(&format!("is still playing after {length}"))
        }
        _ => {}
    }
    Ok(body)
}
