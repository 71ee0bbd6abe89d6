//! Finds scenario files, runs them side by side, and says what is missing from a collection.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use outwit_registry::host::entries;
use outwit_registry::{Budget, Job, Stop};
use outwit_system::is_cancelled;

use super::{Scenario, Snapshot, SnapshotPolicy};
use crate::report::Body;
use crate::{Error, Query, Report, Result, Status};

/// The scenario files under some paths.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// The scenarios, sorted within each folder.
    pub scenarios: Vec<PathBuf>,
    /// The snapshots that have no scenario.
    pub orphans: Vec<PathBuf>,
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
    pub fn run(path: &Path, budget: Budget, policy: SnapshotPolicy) -> Self {
        let _span = tracing::info_span!("scenario", path = %path.display()).entered();
        let began = Instant::now();
        let (mut differences, mut snapshot) = (Vec::new(), Snapshot::Agrees);
        let answered = Scenario::load(path).and_then(|scenario| {
            let report = scenario.question.ask(&Job::new(budget))?;
            if !matches!(report.body, Body::Stopped(..)) {
                differences = scenario.differences(&report)?;
                snapshot = Snapshot::compare(path, &scenario.snapshot(&report), policy)?;
            }
            Ok((scenario, report))
        });
        Self { path: path.into(), time: began.elapsed(), answered, differences, snapshot }
    }

    /// A sentence for each way in which the answer is not as it should be.
    pub fn problems(&self) -> Vec<String> {
        let proposal = self.path.with_extension("snap.new");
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
            Err(error) if matches!(error.stop(), Stop::BrokenRules(_)) => Status::Refuted,
            Err(error) => error.status(),
            Ok((_, report)) if matches!(report.body, Body::Stopped(..)) => report.status(),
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
            }
        }
        Ok(())
    }

    /// Keeps the files whose path holds this text.
    pub fn filter(&mut self, text: &str) {
        let is_kept = |path: &PathBuf| path.to_string_lossy().replace('\\', "/").contains(text);
        self.scenarios.retain(is_kept);
        self.orphans.retain(is_kept);
    }

    /// Runs the scenarios side by side, and hands each result to `take` in order until it fails.
    pub fn run(
        &self,
        budget: Budget,
        policy: SnapshotPolicy,
        mut take: impl FnMut(Checked) -> Result<()>,
    ) -> Result<()> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, budget.threads.unwrap_or_else(cores)) {
                scope.spawn(move || {
                    let claim = || Some(next.fetch_add(1, Relaxed)).filter(|_| !is_cancelled());
                    std::iter::from_fn(claim)
                        .map_while(|index| Some((index, self.scenarios.get(index)?)))
                        .all(|(index, path)| {
                            sender.send((index, Checked::run(path, budget, policy))).is_ok()
                        })
                });
            }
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
pub fn unused_parts(scenarios: &[PathBuf]) -> Result<Vec<String>> {
    let mut used = BTreeSet::new();
    for scenario in scenarios.iter().filter_map(|path| Scenario::load(path).ok()) {
        let (query, Ok(entry)) = (&scenario.question.query, scenario.question.setup.entry()) else {
            continue;
        };
        used.insert((entry.name, "puzzle", entry.name));
        if let Some(Ok(Some((name, _)))) = query.strategy().map(|it| it.resolve(entry)) {
            used.insert((entry.name, "strategy", name));
        }
        if let Query::Trace(_, adversary) = query {
            used.extend(
                adversary.name(entry).ok().flatten().map(|it| (entry.name, "adversary", it)),
            );
        }
    }
    let registered = entries()?.iter().flat_map(|entry| {
        let strategies = entry.strategies.iter().map(|it| ("strategy", it.name));
        let adversaries = entry.adversaries.iter().map(|it| ("adversary", it.name));
        let parts = [("puzzle", entry.name)].into_iter().chain(strategies).chain(adversaries);
        parts.map(|(kind, name)| (entry.name, kind, name))
    });
    let unused = registered.filter(|part| !used.contains(part));
    let describe = |(puzzle, kind, name)| {
        format!("no scenario uses the {kind} `{name}`: add one under fixtures/{puzzle}")
    };
    Ok(unused.map(describe).collect())
}
