//! An allocator that counts what each job's threads hold.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, OnceCell};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Duration;

use outwit_core::{Job, Limit};

use crate::memory::mappable;

/// How many jobs can be metered at once.
const SLOTS: usize = 1024;
/// A thread reports its allocations in lumps of this size, so that threads share nothing often.
const LUMP: isize = 64 << 10;

static ALLOCATED: [AtomicIsize; SLOTS] = [const { AtomicIsize::new(0) }; SLOTS];
static IS_METERED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The slot that this thread reports to, and what it has not yet reported.
    static TAB: (Cell<usize>, Cell<isize>) = const { (Cell::new(SLOTS), Cell::new(0)) };
    /// Under `ulimit`: the job to halt if memory is refused, and the budget that it then has spent.
    static LIMITED: OnceCell<(Job, u64)> = const { OnceCell::new() };
}

/// The system's allocator, counting what each job's threads hold. A binary installs it with
/// `#[global_allocator]`; a library must leave that choice to the program.
pub struct Meter;

impl Meter {
    pub(crate) fn reset(slot: usize) {
        ALLOCATED.get(slot).inspect(|total| total.store(0, Relaxed));
    }

    /// Counts in this slot what the calling thread allocates.
    pub(crate) fn adopt_thread(slot: usize, job: &Job) {
        TAB.with(|(own, _)| own.set(slot));
        if let Some(most) = mappable() {
            let budget = job.budget().memory.map_or(most, |budget| budget.min(most));
            LIMITED.with(|limited| drop(limited.set((job.clone(), budget))));
        }
    }

    /// What a slot holds, unless the program has another allocator.
    pub(crate) fn read(slot: usize) -> Option<u64> {
        let total = ALLOCATED.get(slot).filter(|_| IS_METERED.load(Relaxed))?;
        Some(total.load(Relaxed).max(0) as u64)
    }
}

#[inline]
fn count(bytes: isize) {
    TAB.with(|(slot, pending)| {
        pending.set(pending.get() + bytes);
        if pending.get().abs() >= LUMP {
            IS_METERED.store(true, Relaxed);
            let lump = pending.replace(0);
            ALLOCATED.get(slot.get()).map(|total| total.fetch_add(lump, Relaxed));
        }
    });
}

#[inline]
fn granted(allocate: impl Fn() -> *mut u8) -> *mut u8 {
    let block = allocate();
    if block.is_null() { wait_for_memory(&allocate) } else { block }
}

/// To give nothing would abort the process, and an allocator must not unwind. So the job is halted,
/// and its supervisor leaves this thread behind.
#[cold]
fn wait_for_memory(allocate: &dyn Fn() -> *mut u8) -> *mut u8 {
    let Ok(Some((job, budget))) = LIMITED.try_with(|limited| limited.get().cloned()) else {
        return std::ptr::null_mut();
    };
    job.halt(Limit::Memory(budget));
    loop {
        std::thread::sleep(Duration::from_millis(50));
        let _lets_go_of_an_interpreter = job.check();
        let block = allocate();
        if !block.is_null() {
            return block;
        }
    }
}

#[allow(unsafe_code)]
// SAFETY: each method passes its arguments on to `System` unchanged, and counting cannot allocate.
unsafe impl GlobalAlloc for Meter {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` needs.
        granted(|| unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        granted(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        granted(|| unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
