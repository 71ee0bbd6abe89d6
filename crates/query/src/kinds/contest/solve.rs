//! `solve` and `odds` of a contest: what each player gets.

use std::collections::HashSet;

use outwit_engine::{Standings, Tie};
use outwit_input::Result;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Limit, Play, Puzzle, Stop};
use serde_json::json;

use super::scores::{Scoring, on_average, scores_fields};
use super::{refuse_limits, scored};
use crate::json::extend;
use crate::kinds::gamble::{engine, of_opening, with_engine};
use crate::numbers::{number_json, payoff_fields};
use crate::question::{Expected, Question};
use crate::questions::odds::Chances;
use crate::questions::solve;
use crate::report::Body;
use crate::story::Detail;
use crate::task::Context;

pub(super) const SOLVE: Question = Question {
    columns: &["score", "depends_on_ties"],
    term: Some("score"),
    expects: &[
        ("score", Expected::Number),
        ("scores", Expected::Anything),
        ("mean_length", Expected::Number),
        ("depends_on_ties", Expected::Flag),
    ],
    check: refuse_limits,
    answer: |context| super::seated(context, best),
    ..solve::SOLVE
};

/// A longer line is cut short.
const LONGEST_LINE: usize = 10_000;

fn best(context: &Context) -> Result<Body> {
    let Context { instance, cx, .. } = context;
    let (name, answer) =
        with_engine(context, |engine| engine.standings(cx, instance.start.as_ref()))?;
    let Standings { scores, odds, tie, has_dice, is_one_of_many } = &answer.value;
    let (scoring, on_average) = (Scoring::of(instance), on_average(*has_dice));
    let sentence =
        format!("with best play, {}{on_average}.", scoring.each(scores.iter().enumerate()));
    let mut fields = scores_fields(scores, scored(instance).seat());
    let mean_length = odds.as_ref().and_then(|odds| odds.mean_length.as_ref());
    let tie_position = tie.as_ref().map(|tie| &tie.position);
    let rest = json!({
        "mean_length": mean_length.map(number_json), "depends_on_ties": tie.is_some(), "tie": tie_position,
    });
    extend(&mut fields, rest);
    let notes = [
        is_one_of_many.then(|| {
            "Positions repeat, so this is one equilibrium, and there may be others. It has been \
             checked: nobody can gain anywhere by playing otherwise."
                .to_owned()
        }),
        tie.as_ref().map(|tie| tie_text(&scoring, tie)),
        (odds.is_some() && mean_length.is_none()).then(|| "Play may go on for ever.".into()),
    ];
    let body = Body {
        notes: notes.into_iter().flatten().collect(),
        story: Some(context.story(&likeliest_line(context)?, None)),
        // With dice, one line says little.
        is_story_left_out: *has_dice,
        ..Body::new(sentence, fields)
    };
    Ok(body.credit(name, &answer))
}

fn tie_text(scoring: &Scoring, Tie { position, player, taken, other, is_met }: &Tie) -> String {
    let (name, claim) = (scoring.name(*player), if *is_met { "depends" } else { "may depend" });
    format!(
        "This {claim} on ties: at {position}, {name} takes {taken}, the first of the best moves. \
         {other} is as good for {name}, and changes another's score."
    )
}

/// Best play, with the likeliest fall of the dice, until a position comes back.
fn likeliest_line(context: &Context) -> Result<Play<AnyPuzzle>> {
    let Context { instance, cx, request, .. } = context;
    let starts: Vec<_> = instance.starts().collect();
    let start = starts.into_iter().rev().max_by_key(|start| cx.rules.start_weight(start));
    let start = start.expect("the dice always give a start");
    let (mut state, mut seen, mut rounds) = (start.clone(), HashSet::new(), Vec::new());
    let wanted =
        if let Detail::Opening(rounds) = request.detail { rounds.max(1) } else { LONGEST_LINE };
    while cx.rules.outcome(&state).is_none() && rounds.len() < wanted && seen.insert(state.clone())
    {
        let (mv, throws) = match engine(instance).best_round(cx, &state) {
            Ok(Some(round)) => round,
            // The scores are the answer.
            Ok(None) | Err(Stop::Budget(Limit::Time | Limit::Memory(_))) => break,
            Err(stop) => return Err(stop.into()),
        };
        let reply =
            throws.into_iter().rev().max_by_key(|it| cx.rules.reply_weight(&state, &mv, it));
        let reply = reply.expect("the dice always give a result");
        state = cx.rules.apply(&state, &mv, &reply);
        rounds.push((mv, reply));
    }
    Ok(if cx.rules.outcome(&state).is_some() { Play::new } else { Play::beginning }(start, rounds))
}

/// With a strategy, what it gets against others who choose at random.
pub(super) fn odds(context: &Context) -> Result<Body> {
    if context.request.strategy.is_none() {
        let (instance, seat) = (context.instance, scored(context.instance).seat());
        let opened = of_opening(context, |prospect| super::hint::choice(instance, seat, prospect))?;
        return opened.map_or_else(|| best(context), Ok);
    }
    let (chances, scoring) = (Chances::new(context)?, Scoring::of(context.instance));
    let score = chances.answer.value.payoff.as_ref().expect("a contest has scores");
    let setting = if scoring.players() > 1 { "against random moves, " } else { "" };
    let (who, lasts) = (&chances.who, chances.how_long(context));
    let sentence = format!("{setting}{who} {} on average, and {lasts}.", scoring.gets(score));
    let mut body = chances.body(context, sentence, payoff_fields("score", score));
    // Nobody is called the winner of a contest before it is played.
    body.fields.as_object_mut().map(|fields| fields.shift_remove("chance"));
    Ok(body)
}
