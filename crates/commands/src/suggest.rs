//! The commands that we suggest. Each must run as printed, so it names the program, the puzzle and
//! the files as the user did.

use std::path::Path;
use std::sync::OnceLock;

use itertools::Itertools;
use outwit_query::{Phrase, Word};
use outwit_runner::{shell_word, spell_word};
use serde_json::Value;

/// `cargo xtask` sets this for the commands that it runs.
const FROM_XTASK: &str = "OUTWIT_FROM_XTASK";

/// A process has one command line.
static NAMING: OnceLock<Naming> = OnceLock::new();

/// How the user named things.
#[derive(Default)]
pub(crate) struct Naming {
    /// The program's name, if it is another than `outwit`.
    pub(crate) program: Option<String>,
    /// The name of a puzzle that was given as a file, and what was typed.
    pub(crate) puzzle: Option<(String, String)>,
    /// What `--load` was given.
    pub(crate) loads: Vec<String>,
    /// Those, and the puzzle's file.
    pub(crate) files: Vec<String>,
    /// Each parameter that was read from a file, and its `@FILE`.
    pub(crate) lists: Vec<(&'static str, String)>,
}

impl Naming {
    pub(crate) fn adopt(self) {
        let _ = NAMING.set(self);
    }
}

fn naming() -> &'static Naming {
    NAMING.get_or_init(Naming::default)
}

fn is_from_xtask() -> bool {
    std::env::var_os(FROM_XTASK).is_some()
}

/// The name of a program that links puzzles of its own, which `outwit` would not know.
pub(crate) fn own_program(path: &Path) -> Option<String> {
    let name = path.file_stem()?.to_string_lossy();
    (!name.starts_with("outwit")).then(|| shell_word(&name))
}

fn command(words: impl IntoIterator<Item = String>, loads: &[String]) -> String {
    let usual = if is_from_xtask() { "cargo xtask ask" } else { "outwit" };
    let program = naming().program.as_deref().unwrap_or(usual).to_owned();
    let loads = loads.iter().map(|file| format!("--load {}", path_word(Path::new(file))));
    [program].into_iter().chain(words).chain(loads).join(" ")
}

fn path_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    shell_word(&if text.starts_with('-') { format!("./{text}") } else { text.into() })
}

/// What stands for a puzzle in a command, and the files that must then be loaded.
fn address(puzzle: &str) -> (String, &'static [String]) {
    match &naming().puzzle {
        Some((name, typed)) if name == puzzle => (path_word(Path::new(typed)), &naming().loads),
        _ => (puzzle.into(), &naming().files),
    }
}

/// The command that asks a question.
pub(crate) fn spell(phrase: &Phrase) -> String {
    if phrase.question.is_empty() {
        return outwit_runner::spell(phrase);
    }
    let word = |word: &Word| match word {
        Word::Param(name, _) if let Some(list) = naming().lists.iter().find(|it| it.0 == *name) => {
            spell_word(&Word::Param(name, list.1.clone()))
        }
        _ => spell_word(word),
    };
    let (puzzle, loads) = address(phrase.puzzle);
    command(
        [phrase.question.into(), puzzle].into_iter().chain(phrase.words.iter().map(word)),
        loads,
    )
}

/// A command about a puzzle, from its words after `outwit`.
pub(crate) fn about_puzzle(puzzle: &str, words: &str) -> String {
    let mut words = words.split(' ').map(str::to_owned).collect_vec();
    let Some(word) = words.iter_mut().skip(1).find(|word| *word == puzzle) else {
        return command(words, &naming().files);
    };
    let (address, loads) = address(puzzle);
    *word = address;
    command(words, loads)
}

/// A command as a snapshot holds it, made to run here.
pub(crate) fn stored(stored: &str) -> String {
    command([stored.trim_start_matches("outwit ").into()], &naming().files)
}

/// The same for the `replay` of a JSON answer that was made to be stored.
pub(crate) fn mend_replay(answer: &mut Value) {
    if let Some(Value::String(replay)) = answer.get_mut("replay") {
        *replay = stored(replay);
    }
}

/// A command that reads a file, which names its own puzzle.
pub(crate) fn about_file(name: &str, path: &Path) -> String {
    command([name.into(), path_word(path)], &naming().files)
}

/// The command that runs these scenarios.
pub(crate) fn run(path: &Path) -> String {
    task("run-all", path).unwrap_or_else(|| about_file("run", path))
}

/// The command that reviews their snapshots.
pub(crate) fn review(path: &Path) -> String {
    task("review", path).unwrap_or_else(|| about_file("review", path))
}

fn task(name: &str, path: &Path) -> Option<String> {
    let filter = path.strip_prefix("fixtures").ok().filter(|_| is_from_xtask())?;
    let filter = (filter != "").then(|| format!(" {}", path_word(filter)));
    Some(format!("cargo xtask {name}{}", filter.unwrap_or_default()))
}
