//! Choosing among the rules that the families propose.

use std::sync::Arc;

use itertools::Itertools;
use outwit_core::{Job, Stop};

use crate::evidence::{FEWEST_CASES, Record, Standard, data_bits, exception_bits};
use crate::expr::Expr;
use crate::families::{self, Candidate, Effort};
use crate::remarks;
use crate::rule::Rule;
use crate::table::{Case, Table, key_text, progression};
use crate::value::Value;

/// A rule is made from at most so many cases: with one number for a key, and with any other key.
const MOST_SEEN: [usize; 2] = [20_000, 6000];
/// A rule that was made from so many cases would be no neater if it were made from more.
const ENOUGH: usize = 40;
/// A formula as short as this ends the search.
const SHORT: f64 = 26.0;
/// A formula can be applied anywhere and read at once, so it is preferred to a procedure that is
/// this much shorter.
const PREFERENCE: f64 = 10.0;
/// A rule this much longer than the best is no rival to it.
const RIVALRY: f64 = 5.0;
/// A rule that fails more often than this on what was held back is not worth a remark.
const MOST_FAILURES: usize = 4;
/// How many proposals are tried, the shortest first.
const MOST_TRIED: usize = 300;

/// What was found in a table.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// The rule, unless no short one fits.
    pub rule: Option<Rule>,
    /// How many of the smallest cases it was made from.
    pub fitted: usize,
    /// How many others, which were held back, it then got right.
    pub confirmed: usize,
    /// The theorem that makes it certain, with what that rests on.
    pub theorem: Option<String>,
    /// What else was seen, in sentences: above all where there is no rule.
    pub remarks: Vec<String>,
}

impl Pattern {
    /// The sentence that says which cases made the rule, and which tested it.
    pub fn evidence(&self, table: &Table) -> String {
        let (made, tested) = table.cases().split_at(self.fitted);
        let span = |cases: &[Case]| {
            let [first, last] =
                [cases.first(), cases.last()].map(|it| it.map(|it| key_text(&it.key)));
            format!("{} to {}", first.unwrap_or_default(), last.unwrap_or_default())
        };
        let (fitted, confirmed) = (self.fitted, self.confirmed);
        match table.cases().iter().all(|case| case.index().is_some()) {
            _ if confirmed == 0 => format!("Made from all {fitted} cases."),
            true => format!(
                "Made from {}, and right for the {confirmed} cases from {}.",
                span(made),
                span(tested)
            ),
            false => format!(
                "Made from the {fitted} smallest cases, and right for the {confirmed} others."
            ),
        }
    }
}

/// A proposal, and how it did.
#[derive(Clone)]
struct Trial {
    candidate: Candidate,
    /// The places of the seen cases that it gets wrong, and what it gives there.
    exceptions: Vec<(usize, Option<Value>)>,
    /// Its length with those exceptions.
    bits: f64,
    /// The places of the first few held-back cases that it gets wrong.
    failures: Vec<usize>,
}

fn misses<'a>(
    candidate: &'a Candidate,
    cases: &'a [Case],
) -> impl Iterator<Item = (usize, Option<Value>)> + 'a {
    let results = cases.iter().map(|case| candidate.form.value(&case.key).ok()).enumerate();
    results.filter(|(place, value)| !value.as_ref().is_some_and(|it| cases[*place].accepts(it)))
}

impl Trial {
    fn new(candidate: Candidate, seen: &[Case]) -> Option<Self> {
        let most = candidate.most_exceptions.min(seen.len() - 1);
        let exceptions = misses(&candidate, seen).take(most + 1).collect_vec();
        let places = exceptions.iter().map(|it| it.0).collect_vec();
        let bits = candidate.bits + exception_bits(seen, &places);
        (exceptions.len() <= most).then_some(Self {
            candidate,
            exceptions,
            bits,
            failures: Vec::new(),
        })
    }

    fn test(&mut self, cases: &[Case], seen: usize, job: &Job) -> Result<(), Stop> {
        const AT_A_TIME: usize = 256;
        for (index, chunk) in cases[seen..].chunks(AT_A_TIME).enumerate() {
            job.check()?;
            let places = misses(&self.candidate, chunk).map(|it| seen + index * AT_A_TIME + it.0);
            self.failures.extend(places.take(MOST_FAILURES + 1 - self.failures.len()));
            if self.failures.len() > MOST_FAILURES {
                break;
            }
        }
        Ok(())
    }

