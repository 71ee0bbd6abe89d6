//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use outwit_registry::{Budget, Job, Shard, Side};
use outwit_runner::{
    AdversarySpec, Error, Query, Question, Result, Setting, Setup, StrategySpec, Text,
};

/// A workbench for puzzles played against an adversary.
#[derive(Parser)]
#[command(name = "outwit", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) common: Common,
}

const AFTER_HELP: &str = "Begin with `outwit list` and `outwit describe PUZZLE`.

Exit codes: 0 answered; 1 refuted, or not as expected; 2 bad input; 3 out of time or memory.";

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the puzzles
    List,
    /// A puzzle's rules, parameters, strategies and examples
    Describe {
        /// The puzzle
        puzzle: String,
    },
    /// Who wins under best play, how fast, and a line of it
    Solve {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Write a proof for `outwit check`
        #[arg(long, value_name = "FILE", conflicts_with = "max_rounds")]
        proof: Option<PathBuf>,
        /// Write a picture of the play
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Does a strategy win against every adversary?
    Verify {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        strategy: StrategyArgs,
        /// Write a picture of the worst case or the counterexample
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Play one game of a strategy against an adversary
    Trace {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        strategy: StrategyArgs,
        #[command(flatten)]
        adversary: AdversaryArgs,
        /// Write a picture of the play
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// How many positions need 0, 1, 2… moves, and the hardest
    Census {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Save the work in this folder, and go on from what is there
        #[arg(long, value_name = "DIR")]
        checkpoint: Option<PathBuf>,
    },
    /// How many shortest solutions there are
    Count {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        long_run: LongRunArgs,
    },
    /// An analysis that only this puzzle has
    #[command(override_usage = "outwit study [OPTIONS] <PUZZLE> <NAME> [KEY=VALUE]...")]
    Study {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
    /// Run scenarios, and check their expectations and snapshots
    Run(RunArgs),
    /// Ask one question over many parameters
    Sweep(SweepArgs),
    /// Confirm a proof from the rules alone
    Check {
        /// A file that `solve --proof` wrote
        proof: PathBuf,
    },
    /// Play in the terminal
    Play(PlayArgs),
    /// Rate each legal move
    Hint {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Moves made so far, split by `;`. Where something is hidden, write `MOVE -> SEEN`
        #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
        after: Vec<String>,
        /// Where something is hidden, what was seen before the first move
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        seen: Option<String>,
    },
    /// Play in a browser
    Serve {
        /// The port; 0 takes a free one
        #[arg(long, default_value_t = 7878)]
        port: u16,
        /// The address to listen on. Anything but loopback lets others in, with no password
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
        host: std::net::IpAddr,
    },
    /// Run a command that a puzzle registers
    #[command(override_usage = "outwit tool <PUZZLE> <NAME> [KEY=VALUE]... [ARGUMENTS]...")]
    Tool {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
    /// Join the parts of a job that was run with --shard
    Merge {
        /// What each shard printed
        #[arg(required = true, value_name = "SHARD")]
        shards: Vec<PathBuf>,
        #[command(flatten)]
        table: TableArgs,
    },
    /// Check that puzzles keep the contract of their traits
    Conform {
        /// Only this puzzle
        puzzle: Option<String>,
        /// The seed of the random games
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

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
    #[arg(long, global = true, value_name = "N")]
    nodes: Option<u64>,
    /// Log each phase and its time to stderr
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub(crate) verbose: u8,
}

impl Common {
    /// The budget as the user gave it.
    pub(crate) fn given_budget(&self) -> Budget {
        let mut budget = Budget::default();
        (budget.time, budget.memory, budget.nodes) = (self.timeout, self.memory, self.nodes);
        budget.threads = self.threads.map(usize::from);
        budget
    }

    pub(crate) fn budget(&self) -> Budget {
        let mut budget = self.given_budget();
        budget.memory.get_or_insert_with(outwit_system::default_memory);
        budget
    }

    pub(crate) fn job(&self) -> Job {
        Job::new(self.budget())
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds, as in 30 or 0.5".into())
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
    /// The puzzle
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
    #[arg(long, value_name = "N")]
    max_rounds: Option<u64>,
    /// Ask only this engine; `generic` knows only the rules
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// The seed of whatever is random [default: 0]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

impl PuzzleArgs {
    pub(crate) fn setup(&self) -> Result<Setup> {
        let settings = self.params.iter().map(|word| Setting::argument(word));
        let mut setup = Setup::new(Text::argument(&self.puzzle), settings.collect::<Result<_>>()?);
        setup.start = self.start.clone().map(Text::argument);
        setup.engine = self.engine.clone().map(Text::argument);
        setup.side = self.side.map(|seat| match seat {
            Seat::First => Side::First,
            Seat::Second => Side::Second,
        });
        Ok(setup)
    }

    /// The setup for a command that has no limit on length.
    pub(crate) fn open_ended_setup(&self) -> Result<Setup> {
        match self.max_rounds {
            Some(_) => Err(Error::input("this command takes no `--max-rounds`")),
            None => self.setup(),
        }
    }

    pub(crate) fn question(&self, query: Query) -> Result<Question> {
        Ok(Question { setup: self.setup()?, query, seed: self.seed, max_rounds: self.max_rounds })
    }

    /// Takes the name of a study or a tool from before the parameters.
    pub(crate) fn take_name(&mut self, kind: &str) -> Result<Text> {
        let index = self.params.iter().position(|word| !word.contains('='));
        let missing = Error::input(format!("the name of a {kind} is missing"));
        let missing = missing.help(format!("`outwit describe {}` lists them", self.puzzle));
        index.map(|index| Text::argument(self.params.remove(index))).ok_or(missing)
    }
}

#[derive(Args)]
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
    /// How long the program may take over one move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    patience: Duration,
}

impl StrategyArgs {
    pub(crate) fn given(&self) -> Result<Option<StrategySpec>> {
        let named = self.strategy.as_deref().map(StrategySpec::argument);
        let file = self.strategy_file.as_deref().map(StrategySpec::file);
        let program = self.program.as_deref().map(|it| StrategySpec::program(it, self.patience));
        named.or(file).or(program).transpose()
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

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Scenario files, and folders of them
    #[arg(required = true, value_name = "FILE|DIR")]
    pub(crate) paths: Vec<PathBuf>,
    /// Run only the files whose path holds this text
    #[arg(long, value_name = "TEXT")]
    pub(crate) filter: Option<String>,
    /// Fail a scenario with no snapshot, and propose one; fail a snapshot with no scenario
    #[arg(long)]
    pub(crate) snapshots: bool,
    /// Fail if a registered puzzle, strategy or adversary is in no scenario
    #[arg(long)]
    pub(crate) cover: bool,
    /// Write a report to this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) html: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum SweepQuestion {
    Solve,
    Verify,
    Trace,
    Census,
    Count,
    Study,
}

#[derive(Args)]
#[command(
    after_help = "A parameter takes a range (glasses=1..=16), a list (sight=Sighted,Blind) or one \
value.\nrows,cols=1..=10 moves two together."
)]
pub(crate) struct SweepArgs {
    /// The question
    #[arg(ignore_case = true)]
    pub(crate) question: SweepQuestion,
    #[command(flatten)]
    pub(crate) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(crate) strategy: StrategyArgs,
    #[command(flatten)]
    pub(crate) adversary: AdversaryArgs,
    #[command(flatten)]
    pub(crate) table: TableArgs,
    #[command(flatten)]
    pub(crate) long_run: LongRunArgs,
}

#[derive(Args)]
#[command(after_help = "Give a strategy to play as its adversary.")]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub(crate) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(crate) adversary: AdversaryArgs,
    #[command(flatten)]
    pub(crate) strategy: StrategyArgs,
}

/// Reads the command line, and sets aside the arguments that are a tool's own.
pub(crate) fn parse() -> (Cli, Vec<String>) {
    let mut args: Vec<OsString> = std::env::args_os().collect();
    let cli = Cli::command();
    let command = args.iter().skip(1).position(|arg| cli.find_subcommand(arg).is_some());
    let tool = command.map(|index| index + 1).filter(|&index| args[index] == "tool");
    let tail = tool.map(|index| args.split_off((index + 3).min(args.len()))).unwrap_or_default();
    let mut tail = tail.into_iter().map(|arg| arg.to_string_lossy().into_owned());
    let mut own = Vec::new();
    while let Some(arg) = tail.next() {
        const FLAGS: [&str; 4] = ["--json", "-v", "-vv", "--verbose"];
        const OPTIONS: [&str; 5] = ["--threads", "--timeout", "--memory", "--nodes", "--seed"];
        let (key, value) = arg.split_once('=').unzip();
        let is_param = key.is_some_and(|key| key.chars().all(|c| c.is_alphanumeric() || c == '_'));
        if arg == "--" {
            own.extend([arg].into_iter().chain(tail.by_ref()));
        } else if OPTIONS.contains(&key.unwrap_or(&arg)) {
            let value = value.is_none().then(|| tail.next()).flatten();
            args.extend([arg].into_iter().chain(value).map(OsString::from));
        } else if is_param || FLAGS.contains(&arg.as_str()) {
            args.push(arg.into());
        } else {
            own.push(arg);
        }
    }
    (Cli::parse_from(args), own)
}
