//! `explain`: the whole strategy, which has been checked before it is shown.

use std::sync::Arc;

use itertools::Itertools;
use outwit_input::{Error, Result, Status, Text};
use outwit_kit::counted;
use outwit_proof::{Bound, Claim, Decisions, Written, check_adversary, check_player};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Basis, Incumbent, Limit, Outcome, Puzzle, Solution, Stop};
use outwit_search::Refutation;
use outwit_search::plan::{self, Plan, Symmetry};
use serde_json::json;

use super::{solve, verify};
use crate::incumbent;
use crate::json::{integer, outcome_name};
use crate::pattern::lead_with_rule;
use crate::phrase::Word;
use crate::question::flags::{AFTER, MAX_ROUNDS, START, STRATEGY};
use crate::question::{Expected, Question};
use crate::report::Body;
use crate::story::Detail;
use crate::strategy::StrategySpec;
use crate::task::Context;
use crate::tree::{Cases, MOST_LINES, Planned, Source, Tree, follow};

pub(crate) const EXPLAIN: Question = Question {
    flags: &[STRATEGY, AFTER, START, MAX_ROUNDS],
    columns: &["outcome", "length", "size"],
    term: Some("size"),
    expects: &[
        ("outcome", Expected::Outcome),
        ("length", Expected::OptionalInteger),
        ("nodes", Expected::Integer),
        ("size", Expected::Integer),
        ("complete", Expected::Flag),
        ("holds", Expected::Flag),
        ("rule", Expected::Anything),
    ],
    check: verify::refuse_random,
    ..Question::new(
        "explain",
        "The whole strategy, the best one or a given one, in the puzzle's own words",
        answer,
    )
};

/// A larger strategy is not written out.
pub(crate) const MOST_DECISIONS: usize = 1_000_000;

/// The player's strategy if there is a win, and else the adversary's.
fn answer(context: &Context) -> Result<Body> {
    if let Some(given) = given(context, Cases::Seen)? {
        return Ok(given);
    }
    best(context, |outcome, length| {
        let [player, adversary] = context.instance.sides();
        let explained = |verdict| Explanation::new(verdict, Some(outcome), length);
        if outcome == Outcome::Win {
            let within = length.map(|it| format!(" in at most {}", context.length(it)));
            let plan = plan::best(&context.problem(), MOST_DECISIONS)?;
            return explained(format!("{player} wins{}", within.unwrap_or_default()))
                .of_plan(context, &plan);
        }
        let fails = format!("{player} cannot force a win");
        match explained(format!("{fails}, as {adversary} can always answer")).of_adversary(context)
        {
            Err(ref error) if let Stop::Budget(Limit::TooLarge(why)) = error.stop() => Ok(Body {
                notes: vec![format!("The adversary's strategy is left out: {why}.")],
                ..explained(fails).alone()
            }),
            body => body,
        }
    })
}

/// Solves the puzzle, and has `explain` show how its outcome and its length come about.
pub(crate) fn best(
    context: &Context,
    explain: impl FnOnce(Outcome, Option<u64>) -> Result<Body>,
) -> Result<Body> {
    let (engine, mut answer) = solve::solution(context, false)?;
    if answer.basis == Basis::Bound {
        let unknown = || Stop::too_large("only a bound was found, so no best strategy is known");
        let strategy = context.cx.job.known().strategy.ok_or_else(unknown)?;
        return of_bound(context, &strategy, &answer.value).map(|it| it.credit(engine, &answer));
    }
    let length = answer.value.length.as_ref().map(u64::try_from).transpose();
    let length = length.map_err(|_| Stop::too_large("the strategy is too long to write down"))?;
    if context.max_rounds().is_some_and(|most| length.is_some_and(|it| it > most)) {
        return context.answer(&context.request.ask_instead("solve")?);
    }
    context.cx.job.settle(answer.value.outcome);
    let body = explain(answer.value.outcome, length)?;
    answer.picture = answer.picture.filter(|_| body.strategy.is_none());
    Ok(body.credit(engine, &answer))
}

