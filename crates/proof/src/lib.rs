//! Proofs, and strategies as data: their format, and a checker that works from the rules alone. This
//! crate cannot see the engines, and checks each hook that it leans on.
//!
//! It is internal to Outwit and may change in any release.

mod check {
    pub(crate) mod adversary;
    pub(crate) mod player;
}
mod format;
mod reason {
    pub(crate) mod colouring;
    pub(crate) mod counting;
}
mod rounds;
mod written;

pub use check::adversary::check_adversary;
pub use check::player::check_player;
pub use format::{Bound, Claim, Flaw, Hold, LATEST_VERSION, Proof, Reason};
pub use reason::colouring::{Compared, check_colouring};
pub use reason::counting::Capacity;
pub use rounds::{Class, Position, Rounds};
pub use written::{ANYTHING, Decisions, Node, Written, silent_move};
