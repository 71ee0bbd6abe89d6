//! A rule as a strategy, and the rule that `explain` leads with.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;
use outwit_input::{Result, Status, Text};
use outwit_pattern::{Claim, NoValue, Range, Rule, Table, Value, describe, ranges};
use outwit_registry::host::AnyPuzzle;
use outwit_registry::{AnyStrategy, Cx, Datum, Limit, Outcome, Puzzle, Stop, Strategy};
use outwit_search::Turns;
use outwit_search::plan::Plan;

use super::found::{Sample, read_claim, table};
use super::keys::{self, Layout};
use super::positions::{Positions, list_name};
use crate::flags::AFTER;
use crate::instance::Instance;
use crate::report::Body;
use crate::story::Detail;
use crate::strategy::StrategySpec;
use crate::task::Context;

/// Fewer decisions than this are as easy to read as a rule.
const FEWEST_DECISIONS: usize = 3;
const MOST_RANGES: usize = 24;

type Formula = dyn Fn(&[Value]) -> Result<Value, NoValue> + Send + Sync;

/// Plays the move that a formula names. In a duel the formula may instead say which positions are
/// lost, and then it moves to one.
#[derive(Clone)]
pub(crate) struct RuleStrategy {
    formula: Arc<Formula>,
    /// The formula's key is theirs, one after another.
    layouts: Vec<Layout>,
    turns: Option<Turns>,
}

impl RuleStrategy {
    /// The formula may use any name that `pattern table` might give the numbers.
    pub(crate) fn read(text: &Text, instance: &Instance) -> Result<Self> {
        let start = instance.starts().next().map(|it| keys::of_state(&instance.rules, &it));
        let mut layouts = Layout::all(start.iter(), list_name(instance));
        layouts.extend(
            [list_name(instance), None].map(|name| Layout::of_lists(start.iter().flatten(), name)),
        );
        let claim: Claim = read_claim(text, &layouts.iter().flat_map(Layout::names).collect_vec())?;
        Ok(Self {
            formula: Arc::new(move |key| claim.value(key)),
            layouts,
            turns: instance.kind().turns(instance),
        })
    }

    fn of(rule: Rule, layout: Layout, turns: Option<Turns>) -> Self {
        Self { formula: Arc::new(move |key| rule.value(key)), layouts: vec![layout], turns }
    }

    fn value(&self, rules: &AnyPuzzle, state: &Datum) -> Result<Value, Stop> {
        let parts = keys::of_state(rules, state);
        let key = |layout: &Layout| {
            layout.key(&parts).unwrap_or_else(|| vec![Value::from(""); layout.names().len()])
        };
        let value = (self.formula)(&self.layouts.iter().flat_map(key).collect_vec());
        value.map_err(|why| {
            Stop::gave_up(format!("its rule has no value at {}: {why}", rules.show_state(state)))
        })
    }
}

impl Strategy<AnyPuzzle> for RuleStrategy {
    type Memory = ();

    fn begin(&self, _: &Cx<AnyPuzzle>) {}

    fn choose(&self, cx: &Cx<AnyPuzzle>, (): &mut (), view: &Datum) -> Result<Datum, Stop> {
        let rules = cx.rules;
        if let Ok(only) = rules.moves(view).exactly_one() {
            return Ok(only);
        }
        let value = self.value(rules, view)?;
        let is_verdict =
            matches!(value, Value::Truth(_)) || value == "loss".into() || value == "win".into();
        let Some(turns) = self.turns.filter(|_| is_verdict) else {
            return rules.parse_move(view, &value.to_string());
        };
        for mv in rules.moves(view) {
            let next = (turns.play)(rules, view, &mv);
            let is_lost = match rules.outcome(&next) {
                Some(outcome) => outcome == Outcome::Loss,
                None => [true.into(), "loss".into()].contains(&self.value(rules, &next)?),
            };
            if is_lost {
                return Ok(mv);
            }
        }
        Err(Stop::gave_up("no move leads to a position that its rule has lost"))
    }
}

/// Whether the strategy does as well as the one that is explained.
fn is_verified(context: &Context, strategy: RuleStrategy, best: &Body) -> Result<bool> {
    let mut request = context.request.ask_instead("verify")?;
    request.strategy = Some(StrategySpec::ready(AnyStrategy::new(strategy)));
    request.detail = Detail::Opening(0);
    let verified = context.answer(&request);
    context.cx.job.check()?;
    // In a duel, any move that keeps the outcome is a best one.
    let must_be_quickest = context.instance.kind().turns(context.instance).is_none();
    let length = best.fields["length"].as_u64().filter(|_| must_be_quickest);
    let is_as_quick = |body: &Body| length.is_none_or(|it| body.fields["length"] == it);
    Ok(verified.is_ok_and(|body| body.status == Status::Answered && is_as_quick(&body)))
}

