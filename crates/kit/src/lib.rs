//! What most puzzles would otherwise write for themselves: grids and their symmetries, packed
//! boards, common positions with their ranks and text, and boards read from text.
//!
//! A puzzle finds it as `outwit_registry::kit`.

mod grid;
mod grundy;
mod kept;
mod packed;
mod positions;
mod range;
pub mod rank;
mod read;
mod symmetry;
mod words;

pub use grid::Grid;
pub use grundy::Grundy;
pub use kept::Kept;
pub use packed::{Packed, bits};
pub use positions::{Digits, Family, Heaps, Permutations, Piles, Take};
pub use range::{Allowed, Ranged, within};
#[doc(hidden)]
pub use read::read_rows;
pub use read::{Board, BoardReader, Listed, read_marks, read_number, size_from_board};
pub use symmetry::Symmetry;
pub use words::{counted, joined, letter, listed};

#[doc(hidden)]
pub use outwit_core::Stop;
