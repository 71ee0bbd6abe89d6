//! The commands whose work can be saved and shared out: `census`, `count`, `sweep` and `merge`.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use outwit_query::{Detail, Error, Request, Result, Status, Task};
use outwit_registry::host::Entry;
use outwit_registry::{Job, Stop, Store};
use outwit_runner::shard::{self, CountParts, ShardFile, Work};
use outwit_runner::{Answered, Format, Row, Sweep, Table, ask_prepared, origin_of};
use outwit_system::{Checkpoints, Origin};

use super::ask::print;
use crate::args::commands::SweepArgs;
use crate::args::options::{LongRunArgs, TableArgs};
use crate::program_files::{named_files, on_path};
use crate::session::Session;
use crate::suggest;
use crate::terminal::{remark, say};

/// Without `--json`, a row that is saved keeps this much of its line, in case it is printed later.
const ROUNDS_KEPT: usize = 200;

fn open_checkpoints(
    args: &LongRunArgs,
    identity: &str,
    origin: Origin,
    force: bool,
) -> Result<Option<Checkpoints>> {
    let Some(folder) = &args.checkpoint else { return Ok(None) };
    let store = Checkpoints::open(folder, identity, origin, force)?;
    if store.has_unknown_origin() {
        remark(
            "warning: release 0.1 saved no record of the rules; if they have changed, use another folder",
        );
    }
    Ok(Some(store))
}

/// A cell of a sweep may be a bound, and may be about a program.
fn origin_of_sweep(entry: &Entry, program: Option<&str>, session: &Session) -> Origin {
    let (mut origin, nodes) = (origin_of(entry, &session.sources), session.given_budget.nodes);
    origin.add("`--nodes`", &nodes.map(|it| it.to_string()).unwrap_or_default());
    let mut files = program.map(named_files).unwrap_or_default();
    // An interpreter differs between machines, so it counts only where nothing else does.
    if let Some(command) = program.filter(|_| files.is_empty()) {
        files.extend(on_path(command));
        remark("warning: the program's command names no file, so an edit of it may go unnoticed");
    }
    for file in files {
        origin.add_files(&format!("the program's file {}", file.display()), &[file]);
    }
    origin
}

pub(super) fn ask(
    request: impl FnOnce() -> Result<Request>,
    session: &Session,
    args: LongRunArgs,
) -> Result<Status> {
    let (job, request) = (session.supervisor.job(), request()?);
    let (shard, checkpoints) = (args.shard, Arc::new(OnceLock::new()));
    shard.iter().for_each(|&shard| job.set_shard(shard));
    let origin = origin_of(&request.setup.entry, &session.sources);
    let (opened, own_origin, force) = (Arc::clone(&checkpoints), origin.clone(), session.force);
    let prepare = move |task: &Task, job: &Job| {
        let store = open_checkpoints(&args, &task.identity(), own_origin, force)?;
        store
            .into_iter()
            .for_each(|store| job.set_store(Box::new(opened.get_or_init(|| store).clone())));
        Ok(())
    };
    let Answered { task, report: answered } =
        ask_prepared(&session.supervisor, &job, || Ok(request), prepare)?;
    if checkpoints.get().is_some_and(|store| !store.was_used()) && shard.is_none() {
        remark("warning: the engine that took this question keeps no checkpoints");
    }
    let Some(shard) = shard else { return print(&answered?, session) };
    match answered {
        Ok(report) if report.is_stopped() => return print(&report, session),
        Ok(_) if job.parts().is_empty() => {
            remark("warning: this count has no parts to share out, so `merge` does it whole")
        }
        Err(error) if *error.stop() != Stop::Sharded => return Err(error),
        _ => {}
    }
    let work = Work::Count(CountParts::new(&task, &job));
    say(ShardFile::new(shard, task.identity(), &origin, work).to_json())?;
    Ok(Status::Answered)
}

