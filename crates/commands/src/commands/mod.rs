//! One module for each group of commands.

mod ask;
mod conform;
mod describe;
mod explain;
mod long_runs;
mod new;
pub(crate) mod pattern;
mod play;
pub(crate) mod review;
mod scenarios;
mod site;
mod tool;

use clap::CommandFactory;
use outwit_query::{Result, Status};
use outwit_system::Supervisor;

use crate::args::commands::{Cli, Command};
use crate::session::Session;
use crate::suggest;
use crate::terminal::say;

pub(crate) fn run(command: Command, session: &Session, tool_args: Vec<String>) -> Result<Status> {
    match command {
        Command::List => describe::list(session),
        Command::Describe { puzzle } => describe::describe(&puzzle, session),
        Command::Question(command) => ask::question(*command, session),
        Command::Run(args) => scenarios::run(&args, session),
        Command::Review(args) => review::review(&args, session),
        Command::Tool { puzzle } => tool::tool(puzzle, session, tool_args),
        Command::Conform { puzzle, params, seed } => {
            conform::conform(puzzle, &params, seed, session)
        }
        Command::New { file, kind } => new::new(&file, kind, session),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "outwit", &mut script);
            say(String::from_utf8_lossy(&script)).map(|()| Status::Answered)
        }
        Command::Sweep(args) => long_runs::sweep(args, session),
        Command::Pattern(args) => pattern::pattern(args, session),
        Command::Merge { shards, table } => long_runs::merge(shards, &table, session),
        Command::Check { proof, complete } => ask::check(proof, complete, session),
        Command::Play(args) => play::play(args, session),
        Command::Site(args) => site::site(&args, session),
        Command::Serve { port, host, think } => {
            let announce = |address| say(format!("Outwit is at http://{address}/"));
            let supervisor = Supervisor { budget: session.given_budget, ..session.quiet() };
            let registry = session.registry.clone();
            outwit_server::serve(
                (host, port).into(),
                registry,
                supervisor,
                outwit_page::Host { spell: suggest::spell, patience: think.patience() },
                announce,
            )
            .map(|()| Status::Answered)
        }
    }
}
