//! What Outwit asks of the operating system: clocks and memory, child processes, text files and
//! checkpoints. This crate knows no puzzle and no engine.
//!
//! It is internal to Outwit, but for what `outwit-registry` re-exports.

mod checkpoint;
mod files;
mod program;
mod supervise;

pub use checkpoint::Checkpoints;
pub use files::{MAX_FILE_BYTES, read_text, write_atomically};
pub use program::{Fault, Program, kill_programs};
pub use supervise::{
    Halted, cancel_all, default_memory, is_cancelled, supervise, supervise_watched,
};
