//! A strategy that is someone's program.
//!
//! Each play is one run of the program: it reads what the player sees, a line a round, and prints a
//! move. To try another adversary it is started again and told the same beginning, and must answer
//! that as it did before. Every history that it has answered is kept, so none is asked twice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use outwit_registry::{Cx, Fault, Job, Program, Puzzle, Stop, Strategy};

use super::silent_move;

/// A history: an index into [`Interview::exchanges`], or `None` before the first line.
type History = Option<usize>;

#[derive(Clone)]
pub(crate) struct ProgramStrategy(Arc<Mutex<Interview>>);

struct Interview {
    command: Vec<String>,
    patience: Duration,
    exchanges: Vec<Exchange>,
    answered: HashMap<(History, String), Result<usize, String>>,
    /// The first history after which the program declared each memory.
    by_memory: HashMap<String, usize>,
    /// The running program, and what it has been through.
    running: Option<(Program, History)>,
}

struct Exchange {
    before: History,
    seen: String,
    answer: String,
}

impl ProgramStrategy {
    pub(crate) fn new(command: Vec<String>, patience: Duration) -> Self {
        let (exchanges, answered, by_memory, running) = Default::default();
        let interview = Interview { command, patience, exchanges, answered, by_memory, running };
        Self(Arc::new(Mutex::new(interview)))
    }

    fn lock(&self) -> MutexGuard<'_, Interview> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts the last history again, which catches a fickle program that was never restarted.
    pub(crate) fn ask_again(&self, job: &Job) -> Result<(), Stop> {
        const TIMES: usize = 3;
        let mut interview = self.lock();
        let last = interview.exchanges.len().checked_sub(1);
        (0..TIMES).try_for_each(|_| interview.restart(job, last).map(drop))
    }
}

impl Interview {
    fn history(&self, last: History) -> Vec<&Exchange> {
        let exchange = |index: History| Some(&self.exchanges[index?]);
        let mut history: Vec<_> =
            std::iter::successors(exchange(last), |it| exchange(it.before)).collect();
        history.reverse();
        history
    }

    /// Starts the program and takes it through a history again.
    fn restart(&mut self, job: &Job, last: History) -> Result<Program, Stop> {
        self.running = None;
        let mut program = Program::start(&self.command, self.patience)?;
        let history = self.history(last);
        for (round, exchange) in history.iter().enumerate() {
            program.send(&exchange.seen);
            let again = match program.receive(job) {
                Ok(answer) if answer == exchange.answer => continue,
                Ok(answer) => format!("it answered `{answer}`"),
                Err(Fault::Stopped(stop)) => return Err(stop),
                Err(fault) => fault.to_string(),
            };
            let seen = history[..=round].iter().map(|it| format!("`{}`", it.seen)).join(", ");
            return Err(Stop::bad_input(format!(
                "the program answers the same history in two ways: told {seen}, it answered `{}`, \
                 and another time {again}\na program must be deterministic: seed its randomness",
                exchange.answer
            )));
        }
        Ok(program)
    }

    /// The exchange in which the program is told `seen`, or why there was none.
    fn ask(
        &mut self,
        job: &Job,
        before: History,
        seen: String,
    ) -> Result<Result<usize, String>, Stop> {
        let key = (before, seen);
        if let Some(known) = self.answered.get(&key) {
            return Ok(known.clone());
        }
        let mut program = match self.running.take().filter(|(_, history)| *history == before) {
            Some((program, _)) => program,
            None => self.restart(job, before)?,
        };
        let answer = if before.is_some() && program.has_spoken() {
            Err("the program flooded its output: it printed more than one line for a round".into())
        } else {
            program.send(&key.1);
            match program.receive(job) {
                Err(Fault::Stopped(stop)) => return Err(stop),
                answer => answer.map_err(|fault| fault.to_string()),
            }
        };
        let exchange = answer.map(|answer| {
            self.exchanges.push(Exchange { before, seen: key.1.clone(), answer });
            self.running = Some((program, Some(self.exchanges.len() - 1)));
            self.exchanges.len() - 1
        });
        self.answered.insert(key, exchange.clone());
        Ok(exchange)
    }
}

impl<P: Puzzle> Strategy<P> for ProgramStrategy {
    type Memory = History;

    fn begin(&self, _: &Cx<P>) -> History {
        None
    }

    fn choose(&self, cx: &Cx<P>, history: &mut History, view: &P::View) -> Result<P::Move, Stop> {
        if let Some(silent) = silent_move(cx.rules, view) {
            return Ok(silent);
        }
        let interview = &mut *self.lock();
        let exchange =
            interview.ask(cx.job, *history, cx.rules.show_view(view))?.map_err(Stop::GaveUp)?;
        let answer = &interview.exchanges[exchange].answer;
        let (text, memory) = answer.split_once('\t').unzip();
        let alike = memory.map(|it| *interview.by_memory.entry(it.to_owned()).or_insert(exchange));
        *history = Some(alike.unwrap_or(exchange));
        let text = text.unwrap_or(answer);
        cx.rules.parse_move(view, text).map_err(|stop| match stop {
            Stop::BadInput(invalid) => Stop::illegal(text, invalid.message),
            other => other,
        })
    }
}
