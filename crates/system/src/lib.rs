//! What Outwit asks of the operating system: clocks and memory, child processes, text files and
//! checkpoints. This crate knows no puzzle and no engine.
//!
//! It is internal to Outwit, but for what `outwit-registry` re-exports.

mod account;
mod checkpoint;
mod files;
mod memory;
mod meter;
mod origin;
mod program;
mod supervise;

pub use account::embed;
pub use checkpoint::Checkpoints;
pub use files::{MAX_FILE_BYTES, read_text, read_text_within, write_atomically};
pub use memory::default_memory;
pub use meter::Meter;
pub use origin::Origin;
pub use program::{Program, kill_programs};
pub use supervise::{Host, Interrupt, Supervisor};
