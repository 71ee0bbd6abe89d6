//! A whole strategy as a person reads it.

mod branch;
mod nodes;
mod outline;
mod source;
mod text;

pub(crate) use self::branch::follow;
pub(crate) use self::nodes::Cases;
pub use self::nodes::Tree;
pub use self::outline::{Arrival, Item, Outline, Rest};
pub(crate) use self::source::{Planned, Source};
pub use self::text::MOST_LINES;
