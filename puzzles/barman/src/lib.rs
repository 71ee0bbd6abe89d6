//! The barman puzzle.
