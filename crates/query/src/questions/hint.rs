//! `hint`: what each move is worth, after those that the user lists.

use itertools::Itertools;
use outwit_engine::{Branch, Knowledge, Next};
use outwit_input::{Error, Place, Result};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Puzzle, find_by_text};

use crate::hint::Hint;
use crate::history::{History, game_over, legal_move};
use crate::instance::Instance;
use crate::question::flags::{AFTER, START, flag};
use crate::question::{Expected, Flag, Question, Takes};
use crate::report::Body;
use crate::task::Context;

const SEEN: Flag = flag(
    "seen",
    Takes::Text("TEXT"),
    "Where something is hidden, what was seen before the first move",
);

pub(crate) const HINT: Question = Question {
    flags: &[SEEN, AFTER, START],
    expects: &[("moves", Expected::Anything), ("moves_complete", Expected::Flag)],
    ..Question::new("hint", "Rate each legal move", answer)
};

fn answer(context: &Context) -> Result<Body> {
    Ok(Hint::of_moves(context.instance, context.cx.job, &knowledge(context)?)?.body())
}

/// What the player knows after the rounds that the user lists.
pub(crate) fn knowledge(context: &Context) -> Result<Knowledge<AnyPuzzle>> {
    let Context { instance, cx, request, .. } = context;
    let (rules, seen) = (cx.rules, request.text(SEEN).map(|seen| seen.place.clone()));
    let opening = match (&instance.start, &seen) {
        (Some(start), None) if !rules.shows_all() => {
            let shown = Knowledge::shown(Knowledge::openings(cx, None)?, &rules.view(start));
            shown.ok_or_else(game_over)?
        }
        (None, None) if rules.shows_all() && instance.has_many_starts() => {
            return Err(Error::input("there are many starts here")
                .help_with_option("fix one with a parameter, or with", "start"));
        }
        (start, _) => {
            let missing = |error: Error, possible| {
                error.help_with_option(&format!("{possible}; give it with"), "seen")
            };
            follow(instance, ongoing(Knowledge::openings(cx, start.as_ref())?), seen, missing)?
        }
    };
    History::read(request, |history| {
        let mut known = opening.clone();
        while let Some(text) = history.next_round(rules, known.view()) {
            let mv = legal_move(rules, known.view(), text.text())
                .map_err(|it| Error::from(it).at(&text))?;
            let next = ongoing(known.branches(cx, &mv)?);
            let seen =
                history.next_view(|text| next.iter().any(|it| rules.show_view(it.view()) == text));
            let missing =
                |error: Error, possible| error.help(format!("write `MOVE -> SEEN`; {possible}"));
            known = follow(instance, next, seen, missing).map_err(|error| error.at(&text))?;
        }
        Ok(known)
    })
}

fn ongoing(branches: Vec<Branch<AnyPuzzle>>) -> Vec<Knowledge<AnyPuzzle>> {
    let ongoing = branches.into_iter().filter_map(|branch| match branch.next {
        Next::Knowing(known) => Some(known),
        Next::Over(_) => None,
    });
    ongoing.collect()
}

/// The case in which this was seen, or the only one in which the game goes on. `missing` adds help
/// where the user has not said which.
fn follow(
    instance: &Instance,
    mut cases: Vec<Knowledge<AnyPuzzle>>,
    seen: Option<Place>,
    missing: impl FnOnce(Error, String) -> Error,
) -> Result<Knowledge<AnyPuzzle>> {
    const VIEWS_LISTED: usize = 12;
    let views = cases.iter().map(|known| instance.rules.show_view(known.view())).collect_vec();
    let possible = format!("it may be `{}`", views.iter().take(VIEWS_LISTED).join("`, `"));
    let index = match (seen, views.len()) {
        (_, 0) => return Err(game_over()),
        (None, 1) => 0,
        (None, _) => return Err(missing(Error::input("say what was seen"), possible)),
        (Some(seen), _) => {
            let exact = views.iter().position(|view| view == seen.text());
            let index = exact.or_else(|| match instance.kind().parse_view(instance, seen.text()) {
                Some(view) => cases.iter().position(|known| *known.view() == view),
                None => find_by_text(0..views.len(), seen.text(), |&it| views[it].clone()).ok(),
            });
            index
                .ok_or_else(|| Error::input("that cannot be seen here").help(possible).at(&seen))?
        }
    };
    Ok(cases.swap_remove(index))
}
