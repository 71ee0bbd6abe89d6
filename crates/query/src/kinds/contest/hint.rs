//! `hint` in a contest: what each move is worth to whoever has the turn.

use itertools::Itertools;
use outwit_engine::Prospect;
use outwit_input::{Error, Result};
use outwit_registry::{Datum, Job, Puzzle, find_by_text};

use super::scores::{Scoring, scores_fields};
use super::{in_seat, scored};
use crate::hint::{Choice, Hint};
use crate::history::{History, game_over, legal_move};
use crate::instance::Instance;
use crate::kinds::gamble::{engine, rated};
use crate::question::Question;
use crate::question::flags::{AFTER, START};
use crate::questions::hint;
use crate::report::Body;
use crate::task::Context;

pub(super) const HINT: Question = Question { flags: &[AFTER, START], answer, ..hint::HINT };

fn answer(context: &Context) -> Result<Body> {
    let (instance, position) = (context.instance, position(context)?);
    let mut body = prospects(instance, context.cx.job, &position)?.body();
    body.fields["player"] = scored(instance).turn(&position).into();
    Ok(body)
}

/// The position after the moves that the user lists, which are those of all the players.
fn position(context: &Context) -> Result<Datum> {
    let instance = context.instance;
    let Ok(start) = instance.starts().exactly_one() else {
        let example = instance.starts().next().map(|start| instance.rules.show_state(&start));
        let help = format!("give the position, such as `{}`, with", example.unwrap_or_default());
        return Err(Error::input("the dice decide the start").help_with_option(&help, "start"));
    };
    History::read(context.request, |history| {
        let mut position = start.clone();
        while instance.rules.outcome(&position).is_none() {
            let rules = &in_seat(instance, scored(instance).turn(&position)).rules;
            let Some(text) = history.next_round(rules, &position) else { return Ok(position) };
            let mv = legal_move(rules, &position, text.text())
                .map_err(|it| Error::from(it).at(&text))?;
            let result = |reply| (rules.show_reply(&reply), rules.apply(&position, &mv, &reply));
            let results = rules.replies(&position, &mv).map(result).collect_vec();
            // What the dice did may be named by its own text, or by the position that it left.
            let names = results.iter().flat_map(|(text, after)| {
                [(text.clone(), after), (rules.show_state(after), after)]
            });
            let names = names
                .filter(|(name, _)| !name.is_empty())
                .unique_by(|it| it.0.clone())
                .collect_vec();
            position =
                match (history.next_view(|seen| names.iter().any(|it| it.0 == seen)), &results[..])
                {
                    (Some(seen), _) => {
                        let found = find_by_text(names.iter(), seen.text(), |it| it.0.clone());
                        found.map_err(|stop| Error::from(stop).at(&seen))?.1.clone()
                    }
                    (None, [(_, only)]) => only.clone(),
                    (None, _) => {
                        let help = format!("write it as in `{} -> {}`", text.text(), names[0].0);
                        return Err(Error::input("say what the dice did").help(help).at(&text));
                    }
                };
        }
        Err(game_over())
    })
}

/// What each move gives from here on.
pub(super) fn prospects(instance: &Instance, job: &Job, position: &Datum) -> Result<Hint> {
    let prospects = engine(instance).prospects(&instance.cx(job), position)?;
    Ok(rated(prospects, |prospect| choice(instance, scored(instance).turn(position), prospect)))
}

pub(super) fn choice(instance: &Instance, mover: usize, prospect: &Prospect) -> Choice {
    let gets = Scoring::of(instance).each([(mover, &prospect.scores[mover])].into_iter());
    Choice {
        text: prospect.text.clone(),
        worth: format!("from here, {gets}"),
        fields: scores_fields(&prospect.scores, mover),
    }
}
