//! `pattern`: the rule behind a sweep, a table of positions or a list of terms.

mod answer;
mod beyond;
mod drawing;
mod field;
mod found;
mod keys;
mod positions;
mod strategy;
mod sweep;

use std::sync::Arc;

use outwit_engine::best_effort::Patience;
use outwit_input::{Error, Result, Text};
use outwit_registry::host::intern;
use serde_json::json;

pub use self::answer::PatternAnswer;
pub use self::found::{Found, Sample};
pub use self::keys::{Parts, parts_of};
pub(crate) use self::strategy::{RuleStrategy, lead_with_rule};
pub use self::sweep::SweptAxis;
use crate::phrase::{Phrase, Word};
use crate::question::flags::{MAX_ROUNDS, OUTCOME_ONLY, SEED, START, flag};
use crate::question::{Expected, Flag, Question, Takes};
use crate::questions::table::TABLE;
use crate::report::Body;
use crate::request::Request;
use crate::task::Context;

/// What a user may fix about the search for a rule.
#[derive(Clone, Debug, Default)]
pub struct PatternOptions {
    /// The field of the answers whose rule is wanted.
    pub field: Option<Text>,
    /// The parts of one key, at which to apply the rule.
    pub at: Vec<Text>,
    /// The user's own rule, to be tried in place of a search.
    pub rule: Option<Text>,
}

impl PatternOptions {
    /// The flag for `field`.
    pub const FIELD: Flag = flag(
        "field",
        Takes::Text("NAME"),
        "The field whose rule is wanted [default: the outcome if it varies, else the main number]",
    );
    /// The flag for `at`.
    pub const AT: Flag =
        flag("at", Takes::Texts("KEY"), "Apply the rule here: n=2019, or a position");
    /// The flag for `rule`.
    pub const RULE: Flag = flag(
        "rule",
        Takes::Text("FORMULA"),
        "Try your own rule, written as in Python, and get the smallest case that breaks it",
    );

    fn words(&self) -> impl Iterator<Item = Word> {
        let named = |flag: Flag| move |text: &Text| Word::option(flag.name, &text.value);
        let at = self.at.iter().map(named(Self::AT));
        self.field
            .iter()
            .map(named(Self::FIELD))
            .chain(at)
            .chain(self.rule.iter().map(named(Self::RULE)))
    }
}

/// Which answers a rule is looked for in.
#[derive(Clone)]
pub struct PatternRequest {
    /// The question, with the parameters that are fixed. For `table`, the positions are the cases.
    pub of: Request,
    /// The parameters that are swept.
    pub axes: Vec<SweptAxis>,
    /// What else the user fixed.
    pub options: PatternOptions,
    /// How long the sweep may go on. A range with no end needs this.
    pub patience: Option<Patience>,
}

static PATTERN: Question = Question {
    flags: &[START],
    expects: &[
        ("rule", Expected::Anything),
        ("python", Expected::Text),
        ("field", Expected::Text),
        ("fitted", Expected::Integer),
        ("confirmed", Expected::Integer),
        ("at", Expected::Anything),
        ("holds", Expected::Flag),
    ],
    arguments: |request| asked(request).of.arguments(),
    ..Question::new("pattern", "The rule behind a sweep or a table", answer)
};

fn asked(request: &Request) -> &PatternRequest {
    request.pattern.as_deref().expect("only a `PatternRequest` asks for a pattern")
}

impl PatternRequest {
    /// The request that asks for it. Its rules are those of the first case.
    pub fn into_request(self) -> Result<Request> {
        let setup = &self.of.setup;
        if self.axes.is_empty() && self.of.question.name != TABLE.name {
            let error = Error::input("no parameter is swept, so there are no cases");
            return Err(error
                .help("give one a range, as in `n=1..=20` or `n=1..`")
                .at(&setup.puzzle.place));
        }
        if self.patience.is_none()
            && let Some(open) = self.axes.iter().find(|axis| axis.is_open)
        {
            let error =
                Error::input("this range needs an end here, so that the answer is always the same");
            return Err(error.at(&open.keys[0].place));
        }
        self.of.check()?;
        let mut request = Request::bare(setup.clone(), &PATTERN);
        if let Some(strategy) = &self.of.strategy {
            request.setup.side = setup.side.or(strategy.side(&setup.entry)?);
        }
        request.setup.settings.extend(self.axes.iter().flat_map(|axis| axis.settings(0)));
        request.pattern = Some(Arc::new(self));
        Ok(request)
    }

    /// Turns the phrase of the first case into that of them all.
    pub(crate) fn phrase(&self, first: Phrase) -> Phrase {
        let is_swept = |name: &str| self.axes.iter().any(|axis| axis.has(name));
        let fixed = first
            .words
            .into_iter()
            .filter(|word| !matches!(word, Word::Param(name, _) if is_swept(name)));
        let (names, flags): (Vec<_>, Vec<_>) =
            self.of.words().into_iter().partition(|it| matches!(it, Word::Name(_)));
        let common = [SEED, MAX_ROUNDS].into_iter();
        let common = common.filter_map(|flag| Some(Word::option(flag.name, self.of.number(flag)?)));
        let axes = self.axes.iter().map(SweptAxis::word);
        let words = names.into_iter().chain(axes).chain(fixed).chain(flags).chain(common);
        let words =
            words.chain(self.of.has(OUTCOME_ONLY).then_some(Word::Option(OUTCOME_ONLY.name, None)));
        let question = intern(&format!("{} {}", PATTERN.name, self.of.question.name));
        Phrase { question, words: words.chain(self.options.words()).collect(), ..first }
    }
}

fn answer(context: &Context) -> Result<Body> {
    let (request, job) = (asked(context.request), context.cx.job);
    let found = match request.axes[..] {
        [] => Found::of_positions(context.instance, &request.options, job)?,
        _ => sweep::found(context, request)?,
    };
    let at: Vec<_> =
        request.options.at.iter().map(|it| sweep::renamed(it, &request.axes)).collect();
    let at = found.key_at(&at, Some(context.instance))?;
    let PatternAnswer { sentence, notes, details, mut fields, status } =
        found.answer(at.as_deref());
    fields["of"] = request.of.question.name.into();
    let mut params = context.instance.heading_json("", json!({}))["params"].take();
    for (name, value) in params.as_object_mut().into_iter().flatten() {
        if let Some(axis) = request.axes.iter().find(|axis| axis.has(name)) {
            *value = axis.text.clone().into();
        }
    }
    fields["params"] = params;
    Ok(Body { notes, details, status, rests_on: found.rests_on, ..Body::new(sentence, fields) })
}
