//! Work that an answer can do without, and that must not hold it up or lose it.

use outwit_registry::host::AnyPuzzle;
use outwit_registry::{Cx, Job, Limit, Stop, catching};
use parking_lot::Mutex;

/// Does `work` until it has counted so many steps, or the budget is spent. Returns whether it
/// finished. Steps, and not time, so that what is found does not depend on the machine.
pub fn optional(
    cx: &Cx<AnyPuzzle>,
    most_steps: u64,
    work: impl FnOnce(&Cx<AnyPuzzle>) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    let (whole, budget) = (cx.job.clone(), cx.job.budget());
    // Each phase counts from 0 again: the steps of the earlier ones, and of this one so far.
    let counted = Mutex::new((0, 0));
    let part = Job::watched(budget, move |part| {
        part.set_memory_in_use(budget.memory.map_or(0, |all| all - whole.memory_left()));
        let (done, mut counted) = (part.progress().done, counted.lock());
        *counted = (counted.0 + if done < counted.1 { counted.1 } else { 0 }, done);
        if whole.check().is_err() || counted.0 + done > most_steps {
            part.halt(Limit::Time);
        }
    });
    match catching(|| work(&Cx::new(cx.rules, &part).seeded(cx.seed))).flatten() {
        Err(Stop::Budget(_)) => Ok(false),
        done => done.map(|()| true),
    }
}
