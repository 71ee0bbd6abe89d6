//! Sends each question to the puzzle's own engines, and to the generic one when they decline.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use outwit_engine::{Knowledge, Optimal, Oracle, Rating};
use outwit_registry::host::{AnyPuzzle, Entry, Generic, Genre, Named};
use outwit_registry::{Answer, AnyStrategy, Ask, Basis, Cx, Datum, Engine, Puzzle, Solution, Stop};

use crate::input::Text;
use crate::{Error, Result};

/// The name of the engines that know only the rules.
pub(crate) const GENERIC: &str = "generic";

type OwnEngine = Named<Box<dyn Engine<AnyPuzzle>>>;

/// The engines of one instance. Together they are its oracle.
pub(crate) struct Engines {
    genre: Genre,
    own: Vec<&'static OwnEngine>,
    /// The name that the user gave, if it is that of an own engine.
    forced: Option<Text>,
    pub(crate) generic: Generic,
    /// What the own engines have said that states are worth.
    ratings: Mutex<HashMap<Datum, Rating>>,
    /// The move at each state on the lines that were solved.
    best_moves: Mutex<HashMap<Datum, Datum>>,
}

impl Engines {
    pub(crate) fn new(entry: &'static Entry, name: Option<&Text>) -> Result<Self> {
        let named = entry.engines.iter().map(|engine| (engine.name, vec![engine]));
        let own = match name {
            Some(name) => name.choose("engine", named.chain([(GENERIC, Vec::new())]))?,
            None => entry.engines.iter().collect(),
        };
        let forced = name.filter(|_| !own.is_empty()).cloned();
        Ok(Self {
            genre: entry.genre,
            own,
            forced,
            generic: (entry.generic)(),
            ratings: Mutex::default(),
            best_moves: Mutex::default(),
        })
    }

    /// The answer of the first own engine that takes the question, or else the last one's reason.
    fn ask_own<T>(
        &self,
        ask: impl Fn(&dyn Engine<AnyPuzzle>) -> Result<T, Stop>,
    ) -> Result<Result<(&'static str, T), String>, Stop> {
        let mut reason = String::new();
        for engine in &self.own {
            let _span = tracing::debug_span!("engine", name = engine.name).entered();
            match ask(&*engine.item) {
                Err(Stop::Declined(why)) => reason = why,
                answer => return Ok(Ok((engine.name, answer?))),
            }
            tracing::debug!(reason, "declined");
        }
        Ok(Err(reason))
    }

    /// The answer, and the name of the engine that gave it.
    pub(crate) fn ask<T>(
        &self,
        own: impl Fn(&dyn Engine<AnyPuzzle>) -> Result<T, Stop>,
        generic: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<(&'static str, T)> {
        match (self.ask_own(own)?, &self.forced) {
            (Ok(answer), _) => Ok(answer),
            (Err(reason), Some(name)) => {
                let message =
                    format!("the engine `{}` does not take this question: {reason}", name.value);
                Err(Error::input(message).at(&name.place))
            }
            (Err(_), None) => {
                let _span = tracing::debug_span!("engine", name = GENERIC).entered();
                Ok((GENERIC, generic()?))
            }
        }
    }

    /// As [`ask`](Self::ask), for a question that the generic engine takes as the others do.
    pub(crate) fn ask_all<T>(
        &self,
        ask: impl Fn(&dyn Engine<AnyPuzzle>) -> Result<T, Stop>,
    ) -> Result<(&'static str, T)> {
        self.ask(&ask, || ask(&*self.generic.engine))
    }

    /// The strategy `optimal`.
    pub(crate) fn optimal(
        self: &Arc<Self>,
        cx: &Cx<AnyPuzzle>,
        start: Option<&Datum>,
    ) -> Result<AnyStrategy<AnyPuzzle>, Stop> {
        if let Ok((_, strategy)) = self.ask_own(|engine| engine.optimal(cx))? {
            return Ok(strategy);
        }
        Ok(AnyStrategy::new(match self.genre {
            Genre::Hidden => {
                Optimal::new(self.clone(), start.filter(|_| cx.rules.shows_all()).cloned())
            }
            _ => Optimal::seeing(self.clone(), Datum::clone),
        }))
    }

    /// The state of a puzzle that shows all, as it is filed here.
    fn shown<'a>(
        &self,
        cx: &Cx<AnyPuzzle>,
        knowledge: &'a Knowledge<AnyPuzzle>,
    ) -> Option<&'a Datum> {
        match self.genre {
            Genre::Hidden => knowledge.states().next().filter(|_| cx.rules.shows_all()),
            _ => Some(knowledge.view()),
        }
    }

    /// The first move of a solution, filed with the rest: the rest of a best line is a best line.
    fn remember(
        &self,
        rules: &AnyPuzzle,
        answer: Answer<Solution<AnyPuzzle>>,
    ) -> Result<Option<Datum>, Stop> {
        let (play, mut best_moves) = (exact(answer)?.play, lock(&self.best_moves));
        for ((state, _), (mv, _)) in play.positions(rules).zip(&play.rounds) {
            let key = if self.genre == Genre::Hidden { rules.merge(state) } else { state };
            best_moves.entry(key).or_insert_with(|| mv.clone());
        }
        Ok(play.rounds.first().map(|(mv, _)| mv.clone()))
    }
}

