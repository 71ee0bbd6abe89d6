//! Shares the interpreter between a job's thread and Python's own.
//!
//! Taking the interpreter's lock costs about as much as a short call, and 5 ms if another thread is
//! running Python. So a job keeps it from one call to the next, and lets go at the first
//! [`Job::check`] after a [`TURN`]. An engine that is not calling the rules soon does not hold it.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use outwit_registry::{Job, Stop};
use parking_lot::Mutex;
use pyo3::ffi;
use pyo3::prelude::*;

/// Longer than the 5 ms that a waiting thread lets pass before it asks for the lock.
const TURN: Duration = Duration::from_millis(20);
/// How long a halted job has to say what it knows, before its rules are interrupted.
const RESPITE: Duration = Duration::from_millis(120);
/// Rules that have swallowed so many interruptions would swallow them all.
const MOST_INTERRUPTIONS: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Tenure {
    /// The lock is taken for each call.
    EachCall,
    /// The next call takes the lock and keeps it.
    Released,
    /// The lock is held, and no Python is running on this thread.
    Kept,
    /// The lock was kept, and Python is running, which may let go of it.
    InUse,
}

thread_local! {
    static TENURE: Cell<Tenure> = const { Cell::new(Tenure::EachCall) };
    static TAKEN: Cell<Option<(ffi::PyGILState_STATE, Instant)>> = const { Cell::new(None) };
    static DISCARDED: Cell<u8> = const { Cell::new(0) };
    static INTERRUPTIONS: Cell<u8> = const { Cell::new(0) };
    static JOB: RefCell<Option<Job>> = const { RefCell::new(None) };
}

struct Hosted {
    job: Job,
    /// Python's number for its thread.
    thread: u64,
    seen_halted: Option<Instant>,
}

static HOSTED: Mutex<Vec<Hosted>> = Mutex::new(Vec::new());
/// How many threads may yet need the interpreter.
static GUESTS: AtomicUsize = AtomicUsize::new(0);

/// Does work that needs the interpreter.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn attached<T>(work: impl FnOnce(Python<'_>) -> T) -> T {
    struct Keep;
    impl Drop for Keep {
        fn drop(&mut self) {
            TENURE.set(Tenure::Kept);
        }
    }
    match TENURE.get() {
        Tenure::EachCall | Tenure::InUse => return Python::attach(work),
        // SAFETY: only a hosted thread is `Released`, and it has a thread state. `release` undoes this.
        Tenure::Released => TAKEN.set(Some((unsafe { ffi::PyGILState_Ensure() }, Instant::now()))),
        Tenure::Kept => {}
    }
    TENURE.set(Tenure::InUse);
    let _keep = Keep;
    // SAFETY: this thread holds the lock, and `release` does nothing while it is `InUse`.
    work(unsafe { Python::assume_attached() })
}

#[allow(unsafe_code)]
fn release() {
    if TENURE.get() == Tenure::Kept
        && let Some((state, _)) = TAKEN.take()
    {
        TENURE.set(Tenure::Released);
        // SAFETY: `attached` took the lock on this thread, and no token of it is alive.
        unsafe { ffi::PyGILState_Release(state) }
    }
}

fn end_turn_if_due() {
    if TAKEN.get().is_some_and(|(_, since)| since.elapsed() >= TURN) {
        release();
    }
}

/// Drops an object. Freeing a search drops millions, so that takes turns too.
#[inline]
pub(crate) fn discard(object: Py<PyAny>) {
    if TENURE.get() == Tenure::EachCall {
        return drop(object);
    }
    attached(|py| object.drop_ref(py));
    if DISCARDED.replace(DISCARDED.get().wrapping_add(1)) == 0 {
        end_turn_if_due();
    }
}

/// The host for a job that has its rules to itself.
pub(crate) fn host_alone(job: &Job, work: &mut (dyn FnMut() + Send)) {
    job.set_pause(end_turn_if_due);
    host_sharing(job, &mut || {
        TENURE.set(Tenure::Released);
        work();
        release();
        TENURE.set(Tenure::EachCall);
    });
}

