//! Pictures. Their look comes from `scene.css`, which a page links and a file carries.

mod backdrop;
mod chart;
mod colour;
mod file;
mod geometry;
mod handout;
mod marks;
mod piece;
mod scene;

pub(crate) use colour::colour_name;
pub(crate) use file::svg_file;
pub(crate) use geometry::Geometry;
pub use handout::handout;
pub(crate) use scene::{contents, picture};
