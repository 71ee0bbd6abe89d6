//! Outwit as it is used from outside: packaged, installed, and depended on by other crates.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::workspace::{Workspace, succeed};

const PACKAGE: &str = "package --workspace --locked --no-verify --exclude xtask \
                       --exclude outwit-bench --exclude outwit-fixtures --exclude fox \
                       --exclude outwit-workbench";

/// Commands for the installed binary, each with something that it must print.
const TRIALS: [(&[&str], &str); 5] = [
    (&["solve", "barman", "sight=Blind"], "15 rounds"),
    (&["solve", "calculator"], "6 presses"),
    (&["solve", "pebbles", "stay=One"], "can be solved"),
    (&["solve", "spinpossible", "board=-3 6 2 / 4 5 1 / 7 8 9"], "3 spins"),
    (&["run", "mine.ron"], "1 passed"),
];

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    let (checkout, elsewhere) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let copy = workspace.copy_to(checkout.path())?;
    for words in ["init --quiet", "add --all", "commit --quiet --no-gpg-sign --message copy"] {
        let author = ["-c", "user.name=xtask", "-c", "user.email=xtask@localhost"];
        succeed(Command::new("git").current_dir(&copy.root).args(author).args(words.split(' ')))?;
    }
    succeed(&mut copy.cargo(PACKAGE))?;
    let url = format!("file://{}", copy.root.display());
    succeed(
        copy.cargo("install outwit --locked --git").arg(&url).arg("--root").arg(elsewhere.path()),
    )?;
    check_outside_crate(&copy, &url, elsewhere.path())?;
    checkout.close()?;

    let scenario = r#"(puzzle: "barman", ask: Solve, expect: (length: 4))"#;
    fs::write(elsewhere.path().join("mine.ron"), scenario)?;
    let outwit = || {
        let mut command = Command::new(elsewhere.path().join("bin/outwit"));
        command.current_dir(elsewhere.path());
        command
    };
    for (args, expected) in TRIALS {
        expect_output(outwit().args(args), expected)?;
    }
    let mut server = outwit().args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn()?;
    let page = fetch_front_page(server.stdout.take().context("stdout is piped")?);
    server.kill().and_then(|()| server.wait())?;
    ensure!(page?.contains("spinpossible"), "the served page lists no puzzles");
    println!("The crates can be packaged, and the installed binary works outside the checkout.");
    Ok(())
}

/// Builds and runs a program that was written against release 0.1, and uses each documented item.
pub(crate) fn check_released(workspace: &Workspace) -> Result<()> {
    let root = workspace.root.join("xtask/released");
    fs::copy(workspace.root.join("Cargo.lock"), root.join("Cargo.lock"))?;
    let released = Workspace { root, target: workspace.target.clone() };
    expect_output(&mut released.cargo("run --release -- solve take"), "wins in 5 moves")?;
    let conform = |name| succeed(released.cargo("run --release -- conform").arg(name));
    ["guess", "ring", "take"].into_iter().try_for_each(conform)
}

fn expect_output(command: &mut Command, expected: &str) -> Result<()> {
    let output = command.stderr(Stdio::inherit()).output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    ensure!(
        output.status.success() && printed.contains(expected),
        "{command:?} printed: {printed}"
    );
    Ok(())
}

/// Builds the example in a folder of its own, against the repository at `url`.
fn check_outside_crate(copy: &Workspace, url: &str, elsewhere: &Path) -> Result<()> {
    let (example, root) = (copy.root.join("docs/examples/fox"), elsewhere.join("fox"));
    fs::create_dir_all(root.join("src"))?;
    fs::copy(example.join("src/main.rs"), root.join("src/main.rs"))?;
    fs::copy(copy.root.join("Cargo.lock"), root.join("Cargo.lock"))?;
    let mut manifest = fs::read_to_string(example.join("Cargo.toml"))?;
    for folder in ["cli", "registry", "wasm"] {
        manifest = manifest
            .replace(&format!(r#"path = "../../../crates/{folder}""#), &format!("git = {url:?}"));
    }
    fs::write(root.join("Cargo.toml"), manifest)?;
    let outside = Workspace { root, target: copy.target.clone() };
    expect_output(&mut outside.cargo("run --release -- solve fox"), "6 days")
}

fn fetch_front_page(announcement: impl Read) -> Result<String> {
    let line = BufReader::new(announcement).lines().next().context("the server said nothing")??;
    let address =
        line.split("http://").nth(1).context("the server named no address")?.trim_end_matches('/');
    let mut stream = TcpStream::connect(address)?;
    write!(stream, "GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
    Ok(std::io::read_to_string(stream)?)
}
