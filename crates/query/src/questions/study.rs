//! `study`: an analysis that only this puzzle has.

use outwit_input::{Error, Result, Text};
use outwit_registry::host::Entry;
use outwit_registry::{Answer, Finding, Params, Stop};
use serde_json::json;

use crate::json::exact_json;
use crate::kinds;
use crate::question::flags::flag;
use crate::question::{Expected, Flag, Question, Takes};
use crate::report::Body;
use crate::request::Request;
use crate::task::Context;

const NAME: Flag = flag("study", Takes::Name, "The study, which `describe` lists");

pub(crate) const STUDY: Question = Question {
    flags: &[NAME],
    expects: &[("result", Expected::Anything)],
    arguments,
    ..Question::new("study", "An analysis that only this puzzle has", answer)
};

/// A study that comes with a kind. A puzzle's own takes the place of one with its name.
pub(crate) struct Study {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) run: fn(&Context) -> Result<Answer<Finding>, Stop>,
}

/// The studies that come with a puzzle's kind, each with a sentence about it.
pub fn studies(entry: &Entry) -> Vec<(&'static str, &'static str)> {
    let all = kinds::of(entry).studies().iter().map(|study| (study.name, study.about));
    all.filter(|(name, _)| entry.studies.iter().all(|own| own.name != *name)).collect()
}

/// The name as the puzzle or its kind spells it.
fn chosen(request: &Request) -> Result<&'static str> {
    let entry = &request.setup.entry;
    let names =
        entry.studies.iter().map(|it| it.name).chain(studies(entry).into_iter().map(|it| it.0));
    name(request)?.choose("study", names.map(|name| (name, name)))
}

fn name(request: &Request) -> Result<&Text> {
    let missing = || Error::input("the name of a study is missing");
    let help = format!("`outwit describe {}` lists them", request.setup.puzzle.value);
    request.text(NAME).ok_or_else(|| missing().help(help))
}

fn arguments(request: &Request) -> Result<Box<dyn Params>> {
    let name = chosen(request)?;
    let own = request.setup.entry.studies.iter().find(|own| own.name == name);
    let arguments = own.and_then(|own| own.item.arguments);
    Ok(arguments.map_or(Box::new(()), |defaults| defaults()))
}

fn answer(context: &Context) -> Result<Body> {
    let Context { instance, cx, request, .. } = context;
    let (study, place) = (chosen(request)?, &name(request)?.place);
    let of_kind = instance.kind().studies().iter().find(|it| it.name == study);
    let found = match instance.entry.studies.iter().find(|own| own.name == study) {
        Some(own) => (own.item.run)(cx, &*instance.arguments),
        None => (of_kind.expect("it was chosen from the two").run)(context),
    };
    let found = found.map_err(|stop| instance.blame(stop).at(place))?;
    let fields = json!({"result": exact_json(found.value.result.clone())});
    let details = found.value.details.trim_end().to_owned();
    let mut body =
        Body { details, ..Body::new(&found.value.summary, fields) }.credit(study, &found);
    body.grounds.iter_mut().for_each(|grounds| grounds.role = "study");
    Ok(body)
}
