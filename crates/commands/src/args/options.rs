//! The groups of flags that several commands share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use outwit_query::flags::{ENGINE, SEED, SIDE, START};
use outwit_query::{Error, Place, Protocol, Result, Setup, StrategySpec, Text};
use outwit_registry::host::{Machine, Registry};
use outwit_registry::kit::read_number;
use outwit_registry::{Budget, Shard};

use crate::machine::{ThisMachine, split_command};
use crate::suggest::about_puzzle;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Common {
    /// Print one JSON object an answer
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop a question after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Stop a question at this much memory, as in 512M or 4GiB [default: 3/4 of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
    /// Nodes for a search that may answer with a bound
    #[arg(long, global = true, value_name = "N", value_parser = number)]
    nodes: Option<u64>,
    /// Register the puzzles of a Python file; may be repeated
    #[arg(long, global = true, value_name = "FILE.py")]
    pub(crate) load: Vec<String>,
    /// Replace files that Outwit did not write, and use checkpoints and shards of edited rules
    #[arg(long, global = true)]
    pub(crate) force: bool,
    /// Log each phase and its time to stderr
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub(crate) verbose: u8,
}

impl Common {
    /// The budget as the user gave it.
    pub(crate) fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        (budget.time, budget.memory, budget.nodes) = (self.timeout, self.memory, self.nodes);
        budget.threads = self.threads.map(usize::from);
        budget
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds, as in 30 or 0.5".into())
}

fn number(text: &str) -> Result<u64, String> {
    let number = read_number(text).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| "expected a whole number, as in 1000, 1e6 or 2^20".into())
}

fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<bytesize::ByteSize>().map(|size| size.0);
    size.map_err(|_| "expected a size, as in 512M or 4GiB".into())
}

pub(super) fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    let shard = numbers.filter(|(number, of)| (1..=*of).contains(number));
    let shard = shard.map(|(number, of)| Shard { number, of });
    shard.ok_or_else(|| "expected K/N with K from 1 to N, as in 2/8".into())
}

#[derive(Args, Clone)]
pub(crate) struct PuzzleArgs {
    /// The puzzle: its name, FILE.py or FILE.py:Class
    pub(crate) puzzle: String,
    /// Its parameters, which `describe` lists
    #[arg(value_name = "KEY=VALUE")]
    pub(crate) params: Vec<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help = START.about)]
    start: Option<String>,
    #[arg(long, help = SIDE.about)]
    side: Option<String>,
    #[arg(long, value_name = "NAME", help = ENGINE.about)]
    engine: Option<String>,
    #[arg(long, value_name = "N", value_parser = number, help = SEED.about)]
    pub(crate) seed: Option<u64>,
}

impl PuzzleArgs {
    pub(crate) fn setup(&self, registry: &Registry) -> Result<Setup> {
        let text = |given: &Option<String>| given.as_ref().map(Text::argument);
        Ok(Setup {
            start: text(&self.start),
            side: text(&self.side).as_ref().map(Setup::side).transpose()?,
            engine: text(&self.engine),
            ..Setup::of_words(registry, &self.puzzle, &self.params)?
        })
    }

    /// Takes the name of a study or a tool from before the parameters.
    pub(crate) fn take_name(&mut self, kind: &str) -> Result<Text> {
        let index = self.params.iter().position(|word| !word.contains('='));
        let missing = Error::input(format!("the name of a {kind} is missing"));
        let describe = about_puzzle(&self.puzzle, &format!("describe {}", self.puzzle));
        let missing = missing.help(format!("`{describe}` lists them"));
        index.map(|index| Text::argument(self.params.remove(index))).ok_or(missing)
    }
}

#[derive(Args, Clone, Default)]
pub(crate) struct StrategyArgs {
    /// A strategy's name, or a Sequence, Table or Graph in RON
    #[arg(long, value_name = "NAME", group = "player")]
    strategy: Option<String>,
    /// A file that holds a strategy or a proof
    #[arg(long, value_name = "FILE", group = "player")]
    strategy_file: Option<PathBuf>,
    /// A program that reads what is seen and prints a move, a line each
    #[arg(long, value_name = "COMMAND", group = "player")]
    program: Option<String>,
    /// Start the program once, and tell it the whole history each time, as a line of JSON
    #[arg(long, requires = "program")]
    resident: bool,
    /// How long the program may take over one move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    patience: Duration,
}

impl StrategyArgs {
    pub(crate) fn given(&self) -> Result<Option<StrategySpec>> {
        let named = self.strategy.as_deref().map(StrategySpec::argument);
        let read = |path: &PathBuf| {
            StrategySpec::file(&path.display().to_string(), outwit_runner::read(path)?)
        };
        let program = self.program.as_deref().map(|command| self.program(command));
        named.or(self.strategy_file.as_ref().map(read)).or(program).transpose()
    }

    fn program(&self, command: &str) -> Result<StrategySpec> {
        let (place, patience) = (Place::argument(command), self.patience);
        let words = split_command(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Error::input("the command is empty, or a quote is not closed").at(&place)
        })?;
        let protocol = if self.resident { Protocol::Resident } else { Protocol::OnePlay };
        Ok(StrategySpec::program(
            place,
            Arc::new(move || ThisMachine.start(&words, patience)),
            protocol,
        ))
    }

    pub(crate) fn command(&self) -> Option<&str> {
        self.program.as_deref()
    }
}

#[derive(Args, Default)]
pub(crate) struct LongRunArgs {
    /// Save the work in this folder, and go on from what is there
    #[arg(long, value_name = "DIR")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// Do only share K of N, and print it for `outwit merge`
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub(crate) shard: Option<Shard>,
}

impl LongRunArgs {
    pub(crate) fn is_used(&self) -> bool {
        self.checkpoint.is_some() || self.shard.is_some()
    }
}

#[derive(Args)]
pub(crate) struct TableArgs {
    /// Print a sweep as comma-separated values
    #[arg(long, conflicts_with_all = ["json", "bfile"])]
    pub(crate) csv: bool,
    /// Print a sweep over one whole number as an OEIS b-file
    #[arg(long, conflicts_with = "json")]
    pub(crate) bfile: bool,
}
