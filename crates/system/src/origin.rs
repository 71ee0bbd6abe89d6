//! What saved work was made from, besides its question: the rules, their defaults, a program.
//!
//! Each of these is kept as a digest under a name that a message can use. Two origins are compared
//! only on the names that both have, so a record outlasts a release that adds or drops one.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use twox_hash::XxHash64;

/// Digests of the things that an answer depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin(BTreeMap<String, u64>);

impl Origin {
    /// Records a value. `what` completes "… changed".
    pub fn add(&mut self, what: &str, value: &str) {
        let name = what.replace(char::is_control, " ");
        self.0.insert(name, XxHash64::oneshot(0, value.as_bytes()));
    }

    /// Records what some files hold, whatever their names, order and line endings.
    pub fn add_files(&mut self, what: &str, files: &[impl AsRef<Path>]) {
        let mut digests: Vec<_> = files.iter().map(|it| digest_of(it.as_ref()).ok()).collect();
        digests.sort_unstable();
        digests.dedup();
        let words: Vec<_> = digests.iter().flatten().map(u64::to_string).collect();
        self.add(what, &words.join(" "));
    }

    /// Whether nothing is recorded, as in the files of release 0.1.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Something that both record, and that is not the same in both.
    pub fn difference(&self, other: &Self) -> Option<&str> {
        let differs = |(name, digest): &(_, _)| other.0.get(*name).is_some_and(|it| it != *digest);
        self.0.iter().find(differs).map(|(name, _): (&String, _)| name.as_str())
    }

    /// Reads the one line that it is displayed as.
    pub fn parse(line: &str) -> Self {
        let entry = |entry: &str| {
            let (digest, name) = entry.split_once(' ')?;
            Some((name.to_owned(), u64::from_str_radix(digest, 16).ok()?))
        };
        Self(line.split('\t').filter_map(entry).collect())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(name, digest)| write!(f, "{digest:016x} {name}\t"))
    }
}

fn digest_of(path: &Path) -> io::Result<u64> {
    let mut digest = XxHash64::default();
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        let line = line?;
        digest.write(line.strip_suffix(b"\r").unwrap_or(&line));
        digest.write(b"\n");
    }
    Ok(digest.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_both_record_is_compared() {
        let [mut old, mut new] = [Origin::default(), Origin::default()];
        old.add("the\trules", "a");
        new.add("a default", "1");
        assert_eq!(old.difference(&new), None);
        new.add("the\trules", "b");
        assert_eq!(Origin::parse(&old.to_string()).difference(&new), Some("the rules"));
    }

    #[test]
    fn files_count_by_their_text_alone() {
        let folder = tempfile::tempdir().unwrap();
        let of = |name: &str, text: &str| {
            let (path, mut origin) = (folder.path().join(name), Origin::default());
            std::fs::write(&path, text).unwrap();
            origin.add_files("the rules", &[path]);
            origin
        };
        assert_eq!(of("a.py", "x\ny\n"), of("b.py", "x\r\ny"));
        assert_ne!(of("a.py", "x\ny\n"), of("a.py", "xy\n"));
    }
}
