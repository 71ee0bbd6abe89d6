//! The commands whose work can be saved and shared out: `census`, `count`, `sweep` and `merge`.

use std::path::PathBuf;

use outwit_registry::{Stop, Store};
use outwit_runner::report::Body;
use outwit_runner::shard::{self, CountParts, ShardFile, Work};
use outwit_runner::sweep::{Format, Row, Sweep, Table};
use outwit_runner::{Error, Query, Question, Result, Status};
use outwit_system::{Checkpoints, is_cancelled};

use super::ask::print;
use crate::args::{Common, LongRunArgs, SweepArgs, SweepQuestion, TableArgs};
use crate::terminal::{progress, remark, say};

fn open_checkpoints(args: &LongRunArgs, identity: &str) -> Result<Option<Checkpoints>> {
    let opened =
        args.checkpoint.as_ref().map(|folder| Checkpoints::open(folder, identity)).transpose()?;
    opened.iter().filter(|_| args.shard.is_none()).for_each(Checkpoints::sweep_drafts);
    Ok(opened)
}

pub(super) fn ask(question: &Question, common: &Common, args: &LongRunArgs) -> Result<Status> {
    let job = common.job();
    let posed = question.pose(&job)?;
    let checkpoints = open_checkpoints(args, &posed.identity())?;
    checkpoints.iter().for_each(|store| job.set_store(Box::new(store.clone())));
    args.shard.iter().for_each(|&shard| job.set_shard(shard));
    let answered = posed.answer(&job, progress(job.clone()));
    if checkpoints.is_some_and(|store| !store.was_used()) && args.shard.is_none() {
        remark("warning: the engine that took this question keeps no checkpoints");
    }
    let Some(shard) = args.shard else { return print(&answered?, common) };
    match answered {
        Ok(report) if matches!(report.body, Body::Stopped(..)) => return print(&report, common),
        Ok(_) if job.parts().is_empty() => {
            remark("warning: this count has no parts to share out, so `merge` does it whole")
        }
        Err(error) if *error.stop() != Stop::Sharded => return Err(error),
        _ => {}
    }
    say(ShardFile::new(shard, posed.identity(), Work::Count(CountParts::new(&posed, &job)))
        .to_json())?;
    Ok(Status::Answered)
}

fn format(args: &TableArgs, common: &Common) -> Format {
    let flags = [(common.json, Format::Json), (args.csv, Format::Csv), (args.bfile, Format::BFile)];
    flags.into_iter().find(|(is_set, _)| *is_set).map_or(Format::Text, |(_, format)| format)
}

fn print_rows(table: &Table, rows: impl Iterator<Item = Result<Row>>) -> Result<Status> {
    table.header().map_or(Ok(()), say)?;
    let mut status = Status::Answered;
    for row in rows {
        let row = row?;
        say(table.line(&row))?;
        status = status.max(row.status());
    }
    Ok(status)
}

pub(super) fn sweep(mut args: SweepArgs, common: &Common) -> Result<Status> {
    let query = match args.question {
        SweepQuestion::Verify => Query::Verify(args.strategy.required()?),
        SweepQuestion::Trace => Query::Trace(args.strategy.required()?, args.adversary.spec()?),
        _ if args.strategy.given()?.is_some() => {
            return Err(Error::input("only `verify` and `trace` take a strategy"));
        }
        SweepQuestion::Solve => Query::Solve,
        SweepQuestion::Census => Query::Census,
        SweepQuestion::Count => Query::Count,
        SweepQuestion::Study => Query::Study(args.puzzle.take_name("study")?),
    };
    let words = std::mem::take(&mut args.puzzle.params);
    let sweep = Sweep::new(args.puzzle.question(query)?, &words)?;
    let table = Table::new(sweep.layout(), format(&args.table, common))?;
    let checkpoints = open_checkpoints(&args.long_run, &sweep.identity())?;
    if checkpoints.is_some() && args.strategy.is_program() {
        remark("warning: saved cells are reused even if the program has changed since");
    }
    let store = checkpoints.as_ref().map(|store| store as &dyn Store);
    let cells =
        (0..sweep.cells()).filter(|&index| args.long_run.shard.is_none_or(|it| it.owns(index)));
    let rows = cells
        .take_while(|_| !is_cancelled())
        .map(|it| sweep.run(it, common.budget(), store, progress));
    let Some(shard) = args.long_run.shard else { return print_rows(&table, rows) };
    let work = Work::Sweep {
        layout: sweep.layout(),
        cells: sweep.cells(),
        rows: rows.collect::<Result<_>>()?,
    };
    if !is_cancelled() {
        say(ShardFile::new(shard, sweep.identity(), work).to_json())?;
    }
    Ok(Status::Answered)
}

pub(super) fn merge(shards: &[PathBuf], table: &TableArgs, common: &Common) -> Result<Status> {
    match shard::merge(shards)? {
        Work::Sweep { layout, rows, .. } => {
            print_rows(&Table::new(layout, format(table, common))?, rows.into_iter().map(Ok))
        }
        Work::Count(_) if table.csv || table.bfile => Err(Error::input("only a sweep is a table")),
        Work::Count(parts) => {
            let job = common.job();
            print(&parts.resume(&job)?.ask(&job)?, common)
        }
    }
}
