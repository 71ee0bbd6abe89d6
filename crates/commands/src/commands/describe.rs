//! `list` and `describe`.

use itertools::Itertools;
use outwit_query::{
    FREE_ADVERSARIES, FREE_STRATEGIES, GENERIC_ENGINES, JSON_VERSION, Param, Result, Setup, Status,
    Text, capitalised, studies,
};
use outwit_registry::host::{Entry, FieldKind, Named, WithArguments};
use serde_json::{Value, json};

use crate::session::Session;
use crate::suggest;
use crate::terminal::say;

const PAGE_WIDTH: usize = 100;

/// Things with a name and a sentence.
type Items = Vec<(&'static str, String)>;

fn wrapped(text: &str, first: &str) -> String {
    let rest = " ".repeat(first.chars().count());
    textwrap::fill(
        text,
        textwrap::Options::new(PAGE_WIDTH).initial_indent(first).subsequent_indent(&rest),
    )
}

fn table(rows: &[(String, String)], indent: &str) -> String {
    const WIDEST_NAME: usize = 24;
    let widths = rows.iter().map(|(name, _)| name.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(0);
    let row = |(name, about): &(String, String)| match name.chars().count() <= width {
        true => wrapped(about, &format!("{indent}{name:<width$}  ")),
        false => format!("{indent}{name}\n{}", wrapped(about, &format!("{indent}{:width$}  ", ""))),
    };
    rows.iter().map(row).join("\n")
}

pub(super) fn list(session: &Session) -> Result<Status> {
    let mut entries = session.registry.entries();
    if session.json {
        entries.try_for_each(|entry| say(description(entry).to_string()))?;
    } else {
        let rows = entries.map(|entry| (entry.name.into(), entry.summary().into()));
        say(table(&rows.collect_vec(), ""))?;
    }
    Ok(Status::Answered)
}

fn params(entry: &Entry) -> Vec<Param> {
    Param::list(&mut *(entry.defaults)(), &[])
}

fn sections(entry: &Entry) -> [(&'static str, Items); 5] {
    fn items<T>(own: &[Named<T>], free: &[(&'static str, &'static str)]) -> Items {
        let all = own.iter().map(|it| (it.name, it.about)).chain(free.iter().copied());
        all.map(|(name, about)| (name, about.into())).collect()
    }
    fn with_arguments<T>(own: &[Named<WithArguments<T>>]) -> Items {
        let item = |it: &Named<WithArguments<T>>| {
            let arguments =
                it.item.arguments.iter().flat_map(|defaults| Param::list(&mut *defaults(), &[]));
            let arguments = arguments.map(|it| format!(" `{}={}`: {}", it.name, it.ron, it.about));
            (it.name, format!("{}{}", it.about, arguments.format("")))
        };
        own.iter().map(item).collect()
    }
    [
        ("strategies", items(&entry.strategies, &FREE_STRATEGIES)),
        ("adversaries", items(&entry.adversaries, &FREE_ADVERSARIES)),
        ("studies", [with_arguments(&entry.studies), items::<()>(&[], &studies(entry))].concat()),
        ("tools", with_arguments(&entry.tools)),
        ("engines", items(&entry.engines, &GENERIC_ENGINES)),
    ]
}

fn examples(entry: &Entry) -> Vec<String> {
    let given = entry.examples.iter().map(|&example| example.to_owned());
    let examples = given.pad_using(1, |_| format!("solve {}", entry.name));
    examples.map(|words| suggest::about_puzzle(entry.name, &words)).collect()
}

fn description(entry: &Entry) -> Value {
    let param = |it: Param| json!({"name": it.name, "default": it.json, "about": it.about});
    let mut object = json!({
        "version": JSON_VERSION,
        "puzzle": entry.name,
        "kind": entry.kind.name,
        "about": entry.about,
        "parameters": params(entry).into_iter().map(param).collect_vec(),
        "examples": examples(entry),
    });
    for (title, items) in sections(entry) {
        object[title] =
            items.iter().map(|(name, about)| json!({"name": name, "about": about})).collect();
    }
    object
}

fn description_text(entry: &Entry) -> String {
    let param = |param: Param| {
        let about = match param.kind {
            FieldKind::Choice(names) if !names.iter().all(|name| param.about.contains(name)) => {
                format!("{} One of {}.", param.about, names.join(", "))
            }
            _ => param.about.to_owned(),
        };
        (format!("{}={}", param.name, param.ron), about)
    };
    let parameters =
        ("parameters, with their defaults", params(entry).into_iter().map(param).collect_vec());
    let owned =
        |items: Items| items.into_iter().map(|(name, about)| (name.into(), about)).collect_vec();
    let sections =
        [parameters].into_iter().chain(sections(entry).map(|(title, items)| (title, owned(items))));
    let mut blocks = sections
        .filter(|(_, rows)| !rows.is_empty())
        .map(|(title, rows)| format!("{}:\n{}", capitalised(title), table(&rows, "  ")));
    let (about, examples) = (wrapped(entry.about, ""), examples(entry).join("\n  "));
    format!("{}\n\n{about}\n\n{}\n\nExamples:\n  {examples}", entry.name, blocks.join("\n\n"))
}

pub(super) fn describe(puzzle: &str, session: &Session) -> Result<Status> {
    let entry = &Setup::new(&session.registry, Text::argument(puzzle), Vec::new())?.entry;
    say(if session.json { description(entry).to_string() } else { description_text(entry) })?;
    Ok(Status::Answered)
}
