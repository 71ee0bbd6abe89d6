//! Arrangements beside CP-SAT, `xcover`, Graphillion and a table written by hand. Each peer's answer
//! is the check.

mod models;

use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result};
use clap::Subcommand;
use outwit_model::Problem;
use outwit_registry::{Model, Piece, Turning};

use crate::harness::{Bench, Run, agreeing, enter, job, measure, measure_reading};

/// Arto Inkala's of 2012, which was published as the hardest.
const HARD_SUDOKU: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Each prints its answer.
#[derive(Subcommand)]
pub(crate) enum Contestant {
    #[command(hide = true)]
    PlainQueens { n: usize },
    #[command(hide = true)]
    ShuffledDominoes { side: i32 },
    #[command(hide = true)]
    PlainKings { side: usize },
    #[command(hide = true)]
    Golomb { marks: usize },
}

impl Contestant {
    pub(crate) fn run(&self) -> Result<()> {
        let problem = Problem::new(|m: &Model| match *self {
            Self::PlainQueens { n } => models::queens(m, n),
            Self::ShuffledDominoes { side } => models::dominoes(m, side),
            Self::PlainKings { side } => models::kings(m, side),
            Self::Golomb { marks } => models::golomb(m, marks),
        })?;
        if problem.goal.is_none() {
            println!("{}", outwit_arrange::count(&problem, &job())?.total);
            return Ok(());
        }
        let best = outwit_arrange::solve(&problem, true, &job())?.solution;
        println!("{}", best.and_then(|it| problem.score(&it)).context("there is no solution")?);
        Ok(())
    }
}

fn python(bench: &Bench, script: &str, args: &[&str]) -> Command {
    let mut python = Command::new(&bench.python);
    python.args(["-c", script]).args(args).env("OMP_NUM_THREADS", "1");
    python
}

fn first_line(run: &Run) -> &str {
    run.stdout.lines().next().unwrap_or_default()
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let has_cp_sat = bench.has_module("ortools");
    let cp_sat = |args: &[&str]| measure(&mut python(bench, include_str!("cp_sat.py"), args));
    for (work, args) in [("plain-queens 12", ["queens", "12"]), ("golomb 10", ["golomb", "10"])] {
        match has_cp_sat {
            true => _ = bench.compare(work, "CP-SAT", || agreeing(enter(work)?, cp_sat(&args)?))?,
            false => enter(work)?.print(work),
        }
    }
    if has_cp_sat {
        bench.compare("a hard sudoku", "CP-SAT", || {
            let (question, theirs) =
                (format!("solve sudoku board={HARD_SUDOKU}"), cp_sat(&["sudoku", HARD_SUDOKU])?);
            Ok((bench.checked(&question, "/assignment/r1c2", &theirs.json()?)?, theirs))
        })?;
    }
    tilings(bench)?;
    match bench.has_module("graphillion") {
        true => {
            let mut peer = python(bench, include_str!("../pebbles/graphillion_kings.py"), &["9"]);
            let pair = || agreeing(enter("plain-kings 9")?, measure(&mut peer)?);
            bench.compare("plain-kings 9", "Graphillion", pair)?;
        }
        false => enter("plain-kings 9")?.print("plain-kings 9"),
    }
    let on = |threads: usize| bench.outwit(&format!("count queens n=16 --threads {threads}"));
    let race =
        bench.race("count queens n=16, on two threads", "on one", || agreeing(on(2)?, on(1)?))?;
    race.print_ratio("as fast by the clock", |run| run.wall_seconds);
    Ok(())
}

fn tilings(bench: &Bench) -> Result<()> {
    let count = |question: &str, theirs: Run| {
        Ok((bench.checked(question, "/count", &first_line(&theirs).into())?, theirs))
    };
    let question = "count tiling rows=9 cols=12 pieces=triominoes";
    let mut table = python(bench, include_str!("triominoes.py"), &[]);
    bench.compare(question, "a table in Python", || count(question, measure(&mut table)?))?;
    enter("shuffled-dominoes 14")?.print("shuffled-dominoes 14");

    let question = "count tiling rows=6 cols=10 pieces=pentominoes";
    if !bench.has_module("xcover") {
        return bench.alone(question, "/count", "9356");
    }
    let mut options = tempfile::tempfile()?;
    for piece in Piece::read("pentominoes")? {
        for placing in piece.placings(models::rectangle(6, 10), Turning::Free) {
            let squares: String =
                placing.iter().map(|(row, col)| format!(" {row},{col}")).collect();
            writeln!(options, "{}{squares}", piece.name())?;
        }
    }
    let pair = || {
        options.rewind()?;
        let mut peer = python(bench, include_str!("xcover_tilings.py"), &[]);
        let mut theirs = measure_reading(&mut peer, options.try_clone()?)?;
        theirs.cpu_seconds =
            theirs.stdout.lines().nth(1).context("no time was printed")?.parse()?;
        count(question, theirs)
    };
    bench.compare(question, "xcover, once compiled", pair).map(drop)
}
