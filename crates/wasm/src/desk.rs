//! Answers one message at a time, and keeps the last puzzle's tables.

use std::time::Duration;

use outwit_page::{Action, Call, Host};
use outwit_query::{Instance, Patience, Place, Result};
use outwit_registry::host::Registry;
use outwit_registry::{Budget, Job, Limit};
use outwit_runner::{Scenario, spell};
use serde::Deserialize;
use serde_json::{Value, json};

const MEMORY: u64 = 1 << 30;

#[derive(Deserialize)]
#[serde(untagged)]
enum Message {
    /// From the page, which has a button to stop it.
    Page { action: Action, request: Box<Call> },
    /// A scenario's text, to be answered with its snapshot.
    Scenario { scenario: String, seconds: f64 },
}

pub(crate) struct Desk {
    registry: Result<Registry>,
    clock: fn() -> Duration,
    kept: Option<(String, Instance)>,
}

/// The module's memory never shrinks, so this is the most that it has held.
fn memory_held() -> u64 {
    const PAGE: u64 = 64 << 10;
    std::arch::wasm32::memory_size::<0>() as u64 * PAGE
}

impl Desk {
    pub(crate) fn new(clock: fn() -> Duration) -> Self {
        Self { registry: Registry::linked().map_err(Into::into), clock, kept: None }
    }

    pub(crate) fn answer(&mut self, message: &[u8]) -> Value {
        let refuse = |why: String| json!({"error": why});
        match (self.registry.clone(), serde_json::from_slice(message)) {
            (Err(error), _) => refuse(error.brief()),
            (_, Err(error)) => refuse(error.to_string()),
            (Ok(registry), Ok(Message::Page { action, request })) => self
                .for_page(&registry, action, &request)
                .unwrap_or_else(|error| request.refusal(&registry, &error)),
            (Ok(registry), Ok(Message::Scenario { scenario, seconds })) => self
                .for_scenario(&registry, scenario, Duration::from_secs_f64(seconds))
                .unwrap_or_else(|error| json!({"error": error.brief(), "status": error.status()})),
        }
    }

    /// With no thread to watch it, a job looks at the clock and the memory as it goes.
    fn job(&self, time: Option<Duration>) -> Job {
        let (clock, held, mut budget) = (self.clock, memory_held(), Budget::default());
        (budget.memory, budget.threads) = (Some(MEMORY), Some(1));
        let deadline = time.map(|time| clock() + time);
        Job::watched(budget, move |job| {
            job.set_memory_in_use(memory_held() - held);
            if job.memory_left() == 0 {
                job.halt(Limit::Memory(MEMORY));
            } else if deadline.is_some_and(|deadline| clock() >= deadline) {
                job.halt(Limit::Time);
            }
        })
    }

    fn for_page(&mut self, registry: &Registry, action: Action, request: &Call) -> Result<Value> {
        let setup = request.setup(registry)?;
        let key = request.instance_key(&setup);
        let instance = match self.kept.take().filter(|(kept, _)| *kept == key) {
            Some((_, instance)) => instance,
            None => setup.build()?,
        };
        self.kept = Some((key, instance.clone()));
        let host = Host { spell, patience: Patience { clock: self.clock, time: Patience::USUAL } };
        request.answer(action, setup, instance, &self.job(None), host)
    }

    fn for_scenario(&self, registry: &Registry, text: String, time: Duration) -> Result<Value> {
        let scenario = Scenario::parse(registry, &Place::new("the scenario", text))?;
        let report = scenario.request.prepare(spell)?.answer(&self.job(Some(time)))?;
        Ok(json!({"snapshot": scenario.snapshot(&report)}))
    }
}
