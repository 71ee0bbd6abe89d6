//! Deductions beside a plain solver, and Mastermind's least mean beside `widmaN/mastermind-strategy`.

mod plain;
mod rules;
mod symmetry;
pub(crate) mod wordle;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Subcommand, ValueEnum};
use itertools::Itertools;
use outwit_engine::{Ask, DeductionEngine, Engine, HiddenSolver, Methods, Mover};
use outwit_registry::{Cx, Deduction, Fraction, Inquiry, Puzzle};

use self::plain::{FOUND, Plain};
use self::rules::{Bare, Coins, IsIt, Mastermind, Numbers, Sorting, Unsigned};
use self::symmetry::Group;
use crate::harness::{Bench, agreeing, enter, job, measure};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Solver {
    Outwit,
    /// Outwit, on the rules as a bare `Puzzle`.
    Bare,
    Plain,
    /// Plain, given the symmetries of the pegs and the colours.
    Symmetric,
}

/// Each prints the worst case, or the least mean.
#[derive(Subcommand)]
pub(crate) enum Contestant {
    #[command(hide = true)]
    Coins { coins: u32, solver: Solver },
    #[command(hide = true)]
    Ulam { numbers: u32 },
    #[command(hide = true)]
    IsIt { numbers: u32 },
    #[command(hide = true)]
    UnsignedCoins { coins: u32 },
    #[command(hide = true)]
    Sorting { things: u8 },
    #[command(hide = true)]
    Mastermind {
        pegs: usize,
        colours: usize,
        solver: Solver,
        #[arg(long)]
        mean: bool,
    },
}

impl Contestant {
    pub(crate) fn run(&self) -> Result<()> {
        let answer = match *self {
            Self::Ulam { numbers } => {
                bare(Bare { rules: Numbers(numbers), lie: Some(|truth| !truth) })?
            }
            Self::IsIt { numbers } => {
                solve(IsIt(numbers), Solver::Outwit, false, u8::from, &Group::default())?
            }
            Self::UnsignedCoins { coins } => {
                bare(Bare { rules: Unsigned(Coins(coins)), lie: None })?
            }
            Self::Sorting { things } => {
                solve(Sorting(things), Solver::Outwit, false, u8::from, &Group::default())?
            }
            Self::Coins { coins, solver } => {
                solve(Coins(coins), solver, false, |tilt| (tilt + 1) as u8, &Group::default())?
            }
            Self::Mastermind { pegs, colours, solver, mean } => {
                let rules = Mastermind { pegs, colours };
                let codes = rules.secrets().collect_vec();
                let group = if solver == Solver::Symmetric {
                    Group::of(&rules, &codes)
                } else {
                    Group::default()
                };
                let number = |(placed, others)| {
                    if usize::from(placed) == pegs { FOUND } else { placed * 6 + others }
                };
                solve(rules, solver, mean, number, &group)?
            }
        };
        println!("{answer}");
        Ok(())
    }
}

fn worst_case<P: Puzzle>(rules: &P, engine: &dyn Engine<P>) -> Result<String> {
    Ok(engine
        .solve(&Cx::new(rules, &job()), &Ask::default())?
        .value
        .length
        .context("it is no win")?
        .to_string())
}

fn bare<D: Deduction>(rules: Bare<D>) -> Result<String> {
    worst_case(&rules, &HiddenSolver::new(Methods::Fastest))
}

fn solve<D: Deduction>(
    rules: D,
    solver: Solver,
    is_mean: bool,
    number: impl Fn(D::Answer) -> u8,
    group: &Group,
) -> Result<String> {
    match solver {
        Solver::Bare => bare(Bare { rules, lie: None }),
        Solver::Outwit if is_mean => {
            let odds = DeductionEngine::default().odds(
                &Cx::new(&Inquiry::new(rules)?, &job()),
                &Ask::default(),
                &Mover::Best,
            )?;
            odds.value.mean_length.and_then(|mean| mean.exact()).context("it has no exact mean")
        }
        Solver::Outwit => worst_case(&Inquiry::new(rules)?, &DeductionEngine::default()),
        Solver::Plain | Solver::Symmetric => {
            let (secrets, mut answers) = (rules.secrets().collect_vec(), Vec::new());
            for question in rules.questions() {
                answers
                    .extend(secrets.iter().map(|secret| number(rules.answer(secret, &question))));
            }
            let all = (0..secrets.len() as u16).collect_vec();
            let mut plain = Plain::new(secrets.len(), answers);
            Ok(match is_mean {
                true => {
                    Fraction::new(plain.least_total(&all, u32::MAX, group).into(), all.len() as i64)
                        .to_string()
                }
                false => (1..32)
                    .find(|&most| plain.is_within(&all, most, group))
                    .context("it is no win")?
                    .to_string(),
            })
        }
    }
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (work, peer, flags) in [
        ("coins 12", "plain", ""),
        ("mastermind 4 6", "plain", ""),
        ("mastermind 4 8", "symmetric", ""),
        ("mastermind 5 5", "symmetric", ""),
        ("mastermind 4 6", "symmetric", " --mean"),
    ] {
        let by = |solver| enter(&format!("{work} {solver}{flags}"));
        bench.compare(&format!("{work}{flags}"), peer, || agreeing(by("outwit")?, by(peer)?))?;
    }
    for (work, length) in [("coins 12 bare", "3"), ("mastermind 4 6 bare", "5"), ("ulam 16", "7")] {
        let run = enter(work)?;
        ensure!(run.stdout.trim() == length, "`{work}` gave {}", run.stdout);
        run.print(&format!("{work}, as a `Puzzle` with no hooks"));
    }
    for (colours, total) in [(6, 5625), (7, 11228)] {
        let Some(path) = &bench.mmstrat else { break };
        let mean = Fraction::new(total, i64::pow(colours, 4)).to_string().into();
        bench.compare(
            &format!("the shelf's Mastermind 4x{colours}, least mean"),
            "mmstrat",
            || {
                let theirs = measure(Command::new(path).args([
                    "-r",
                    &format!("p4c{colours}r"),
                    "-s",
                    "optimal",
                    "-q",
                    "-S",
                ]))?;
                ensure!(
                    theirs.stdout.contains(&total.to_string()),
                    "mmstrat gave {}",
                    theirs.stdout
                );
                Ok((
                    bench.checked(
                        &format!("odds mastermind colours={colours}"),
                        "/mean_length/exact",
                        &mean,
                    )?,
                    theirs,
                ))
            },
        )?;
    }
    bench.alone("solve coins coins=39", "/length", 4)?;
    bench.alone("solve coins coins=120", "/length", 5)?;
    bench.alone("solve eggs", "/length", 14)?;
    bench.alone("solve eggs eggs=3 floors=1000", "/length", 19)?;
    for (work, length) in [("is-it 1000", "999"), ("unsigned-coins 13", "3")] {
        let run = enter(work)?;
        ensure!(run.stdout.trim() == length, "`{work}` gave {}", run.stdout);
        run.print(work);
    }
    let sorting = enter("sorting 7")?;
    ensure!(sorting.stdout.trim() == "13", "sorting gave {}", sorting.stdout);
    sorting.print("sorting 7 things");
    bench.alone("solve mastermind colours=10 repeats=false", "/length", 7)
}
