//! `run`: a line for each scenario, the details of each failure, and last what to do about each.

use std::path::Path;
use std::time::Instant;

use itertools::Itertools;
use outwit_page::{REPORT_INDEX, Tested, is_report_page};
use outwit_query::{Error, Result, Status, abridged};
use outwit_runner::{Checked, Folder, Line, Snapshot, SnapshotPolicy, Suite, change, unused_parts};

use crate::args::commands::RunArgs;
use crate::session::Session;
use crate::suggest;
use crate::terminal::{Tone, brief, error_json, paint, print_error, remark, say};

const INDENT: &str = "     ";

/// Something that is not as it should be.
struct Failure {
    /// Which file, and why.
    reason: String,
    next: String,
}

pub(super) fn run(args: &RunArgs, session: &Session) -> Result<Status> {
    let began = Instant::now();
    let mut suite = Suite::find(&args.paths)?;
    let mut unused =
        if args.cover { unused_parts(&session.registry, &suite.scenarios) } else { Vec::new() };
    if let Some(text) = &args.filter {
        suite.filter(text);
        unused.retain(|gap| gap.ends_with(text.trim_end_matches('/')));
    }
    let orphans = suite.orphans.iter().filter(|_| args.snapshots).map(|path| orphan(path));
    let unused = unused.into_iter().map(|reason| Failure {
        reason,
        next: format!("write the scenario, then {}", suggest::run(&args.paths[0])),
    });
    let gaps = unused.chain(orphans).collect_vec();
    if suite.scenarios.is_empty() && gaps.is_empty() {
        let filter = args.filter.as_ref().map(|text| format!(" whose path holds `{text}`"));
        return Err(Error::input(format!("there is no scenario{}", filter.unwrap_or_default())));
    }
    let policy = if args.snapshots { SnapshotPolicy::Required } else { SnapshotPolicy::Optional };
    let is_alone = args.paths == suite.scenarios && args.paths.len() == 1;
    let mut results = Vec::new();
    suite.run(&session.registry, &session.quiet(), policy, |checked| {
        if !args.quiet || checked.status() != Status::Answered {
            if session.json { print_json(&checked) } else { print_text(&checked, is_alone) }?;
        }
        results.push(checked);
        Ok(())
    })?;
    let tell = |line: String| {
        if !session.json {
            return say(line);
        }
        remark(line);
        Ok(())
    };
    let failures = results.iter().filter_map(failure).collect_vec();
    let (passed, failed) = (results.len() - failures.len(), failures.len() + gaps.len());
    let (gap, time) = (if args.quiet && failures.is_empty() { "" } else { "\n" }, began.elapsed());
    tell(format!("{gap}{passed} passed, {failed} failed in {:.1} s", time.as_secs_f64()))?;
    for Failure { reason, next } in failures.iter().chain(&gaps) {
        tell(format!("{} {reason}\n{INDENT}next: {next}", paint(Tone::Bad, "FAIL")))?;
    }
    let proposed = results.iter().filter(|it| it.snapshot != Snapshot::Agrees).collect_vec();
    if let [first, _, ..] = proposed[..] {
        let holds_all = |folder: &&Path| proposed.iter().all(|it| it.path.starts_with(folder));
        let folder = first.path.ancestors().find(holds_all).filter(|it| *it != "");
        let command = suggest::review(folder.unwrap_or(Path::new(".")));
        tell(format!("To review all {} snapshots: {command}", proposed.len()))?;
    }
    if let Some(folder) = &args.html {
        let gaps = gaps.iter().map(|gap| gap.reason.clone()).collect_vec();
        let files = outwit_page::report(&results.iter().map(tested).collect_vec(), &gaps);
        Folder::new(folder, session.force).write(&files, is_report_page)?;
        tell(format!("The report is {}", folder.join(REPORT_INDEX).display()))?;
    }
    let statuses = results.iter().map(Checked::status).chain(gaps.iter().map(|_| Status::Refuted));
    Ok(statuses.max().unwrap_or_default())
}

