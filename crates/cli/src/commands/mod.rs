//! One module for each group of commands.

mod ask;
mod conform;
mod describe;
mod explain;
mod long_runs;
mod new;
mod play;
pub(crate) mod review;
mod scenarios;
mod site;
mod tool;

use clap::CommandFactory;
use outwit_query::{Query, Result, Status};
use outwit_system::Supervisor;

use self::ask::{Extras, ask};
use crate::args::commands::{Cli, Command};
use crate::args::options::LongRunArgs;
use crate::session::Session;
use crate::terminal::say;

pub(crate) fn run(command: Command, session: &Session, tool_args: Vec<String>) -> Result<Status> {
    let drawn = |svg| Extras { svg, ..Extras::default() };
    match command {
        Command::List => describe::list(session),
        Command::Describe { puzzle } => describe::describe(&puzzle, session),
        Command::Solve { puzzle, outcome_only, proof, svg } => {
            ask(puzzle, || Ok(Query::Solve), session, Extras { outcome_only, proof, svg })
        }
        Command::Verify { puzzle, strategy, svg } => {
            ask(puzzle, move || Ok(Query::Verify(strategy.required()?)), session, drawn(svg))
        }
        Command::Trace { puzzle, strategy, adversary, svg } => ask(
            puzzle,
            move || Ok(Query::Trace(strategy.required()?, adversary.spec()?)),
            session,
            drawn(svg),
        ),
        Command::Odds { puzzle, strategy, svg } => {
            ask(puzzle, move || Ok(Query::Odds(strategy.given()?)), session, drawn(svg))
        }
        Command::Explain(args) => explain::explain(args, session),
        Command::Solutions { puzzle, limit } => explain::solutions(puzzle, limit, session),
        Command::Census { puzzle, checkpoint } => {
            long_runs::ask(&puzzle, Query::Census, session, LongRunArgs { checkpoint, shard: None })
        }
        Command::Count { puzzle, long_run } => {
            long_runs::ask(&puzzle, Query::Count, session, long_run)
        }
        Command::Study { mut puzzle } => {
            let name = puzzle.take_name("study")?;
            ask(puzzle, || Ok(Query::Study(name)), session, Extras::default())
        }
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
        Command::Merge { shards, table } => long_runs::merge(shards, &table, session),
        Command::Check { proof, complete } => ask::check(proof, complete, session),
        Command::Hint { puzzle, after, seen } => ask::hint(&puzzle, after, seen, session),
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
                outwit_page::Host { spell: outwit_runner::spell, patience: think.patience() },
                announce,
            )
            .map(|()| Status::Answered)
        }
    }
}
