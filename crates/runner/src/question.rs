//! A question as the user put it, and the same question checked and ready to be answered.

use std::time::Duration;

use outwit_registry::host::{Entry, Genre};
use outwit_registry::{Job, Puzzle, Side, Stop};
use outwit_system::{supervise, supervise_watched};

use crate::input::{Param, Text};
use crate::instance::shell_word;
use crate::report::{Body, Report};
use crate::strategy::Resolved;
use crate::{AdversarySpec, Error, Instance, Result, Setup, StrategySpec};

/// What is asked of a puzzle.
#[derive(Clone, Debug)]
pub enum Query {
    /// Who wins under best play, and how fast.
    Solve,
    /// Whether a strategy wins against every adversary.
    Verify(StrategySpec),
    /// One game.
    Trace(StrategySpec, AdversarySpec),
    /// How many positions need 0, 1, 2… moves.
    Census,
    /// How many shortest solutions there are.
    Count,
    /// One of the puzzle's own analyses.
    Study(Text),
}

impl Query {
    /// The command that asks it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Verify(_) => "verify",
            Self::Trace(..) => "trace",
            Self::Census => "census",
            Self::Count => "count",
            Self::Study(_) => "study",
        }
    }

    /// The words that follow the puzzle on a command line.
    pub(crate) fn words(&self) -> Vec<String> {
        match self {
            Self::Verify(strategy) => vec![strategy.flags().into()],
            Self::Trace(strategy, adversary) => vec![strategy.flags().into(), adversary.flags()],
            Self::Study(name) => vec![shell_word(&name.value.to_lowercase())],
            _ => Vec::new(),
        }
    }

    /// Refuses what makes no sense for this puzzle, whatever its parameters.
    pub(crate) fn check_names(&self, entry: &'static Entry) -> Result<()> {
        let strategy = self.strategy().map(|it| it.resolve(entry)).transpose()?.flatten();
        match self {
            Self::Census | Self::Count if entry.genre != Genre::Solitaire => {
                let (puzzle, name) = (entry.name, self.name());
                Err(Error::input(format!(
                    "`{puzzle}` has no {name}: only a puzzle for one player has"
                )))
            }
            Self::Verify(spec) if matches!(strategy, Some((_, Resolved::Random))) => {
                let error =
                    Error::input("`random` cannot be verified: it has no one answer to a position");
                Err(error.help("watch it play with `trace`").at(spec.place()))
            }
            Self::Trace(_, adversary) => adversary.name(entry).map(drop),
            Self::Study(name) => name.choose("study", entry.studies.iter().map(|it| (it.name, ()))),
            _ => Ok(()),
        }
    }

    pub(crate) fn strategy(&self) -> Option<&StrategySpec> {
        match self {
            Self::Verify(strategy) | Self::Trace(strategy, _) => Some(strategy),
            _ => None,
        }
    }
}

/// A question as the user put it.
#[derive(Clone, Debug)]
pub struct Question {
    /// The puzzle.
    pub setup: Setup,
    /// What is asked of it.
    pub query: Query,
    /// The seed of whatever is random.
    pub seed: Option<u64>,
    /// The greatest length that counts.
    pub max_rounds: Option<u64>,
}

impl Question {
    /// A question with no seed and no limit on length.
    pub fn new(setup: Setup, query: Query) -> Self {
        Self { setup, query, seed: None, max_rounds: None }
    }

    /// Checks the question and makes the rules, within the job's budget.
    pub fn pose(&self, job: &Job) -> Result<Posed> {
        let question = self.clone();
        supervise(job, move || {
            let mut setup = question.setup.clone();
            if let Some(strategy) = question.query.strategy() {
                setup.side = setup.side.or(strategy.side(setup.entry()?)?);
            }
            Posed::new(setup.build()?, question)
        })?
    }

    /// Poses and answers it.
    pub fn ask(&self, job: &Job) -> Result<Report> {
        self.pose(job)?.answer(job, |_| ())
    }
}

/// A question that makes sense.
#[derive(Clone)]
pub struct Posed {
    /// The puzzle.
    pub instance: Instance,
    pub(crate) question: Question,
    /// The command that asks it, in a standard spelling.
    pub(crate) command: String,
}

