//! A tool reads its own arguments, so they are taken out before the rest are parsed.

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use super::Cli;

/// Reads the command line, and sets aside the arguments that are a tool's own.
pub(crate) fn parse() -> (Cli, Vec<String>) {
    let mut args: Vec<OsString> = std::env::args_os().collect();
    let cli = Cli::command();
    let command = args.iter().skip(1).position(|arg| cli.find_subcommand(arg).is_some());
    let tool = command.map(|index| index + 1).filter(|&index| args[index] == "tool");
    let tail = tool.map(|index| args.split_off((index + 3).min(args.len()))).unwrap_or_default();
    let mut tail = tail.into_iter().map(|arg| arg.to_string_lossy().into_owned());
    let mut own = Vec::new();
    while let Some(arg) = tail.next() {
        const FLAGS: [&str; 4] = ["--json", "-v", "-vv", "--verbose"];
        const OPTIONS: [&str; 5] = ["--threads", "--timeout", "--memory", "--nodes", "--seed"];
        let (key, value) = arg.split_once('=').unzip();
        let is_param = key.is_some_and(|key| key.chars().all(|c| c.is_alphanumeric() || c == '_'));
        if arg == "--" {
            own.extend([arg].into_iter().chain(tail.by_ref()));
        } else if OPTIONS.contains(&key.unwrap_or(&arg)) {
            let value = value.is_none().then(|| tail.next()).flatten();
            args.extend([arg].into_iter().chain(value).map(OsString::from));
        } else if is_param || FLAGS.contains(&arg.as_str()) {
            args.push(arg.into());
        } else {
            own.push(arg);
        }
    }
    (Cli::parse_from(args), own)
}
