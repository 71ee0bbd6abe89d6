//! Outwit in a browser: the page to play on, the HTML report, and SVG pictures. It draws scenes and
//! names no puzzle.
//!
//! This crate is internal to Outwit and may change in any release.

mod answer;
mod assets;
mod report;
mod server;
mod svg;

pub use report::write_report;
pub use server::serve;
pub use svg::handout;