fn orphan(path: &Path) -> Failure {
    let next = suggest::review(path.parent().unwrap_or(path));
    Failure { reason: format!("{} has no scenario", path.display()), next }
}

fn failure(checked: &Checked) -> Option<Failure> {
    let again = |first: &str| format!("{first}, then {}", suggest::run(&checked.path));
    let (why, next) = match (&checked.answered, &checked.snapshot) {
        (Err(error), _) => (brief(error), again("mend that")),
        (Ok((_, report)), _) if report.is_stopped() => {
            (report.sentence(), again("ask a smaller question or allow more"))
        }
        _ if !checked.differences.is_empty() => (
            checked.differences.iter().map(|it| abridged(it)).join("; "),
            again("mend the rules or the `expect`"),
        ),
        (_, Snapshot::Agrees) => return None,
        (_, Snapshot::Missing) => ("it has no snapshot".into(), suggest::review(&checked.path)),
        (_, Snapshot::Differs(_)) => {
            ("its snapshot differs".into(), suggest::review(&checked.path))
        }
    };
    Some(Failure { reason: format!("{}: {why}", checked.path.display()), next })
}

fn tested(checked: &Checked) -> Tested<'_> {
    let answered = checked.answered.as_ref();
    let change = match (&checked.snapshot, answered) {
        (Snapshot::Differs(accepted), Ok((scenario, report))) => {
            Some((&**accepted, scenario.snapshot(report)))
        }
        _ => None,
    };
    Tested {
        path: &checked.path,
        about: answered.ok().and_then(|(scenario, _)| scenario.about.as_deref()),
        answer: answered.map(|(_, report)| report),
        passed: checked.status() == Status::Answered,
        problems: checked.problems(),
        change,
    }
}

fn print_json(checked: &Checked) -> Result<()> {
    let mut object = match &checked.answered {
        Ok((_, report)) => report.json(),
        Err(error) => {
            print_error(error);
            error_json(error)
        }
    };
    suggest::mend_replay(&mut object);
    object["scenario"] = checked.path.display().to_string().into();
    object["passed"] = (checked.status() == Status::Answered).into();
    object["differences"] = checked.problems().into();
    say(object.to_string())
}

fn print_text(checked: &Checked, whole_answer: bool) -> Result<()> {
    const LONGEST_SENTENCE: usize = 100;
    let mark = match checked.status() {
        Status::Answered => paint(Tone::Good, "ok  "),
        _ if checked.snapshot == Snapshot::Missing && checked.differences.is_empty() => {
            paint(Tone::Bad, "NEW ")
        }
        _ => paint(Tone::Bad, "FAIL"),
    };
    let line = format!("{mark} {:>5.2} s  {}", checked.time.as_secs_f64(), checked.path.display());
    let (scenario, report) = match &checked.answered {
        Ok(answered) => answered,
        Err(error) => return say(line).map(|()| print_error(error)),
    };
    let sentence = report.sentence();
    match sentence.char_indices().nth(LONGEST_SENTENCE) {
        _ if whole_answer => {
            // A snapshot's commands name no file.
            let text = scenario.snapshot(report);
            let replay = report.replay().map(|bare| text.replace(bare, &suggest::stored(bare)));
            say(format!("{}\n\n{line}", replay.unwrap_or(text)))?
        }
        Some((end, _)) => say(format!("{line}: {}…", &sentence[..end]))?,
        None => say(format!("{line}: {sentence}"))?,
    }
    checked.problems().iter().try_for_each(|problem| say(format!("{INDENT}{problem}")))?;
    match &checked.snapshot {
        Snapshot::Differs(accepted) => {
            say(painted(change(accepted, &scenario.snapshot(report), report.sides()), INDENT))
        }
        _ => Ok(()),
    }
}

pub(super) fn painted(lines: Vec<Line>, indent: &str) -> String {
    let painted = lines.into_iter().map(|line| match line {
        Line::Old(text) => paint(Tone::Bad, &format!("-{text}")),
        Line::New(text) => paint(Tone::Good, &format!("+{text}")),
        Line::Plain(text) => text,
    });
    painted.map(|line| format!("{indent}{line}")).join("\n")
}
