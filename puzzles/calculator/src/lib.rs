//! The calculator puzzle.
