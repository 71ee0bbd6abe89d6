//! What the user sees besides answers: errors, logs, colour and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use outwit_registry::{Job, Stop};
use outwit_runner::{Error, Result, Status};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

/// Prints a line of the result.
pub(crate) fn say(text: impl AsRef<str>) -> Result<()> {
    Ok(outwit_registry::host::print(text.as_ref())?)
}

/// Prints a line that is not part of the result.
pub(crate) fn remark(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", text.as_ref());
}

pub(crate) fn print_error(error: &Error) {
    if *error.stop() != Stop::Closed {
        remark(error.render(has_colour(&io::stderr())));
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
pub(crate) fn catch_interrupts() {
    const TIME_TO_REPORT: Duration = Duration::from_millis(900);
    let _ = ctrlc::set_handler(|| {
        outwit_system::cancel_all();
        std::thread::sleep(TIME_TO_REPORT);
        outwit_system::kill_programs();
        std::process::exit(Status::Interrupted.code().into());
    });
}

/// A watcher that draws a job's progress on a terminal, once it has run for a second.
pub(crate) fn progress(job: Job) -> impl FnMut(Duration) {
    const QUIET_START: Duration = Duration::from_secs(1);
    const COUNTED: &str = "{spinner} {elapsed:>3} {msg} [{wide_bar}] {percent:>3}%";
    const OPEN: &str = "{spinner} {elapsed:>3} {msg} {human_pos}";
    let mut bar: Option<ProgressBar> = None;
    let is_watched = io::stderr().is_terminal();
    move |elapsed| {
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
    }
}
