//! A tool has arguments of its own, so they are taken out before the rest are parsed.

use std::ffi::OsString;

use clap::{CommandFactory, Parser};
use outwit_query::{Error, Setup, Text};
use outwit_registry::host::Registry;

use super::commands::Cli;
use crate::terminal::{error_json, say};

const FLAGS: [&str; 4] = ["--json", "-v", "-vv", "--verbose"];
const OPTIONS: [&str; 5] = ["--threads", "--timeout", "--memory", "--nodes", "--seed"];

/// Reads the command line, and sets aside the arguments that are a tool's own.
pub(crate) fn parse(registry: &Registry, mut args: Vec<OsString>) -> (Cli, Vec<String>) {
    let cli = Cli::command();
    let command = args.iter().skip(1).position(|arg| cli.find_subcommand(arg).is_some());
    let tool = command.map(|index| index + 1).filter(|&index| args[index] == "tool");
    let tail = tool.map(|index| args.split_off(index + 1)).unwrap_or_default();
    let (common, own) = sort(registry, tail.iter().map(|arg| arg.to_string_lossy().into_owned()));
    args.extend(common.into_iter().map(OsString::from));
    let cli = Cli::try_parse_from(&args).unwrap_or_else(|error| {
        if error.use_stderr() && args.iter().any(|arg| arg == "--json") {
            let text = error.to_string();
            let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            let _ = say(error_json(&Error::input(cause)).to_string());
        }
        error.exit()
    });
    (cli, own)
}

/// The words that any command takes, and the tool's own. They may come in any order.
fn sort(
    registry: &Registry,
    mut words: impl Iterator<Item = String>,
) -> (Vec<String>, Vec<String>) {
    let (mut common, mut own, mut after_dashes) = (Vec::new(), Vec::<String>::new(), Vec::new());
    while let Some(word) = words.next() {
        let (key, value) = word.split_once('=').unzip();
        let is_param = key.is_some_and(|key| key.chars().all(|c| c.is_alphanumeric() || c == '_'));
        if word == "--" {
            after_dashes.extend([word].into_iter().chain(words.by_ref()));
        } else if OPTIONS.contains(&key.unwrap_or(&word)) {
            let value = value.is_none().then(|| words.next()).flatten();
            common.extend([word].into_iter().chain(value));
        } else if is_param || FLAGS.contains(&word.as_str()) {
            common.push(word);
        } else {
            own.push(word);
        }
    }
    // A name that is none of the known ones is taken from the front, to be refused by name.
    let mut take = |is_meant: &dyn Fn(&str) -> bool| {
        let found = own.iter().position(|word| is_meant(word));
        found.or((!own.is_empty()).then_some(0)).map(|index| own.remove(index))
    };
    let entry =
        |name: &str| Setup::new(registry, Text::argument(name), Vec::new()).map(|it| it.entry);
    let puzzle = take(&|word| entry(word).is_ok());
    let entry = puzzle.as_deref().and_then(|name| entry(name).ok());
    let name = take(&|word| {
        entry.iter().flat_map(|it| &it.tools).any(|it| it.name.eq_ignore_ascii_case(word))
    });
    (puzzle.into_iter().chain(name).chain(common).collect(), [own, after_dashes].concat())
}