fn format(args: &TableArgs, session: &Session) -> Format {
    let flags =
        [(session.json, Format::Json), (args.csv, Format::Csv), (args.bfile, Format::BFile)];
    flags.into_iter().find(|(is_set, _)| *is_set).map_or(Format::Text, |(_, format)| format)
}

fn with_replay_mended(line: String) -> String {
    let answer = line.contains(r#""replay":""#).then(|| serde_json::from_str(&line).ok());
    let Some(mut answer) = answer.flatten() else { return line };
    suggest::mend_replay(&mut answer);
    answer.to_string()
}

fn print_rows(mut table: Table, rows: impl Iterator<Item = Result<Row>>) -> Result<Status> {
    table.header().map_or(Ok(()), say)?;
    let mut status = Status::Answered;
    for row in rows {
        let row = row?;
        say(with_replay_mended(table.line(&row)))?;
        status = status.max(row.status);
    }
    Ok(status)
}

pub(super) fn sweep(args: SweepArgs, session: &Session) -> Result<Status> {
    let (mut given, name, registry) =
        (args.request.clone(), args.question.clone(), session.registry.clone());
    let (mut request, words) = session
        .run(move |_| Ok((given.request_without_params(&name, &registry)?, given.puzzle.params)))?;
    request.detail = match session.json {
        true => Detail::Line,
        false => Detail::Opening(if args.long_run.is_used() { ROUNDS_KEPT } else { 0 }),
    };
    let program = args.request.strategy.command().filter(|_| args.long_run.is_used());
    let origin = origin_of_sweep(&request.setup.entry, program, session);
    let sweep = Sweep::new(request, &words)?;
    let is_cancelled = || session.supervisor.interrupt.is_raised();
    let table = Table::new(sweep.layout(), format(&args.table, session))?;
    let checkpoints =
        open_checkpoints(&args.long_run, &sweep.identity(), origin.clone(), session.force)?;
    let store = checkpoints.as_ref().map(|store| store as &dyn Store);
    let cells =
        (0..sweep.cells()).filter(|&index| args.long_run.shard.is_none_or(|it| it.owns(index)));
    let rows =
        cells.take_while(|_| !is_cancelled()).map(|it| sweep.run(it, &session.supervisor, store));
    let Some(shard) = args.long_run.shard else { return print_rows(table, rows) };
    let work = Work::Sweep {
        layout: sweep.layout(),
        cells: sweep.cells(),
        rows: rows.collect::<Result<_>>()?,
    };
    if !is_cancelled() {
        say(ShardFile::new(shard, sweep.identity(), &origin, work).to_json())?;
    }
    Ok(Status::Answered)
}

pub(super) fn merge(shards: Vec<PathBuf>, table: &TableArgs, session: &Session) -> Result<Status> {
    let force = session.force;
    let (work, origin) = session.run(move |job| shard::merge(&shards, job, force))?;
    match work {
        Work::Sweep { layout, rows, .. } => {
            if session.json && rows.iter().any(|row| row.is_abridged) {
                remark(
                    "warning: some lines are cut short; only a shard that is run with `--json` keeps them whole",
                );
            }
            print_rows(Table::new(layout, format(table, session))?, rows.into_iter().map(Ok))
        }
        Work::Count(_) if table.csv || table.bfile => Err(Error::input("only a sweep is a table")),
        Work::Count(parts) => {
            let job = session.supervisor.job();
            let request = parts.resume(&session.registry, &job)?;
            // The count is finished with the rules as they are now.
            let now = origin_of(&request.setup.entry, &session.sources);
            if let Some(what) = origin.difference(&now).filter(|_| !force) {
                return Err(shard::outdated(format!(
                    "{what} changed after these shards were made"
                )));
            }
            print(
                &ask_prepared(&session.supervisor, &job, || Ok(request), |_, _| Ok(()))?.report?,
                session,
            )
        }
    }
}