    /// The least is the best.
    fn rank(&self) -> f64 {
        self.bits + if self.candidate.form.formula().is_some() { 0.0 } else { PREFERENCE }
    }

    fn is_plain(&self) -> bool {
        self.is_constant()
            || self.exceptions.is_empty()
                && self.candidate.form.formula().is_some()
                && self.bits <= SHORT
    }

    fn is_constant(&self) -> bool {
        self.candidate.form.formula().and_then(Expr::constant).is_some()
    }

    fn rule(&self, table: &Table) -> Rule {
        let exceptions = self.exceptions.iter().map(|it| table.cases()[it.0].clone()).collect();
        Rule::new(Arc::clone(&self.candidate.form), exceptions, table)
    }
}

/// The proposals that fit the seen cases, the shortest first.
fn trials(mut candidates: Vec<Candidate>, seen: &[Case], job: &Job) -> Result<Vec<Trial>, Stop> {
    candidates.sort_by(|one, other| one.bits.total_cmp(&other.bits));
    let mut trials = Vec::new();
    for candidate in candidates.into_iter().take(MOST_TRIED) {
        job.check()?;
        trials.extend(Trial::new(candidate, seen));
    }
    trials.sort_by(|one, other| one.rank().total_cmp(&other.rank()));
    Ok(trials)
}

/// How many cases to make a rule from, in the order in which to try them.
fn splits(cases: &[Case]) -> Vec<usize> {
    let all = cases.len();
    let most = MOST_SEEN[usize::from(cases[0].index().is_none())];
    // Where one value is rare, the last of it is held back if that leaves enough.
    let alike = cases.iter().rev().take_while(|case| case.accepts(&cases[all - 1].value)).count();
    let early = (all - alike).checked_sub(1).filter(|it| 8 * it >= all && 2 * it < all);
    let usual = [(all - 1) / 2, (2 * all).div_ceil(3), 5 * all / 6];
    early.into_iter().chain(usual).map(|seen| seen.clamp(3, all - 2).min(most)).unique().collect()
}

struct Search<'a> {
    table: &'a Table,
    standard: Standard<'a>,
    job: &'a Job,
    /// The best of the proposals that were not believed.
    nearest: Option<Trial>,
}

