//! A table folded into runs of one value.

use itertools::Itertools;

use crate::table::{Case, Table, key_text};
use crate::value::{Value, compare_lists};

/// Cases that differ only in the last part of their keys, and share a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    /// The other parts of the keys.
    pub fixed: Vec<Value>,
    /// The last part of the first key.
    pub from: Value,
    /// The last part of the last key.
    pub to: Value,
    /// What is right throughout.
    pub value: Value,
    /// The last parts at which another value would do as well.
    pub ties: Vec<Value>,
}

impl Range {
    /// Its keys, as in "29 to 41" or "(3, 0 to 19)".
    pub fn keys(&self) -> String {
        let Self { from, to, .. } = self;
        let span = if from == to { from.to_string() } else { format!("{from} to {to}") };
        key_text(&self.fixed.iter().cloned().chain([Value::from(&*span)]).collect_vec())
    }
}

/// The fewest ranges that cover the table: each goes on as long as any one value stays right.
pub fn ranges(table: &Table) -> Vec<Range> {
    let cases = table.cases().iter().sorted_by(|one, other| compare_lists(&one.key, &other.key));
    let cases = cases.filter_map(|case| Some((case.key.split_last()?, case))).collect_vec();
    let mut ranges = Vec::new();
    for mut rest in cases.chunk_by(|one, other| one.0.1 == other.0.1) {
        while let Some(&((from, fixed), first)) = rest.first() {
            let reach = |value: &Value| {
                rest.iter().take_while(|(_, case)| Case::accepts(case, value)).count()
            };
            let value = first
                .values()
                .min_by_key(|it| std::cmp::Reverse(reach(it)))
                .unwrap_or(&first.value);
            let (run, later) = rest.split_at(reach(value));
            let ties = run
                .iter()
                .filter(|(_, case)| !case.ties.is_empty())
                .map(|it| it.0.0.clone())
                .collect();
            let to = run[run.len() - 1].0.0.clone();
            ranges.push(Range {
                fixed: fixed.to_vec(),
                from: from.clone(),
                to,
                value: value.clone(),
                ties,
            });
            rest = later;
        }
    }
    ranges
}
