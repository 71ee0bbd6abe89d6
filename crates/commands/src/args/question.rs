//! A command for each question, with its flags. They are read off the kinds' lists of questions.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{
    Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand, ValueEnum, value_parser,
};
use itertools::Itertools;
use outwit_query::flags::{COMMON, MAX_ROUNDS, SEED, START, STRATEGY};
use outwit_query::{Flag, Given, Question, Request, Result, Takes, Text, questions};
use outwit_registry::host::Registry;

use super::options::{LongRunArgs, PuzzleArgs, StrategyArgs, shard};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Indented steps, or a table
    #[default]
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

/// The flags of these questions that no other group has, as they were given.
#[derive(Clone)]
pub(crate) struct FlagArgs(Vec<(Flag, Given)>);

fn own_flags(questions: impl Iterator<Item = &'static Question>) -> impl Iterator<Item = Flag> {
    let all = questions.flat_map(|question| question.flags).copied().unique_by(|flag| flag.name);
    all.filter(|flag| {
        flag.takes != Takes::Name && !COMMON.contains(flag) && ![START, STRATEGY].contains(flag)
    })
}

fn arg(flag: Flag) -> Arg {
    let arg = Arg::new(flag.name).long(flag.name).help(flag.about);
    match flag.takes {
        Takes::Nothing => arg.action(ArgAction::SetTrue),
        Takes::Text(name) => arg.value_name(name).allow_hyphen_values(true),
        Takes::Texts(name) => {
            arg.value_name(name).allow_hyphen_values(true).action(ArgAction::Append)
        }
        Takes::Number | Takes::Name => arg.value_name("N"),
    }
}

