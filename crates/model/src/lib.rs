//! Things to place, under conditions: what the author of an [`Arrangement`] sees.
//!
//! Its one method fills a [`Model`] with unknowns and clues. This crate also holds the plain meaning
//! of a model, by which every solution and every colouring is checked. It knows no engine.
//!
//! ```
//! use outwit_model::{Arrangement, Model};
//!
//! struct Queens(i64);
//!
//! impl Arrangement for Queens {
//!     fn rules(&self, m: &Model) {
//!         let q: Vec<_> = (0..self.0).map(|r| m.unknown(format!("row {r}"), 0..self.0)).collect();
//!         m.different(&q).label("one in each column");
//!         for b in 0..q.len() {
//!             for a in 0..b {
//!                 m.require((q[a] - q[b]).abs().ne(b - a));
//!             }
//!         }
//!     }
//! }
//! ```

mod arrangement;
#[doc(hidden)]
pub mod colouring;
mod draft;
mod model;
#[doc(hidden)]
pub mod node;
#[doc(hidden)]
pub mod partial;
mod piece;
#[doc(hidden)]
pub mod problem;
mod symmetry;
mod table;
mod term;
mod text;
mod value;

pub use arrangement::{Arrangement, Assignment, Fill};
pub use model::{ClueRef, MOST_VALUES, Model};
pub use piece::{Piece, Square, Turning};
#[doc(hidden)]
pub use problem::Problem;
pub use table::MOST_CASES;
pub use term::{IntoTerm, Term};
pub use value::{LARGEST, Value};
