//! How one snapshot differs from another, for a person to read.
//!
//! A diff of two plays interleaves their boards. So the play is taken out of each text, the rest is
//! compared line by line, and the plays are compared move by move.

use std::collections::BTreeMap;

use itertools::Itertools;
use outwit_query::Story;
use similar::{ChangeTag, TextDiff};

/// Of a longer play, only so many rounds are listed, from just before the first that differs.
const MOST_ROUNDS: usize = 40;
const ROUNDS_BEFORE: usize = 3;
/// Of other differences, only so many lines are shown.
const MOST_LINES: usize = 16;

/// A line of the account of a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// Of the accepted snapshot.
    Old(String),
    /// Of the new one.
    New(String),
    /// Of neither, or of both.
    Plain(String),
}

/// A snapshot's text, with its play set apart.
#[derive(Default)]
struct Parts<'a> {
    rest: Vec<&'a str>,
    start: Vec<&'a str>,
    /// By number; an opening is round 0. A very long play has a gap.
    rounds: BTreeMap<usize, Round<'a>>,
}

#[derive(Default)]
struct Round<'a> {
    /// The move and the reply.
    choices: String,
    /// Its heading and its pictures, unless it is only listed.
    shown: Vec<&'a str>,
}

/// What an indented line belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Rest,
    Start,
    Round(usize),
    List,
}

impl<'a> Parts<'a> {
    fn read(text: &'a str, sides: [&str; 2]) -> Self {
        let (mut parts, mut section) = (Self::default(), Section::Rest);
        for line in text.lines() {
            if !line.is_empty() && !line.starts_with(' ') {
                section = parts.open_section(line, sides);
            }
            match section {
                Section::Rest => parts.rest.push(line),
                _ if line.is_empty() => {}
                Section::Start => parts.start.push(line),
                Section::Round(number) => parts.rounds.entry(number).or_default().shown.push(line),
                Section::List => parts.read_list(line),
            }
        }
        parts
    }

    fn open_section(&mut self, line: &str, sides: [&str; 2]) -> Section {
        let (title, words) = line.split_once(':').unwrap_or_default();
        let number = match title {
            "Start" => return Section::Start,
            _ if self.start.is_empty() => None,
            _ if title.starts_with("Rounds ") && words.is_empty() => return Section::List,
            "Opening" => Some(0),
            _ => title.strip_prefix("Round ").and_then(|number| number.parse().ok()),
        };
        number.map_or(Section::Rest, |number| {
            self.rounds.entry(number).or_default().choices = choices(words.trim(), sides);
            Section::Round(number)
        })
    }

    /// Reads `9: a; 10: b;`. A move may hold `;`, so only the next number ends it.
    fn read_list(&mut self, line: &str) {
        let Some((Ok(mut number), mut rest)) =
            line.trim().split_once(':').map(|(number, rest)| (number.parse::<u32>(), rest))
        else {
            return;
        };
        loop {
            let next = number.wrapping_add(1);
            let split = rest.split_once(&format!("; {next}:"));
            let own = split.map_or(rest.strip_suffix(';').unwrap_or(rest), |(own, _)| own);
            self.rounds.entry(number as usize).or_default().choices = own.trim().into();
            let Some((_, after)) = split else { return };
            (number, rest) = (next, after);
        }
    }

    fn last_round(&self) -> Option<usize> {
        self.rounds.keys().next_back().copied()
    }

    fn list(&self, label: &str, from: usize) -> Vec<String> {
        let mut rounds =
            self.rounds.range(from..).map(|(&number, it)| (number, it.choices.clone()));
        let mut lines = Story::list(rounds.by_ref().take(MOST_ROUNDS));
        if let Some((last, _)) = rounds.next_back() {
            lines.push(format!("and so on, to round {last}"));
        }
        let labels = [label].into_iter().chain(std::iter::repeat(""));
        let lines = lines.into_iter().pad_using(1, |_| "no moves".into());
        labels.zip(lines).map(|(label, line)| format!("{label:<9} {line}")).collect()
    }
}

/// A round's heading, as a list of moves has it.
fn choices(heading: &str, [player, adversary]: [&str; 2]) -> String {
    let chosen = heading.split(&format!("{player} sees ")).next().unwrap_or_default();
    let chosen = chosen.strip_suffix("; ").unwrap_or(chosen);
    match chosen.split_once(" plays ") {
        Some((who, reply)) if who == adversary => format!("-> {reply}"),
        Some((_, rest)) => rest.replacen(&format!("; {adversary} plays "), " -> ", 1),
        None => chosen.into(),
    }
}

/// The same however it was written: what the dice did follows a colon in a heading.
fn plain(choices: &str) -> String {
    choices.trim_start_matches("-> ").replace(" -> ", ": ")
}

/// What has changed, in few lines. `sides` are what the play calls the player and the adversary.
pub fn change(old: &str, new: &str, sides: [&str; 2]) -> Vec<Line> {
    let (old_parts, new_parts) = (Parts::read(old, sides), Parts::read(new, sides));
    let mut lines = changed_lines(&old_parts.rest, &new_parts.rest);
    let moves = changed_moves(&old_parts, &new_parts);
    lines.extend(moves.unwrap_or_else(|| changed_pictures(&old_parts, &new_parts)));
    if lines.is_empty() { diff(old, new) } else { lines }
}