impl FromArgMatches for FlagArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let texts = |flag: Flag| matches.try_get_many::<String>(flag.name).ok()?;
        let given = |flag: Flag| match flag.takes {
            Takes::Nothing => matches.try_get_one::<bool>(flag.name).ok()??.then_some(Given::On),
            Takes::Texts(_) => Some(Given::List(texts(flag)?.map(Text::argument).collect())),
            _ => texts(flag)?.next().map(Given::typed),
        };
        Ok(Self(own_flags(questions()).filter_map(|flag| Some((flag, given(flag)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

/// For a command that takes any question.
impl Args for FlagArgs {
    fn augment_args(command: Command) -> Command {
        command.args(own_flags(questions()).map(arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// What says which question is asked, and about what.
#[derive(Args, Clone)]
pub(crate) struct RequestArgs {
    #[command(flatten)]
    pub(crate) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(crate) strategy: StrategyArgs,
    #[command(flatten)]
    flags: FlagArgs,
}

impl RequestArgs {
    /// It may read a file. The words that are left in `puzzle.params` are not read.
    pub(crate) fn request_without_params(
        &mut self,
        question: &str,
        registry: &Registry,
    ) -> Result<Request> {
        let mut bare = self.puzzle.clone();
        bare.params.clear();
        let mut request = Request::new(bare.setup(registry)?, &Text::argument(question))?;
        for &flag in request.question.flags.iter().filter(|flag| flag.takes == Takes::Name) {
            request = request.with(flag, Given::Typed(self.puzzle.take_name(flag.name)?))?;
        }
        request.strategy = self.strategy.given()?;
        let seed = self.puzzle.seed.map(|seed| (SEED, Given::typed(seed)));
        let mut flags = self.flags.0.iter().cloned().chain(seed);
        flags.try_fold(request, |request, (flag, given)| request.with(flag, given))
    }

    /// The same with the puzzle's parameters.
    pub(crate) fn request(mut self, question: &str, registry: &Registry) -> Result<Request> {
        let mut request = self.request_without_params(question, registry)?;
        request.setup = self.puzzle.setup(registry)?;
        Ok(request)
    }
}

/// What a command does with its answer, beside printing it.
#[derive(Default)]
pub(crate) struct Outputs {
    pub(crate) svg: Option<PathBuf>,
    pub(crate) proof: Option<PathBuf>,
    pub(crate) format: Format,
    pub(crate) csv: bool,
    pub(crate) long_run: LongRunArgs,
}

impl Outputs {
    /// The flags for them, each with the questions that have it.
    fn args() -> [(Arg, &'static [&'static str]); 7] {
        let path = |name: &'static str, value, help| {
            Arg::new(name)
                .long(name)
                .value_name(value)
                .value_parser(value_parser!(PathBuf))
                .help(help)
        };
        let proof = path("proof", "FILE", "Write a proof for `outwit check`");
        let format = Arg::new("format").long("format").value_parser(value_parser!(Format));
        let only_ron = PossibleValuesParser::new(["ron"]).map(|_| Format::Ron);
        let strategy = Arg::new("format").long("format").value_parser(only_ron);
        let shard = Arg::new("shard").long("shard").value_name("K/N").value_parser(shard);
        let csv = Arg::new("csv").long("csv").action(ArgAction::SetTrue).conflicts_with("json");
        [
            (csv.help("Print it as comma-separated values"), &["table"]),
            (proof.conflicts_with_all([MAX_ROUNDS.name, "outcome-only"]), &["solve"]),
            (
                path("svg", "FILE", "Write a picture of the play, or the chart"),
                &["solve", "verify", "trace", "odds"],
            ),
            (format.ignore_case(true).help("How to print it [default: text]"), &["explain"]),
            (strategy.help("Print the strategy, where a deduction's best is asked"), &["odds"]),
            (
                path(
                    "checkpoint",
                    "DIR",
                    "Save the work in this folder, and go on from what is there",
                ),
                &["census", "count"],
            ),
            (shard.help("Do only share K of N, and print it for `outwit merge`"), &["count"]),
        ]
    }

    fn read(matches: &ArgMatches) -> Self {
        fn one<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
            matches.try_get_one(name).ok()?.cloned()
        }
        Self {
            svg: one(matches, "svg"),
            proof: one(matches, "proof"),
            format: one(matches, "format").unwrap_or_default(),
            csv: one(matches, "csv").unwrap_or_default(),
            long_run: LongRunArgs {
                checkpoint: one(matches, "checkpoint"),
                shard: one(matches, "shard"),
            },
        }
    }
}

/// A command that puts one question.
pub(crate) struct QuestionCommand {
    pub(crate) question: &'static Question,
    pub(crate) request: RequestArgs,
    pub(crate) outputs: Outputs,
}

pub(crate) fn question_names() -> impl Iterator<Item = &'static str> {
    questions().map(|question| question.name).unique()
}

fn command(name: &'static str) -> Command {
    let forms = || questions().filter(|question| question.name == name);
    let mut command = PuzzleArgs::augment_args(Command::new(name));
    if forms().any(|question| question.takes(STRATEGY)) {
        command = StrategyArgs::augment_args(command);
    }
    if forms().any(|question| question.flags.iter().any(|flag| flag.takes == Takes::Name)) {
        command = command
            .override_usage(format!("outwit {name} [OPTIONS] <PUZZLE> <NAME> [KEY=VALUE]..."));
    }
    let outputs = Outputs::args().into_iter().filter(|(_, questions)| questions.contains(&name));
    let command = command.args(own_flags(forms()).map(arg)).args(outputs.map(|(arg, _)| arg));
    command.about(forms().next().map(|question| question.about))
}

impl Subcommand for QuestionCommand {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(question_names().map(command))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        question_names().any(|known| known == name)
    }
}

impl FromArgMatches for QuestionCommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let named = matches.subcommand().and_then(|(name, matches)| {
            Some((questions().find(|question| question.name == name)?, matches))
        });
        let (question, matches) =
            named.ok_or(clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        let has_strategy = matches.try_contains_id("patience").unwrap_or(false);
        let request = RequestArgs {
            puzzle: PuzzleArgs::from_arg_matches(matches)?,
            strategy: if has_strategy {
                StrategyArgs::from_arg_matches(matches)?
            } else {
                StrategyArgs::default()
            },
            flags: FlagArgs::from_arg_matches(matches)?,
        };
        Ok(Self { question, request, outputs: Outputs::read(matches) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}
