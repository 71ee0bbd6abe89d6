//! Each of a puzzle's own engines must agree with the generic one.

use std::fmt::Debug;

use outwit_engine::{confirm_solution, confirm_verdict, verify};
use outwit_registry::host::{AnyPuzzle, Genre};
use outwit_registry::{
    Answer, AnyStrategy, Ask, Basis, Cx, Datum, Engine, Outcome, Solution, Stop, Verdict,
};

use super::{Broken, require};
use crate::Instance;

type AnyEngine = dyn Engine<AnyPuzzle>;

/// Puts a question to each own engine, and to the generic one if any takes it.
fn agree<T, G: Debug>(
    instance: &Instance,
    question: &str,
    own: impl Fn(&AnyEngine) -> Result<T, Stop>,
    generic: impl Fn() -> Result<G, Stop>,
    fits: impl Fn(T, &G) -> Result<(), String>,
) -> Result<(), Broken> {
    let mut truth = None;
    for engine in &instance.entry.engines {
        let name = engine.name;
        let answer = match own(&*engine.item) {
            Err(Stop::Declined(_)) => continue,
            answer => {
                answer.map_err(|stop| format!("the engine `{name}` fails to {question}: {stop}"))?
            }
        };
        let failure = |stop| format!("the generic engine fails to {question}: {stop}");
        let known = truth.take().map_or_else(&generic, Ok).map_err(failure)?;
        fits(answer, &known).map_err(|own| {
            format!("engines must agree, but asked to {question}, `{name}` says {own} and the generic engine {known:?}")
        })?;
        truth = Some(known);
    }
    Ok(())
}

fn equal<T: Debug + PartialEq>(own: T, truth: &T) -> Result<(), String> {
    require(own == *truth, || format!("{own:?}"))
}

pub(super) fn compare(instance: &Instance, cx: &Cx<AnyPuzzle>) -> Result<(), Broken> {
    let generic = &*instance.engines.generic.engine;
    compare_solutions(instance, cx, &Ask::default())?;
    if instance.entry.genre == Genre::Solitaire {
        let census = |engine: &AnyEngine| engine.census(cx).map(|answer| answer.value);
        agree(instance, "take a census", census, || census(generic), equal)?;
    }
    for named in &instance.entry.strategies {
        // A strategy may refuse a case that it does not suit.
        if let Ok(strategy) = (named.item.make)(cx) {
            compare_verdicts(instance, cx, named.name, &strategy)?;
        }
    }
    let worst_case =
        |engine: &AnyEngine| Ok(verify(cx, &engine.optimal(cx)?, None, None)?.value.length);
    let optimum = || {
        let solution = generic.solve(cx, &Ask::default())?.value;
        Ok(solution.length.filter(|_| solution.outcome == Outcome::Win))
    };
    agree(instance, "play `optimal`", worst_case, optimum, equal)
}

/// Compares them from a state of a puzzle that shows all, as hints ask.
pub(super) fn compare_from(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    state: Datum,
) -> Result<(), Broken> {
    compare_solutions(instance, cx, &Ask::from_start(state))
}

fn compare_solutions(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    ask: &Ask<AnyPuzzle>,
) -> Result<(), Broken> {
    let generic = &*instance.engines.generic.engine;
    let solve = |engine: &AnyEngine| {
        let answer = engine.solve(cx, ask)?;
        confirm_solution(cx, &answer.value).map(|()| answer)
    };
    let truth = || solve(generic).map(|answer| (answer.value.outcome, answer.value.length));
    let fits = |answer: Answer<Solution<AnyPuzzle>>, (outcome, length): &(Outcome, Option<_>)| {
        let own = answer.value;
        let length_fits = match answer.basis {
            Basis::Bound => {
                own.at_least <= *length && (own.length.is_none() || *length <= own.length)
            }
            _ => own.length.is_none() || own.length == *length,
        };
        require(own.outcome == *outcome && length_fits, || {
            format!("{:?}", (own.outcome, &own.length))
        })
    };
    agree(instance, "solve", solve, truth, fits)?;
    if instance.entry.genre == Genre::Solitaire
        && (ask.start.is_some() || !instance.has_many_starts())
    {
        let count = |engine: &AnyEngine| engine.count(cx, ask).map(|answer| answer.value);
        agree(instance, "count", count, || count(generic), equal)?;
    }
    Ok(())
}

fn compare_verdicts(
    instance: &Instance,
    cx: &Cx<AnyPuzzle>,
    name: &str,
    strategy: &AnyStrategy<AnyPuzzle>,
) -> Result<(), Broken> {
    let gist = |answer: Answer<Verdict<AnyPuzzle>>| {
        let verdict = answer.value;
        confirm_verdict(cx, strategy, &verdict)?;
        Ok((verdict.failure.map(|failure| (failure, verdict.play.rounds.len())), verdict.length))
    };
    let own = |engine: &AnyEngine| engine.verify(cx, &Ask::default(), strategy).and_then(gist);
    let generic = || verify(cx, strategy, None, None).and_then(gist);
    agree(instance, &format!("verify `{name}`"), own, generic, equal)
}
