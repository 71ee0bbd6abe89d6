//! A request that has been checked, with its rules made, and what it is answered from.

use std::sync::Arc;

use outwit_input::{Error, Result};
use outwit_kit::counted;
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Ask, Cx, Engine, Job, Limit, Play, Puzzle, Side, Stop, catching};
use outwit_search::Problem;
use serde_json::{Value, json};

use crate::diagnosis::Diagnosis;
use crate::incumbent;
use crate::instance::Instance;
use crate::json::{extend, outcome_name};
use crate::params::Param;
use crate::phrase::{Phrase, Spell, Word};
use crate::question::flags::{MAX_ROUNDS, OUTCOME_ONLY, SEED};
use crate::report::{Body, Report};
use crate::request::Request;
use crate::story::Story;

/// One item of an answer that is a list.
#[derive(Clone, Debug)]
pub struct Row {
    /// As a line of text.
    pub text: String,
    /// As a JSON object.
    pub fields: Value,
}

/// Is told each row as it is found.
pub type Listener<'a> = &'a dyn Fn(Row) -> Result<(), Stop>;

/// A request that makes sense.
#[derive(Clone)]
pub struct Task {
    /// The puzzle.
    pub instance: Instance,
    /// The question as it was put.
    pub request: Request,
    /// The same in a standard spelling.
    pub command: String,
    spell: Arc<dyn Spell>,
    /// What a report needs from the rules, which may be out of reach when the job is stopped.
    sides: [&'static str; 2],
}

impl Request {
    /// Checks the request and makes the rules.
    pub fn prepare(&self, spell: impl Spell) -> Result<Task> {
        let mut setup = self.setup.clone();
        if let Some(strategy) = &self.strategy {
            setup.side = setup.side.or(strategy.side(&setup.entry)?);
        }
        let arguments = self.arguments()?;
        catching(|| Task::new(setup.build_with(arguments)?, self.clone(), spell))?
    }
}

impl Task {
    /// Checks a request about a puzzle that is already built.
    pub fn new(instance: Instance, request: Request, spell: impl Spell) -> Result<Self> {
        request.check()?;
        let spell = Arc::new(spell);
        let mut task =
            Self { sides: instance.sides(), instance, request, command: String::new(), spell };
        task.command = task.spelled();
        Ok(task)
    }

    /// Answers it on this thread. Whoever owns the job watches its budget.
    pub fn answer(&self, job: &Job) -> Result<Report> {
        self.answer_to(job, None)
    }

    /// As [`answer`](Self::answer), but the rows of a list are told one by one, and only counted in
    /// the report.
    pub fn stream(&self, job: &Job, listener: Listener) -> Result<Report> {
        self.answer_to(job, Some(listener))
    }

    /// A row's fields, after those that say what was asked.
    pub fn row_json(&self, row: Row) -> Value {
        self.instance.heading_json(self.request.question.name, row.fields)
    }

    fn answer_to(&self, job: &Job, listener: Option<Listener>) -> Result<Report> {
        let _span = tracing::info_span!("question", command = self.command).entered();
        let answer = self.request.question.answer;
        let mut body = self.in_context(job, |it| answer(&Context { listener, ..*it }))?;
        body.rests_on.extend(self.instance.engines.rests_on());
        body.rests_on.sort_unstable();
        body.rests_on.dedup();
        Ok(self.report(body))
    }

    pub(crate) fn in_context<T>(
        &self,
        job: &Job,
        work: impl FnOnce(&Context) -> Result<T>,
    ) -> Result<T> {
        let Self { instance, request, .. } = self;
        let cx = instance.cx(job).seeded(request.number(SEED).unwrap_or(0));
        let context = Context { instance, request, cx, listener: None, task: self };
        catching(|| work(&context))?.map_err(|error| instance.blame(error))
    }

    /// The report of a job that met this limit: what is known so far.
    pub fn stopped(&self, job: &Job, limit: Limit, why: &Diagnosis) -> Report {
        let mut known = job.known();
        // One that passes the limit on rounds is no answer to the question.
        let most = self.request.number(MAX_ROUNDS).unwrap_or(u64::MAX);
        known.strategy.take_if(|it| it.lengths.iter().any(|&(length, _)| length > most));
        // Within a limit on rounds, who wins the whole game does not answer the question.
        let is_whole_game =
            self.request.question.takes(OUTCOME_ONLY) && !self.request.has(MAX_ROUNDS);
        let outcome = known.outcome.filter(|_| is_whole_game);
        let settled = outcome.map(|it| self.instance.kind().who_wins(self.sides, it));
        let mut body = Body::stopped(&limit, &known, settled, why);
        extend(
            &mut body.fields,
            outcome.map(|it| json!({"outcome": outcome_name(it)})).unwrap_or_default(),
        );
        incumbent::add(&mut body, &known, &limit.to_string(), self.instance.entry.words.unit);
        self.report(body)
    }

    fn report(&self, mut body: Body) -> Report {
        if let Some(size) = self.instance.implied_size.as_ref().filter(|_| !body.is_stopped) {
            body.sentence = format!("on {size}, {}", body.sentence);
        }
        Report {
            command: self.command.clone(),
            notes: std::mem::take(&mut body.notes),
            picture: body.picture.take(),
            entry: self.instance.entry.clone(),
            sides: self.sides,
            heading: self.instance.heading_json(self.request.question.name, json!({})),
            body: Arc::new(body),
        }
    }

    /// One line that names the question, for checkpoints and shards. It leaves out the parameters
    /// that have their defaults, so that it outlasts a release that adds one.
    pub fn identity(&self) -> String {
        let mut standard = self.clone();
        let defaults = Param::list(&mut *(self.instance.entry.defaults)(), &[]);
        for (param, default) in standard.instance.params.iter_mut().zip(defaults) {
            param.given = param.ron != default.ron;
        }
        standard.spelled().replace('\n', " ")
    }

