//! What memory each job has taken.
//!
//! A job that has the process to itself has taken what the process has gained. Beside other work it
//! is charged what its own threads have allocated, as the [`Meter`] counts it. An interpreter
//! allocates past the meter, so a job in one is charged the pages that its thread has touched.
//! Where neither can be read, a job is charged what it has declared, and whatever the others'
//! budgets cannot explain.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use outwit_core::Job;
use parking_lot::Mutex;

use crate::memory::{resident_bytes, this_thread, touched_bytes};
use crate::{Meter, default_memory};

/// Threads that have touched no more than this were only watching.
const IDLE_BYTES: u64 = 1 << 20;
const THIS_PROCESS: &str = "/proc/self";

static OPEN: Mutex<Vec<Open>> = Mutex::new(Vec::new());
static IS_EMBEDDED: AtomicBool = AtomicBool::new(false);

/// Says that the process is somebody else's program, whose memory is no job's.
pub fn embed() {
    IS_EMBEDDED.store(true, Relaxed);
}

struct Open {
    slot: usize,
    budget: u64,
    /// The most that the jobs beside it could take at one time.
    others_budgets: u64,
}

/// One job's memory. It is open until the last of the job's threads has ended.
pub(crate) struct Account {
    slot: usize,
    resident_before: u64,
    hosted: Option<Hosted>,
}

/// A job in an interpreter, which has one new thread.
struct Hosted {
    thread: OnceLock<Option<PathBuf>>,
    touched_before: Option<u64>,
}

impl Hosted {
    /// No less than its thread has taken of what the process has gained.
    fn share_of(&self, gain: u64) -> Option<u64> {
        let own = touched_bytes(self.thread.get()?.as_ref()?)?;
        let all = touched_bytes(THIS_PROCESS.as_ref())?.saturating_sub(self.touched_before?);
        // A huge page counts as one small one, so the gain is the better figure where it is fair.
        Some(if all.saturating_sub(own) <= IDLE_BYTES { gain } else { gain.min(own) })
    }
}

impl Account {
    pub(crate) fn open(job: &Job, is_hosted: bool) -> Self {
        let mut open = OPEN.lock();
        let slot = (0..open.len()).find(|&slot| open.iter().all(|it| it.slot != slot));
        let slot = slot.unwrap_or(open.len());
        open.push(Open {
            slot,
            budget: job.budget().memory.unwrap_or(u64::MAX),
            others_budgets: 0,
        });
        let all: u128 = open.iter().map(|it| u128::from(it.budget)).sum();
        for account in open.iter_mut() {
            let others = u64::try_from(all - u128::from(account.budget)).unwrap_or(u64::MAX);
            account.others_budgets = account.others_budgets.max(others);
        }
        Meter::reset(slot);
        let hosted = is_hosted.then(|| Hosted {
            thread: OnceLock::new(),
            touched_before: touched_bytes(THIS_PROCESS.as_ref()),
        });
        Self { slot, resident_before: resident_bytes(), hosted }
    }

    /// Charges to this account what the calling thread allocates.
    pub(crate) fn adopt_thread(&self, job: &Job) {
        Meter::adopt_thread(self.slot, job);
        self.hosted.as_ref().map(|hosted| hosted.thread.get_or_init(this_thread));
    }

    pub(crate) fn in_use(&self, job: &Job) -> u64 {
        let resident = resident_bytes();
        let gain = resident.saturating_sub(self.resident_before);
        let others =
            OPEN.lock().iter().find(|it| it.slot == self.slot).map_or(0, |it| it.others_budgets);
        if others == 0 && !IS_EMBEDDED.load(Relaxed) {
            return gain;
        }
        let metered = Meter::read(self.slot).map(|bytes| bytes.min(resident));
        let measured = match &self.hosted {
            Some(hosted) => hosted.share_of(gain).map(|share| share.max(metered.unwrap_or(0))),
            None => metered,
        };
        // Budgets side by side may add up to more than the machine has.
        let room = others.min(default_memory().saturating_sub(job.budget().memory.unwrap_or(0)));
        let guessed = gain.min(job.declared_memory()).max(gain.saturating_sub(room));
        measured
            .filter(|_| resident <= default_memory())
            .unwrap_or(guessed.max(metered.unwrap_or(0)))
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        OPEN.lock().retain(|open| open.slot != self.slot);
    }
}
