//! Play for a person who is waiting. The exact engines get a moment; where that is too little,
//! searches that can be stopped at any time give the best that they have found.

mod dice;
mod narrowing;
mod patience;
mod rival;
mod showing;
mod tree;

pub use dice::{Paid, sample_payoffs};
pub use narrowing::{narrowing_moves, some_possible_states};
pub use patience::Patience;
pub use rival::{Manner, Rival, Shortfall, Stakes};
pub use showing::best_play_from;
pub use tree::{Estimate, estimate_moves};
