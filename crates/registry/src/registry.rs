//! The puzzles that a program knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use outwit_core::Stop;
use parking_lot::Mutex;

use crate::entry::Entry;

/// What `register!` submits.
pub struct Registration(pub fn() -> Entry);

inventory::collect!(Registration);

/// Puzzles by name. Clones share the entries.
#[derive(Clone, Default)]
pub struct Registry(Arc<BTreeMap<&'static str, Arc<Entry>>>);

impl Registry {
    /// The puzzles that `register!` has linked into the program.
    pub fn linked() -> Result<Self, Stop> {
        let mut registry = Self::default();
        inventory::iter::<Registration>().try_for_each(|it| registry.add((it.0)()))?;
        Ok(registry)
    }

    /// Adds a puzzle, unless its name is taken.
    pub fn add(&mut self, entry: Entry) -> Result<(), Stop> {
        if self.0.contains_key(entry.name) {
            return Err(Stop::broken_rules(format!("two puzzles are named `{}`", entry.name)));
        }
        self.replace(entry);
        Ok(())
    }

    /// Adds a puzzle, in place of any that has its name.
    pub fn replace(&mut self, entry: Entry) {
        Arc::make_mut(&mut self.0).insert(entry.name, Arc::new(entry));
    }

    /// Every puzzle, in the order of their names.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.0.values()
    }
}

/// A name or a sentence for an entry that is made at run time. Each text is kept once, for good.
pub fn intern(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock();
    let text = kept.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    kept.insert(text);
    text
}
