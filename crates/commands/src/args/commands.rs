//! The commands.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::options::{Common, LongRunArgs, PuzzleArgs, StrategyArgs, TableArgs};
use super::page::{SiteArgs, ThinkArgs};
use super::question::{QuestionCommand, RequestArgs, question_names};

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
    #[command(flatten)]
    Question(Box<QuestionCommand>),
    /// Run scenarios, and check their expectations and snapshots
    Run(RunArgs),
    /// Accept or reject the snapshots that `run` has proposed
    Review(crate::commands::review::ReviewArgs),
    /// Ask one question over many parameters
    Sweep(SweepArgs),
    /// Find the rule behind a sweep, a table of positions or a file of terms
    Pattern(crate::commands::pattern::PatternArgs),
    /// Confirm a proof from the rules alone
    Check {
        /// A file that `solve --proof` wrote
        proof: PathBuf,
        /// Exit 1 where a half is left out
        #[arg(long)]
        complete: bool,
    },
    /// Play in the terminal
    Play(PlayArgs),
    /// Play in a browser
    Serve {
        /// The port; 0 takes a free one
        #[arg(long, default_value_t = 7878)]
        port: u16,
        /// The address to listen on. Anything but loopback lets others in, with no password
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
        host: std::net::IpAddr,
        #[command(flatten)]
        think: ThinkArgs,
    },
    /// Write the page as files that need no server, with the puzzles in WebAssembly
    Site(SiteArgs),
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
        /// Its parameters, in place of the cases that it registers
        #[arg(value_name = "KEY=VALUE")]
        params: Vec<String>,
        /// The seed of the random games
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Write a working puzzle in Python, to start your own from
    New {
        /// The file to make
        #[arg(value_name = "FILE.py")]
        file: PathBuf,
        /// The kind of rules
        #[arg(long, ignore_case = true, default_value = "duel")]
        kind: RulesKind,
    },
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum RulesKind {
    /// One player
    Solitaire,
    /// Two players, in turn
    Duel,
    /// Find a secret by asking
    Deduction,
    /// Dice and cards
    Gamble,
    /// For a score, with any number of players
    Contest,
    /// Chance alone
    Process,
    /// Things to place, under conditions
    Arrangement,
    /// Something is hidden, and the adversary replies
    #[value(alias = "hidden")]
    Puzzle,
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
    /// Say nothing of the scenarios that pass
    #[arg(short, long)]
    pub(crate) quiet: bool,
    /// Write a report to this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) html: Option<PathBuf>,
}

#[derive(Args)]
#[command(
    after_help = "A parameter takes a range (glasses=1..=16), a list (sight=Sighted,Blind) or one \
value.\nrows,cols=1..=10 moves two together, and seed=1..=100 plays a hundred games."
)]
pub(crate) struct SweepArgs {
    /// The question
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(question_names()))]
    pub(crate) question: String,
    #[command(flatten)]
    pub(crate) request: RequestArgs,
    #[command(flatten)]
    pub(crate) table: TableArgs,
    #[command(flatten)]
    pub(crate) long_run: LongRunArgs,
}

#[derive(Args)]
#[command(
    after_help = "`--adversary easy` makes mistakes. Give a strategy to play as its adversary."
)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub(crate) puzzle: PuzzleArgs,
    /// An adversary's name, or a Script of replies in RON
    #[arg(long, value_name = "NAME", default_value = "worst")]
    pub(crate) adversary: String,
    #[command(flatten)]
    pub(crate) strategy: StrategyArgs,
    #[command(flatten)]
    pub(crate) think: ThinkArgs,
}
