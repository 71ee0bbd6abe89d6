//! A digest of the source that a puzzle is compiled from. Unlike a digest of the program, it is the
//! same on every machine, so a checkpoint or a shard can tell edited rules from rebuilt ones.
//!
//! This crate is internal to Outwit and may change in any release.

use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use proc_macro::{Literal, TokenStream, TokenTree};
use twox_hash::XxHash64;

/// The digest of the package that is being compiled, as a `u64`.
#[proc_macro]
pub fn source_digest(_: TokenStream) -> TokenStream {
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    TokenTree::from(Literal::u64_suffixed(digest_of_package(&package))).into()
}

/// Of its Rust files and the files that they include, whatever their names and line endings.
fn digest_of_package(package: &Path) -> u64 {
    let mut digests = Vec::new();
    // The package's own folder may hold its one file, but also much that is no part of it.
    let mut files = listed(package).filter(|path| path.is_file()).collect::<Vec<_>>();
    files.extend(["src", "examples"].map(|folder| package.join(folder)));
    while let Some(path) = files.pop() {
        files.extend(listed(&path));
        if path.extension().is_some_and(|it| it == "rs")
            && let Ok(source) = fs::read_to_string(&path)
        {
            let data = included(&source)
                .filter_map(|name| fs::read(path.with_file_name("").join(name)).ok());
            digests.extend(data.map(|bytes| digest(&bytes)).chain([digest(source.as_bytes())]));
        }
    }
    digests.sort_unstable();
    XxHash64::oneshot(0, &digests.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}

/// What a folder holds, but for the hidden files that editors leave.
fn listed(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.')).map(|it| it.path())
}

/// The paths in `include_str!("…")` and the like.
fn included(source: &str) -> impl Iterator<Item = &str> {
    let openings = ["include_str!(", "include_bytes!(", "include!(", "#[path ="].into_iter();
    let arguments = openings.flat_map(|opening| source.split(opening).skip(1));
    arguments.filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next())
}

fn digest(bytes: &[u8]) -> u64 {
    let mut digest = XxHash64::default();
    for line in bytes.split(|&byte| byte == b'\n') {
        digest.write(line.strip_suffix(b"\r").unwrap_or(line));
        digest.write(b"\n");
    }
    digest.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(changes: &[(&str, &str)]) -> u64 {
        let package = tempfile::tempdir().unwrap();
        let usual = [
            ("src/lib.rs", "mod rules;\nconst WORDS: &str = include_str!(\"../words.txt\");\n"),
            ("src/rules/mod.rs", "const MOST: u8 = 3;\n"),
            ("words.txt", "crane\n"),
        ];
        for (name, text) in usual.iter().chain(changes) {
            let path = package.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        digest_of_package(package.path())
    }

    #[test]
    fn it_changes_with_a_module_or_with_included_data() {
        assert_ne!(of(&[]), of(&[("src/rules/mod.rs", "const MOST: u8 = 4;\n")]));
        assert_ne!(of(&[]), of(&[("words.txt", "slate\n")]));
    }

    #[test]
    fn it_is_the_same_in_another_checkout() {
        let litter = [("words.txt", "crane\r\n"), ("src/.#lib.rs", "x"), ("target/out.rs", "x")];
        assert_eq!(of(&[]), of(&litter));
    }
}
