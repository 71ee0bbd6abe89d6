//! An algorithm portfolio: sends each question to the puzzle's own engines, and to the generic
//! one when they decline.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;
use itertools::Itertools;
use outwit_engine::{Methods, Optimal, sample_merges, taken};
use outwit_registry::host::{AnyPuzzle, Entry};
use outwit_registry::{
    Answer, AnyStrategy, Ask, Basis, Cx, Datum, Engine, Knowledge, Puzzle, Rating, Solution, Stop,
};
use parking_lot::Mutex;

/// The name of the engine that knows only the rules.
pub const GENERIC: &str = "generic";
const EXHAUSTIVE: &str = "exhaustive";

/// The engines that every puzzle has.
pub const GENERIC_ENGINES: [(&str, &str); 2] = [
    (GENERIC, "Knows only the rules, and picks a method that suits them."),
    (EXHAUSTIVE, "Lists every position, and calls no hook: slow, and the oracle for the others."),
];

/// An engine for any rules.
pub type AnyEngine = dyn Engine<AnyPuzzle>;
/// An answer, and the name of the engine that gave it.
pub type Credited<T> = (&'static str, T);

/// The engines of one set of rules, which together are one engine.
pub struct Portfolio {
    entry: Arc<Entry>,
    /// Which of the entry's engines are asked.
    own: Vec<usize>,
    /// Whether a question that those decline goes no further.
    is_own_only: bool,
    generic: Box<AnyEngine>,
    are_merges_checked: AtomicBool,
    generic_name: &'static str,
    /// What the own engines' solutions have said that states are worth.
    ratings: Mutex<HashMap<Datum, Rating>>,
    /// The move at each state on the lines that were solved.
    best_moves: Mutex<HashMap<Datum, Datum>>,
}

impl Portfolio {
    /// All of a puzzle's engines, or only the one with this name.
    pub fn new(entry: &Arc<Entry>, only: Option<&str>) -> Self {
        let own = entry.engines.iter().positions(|it| only.is_none_or(|name| name == it.name));
        let own = own.collect_vec();
        let (generic_name, methods) = match only {
            Some(EXHAUSTIVE) => (EXHAUSTIVE, Methods::Exhaustive),
            _ => (GENERIC, Methods::Fastest),
        };
        Self {
            entry: entry.clone(),
            is_own_only: only.is_some() && !own.is_empty(),
            own,
            generic: entry.generic(methods),
            are_merges_checked: false.into(),
            generic_name,
            ratings: Mutex::default(),
            best_moves: Mutex::default(),
        }
    }

    /// The generic engine, once `merge` has been checked. It checks its own hooks.
    fn generic(&self, cx: &Cx<AnyPuzzle>) -> Result<&AnyEngine, Stop> {
        if !self.are_merges_checked.load(Relaxed) {
            sample_merges(cx)?;
            self.are_merges_checked.store(true, Relaxed);
        }
        Ok(&*self.generic)
    }

    /// The answer of the first own engine that takes the question. Otherwise the last one declines.
    fn ask_own<T>(&self, ask: impl Fn(&AnyEngine) -> Result<T, Stop>) -> Result<Credited<T>, Stop> {
        let mut reason = String::new();
        for engine in self.own.iter().map(|&index| &self.entry.engines[index]) {
            let _span = tracing::debug_span!("engine", name = engine.name).entered();
            match ask(&*engine.item) {
                Err(Stop::Declined(why)) => reason = why,
                answer => return Ok((engine.name, answer?)),
            }
            tracing::debug!(reason, "declined");
        }
        Err(Stop::Declined(reason))
    }

    fn own<T>(&self, ask: impl Fn(&AnyEngine) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        Ok(taken(self.ask_own(ask))?.map(|(_, answer)| answer))
    }

    /// Puts a question to the own engines, and then in its own way to the generic one.
    pub fn ask<T>(
        &self,
        cx: &Cx<AnyPuzzle>,
        own: impl Fn(&AnyEngine) -> Result<T, Stop>,
        generic: impl FnOnce(&AnyEngine) -> Result<T, Stop>,
    ) -> Result<Credited<T>, Stop> {
        match self.ask_own(own) {
            Err(Stop::Declined(_)) if !self.is_own_only => {
                let _span = tracing::debug_span!("engine", name = self.generic_name).entered();
                Ok((self.generic_name, generic(self.generic(cx)?)?))
            }
            answer => answer,
        }
    }

    /// As [`ask`](Self::ask), for a question that the generic engine takes as the others do.
    pub fn ask_all<T>(
        &self,
        cx: &Cx<AnyPuzzle>,
        ask: impl Fn(&AnyEngine) -> Result<T, Stop>,
    ) -> Result<Credited<T>, Stop> {
        self.ask(cx, &ask, &ask)
    }

    /// The generic engine as its own type, for what only its kind asks of it.
    pub fn generic_as<T: Any>(&self) -> &T {
        (&*self.generic as &dyn Any).downcast_ref().expect("a kind knows its own engine")
    }

    /// Whether the rules' hooks may be called.
    pub fn calls_hooks(&self) -> bool {
        self.generic_name != EXHAUSTIVE
    }

    /// Whether this is the name of its generic engine.
    pub fn is_generic(&self, name: &str) -> bool {
        name == self.generic_name
    }

    /// The strategy `optimal`.
    pub fn best_play(
        self: &Arc<Self>,
        cx: &Cx<AnyPuzzle>,
        start: Option<&Datum>,
    ) -> Result<AnyStrategy<AnyPuzzle>, Stop> {
        if let Some(strategy) = self.own(|engine| engine.optimal(cx))? {
            return Ok(strategy);
        }
        Ok(AnyStrategy::new(match cx.rules.view_is_state() {
            true => Optimal::seeing(self.clone(), Datum::clone),
            false => Optimal::new(self.clone(), start.filter(|_| cx.rules.shows_all()).cloned()),
        }))
    }

    /// The state of a puzzle that shows all, as it is filed here.
    fn shown<'a>(&self, cx: &Cx<AnyPuzzle>, known: &'a Knowledge<AnyPuzzle>) -> Option<&'a Datum> {
        match cx.rules.view_is_state() {
            true => Some(known.view()),
            false => known.states().next().filter(|_| cx.rules.shows_all()),
        }
    }

    /// The first move of a solution, filed with the rest: the rest of a best line is a best line.
    fn remember(
        &self,
        rules: &AnyPuzzle,
        answer: Answer<Solution<AnyPuzzle>>,
    ) -> Result<Option<Datum>, Stop> {
        let (play, mut best_moves) = (exact(answer)?.play, self.best_moves.lock());
        for ((state, _), (mv, _)) in play.positions(rules).zip(&play.rounds) {
            let key = if rules.view_is_state() { state } else { rules.merge(state) };
            best_moves.entry(key).or_insert_with(|| mv.clone());
        }
        Ok(play.rounds.first().map(|(mv, _)| mv.clone()))
    }

    /// What an own engine says that a position is worth, by `rate` or else by `solve`.
    fn own_rating(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
    ) -> Result<Option<Rating>, Stop> {
        let rated = self.own(|engine| engine.rate(cx, known))?;
        let Some(state) = self.shown(cx, known).filter(|_| rated.is_none() && !self.own.is_empty())
        else {
            return Ok(rated);
        };
        if let Some(&rating) = self.ratings.lock().get(state) {
            return Ok(Some(rating));
        }
        let mut ask = Ask::from_start(state.clone());
        ask.wants_play = false;
        let Some(answer) = self.own(|engine| engine.solve(cx, &ask))? else { return Ok(None) };
        let Solution { outcome, length, .. } = exact(answer)?;
        let mut rating = Rating::unmeasured(outcome);
        rating.length = length.and_then(|length| length.try_into().ok());
        self.ratings.lock().insert(state.clone(), rating);
        Ok(Some(rating))
    }

    /// The generic engine, for a short cut of its own, unless an own engine rates this position.
    fn generic_at(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
    ) -> Result<&AnyEngine, Stop> {
        match self.own_rating(cx, known) {
            Ok(None) => self.generic(cx),
            _ => Err(Stop::declined("an own engine rates positions")),
        }
    }
}

