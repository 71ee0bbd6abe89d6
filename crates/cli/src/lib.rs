//! Outwit's command line, for whichever puzzles are linked into the program.
//!
//! A crate that [registers](outwit_registry::register) a puzzle gets every command by calling
//! [`main`]:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     outwit::main()
//! }
//! ```

mod args;
mod commands;
mod terminal;

use std::process::ExitCode;

use outwit_runner::Status;

/// Runs the command that the process's arguments name, and returns its exit code.
pub fn main() -> ExitCode {
    let (cli, tool_args) = args::parse();
    terminal::start_logging(cli.common.verbose);
    terminal::catch_interrupts();
    let status = commands::run(cli.command, &cli.common, tool_args).unwrap_or_else(|error| {
        terminal::print_error(&error);
        error.status()
    });
    outwit_system::kill_programs();
    ExitCode::from(if outwit_system::is_cancelled() { Status::Interrupted } else { status }.code())
}
