//! `site`: builds a crate's puzzles for WebAssembly, and writes the page around them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use outwit_page::{Cover, ENGINE_FILE};
use outwit_query::{Error, Result, Setup, Status, Text};
use outwit_runner::{Folder, Output};
use serde_json::Value;

use crate::args::page::SiteArgs;
use crate::session::Session;
use crate::terminal::say;

const TARGET: &str = "wasm32-unknown-unknown";
/// A small download matters more than the last of the speed. Without LTO the linker leaves out each
/// puzzle's registration, which nothing refers to.
const PROFILE: [&str; 5] =
    ["opt-level='s'", "lto='fat'", "codegen-units=1", "strip=true", "incremental=false"];
/// These have no hot loops, and are made as small as can be.
const COLD: [&str; 8] = ["input", "model", "page", "pattern", "proof", "query", "runner", "wasm"];
/// Searches recurse, and the linker's own stack is 1 MiB.
const STACK: &str = "-Clink-arg=-zstack-size=8388608";

pub(super) fn site(args: &SiteArgs, session: &Session) -> Result<Status> {
    let named = |name| Ok(Setup::new(&session.registry, Text::argument(name), Vec::new())?.entry);
    let entries: Vec<_> = match args.puzzles.is_empty() {
        true => session.registry.entries().cloned().collect(),
        false => args.puzzles.iter().map(named).collect::<Result<_>>()?,
    };
    let mut cards = Vec::new();
    for entry in entries.iter().unique_by(|entry| entry.name) {
        let (registry, own) = (session.registry.clone(), entry.clone());
        cards.push((&**entry, session.run(move |job| Cover::of(&registry, &own, job))?));
    }
    if args.single && cards.len() != 1 {
        return Err(Error::input("`--single` takes one puzzle").help("name it after the folder"));
    }
    let (path, force) = (&args.folder, session.force);
    if args.single {
        let file = path.join(format!("{}.html", cards[0].0.name));
        Output::Page.check(&file, force)?;
        let page = outwit_page::single_file(&cards[0], &build(args)?);
        std::fs::create_dir_all(path)
            .map_err(|error| Error::input(format!("cannot make {}: {error}", path.display())))?;
        Output::Page.write(&file, &page, force)?;
        say(format!("Wrote {}, which opens from disk.", file.display()))?;
    } else {
        let pages = outwit_page::site(&cards).into_iter();
        let mut files = pages.map(|(name, text)| (name, text.into_bytes())).collect_vec();
        let folder = Folder::new(path, force);
        // Before the build, which takes minutes.
        folder.check(&files)?;
        files.insert(0, (ENGINE_FILE.into(), build(args)?));
        folder.write(&files, |_| false)?;
        say(format!("Wrote the site to {}. Any static host can serve it.", path.display()))?;
    }
    Ok(Status::Answered)
}

/// One of the toolchain's programs, in the crate's folder.
fn tool(args: &SiteArgs, name: &str) -> Result<Command> {
    let mut command = Command::new(name);
    if let Some(folder) = &args.toolchain {
        let cannot = |why| Error::input(format!("cannot use {}: {why}", folder.display()));
        let folder = folder.canonicalize().map_err(|error| cannot(error.to_string()))?;
        let rest = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&rest)));
        command.env("PATH", path.map_err(|error| cannot(error.to_string()))?);
    }
    command.current_dir(&args.source).stderr(Stdio::inherit());
    Ok(command)
}

/// What a command prints, if it succeeds.
fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn ensure_target(args: &SiteArgs) -> Result<()> {
    let libraries =
        output(tool(args, "rustc")?.args(["--print=target-libdir", "--target", TARGET]));
    let libraries = libraries
        .ok_or_else(|| Error::input("a site is built with Rust, and `rustc` does not run"))?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(());
    }
    let can_add = args.toolchain.is_none();
    if can_add && output(tool(args, "rustup")?.args(["target", "add", TARGET])).is_some() {
        return Ok(());
    }
    Err(Error::input(format!("Rust's target `{TARGET}` is not installed")).help(format!(
        "run `rustup target add {TARGET}`; or install `rust` and `rust-std-{TARGET}` from \
         conda-forge, and give their `bin` folder with `--toolchain`"
    )))
}

/// The crate's program, as a WebAssembly module.
fn build(args: &SiteArgs) -> Result<Vec<u8>> {
    if !args.source.join("Cargo.toml").is_file() {
        return Err(Error::input(format!("{} holds no crate to build", args.source.display()))
            .help("run this in your puzzle's crate, or `cargo xtask site` in Outwit's checkout"));
    }
    ensure_target(args)?;
    let mut cargo = tool(args, "cargo")?;
    cargo.args(["rustc", "--release", "--target", TARGET]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
    cargo.args(
        COLD.map(|name| format!("--config=profile.release.package.outwit-{name}.opt-level='z'")),
    );
    let messages = output(cargo.args(["--message-format=json-render-diagnostics", "--", STACK]));
    let program = |line: &str| {
        serde_json::from_str::<Value>(line).ok()?["executable"].as_str().map(PathBuf::from)
    };
    let module =
        messages.and_then(|messages| std::fs::read(messages.lines().rev().find_map(program)?).ok());
    let entry = b"outwit_answer";
    module.filter(|module| module.windows(entry.len()).any(|bytes| bytes == entry)).ok_or_else(
        || {
            Error::input("the crate's program does not build as the page's engine")
                .help("for WebAssembly it must call `outwit_wasm::main` in place of `outwit::main`")
        },
    )
}
