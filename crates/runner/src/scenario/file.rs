//! Scenarios: a question in a RON file, with what it should answer and a snapshot beside it.

use outwit_input::{Error, Place, Result, Text, same_name};
use outwit_query::{Given, Report, Request, SCENARIO_VERSION, Setup, Takes};
use outwit_registry::host::Registry;

use super::expect::Expect;
use crate::sweep::pattern::read_pattern;

/// The fields that are no flag of the question's.
const OWN_FIELDS: &[&str] =
    &["version", "about", "puzzle", "params", "ask", "start", "side", "engine", "expect"];
/// The flags that stand beside `ask`. Any other stands in its parentheses.
const FLAGS: &[&str] = &["seed", "max_rounds", "outcome_only"];

/// Reads `Solve`, `Study("period")` or `Solutions(limit: 3)`. It can name no program and no file.
fn read_ask(setup: Setup, ask: &Place) -> Result<Request> {
    let (name, rest) = ask
        .text()
        .split_at(ask.text().find(|it: char| !it.is_alphanumeric()).unwrap_or(ask.text().len()));
    if name.is_empty() {
        return Err(Error::input("expected a question, as in `Solve`").at(ask));
    }
    let mut request = Request::new(setup, &ask.of(name).into())?;
    let (rest, question) = (ask.of(rest), request.question);
    match question.flags.iter().find(|flag| flag.takes == Takes::Name) {
        _ if rest.text().trim().is_empty() => {}
        Some(&flag) => {
            let (value,): (String,) = rest.parse()?;
            request =
                request.with(flag, Given::Typed(Text { place: rest.locate(&value), value }))?;
        }
        None => {
            for (name, value) in rest.record("")?.fields {
                request.set(&name, Given::Ron(value))?;
            }
        }
    }
    Ok(request)
}

/// A scenario that has been read.
#[derive(Clone)]
pub struct Scenario {
    /// What it shows.
    pub about: Option<String>,
    /// What it asks.
    pub request: Request,
    expect: Expect,
}

impl Scenario {
    /// Reads RON.
    pub fn parse(registry: &Registry, text: &Place) -> Result<Self> {
        let record = text
            .record("Scenario")?
            .version_at_most(SCENARIO_VERSION)?
            .only("field", &[OWN_FIELDS, FLAGS].concat())?;
        let ask = record.require("ask")?;
        let setup = Setup::read(registry, &record)?;
        let read = |ask: &Place| {
            let mut request = read_ask(setup, ask)?;
            for (name, value) in &record.fields {
                if FLAGS.iter().any(|flag| same_name(flag, &name.value)) {
                    request.set(name, Given::Ron(value.clone()))?;
                }
            }
            Ok(request)
        };
        let request = if ask.opens_with("Pattern") { read_pattern(ask, read)? } else { read(ask)? };
        let expect =
            Expect::read(record.get("expect"), request.question, request.strategy.is_some())?;
        Ok(Self { about: record.optional("about")?, request, expect })
    }

    /// How the answer differs from what was expected, a sentence for each difference.
    pub fn differences(&self, report: &Report) -> Result<Vec<String>> {
        self.expect.differences(&report.json())
    }

    /// The text of its snapshot: what it is about, the question, and the answer.
    pub fn snapshot(&self, report: &Report) -> String {
        let about = self.about.as_ref().map(|about| format!("{}\n\n", about.trim()));
        format!("{}$ {}\n\n{}", about.unwrap_or_default(), report.command, report.text())
    }
}