fn lock<T>(table: &Mutex<T>) -> MutexGuard<'_, T> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

fn exact(answer: Answer<Solution<AnyPuzzle>>) -> Result<Solution<AnyPuzzle>, Stop> {
    match answer.basis {
        Basis::Bound => Err(Stop::too_large("no play was proved best within the limit on nodes")),
        _ => Ok(answer.value),
    }
}

impl Oracle<AnyPuzzle> for Engines {
    fn rate(&self, cx: &Cx<AnyPuzzle>, knowledge: &Knowledge<AnyPuzzle>) -> Result<Rating, Stop> {
        if let Some(state) = self.shown(cx, knowledge) {
            if let Some(&rating) = lock(&self.ratings).get(state) {
                return Ok(rating);
            }
            let mut ask = Ask::from_start(state.clone());
            ask.wants_play = false;
            if let Ok((_, answer)) = self.ask_own(|engine| engine.solve(cx, &ask))? {
                let Solution { outcome, length, .. } = exact(answer)?;
                let rating = Rating { outcome, length: length.and_then(|it| it.try_into().ok()) };
                return Ok(*lock(&self.ratings).entry(state.clone()).or_insert(rating));
            }
        }
        self.generic.oracle.rate(cx, knowledge)
    }

    fn best_move(
        &self,
        cx: &Cx<AnyPuzzle>,
        knowledge: &Knowledge<AnyPuzzle>,
    ) -> Result<Option<Datum>, Stop> {
        let Some(state) = self.shown(cx, knowledge) else {
            return self.generic.oracle.best_move(cx, knowledge);
        };
        if let Some(known) = lock(&self.best_moves).get(state) {
            return Ok(Some(known.clone()));
        }
        let ask = Ask::from_start(state.clone());
        let answer = match self.ask_own(|engine| engine.solve(cx, &ask))? {
            Ok((_, answer)) => answer,
            Err(_) if self.genre == Genre::Solitaire => self.generic.engine.solve(cx, &ask)?,
            Err(_) => return self.generic.oracle.best_move(cx, knowledge),
        };
        let best = self.remember(cx.rules, answer)?;
        Ok(best.or_else(|| cx.rules.moves(knowledge.view()).next()))
    }

    fn worst_start(&self, cx: &Cx<AnyPuzzle>) -> Result<Option<Datum>, Stop> {
        if !cx.rules.shows_all() || cx.rules.starts().nth(1).is_none() {
            return Ok(None);
        }
        let solve = |engine: &dyn Engine<AnyPuzzle>| engine.solve(cx, &Ask::default());
        let answer =
            self.ask_own(solve)?.map_or_else(|_| solve(&*self.generic.engine), |it| Ok(it.1));
        Ok(Some(answer?.value.play.start))
    }
}
