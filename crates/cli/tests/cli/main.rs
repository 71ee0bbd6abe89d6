//! The real binary, used as people use it.

mod as_brought;
mod bad_input;
mod barman_tools;
mod budgets;
mod chance;
mod class;
mod contract;
mod deductions;
mod explain;
mod files;
mod frozen;
mod fuzz;
mod lists;
mod long_runs;
#[cfg(unix)]
mod manual;
mod outputs;
mod play;
#[cfg(unix)]
mod programs;
mod proofs;
mod random_games;
mod review;
mod round_trips;
mod run_time;
mod scenarios;
mod self_checks;
mod serve;
mod solutions;
mod strategies;
mod sweeps;
mod trees;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const OUTWIT: &str = env!("CARGO_BIN_EXE_outwit");

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What a command did.
#[derive(Debug)]
struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Output {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// The words are on stdout or on stderr.
    #[track_caller]
    fn says(self, words: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(words), "expected {words:?} in:\n{all}");
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The JSON answer has these fields, among others.
    #[track_caller]
    fn has(self, fields: Value) -> Self {
        let answer = self.json();
        for (name, value) in fields.as_object().unwrap() {
            assert!(
                answer.get(name).is_some_and(|it| holds(it, value)),
                "`{name}` is not {value} in {answer}"
            );
        }
        self
    }
}

/// Whether they are equal, but for fields that an object has gained.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().all(|(name, value)| found.get(name).is_some_and(|it| holds(it, value)))
        }
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len()
                && found.iter().zip(expected).all(|(it, value)| holds(it, value))
        }
        _ => found == expected,
    }
}

fn registry() -> outwit_registry::host::Registry {
    use outwit_catalog as _;
    outwit_registry::host::Registry::linked().unwrap()
}

/// A folder to work in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `outwit` with arguments quoted as for a shell.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(OUTWIT);
        command.args(shlex::split(args).unwrap()).current_dir(&self.0).env_remove("RUST_LOG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Output {
        self.feed(args, "")
    }

    fn feed(&self, args: &str, input: &str) -> Output {
        let mut child = self.command(args).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        finish(child)
    }
}

fn finish(child: std::process::Child) -> Output {
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
    assert!(!stderr.contains("panicked"), "{stderr}");
    Output { code: output.status.code().unwrap_or(-1), stdout, stderr }
}

fn outwit(args: &str) -> Output {
    Desk::new().run(args)
}

/// Waits for something that will surely happen, however slow the machine.
#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let has_happened = (0..12_000).any(|_| {
        is_so() || {
            std::thread::sleep(std::time::Duration::from_millis(5));
            false
        }
    });
    assert!(has_happened, "it never happened");
}
