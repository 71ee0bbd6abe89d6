//! Outwit's command line, for whichever puzzles are linked into the program.
//!
//! A crate that registers a puzzle, with `outwit_registry::register!`, gets every command by
//! calling [`main`]:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     outwit::main()
//! }
//! ```

#[doc(inline)]
pub use outwit_commands::*;
