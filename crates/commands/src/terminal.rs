//! What the user sees besides answers: errors, logs, colour and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use annotate_snippets::Renderer;
use indicatif::{ProgressBar, ProgressStyle};
use outwit_query::{Error, JSON_VERSION, Result, Status, stopped_json};
use outwit_registry::{Job, Known, Stop};
use outwit_runner::OPTION_PREFIX;
use outwit_system::Interrupt;
use serde_json::{Value, json};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

static HAS_SAID: AtomicBool = AtomicBool::new(false);

pub(crate) fn exit_code(status: Status) -> u8 {
    match status {
        Status::Answered => 0,
        Status::Refuted => 1,
        Status::BadInput => 2,
        Status::OverBudget => 3,
        Status::Interrupted => 130,
    }
}

/// Prints a line of the result.
pub(crate) fn say(text: impl AsRef<str>) -> Result<()> {
    HAS_SAID.store(true, Relaxed);
    Ok(outwit_registry::host::print(text.as_ref())?)
}

/// Prints a line that is not part of the result.
pub(crate) fn remark(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", text.as_ref());
}

pub(crate) fn print_error(error: &Error) {
    if *error.stop() != Stop::Closed {
        let renderer =
            if has_colour(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
        remark(error.clone().with_option_prefix(OPTION_PREFIX).render(&renderer));
    }
}

/// An error on one line.
pub(crate) fn brief(error: &Error) -> String {
    error.clone().with_option_prefix(OPTION_PREFIX).brief()
}

pub(crate) fn error_json(error: &Error) -> Value {
    let mut object = match error.stop() {
        Stop::Budget(limit) => stopped_json(limit, &Known::default()),
        _ => json!({"version": JSON_VERSION}),
    };
    object["error"] = brief(error).into();
    object
}

/// Reports the error that ends a command. With `--json` it stands in for a missing answer.
pub(crate) fn fail(error: &Error, json: bool) {
    print_error(error);
    if json && !HAS_SAID.load(Relaxed) {
        let _ = say(error_json(error).to_string());
    }
}

fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Strong = 1,
    Bad = 31,
    Good = 32,
}

/// The text in colour, if stdout takes it.
pub(crate) fn paint(tone: Tone, text: &str) -> String {
    if has_colour(&io::stdout()) {
        format!("\x1b[{}m{text}\x1b[0m", tone as u8)
    } else {
        text.into()
    }
}

pub(crate) fn start_logging(verbose: u8) {
    let level = if verbose > 1 { LevelFilter::TRACE } else { LevelFilter::DEBUG };
    let from_flag = (verbose > 0).then(|| Targets::new().with_default(level));
    let from_env = || {
        let parsed = std::env::var("RUST_LOG").ok()?.parse::<Targets>();
        parsed.inspect_err(|error| remark(format!("warning: RUST_LOG is ignored: {error}"))).ok()
    };
    if let Some(filter) = from_flag.or_else(from_env) {
        let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
        let lines = lines.with_timer(tracing_subscriber::fmt::time::uptime());
        let logger = tracing_subscriber::registry().with(lines.with_span_events(FmtSpan::CLOSE));
        let _ = logger.with(filter).try_init();
    }
}

/// Ctrl-C halts every job, which then reports what it knows. Whatever is not a job, such as a wait
/// for input, is ended a moment later.
pub(crate) fn catch_interrupts(interrupt: Interrupt) {
    const TIME_TO_REPORT: Duration = Duration::from_millis(900);
    let was_ignored = ignore_hang_up();
    let _ = ctrlc::set_handler(move || {
        interrupt.raise();
        std::thread::sleep(TIME_TO_REPORT);
        outwit_system::kill_programs();
        std::process::exit(exit_code(Status::Interrupted).into());
    });
    // Under `nohup`, which the handler has just undone.
    if was_ignored {
        ignore_hang_up();
    }
}

/// Returns whether a hang-up was being ignored already.
#[allow(unsafe_code)]
fn ignore_hang_up() -> bool {
    #[cfg(unix)]
    // SAFETY: to ignore a signal runs no code of ours.
    return unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    #[cfg(not(unix))]
    false
}

/// A watcher that draws a job's progress on a terminal, once it has run for a second.
pub(crate) fn progress(job: Job) -> Box<dyn FnMut(Duration)> {
    const QUIET_START: Duration = Duration::from_secs(1);
    const COUNTED: &str = "{spinner} {elapsed:>3} {msg} [{wide_bar}] {percent:>3}%";
    const OPEN: &str = "{spinner} {elapsed:>3} {msg} {human_pos}";
    let mut bar: Option<ProgressBar> = None;
    let is_watched = io::stderr().is_terminal();
    Box::new(move |elapsed| {
        if !is_watched || elapsed < QUIET_START {
            return;
        }
        let bar = bar.get_or_insert_with(|| ProgressBar::no_length().with_elapsed(elapsed));
        let progress = job.progress();
        let template = if progress.total.is_some() { COUNTED } else { OPEN };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(0));
            state.set_pos(progress.done);
        });
        bar.set_message(progress.phase);
    })
}
