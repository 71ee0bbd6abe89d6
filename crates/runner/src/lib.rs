//! Runs questions within a budget, and keeps them in files: scenarios with their snapshots, sweeps
//! and shards. It learns of puzzles only from a registry.
//!
//! This crate is internal to Outwit and may change in any release.

mod ask;
mod cells;
mod command;
mod origin;
mod output;
mod scenario {
    pub(crate) mod change;
    mod expect;
    pub(crate) mod file;
    mod migration;
    pub(crate) mod snapshot;
    pub(crate) mod suite;
}
pub mod shard;
mod sweep {
    mod axes;
    pub(crate) mod grid;
    pub(crate) mod pattern;
    pub(crate) mod row;
    pub(crate) mod table;
}
mod terms;

pub use ask::{Answered, ask, ask_prepared, ask_spelled, ask_streaming, read};
pub use cells::Csv;
pub use command::{OPTION_PREFIX, shell_word, spell, spell_word};
pub use origin::origin_of;
pub use output::{Folder, Output};
pub use scenario::change::{Line, change, diff};
pub use scenario::file::Scenario;
pub use scenario::snapshot::{SNAPSHOT_DESCRIPTION, Snapshot, SnapshotPolicy};
pub use scenario::suite::{Checked, Suite, unused_parts};
pub use sweep::grid::Sweep;
pub use sweep::pattern::{has_open_range, pattern_request};
pub use sweep::row::Row;
pub use sweep::table::{Format, Layout, Table};
pub use terms::read_terms;
