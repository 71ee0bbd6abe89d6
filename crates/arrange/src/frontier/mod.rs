//! Dynamic programming over a frontier.
//!
//! Give the variables their values in some order. What is left to do depends only on the frontier:
//! the state of the constraints that have been begun and not finished. So all the ways that lead to
//! one frontier can be counted together, and 10^16 solutions are counted without listing one. The
//! number of frontiers grows with the power of their width, so the order decides everything.

mod compile;
mod count;
mod diagram;
mod greedy;
mod joined;
mod layer;
mod order;
mod program;
mod spectral;
mod table;

pub(crate) use count::Sweep;
pub(crate) use diagram::Diagram;
