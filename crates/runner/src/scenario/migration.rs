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
/// Words that answers had, and those that they have.
const REWORDED: [(&str, &str); 3] = [
    (" plays it is ", " says it is "),
    ("these are its first 1 round.", "this is its first round."),
    ("`optimal` is refuted: ", "`optimal` has no win to find: "),
];

/// The stored text in today's words. `new` is today's snapshot of `report`.
pub(super) fn migrated(stored: &str, new: &str, report: &Report) -> String {
    if stored == new {
        return stored.into();
    }
    let (current, renamed) = (new.lines().collect::<HashSet<_>>(), renamed_seats(report));
    let reworded = |line: &str| match current.contains(line) {
        true => line.into(),
        false => listed_middle(line, report).unwrap_or_else(|| {
            REWORDED.iter().fold(renamed(line), |line, (old, new)| line.replace(old, new))
        }),
    };
    let text = stored.lines().map(reworded).join("\n");
    if is_all_but_later_lines(&text, new) { new.into() } else { text }
}

fn renamed_seats(report: &Report) -> impl Fn(&str) -> String + use<> {
    let [player, adversary] = report.sides();
    let names = match report.json()["side"].as_str() {
        Some("first") => [player, adversary],
        Some(_) => [adversary, player],
        None => SEATS,
    };
    move |line| {
        SEATS.iter().zip(names).fold(line.to_owned(), |line, (seat, name)| {
            let opening = line.strip_prefix(&capitalised(seat));
            let line = opening.map(|rest| capitalised(name) + rest).unwrap_or(line);
            line.replace(seat, name)
        })
    }
}

/// The moves that a digest stood for, if it is the digest of this play.
fn listed_middle(line: &str, report: &Report) -> Option<String> {
    let (story, (_, digest)) = (report.story()?, line.strip_prefix("Rounds ")?.split_once(DIGEST)?);
    story.middle().filter(|_| u64::from_str_radix(digest, 16) == Ok(story.digest()))
}

fn is_all_but_later_lines(stored: &str, new: &str) -> bool {
    let lacked = LATER_LINES.iter().filter(|it| !stored.lines().any(|line| line.starts_with(*it)));
    let lacked = lacked.collect_vec();
    let kept = new.lines().filter(|line| !lacked.iter().any(|it| line.starts_with(*it)));
    kept.format("\n").to_string().trim_end() == stored
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_line_may_be_missing_but_not_different() {
        let new =
            "Refuted.\nThe win is thrown away in round 2.\n\nBasis.\nIt leans on the hook `x`.";
        assert!(is_all_but_later_lines("Refuted.\n\nBasis.", new));
        assert!(!is_all_but_later_lines("It holds.\n\nBasis.", new));
        assert!(!is_all_but_later_lines(&new.replace('2', "3"), new));
    }
}
