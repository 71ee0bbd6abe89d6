//! Outwit's command line: its flags, exit codes and colour. It links no puzzle, so it is not
//! compiled again when one changes.
//!
//! This crate is internal to Outwit and may change in any release. The package `outwit` exports it.

mod args {
    pub(crate) mod commands;
    pub(crate) mod options;
    pub(crate) mod page;
    pub(crate) mod question;
    pub(crate) mod tool;
}
mod commands;
mod lists;
mod load;
mod machine;
mod program_files;
mod session;
mod suggest;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use outwit_query::Status;
use outwit_registry::catching;
use outwit_registry::host::Registry;
use outwit_system::Interrupt;

use crate::args::commands::Command;
#[doc(hidden)]
pub use crate::load::Interpreter;
use crate::load::Loaded;
use crate::session::Session;
use crate::suggest::Naming;

/// Runs the command that the process's arguments name, and returns its exit code.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect(), None).into()
}

/// The same for these arguments, with whatever loads Python files.
#[doc(hidden)]
pub fn run(args: Vec<OsString>, python: Option<&dyn Interpreter>) -> u8 {
    let registry = Registry::linked();
    let (cli, tool_args) = args::tool::parse(&registry.clone().unwrap_or_default(), args.clone());
    let (interrupt, json) = (Interrupt::default(), cli.common.json);
    terminal::start_logging(cli.common.verbose);
    terminal::catch_interrupts(interrupt.clone());
    let ran = registry.map_err(Into::into).and_then(|registry| {
        let loaded = Loaded::new(registry, &cli.common.load, args.clone(), python)?;
        let mut plain_args = loaded.renamed_args.unwrap_or_else(|| args.clone());
        let text = |arg: &OsString| arg.to_string_lossy().into_owned();
        let puzzle = plain_args.iter().zip(&args).find(|(name, typed)| name != typed);
        let naming = Naming {
            program: args.first().and_then(|path| suggest::own_program(path.as_ref())),
            puzzle: puzzle.map(|(name, typed)| (text(name), text(typed))),
            loads: cli.common.load.clone(),
            files: loaded.files.clone(),
            lists: lists::read_lists(&loaded.registry, &mut plain_args)?,
        };
        naming.adopt();
        let (cli, tool_args) = match plain_args == args {
            true => (cli, tool_args),
            false => args::tool::parse(&loaded.registry, plain_args),
        };
        let shares_rules = matches!(
            cli.command,
            Command::Serve { .. } | Command::Play(_) | Command::Conform { .. }
        );
        let python = python.filter(|_| !loaded.files.is_empty());
        let mut session = Session::new(loaded.registry, &cli.common, interrupt.clone());
        session.supervisor.host = python.map(|python| python.host(shares_rules));
        session.sources = python.map(Interpreter::sources).unwrap_or_default();
        catching(|| commands::run(cli.command, &session, tool_args))?
    });
    let status = ran.unwrap_or_else(|error| {
        terminal::fail(&error, json);
        error.status()
    });
    outwit_system::kill_programs();
    terminal::exit_code(if interrupt.is_raised() { Status::Interrupted } else { status })
}
