//! `tool`: a command that a puzzle registers.

use clap::{Arg, ArgAction};
use itertools::Itertools;
use outwit_query::{Error, Param, Result, Setting, Status};
use outwit_registry::host::FieldKind;
use outwit_registry::{Exit, Tool};

use crate::args::options::PuzzleArgs;
use crate::machine::ThisMachine;
use crate::session::Session;
use crate::terminal::say;

/// The argument that takes the words after `--`.
const COMMAND: &str = "command";

pub(super) fn tool(mut puzzle: PuzzleArgs, session: &Session, args: Vec<String>) -> Result<Status> {
    let name = puzzle.take_name("tool")?;
    let (mut setup, seed) = (puzzle.setup(&session.registry)?, puzzle.seed.unwrap_or(0));
    let entry = setup.entry.clone();
    let (index, tool) =
        name.choose("tool", entry.tools.iter().enumerate().map(|it| (it.1.name, it)))?;
    let program = format!("outwit tool {} {}", entry.name, tool.name);
    let run = Tool::new([program].into_iter().chain(args).collect(), session.json).on(&ThisMachine);
    let mut arguments = tool.item.arguments.map(|defaults| defaults());
    if let Some(arguments) = &mut arguments {
        match settings(&run.args, tool.about, &Param::list(&mut **arguments, &[]))? {
            Some(settings) => setup.settings.extend(settings),
            None => return Ok(Status::Answered),
        }
    }
    let supervisor = session.quiet();
    let exit = supervisor.run(&supervisor.job(), move |job| {
        let instance = setup.build_with(arguments.unwrap_or(Box::new(())))?;
        let ran = (instance.entry.tools[index].item.run)(
            &instance.cx(job).seeded(seed),
            &run,
            &*instance.arguments,
        );
        ran.map_err(|stop| instance.blame(stop))
    })?;
    Ok(if exit == Exit::Answered { Status::Answered } else { Status::Refuted })
}

fn flag(param: &Param) -> Arg {
    let default = Some(param.typed()).filter(|text| !["None", "[]", "false", ""].contains(text));
    let default = default.map(|text| format!(" [default: {text}]")).unwrap_or_default();
    let arg = Arg::new(param.name).help(format!("{}{default}", param.about));
    let long = param.name.replace('_', "-");
    match param.kind {
        _ if param.name == COMMAND => arg.last(true).num_args(1..),
        FieldKind::Flag => {
            arg.long(long).num_args(0..=1).require_equals(true).default_missing_value("true")
        }
        _ => arg.long(long).action(ArgAction::Set).allow_negative_numbers(true),
    }
}

/// The flags as settings, or `None` once help has been printed.
fn settings(
    args: &[String],
    about: &'static str,
    params: &[Param],
) -> Result<Option<Vec<Setting>>> {
    let command =
        clap::Command::new("tool").bin_name(&args[0]).about(about).args(params.iter().map(flag));
    let matches = match command.try_get_matches_from(args) {
        Ok(matches) => matches,
        Err(help) if !help.use_stderr() => return say(help.to_string().trim_end()).map(|()| None),
        Err(error) => {
            let text = error.to_string();
            let cause =
                text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
            return Err(Error::input(cause.map(str::trim).join(" ")).help("see `--help`"));
        }
    };
    let setting = |param: &Param| {
        let mut values = matches.get_many::<String>(param.name)?;
        let value = match param.name {
            COMMAND => format!("[{}]", values.map(|word| outwit_query::quote(word)).format(", ")),
            _ => values.join(""),
        };
        Some(Setting::argument(&format!("{}={value}", param.name)))
    };
    params.iter().filter_map(setting).try_collect().map(Some)
}
