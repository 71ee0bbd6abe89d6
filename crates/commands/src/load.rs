//! Puzzles from Python files. Only the command line can name one: never a scenario, a proof or a
//! request.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use itertools::Itertools;
use outwit_query::{Error, Place, Result, Text};
use outwit_registry::host::{Entry, Registry};
use outwit_system::Host;

use crate::args::commands::Cli;

/// What the Python package lends to the command line.
pub trait Interpreter {
    /// Runs a file, and gives each puzzle that it defines, with the name of its class.
    fn load(&self, file: &Path) -> Result<Vec<(&'static str, Entry)>>;

    /// What the loaded rules were made from: their files, and the user's modules and data that
    /// those read. The order is the same on any machine.
    fn sources(&self) -> Vec<PathBuf>;

    /// Where jobs are to run. They may be told to share one set of rules, and so its locks.
    fn host(&self, shares_rules: bool) -> Host;
}

pub(crate) struct Loaded {
    /// A puzzle that was loaded hides a linked one of its name.
    pub(crate) registry: Registry,
    pub(crate) files: Vec<String>,
    /// Where the puzzle was given as a file, the arguments with its name in that place.
    pub(crate) renamed_args: Option<Vec<OsString>>,
}

/// A class that was loaded.
struct Class {
    file: String,
    name: &'static str,
    puzzle: &'static str,
}

impl Loaded {
    pub(crate) fn new(
        mut registry: Registry,
        given: &[String],
        mut args: Vec<OsString>,
        python: Option<&dyn Interpreter>,
    ) -> Result<Self> {
        let puzzle = puzzle_argument(&args).map(Place::argument);
        let named = puzzle.as_ref().and_then(file_and_class);
        let files = given.iter().map(String::as_str).chain(named.iter().map(|it| it.0.text()));
        let files = files.unique_by(|file| identity(file)).map(str::to_owned).collect_vec();
        let mut classes = Vec::<Class>::new();
        for file in &files {
            let place = Place::argument(file);
            let python = python.ok_or_else(|| no_python().at(&place))?;
            for (name, entry) in python.load(Path::new(file)).map_err(|error| error.at(&place))? {
                if let Some(other) = classes.iter().find(|it| it.puzzle == entry.name) {
                    let both = format!("{}:{} and {file}:{name}", other.file, other.name);
                    let error = Error::input(format!("{both} are both named `{}`", entry.name));
                    return Err(error.help("rename a class, or give it `name=\"…\"`"));
                }
                classes.push(Class { file: file.clone(), name, puzzle: entry.name });
                registry.replace(entry);
            }
        }
        let Some((puzzle, (file, class))) = puzzle.zip(named) else {
            return Ok(Self { registry, files, renamed_args: None });
        };
        classes.retain(|class| identity(&class.file) == identity(file.text()));
        let name = choose(&classes, &file, class)?;
        let is_puzzle = |pair: &[OsString]| pair[0] != "--load" && pair[1] == puzzle.text();
        if let Some(before) = args.windows(2).position(is_puzzle) {
            args[before + 1] = name.into();
        }
        Ok(Self { registry, files, renamed_args: Some(args) })
    }
}

fn no_python() -> Error {
    Error::input("this `outwit` was built without Python, so it cannot run a Python file").help(
        "run `pip install .` in Outwit's checkout, or `pip install git+URL`; that installs an \
         `outwit` which can, also as `python -m outwit`",
    )
}

/// The same for any two ways to write one file's path.
fn identity(file: &str) -> PathBuf {
    std::fs::canonicalize(file).unwrap_or_else(|_| file.into())
}

/// What any command was given as its `PUZZLE`.
fn puzzle_argument(args: &[OsString]) -> Option<String> {
    let matches = Cli::command().try_get_matches_from(args).ok()?;
    matches.subcommand()?.1.try_get_one::<String>("puzzle").ok()?.cloned()
}

/// Reads `FILE.py` or `FILE.py:Class`.
fn file_and_class(puzzle: &Place) -> Option<(Place, Option<Text>)> {
    let is_python = |file: &str| file.to_ascii_lowercase().ends_with(".py");
    match puzzle.text().rsplit_once(':') {
        _ if is_python(puzzle.text()) => Some((puzzle.clone(), None)),
        Some((file, class)) if is_python(file) => {
            Some((puzzle.of(file), Some(puzzle.of(class).into())))
        }
        _ => None,
    }
}

/// The name of the puzzle that is meant.
fn choose(classes: &[Class], file: &Place, class: Option<Text>) -> Result<&'static str> {
    match (classes, class) {
        (_, Some(class)) => class.choose("class", classes.iter().map(|it| (it.name, it.puzzle))),
        ([only], None) => Ok(only.puzzle),
        (_, None) => {
            let choices = classes.iter().map(|it| format!("`{}:{}`", file.text(), it.name));
            let error = Error::input("this file has several puzzles");
            Err(error.help(format!("name one: {}", choices.format(", "))).at(file))
        }
    }
}
