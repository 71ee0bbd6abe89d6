//! What an engine may spend, and how it reports, saves and shares its work.
//!
//! An engine handles no clock, signal or file. Whoever runs it watches those and sets the job's
//! flags; the engine only calls [`Job::check`] often.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read, Write};
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytesize::ByteSize;
use parking_lot::MutexGuard;

use crate::stop::halt;
use crate::{Known, Limit, Outcome, Stop};

/// What a job may spend. The default sets no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Time on the clock.
    pub time: Option<Duration>,
    /// Bytes of memory.
    pub memory: Option<u64>,
    /// Nodes for a search that may answer with a bound, in place of its own default.
    pub nodes: Option<u64>,
    /// Threads. An engine finds them in rayon's current pool.
    pub threads: Option<usize>,
}

/// How far a job has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub phase: String,
    /// How much of it is done.
    pub done: u64,
    /// How much there is to do, if that is known.
    pub total: Option<u64>,
}

/// One of several runs that share a job's parts.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which run this is, from 1.
    pub number: usize,
    /// How many runs there are.
    pub of: usize,
}

impl Shard {
    /// Whether the part with this index falls to this shard.
    pub fn owns(self, index: usize) -> bool {
        index % self.of + 1 == self.number
    }
}

/// Where checkpoints are kept.
#[doc(hidden)]
pub trait Store: Send + Sync {
    /// Replaces the named checkpoint with what `write` writes, all or nothing.
    fn save(
        &self,
        name: &str,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop>;

    /// Hands the named checkpoint to `read` if there is one, and says whether there was.
    fn restore(
        &self,
        name: &str,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<bool, Stop>;
}

/// One piece of work: its budget, cancellation, progress, checkpoints and shard.
///
/// Clones share one job. `Job::default()` has no limits, which suits tests.
#[derive(Clone, Default)]
pub struct Job(Arc<Shared>);

#[derive(Default)]
struct Shared {
    budget: Budget,
    /// Whether it is halted, or has a `pause` or a `watch`.
    needs_attention: AtomicBool,
    halted: OnceLock<Limit>,
    pause: OnceLock<fn()>,
    watch: Option<AssertUnwindSafe<Watch>>,
    memory_in_use: AtomicU64,
    declared_memory: AtomicU64,
    progress: Mutex<Progress>,
    done: AtomicU64,
    known: Mutex<Known>,
    outcome: OnceLock<Outcome>,
    store: OnceLock<Box<dyn Store>>,
    shard: OnceLock<Shard>,
    parts: Mutex<BTreeMap<String, Vec<u64>>>,
}

type Watch = Box<dyn Fn(&Job) + Send + Sync>;

/// A job may be kept across a panic: each of these holds a value that is replaced whole.
type Mutex<T> = AssertUnwindSafe<parking_lot::Mutex<T>>;

thread_local! {
    /// The job that this thread works for.
    static ADOPTED: RefCell<Option<Job>> = const { RefCell::new(None) };
    /// Counts the checks of jobs that have a `watch`.
    static CHECKS: Cell<u8> = const { Cell::new(0) };
}

/// The same items, for a long loop in rules or a strategy that has no job to check. It ends the
/// question, as [`fail`](crate::fail) does, once the job that this thread works for is halted.
pub fn heeding<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut count = 0u8;
    items.inspect(move |_| {
        count = count.wrapping_add(1);
        if count == 0 {
            heed();
        }
    })
}

#[cold]
fn heed() {
    if let Some(Err(stop)) = ADOPTED.with_borrow(|job| job.as_ref().map(Job::check)) {
        halt(stop);
    }
}

impl Job {
    /// A job with this budget. Time is enforced only by whoever calls [`halt`](Self::halt).
    pub fn new(budget: Budget) -> Self {
        Self(Arc::new(Shared { budget, ..Shared::default() }))
    }

    /// What the job may spend.
    pub fn budget(&self) -> Budget {
        self.0.budget
    }

    /// Fails once the job must stop. It costs one load; call it at least every few milliseconds.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.needs_attention.load(Acquire) { self.attend() } else { Ok(()) }
    }

    #[cold]
    fn attend(&self) -> Result<(), Stop> {
        const CHECKS_PER_LOOK: u8 = 16;
        self.0.pause.get().inspect(|pause| pause());
        let is_due = CHECKS.replace(CHECKS.get().wrapping_add(1)).is_multiple_of(CHECKS_PER_LOOK);
        if is_due || self.0.halted.get().is_some() { self.look() } else { Ok(()) }
    }

    /// Makes every later [`check`](Self::check) fail.
    pub fn halt(&self, limit: Limit) {
        self.0.halted.get_or_init(|| limit);
        self.0.needs_attention.store(true, Release);
    }

    /// The bytes that may still be allocated.
    pub fn memory_left(&self) -> u64 {
        let budget = self.0.budget.memory.unwrap_or(u64::MAX);
        budget.saturating_sub(self.0.memory_in_use.load(Relaxed))
    }

    /// Fails unless this many more bytes fit the budget. Call it before large allocations, with
    /// their total. `what` completes "… would need 3 GiB".
    pub fn afford(&self, bytes: u128, what: &str) -> Result<(), Stop> {
        if bytes <= u128::from(self.memory_left().min(isize::MAX as u64)) {
            self.0.declared_memory.fetch_add(bytes as u64, Relaxed);
            return Ok(());
        }
        let needed = match u64::try_from(bytes) {
            Ok(bytes) => ByteSize(bytes).to_string(),
            Err(_) => format!("at least {:.1e} bytes", bytes as f64),
        };
        let left = ByteSize(self.memory_left());
        Err(Stop::too_large(format!("{what} would need {needed} of memory, and {left} is left")))
    }

