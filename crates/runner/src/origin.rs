//! What checkpoints and shards record of the rules, so that none outlives an edit.

use std::path::PathBuf;

use outwit_query::Param;
use outwit_registry::host::Entry;
use outwit_system::Origin;

/// The origin of any answer about this puzzle. `loaded` are the files that were read to make
/// puzzles at run time.
pub fn origin_of(entry: &Entry, loaded: &[PathBuf]) -> Origin {
    let mut origin = Origin::default();
    for param in Param::list(&mut *(entry.defaults)(), &[]) {
        origin.add(&format!("the default of `{}`", param.name), &param.ron);
    }
    match entry.source_digest {
        None => origin.add_files("the rules", loaded),
        Some(digest) => {
            origin.add("the rules", "compiled");
            // Each release rewrites the source of its own puzzles, and keeps their rules.
            let what = format!("the puzzle's source (for Outwit {})", env!("CARGO_PKG_VERSION"));
            origin.add(&what, &digest.to_string());
        }
    }
    origin
}
