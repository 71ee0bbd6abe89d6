//! The lists that name each crate under `puzzles/`, and `cargo xtask remove-puzzle`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};

use crate::workspace::{Workspace, succeed};

const CATALOG: &str = "crates/catalog/Cargo.toml";
const WORKBENCH: &str = "xtask/workbench/Cargo.toml";

/// A puzzle's line in one of the lists.
struct Listing {
    file: &'static str,
    /// How every puzzle's line begins there.
    prefix: &'static str,
    /// How this puzzle's does.
    key: String,
    rest: String,
}

fn listings(name: &str) -> [Listing; 3] {
    let (key, path) = (format!("outwit-{name} "), format!(r#"path = "../../puzzles/{name}""#));
    let version = env!("CARGO_PKG_VERSION");
    [
        Listing {
            file: CATALOG,
            prefix: "outwit-",
            key: key.clone(),
            rest: format!(r#"= {{ {path}, version = "{version}" }}"#),
        },
        Listing {
            file: WORKBENCH,
            prefix: "outwit-",
            key,
            rest: format!("= {{ {path}, optional = true }}"),
        },
        Listing {
            file: "crates/catalog/src/lib.rs",
            prefix: "use outwit_",
            key: format!("use outwit_{} ", name.replace('-', "_")),
            rest: "as _;".into(),
        },
    ]
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Whether the workbench can be built with this puzzle alone.
pub(crate) fn has(root: &Path, name: &str) -> bool {
    let line = format!(r#"outwit-{name} = {{ path = "../../puzzles/{name}""#);
    read(&root.join(WORKBENCH)).is_ok_and(|text| text.contains(&line))
}

/// Each list's file, with its text once this puzzle is in it, in the order that rustfmt keeps.
pub(crate) fn lists_with(root: &Path, name: &str) -> Result<Vec<(PathBuf, String)>> {
    let with = |Listing { file, prefix, key, rest }| {
        let (text, line) = (read(&root.join(file))?, format!("{key}{rest}"));
        let mut lines: Vec<_> = text.lines().filter(|other| !other.starts_with(&key)).collect();
        let last = lines.iter().rposition(|other| other.starts_with(prefix));
        let last = last.with_context(|| format!("{file} lists no puzzle"))?;
        let is_later =
            |other: &&str| other.starts_with(prefix) && sort_key(other) > sort_key(&line);
        lines.insert(lines.iter().position(is_later).unwrap_or(last + 1), &line);
        Ok((root.join(file), lines.join("\n") + "\n"))
    };
    listings(name).into_iter().map(with).collect()
}

/// An underscore sorts before digits, and a run of digits by its value.
fn sort_key(line: &str) -> Vec<(u8, u128)> {
    let runs = line.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let key = |run: &[u8]| match run[0] {
        b'_' => (b'-', 0),
        b'0'..=b'9' => {
            (b'0', run.iter().fold(0, |value, digit| value * 10 + u128::from(digit - b'0')))
        }
        other => (other, 0),
    };
    runs.map(key).collect()
}

/// Makes the lock file agree with the lists.
pub(crate) fn update_lock(workspace: &Workspace) -> Result<()> {
    succeed(workspace.cargo("update --workspace --quiet").stdout(Stdio::null()))
}

/// Takes a puzzle out of the lists. Its folders may hold the only copy of some work, so they are
/// set aside and not deleted.
pub(crate) fn remove(workspace: &Workspace, name: &str) -> Result<()> {
    let root = &workspace.root;
    let is_a_name = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '-');
    let is_linked = read(&root.join("crates/catalog/src/lib.rs"))?.contains(&listings(name)[2].key);
    ensure!(
        is_a_name && (is_linked || root.join("puzzles").join(name).is_dir()),
        "there is no puzzle `{name}`; the folders of puzzles/ are their names"
    );
    check_unused(root, name)?;
    let names = (1..).map(|number| format!("target/removed/{name}-{number}"));
    let aside =
        names.into_iter().find(|it| !root.join(it).exists()).expect("numbers do not run out");
    let folders = ["puzzles", "fixtures"].map(|folder| (folder, root.join(folder).join(name)));
    let folders: Vec<_> = folders.into_iter().filter(|(_, path)| path.is_dir()).collect();
    for (folder, path) in &folders {
        copy_folder(path, &root.join(&aside).join(folder))
            .with_context(|| format!("cannot copy {} to {aside}", path.display()))?;
    }
    for Listing { file, key, .. } in listings(name) {
        let text = read(&root.join(file))?;
        let kept = text.split_inclusive('\n').filter(|line| !line.starts_with(&key));
        fs::write(root.join(file), kept.collect::<String>())?;
    }
    folders.iter().try_for_each(|(_, path)| fs::remove_dir_all(path))?;
    update_lock(workspace)?;
    println!("Removed `{name}`.");
    if !folders.is_empty() {
        println!("Its files are in {aside} until the next `cargo clean`.");
    }
    Ok(())
}

/// Cargo cannot read a workspace in which a dependency is missing.
fn check_unused(root: &Path, name: &str) -> Result<()> {
    for folder in ["crates", "puzzles"] {
        for package in fs::read_dir(root.join(folder))? {
            let manifest = package?.path().join("Cargo.toml");
            let is_use = |line: &str| line.starts_with(&format!("outwit-{name} = {{ path"));
            if !manifest.ends_with(CATALOG)
                && read(&manifest).is_ok_and(|it| it.lines().any(is_use))
            {
                bail!("{} depends on `{name}`; take that out first", manifest.display());
            }
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &copy),
            false => fs::copy(entry.path(), copy).map(drop),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_sort_as_rustfmt_sorts_them() {
        let sorted =
            ["use a as _;", "use a_b as _;", "use a2 as _;", "use a10 as _;", "use ab as _;"];
        assert!(sorted.is_sorted_by_key(|line| sort_key(line)));
    }
}
