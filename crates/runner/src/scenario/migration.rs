//! Reads a snapshot that an earlier release wrote as this release would word it, so that a snapshot
//! of a right answer goes on matching.

use std::collections::HashSet;

use itertools::Itertools;
use outwit_query::{Report, capitalised};

/// What release 0.1 called the sides of a duel, whatever the start.
const SEATS: [&str; 2] = ["the first player", "the second player"];
/// What followed the numbers of the rounds that a long play left out.
const DIGEST: &str = " are not shown. Digest of the play: ";
/// How the lines begin that answers have gained since.
const LATER_LINES: [&str; 4] =
    ["It leans on the hook", "The win is thrown away", "The rule: ", "In ranges: "];
