//! The spinpossible puzzle.