/// The best strategy that was found, where that is not proved to be the best.
fn of_bound(context: &Context, strategy: &Incumbent, bound: &Solution<AnyPuzzle>) -> Result<Body> {
    let mut request = context.request.clone();
    request.strategy = Some(StrategySpec::computed(incumbent::written(strategy).into()));
    let explained = |_, verified: &Body| {
        let (player, length) = (context.instance.sides()[0], verified.fields["length"].as_u64());
        let within = context.length(length.unwrap_or_default());
        Explanation::new(format!("{player} wins in at most {within}"), Some(Outcome::Win), length)
    };
    let mut body = given_as(&context.asking(&request), explained)?.expect("it has a strategy");
    if let Some(least) = &bound.at_least {
        body.fields["at_least"] = integer(least);
        body.notes.push(format!("That is not proved to be the fewest; it takes at least {least}."));
    }
    Ok(body)
}

/// The answer for a strategy that the user gave, if it is any but the best, and is to win.
pub(crate) fn given(context: &Context, cases: Cases) -> Result<Option<Body>> {
    given_as(context, |label, verified| {
        let length = verified.fields["length"].as_u64();
        let within = length.map(|it| format!(" in at most {}", context.length(it)));
        let verdict = format!("{label} wins{}", within.unwrap_or_default());
        Explanation { cases, ..Explanation::new(verdict, Some(Outcome::Win), length) }
    })
}

/// The same for any aim. `explained` is told what the strategy is called, and what `verify` says.
/// One that fails is answered as `verify` answers it.
pub(crate) fn given_as(
    context: &Context,
    explained: impl FnOnce(String, &Body) -> Explanation,
) -> Result<Option<Body>> {
    let Context { instance, cx, request, .. } = context;
    let Some(spec) = request.strategy.as_ref().filter(|it| !it.is_optimal(&instance.entry)) else {
        return Ok(None);
    };
    let verified = context.answer(&request.ask_instead("verify")?)?;
    if verified.status != Status::Answered {
        return Ok(Some(verified));
    }
    let player = spec.make(instance, cx)?;
    let plan = plan::of_strategy(&context.problem(), &player.strategy(), MOST_DECISIONS);
    let plan = plan.map_err(|stop| spec.blame(&player, stop))?;
    let body = explained(spec.label(&instance.entry), &verified).of_plan(context, &plan)?;
    Ok(Some(Body {
        grounds: verified.grounds,
        notes: verified.notes,
        picture: verified.picture,
        ..body
    }))
}

fn unconfirmed(why: &str) -> Error {
    let error = Error::from(Stop::broken_rules(format!(
        "the strategy fails once it is written down: {why}"
    )));
    error.help("different views need different text, and so do different moves; `outwit conform` checks that")
}

/// What a strategy achieves, and how it is to be worded.
pub(crate) struct Explanation {
    /// The sentence, less the strategy's size and the full stop.
    pub(crate) verdict: String,
    /// For the player, where play has one outcome.
    pub(crate) outcome: Option<Outcome>,
    pub(crate) length: Option<u64>,
    pub(crate) cases: Cases,
    /// Set where the strategy treats symmetric positions alike.
    pub(crate) symmetry: Option<Symmetry>,
}

impl Explanation {
    pub(crate) fn new(verdict: String, outcome: Option<Outcome>, length: Option<u64>) -> Self {
        Self { verdict, outcome, length, cases: Cases::Seen, symmetry: None }
    }

    /// With no strategy to show.
    pub(crate) fn alone(&self) -> Body {
        let fields = json!({
            "outcome": self.outcome.map(outcome_name),
            "length": self.length,
            "nodes": 0,
            "size": 0,
            "complete": true,
            "strategy": null,
            "rule": null,
        });
        Body::new(format!("{}.", self.verdict), fields)
    }