    /// Begins a phase of the work, of `total` steps if that is known.
    pub fn phase(&self, name: impl Into<String>, total: Option<u64>) {
        *self.0.progress.lock() = Progress { phase: name.into(), done: 0, total };
        self.0.done.store(0, Relaxed);
    }

    /// Counts steps of the phase as done, and then [checks](Self::check).
    pub fn advance(&self, steps: u64) -> Result<(), Stop> {
        self.0.done.fetch_add(steps, Relaxed);
        self.check()
    }

    /// How far the job has come.
    pub fn progress(&self) -> Progress {
        Progress { done: self.0.done.load(Relaxed), ..self.0.progress.lock().clone() }
    }

    /// Records what is proved so far, in place of the last record.
    pub fn learn(&self, known: Known) {
        *self.0.known.lock() = known;
    }

    /// Records who wins the game that `solve` was asked about, before its length is known.
    pub fn settle(&self, outcome: Outcome) {
        self.0.outcome.get_or_init(|| outcome);
    }

    /// What is proved so far.
    pub fn known(&self) -> Known {
        Known { outcome: self.0.outcome.get().copied(), ..self.0.known.lock().clone() }
    }

    /// Writes a checkpoint, if the user asked for them. It is tied to the question, checksummed
    /// and written atomically. `name` holds letters, digits and `-`, and the layout's version.
    pub fn save(
        &self,
        name: &str,
        mut write: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        self.0.store.get().map_or(Ok(()), |store| store.save(name, &mut write))
    }

    /// Reads what an earlier run of the same question [saved](Self::save), if it did.
    pub fn restore<T>(
        &self,
        name: &str,
        mut read: impl FnMut(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Option<T>, Stop> {
        let mut restored = None;
        if let Some(store) = self.0.store.get() {
            store.restore(name, &mut |from| read(from).map(|value| restored = Some(value)))?;
        }
        Ok(restored)
    }

    /// Does one of the job's independent parts, such as a count modulo one prime, unless a
    /// checkpoint or a merged shard already holds it.
    ///
    /// `None` means that the part falls to another shard: go on to the other parts, and then
    /// return [`Stop::Sharded`]. Names, indices and results must be the same on every machine.
    pub fn part(
        &self,
        name: &str,
        index: usize,
        compute: impl FnOnce() -> Result<Vec<u64>, Stop>,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let key = format!("{name}-{index}");
        if let Some(words) = self.0.parts.lock().get(&key) {
            return Ok(Some(words.clone()));
        }
        let shard = self.0.shard.get();
        if shard.is_some_and(|shard| !shard.owns(index)) {
            return Ok(None);
        }
        let words = match self.restore(&key, read_words)? {
            Some(words) => words,
            None => {
                let words = compute()?;
                self.save(&key, |to| {
                    words.iter().try_for_each(|w| to.write_all(&w.to_le_bytes()))
                })?;
                words
            }
        };
        if shard.is_some() {
            self.0.parts.lock().insert(key, words.clone());
        }
        Ok(Some(words))
    }
}

/// For whoever runs the job.
#[doc(hidden)]
impl Job {
    /// A job that no other thread watches: its own checks call `watch`, which may halt it.
    pub fn watched(budget: Budget, watch: impl Fn(&Job) + Send + Sync + 'static) -> Self {
        let (watch, needs_attention) = (Some(AssertUnwindSafe(Box::new(watch) as _)), true.into());
        Self(Arc::new(Shared { budget, watch, needs_attention, ..Shared::default() }))
    }

    /// A [`check`](Self::check) that surely calls the `watch`.
    pub fn look(&self) -> Result<(), Stop> {
        self.0.watch.iter().for_each(|watch| watch.0(self));
        self.0.halted.get().map_or(Ok(()), |limit| Err(Stop::Budget(limit.clone())))
    }

    /// Makes this the job that the calling thread works for.
    pub fn adopt_thread(&self) {
        ADOPTED.set(Some(self.clone()));
    }

    /// Has every [`check`](Self::check) call `pause`, where rules can let go of their interpreter.
    pub fn set_pause(&self, pause: fn()) {
        self.0.pause.get_or_init(|| pause);
        self.0.needs_attention.store(true, Release);
    }

    /// The sum of all that it could [`afford`](Self::afford).
    pub fn declared_memory(&self) -> u64 {
        self.0.declared_memory.load(Relaxed)
    }

    pub fn set_memory_in_use(&self, bytes: u64) {
        self.0.memory_in_use.store(bytes, Relaxed);
    }

    pub fn set_store(&self, store: Box<dyn Store>) {
        self.0.store.get_or_init(|| store);
    }

    pub fn set_shard(&self, shard: Shard) {
        self.0.shard.get_or_init(|| shard);
    }

    /// The parts that this shard finished, or that a merge supplies.
    pub fn parts(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u64>>> {
        self.0.parts.lock()
    }
}

fn read_words(from: &mut dyn Read) -> io::Result<Vec<u64>> {
    let mut bytes = Vec::new();
    from.read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word)).collect())
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Job").field("budget", &self.0.budget).finish_non_exhaustive()
    }
}
