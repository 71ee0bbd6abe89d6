//! Runs work under a budget: the job's own threads work while the caller watches clock and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use outwit_core::{Budget, Job, Limit, Stop, catching};

use crate::account::Account;
use crate::memory::mappable;

const POLL: Duration = Duration::from_millis(10);
/// How long halted work is waited for. Freeing a large search can take many seconds, and a method
/// of the rules may never return.
const GRACE: Duration = Duration::from_millis(500);
const STACK: usize = 64 << 20;

/// A switch that cancels the jobs of the supervisors that hold it, and no others.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Cancels those jobs, now and later.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it was raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Is told the time that a job has spent, every few milliseconds.
type Watch = Box<dyn FnMut(Duration)>;

/// Does a job's work on the calling thread, with an interpreter at hand.
pub type Host = fn(&Job, &mut (dyn FnMut() + Send));

/// Runs jobs, each with the whole budget.
#[derive(Clone, Debug, Default)]
pub struct Supervisor {
    /// What each job may spend.
    pub budget: Budget,
    /// Cancels the jobs.
    pub interrupt: Interrupt,
    /// Makes a job's progress display.
    pub watcher: Option<fn(Job) -> Watch>,
    /// For rules that run in an interpreter. Each job then has one thread.
    pub host: Option<Host>,
}

impl Supervisor {
    /// One that nobody watches or interrupts.
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// A job with the budget.
    pub fn job(&self) -> Job {
        Job::new(self.budget)
    }

    /// Runs `work` on threads of its own, and halts the job when its time or memory is spent. A
    /// panic is an error.
    pub fn run<T: Send + 'static, E: From<Stop> + Send + 'static>(
        &self,
        job: &Job,
        work: impl FnOnce(&Job) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E> {
        let (budget, began) = (job.budget(), Instant::now());
        let account = Arc::new(Account::open(job, self.host.is_some()));
        let (own_job, own_account) = (job.clone(), Arc::downgrade(&account));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.host.map_or_else(|| threads(&budget), |_| 1))
            .stack_size(STACK)
            .start_handler(move |_| {
                own_job.adopt_thread();
                own_account.upgrade().inspect(|account| account.adopt_thread(&own_job));
            })
            .build()
            .map_err(|error| Stop::too_large(format!("its threads cannot be started: {error}")))?;
        let (sender, receiver) = mpsc::channel();
        let (span, own_job, own_account) = (tracing::Span::current(), job.clone(), account.clone());
        let host = self.host.unwrap_or(|_, work| work());
        pool.spawn(move || {
            let (mut work, mut result) = (Some(work), None);
            host(&own_job, &mut || {
                result = work.take().map(|work| span.in_scope(|| catching(|| work(&own_job))));
            });
            drop(own_account);
            let _ = sender.send(result.expect("a host does the work once"));
        });
        let (mut watch, mut halted_at) = (self.watcher.map(|watcher| watcher(job.clone())), None);
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(result) => return result?,
                Err(RecvTimeoutError::Disconnected) => unreachable!("the work sends even a panic"),
                Err(RecvTimeoutError::Timeout) => {
                    watch.iter_mut().for_each(|it| it(began.elapsed()))
                }
            }
            let in_use = account.in_use(job);
            job.set_memory_in_use(in_use);
            if self.interrupt.is_raised() {
                job.halt(Limit::Cancelled);
            } else if budget.time.is_some_and(|time| began.elapsed() >= time) {
                job.halt(Limit::Time);
            } else if let Some(bytes) = budget.memory.filter(|&bytes| in_use > bytes) {
                job.halt(Limit::Memory(bytes));
            }
            if let Err(stop) = job.check()
                && halted_at.get_or_insert_with(Instant::now).elapsed() >= GRACE
            {
                return Err(stop.into());
            }
        }
    }
}

/// How many threads a job gets. With 0, rayon chooses.
fn threads(budget: &Budget) -> usize {
    // Each maps its stack and a heap as large. Under `ulimit -v` they get a quarter of the space.
    let fitting = mappable().map(|bytes| (bytes / (8 * STACK as u64)).max(1) as usize);
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    budget.threads.or(fitting.map(|fitting| fitting.min(cores()))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use outwit_core::Rng;

    use super::*;

    #[global_allocator]
    static METER: crate::Meter = crate::Meter;

    fn run<T: Send + 'static>(
        supervisor: &Supervisor,
        work: impl FnOnce(&Job) -> Result<T, Stop> + Send + 'static,
    ) -> Result<T, Stop> {
        supervisor.run(&supervisor.job(), work)
    }

    #[test]
    fn a_panic_is_a_value() {
        let result = run::<()>(&Supervisor::default(), |_| panic!("bad rule {}", 7));
        assert_eq!(result, Err(Stop::broken_rules("it panicked: bad rule 7")));
    }

    #[test]
    fn work_that_never_returns_is_left_behind() {
        let mut budget = Budget::default();
        budget.time = Some(Duration::from_millis(1));
        let (_keep_waiting, never) = mpsc::channel::<()>();
        let result = run(&Supervisor::new(budget), move |_| Ok(never.recv()));
        assert_eq!(result, Err(Stop::Budget(Limit::Time)));
    }

    #[test]
    fn a_cancelled_job_ends_even_in_an_endless_list_and_the_next_works() {
        let cancelled = Supervisor::default();
        cancelled.interrupt.raise();
        let (alive, has_ended) = mpsc::channel::<()>();
        let endless = move |_: &Job| Ok((Rng::new(0).pick(0u64..), alive).0);
        assert_eq!(run(&cancelled, endless), Err(Stop::Budget(Limit::Cancelled)));
        assert!(has_ended.recv().is_err());
        assert_eq!(run(&Supervisor::default(), Job::check), Ok(()));
    }

    #[test]
    fn jobs_side_by_side_do_not_count_against_each_other() {
        let mut budget = Budget::default();
        budget.memory = Some(20 << 20);
        let supervisor = Supervisor::new(budget);
        let modest = run(&supervisor.clone(), move |modest| {
            let greedy = run::<()>(&supervisor, |greedy| {
                let _held = std::hint::black_box(vec![1u8; 100 << 20]);
                std::thread::sleep(POLL * 10);
                loop {
                    greedy.check()?;
                }
            });
            assert_eq!(greedy, Err(Stop::Budget(Limit::Memory(20 << 20))));
            modest.check()
        });
        assert_eq!(modest, Ok(()));
    }
}
