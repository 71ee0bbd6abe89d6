//! `odds --opening`: the best odds where the first move is fixed.

use outwit_engine::{HiddenSolver, Methods, Mover, Next, Odds, Opened};
use outwit_input::{Error, Result};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Answer, Ask, Cx, Datum, Knowledge, Puzzle, Stop};

use crate::history::{game_over, legal_move};
use crate::question::flags::flag;
use crate::question::{Flag, Takes};
use crate::request::Request;
use crate::task::Context;

pub(crate) const OPENING: Flag =
    flag("opening", Takes::Text("MOVE"), "Give the best odds after this first move");

pub(crate) fn refuse_two_openings(request: &Request) -> Result<()> {
    match request.text(OPENING).filter(|_| request.strategy.is_some()) {
        Some(text) => Err(Error::input("a strategy has an opening of its own").at(&text.place)),
        None => Ok(()),
    }
}

/// The first move that the user fixed, which must be legal at every start.
pub(crate) fn opening(context: &Context) -> Result<Option<Datum>> {
    let (Some(text), rules) = (context.request.text(OPENING), context.cx.rules) else {
        return Ok(None);
    };
    let mut opening = None;
    for branch in Knowledge::openings(&context.cx, context.instance.start.as_ref())? {
        let Next::Knowing(known) = branch.next else { continue };
        if rules.moves(known.view()).next().is_some_and(|mv| rules.show_move(&mv).is_empty()) {
            return Err(Error::input("the player does not move first").at(&text.place));
        }
        let mv = legal_move(rules, known.view(), &text.value);
        opening = Some(mv.map_err(|stop| Error::from(stop).at(&text.place))?);
    }
    opening.map(Some).ok_or_else(|| game_over().at(&text.place))
}

/// The odds after an opening, where no engine takes one.
pub(super) fn after_opening(
    cx: &Cx<AnyPuzzle>,
    ask: &Ask<AnyPuzzle>,
    opening: Datum,
) -> Result<Answer<Odds>, Stop> {
    let rules =
        AnyPuzzle::new(Opened { rules: cx.rules.clone(), opening, start: ask.start.clone() });
    let (cx, mut rest) = (Cx::new(&rules, cx.job).seeded(cx.seed), Ask::default());
    rest.max_length = ask.max_length;
    outwit_engine::odds(&cx, &rest, &Mover::Best, &HiddenSolver::new(Methods::Fastest))
}