fn folded(moves: &Table) -> Option<String> {
    let ranges = ranges(moves);
    let range = |range: &Range| {
        let ties = match range.ties.len() {
            0 => String::new(),
            1..=3 => format!(" (a tie at {})", range.ties.iter().join(", ")),
            many => format!(" ({many} ties)"),
        };
        format!("`{}` at {}{ties}", range.value, range.keys())
    };
    let is_short = ranges.len() <= MOST_RANGES && 3 * ranges.len() <= moves.cases().len();
    is_short.then(|| format!("In ranges: {}.", ranges.iter().map(range).join("; ")))
}

/// What a rule for the moves must fit.
struct Choices {
    /// Every position where there is a choice that matters.
    all: Vec<Sample>,
    /// Those of them that the strategy meets.
    met: Vec<Sample>,
}

impl Choices {
    fn new(rules: &AnyPuzzle, positions: &Positions, plan: &Plan) -> Self {
        let met: HashSet<_> = plan.decisions.iter().flat_map(|it| it.known.states()).collect();
        let matters = |(sample, state): &(&Sample, &Datum)| {
            sample.answer["outcome"] != "loss"
                && rules.outcome(state).is_none()
                && rules.moves(&rules.view(state)).nth(1).is_some()
        };
        let all = positions.samples.iter().zip(&positions.states).filter(matters).collect_vec();
        let met = all.iter().filter(|it| met.contains(it.1)).map(|it| it.0.clone()).collect();
        Self { all: all.into_iter().map(|it| it.0.clone()).collect(), met }
    }
}

enum Summary {
    Rule(String),
    Ranges(String),
}

/// The rule of best play if there is a short one, and else its ranges.
fn summary(context: &Context, plan: &Plan, best: &Body) -> Result<Option<Summary>> {
    let (instance, job) = (context.instance, context.cx.job);
    let turns = instance.kind().turns(instance);
    let Some(positions) = Positions::if_few(instance, false, job)? else { return Ok(None) };
    let Choices { all, met } = Choices::new(&instance.rules, &positions, plan);
    let layouts = Layout::all(positions.samples.iter().map(|it| &it.parts), list_name(instance));
    for layout in layouts.iter().filter(|_| turns.is_some()) {
        if let Ok(outcomes) = table(&positions.samples, layout, "outcome", &[])
            && let Some(rule) = describe(&outcomes, job)?
            && let Some(condition) = rule.condition(&"loss".into())
            && is_verified(context, RuleStrategy::of(rule, layout.clone(), turns), best)?
        {
            return Ok(Some(Summary::Rule(format!("move to where {condition}"))));
        }
    }
    let samples = [&all, &met].into_iter().dedup_by(|one, other| one.len() == other.len());
    for (samples, layout) in samples.cartesian_product(&layouts) {
        if let Ok(moves) = table(samples, layout, "best", &[])
            && let Some(rule) = describe(&moves, job)?
            && is_verified(context, RuleStrategy::of(rule.clone(), layout.clone(), None), best)?
        {
            return Ok(Some(Summary::Rule(rule.sentence())));
        }
    }
    Ok(layouts
        .iter()
        .find_map(|layout| folded(&table(&all, layout, "best", &[]).ok()?))
        .map(Summary::Ranges))
}

/// Adds the rule to the answer of `explain` for best play.
pub(crate) fn lead_with_rule(context: &Context, plan: &Plan, mut body: Body) -> Result<Body> {
    let is_best = context.request.strategy.is_none() && !context.request.has(AFTER);
    if !is_best || plan.decisions.len() < FEWEST_DECISIONS {
        return Ok(body);
    }
    match summary(context, plan, &body) {
        Ok(Some(Summary::Rule(rule))) => {
            body.notes.insert(0, format!("The rule: {rule}."));
            body.fields["rule"] = rule.into();
        }
        Ok(Some(Summary::Ranges(ranges))) => body.notes.insert(0, ranges),
        // The strategy stands without a rule, where the table for one does not fit.
        Err(error) if !matches!(error.stop(), Stop::Budget(Limit::TooLarge(_))) => {
            return Err(error);
        }
        _ => {}
    }
    Ok(body)
}
