//! `study`: an analysis that only this puzzle has.

use outwit_input::{Error, Result, Text};
use outwit_registry::Params;
use serde_json::json;

use crate::json::exact_json;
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

fn name(request: &Request) -> Result<&Text> {
    let missing = || Error::input("the name of a study is missing");
    let help = format!("`outwit describe {}` lists them", request.setup.puzzle.value);
    request.text(NAME).ok_or_else(|| missing().help(help))
}

fn arguments(request: &Request) -> Result<Box<dyn Params>> {
    let studies = request.setup.entry.studies.iter();
    let arguments =
        name(request)?.choose("study", studies.map(|it| (it.name, it.item.arguments)))?;
    Ok(arguments.map_or(Box::new(()), |defaults| defaults()))
}

fn answer(Context { instance, cx, request, .. }: &Context) -> Result<Body> {
    let name = name(request)?;
    let study = name.choose("study", instance.entry.studies.iter().map(|it| (it.name, it)))?;
    let found = (study.item.run)(cx, &*instance.arguments);
    let found = found.map_err(|stop| instance.blame(stop).at(&name.place))?;
    let fields = json!({"result": exact_json(found.value.result.clone())});
    let details = found.value.details.trim_end().to_owned();
    let mut body =
        Body { details, ..Body::new(&found.value.summary, fields) }.credit(study.name, &found);
    body.grounds.iter_mut().for_each(|grounds| grounds.role = "study");
    Ok(body)
}
