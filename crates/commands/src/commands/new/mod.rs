//! `new`: a working puzzle in Python, to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use outwit_query::{Error, JSON_VERSION, Place, Result, Status, capitalised};
use serde_json::json;

use crate::args::commands::RulesKind;
use crate::session::Session;
use crate::terminal::say;

/// What the templates call their class.
const CLASS: &str = "MyPuzzle";

fn template(kind: RulesKind) -> &'static str {
    match kind {
        RulesKind::Solitaire => include_str!("solitaire.py"),
        RulesKind::Duel => include_str!("duel.py"),
        RulesKind::Deduction => include_str!("deduction.py"),
        RulesKind::Gamble => include_str!("gamble.py"),
        RulesKind::Contest => include_str!("contest.py"),
        RulesKind::Process => include_str!("process.py"),
        RulesKind::Arrangement => include_str!("arrangement.py"),
        RulesKind::Puzzle => include_str!("puzzle.py"),
    }
}

/// `WaterJugs` for `water_jugs.py`, where that can be a class.
fn class_name(file: &Path) -> String {
    const TAKEN: [&str; 3] = ["None", "True", "False"];
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name: String =
        stem.split(|it: char| !it.is_ascii_alphanumeric()).map(capitalised).collect();
    let is_usable = name.starts_with(char::is_alphabetic) && !TAKEN.contains(&name.as_str());
    if is_usable { name } else { CLASS.into() }
}

pub(super) fn new(file: &Path, kind: RulesKind, session: &Session) -> Result<Status> {
    let name = file.display().to_string();
    let refusal = |why: String| Error::input(why).at(&Place::argument(&name));
    if file.extension().is_none_or(|it| it != "py") {
        return Err(refusal("the file's name must end in `.py`".into())
            .help("for a puzzle in Rust, run `cargo xtask new-puzzle` in Outwit's checkout"));
    }
    let text = template(kind).replace(CLASS, &class_name(file));
    let written = File::create_new(file).and_then(|mut it| it.write_all(text.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => refusal("this file exists already; choose another name".into()),
        _ => refusal(format!("cannot write this file: {error}")),
    })?;
    let word = shlex::try_quote(&name).unwrap_or_default();
    let questions: &[&str] = match kind {
        RulesKind::Process => &["odds", "conform", "serve --load"],
        _ => &["solve", "play", "conform", "serve --load"],
    };
    let commands: String = questions.iter().map(|it| format!("\n  outwit {it} {word}")).collect();
    say(match session.json {
        true => json!({"version": JSON_VERSION, "file": name}).to_string(),
        false => format!("Wrote {name}. Try it, and then change its rules:{commands}"),
    })?;
    Ok(Status::Answered)
}
