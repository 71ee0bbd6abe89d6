//! The engine of a gamble or a contest, and the opponent, hints and table that come from it.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use outwit_engine::{Payoff, Prospect, Row, ScoreEngine};
use outwit_input::{Error, Result};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Adversary, Answer, Cx, Datum, Job, Puzzle, Rng, Stop};
use outwit_search::{Credited, GENERIC, Portfolio};
use parking_lot::Mutex;
use serde_json::Value;

use crate::hint::{Choice, Hint};
use crate::history::game_over;
use crate::instance::Instance;
use crate::questions::opening::opening;
use crate::questions::table::{Rows, TableRow, TellRow};
use crate::report::Body;
use crate::task::Context;

pub(crate) fn engine(instance: &Instance) -> &ScoreEngine<AnyPuzzle> {
    instance.engines.generic_as()
}

/// Asks what only the generic engine can answer.
pub(crate) fn with_engine<T>(
    Context { instance, cx, .. }: &Context,
    ask: impl FnOnce(&ScoreEngine<AnyPuzzle>) -> Result<T, Stop>,
) -> Result<Credited<T>, Stop> {
    instance.engines.ask(
        cx,
        |_| Err(Stop::declined("it knows no payoffs")),
        |_| ask(engine(instance)),
    )
}

/// The ways that the dice may fall after the best move of whoever has the turn.
pub(super) fn best_throws(
    engines: &Portfolio,
    cx: &Cx<AnyPuzzle>,
    state: &Datum,
) -> Result<Vec<Datum>, Stop> {
    let round = engines.generic_as::<ScoreEngine<AnyPuzzle>>().best_round(cx, state)?;
    Ok(round.map(|(_, throws)| throws).unwrap_or_default())
}

/// The moves as a hint, which says where one could not be told from the best.
pub(crate) fn rated(prospects: Vec<Prospect>, choice: impl Fn(&Prospect) -> Choice) -> Hint {
    let rival = prospects.iter().find(|it| it.is_too_close).map(|it| it.text.clone());
    let choices = prospects.iter().enumerate().map(|(index, prospect)| {
        let mut choice = choice(prospect);
        let other = if index == 0 {
            rival.as_ref()
        } else {
            prospect.is_too_close.then_some(&prospects[0].text)
        };
        if let Some(other) = other {
            choice.worth += &format!(", which is too close to {other} to tell");
            choice.fields["too_close"] = true.into();
        }
        choice
    });
    Hint::new(choices.collect())
}

/// What the first move that the user fixed is worth, if there is one.
pub(crate) fn of_opening(
    context: &Context,
    choice: impl Fn(&Prospect) -> Choice,
) -> Result<Option<Body>> {
    let Context { instance, cx, .. } = context;
    let Some(text) = opening(context)?.map(|mv| cx.rules.show_move(&mv)) else { return Ok(None) };
    let start = instance.starts().exactly_one().map_err(|_| {
        Error::input("the dice decide the start").help_with_option("fix one with", "start")
    })?;
    let prospects = engine(instance).prospects_as(cx, &start, true)?;
    let Choice { worth, fields, .. } =
        choice(prospects.iter().find(|it| it.text == text).ok_or_else(game_over)?);
    let body = Body::new(format!("opening with {text}, and best play after it: {worth}."), fields);
    Ok(Some(body.credit(GENERIC, &Answer::search(()))))
}

/// The rows so far, in the order in which they were found, and the starts that they came from.
#[derive(Default)]
struct Table {
    rows: Vec<Row>,
    positions: HashSet<Datum>,
    starts: HashSet<Option<Datum>>,
}

/// As [`Instance::table`]. `value` makes a row's fields from the players' scores.
pub(crate) fn table(
    instance: &Instance,
    job: &Job,
    rows: Rows,
    tell: TellRow,
    value: fn(&[Payoff]) -> Value,
) -> Result<Vec<&'static str>> {
    let (kept, start) = (instance.kept::<Mutex<Table>>(), rows.from.or(instance.start.as_ref()));
    let table = &mut *kept.lock();
    if !table.starts.contains(&start.cloned())
        && !start.is_some_and(|it| table.positions.contains(it))
    {
        engine(instance).table(&instance.cx(job), start, &mut |row| {
            table.rows.extend(table.positions.insert(row.position.clone()).then_some(row));
            Ok(())
        })?;
        table.starts.insert(start.cloned());
    }
    for Row { position, scores, best } in table.rows.iter().skip(rows.known) {
        job.check()?;
        tell(TableRow { position: position.clone(), best: best.clone(), value: value(scores) })?;
    }
    Ok(Vec::new())
}

/// The adversary who makes the best moves, and throws fair dice.
pub(crate) struct BestOpponent {
    engines: Arc<Portfolio>,
    dice: Rng,
}

impl BestOpponent {
    pub(crate) fn new(instance: &Instance, cx: &Cx<AnyPuzzle>) -> Self {
        Self { engines: instance.engines.clone(), dice: cx.rng() }
    }
}

impl Adversary<AnyPuzzle> for BestOpponent {
    fn start(&mut self, cx: &Cx<AnyPuzzle>) -> Result<Datum, Stop> {
        // With one start, no dice are thrown for it.
        let start = match cx.rules.starts().nth(1) {
            Some(_) => cx.rules.sample_start(&mut self.dice),
            None => cx.rules.starts().next(),
        };
        Ok(start.expect("these rules always have a start"))
    }

    fn reply(&mut self, cx: &Cx<AnyPuzzle>, state: &Datum, mv: &Datum) -> Result<Datum, Stop> {
        let rules = cx.rules;
        let throws = match rules.show_move(mv).is_empty() {
            true => best_throws(&self.engines, cx, state)?,
            false => rules.replies(state, mv).collect(),
        };
        let thrown = self.dice.pick_weighted(throws, |reply| rules.reply_weight(state, mv, reply));
        thrown.ok_or_else(|| {
            Stop::broken_rules(format!("`moves` is empty at `{}`", rules.show_state(state)))
        })
    }
}