    fn spelled(&self) -> String {
        let request = &self.request;
        let mut phrase =
            self.phrase(request.question.name, request.words(), self.instance.start_text());
        phrase
            .words
            .extend(request.has(OUTCOME_ONLY).then_some(Word::Option(OUTCOME_ONLY.name, None)));
        let engine = request.setup.engine.as_ref();
        phrase.words.extend(engine.map(|it| Word::option("engine", it.value.to_lowercase())));
        match &request.pattern {
            Some(pattern) => (self.spell)(&pattern.phrase(phrase)),
            None => (self.spell)(&phrase),
        }
    }

    /// A question about this puzzle, with its own words and from this start.
    fn phrase(&self, question: &'static str, own: Vec<Word>, start: Option<String>) -> Phrase {
        let Self { request, instance, .. } = self;
        let (mut words, flags): (Vec<_>, _) =
            own.into_iter().partition(|it| matches!(it, Word::Name(_)));
        words.extend(instance.words());
        let own_side = request.strategy.as_ref().and_then(|it| it.side(&instance.entry).ok()?);
        if (instance.side, own_side) == (Some(Side::First), Some(Side::Second)) {
            words.push(Word::option("side", "first"));
        }
        words.extend(flags);
        words.extend(start.map(|start| Word::option("start", start)));
        for flag in [SEED, MAX_ROUNDS] {
            words.extend(request.number(flag).map(|number| Word::option(flag.name, number)));
        }
        Phrase { question, puzzle: instance.entry.name, words }
    }
}

/// What the answer to any question is worked out from.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) instance: &'a Instance,
    pub(crate) request: &'a Request,
    pub(crate) cx: Cx<'a, AnyPuzzle>,
    /// Takes the rows of a list, which are then left out of the answer.
    pub(crate) listener: Option<Listener<'a>>,
    task: &'a Task,
}

impl<'a> Context<'a> {
    /// The same for other rules, such as the same duel from the other seat.
    pub(crate) fn about(self, instance: &'a Instance) -> Self {
        Self { instance, cx: instance.cx(self.cx.job).seeded(self.cx.seed), ..self }
    }

    /// The same for another request about the same rules.
    pub(crate) fn asking(self, request: &'a Request) -> Self {
        Self { request, listener: None, ..self }
    }

    /// Answers such a request.
    pub(crate) fn answer(&self, request: &Request) -> Result<Body> {
        (request.question.answer)(&self.asking(request))
    }

    /// How the asker writes questions.
    pub(crate) fn spelling(&self) -> impl Spell + use<> {
        let spell = self.task.spell.clone();
        move |phrase: &Phrase| spell(phrase)
    }

    /// What an engine is asked.
    pub(crate) fn ask(&self) -> Ask<AnyPuzzle> {
        let mut ask = Ask::default();
        ask.start = self.instance.start.clone();
        ask.max_length = self.max_rounds();
        ask.outcome_only = self.request.has(OUTCOME_ONLY) && ask.max_length.is_none();
        ask
    }

    /// What a search works on.
    pub(crate) fn problem(&self) -> Problem<'a> {
        Problem {
            cx: self.cx,
            engines: &self.instance.engines,
            start: self.instance.start.as_ref(),
        }
    }

    pub(crate) fn max_rounds(&self) -> Option<u64> {
        self.request.number(MAX_ROUNDS)
    }

    /// A length in the puzzle's own unit.
    pub(crate) fn length(&self, length: impl std::fmt::Display) -> String {
        counted(length, self.instance.entry.words.unit)
    }

    /// As in " within 9 moves", where there is such a limit.
    pub(crate) fn within(&self) -> String {
        self.max_rounds().map(|most| format!(" within {}", self.length(most))).unwrap_or_default()
    }

    /// Spells another question about the same puzzle, with these words and from this start.
    pub(crate) fn spell(
        &self,
        question: &'static str,
        words: Vec<Word>,
        start: Option<String>,
    ) -> String {
        (self.task.spell)(&self.task.phrase(question, words, start))
    }

    pub(crate) fn story(&self, play: &Play<AnyPuzzle>, illegal_move: Option<String>) -> Story {
        Story::new(self.instance, play, illegal_move, self.request.detail)
    }

    /// Points an error at the start, or else at the puzzle.
    pub(crate) fn refuse(&self, error: Error) -> Error {
        let setup = &self.request.setup;
        error.at(&setup.start.as_ref().unwrap_or(&setup.puzzle).place)
    }

    pub(crate) fn confirm_start(&self, play: &Play<AnyPuzzle>) -> Result<(), Stop> {
        let is_as_asked = self.instance.start.as_ref().is_none_or(|start| *start == play.start);
        is_as_asked.then_some(()).ok_or_else(|| Stop::broken_rules("an engine ignored the start"))
    }

    /// Refuses a start that looks like another, since best play cannot know which it is.
    pub(crate) fn require_shown_start(&self) -> Result<()> {
        const MOST_COMPARED: usize = 1 << 16;
        let rules = self.cx.rules;
        let Some(start) = self.instance.start.as_ref().filter(|_| !rules.shows_all()) else {
            return Ok(());
        };
        let (view, mut starts) = (rules.view(start), rules.starts());
        let mut compared = starts.by_ref().take(MOST_COMPARED);
        if compared.all(|other| other == *start || rules.view(&other) != view)
            && starts.next().is_none()
        {
            return Ok(());
        }
        let name = self.request.question.name;
        let error =
            Error::input(format!("`{name}` takes a start only where the player sees all of it"));
        Err(self.refuse(error.help("`verify` and `trace` take any")))
    }
}
