//! Finds scenario files, runs them side by side, and says what is missing from a collection.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use outwit_query::{Error, Report, Result, Status};
use outwit_registry::Stop;
use outwit_registry::host::Registry;
use outwit_system::Supervisor;
use rayon::prelude::*;

use super::file::Scenario;
use super::snapshot::{Snapshot, SnapshotPolicy};
use crate::ask::{ask, read};

/// The scenario files under some paths.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// The scenarios, sorted within each folder.
    pub scenarios: Vec<PathBuf>,
    /// The snapshots that have no scenario.
    pub orphans: Vec<PathBuf>,
    /// The proposed snapshots that have none.
    pub stray_proposals: Vec<PathBuf>,
}

/// What came of one scenario.
pub struct Checked {
    /// Its file.
    pub path: PathBuf,
    /// How long it took.
    pub time: Duration,
    /// The scenario and its answer.
    pub answered: Result<(Scenario, Report)>,
    /// How the answer differs from what was expected.
    pub differences: Vec<String>,
    /// How it stands to its snapshot.
    pub snapshot: Snapshot,
}

impl Checked {
    /// Runs one scenario. Nothing that goes wrong in it affects another.
    pub fn run(
        registry: &Registry,
        path: &Path,
        supervisor: &Supervisor,
        policy: SnapshotPolicy,
    ) -> Self {
        let _span = tracing::info_span!("scenario", path = %path.display()).entered();
        let began = Instant::now();
        let (mut differences, mut snapshot) = (Vec::new(), Snapshot::Agrees);
        let loaded = Arc::new(OnceLock::new());
        let (registry, file, shared) = (registry.clone(), path.to_owned(), Arc::clone(&loaded));
        let load = move || {
            let scenario = Scenario::parse(&registry, &read(&file)?)?;
            Ok(shared.get_or_init(|| scenario).request.clone())
        };
        let answered = ask(supervisor, load).and_then(|report| {
            let scenario: Scenario = loaded.get().cloned().expect("it was answered");
            if !report.is_stopped() {
                differences = scenario.differences(&report)?;
                snapshot = Snapshot::compare(path, &scenario.snapshot(&report), &report, policy)?;
            }
            Ok((scenario, report))
        });
        Self { path: path.into(), time: began.elapsed(), answered, differences, snapshot }
    }

    /// A sentence for each way in which the answer is not as it should be.
    pub fn problems(&self) -> Vec<String> {
        let proposal = Snapshot::proposal_of(&self.path);
        let snapshot = match self.snapshot {
            Snapshot::Agrees => None,
            Snapshot::Missing => Some(format!("it has no snapshot; see {}", proposal.display())),
            Snapshot::Differs(_) => {
                Some(format!("its snapshot differs; see {}", proposal.display()))
            }
        };
        self.differences.iter().cloned().chain(snapshot).collect()
    }

    /// How a run of this scenario alone ends.
    pub fn status(&self) -> Status {
        match &self.answered {
            Err(error) if matches!(error.stop(), Stop::BrokenRules(_) | Stop::Rules(_)) => {
                Status::Refuted
            }
            Err(error) => error.status(),
            Ok((_, report)) if report.is_stopped() => report.status(),
            Ok(_) if self.differences.is_empty() && self.snapshot == Snapshot::Agrees => {
                Status::Answered
            }
            Ok(_) => Status::Refuted,
        }
    }
}

impl Suite {
    /// Takes each file as it is, and every `.ron` under each folder.
    pub fn find(paths: &[PathBuf]) -> Result<Self> {
        let mut suite = Self::default();
        for path in paths {
            if path.is_dir() { suite.search(path)? } else { suite.scenarios.push(path.clone()) }
        }
        Ok(suite)
    }

    fn search(&mut self, folder: &Path) -> Result<()> {
        let listing = std::fs::read_dir(folder).and_then(|entries| {
            entries.map(|it| it.and_then(|it| Ok((it.path(), it.file_type()?)))).collect()
        });
        let listing: BTreeMap<_, _> = listing
            .map_err(|error| Error::input(format!("cannot read {}: {error}", folder.display())))?;
        for (path, kind) in listing {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if name.starts_with('.') || name == "target" {
                continue;
            }
            if kind.is_dir() {
                self.search(&path)?;
            } else if name.ends_with(".ron") {
                self.scenarios.push(path);
            } else if name.ends_with(".snap") && !path.with_extension("ron").exists() {
                self.orphans.push(path);
            } else if name.ends_with(".snap.new")
                && !path.with_extension("").with_extension("ron").exists()
            {
                self.stray_proposals.push(path);
            }
        }
        Ok(())
    }

    /// Keeps the files whose path holds this text.
    pub fn filter(&mut self, text: &str) {
        let is_kept = |path: &PathBuf| path.to_string_lossy().replace('\\', "/").contains(text);
        self.scenarios.retain(is_kept);
        self.orphans.retain(is_kept);
        self.stray_proposals.retain(is_kept);
    }

    /// Runs the scenarios side by side, and hands each result to `take` in order until it fails.
    pub fn run(
        &self,
        registry: &Registry,
        supervisor: &Supervisor,
        policy: SnapshotPolicy,
        mut take: impl FnMut(Checked) -> Result<()>,
    ) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(supervisor.budget.threads.unwrap_or(0))
            .build();
        let pool =
            pool.map_err(|error| Error::input(format!("cannot start the threads: {error}")))?;
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let due = self
                    .scenarios
                    .iter()
                    .enumerate()
                    .take_while(|_| !supervisor.interrupt.is_raised());
                due.par_bridge().all(|(index, path)| {
                    sender.send((index, Checked::run(registry, path, supervisor, policy))).is_ok()
                });
            });
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (index, checked) in receiver {
                waiting.insert(index, checked);
                while let Some(checked) = waiting.remove(&due) {
                    take(checked)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}

/// A sentence for each registered puzzle, strategy and adversary that none of the files uses.
pub fn unused_parts(registry: &Registry, scenarios: &[PathBuf]) -> Vec<String> {
    let mut used = BTreeSet::new();
    for scenario in
        scenarios.iter().filter_map(|path| Scenario::parse(registry, &read(path).ok()?).ok())
    {
        let (request, entry) = (&scenario.request, &scenario.request.setup.entry);
        used.insert((entry.name, "puzzle", entry.name));
        if let Some(Ok(Some(name))) = request.strategy.as_ref().map(|it| it.name(entry)) {
            used.insert((entry.name, "strategy", name));
        }
        if let Some(adversary) = request.opponent() {
            used.extend(
                adversary.name(entry).ok().flatten().map(|it| (entry.name, "adversary", it)),
            );
        }
    }
    let registered = registry.entries().flat_map(|entry| {
        let strategies = entry.strategies.iter().map(|it| ("strategy", it.name));
        let adversaries = entry.adversaries.iter().map(|it| ("adversary", it.name));
        let parts = [("puzzle", entry.name)].into_iter().chain(strategies).chain(adversaries);
        parts.map(|(kind, name)| (entry.name, kind, name))
    });
    let unused = registered.filter(|part| !used.contains(part));
    let describe = |(puzzle, kind, name)| {
        format!("no scenario uses the {kind} `{name}`: add one under fixtures/{puzzle}")
    };
    unused.map(describe).collect()
}
