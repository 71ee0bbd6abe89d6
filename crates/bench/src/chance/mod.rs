//! Gambles and processes beside the model checker Storm, whose answers are the check, and a contest
//! beside a plain solver.

mod plain;
mod rules;

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use outwit_engine::{Ask, Engine, GambleEngine, Mover, Payoff, ProcessAsk, Quantity, forecast};
use outwit_registry::{Cx, Gamble, Wager, Walk};

use self::rules::{Chase, RedAndBlack, SolitairePig};
use crate::harness::{Bench, enter, job, measure};

/// Each prints the size of the payoff: as a float, and then exactly if that is known.
#[derive(Subcommand)]
pub(crate) enum Contestant {
    #[command(hide = true)]
    RedAndBlack { cards: i32 },
    #[command(hide = true)]
    SolitairePig { goal: i32 },
    #[command(hide = true)]
    Chase { people: i32 },
    /// Prints the first player's boxes.
    #[command(hide = true)]
    PlainDotsAndBoxes { rows: usize, cols: usize },
}

impl Contestant {
    pub(crate) fn run(&self) -> Result<()> {
        match *self {
            Self::RedAndBlack { cards } => print_payoff(RedAndBlack(cards)),
            Self::SolitairePig { goal } => print_payoff(SolitairePig(goal)),
            Self::Chase { people } => {
                let odds =
                    forecast(&Walk::new(Chase(people)), &job(), &ProcessAsk::default())?.value;
                odds.mean_length.as_ref().map(print_size).context("it may not end")
            }
            Self::PlainDotsAndBoxes { rows, cols } => {
                println!("{}", plain::plain_dots_and_boxes(rows, cols));
                Ok(())
            }
        }
    }
}

fn print_payoff<G: Gamble>(rules: G) -> Result<()> {
    let odds = GambleEngine::default().odds(
        &Cx::new(&Wager(rules), &job()),
        &Ask::default(),
        &Mover::Best,
    )?;
    let Some(Payoff::Finite(payoff)) = odds.value.payoff else { bail!("the payoff has no limit") };
    print_size(&payoff);
    Ok(())
}

fn print_size(number: &Quantity) {
    println!(
        "{}\n{}",
        number.low().abs(),
        number.exact().unwrap_or_default().trim_start_matches('-')
    );
}

/// Storm takes no negative reward, and a player who is behind never stops.
fn red_and_black(cards: u32) -> String {
    format!(
        "mdp module deck r: [0..{cards}] init {cards}; b: [0..{cards}] init {cards}; done: bool init false;
         [turn] !done & r + b > 0 -> r / (r + b): (r' = max(r - 1, 0)) + b / (r + b): (b' = max(b - 1, 0));
         [stop] !done & b >= r -> (done' = true) & (r' = 0) & (b' = 0); [] done -> true;
         endmodule rewards [stop] true: b - r; endrewards"
    )
}

fn solitaire_pig(goal: u32) -> String {
    let rolls: String = (2..=6).map(|die| format!(" + 1/6: (t' = t + {die})")).collect();
    format!(
        "mdp formula done = s + t >= {goal}; module pig s: [0..{goal}] init 0; t: [0..{goal} + 6] init 0;
         [roll] !done -> 1/6: (t' = 0){rolls};
         [hold] !done & t > 0 -> (s' = s + t) & (t' = 0); [] done -> true;
         endmodule rewards [roll] t = 0: 1; endrewards"
    )
}

fn chase(people: u32) -> String {
    let steps = [(people - 2, 1), (people - 1, 8), (0, 18), (1, 8), (2, 1)];
    let steps = steps.map(|(step, ways)| format!("{ways}/36: (g' = mod(g + {step}, {people}))"));
    format!(
        "dtmc formula done = g = 0; module ring g: [0..{people}] init {};
         [turn] !done -> {}; [] done -> true;
         endmodule rewards [turn] true: 1; endrewards",
        people / 2,
        steps.join(" + ")
    )
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (has_storm, folder) = (bench.has_module("stormpy"), tempfile::tempdir()?);
    for (work, model, formula, numbers) in [
        ("red-and-black 26", red_and_black(26), "Rmax=? [F done]", "exact"),
        ("red-and-black 300", red_and_black(300), "Rmax=? [F done]", "float"),
        ("solitaire-pig 100", solitaire_pig(100), "Rmin=? [F done]", "exact"),
        ("chase 100", chase(100), "R=? [F done]", "exact"),
    ] {
        if !has_storm {
            enter(work)?.print(work);
            continue;
        }
        let path = folder.path().join("model.nm");
        std::fs::write(&path, model)?;
        bench.compare(work, &format!("Storm, {numbers}, less the start of Python"), || {
            let python = |script: &str| {
                measure(
                    Command::new(&bench.python)
                        .args(["-c", script])
                        .arg(&path)
                        .args([formula, numbers]),
                )
            };
            let (ours, mut theirs) = (enter(work)?, python(include_str!("storm.py"))?);
            let mut said = theirs.stdout.lines().rev();
            theirs.cpu_seconds = said.next().unwrap_or_default().parse()?;
            let (found, lines) =
                (said.next().unwrap_or_default(), Vec::from_iter(ours.stdout.lines()));
            let agrees = match numbers {
                "exact" => lines.get(1) == Some(&found),
                _ => (lines[0].parse::<f64>()? - found.parse::<f64>()?).abs() < 1e-5,
            };
            ensure!(agrees, "{work}: Storm gives {found}, and Outwit {lines:?}");
            Ok((ours, theirs))
        })?;
    }
    let pig = bench.outwit("solve pig goal=100 --json --threads 1")?;
    ensure!(
        pig.json()?["payoff"]["low"].as_f64().is_some_and(|it| (it - 0.530_592_7).abs() < 5e-8),
        "Pig gave {}",
        pig.stdout
    );
    pig.print("solve pig goal=100");
    let question = "solve dots-and-boxes rows=3 cols=3";
    bench.compare(question, "minimax with a table", || {
        let theirs = enter("plain-dots-and-boxes 3 3")?;
        Ok((bench.checked(question, "/score/exact", &theirs.stdout.trim().into())?, theirs))
    })?;
    Ok(())
}
