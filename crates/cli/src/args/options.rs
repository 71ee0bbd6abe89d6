//! The groups of flags that several commands share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use outwit_query::{
    AdversarySpec, Error, Place, Protocol, Query, Question, Result, Setting, Setup, StrategySpec,
    Text,
};
use outwit_registry::host::{Machine, Registry};
use outwit_registry::kit::read_number;
use outwit_registry::{Budget, Shard, Side};

use crate::machine::{ThisMachine, split_command};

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

pub(super) fn number(text: &str) -> Result<u64, String> {
    let number = read_number(text).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| "expected a whole number, as in 1000, 1e6 or 2^20".into())
}

fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<bytesize::ByteSize>().map(|size| size.0);
    size.map_err(|_| "expected a size, as in 512M or 4GiB".into())
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    let shard = numbers.filter(|(number, of)| (1..=*of).contains(number));
    let shard = shard.map(|(number, of)| Shard { number, of });
    shard.ok_or_else(|| "expected K/N with K from 1 to N, as in 2/8".into())
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    First,
    Second,
}

#[derive(Args, Clone)]
pub(crate) struct PuzzleArgs {
    /// The puzzle: its name, FILE.py or FILE.py:Class
    puzzle: String,
    /// Its parameters, which `describe` lists
    #[arg(value_name = "KEY=VALUE")]
    pub(crate) params: Vec<String>,
    /// Fix the adversary's choice of start
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    start: Option<String>,
    /// The player's seat in a duel [default: first]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,
    /// Ask "within so many?"
    #[arg(long, value_name = "N", value_parser = number)]
    max_rounds: Option<u64>,
    /// Ask only this engine; `generic` knows only the rules, and `exhaustive` lists every position
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// The seed of whatever is random [default: 0]
    #[arg(long, value_name = "N", value_parser = number)]
    pub(crate) seed: Option<u64>,
}

impl PuzzleArgs {
    pub(crate) fn setup(&self, registry: &Registry) -> Result<Setup> {
        let settings = self.params.iter().map(|word| Setting::argument(word));
        let mut setup =
            Setup::new(registry, Text::argument(&self.puzzle), settings.collect::<Result<_>>()?)?;
        setup.start = self.start.clone().map(Text::argument);
        setup.engine = self.engine.clone().map(Text::argument);
        setup.side = self.side.map(|seat| match seat {
            Seat::First => Side::First,
            Seat::Second => Side::Second,
        });
        Ok(setup)
    }

    /// The setup for a command that has no limit on length.
    pub(crate) fn open_ended_setup(&self, registry: &Registry) -> Result<Setup> {
        match self.max_rounds {
            Some(_) => Err(Error::input("this command takes no `--max-rounds`")),
            None => self.setup(registry),
        }
    }

    pub(crate) fn question(&self, registry: &Registry, query: Query) -> Result<Question> {
        let mut question = Question::new(self.setup(registry)?, query);
        (question.options.seed, question.options.max_rounds) = (self.seed, self.max_rounds);
        Ok(question)
    }

    /// Takes the name of a study or a tool from before the parameters.
    pub(crate) fn take_name(&mut self, kind: &str) -> Result<Text> {
        let index = self.params.iter().position(|word| !word.contains('='));
        let missing = Error::input(format!("the name of a {kind} is missing"));
        let missing = missing.help(format!("`outwit describe {}` lists them", self.puzzle));
        index.map(|index| Text::argument(self.params.remove(index))).ok_or(missing)
    }
}

#[derive(Args, Clone)]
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

    pub(crate) fn required(&self) -> Result<StrategySpec> {
        let help = "give `--strategy NAME`, `--strategy-file FILE` or `--program COMMAND`";
        self.given()?.ok_or_else(|| Error::input("a strategy is needed").help(help))
    }
}

#[derive(Args)]
pub(crate) struct AdversaryArgs {
    /// An adversary's name, or a Script of replies in RON
    #[arg(long, value_name = "NAME", default_value = "worst")]
    adversary: String,
}

impl AdversaryArgs {
    pub(crate) fn spec(&self) -> Result<AdversarySpec> {
        AdversarySpec::argument(&self.adversary)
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

#[derive(Args)]
pub(crate) struct TableArgs {
    /// Print a sweep as comma-separated values
    #[arg(long, conflicts_with_all = ["json", "bfile"])]
    pub(crate) csv: bool,
    /// Print a sweep over one whole number as an OEIS b-file
    #[arg(long, conflicts_with = "json")]
    pub(crate) bfile: bool,
}
