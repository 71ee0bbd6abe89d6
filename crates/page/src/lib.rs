//! Outwit as HTML and SVG: scenes, answers, the report, and the page to play on with its requests.
//! This crate has no server and writes no file, and it names no puzzle.
//!
//! It is internal to Outwit and may change in any release.

mod answer;
mod assets;
mod frame;
mod gallery;
mod game;
mod play;
mod prose;
mod report;
mod requests;
mod site;
mod svg;
mod tree;

pub use assets::asset;
pub use frame::Place;
pub use gallery::{Cover, gallery, not_found};
pub use play::play;
pub use report::{REPORT_INDEX, Tested, is_report_page, report};
pub use requests::{Action, Call, Host};
pub use site::{ENGINE_FILE, single_file, site};
pub use svg::handout;
pub use tree::{dot, drawn, folding_file, markdown};
