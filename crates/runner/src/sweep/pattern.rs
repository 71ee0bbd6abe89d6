//! `pattern` over a sweep, from the words of a command line or from a scenario.

use outwit_query::{
    Error, Patience, PatternOptions, PatternRequest, Place, Request, Result, Setting, SweptAxis,
};

use super::axes::Axis;

/// The most cases of a sweep with an end, and the most values of a range with none.
const MOST_CASES: usize = 1_000_000;
const OPEN_VALUES: i128 = 1000;

/// The word with an end to its range, if it has none.
fn closed(word: &str) -> Option<String> {
    let (key, first) = word.trim_end().trim_end_matches('=').strip_suffix("..")?.split_once('=')?;
    let first = outwit_kit::read_number(first)?;
    Some(format!("{key}={first}..{}", first.saturating_add(OPEN_VALUES)))
}

/// Whether one of these `key=values` words is a range with no end.
pub fn has_open_range(words: &[String]) -> bool {
    words.iter().any(|word| closed(word).is_some())
}

/// The request for the rule of a question's answers, as `key=values` words sweep its parameters.
pub fn pattern_request(
    mut of: Request,
    words: &[String],
    options: PatternOptions,
    patience: Option<Patience>,
) -> Result<Request> {
    let mut axes = Vec::new();
    for word in words {
        let (closed, setting) = (closed(word), Setting::argument(word)?);
        // A table has one value of each parameter, so commas there are a list's.
        if of.question.name == "table" && !word.contains("..") {
            of.setup.settings.push(setting);
            continue;
        }
        let axis = Axis::parse(closed.as_ref().unwrap_or(word), MOST_CASES)?;
        if !axis.moves() {
            of.setup.settings.extend(axis.settings(0));
            continue;
        }
        axes.push(SweptAxis {
            keys: axis.settings(0).into_iter().map(|it| it.key).collect(),
            values: (0..axis.len()).map(|index| Place::argument(axis.value(index))).collect(),
            text: setting.value.text().into(),
            is_open: closed.is_some(),
        });
    }
    let mut lengths = axes.iter().filter(|axis| !axis.is_open).map(|axis| axis.values.len());
    if lengths.try_fold(1, usize::checked_mul).is_none_or(|cases| cases > MOST_CASES) {
        return Err(Error::input(format!("a sweep may have at most {MOST_CASES} cells")));
    }
    PatternRequest { of, axes, options, patience }.into_request()
}

/// Reads a scenario's `Pattern(of: Solve, over: "n=1..=20", field: "length", at: "n=2019")`.
pub(crate) fn read_pattern(
    ask: &Place,
    read_question: impl FnOnce(&Place) -> Result<Request>,
) -> Result<Request> {
    let record = ask.record("Pattern")?.only("field", &["of", "over", "field", "at", "rule"])?;
    let of = read_question(record.require("of")?)?;
    let options = PatternOptions {
        field: record.optional_text("field")?,
        at: Vec::from_iter(record.optional_text("at")?),
        rule: record.optional_text("rule")?,
    };
    let over = record.optional_text("over")?;
    let words: Vec<_> =
        over.iter().flat_map(|it| it.value.split_whitespace()).map(str::to_owned).collect();
    pattern_request(of, &words, options, None)
}
