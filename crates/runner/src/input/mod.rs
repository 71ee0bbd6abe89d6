//! Reads what users write, and remembers where each piece came from.

mod names;
mod notation;
mod place;
mod settings;

pub(crate) use names::unknown;
pub(crate) use notation::{Record, UniqueMap, quote, to_ron};
pub use place::{Place, Text};
pub(crate) use settings::apply;
pub use settings::{Param, Setting};
