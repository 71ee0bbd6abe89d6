//! A report as text: the sentence, the play with its positions drawn, and the basis.

use itertools::Itertools;
use outwit_registry::Census;

use super::{Body, Report, Step, Story, capitalised, counted, draw, draw_frames};

/// A longer play shows only its first and last rounds.
const MOST_ROUNDS_SHOWN: usize = 32;

/// Text that fits on a line, with its middle left out if need be.
pub fn abridged(text: &str) -> String {
    const MOST: usize = 160;
    const KEPT: usize = 32;
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= MOST {
        return text.to_owned();
    }
    let (head, tail) = (&letters[..KEPT], &letters[letters.len() - KEPT..]);
    format!("{}…{}", String::from_iter(head), String::from_iter(tail))
}

/// Who chose what in a step, and what the player then saw, unless that was nothing.
pub fn describe_round([player, adversary]: [&str; 2], step: &Step) -> String {
    let start = (step.round == 0 && !step.state.is_empty()).then(|| abridged(&step.state));
    let choices = [(player, &step.mv), (adversary, &step.reply)].into_iter();
    let choices = choices.filter(|(_, text)| !text.is_empty());
    let choices = choices.map(|(side, text)| format!("{side} plays {}", abridged(text)));
    let seen = step.seen.iter().filter(|seen| !["", "?"].contains(&seen.as_str()));
    let seen = seen.map(|seen| format!("{player} sees {}", abridged(seen)));
    start.into_iter().chain(choices).chain(seen).join("; ")
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
}

impl Step {
    /// Its title, and who chose what.
    pub fn heading(&self, sides: [&str; 2]) -> String {
        format!("{}: {}", self.title, describe_round(sides, self))
    }

    /// Its heading and its pictures.
    pub fn text(&self, sides: [&str; 2]) -> String {
        let heading = self.heading(sides);
        match (self.frames.is_empty(), self.round) {
            (true, 0) => heading,
            (true, _) => format!("{heading}\n{}", indented(&abridged(&self.state))),
            (false, _) => format!("{heading}\n{}", indented(&draw_frames(&self.frames))),
        }
    }
}

impl Story {
    /// What follows the last round: the illegal move, the loop, or the rest of a long play.
    pub fn epilogue(&self, [player, _]: [&str; 2]) -> Option<String> {
        let round = self.number(self.rounds + 1);
        let illegal = self
            .illegal_move
            .as_ref()
            .map(|mv| format!("Round {round}: {player} plays {}, which is illegal.", abridged(mv)));
        let again = self.loop_from.map(|from| {
            let then = match self.number(from) {
                0 if from == 0 => "at the start".into(),
                0 => "after the opening".into(),
                round => format!("after round {round}"),
            };
            format!(
                "{} is where they were {then}, so this can go on for ever.",
                capitalised(player)
            )
        });
        let more = || {
            format!(
                "The play goes on: these are its first {}.",
                counted(self.rounds, ["round", "rounds"])
            )
        };
        illegal.or(again).or_else(|| (self.goes_on && self.rounds > 0).then(more))
    }

    fn text(&self, sides: [&str; 2]) -> String {
        let shown = self.excerpt(MOST_ROUNDS_SHOWN).into_iter();
        let mut blocks =
            shown.flat_map(|(step, gap)| gap.into_iter().chain([step.text(sides)])).collect_vec();
        blocks.extend(self.epilogue(sides));
        let is_drawn = self.steps.iter().any(|step| !step.frames.is_empty());
        blocks.join(if is_drawn { "\n\n" } else { "\n" })
    }
}

fn census_text(census: &Census, unit: &str) -> String {
    const BAR: u128 = 40;
    let largest = census.histogram.iter().copied().max().unwrap_or(1).max(1);
    let (left, right) = (unit.chars().count(), largest.to_string().len().max("positions".len()));
    let rows = census.histogram.iter().enumerate().map(|(moves, &count)| {
        let bar = "#".repeat((u128::from(count) * BAR).div_ceil(largest.into()) as usize);
        format!("{moves:>left$}  {count:>right$}  {bar}")
    });
    let shown = census.hardest.len() as u64;
    let which = if Some(&shown) < census.histogram.last() {
        format!("first {shown} of the ")
    } else {
        String::new()
    };
    format!(
        "{unit}  {:>right$}\n{}\n\nThe {which}hardest:\n{}",
        "positions",
        rows.format("\n"),
        indented(&census.hardest.join("\n"))
    )
}

impl Report {
    /// The whole answer. It holds no time, path or thread count, so it serves as a snapshot.
    pub fn text(&self) -> String {
        let mut opening = vec![self.sentence()];
        opening.extend(self.notes.iter().cloned());
        let details = match (&self.body, &self.picture) {
            (Body::Stopped(_, known), _) if known.summary.is_empty() => String::new(),
            (Body::Stopped(_, known), _) => format!("Known so far:\n{}", indented(&known.summary)),
            (Body::Study(finding), _) => finding.details.trim_end().to_owned(),
            (Body::Census(census), _) => census_text(census, self.entry.words.unit[1]),
            (_, Some(_)) => String::new(),
            (Body::Solve(solved), _) if solved.has_nothing_to_show() => String::new(),
            _ => self.story().map(|story| story.text(self.sides)).unwrap_or_default(),
        };
        let picture = self.picture.as_ref().map(|scene| indented(&draw(scene)));
        let replay = self.replay().map(|command| format!("Play it again with:\n    {command}"));
        let blocks = [Some(opening.join("\n")), picture, Some(details), replay, self.grounds()];
        blocks.into_iter().flatten().filter(|block| !block.is_empty()).join("\n\n")
    }
}
