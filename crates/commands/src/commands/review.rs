//! `review`: shows each proposed snapshot beside its scenario's expectations, and accepts or
//! rejects it.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use outwit_query::{Error, Result, Status};
use outwit_runner::{Checked, SNAPSHOT_DESCRIPTION, Snapshot, SnapshotPolicy, Suite, change, diff};

use super::scenarios::painted;
use crate::session::Session;
use crate::terminal::{Tone, paint, print_error, say};

#[derive(Args)]
pub(crate) struct ReviewArgs {
    /// Scenario files, and folders of them
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// Review only the files whose path holds this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Accept without asking each one whose scenario meets its `expect`
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject them all without asking
    #[arg(long)]
    reject: bool,
    /// Delete without asking our snapshots that have no scenario
    #[arg(long)]
    delete_orphans: bool,
}

struct Review<'a> {
    args: &'a ReviewArgs,
    reviewed: usize,
    waiting: usize,
    has_quit: bool,
}

pub(super) fn review(args: &ReviewArgs, session: &Session) -> Result<Status> {
    if session.json {
        return Err(Error::input("`review` has no JSON").help("`run --json` names each change"));
    }
    let mut suite = Suite::find(&args.paths)?;
    args.filter.iter().for_each(|text| suite.filter(text));
    if let Some(path) = suite.scenarios.iter().find(|path| !path.exists()) {
        return Err(Error::input(format!("there is no file {}", path.display())));
    }
    suite.scenarios.retain(|path| Snapshot::proposal_of(path).exists());
    let mut review = Review { args, reviewed: 0, waiting: 0, has_quit: false };
    if args.reject {
        suite.scenarios.iter().try_for_each(|path| review.reject(path))?;
    } else {
        // A proposal may be older than the rules, and says nothing of `expect`.
        let policy = SnapshotPolicy::Required;
        suite.run(&session.registry, &session.quiet(), policy, |it| review.proposal(&it))?;
    }
    let is_held_back = args.accept && review.waiting > 0;
    suite.orphans.iter().chain(&suite.stray_proposals).try_for_each(|it| review.orphan(it))?;
    say(format!("{} reviewed, {} waiting", review.reviewed, review.waiting))?;
    Ok(if is_held_back { Status::Refuted } else { Status::Answered })
}

impl Review<'_> {
    fn proposal(&mut self, checked: &Checked) -> Result<()> {
        let path = &checked.path;
        let (scenario, report) = match &checked.answered {
            _ if self.has_quit => return self.skip(),
            Ok((_, report)) if report.is_stopped() => {
                return self.hold_back(path, &[report.sentence()]);
            }
            Ok(answered) => answered,
            Err(error) => {
                print_error(error);
                return self.hold_back(path, &["its scenario does not run".into()]);
            }
        };
        let new = scenario.snapshot(report);
        let (old, shown) = match &checked.snapshot {
            Snapshot::Agrees => {
                return say(format!("{} agrees with its snapshot again", path.display()));
            }
            _ if self.args.accept && checked.differences.is_empty() => return self.accept(path),
            _ if self.args.accept => return self.hold_back(path, &checked.differences),
            Snapshot::Missing => ("", format!("This snapshot is new.\n\n{new}")),
            Snapshot::Differs(old) => (&**old, painted(change(old, &new, report.sides()), "")),
        };
        say(format!("\n=== {}\n{shown}", path.with_extension("snap").display()))?;
        for difference in &checked.differences {
            say(format!("{} {difference}", paint(Tone::Bad, "Its `expect` is broken:")))?;
        }
        if !checked.differences.is_empty() {
            say(format!("Accepted or not, {} fails until that is mended.", path.display()))?;
        }
        loop {
            match &*self.ask("[a]ccept, [r]eject, [s]kip, the whole [d]iff, or [q]uit?")? {
                "a" | "accept" | "y" => return self.accept(path),
                "r" | "reject" | "n" => return self.reject(path),
                "s" | "skip" | "q" | "quit" => return self.skip(),
                "d" | "diff" => say(painted(diff(old, &new), ""))?,
                _ => {}
            }
        }
    }

    fn orphan(&mut self, path: &Path) -> Result<()> {
        let (name, args) = (path.display(), self.args);
        // Other tests may keep `insta` snapshots in the same folder.
        let is_ours = fs::read_to_string(path).is_ok_and(|it| it.contains(SNAPSHOT_DESCRIPTION));
        if !(args.delete_orphans && is_ours) {
            if args.accept || args.reject || args.delete_orphans {
                let advice = if is_ours { "; `--delete-orphans` deletes it" } else { "" };
                say(format!("{name} has no scenario{advice}"))?;
                return self.skip();
            }
            let answer =
                self.ask(&format!("{name} has no scenario. [d]elete, [s]kip or [q]uit?"))?;
            if !["d", "delete", "y"].contains(&&*answer) {
                return self.skip();
            }
        }
        self.settle("deleted", path, fs::remove_file(path))
    }

    fn accept(&mut self, scenario: &Path) -> Result<()> {
        let accepted = scenario.with_extension("snap");
        self.settle("accepted", &accepted, fs::rename(Snapshot::proposal_of(scenario), &accepted))
    }

    fn reject(&mut self, scenario: &Path) -> Result<()> {
        let deleted = fs::remove_file(Snapshot::proposal_of(scenario));
        self.settle("rejected", &scenario.with_extension("snap"), deleted)
    }

    fn settle(&mut self, deed: &str, path: &Path, done: io::Result<()>) -> Result<()> {
        let name = path.display();
        done.map_err(|error| Error::input(format!("{name} cannot be {deed}: {error}")))?;
        self.reviewed += 1;
        say(format!("{deed} {name}"))
    }

    fn hold_back(&mut self, scenario: &Path, reasons: &[String]) -> Result<()> {
        let (mark, snapshot) = (paint(Tone::Bad, "held back"), scenario.with_extension("snap"));
        say(format!("{mark} {}: {}", snapshot.display(), reasons.join("; ")))?;
        self.skip()
    }

    fn skip(&mut self) -> Result<()> {
        self.waiting += 1;
        Ok(())
    }

    /// The answer in lower case. At the end of the input it is `q`, and so is every later one.
    fn ask(&mut self, question: &str) -> Result<String> {
        if self.has_quit {
            return Ok("q".into());
        }
        let mut stdout = io::stdout();
        let _ = write!(stdout, "{question} ").and_then(|()| stdout.flush());
        let line = io::stdin().lines().next().and_then(|line| line.ok());
        if line.is_none() || !io::stdin().is_terminal() {
            say("")?;
        }
        let answer = line.map_or("q".into(), |line| line.trim().to_lowercase());
        self.has_quit = ["q", "quit"].contains(&&*answer);
        Ok(answer)
    }
}
