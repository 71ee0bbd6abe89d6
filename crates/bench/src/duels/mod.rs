//! Duels: a user's rules beside a plain solver, and the shelf beside Pons's solver.

mod plain;
mod rules;

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Subcommand, ValueEnum};
use outwit_engine::{Ask, DuelEngine, Engine, Methods};
use outwit_registry::kit::Grid;
use outwit_registry::{Cx, Duel, Side, Versus};

use self::rules::{ConnectFour, Domineering};
use crate::harness::{Bench, Run, agreeing, enter, job, measure, measure_reading};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Game {
    ConnectFour,
    Domineering,
}

#[derive(Subcommand)]
pub(crate) enum Contestant {
    /// Prints who wins.
    #[command(hide = true)]
    Outcome {
        game: Game,
        rows: usize,
        cols: usize,
        /// The plain solver, with a table of 2^N buckets.
        #[arg(long)]
        plain: Option<u32>,
        #[arg(long, default_value_t = 1)]
        threads: usize,
    },
}

impl Contestant {
    pub(crate) fn threads(&self) -> usize {
        let Self::Outcome { threads, .. } = self;
        *threads
    }

    pub(crate) fn run(&self) -> Result<()> {
        let Self::Outcome { game, rows, cols, plain, .. } = *self;
        match game {
            Game::ConnectFour => outcome(ConnectFour { rows, cols }, plain),
            Game::Domineering => outcome(Domineering::new(Grid { rows, cols }), plain),
        }
    }
}

fn outcome<D: Duel<Move = usize, Position: Copy + Default>>(
    duel: D,
    plain: Option<u32>,
) -> Result<()> {
    if let Some(table_bits) = plain {
        println!("{:?}", plain::solve(&duel, table_bits));
        return Ok(());
    }
    let (rules, mut ask, engine) =
        (Versus::new(duel, Side::First), Ask::default(), DuelEngine::new(Methods::Fastest));
    ask.outcome_only = true;
    println!("{:?}", engine.solve(&Cx::new(&rules, &job()), &ask)?.value.outcome);
    Ok(())
}

/// `-w` asks for the outcome only, and an empty line is the empty board.
fn pons(path: &str) -> Result<Run> {
    let mut input = tempfile::tempfile()?;
    writeln!(input).and_then(|()| input.rewind())?;
    measure_reading(Command::new(path).args(["-w", "-b", ""]).stderr(Stdio::null()), input)
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    // Each table has the size at which the plain solver was fastest.
    for (game, table_bits) in
        [("connect-four 5 5", 17), ("connect-four 5 6", 22), ("domineering 7 7", 23)]
    {
        let plain = || enter(&format!("outcome {game} --plain {table_bits}"));
        bench.compare(&format!("{game}, with only `canonical`"), "plain", || {
            agreeing(enter(&format!("outcome {game}"))?, plain()?)
        })?;
        if game.starts_with("domineering") {
            let shelf = || {
                bench.checked(
                    "solve domineering rows=7 cols=7 --outcome-only",
                    "/outcome",
                    &"win".into(),
                )
            };
            bench.compare("the shelf's Domineering 7x7", "plain", || Ok((shelf()?, plain()?)))?;
        }
    }
    for given in &bench.pons {
        let (size, path) = given.split_once('=').context("write --pons 5x6=PATH")?;
        let (rows, cols) = size.split_once('x').context("write --pons 5x6=PATH")?;
        bench.compare(&format!("the shelf's Connect Four {size}"), "Pons's solver", || {
            let theirs = pons(path)?;
            let outcome = ["loss", "draw", "win"]
                [(theirs.stdout.trim().parse::<i32>()?.signum() + 1) as usize];
            let question = format!("solve connect-four rows={rows} cols={cols} --outcome-only");
            Ok((bench.checked(&question, "/outcome", &outcome.into())?, theirs))
        })?;
    }
    let long = "outcome connect-four 5 6";
    let race = bench.race("connect-four 5 6, two threads", "one thread", || {
        let (two, one) = (enter(&format!("{long} --threads 2"))?, enter(long)?);
        ensure!(two.stdout == one.stdout, "two threads give another answer");
        Ok((two, one))
    })?;
    race.print_ratio("as fast by the clock", |run| run.wall_seconds);
    bench.alone("solve connect-four rows=6 cols=7 --outcome-only", "/outcome", "win")?;
    bench.alone("solve hex size=5", "/length", 13)?;
    let question = "solve connect-four rows=6 cols=7";
    match &bench.c4 {
        Some(path) => bench
            .compare(question, "c4", || {
                let theirs = measure(&mut Command::new(path))?;
                ensure!(
                    theirs.stdout.contains("will win on move #41"),
                    "c4 gave {}",
                    theirs.stdout
                );
                Ok((bench.checked(question, "/length", &41.into())?, theirs))
            })
            .map(drop),
        None if bench.full => bench.alone(question, "/length", 41),
        None => Ok(()),
    }
}
