//! `NAME=@FILE`: a list parameter from a file, an item a line. Only the command line can name a
//! file, so the word is replaced by the list itself before anything else reads it.

use std::ffi::OsString;
use std::path::Path;

use itertools::Itertools;
use outwit_query::{Error, Param, Place, Result, Setting, Setup, Text, apply, quote};
use outwit_registry::host::{Entry, FieldKind, Registry};
use outwit_registry::kit::read_number;

/// Puts each list in the place of its file. Returns each such parameter with its `@FILE`.
pub(crate) fn read_lists(
    registry: &Registry,
    args: &mut [OsString],
) -> Result<Vec<(&'static str, String)>> {
    let words = args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect_vec();
    let mut read = Vec::new();
    for (index, word) in words.iter().enumerate().take_while(|(_, word)| *word != "--") {
        let Some((key, file)) = word.split_once("=@") else { continue };
        let mut named = words[1..index].iter().rev().filter(|word| !word.contains('='));
        let Some((entry, name)) = named.find_map(|puzzle| {
            let entry = Setup::new(registry, Text::argument(puzzle), Vec::new()).ok()?.entry;
            list_parameter(&entry, key).map(|name| (entry, name))
        }) else {
            continue;
        };
        let text =
            outwit_runner::read(Path::new(file)).map_err(|it| it.at(&Place::argument(word)))?;
        args[index] = format!("{name}={}", list(&entry, name, &text)?).into();
        read.push((name, format!("@{file}")));
    }
    Ok(read)
}

/// Text may begin with `@`, so only a list is read from a file.
fn list_parameter(entry: &Entry, key: &str) -> Option<&'static str> {
    let params = Param::list(&mut *(entry.defaults)(), &[]);
    let lists = params.iter().filter(|it| it.kind == FieldKind::Other);
    Text::argument(key).choose("parameter", lists.map(|it| (it.name, it.name))).ok()
}

/// What a line may mean, as RON: a number, a string, RON itself, a row or a tuple.
const READINGS: [fn(&str) -> Option<String>; 5] = [
    |line| read_number(line).map(|number| number.to_string()),
    |line| Some(quote(line)),
    |line| Some(line.trim_end_matches(',').into()),
    |line| Some(format!("[{}]", row(line))),
    |line| Some(format!("({})", row(line))),
];

fn row(line: &str) -> String {
    line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).join(", ")
}

/// The lines of a file as the RON of a list that this parameter takes.
fn list(entry: &Entry, name: &str, file: &Place) -> Result<String> {
    let lines = file.text().lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    if lines.is_empty() {
        let error = Error::input("this file is empty").at(file);
        return Err(error.help(format!("for a list with nothing in it, write `{name}=[]`")));
    }
    let store = |ron: &str| {
        let setting = Setting::argument(&format!("{name}={ron}"))?;
        apply(&mut [&mut *(entry.defaults)()], &[setting]).map(drop)
    };
    let as_list = |lines: &[&str]| {
        let mut readings = READINGS.iter().filter_map(|reading| {
            let items: Option<Vec<_>> = lines.iter().map(|line| reading(line)).collect();
            Some(format!("[{}]", items?.join(", ")))
        });
        readings.find(|ron| is_taken(entry, name, ron))
    };
    as_list(&lines).ok_or_else(|| {
        let bad_line = lines.iter().find(|line| as_list(&[line]).is_none());
        let why = store(&format!("[{}]", bad_line.unwrap_or(&""))).err().map(|it| it.brief());
        let error = Error::input(format!("`{name}` cannot take this as an item of a list"));
        let error = error.help(why.unwrap_or("write each item on a line, all in one way".into()));
        error.at(&bad_line.map_or(file.clone(), |line| file.of(line)))
    })
}

/// Whether the parameter takes exactly this RON, with no looser reading of it.
fn is_taken(entry: &Entry, name: &str, ron: &str) -> bool {
    let (mut params, options) = ((entry.defaults)(), Place::argument("").ron_options());
    let mut fields = params.fields().into_iter();
    fields.find(|field| field.name == name).is_some_and(|mut it| it.set(&options, ron).is_ok())
}
