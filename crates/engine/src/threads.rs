//! Work on rayon's current pool, behind `dyn` so that it is not compiled again for each puzzle.

use outwit_core::Stop;
use rayon::prelude::*;

/// Calls `work` with each number below `threads`, side by side.
pub(crate) fn each_thread(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|thread| scope.spawn(move |_| work(thread)));
        work(0);
    });
}

/// Calls `work` with each number below `tasks`, one at a time on each thread, until it fails.
pub(crate) fn each_task(
    tasks: usize,
    work: &(dyn Fn(usize) -> Result<(), Stop> + Sync),
) -> Result<(), Stop> {
    (0..tasks).into_par_iter().with_max_len(1).try_for_each(work)
}
