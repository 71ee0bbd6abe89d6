//! Tells a hook that the rules wrote from one that they left at its default.
//!
//! A default says whose it is, and which. So a hook of the rules' own is still known as theirs when
//! it calls another hook's default, or the same default of other rules.

use std::any::TypeId;
use std::cell::Cell;

/// The type of some rules, and the name of a hook of theirs.
type Hook = (TypeId, &'static str);

thread_local! {
    /// The hook that is being asked about, until its default is called.
    static ASKED: Cell<Option<Hook>> = const { Cell::new(None) };
}

/// Called by the default of a hook.
#[inline]
pub fn default_of<Rules: 'static>(name: &'static str) {
    if ASKED.get().is_some() {
        found_default((TypeId::of::<Rules>(), name));
    }
}

#[cold]
fn found_default(hook: Hook) {
    ASKED.set(ASKED.get().filter(|asked| *asked != hook));
}

/// Called in place of a hook that is missing, by rules in another language. Their hooks must never
/// call one another through Rust.
#[inline]
pub fn left_out() {
    ASKED.set(None);
}

/// Whether the named hook, which `call` calls, is the rules' own. No sample could tell for certain
/// that every move costs 1.
pub fn is_written<Rules: 'static, T>(
    _: &Rules,
    name: &'static str,
    call: impl FnOnce() -> T,
) -> bool {
    let outer = ASKED.replace(Some((TypeId::of::<Rules>(), name)));
    call();
    ASKED.replace(outer).is_some()
}
