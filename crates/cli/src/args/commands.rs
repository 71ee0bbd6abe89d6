//! The commands.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::options::{
    AdversaryArgs, Common, LongRunArgs, PuzzleArgs, StrategyArgs, TableArgs, number,
};
use super::page::{SiteArgs, ThinkArgs};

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
        /// Say only who wins, with a winning first move, or with any solution of a solitaire
        #[arg(long, conflicts_with = "proof")]
        outcome_only: bool,
        /// Write a proof for `outwit check`
        #[arg(long, value_name = "FILE", conflicts_with = "max_rounds")]
        proof: Option<PathBuf>,
        /// Write a picture of the play
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// The whole strategy, the best one or a given one, in the puzzle's own words
    Explain(ExplainArgs),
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
    /// How often a strategy, or the best one, wins against chance, and how long it takes
    Odds {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        strategy: StrategyArgs,
        /// Write a chart of the lengths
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
    /// Every shortest solution, one a line
    Solutions {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Stop after so many
        #[arg(long, value_name = "N", value_parser = number)]
        limit: Option<u64>,
    },
    /// An analysis that only this puzzle has
    #[command(override_usage = "outwit study [OPTIONS] <PUZZLE> <NAME> [KEY=VALUE]...")]
    Study {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
    /// Run scenarios, and check their expectations and snapshots
    Run(RunArgs),
    /// Accept or reject the snapshots that `run` has proposed
    Review(crate::commands::review::ReviewArgs),
    /// Ask one question over many parameters
    Sweep(SweepArgs),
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Indented steps, or a table
    Text,
    /// The same in Markdown
    Markdown,
    /// A graph for Graphviz
    Dot,
    /// A tree with the positions drawn, to print
    Svg,
    /// One file whose branches fold
    Html,
    /// What --strategy-file reads
    Ron,
}

#[derive(Args)]
pub(crate) struct ExplainArgs {
    #[command(flatten)]
    pub(crate) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(crate) strategy: StrategyArgs,
    /// Show only the branch after these moves and what came of them, split by `;` or `->`
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    pub(crate) after: Vec<String>,
    /// How to print it
    #[arg(long, ignore_case = true, default_value = "text")]
    pub(crate) format: Format,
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

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum SweepQuestion {
    Solve,
    Explain,
    Verify,
    Trace,
    Odds,
    Census,
    Count,
    Solutions,
    Study,
}

#[derive(Args)]
#[command(
    after_help = "A parameter takes a range (glasses=1..=16), a list (sight=Sighted,Blind) or one \
value.\nrows,cols=1..=10 moves two together, and seed=1..=100 plays a hundred games."
)]
pub(crate) struct SweepArgs {
    /// The question
    #[arg(ignore_case = true)]
    pub(crate) question: SweepQuestion,
    /// With `solve`, say only who wins
    #[arg(long)]
    pub(crate) outcome_only: bool,
    /// With `solutions`, stop after so many
    #[arg(long, value_name = "N", value_parser = number)]
    pub(crate) limit: Option<u64>,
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
#[command(
    after_help = "`--adversary easy` makes mistakes. Give a strategy to play as its adversary."
)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub(crate) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(crate) adversary: AdversaryArgs,
    #[command(flatten)]
    pub(crate) strategy: StrategyArgs,
    #[command(flatten)]
    pub(crate) think: ThinkArgs,
}