/// Every line that has changed, with a few round it.
pub fn diff(old: &str, new: &str) -> Vec<Line> {
    let (old, new) = (format!("{old}\n"), format!("{new}\n"));
    let text = TextDiff::from_lines(&old, &new).unified_diff().to_string();
    let line = |line: &str| match line.split_at_checked(1) {
        Some(("-", rest)) => Line::Old(rest.into()),
        Some(("+", rest)) => Line::New(rest.into()),
        _ => Line::Plain(line.into()),
    };
    text.lines().map(line).collect()
}

fn changed_lines(old: &[&str], new: &[&str]) -> Vec<Line> {
    let diff = TextDiff::from_slices(old, new);
    let changes = diff.iter_all_changes().filter(|it| it.tag() != ChangeTag::Equal);
    let (mut lines, mut counts) = (Vec::new(), [0, 0]);
    for change in changes.filter(|it| !it.value().is_empty()) {
        let (is_new, text) = (change.tag() == ChangeTag::Insert, change.value().to_string());
        counts[usize::from(is_new)] += 1;
        if counts[usize::from(is_new)] <= MOST_LINES / 2 {
            lines.push(if is_new { Line::New(text) } else { Line::Old(text) });
        }
    }
    let left_out = counts[0] + counts[1] - lines.len();
    lines.extend(
        (left_out > 0).then(|| Line::Plain(format!("Changed lines not shown: {left_out}."))),
    );
    lines
}

fn round_name(number: usize) -> String {
    if number == 0 { "the opening".into() } else { format!("round {number}") }
}

fn changed_moves(old: &Parts, new: &Parts) -> Option<Vec<Line>> {
    let differs = |number: &usize| match (old.rounds.get(number), new.rounds.get(number)) {
        (Some(old), Some(new)) => plain(&old.choices) != plain(&new.choices),
        _ => *number == 0 || Some(*number) > old.last_round().min(new.last_round()),
    };
    let first = old.rounds.keys().merge(new.rounds.keys()).copied().find(differs)?;
    let has_gap = |parts: &Parts| (1..first).any(|number| !parts.rounds.contains_key(&number));
    let (mut lines, round) = (Vec::new(), round_name(first));
    if old.start.first() != new.start.first() {
        lines = changed_lines(old.start.get(..1).unwrap_or(&[]), new.start.get(..1).unwrap_or(&[]));
    }
    lines.push(Line::Plain(match has_gap(old) || has_gap(new) {
        true => format!("The play differs at {round}, or in earlier rounds that are not listed:"),
        false => format!("The play first differs at {round}:"),
    }));
    let is_short = old.rounds.len().max(new.rounds.len()) <= MOST_ROUNDS;
    let from = if is_short { 0 } else { first.saturating_sub(ROUNDS_BEFORE) };
    lines.extend(old.list("accepted:", from).into_iter().map(Line::Old));
    lines.extend(new.list("new:", from).into_iter().map(Line::New));
    Some(lines)
}

fn changed_pictures(old: &Parts, new: &Parts) -> Vec<Line> {
    let rounds = old.rounds.iter().filter_map(|(&number, round)| {
        Some((round_name(number), &round.shown, &new.rounds.get(&number)?.shown))
    });
    let mut all = [("the start".into(), &old.start, &new.start)].into_iter().chain(rounds);
    let Some((name, old, new)) = all.find(|(_, old, new)| old != new) else { return Vec::new() };
    let opening = format!("The moves shown are the same. The positions first differ at {name}:");
    [vec![Line::Plain(opening)], changed_lines(old, new)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(old: &str, new: &str) -> String {
        let line = |line| match line {
            Line::Old(text) => format!("-{text}"),
            Line::New(text) => format!("+{text}"),
            Line::Plain(text) => text,
        };
        change(old, new, ["she", "he"]).into_iter().map(line).join("\n")
    }

    const PLAY: &str = "She wins in 4.\n\nStart: 9\n    ###\n\n\
        Round 1: she plays a; he plays b; she sees c\n    ##\n\n\
        Rounds 2 to 3, in brief:\n    2: d; e -> f; 3: g\n\n\
        Round 4: she plays h\n    #\n\nBasis.";

    #[test]
    fn a_changed_play_is_two_lists_and_no_boards() {
        let new =
            PLAY.replace("3: g", "3: x").replace("    #\n", "    ?\n").replace("in 4", "in 5");
        assert_eq!(
            told(PLAY, &new),
            "-She wins in 4.\n+She wins in 5.\nThe play first differs at round 3:\n\
             -accepted: 1: a -> b; 2: d; e -> f; 3: g; 4: h\n\
             +new:      1: a -> b; 2: d; e -> f; 3: x; 4: h"
        );
    }

    #[test]
    fn a_play_that_ends_sooner_differs_where_it_ends() {
        let new = PLAY.replace("Round 4: she plays h\n    #\n\n", "");
        assert!(told(PLAY, &new).starts_with("The play first differs at round 4:"));
    }

    #[test]
    fn with_the_same_moves_one_picture_is_shown() {
        assert_eq!(
            told(PLAY, &PLAY.replace("    ##\n", "    **\n").replace("    #\n", "    *\n")),
            "The moves shown are the same. The positions first differ at round 1:\n-    ##\n+    **"
        );
    }
}
