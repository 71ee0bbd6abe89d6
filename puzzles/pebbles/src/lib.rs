//! The pebbles puzzle.
