//! One module for each group of commands.

mod ask;
mod describe;
mod long_runs;
mod play;
mod scenarios;

use clap::CommandFactory;
use outwit_registry::host::entries;
use outwit_registry::{Exit, Tool};
use outwit_runner::{Error, Query, Result, Setup, Status, Text, conformance};

use crate::args::{Cli, Command, Common, LongRunArgs, PuzzleArgs};
use crate::terminal::say;

pub(crate) fn run(command: Command, common: &Common, tool_args: Vec<String>) -> Result<Status> {
    match command {
        Command::List => describe::list(common),
        Command::Describe { puzzle } => describe::describe(&puzzle, common),
        Command::Solve { puzzle, proof, svg } => {
            ask::ask(&puzzle.question(Query::Solve)?, common, ask::Files { proof, svg })
        }
        Command::Verify { puzzle, strategy, svg } => {
            let question = puzzle.question(Query::Verify(strategy.required()?))?;
            ask::ask(&question, common, ask::Files { proof: None, svg })
        }
        Command::Trace { puzzle, strategy, adversary, svg } => {
            let question =
                puzzle.question(Query::Trace(strategy.required()?, adversary.spec()?))?;
            ask::ask(&question, common, ask::Files { proof: None, svg })
        }
        Command::Census { puzzle, checkpoint } => {
            let long_run = LongRunArgs { checkpoint, shard: None };
            long_runs::ask(&puzzle.question(Query::Census)?, common, &long_run)
        }
        Command::Count { puzzle, long_run } => {
            long_runs::ask(&puzzle.question(Query::Count)?, common, &long_run)
        }
        Command::Study { mut puzzle } => {
            let name = puzzle.take_name("study")?;
            ask::ask(&puzzle.question(Query::Study(name))?, common, ask::Files::default())
        }
        Command::Run(args) => scenarios::run(&args, common),
        Command::Tool { puzzle } => tool(puzzle, common, tool_args),
        Command::Conform { puzzle, seed } => conform(puzzle, seed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "outwit", &mut script);
            say(String::from_utf8_lossy(&script)).map(|()| Status::Answered)
        }
        Command::Sweep(args) => long_runs::sweep(args, common),
        Command::Merge { shards, table } => long_runs::merge(&shards, &table, common),
        Command::Check { proof } => ask::check(proof, common),
        Command::Hint { puzzle, after, seen } => ask::hint(&puzzle, after, seen, common),
        Command::Play(args) => play::play(&args, common),
        Command::Serve { port, host } => {
            let announce = |address| say(format!("Outwit is at http://{address}/"));
            outwit_web::serve((host, port).into(), common.given_budget(), announce)
                .map(|()| Status::Answered)
        }
    }
}

fn tool(mut puzzle: PuzzleArgs, common: &Common, args: Vec<String>) -> Result<Status> {
    let name = puzzle.take_name("tool")?;
    let (setup, seed, json, job) =
        (puzzle.setup()?, puzzle.seed.unwrap_or(0), common.json, common.job());
    let shared_job = job.clone();
    let exit = outwit_system::supervise(&job, move || {
        let instance = setup.build()?;
        let tool = name.choose("tool", instance.entry.tools.iter().map(|it| (it.name, it)))?;
        let program = format!("outwit tool {} {}", instance.entry.name, tool.name);
        let run = Tool::new([program].into_iter().chain(args).collect(), json);
        (tool.item)(&instance.cx(&shared_job).seeded(seed), &run).map_err(Error::from)
    })??;
    Ok(if exit == Exit::Answered { Status::Answered } else { Status::Refuted })
}

fn conform(puzzle: Option<String>, seed: u64) -> Result<Status> {
    let chosen = match puzzle {
        Some(name) => std::slice::from_ref(Setup::new(Text::argument(name), Vec::new()).entry()?),
        None => entries()?,
    };
    let mut status = Status::Answered;
    for entry in chosen {
        match conformance::check(entry, seed) {
            Ok(()) => say(format!("{} conforms", entry.name))?,
            Err(breach) => status = say(breach.to_string()).map(|()| Status::Refuted)?,
        }
    }
    Ok(status)
}
