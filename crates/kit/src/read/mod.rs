//! Boards and lists as people paste them: from Python, NumPy, C, a spreadsheet or a course's files.

mod board;
mod file;
mod line;
mod marks;
mod number;
mod rows;

pub use board::{Board, BoardReader};
pub use file::Listed;
pub use marks::{read_marks, size_from_board};
pub use number::read_number;
pub use rows::read_rows;
