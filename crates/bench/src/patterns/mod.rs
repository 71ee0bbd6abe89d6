//! The pattern finder on families with published rules, and on tables that have none.
//!
//! Each family is worked out from its rules by brute force. The finder is shown the smaller cases,
//! and its rule is right only if it also gives all the larger ones.

mod counts;
mod games;
mod random;
mod tasks;

use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;
use outwit_pattern::{Case, Table, Value, Wording, find};
use outwit_registry::Job;

use crate::harness::Bench;

const RANDOM_TABLES: u64 = 1000;
const RANDOM_TABLES_IN_A_SHORT_RUN: u64 = 100;

struct Family {
    /// What it is, and where its rule is published.
    name: &'static str,
    names: &'static [&'static str],
    shown: Vec<Case>,
    hidden: Vec<Case>,
}

impl Family {
    /// The cases with a number over `shown` are hidden.
    fn new(
        name: &'static str,
        names: &'static [&'static str],
        shown: i64,
        cases: impl Iterator<Item = Case>,
    ) -> Self {
        fn largest(part: &Value) -> i64 {
            match part {
                Value::List(items) => items.iter().map(largest).max().unwrap_or(0),
                _ => part.small().unwrap_or(0),
            }
        }
        let (shown, hidden) =
            cases.partition(|case| case.key.iter().all(|it| largest(it) <= shown));
        Self { name, names, shown, hidden }
    }

    fn of_one<T: Into<Value>>(
        name: &'static str,
        [first, shown, last]: [i64; 3],
        mut value: impl FnMut(i64) -> T,
    ) -> Self {
        Self::new(name, &["n"], shown, (first..=last).map(|n| Case::new(vec![n.into()], value(n))))
    }

    fn of_two<T: Into<Value>>(
        name: &'static str,
        [first, shown, last]: [i64; 3],
        mut value: impl FnMut(i64, i64) -> T,
    ) -> Self {
        let pairs = (first..=last).cartesian_product(first..=last);
        Self::new(
            name,
            &["a", "b"],
            shown,
            pairs.map(|(a, b)| Case::new(vec![a.into(), b.into()], value(a, b))),
        )
    }

    fn of_heaps<T: Into<Value>>(
        name: &'static str,
        [count, shown, last]: [i64; 3],
        mut value: impl FnMut(Vec<i64>) -> T,
    ) -> Self {
        let all = (0..count).map(|_| 0..=last).multi_cartesian_product();
        Self::new(
            name,
            &["heaps"],
            shown,
            all.map(|heaps| Case::new(vec![heaps.iter().copied().collect()], value(heaps))),
        )
    }
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (mut verdicts, mut slowest) = (Vec::new(), 0f64);
    for family in [games::all(), counts::all(), tasks::all()].into_iter().flatten() {
        let table = Table::new(Wording::new(family.names.iter().copied(), "it"), family.shown)?;
        let began = Instant::now();
        let rule = find(&table, &Job::default())?.rule;
        let seconds = began.elapsed().as_secs_f64();
        let verdict = match &rule {
            None => "none found",
            Some(rule)
                if family
                    .hidden
                    .iter()
                    .all(|case| rule.value(&case.key).is_ok_and(|it| case.accepts(&it))) =>
            {
                "right"
            }
            Some(_) => "false",
        };
        println!(
            "  {:<64} {seconds:>5.2} s {verdict:<10} {}",
            family.name,
            rule.map(|it| it.sentence()).unwrap_or_default()
        );
        verdicts.push(verdict);
        slowest = slowest.max(seconds);
    }
    let counts = ["right", "none found", "false"]
        .map(|it| format!("{it}: {}", verdicts.iter().filter(|&&one| one == it).count()));
    println!(
        "  {} families. {}. The slowest took {slowest:.1} s.",
        verdicts.len(),
        counts.join(", ")
    );
    let (tables, mut ruled) =
        (if bench.full { RANDOM_TABLES } else { RANDOM_TABLES_IN_A_SHORT_RUN }, 0);
    for seed in 0..tables {
        if let Some(rule) = find(&random::table(seed)?, &Job::default())?.rule {
            println!("  random table {seed}: {}", rule.sentence());
            ruled += 1;
        }
    }
    println!("  {tables} random tables. Given a rule: {ruled}.");
    Ok(())
}