fn exact(answer: Answer<Solution<AnyPuzzle>>) -> Result<Solution<AnyPuzzle>, Stop> {
    match answer.basis {
        Basis::Bound => Err(Stop::too_large("no play was proved best within the limit on nodes")),
        _ => Ok(answer.value),
    }
}

impl Engine<AnyPuzzle> for Portfolio {
    fn solve(
        &self,
        cx: &Cx<AnyPuzzle>,
        ask: &Ask<AnyPuzzle>,
    ) -> Result<Answer<Solution<AnyPuzzle>>, Stop> {
        self.own(|engine| engine.solve(cx, ask))?
            .map_or_else(|| self.generic(cx)?.solve(cx, ask), Ok)
    }

    fn rests_on(&self) -> Vec<&'static str> {
        self.generic.rests_on()
    }

    fn written_hooks(&self, cx: &Cx<AnyPuzzle>) -> Vec<&'static str> {
        self.generic.written_hooks(cx)
    }

    fn rate(&self, cx: &Cx<AnyPuzzle>, known: &Knowledge<AnyPuzzle>) -> Result<Rating, Stop> {
        self.own_rating(cx, known)?.map_or_else(|| self.generic(cx)?.rate(cx, known), Ok)
    }

    fn best_move(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
    ) -> Result<Option<Datum>, Stop> {
        if let Some(best) = self.own(|engine| engine.best_move(cx, known))? {
            return Ok(best);
        }
        let Some(state) = self.shown(cx, known) else {
            return self.generic(cx)?.best_move(cx, known);
        };
        if let Some(filed) = self.best_moves.lock().get(state) {
            return Ok(Some(filed.clone()));
        }
        let ask = Ask::from_start(state.clone());
        let answer = match self.own(|engine| engine.solve(cx, &ask))? {
            Some(answer) => answer,
            None => match taken(self.generic(cx)?.best_move(cx, known))? {
                Some(best) => return Ok(best),
                None => self.generic(cx)?.solve(cx, &ask)?,
            },
        };
        let best = self.remember(cx.rules, answer)?;
        Ok(best.or_else(|| cx.rules.moves(known.view()).next()))
    }

    fn rate_move(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
        mv: &Datum,
    ) -> Result<Rating, Stop> {
        let own = self.own(|engine| engine.rate_move(cx, known, mv))?;
        own.map_or_else(|| self.generic_at(cx, known)?.rate_move(cx, known, mv), Ok)
    }

    fn reaches(
        &self,
        cx: &Cx<AnyPuzzle>,
        known: &Knowledge<AnyPuzzle>,
        mv: Option<&Datum>,
        target: Rating,
    ) -> Result<bool, Stop> {
        self.generic_at(cx, known)?.reaches(cx, known, mv, target)
    }
}