/// The host for jobs that share an engine. One that kept the interpreter while it waited for the
/// engine would never get it.
pub(crate) fn host_sharing(job: &Job, work: &mut (dyn FnMut() + Send)) {
    let _guest = Guest::new();
    JOB.set(Some(job.clone()));
    // The thread state lasts as long as this, and making one costs as much as fifty calls.
    Python::attach(|py| {
        let thread = this_thread(py);
        HOSTED.lock().push(Hosted { job: job.clone(), thread, seen_halted: None });
        py.detach(work);
        HOSTED.lock().retain(|it| it.thread != thread);
        let _only_tidies = process(py).and_then(|it| it.call_method0("leave_thread"));
    });
}

fn process(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("outwit._process")
}

fn this_thread(py: Python<'_>) -> u64 {
    let thread = py.import("_thread").and_then(|it| it.call_method0("get_ident")?.extract());
    thread.unwrap_or_default()
}

/// Why the job of this thread was halted, if it was.
pub(crate) fn halted() -> Option<Stop> {
    JOB.with_borrow(|job| job.as_ref()?.check().err())
}

/// Raises an exception in the rules of every halted job, since they may be slow or endless.
#[allow(unsafe_code)]
pub(crate) fn interrupt_halted_rules(py: Python<'_>) {
    let Ok(exception) = process(py).and_then(|it| it.getattr("Halt")) else { return };
    for hosted in HOSTED.lock().iter_mut().filter(|it| it.job.check().is_err()) {
        if hosted.seen_halted.get_or_insert_with(Instant::now).elapsed() >= RESPITE {
            // SAFETY: the lock is held, and a thread that is not there is passed over.
            unsafe { ffi::PyThreadState_SetAsyncExc(hosted.thread as _, exception.as_ptr()) };
        }
    }
}

/// Is called on a job's thread by the exception that interrupts it. A thread that keeps swallowing
/// those is put to sleep for good, since one that runs as the interpreter ends would crash it.
#[pyfunction]
pub(crate) fn note_halt(py: Python<'_>) {
    INTERRUPTIONS.set(INTERRUPTIONS.get() + 1);
    if INTERRUPTIONS.get() >= MOST_INTERRUPTIONS {
        let thread = this_thread(py);
        HOSTED.lock().retain(|it| it.thread != thread);
        GUESTS.fetch_sub(1, SeqCst);
        py.detach(|| {
            loop {
                std::thread::park();
            }
        })
    }
}

/// What a method gives after it has swallowed an interruption means nothing.
#[inline]
pub(crate) fn end_if_interrupted() {
    if INTERRUPTIONS.get() > 0
        && let Some(stop) = halted()
    {
        std::panic::resume_unwind(Box::new(stop));
    }
}

struct Guest;

impl Guest {
    fn new() -> Self {
        GUESTS.fetch_add(1, SeqCst);
        Self
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        GUESTS.fetch_sub(1, SeqCst);
    }
}

/// Frees something that holds many Python objects, without keeping the caller.
pub(crate) fn discard_later(value: impl Send + 'static) {
    let (guest, mut value) = (Guest::new(), Some(value));
    std::thread::spawn(move || {
        host_alone(&Job::default(), &mut || value = None);
        drop(guest);
    });
}

/// Halts every job and waits for its thread, which must not outlive the interpreter.
#[pyfunction]
pub(crate) fn wait_for_jobs(py: Python<'_>) {
    const PATIENCE: Duration = Duration::from_secs(2);
    let began = Instant::now();
    while GUESTS.load(SeqCst) > 0 && began.elapsed() < PATIENCE {
        HOSTED.lock().iter().for_each(|it| it.job.halt(outwit_registry::Limit::Cancelled));
        interrupt_halted_rules(py);
        py.detach(|| std::thread::sleep(TURN));
    }
}
