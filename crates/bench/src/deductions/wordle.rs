//! Wordle with its original lists, beside `alex1770/wordle`. The times include making the table.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::harness::{Bench, measure, outwit_command};

/// The published least total, 7920, over the 2,315 secrets.
const LEAST_MEAN: &str = "1584/463";

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let [secrets, guesses] = &bench.words[..] else {
        println!("  it is left out: name its lists with --words");
        return Ok(());
    };
    let lists = [format!("secrets=@{secrets}"), format!("guesses=@{guesses}")];
    let puzzle = format!("wordle {}", shlex::try_join(lists.iter().map(String::as_str))?);
    let races: [(_, _, _, Value, &[&str], _); 2] = [
        ("solve", "--max-rounds 5", "/length", 5.into(), &["-d", "-g5", "-n100"], "score <="),
        (
            "odds",
            "--opening salet",
            "/mean_length/exact",
            LEAST_MEAN.into(),
            &["-w", "salet"],
            "7920",
        ),
    ];
    for (question, flags, field, expected, theirs, sign) in races {
        let ours = || bench.checked(&format!("{question} {puzzle} {flags}"), field, &expected);
        let work = format!("{question} wordle {flags}");
        let Some(path) = &bench.wordle else {
            ours()?.print(&work);
            continue;
        };
        bench.compare(&work, "alex1770/wordle", || {
            let theirs =
                measure(Command::new(path).args(["-h", secrets, "-a", guesses]).args(theirs))?;
            ensure!(theirs.stdout.contains(sign), "the peer gave {}", theirs.stdout);
            Ok((ours()?, theirs))
        })?;
    }
    let mut stopped = outwit_command(&format!("odds {puzzle} --threads 1 --timeout 60 --json"))?;
    let answer: Value = serde_json::from_slice(&stopped.stderr(Stdio::null()).output()?.stdout)?;
    let (found, low) = (&answer["strategy_mean"]["exact"], &answer["mean_length"]["low"]);
    println!(
        "  odds wordle, stopped at 60 s: it has {found}, of {LEAST_MEAN} at best; its floor is {low}"
    );
    if bench.full {
        bench.checked(&format!("solve {puzzle}"), "/length", &5.into())?.print("solve wordle");
    }
    Ok(())
}
