//! Runs work under a budget: one thread works while the caller watches the clock and the memory.

use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use outwit_core::{Job, Limit, Stop};

const POLL: Duration = Duration::from_millis(10);
/// How long halted work may take to return before it is left behind. Freeing a large search can
/// take many seconds, and a puzzle's own loop may never look at the job.
const GRACE: Duration = Duration::from_millis(500);

static CANCELLED: AtomicBool = AtomicBool::new(false);

/// Why supervised work gave no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halted {
    /// It was over its budget, and did not return by itself.
    Abandoned(Stop),
    /// It panicked with this message.
    Panicked(String),
}

/// Halts every supervised job, now and later, as Ctrl-C does.
pub fn cancel_all() {
    CANCELLED.store(true, Relaxed);
}

/// Whether [`cancel_all`] was called.
pub fn is_cancelled() -> bool {
    CANCELLED.load(Relaxed)
}

/// Three quarters of the memory that the machine, or this process's cgroup, had free at first call.
pub fn default_memory() -> u64 {
    static DEFAULT: OnceLock<u64> = OnceLock::new();
    const WHERE_UNKNOWN: u64 = 2 << 30;
    *DEFAULT.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
        let limits = [Some(system.available_memory()), container, own_cgroup_limit()];
        let free = limits.into_iter().flatten().filter(|&bytes| bytes > 0).min();
        free.unwrap_or(WHERE_UNKNOWN) / 4 * 3
    })
}

/// The tightest limit on this process's cgroup or one above it, as Slurm and systemd set them.
/// `sysinfo` reads only the root's, which is a container's.
fn own_cgroup_limit() -> Option<u64> {
    let memberships = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |folder: &std::path::Path| std::fs::read_to_string(folder.join(file)).ok();
        let group = std::path::Path::new(root).join(group);
        group.ancestors().filter_map(read).filter_map(|text| text.trim().parse().ok()).min()
    };
    memberships.lines().filter_map(limit_of).min()
}

fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// Runs `work` on the job's threads, and halts the job when its time or memory is spent.
///
/// A job's memory is what the process has gained since the job began.
pub fn supervise<T: Send + 'static>(
    job: &Job,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Halted> {
    supervise_watched(job, work, |_| ())
}

/// As [`supervise`], calling `watch` with the time spent every few milliseconds.
pub fn supervise_watched<T: Send + 'static>(
    job: &Job,
    work: impl FnOnce() -> T + Send + 'static,
    mut watch: impl FnMut(Duration),
) -> Result<T, Halted> {
    let budget = job.budget();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(budget.threads.unwrap_or(0))
        .stack_size(16 << 20)
        .build()
        .map_err(|error| Stop::bad_input(format!("cannot start the threads: {error}")))
        .map_err(Halted::Abandoned)?;
    let (began, baseline) = (Instant::now(), resident_bytes());
    let (sender, receiver) = mpsc::channel();
    let span = tracing::Span::current();
    pool.spawn(move || {
        let _ = sender.send(span.in_scope(|| panic::catch_unwind(AssertUnwindSafe(work))));
    });
    let mut halted_at = None;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return result.map_err(|payload| Halted::Panicked(message(&*payload))),
            Err(RecvTimeoutError::Disconnected) => return Err(Halted::Panicked(String::new())),
            Err(RecvTimeoutError::Timeout) => watch(began.elapsed()),
        }
        let in_use = resident_bytes().saturating_sub(baseline);
        job.set_memory_in_use(in_use);
        if is_cancelled() {
            job.halt(Limit::Cancelled);
        } else if budget.time.is_some_and(|time| began.elapsed() >= time) {
            job.halt(Limit::Time);
        } else if let Some(bytes) = budget.memory.filter(|&bytes| in_use > bytes) {
            job.halt(Limit::Memory(bytes));
        }
        if let Err(stop) = job.check()
            && halted_at.get_or_insert_with(Instant::now).elapsed() >= GRACE
        {
            return Err(Halted::Abandoned(stop));
        }
    }
}

fn message(payload: &(dyn std::any::Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
}

#[cfg(test)]
mod tests {
    use outwit_core::Budget;

    use super::*;

    #[test]
    fn a_panic_is_a_value() {
        let result = supervise(&Job::default(), || panic!("bad rule {}", 7));
        assert_eq!(result, Err::<(), _>(Halted::Panicked("bad rule 7".into())));
    }

    #[test]
    fn work_that_never_checks_is_left_behind() {
        let mut budget = Budget::default();
        budget.time = Some(Duration::from_millis(1));
        let (_keep_waiting, never) = mpsc::channel::<()>();
        let result = supervise(&Job::new(budget), move || never.recv());
        assert_eq!(result, Err(Halted::Abandoned(Stop::Budget(Limit::Time))));
    }
}
