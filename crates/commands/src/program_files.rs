//! The files that a strategy's program is made of, as far as its command shows them.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use outwit_system::read_text;

use crate::machine::split_command;

/// The files that a command names, and those beside them that they name in turn.
pub(crate) fn named_files(command: &str) -> BTreeSet<PathBuf> {
    let words = split_command(command).unwrap_or_default();
    // As in `sh -c './bot | sort'`, `bot --table=moves.txt` and `python -m bot`.
    let parts = words.iter().flat_map(|word| word.split([' ', '=', ';']).chain([word.as_str()]));
    let paths = parts.flat_map(|part| [part.into(), format!("{}.py", part.replace('.', "/"))]);
    let mut due: Vec<_> = paths.map(PathBuf::from).filter(|path| path.is_file()).collect();
    let mut found = BTreeSet::new();
    while let Some(file) = due.pop() {
        if found.insert(file.clone()) {
            due.extend(included(&file).unwrap_or_default());
        }
    }
    found
}

/// The scripts of the same language beside this one, whose names are words in it.
fn included(script: &Path) -> Option<Vec<PathBuf>> {
    let (extension, text) = (script.extension()?, read_text(script).ok()?);
    let words: HashSet<_> = text.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let folder = script.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
    let beside =
        fs::read_dir(folder).ok()?.flatten().map(|it| script.with_file_name(it.file_name()));
    let is_named =
        |path: &Path| words.contains(&*path.file_stem().unwrap_or_default().to_string_lossy());
    Some(beside.filter(|path| path.extension() == Some(extension) && is_named(path)).collect())
}

/// The file that a command's first word stands for.
pub(crate) fn on_path(command: &str) -> Option<PathBuf> {
    let (words, folders) = (split_command(command)?, std::env::var_os("PATH")?);
    let name = words.first()?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}