impl Posed {
    /// Checks a question about a puzzle that is already built.
    pub fn new(instance: Instance, question: Question) -> Result<Self> {
        let mut posed = Self { instance, question, command: String::new() };
        posed.check()?;
        posed.command = posed.spell(&posed.question.query, posed.instance.start_text());
        Ok(posed)
    }

    /// Answers it within the job's budget, calling `watch` often with the time spent. A job that
    /// is stopped gives a report of what is known so far.
    pub fn answer(&self, job: &Job, watch: impl FnMut(Duration)) -> Result<Report> {
        let (posed, shared_job) = (self.clone(), job.clone());
        let _span = tracing::info_span!("question", command = self.command).entered();
        let answered = supervise_watched(job, move || posed.answer_here(&shared_job), watch);
        answered.map_err(Error::from).flatten().or_else(|error| match error.stop() {
            Stop::Budget(limit) => {
                Ok(Report::stopped(self, Body::Stopped(limit.clone(), job.known())))
            }
            _ => Err(error),
        })
    }

    /// One line that names the question, for checkpoints and shards. It leaves out the parameters
    /// that have their defaults, so that it outlasts a release that adds one.
    pub fn identity(&self) -> String {
        let mut standard = self.clone();
        let defaults = Param::list(&mut *(self.instance.entry.defaults)(), &[]);
        for (param, default) in standard.instance.params.iter_mut().zip(defaults) {
            param.given = param.ron != default.ron;
        }
        standard.spell(&self.question.query, self.instance.start_text()).replace('\n', " ")
    }

    /// The command that puts `query` to this puzzle from `start`.
    pub(crate) fn spell(&self, query: &Query, start: Option<String>) -> String {
        let Question { setup, seed, max_rounds, .. } = &self.question;
        let mut words = self.instance.words();
        let at = if matches!(query, Query::Study(_)) { 1 } else { words.len() };
        words.splice(at..at, query.words());
        let own_side = query.strategy().and_then(|it| it.side(self.instance.entry).ok()?);
        if (self.instance.side, own_side) == (Side::First, Some(Side::Second)) {
            words.insert(at, "--side first".into());
        }
        words.extend(start.map(|start| format!("--start {}", shell_word(&start))));
        words.extend(seed.map(|seed| format!("--seed {seed}")));
        words.extend(max_rounds.map(|rounds| format!("--max-rounds {rounds}")));
        if query.name() == self.question.query.name() {
            words.extend(
                setup.engine.iter().map(|it| format!("--engine {}", it.value.to_lowercase())),
            );
        }
        format!("outwit {} {}", query.name(), words.join(" "))
    }

    fn check(&self) -> Result<()> {
        let Self { instance, question: Question { setup, query, max_rounds, .. }, .. } = self;
        query.check_names(instance.entry).map_err(|error| error.at(&setup.puzzle.place))?;
        let (name, is_of_all_positions) =
            (query.name(), matches!(query, Query::Census | Query::Study(_)));
        let error = match query {
            _ if is_of_all_positions && setup.start.is_some() => {
                Error::input(format!("a {name} takes no start"))
            }
            _ if is_of_all_positions && max_rounds.is_some() => {
                Error::input(format!("a {name} takes no limit on rounds"))
            }
            Query::Count if instance.starts().nth(1).is_some() => {
                Error::input("a count needs one start, and here there are many")
                    .help("fix one with `--start` or a parameter")
            }
            Query::Solve if !self.start_is_shown() => {
                Error::input("`solve` takes a start only where the player sees all of it")
                    .help("`verify` and `trace` take any")
            }
            _ => return Ok(()),
        };
        Err(error.at(&setup.start.as_ref().unwrap_or(&setup.puzzle).place))
    }

    /// Whether no other start looks like the fixed one.
    fn start_is_shown(&self) -> bool {
        const MOST_COMPARED: usize = 1 << 16;
        let rules = &self.instance.rules;
        let Some(start) = self.instance.start.as_ref().filter(|_| !rules.shows_all()) else {
            return true;
        };
        let (view, mut starts) = (rules.view(start), rules.starts());
        let mut compared = starts.by_ref().take(MOST_COMPARED);
        compared.all(|other| other == *start || rules.view(&other) != view)
            && starts.next().is_none()
    }
}
