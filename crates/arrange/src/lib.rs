//! The engines for arrangements. They take a finished model, and know no puzzle.
//!
//! | module | does |
//! | --- | --- |
//! | `network`, `propagate`, `part` | the model in a few forms, and what follows from each at once |
//! | `search`, `cover`, `sat`, `frontier` | four ways to find or count solutions |
//! | `portfolio`, `count` | let those take turns, by work and not by time |
//! | `solve`, `optimise`, `symmetry` | one solution and a second; the best; Burnside's lemma |
//! | `conflict`, `colouring`, `simplex` | why there is no solution |
//! | `explain` | steps that a person can follow |
//! | `play`, `audit` | an arrangement as a solitaire; its conformance checks |
//!
//! A solution gives each unknown the index of a value. Each is checked by the model's plain meaning
//! before it is handed out.

mod audit;
mod colouring;
mod conflict;
mod count;
mod cover;
mod domains;
mod explain;
mod frontier;
mod lister;
mod network;
mod optimise;
mod part;
mod play;
mod portfolio;
mod propagate;
mod sat;
mod search;
mod simplex;
mod solve;
mod symmetry;

pub use audit::audit;
pub use colouring::{Colouring, colouring};
pub use conflict::{Conflict, conflict};
pub use count::{Count, count};
pub use explain::{Advice, Fact, Reason, Step, explain, finish, hint};
pub use play::Filling;
pub use solve::{Method, Solved, list_by, solutions, solve};
pub use symmetry::Classes;
