//! The files that a user asks for. Unless forced, we replace and delete only what we wrote.
//!
//! A lone file is known by how it begins. A folder lists its files, each with a digest, so that one
//! which has been edited since is known too.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use itertools::Itertools;
use outwit_query::{Error, Result};
use outwit_system::write_atomically;
use twox_hash::XxHash64;

/// In a folder, the list of what we wrote there.
const LIST: &str = ".outwit-files";
const INDEX: &str = "index.html";

/// A sort of file that we write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// An SVG file.
    Picture,
    /// What `check` reads.
    Proof,
    /// An HTML file.
    Page,
}

impl Output {
    /// Refuses a path at which something would be lost.
    pub fn check(self, path: &Path, force: bool) -> Result<()> {
        if force || !holds_something(path) || self.is_at(path) {
            return Ok(());
        }
        let what = match self {
            Self::Picture => "picture",
            Self::Proof => "proof",
            Self::Page => "page",
        };
        Err(refusal(format!("{} exists, and is no {what} that Outwit wrote", path.display())))
    }

    /// Writes the file, if [`check`](Self::check) allows it.
    pub fn write(self, path: &Path, text: &str, force: bool) -> Result<()> {
        self.check(path, force)?;
        Ok(write_atomically(path, |file| file.write_all(text.as_bytes()))?)
    }

    fn is_at(self, path: &Path) -> bool {
        const HEAD_BYTES: u64 = 2048;
        let mut head = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        let head = String::from_utf8_lossy(&head).replace('\r', "");
        match self {
            Self::Picture => {
                head.starts_with(['<'])
                    && !head.starts_with("<!DOCTYPE html")
                    && head.contains("<desc>outwit picture ")
            }
            Self::Proof => head.starts_with("Proof(\n    version: "),
            Self::Page => {
                head.starts_with("<!DOCTYPE html><html") && head.contains(" · Outwit</title>")
            }
        }
    }
}

/// A device, a pipe and an empty file have nothing to lose.
fn holds_something(path: &Path) -> bool {
    let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| path.starts_with(it));
    !is_stream && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn refusal(why: String) -> Error {
    Error::input(why).help_with_option("choose another name, or replace it with", "force")
}

/// A folder of pages and their assets.
pub struct Folder<'a> {
    path: &'a Path,
    /// The name and the digest of each file that we wrote.
    listed: BTreeSet<(String, String)>,
    /// Release 0.1 kept no list. The front page then speaks for the assets.
    has_unlisted_assets: bool,
    force: bool,
}

fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", XxHash64::oneshot(0, bytes))
}

impl<'a> Folder<'a> {
    /// It need not exist yet.
    pub fn new(path: &'a Path, force: bool) -> Self {
        let list = fs::read_to_string(path.join(LIST)).unwrap_or_default();
        let entries = list.lines().filter_map(|line| line.split_once(' '));
        let listed = entries.map(|(digest, name)| (name.into(), digest.into())).collect();
        let has_unlisted_assets = list.is_empty() && Output::Page.is_at(&path.join(INDEX));
        Self { path, listed, has_unlisted_assets, force }
    }

    /// Refuses to go on if writing these files would lose something.
    pub fn check(&self, files: &[(String, impl AsRef<[u8]>)]) -> Result<()> {
        let is_in_the_way = |name: &str, bytes: &[u8]| {
            let path = self.path.join(name);
            holds_something(&path)
                && !self.is_ours(name)
                && !fs::read(path).is_ok_and(|old| old == bytes)
        };
        match files.iter().find(|(name, bytes)| is_in_the_way(name, bytes.as_ref())) {
            Some((name, _)) if !self.force => {
                let why = match self.lists(name) {
                    true => "has been edited since Outwit wrote it",
                    false => "exists, and Outwit did not write it",
                };
                Err(refusal(format!("{} {why}", self.path.join(name).display())))
            }
            _ => Ok(()),
        }
    }

    /// Writes all the files, or none if [`check`](Self::check) refuses. Of our other files, it
    /// deletes those that are `outdated`.
    pub fn write(
        mut self,
        files: &[(String, impl AsRef<[u8]>)],
        outdated: impl Fn(&str) -> bool,
    ) -> Result<()> {
        self.check(files)?;
        let new: BTreeSet<_> =
            files.iter().map(|(name, bytes)| (name.clone(), digest(bytes.as_ref()))).collect();
        let names: BTreeSet<_> = new.iter().map(|(name, _)| name.as_str()).collect();
        // A run that is killed leaves old files and new, so for now both are listed.
        self.listed.extend(new.iter().cloned());
        self.save_list()?;
        files.iter().try_for_each(|(name, bytes)| self.save(name, bytes.as_ref()))?;
        for file in fs::read_dir(self.path).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            if outdated(&name) && !names.contains(name.as_str()) && self.is_ours(&name) {
                fs::remove_file(file.path()).map_err(|error| {
                    Error::input(format!("cannot delete {}: {error}", file.path().display()))
                })?;
            }
        }
        let is_left = |name: &str| !names.contains(name) && self.path.join(name).exists();
        self.listed.retain(|entry| new.contains(entry) || is_left(&entry.0));
        self.save_list()
    }

    fn lists(&self, name: &str) -> bool {
        self.listed.iter().any(|(listed, _)| listed == name)
    }

    fn is_ours(&self, name: &str) -> bool {
        let path = self.path.join(name);
        if self.lists(name) {
            fs::read(path).is_ok_and(|bytes| self.listed.contains(&(name.into(), digest(&bytes))))
        } else if name.ends_with(".html") {
            Output::Page.is_at(&path)
        } else {
            self.has_unlisted_assets
        }
    }

    fn save_list(&self) -> Result<()> {
        let lines = self.listed.iter().map(|(name, digest)| format!("{digest} {name}\n"));
        self.save(LIST, lines.format("").to_string().as_bytes())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let folder = path.parent().unwrap_or(self.path);
        fs::create_dir_all(folder)
            .map_err(|error| Error::input(format!("cannot make {}: {error}", folder.display())))?;
        Ok(write_atomically(&path, |file| file.write_all(bytes))?)
    }
}