impl Search<'_> {
    /// The pattern of the shortest proposal that is believed, and that proposal.
    fn judge(
        &mut self,
        candidates: &[Candidate],
        seen: usize,
    ) -> Result<Option<(Pattern, Trial)>, Stop> {
        let cases = self.table.cases();
        let mut fitted = seen;
        let mut trials = trials(candidates.to_vec(), &cases[..seen], self.job)?.into_iter();
        while let Some(mut trial) = trials.next() {
            if trial.candidate.bits > self.standard.most_bits + 12.0 && !trial.is_constant() {
                continue;
            }
            trial.test(cases, seen, self.job)?;
            let record = Record {
                bits: trial.bits,
                formula_bits: trial.candidate.bits,
                fitted,
                exceptions: &trial.exceptions,
                is_constant: trial.is_constant(),
            };
            if trial.failures.is_empty() && fitted < cases.len() && self.standard.is_met_by(&record)
            {
                let rule = trial.rule(self.table);
                let rivals = trials.take_while(|it| it.rank() <= trial.rank() + RIVALRY).take(6);
                let remarks = Vec::from_iter(self.dispute(&rule, rivals, seen)?);
                let confirmed = cases.len() - fitted;
                let pattern =
                    Pattern { rule: Some(rule), fitted, confirmed, theorem: None, remarks };
                return Ok(Some((pattern, trial)));
            }
            // A case that was needed to put a shorter rule aside is no longer held back.
            fitted = fitted.max(trial.failures.first().map_or(0, |place| place + 1));
            self.remember(trial);
        }
        Ok(None)
    }

    fn remember(&mut self, trial: Trial) {
        let length = |it: &Trial| it.bits + 8.0 * it.failures.len() as f64;
        let most = self.standard.most_bits;
        let is_near = match trial.failures.len() {
            0 => trial.candidate.bits <= most.max(SHORT / 3.0) && trial.bits <= most + 12.0,
            count => {
                count <= MOST_FAILURES.min(self.table.cases().len() / 12) && length(&trial) <= most
            }
        };
        if is_near && self.nearest.as_ref().is_none_or(|best| length(&trial) < length(best)) {
            self.nearest = Some(trial);
        }
    }

    /// Where a rival that also fits every case first parts from the rule.
    fn dispute(
        &self,
        rule: &Rule,
        rivals: impl Iterator<Item = Trial>,
        seen: usize,
    ) -> Result<Option<String>, Stop> {
        const FARTHEST: i64 = 64;
        let Some((run, step)) = progression(self.table.cases()) else {
            return Ok(None);
        };
        let last = run[run.len() - 1].index().unwrap_or(0);
        for mut trial in rivals {
            trial.test(self.table.cases(), seen, self.job)?;
            let rival = trial.rule(self.table);
            let parts = |key: &Vec<Value>| matches!((rule.value(key), rival.value(key)), (Ok(one), Ok(other)) if !one.equals(&other));
            let mut keys = (1..=FARTHEST).map(|ahead| vec![Value::Int(last + ahead * step)]);
            if trial.failures.is_empty()
                && let Some(key) = keys.find(parts)
            {
                let place = self.table.wording.keys([&key[..]]);
                let remark = format!(
                    "It also fits every case that {}. The two part at {place}.",
                    rival.sentence()
                );
                return Ok(Some(remark));
            }
        }
        Ok(None)
    }

    fn run(&mut self) -> Result<Option<Pattern>, Stop> {
        let cases = self.table.cases();
        let mut best: Option<(Pattern, Trial)> = None;
        for seen in splits(cases) {
            let mut candidates = families::fitted(&cases[..seen]);
            let mut found = self.judge(&candidates, seen)?;
            // With several parts to a key, a search often finds a neater form of the same rule.
            if !found
                .as_ref()
                .is_some_and(|(_, trial)| trial.is_plain() && cases[0].index().is_some())
            {
                candidates.extend(families::searched(&cases[..seen], Effort::FULL, self.job)?);
                found = self.judge(&candidates, seen)?.or(found);
            }
            // A rule that is made from more cases must be clearly shorter.
            let is_better = |(_, new): &(Pattern, Trial)| {
                best.as_ref().is_none_or(|(_, old)| new.rank() + 2.0 < old.rank())
            };
            best = found.filter(is_better).or(best);
            if best.as_ref().is_some_and(|(_, trial)| trial.is_plain() || seen > ENOUGH) {
                break;
            }
        }
        Ok(best.map(|(pattern, _)| pattern))
    }
}

/// Looks for the rule of a table, to be applied beyond it.
pub fn find(table: &Table, job: &Job) -> Result<Pattern, Stop> {
    let cases = table.cases();
    let mut search = Search { table, standard: Standard::new(cases), job, nearest: None };
    if cases.len() >= FEWEST_CASES
        && let Some(pattern) = search.run()?
    {
        return Ok(pattern);
    }
    let nearest =
        search.nearest.map(|trial| remarks::near_miss(&trial.rule(table), &trial.failures, table));
    let remarks = nearest.into_iter().chain(remarks::of(table)).collect();
    Ok(Pattern { remarks, ..Pattern::default() })
}

/// A rule that is right in every case of the table, and much shorter than it. Nothing is held back,
/// so it claims nothing of other cases.
pub fn describe(table: &Table, job: &Job) -> Result<Option<Rule>, Stop> {
    const MOST_EXCEPTIONS: usize = 2;
    /// A rule this short is easier to read than the smallest table.
    const ALWAYS_WORTH_SAYING: f64 = 9.0;
    let cases = table.cases();
    if cases.len() < 2 {
        return Ok(None);
    }
    let seen = &cases[..cases.len().min(MOST_SEEN[1])];
    let mut candidates = families::fitted(seen);
    candidates.extend(families::searched(seen, Effort::SPOKEN, job)?);
    let most_bits =
        (0.6 * cases.len() as f64).max(0.6 * data_bits(cases)).clamp(ALWAYS_WORTH_SAYING, 80.0);
    for mut trial in trials(candidates, seen, job)? {
        if trial.bits <= most_bits
            && trial.exceptions.len() <= MOST_EXCEPTIONS.min(cases.len() / 16)
        {
            trial.test(cases, seen.len(), job)?;
            if trial.failures.is_empty() {
                return Ok(Some(trial.rule(table)));
            }
        }
    }
    Ok(None)
}
