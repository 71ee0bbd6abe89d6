//! The generic engines, chosen and instantiated for one puzzle's types.
//!
//! Solitaires and duels spend their time in the rules, so their engines are compiled for each
//! puzzle. The engine for hidden information works on tables of numbers, and is compiled once.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use outwit_core::{
    Answer, BigUint, Census, Cx, Duel, Solitaire, Solo, Solution, Stop, Turn, Versus,
};
use outwit_engine::{
    DuelSolver, HiddenSolver, Knowledge, Oracle, Rating, SolitaireSolver, audit_duel,
    audit_solitaire,
};

use crate::erased::{AnyPuzzle, Datum, ErasedEngine, typed};
use crate::{Ask, Engine, Finding};

/// The generic engine for one set of rules, as an engine and as an oracle. They share their tables.
pub struct Generic {
    /// Solves, and where it can, counts and takes a census.
    pub engine: Box<dyn Engine<AnyPuzzle>>,
    /// Rates positions.
    pub oracle: Arc<dyn Oracle<AnyPuzzle>>,
    /// Checks the hooks that only this engine uses against the plain rules, at one state.
    pub audit: fn(&Cx<AnyPuzzle>, &Datum) -> Result<(), String>,
}

pub(crate) fn for_solitaire<S: Solitaire>() -> Generic {
    let solver = Arc::new(Shared(Mutex::new(SolitaireSolver::<S>::default())));
    Generic {
        engine: Box::new(ErasedEngine(Box::new(Arc::clone(&solver)))),
        oracle: solver,
        audit: |cx, state| {
            audit_solitaire(&typed::<Solo<S>>(cx).rules.0, state.get(), &mut cx.rng())
        },
    }
}

pub(crate) fn for_duel<D: Duel>() -> Generic {
    let solver = Arc::new(Shared(Mutex::new(DuelSolver::<D>::default())));
    Generic {
        engine: Box::new(ErasedEngine(Box::new(Arc::clone(&solver)))),
        oracle: solver,
        audit: |cx, state| {
            audit_duel(typed::<Versus<D>>(cx).rules.duel(), &state.get::<Turn<_>>().position)
        },
    }
}

pub(crate) fn for_any() -> Generic {
    let solver = Arc::new(HiddenSolver::default());
    Generic { engine: Box::new(Arc::clone(&solver)), oracle: solver, audit: |_, _| Ok(()) }
}

struct Shared<T>(Mutex<T>);

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// In a solitaire or a duel the view is the state, and unlike the states it is not merged.
fn position(knowledge: &Knowledge<AnyPuzzle>) -> &Datum {
    knowledge.view()
}

impl<S: Solitaire> Engine<Solo<S>> for Arc<Shared<SolitaireSolver<S>>> {
    fn solve(
        &self,
        cx: &Cx<Solo<S>>,
        ask: &Ask<Solo<S>>,
    ) -> Result<Answer<Solution<Solo<S>>>, Stop> {
        self.lock().solve(cx, ask.start.as_ref(), ask.max_length)
    }

    fn census(&self, cx: &Cx<Solo<S>>) -> Result<Answer<Census>, Stop> {
        outwit_engine::census(&cx.rules.0, cx.job)
    }

    fn count(&self, cx: &Cx<Solo<S>>, ask: &Ask<Solo<S>>) -> Result<Answer<BigUint>, Stop> {
        let start = ask.start.clone().or_else(|| cx.rules.0.starts().next());
        let start = start.ok_or_else(|| Stop::broken_rules("`starts` is empty"))?;
        self.lock().count(cx, &start, ask.max_length)
    }
}

impl<S: Solitaire> Oracle<AnyPuzzle> for Shared<SolitaireSolver<S>> {
    fn rate(&self, cx: &Cx<AnyPuzzle>, knowledge: &Knowledge<AnyPuzzle>) -> Result<Rating, Stop> {
        self.lock().rate(&typed(cx), position(knowledge).get())
    }
}

impl<D: Duel> Engine<Versus<D>> for Arc<Shared<DuelSolver<D>>> {
    fn solve(
        &self,
        cx: &Cx<Versus<D>>,
        ask: &Ask<Versus<D>>,
    ) -> Result<Answer<Solution<Versus<D>>>, Stop> {
        self.lock().solve(cx, ask.start.as_ref())
    }
}

impl<D: Duel> Oracle<AnyPuzzle> for Shared<DuelSolver<D>> {
    fn rate(&self, cx: &Cx<AnyPuzzle>, knowledge: &Knowledge<AnyPuzzle>) -> Result<Rating, Stop> {
        self.lock().rate(&typed(cx), position(knowledge).get())
    }
}

impl Engine<AnyPuzzle> for Arc<HiddenSolver<AnyPuzzle>> {
    fn solve(
        &self,
        cx: &Cx<AnyPuzzle>,
        ask: &Ask<AnyPuzzle>,
    ) -> Result<Answer<Solution<AnyPuzzle>>, Stop> {
        HiddenSolver::solve(self, cx, ask.start.as_ref())
    }
}

/// The study `positions`, which every duel has.
pub(crate) fn duel_positions<D: Duel>(cx: &Cx<Versus<D>>) -> Result<Answer<Finding>, Stop> {
    let found = DuelSolver::positions(cx.rules.duel(), cx.job)?;
    let symmetry = match found.up_to_symmetry {
        classes if classes < found.all => format!(", {classes} up to symmetry"),
        _ => String::new(),
    };
    let result = serde_json::json!({
        "positions": found.all,
        "up_to_symmetry": found.up_to_symmetry,
        "won": found.won,
        "lost": found.lost,
        "drawn": found.drawn,
    });
    let summary = format!("{} positions can arise{symmetry}.", found.all);
    Ok(Answer::search(Finding::new(summary, result)).note(format!(
        "The side to move wins {}, loses {} and draws {}.",
        found.won, found.lost, found.drawn
    )))
}