    /// Checks the player's strategy as it will be written, and puts it into words.
    pub(crate) fn of_plan(&self, context: &Context, plan: &Plan) -> Result<Body> {
        let written = plan.written(&context.problem())?;
        let strategy = written.to_ron("");
        self.check(context, written)?;
        let source = Planned::new(context.instance, plan, self.cases, self.symmetry);
        let mut body = self.show(context, &source, self.cases)?;
        body.fields["strategy"] = strategy.clone().into();
        body.fields["holds"] = (self.outcome != Some(Outcome::Draw)).into();
        lead_with_rule(context, plan, Body { strategy: Some(strategy), ..body })
    }

    fn check(&self, context: &Context, written: Written) -> Result<()> {
        let (Context { instance, cx, .. }, written) = (context, Arc::new(written));
        // To `verify` a draw is a failure, so that it never loses is left to the proof checker.
        if self.outcome == Some(Outcome::Draw) {
            let claim = Claim { outcome: Outcome::Draw, length: None };
            let checked = check_player(cx, instance.starts(), claim, &Decisions::new(written))?;
            return checked.map_err(|flaw| unconfirmed(&flaw));
        }
        let mut request = context.request.ask_instead("verify")?;
        request.strategy = Some(StrategySpec::computed(written));
        request.detail = Detail::Opening(0);
        match context.answer(&request)? {
            body if body.status != Status::Answered => Err(unconfirmed("it is refuted")),
            body if self.length.is_some() && body.fields["length"].as_u64() != self.length => {
                Err(unconfirmed("its length differs"))
            }
            _ => Ok(()),
        }
    }

    fn of_adversary(&self, context: &Context) -> Result<Body> {
        let (Context { instance, cx, .. }, problem) = (context, context.problem());
        let refutation = Refutation::with_answers(&problem)?;
        let checked =
            check_adversary(cx, instance.starts(), Bound::Never, &refutation.holds(), false)?;
        checked.map_err(|flaw| unconfirmed(&flaw))?;
        self.show(context, &refutation, Cases::Played)
    }

    fn show(&self, context: &Context, source: &dyn Source, cases: Cases) -> Result<Body> {
        let request = context.request;
        let path = match request.texts(AFTER) {
            [only] => only.clone(),
            all => Text::argument(all.iter().map(|it| &it.value).join("; ")),
        };
        let instance = context.instance;
        let root = follow(source, &path, |text| {
            instance.kind().parse_view(instance, text).map(|view| instance.rules.show_view(&view))
        })?;
        let after = if root.is_some() { path.value.trim() } else { "" };
        let is_drawn = request.detail == Detail::Pictures;
        let tree = Tree::new(source, (root, after), cases, is_drawn, context.cx.job)?;
        let mut body = self.alone();
        if tree.size == 0 {
            return Ok(body);
        }
        let outline = tree.outline(MOST_LINES);
        let shown = tree.table().map_or(outline.shown, |_| tree.size);
        let folded = outline.folded.filter(|_| tree.table().is_none());
        let size = if folded.is_some() { tree.size } else { shown };
        body.fields["nodes"] = shown.into();
        body.fields["size"] = size.into();
        body.fields["complete"] = folded.is_none().into();
        body.sentence = self.sentence(&tree, size, root.is_some());
        body.details = tree.text();
        if let Some(path) = folded {
            let words = request.strategy.iter().flat_map(StrategySpec::words);
            let words = words.chain([Word::option(AFTER.name, path)]).collect();
            let command = context.spell(EXPLAIN.name, words, context.instance.start_text());
            body.details +=
                &format!("\n\nThese are its top levels. Open a branch as in:\n    {command}");
        }
        Ok(Body { tree: Some(tree), ..body })
    }

    fn sentence(&self, tree: &Tree, size: usize, is_branch: bool) -> String {
        let symmetry = if tree.has_mirrors { ", up to symmetry" } else { "" };
        let size = match tree.table() {
            Some(_) => format!("a table of {}{symmetry}", counted(size, ["position", "positions"])),
            None => format!("{}{symmetry}", counted(size, ["decision", "decisions"])),
        };
        match is_branch {
            true => format!("{}. This branch takes {size}.", self.verdict),
            false => format!("{}, with {size}.", self.verdict),
        }
    }
}
